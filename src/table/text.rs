//! Bytes to text.

use super::error::TableError;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use std::borrow::Cow;

/// The detector is slow past the first byte that is not ASCII, and this much is enough for it.
const DETECTION_BYTES: usize = 1 << 16;
/// How zip archives (xlsx, ods) and compound files (xls) begin.
const WORKBOOK_SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"\xD0\xCF\x11\xE0"];

pub fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    let head = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + DETECTION_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(head, head.len() == bytes.len());
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0
}

/// Refuses what cannot be delimited text.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, TableError> {
    if WORKBOOK_SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
        return Err(TableError::Workbook);
    }
    let text = to_text(bytes);
    match text.trim_start().chars().next() {
        None => Err(TableError::Empty),
        Some('<') => Err(TableError::WebPage),
        Some('{') => Err(TableError::NotATable),
        _ if text.starts_with("%PDF") || text.bytes().take(DETECTION_BYTES).any(|byte| byte < b'\t') => {
            Err(TableError::NotText)
        }
        _ => Ok(text),
    }
}
