//! Bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use std::borrow::Cow;

/// The detector is slow past the first byte that is not ASCII, and this much is enough for it.
const DETECTION_BYTES: usize = 1 << 16;

pub fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    let head = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + DETECTION_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(head, head.len() == bytes.len());
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}
