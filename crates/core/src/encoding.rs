//! Character encodings: which one a file is in, and text to and from its bytes.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use serde::{Deserialize, Serialize};

/// chardetng takes about 70 ms for each megabyte, so it gets a sample.
const GUESS_SAMPLE_BYTES: usize = 32 * 1024;

/// An encoding in which each line can be decoded alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Charset(&'static Encoding);

/// How a file's encoding came to be known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detected {
    /// From a BOM, or because the bytes are valid UTF-8.
    Certain(Charset),
    Guessed(Charset),
}

impl Charset {
    pub const UTF_8: Self = Self(UTF_8);

    /// Takes a WHATWG label. Stateful encodings such as ISO-2022-JP cannot be spliced, so they are unknown here.
    pub fn for_label(label: &str) -> Option<Self> {
        let charset = Self(Encoding::for_label_no_replacement(label.as_bytes())?);
        (charset.0.is_ascii_compatible() || charset.is_utf16()).then_some(charset)
    }

    pub fn detect(bytes: &[u8]) -> Detected {
        if let Some((encoding, _)) = Encoding::for_bom(bytes) {
            return Detected::Certain(Self(encoding));
        }
        let valid = Encoding::utf8_valid_up_to(bytes);
        if valid == bytes.len() {
            return Detected::Certain(Self::UTF_8);
        }
        let start = Encoding::ascii_valid_up_to(bytes).saturating_sub(256);
        let end = bytes.len().min(start + GUESS_SAMPLE_BYTES);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[start..end], end == bytes.len());
        Detected::Guessed(Self(detector.guess(None, Utf8Detection::Deny)))
    }

    /// The encoding that the bytes leave no doubt of: by a BOM, or as UTF-8 that is more than ASCII.
    pub fn evident(bytes: &[u8]) -> Option<Self> {
        let is_utf8 = || !bytes.is_ascii() && Encoding::utf8_valid_up_to(bytes) == bytes.len();
        Encoding::for_bom(bytes).map(|(encoding, _)| Self(encoding)).or_else(|| is_utf8().then_some(Self::UTF_8))
    }

    pub fn name(self) -> &'static str {
        self.0.name()
    }

    pub(crate) fn is_utf16(self) -> bool {
        self.0 == UTF_16LE || self.0 == UTF_16BE
    }

    /// The length of the BOM that `bytes` start with, if it is this encoding's.
    pub(crate) fn bom_len(self, bytes: &[u8]) -> usize {
        Encoding::for_bom(bytes).filter(|(encoding, _)| *encoding == self.0).map_or(0, |(_, len)| len)
    }

    /// Bytes that do not decode read as U+FFFD.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        self.0.decode_without_bom_handling(bytes).0
    }

    pub(crate) fn is_well_formed(self, bytes: &[u8]) -> bool {
        !self.0.decode_without_bom_handling(bytes).1
    }

    /// Fails with the first character that would not read back as itself.
    pub(crate) fn encode(self, text: &str) -> Result<Cow<'_, [u8]>, char> {
        if self.is_utf16() {
            let unit = if self.0 == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return Ok(text.encode_utf16().flat_map(unit).collect());
        }
        let bytes = self.0.encode(text).0;
        if self == Self::UTF_8 || self.decode(&bytes) == text {
            return Ok(bytes);
        }
        let is_lost = |character: &char| {
            let alone = character.to_string();
            self.decode(&self.0.encode(&alone).0) != alone
        };
        Err(text.chars().find(is_lost).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    /// The bytes of a line ending.
    pub(crate) fn ending(self, ending: Ending) -> &'static [u8] {
        let [plain, little, big]: [&[u8]; 3] = match ending {
            Ending::None => [b"", b"", b""],
            Ending::Lf => [b"\n", b"\n\0", b"\0\n"],
            Ending::Cr => [b"\r", b"\r\0", b"\0\r"],
            Ending::CrLf => [b"\r\n", b"\r\0\n\0", b"\0\r\0\n"],
        };
        match self.0 {
            encoding if encoding == UTF_16LE => little,
            encoding if encoding == UTF_16BE => big,
            _ => plain,
        }
    }

    /// How many of `bytes` decode to `text`, which their decoding starts with.
    ///
    /// Encoding `text` would not tell: some characters have two spellings, and some bytes have none.
    pub(crate) fn measure(self, bytes: &[u8], text: &str) -> usize {
        if text.is_empty() || (self == Self::UTF_8 && bytes.starts_with(text.as_bytes())) {
            return text.len();
        }
        let (mut low, mut high) = (0, bytes.len().min(text.len() * 4));
        while low < high {
            let middle = low.midpoint(high);
            if self.decode(&bytes[..middle]).starts_with(text) { high = middle } else { low = middle + 1 }
        }
        // One U+FFFD can stand for several bytes.
        while low < bytes.len() && self.decode(&bytes[..=low]) == text {
            low += 1;
        }
        low
    }
}

impl From<Charset> for String {
    fn from(charset: Charset) -> Self {
        charset.name().into()
    }
}

impl TryFrom<String> for Charset {
    type Error = String;

    fn try_from(label: String) -> Result<Self, String> {
        Self::for_label(&label).ok_or(label)
    }
}

/// What ends a line. Only a file's last line can have `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    None,
    Lf,
    CrLf,
    Cr,
}
