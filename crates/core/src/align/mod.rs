//! Which lines of a file are certainly the same lines after a change made outside.
//!
//! A line carries over only if every shortest diff keeps it in the same place, both byte for byte and with leading
//! and trailing whitespace ignored, and nothing else speaks against it. Work is bounded by counting steps, never by
//! a clock, and past the bound lines are given up, not guessed.

mod agreed;
mod doubt;
mod twins;

use crate::{
    change::{Change, Kept},
    fingerprint::{EXACT, LOOSE},
};

pub struct Alignment {
    /// The lines that carry over, in order.
    pub kept: Vec<Kept>,
    /// The lines that match apart from whitespace, which show where a changed line went. They include `kept`.
    pub alike: Vec<Kept>,
}

pub fn align(old: &[u64], new: &[u64]) -> Alignment {
    let alike = doubt::without_doubtful(old, new, agreed::runs(old, new, LOOSE));
    let kept = intersect(&alike, &agreed::runs(old, new, EXACT));
    Alignment { kept, alike }
}

impl Alignment {
    /// The change, with a hunk of its own for each run that was only indented.
    pub fn change(&self, old_len: usize, new_len: usize) -> Change {
        let edges = self
            .alike
            .iter()
            .flat_map(|run| [Kept { len: 0, ..*run }, Kept { old: run.old + run.len, new: run.new + run.len, len: 0 }]);
        let mut stops: Vec<Kept> = edges.chain(self.kept.iter().copied()).collect();
        stops.sort_by_key(|run| (run.old, run.new, run.len));
        Change::around(&stops, old_len, new_len)
    }
}

/// The pairs of lines that both lists hold.
fn intersect(left: &[Kept], right: &[Kept]) -> Vec<Kept> {
    let mut both = Vec::new();
    let (mut left, mut right) = (left.iter().peekable(), right.iter().peekable());
    while let (Some(a), Some(b)) = (left.peek(), right.peek()) {
        let (start, end) = (a.old.max(b.old), (a.old + a.len).min(b.old + b.len));
        if start < end && a.new + b.old == b.new + a.old {
            push(&mut both, Kept { old: start, new: start - a.old + a.new, len: end - start });
        }
        if a.old + a.len <= b.old + b.len {
            left.next()
        } else {
            right.next()
        };
    }
    both
}

/// Appends `run`, joined to the last one where it continues it.
fn push(runs: &mut Vec<Kept>, run: Kept) {
    match runs.last_mut() {
        Some(last) if last.old + last.len == run.old && last.new + last.len == run.new => last.len += run.len,
        _ if run.len > 0 => runs.push(run),
        _ => {}
    }
}

/// How often a line occurs in the old and in the new version, and where it last does.
#[derive(Clone, Copy, Default)]
struct Census {
    count: [u8; 2],
    place: [u32; 2],
}

impl Census {
    fn add(&mut self, side: usize, line: usize) {
        self.count[side] = self.count[side].saturating_add(1);
        self.place[side] = line as u32;
    }

    fn is_unique(self) -> bool {
        self.count == [1, 1]
    }
}
