//! How to take back one call's change of one file, as the store keeps it.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use xxhash_rust::xxh3::xxh3_128;

use super::commit::Write;
use crate::{
    change::{Change, Hunk},
    document::{Document, Format},
    fingerprint::Fingerprints,
    record,
};

#[derive(Serialize, Deserialize)]
pub struct Reversal {
    /// From the version that the call left to the one that it found.
    pub change: Change,
    /// One for each hunk.
    pub replaced: Vec<Replaced>,
    /// The old format, if the call changed it. Then the only hunk covers the file, and its bytes include the BOM.
    pub format: Option<Format>,
    pub created: bool,
    /// The fingerprints of the lines that the call brought.
    pub brought: Fingerprints,
}

/// The bytes that a hunk replaced, without the ends that it kept: a word in a huge line must not cost the line.
#[derive(Serialize, Deserialize)]
pub struct Replaced {
    head: usize,
    middle: ByteBuf,
    tail: usize,
    /// Of the bytes that took their place.
    digest: u128,
}

impl Reversal {
    pub(super) fn of(write: &Write) -> Self {
        let outcome = &write.stages[0].outcome;
        let (before, after) = (&*write.before, &*outcome.after);
        let format = Some(before.format()).filter(|format| *format != after.format());
        let replaced = |Hunk { old, new }: &Hunk| {
            Replaced::new(bytes_of(before, old.clone(), format.is_some()), after.raw(new.clone()))
        };
        Self {
            change: outcome.change.inverted(),
            replaced: outcome.change.hunks.iter().map(replaced).collect(),
            format,
            created: !write.existed,
            brought: record::new_prints(&outcome.change.hunks, after),
        }
    }

    /// For a document with the lines that the call found: whether their endings and the BOM are the old ones too.
    pub fn is_done_in(&self, document: &Document) -> bool {
        self.change.hunks.iter().zip(&self.replaced).all(|(hunk, Replaced { head, middle, tail, .. })| {
            let bytes = bytes_of(document, hunk.new.clone(), self.format.is_some());
            bytes.len() == head + middle.len() + tail && bytes[*head..].starts_with(middle)
        })
    }
}

fn bytes_of(document: &Document, lines: Range<usize>, whole_file: bool) -> &[u8] {
    if whole_file { document.bytes() } else { document.raw(lines) }
}

impl Replaced {
    fn new(old: &[u8], new: &[u8]) -> Self {
        /// Ends are compared and dropped in whole blocks.
        const BLOCK: usize = 64;
        let is_same = |(old, new): &(&[u8], &[u8])| old == new;
        let head = BLOCK * old.chunks_exact(BLOCK).zip(new.chunks_exact(BLOCK)).take_while(is_same).count();
        let from_end = old[head..].rchunks_exact(BLOCK).zip(new[head..].rchunks_exact(BLOCK));
        let tail = BLOCK * from_end.take_while(is_same).count();
        Self { head, middle: old[head..old.len() - tail].to_vec().into(), tail, digest: xxh3_128(new) }
    }

    /// The old bytes, if `current` is what the call put in their place.
    pub fn restore(&self, current: &[u8]) -> Option<Vec<u8>> {
        (xxh3_128(current) == self.digest)
            .then(|| [&current[..self.head], &self.middle, &current[current.len() - self.tail..]].concat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_differs_is_kept_and_all_comes_back() {
        let padded = |middle: &str, ends: usize| format!("{0}{middle}{0}", "x".repeat(ends)).into_bytes();
        for ends in [0, 1, 63, 64, 65, 128, 10_000] {
            for (old, new) in [("old", "new"), ("", "x"), ("x", ""), ("", &"x".repeat(64)), (&"x".repeat(64), "")] {
                let (old, new) = (padded(old, ends), padded(new, ends));
                let replaced = Replaced::new(&old, &new);
                assert!(replaced.middle.len() < 200);
                assert_eq!(replaced.restore(&new), Some(old));
                assert_eq!(replaced.restore(b"something else"), None);
            }
        }
    }
}
