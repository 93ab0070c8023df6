//! The difference between two versions of a file, in lines.
//!
//! One [`Change`] describes an edit, its undo, an outside change and the diff on screen.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{align, document::Document};

/// The lines `old` gave way to the lines `new`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

/// `len` lines that were at `old` and are at `new`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kept {
    pub old: usize,
    pub new: usize,
    pub len: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    /// In order and without overlap. Every line outside them is the same line as before.
    pub hunks: Vec<Hunk>,
    /// Lines inside the hunks that are still the same lines: they moved, or only their ending changed.
    pub carried: Vec<Kept>,
}

impl Change {
    /// The change that keeps exactly `kept`, which is in order.
    pub(crate) fn around(kept: &[Kept], old_len: usize, new_len: usize) -> Self {
        let mut hunks = Vec::new();
        let (mut old, mut new) = (0, 0);
        for run in kept.iter().chain([&Kept { old: old_len, new: new_len, len: 0 }]) {
            if old < run.old || new < run.new {
                hunks.push(Hunk { old: old..run.old, new: new..run.new });
            }
            (old, new) = (run.old + run.len, run.new + run.len);
        }
        Self { hunks, carried: Vec::new() }
    }

    pub fn inverted(&self) -> Self {
        Self {
            hunks: self.hunks.iter().map(|hunk| Hunk { old: hunk.new.clone(), new: hunk.old.clone() }).collect(),
            carried: self.carried.iter().map(|run| Kept { old: run.new, new: run.old, len: run.len }).collect(),
        }
    }

    /// The old lines between the hunks, of a version with `len` lines.
    pub(crate) fn kept(&self, len: usize) -> impl Iterator<Item = Range<usize>> {
        let starts = [0].into_iter().chain(self.hunks.iter().map(|hunk| hunk.old.end));
        starts.zip(self.hunks.iter().map(|hunk| hunk.old.start).chain([len])).map(|(start, end)| start..end)
    }

    /// Where an old line is now, or the hunk that holds it.
    pub fn locate(&self, line: usize) -> Result<usize, &Hunk> {
        let passed = self.hunks.partition_point(|hunk| hunk.old.end <= line);
        match self.hunks.get(passed) {
            Some(hunk) if hunk.old.contains(&line) => Err(hunk),
            _ => Ok(self.hunks[..passed].last().map_or(line, |hunk| line - hunk.old.end + hunk.new.end)),
        }
    }
}

/// A change from `before` to `after` that accounts for every byte, and keeps the lines whose identity is certain.
pub fn between(before: &Document, after: &Document) -> Change {
    let kept = align::align(&before.all_prints(), &after.all_prints()).kept;
    let same_bytes = |run: &Kept| before.raw(run.old..run.old + run.len) == after.raw(run.new..run.new + run.len);
    if before.format() == after.format() && kept.iter().all(same_bytes) {
        return Change::around(&kept, before.len(), after.len());
    }
    Change { hunks: vec![Hunk { old: 0..before.len(), new: 0..after.len() }], carried: kept }
}
