//! Eight bytes that stand for a line, so that a file can be aligned with a version whose text is no longer held.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;
use xxhash_rust::xxh3::xxh3_64;

/// The bits of a fingerprint that ignore leading and trailing whitespace.
pub const LOOSE: u64 = !0 << 32;
pub const EXACT: u64 = !0;

/// `content` is the line without its ending.
pub fn of_line(content: &[u8]) -> u64 {
    // NUL is the other half of a UTF-16 space.
    let is_text = |byte: &u8| *byte > b' ';
    let start = content.iter().position(is_text).unwrap_or(0);
    let end = content.iter().rposition(is_text).map_or(0, |last| last + 1);
    let exact = xxh3_64(content);
    let loose = if end - start == content.len() { exact } else { xxh3_64(&content[start..end]) };
    (loose & LOOSE) | (exact & !LOOSE)
}

/// One fingerprint for each line, stored as plain little-endian bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fingerprints(pub Vec<u64>);

impl Serialize for Fingerprints {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize(self.0.clone(), serializer)
    }
}

pub fn serialize<S: Serializer>(prints: Vec<u64>, serializer: S) -> Result<S::Ok, S::Error> {
    let words: Vec<[u8; 8]> = prints.into_iter().map(u64::to_le_bytes).collect();
    serializer.serialize_bytes(words.as_flattened())
}

impl<'de> Deserialize<'de> for Fingerprints {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = ByteBuf::deserialize(deserializer)?;
        Ok(Self(bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect()))
    }
}
