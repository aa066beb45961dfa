//! What every file and link of ours starts with: a signature, a format version and a checksum.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unopened {
    /// Cut short or altered.
    Damaged,
    /// Made by a later release.
    Newer,
    TooLarge,
}

#[derive(Clone, Copy)]
pub struct Envelope {
    pub signature: &'static [u8],
    pub version: u8,
}

impl Envelope {
    pub fn seal(self, body: &[u8]) -> Vec<u8> {
        [self.signature, &[self.version], &checksum(self.version, body), body].concat()
    }

    pub fn open(self, bytes: &[u8]) -> Result<&[u8], Unopened> {
        match bytes.strip_prefix(self.signature).and_then(<[u8]>::split_first_chunk) {
            Some((&[version, a, b, c, d], body)) if [a, b, c, d] == checksum(version, body) => {
                if version > self.version { Err(Unopened::Newer) } else { Ok(body) }
            }
            _ => Err(Unopened::Damaged),
        }
    }
}

fn checksum(version: u8, body: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&[version]);
    hasher.update(body);
    hasher.finalize().to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_cut_or_changed_byte_is_noticed_and_so_is_a_later_version() {
        let envelope = Envelope { signature: b"ab", version: 1 };
        let sealed = envelope.seal(b"body");
        assert_eq!(envelope.open(&sealed), Ok(&b"body"[..]));
        for at in 0..sealed.len() {
            let changed = [&sealed[..at], &[sealed[at] ^ 2], &sealed[at + 1..]].concat();
            assert_eq!([envelope.open(&sealed[..at]), envelope.open(&changed)], [Err(Unopened::Damaged); 2]);
        }
        assert_eq!(envelope.open(&Envelope { version: 2, ..envelope }.seal(b"body")), Err(Unopened::Newer));
    }
}
