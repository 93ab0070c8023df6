//! Anchors: how they are spelled, read back, and which tags a line may get.

use std::{fmt, sync::LazyLock};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Made by `scripts/make-tags.mjs`. Each is one token for DeepSeek's tokenizer, `cl100k_base` and `o200k_base`.
static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| include_str!("tags.txt").lines().collect());

/// Each of this many lines in a row draws its first tag from a different part of the list, so that a first read
/// gives near lines different tags whatever its window is.
const WORD_CLASSES: usize = 61;
const MAX_TAG_LEN: usize = 12;
const TAG_DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    /// `12ask`
    Word,
    /// `12:a3f9`, with this many digits.
    Hex(u8),
}

/// Two to twelve digits and lower-case letters, packed in base 37.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tag(u64);

impl Tag {
    fn parse(text: &str) -> Option<Self> {
        if !(2..=MAX_TAG_LEN).contains(&text.len()) {
            return None;
        }
        let digit = |byte| TAG_DIGITS.iter().position(|digit| *digit == byte);
        text.bytes().rev().try_fold(0, |packed, byte| Some(packed * 37 + digit(byte)? as u64 + 1)).map(Self)
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rest = self.0;
        while let Some(digit) = (rest % 37).checked_sub(1) {
            fmt::Write::write_char(out, TAG_DIGITS[digit as usize] as char)?;
            rest /= 37;
        }
        Ok(())
    }
}

/// A line's number when it was shown, counted from 1, and its tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Anchor {
    pub number: u32,
    pub tag: Tag,
}

impl Anchor {
    pub fn spelled(self, style: Style) -> impl fmt::Display {
        fmt::from_fn(move |out| {
            write!(out, "{}{}{}", self.number, if style == Style::Word { "" } else { ":" }, self.tag)
        })
    }

    /// Reads an anchor from the start of `text`, and gives back what follows it.
    pub fn take(text: &str) -> Option<(Self, &str)> {
        let (number, rest) = take_number(text)?;
        let rest = rest.strip_prefix([':', '|']).unwrap_or(rest);
        let (tag, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
        Some((Self { number, tag: Tag::parse(tag)? }, rest))
    }

    /// The anchor that `line` starts with, if it looks like a row.
    pub fn of_row(line: &str) -> Option<Self> {
        let (anchor, rest) = Self::take(line.strip_prefix(crate::page::POINTER).unwrap_or(line))?;
        rest.starts_with('|').then_some(anchor)
    }
}

pub fn take_number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

/// The tags that a line may get, best first and without end.
///
/// `line` includes its ending. `seed` comes from the file's first version, so that an anchor sent with the wrong
/// file is unlikely to exist there.
pub fn candidates(line: &[u8], number: u32, seed: u64, style: Style) -> impl Iterator<Item = Tag> {
    let digest: [u8; 32] = Sha256::digest(line).into();
    let leading = |digest: &[u8; 32]| u64::from_be_bytes(digest.as_chunks().0[0]);
    let again = move |attempt: usize| {
        let hasher = Sha256::new().chain_update(digest).chain_update(number.to_le_bytes());
        leading(&hasher.chain_update((attempt as u64).to_le_bytes()).finalize().into())
    };
    (0..).filter_map(move |attempt: usize| match style {
        Style::Hex(digits) => {
            let value = if attempt == 0 { leading(&digest) } else { again(attempt) };
            Tag::parse(&format!("{value:016x}")[..(usize::from(digits) + attempt / 64).clamp(2, MAX_TAG_LEN)])
        }
        Style::Word => {
            let word = |index: u64| WORDS[(index % WORDS.len() as u64) as usize];
            let classes = WORD_CLASSES as u64;
            if attempt == 0 {
                let turn = u64::from(number) + seed % classes;
                let pick = (leading(&digest) ^ seed).wrapping_add(turn / classes) % (WORDS.len() as u64 / classes);
                Tag::parse(word(pick * classes + turn % classes))
            } else if attempt <= WORDS.len() {
                Tag::parse(word((leading(&digest) >> 32) + u64::from(number) * 31 + attempt as u64))
            } else {
                let value = again(attempt);
                Tag::parse(&format!("{}{}", word(value), word(value >> 32)))
            }
        }
    })
}
