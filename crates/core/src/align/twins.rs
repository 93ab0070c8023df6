//! Lines that gained a twin beside them.
//!
//! When a block is copied and its original then changes, the shortest diff keeps the copy. So a line is in doubt if it
//! has more twins than before in its gap: the stretch between the nearest unique lines, which hold their places.

use std::ops::Range;

use foldhash::HashMap;

use super::Census;
use crate::{change::Kept, fingerprint::LOOSE};

/// This far into a run, a line holds its place as a unique one does.
const EDGE: usize = 16;

/// The old lines whose uniqueness [`doubtful`] asks about.
pub fn edges(run: &Kept) -> impl Iterator<Item = usize> + use<> {
    let (start, end) = (run.old, run.old + run.len);
    let head_end = end.min(start + EDGE);
    (start..head_end).chain(head_end.max(end.saturating_sub(EDGE))..end)
}

/// `census` gives the entry of an old line.
pub(super) fn doubtful(old: &[u64], new: &[u64], runs: &[Kept], census: impl Fn(usize) -> Census) -> Vec<usize> {
    let mut found = Vec::new();
    let mut inspect = |from: Range<usize>, to: Range<usize>, changes: usize| {
        let mut gain = HashMap::<u64, isize>::default();
        gain.extend(old[from.clone()].iter().map(|print| (print & LOOSE, 0)));
        for (prints, step) in [(&old[from.clone()], -1), (&new[to], 1)] {
            for print in prints {
                gain.entry(print & LOOSE).and_modify(|gain| *gain += step);
            }
        }
        // One change explains a new brace or blank line well enough.
        found
            .extend(from.filter(|&line| gain[&(old[line] & LOOSE)] > 0 && (changes > 1 || census(line).count[0] == 1)));
    };
    let (mut from, mut to, mut changes) = (0, 0, 0);
    let mut adrift = Vec::new();
    for run in runs {
        changes += usize::from(run.old + run.new > 0);
        let holds =
            |&at: &usize| (EDGE..run.len.saturating_sub(EDGE)).contains(&at) || census(run.old + at).is_unique();
        if let Some((first, last)) = (0..run.len).find(holds).zip((0..run.len).rfind(holds)) {
            inspect(from..run.old + first, to..run.new + first, changes);
            (from, to, changes) = (run.old + last + 1, run.new + last + 1, 0);
        } else {
            adrift.push(run.old..run.old + run.len);
        }
    }
    let ends_changed = runs.last().is_some_and(|run| (run.old + run.len, run.new + run.len) != (old.len(), new.len()));
    inspect(from..old.len(), to..new.len(), changes + usize::from(ends_changed));
    // With no line that holds its place, a run is a copy as a whole or not at all.
    adrift.retain(|lines| lines.clone().any(|line| found.binary_search(&line).is_ok()));
    found.extend(adrift.into_iter().flatten());
    found
}
