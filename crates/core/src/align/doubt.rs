//! Matches that a shortest diff makes and a reader would not.
//!
//! When two functions with the same body swap places, the shortest diff renames them and keeps the bodies. When one
//! block gives way to another, it keeps any brace that they happen to share.

use foldhash::{HashMap, HashMapExt};

use super::{Census, push, twins};
use crate::{
    change::{Change, Hunk, Kept},
    fingerprint::LOOSE,
};

/// A run this long is no coincidence, even if each of its lines is common.
const CONVINCING_RUN: usize = 4;

pub fn without_doubtful(old: &[u64], new: &[u64], runs: Vec<Kept>) -> Vec<Kept> {
    let hunks = Change::around(&runs, old.len(), new.len()).hunks;
    let unmatched = || hunks.iter().flat_map(|hunk| hunk.old.clone());
    if hunks.is_empty() {
        return runs;
    }
    let census = take_census(old, new, unmatched().chain(runs.iter().flat_map(twins::edges)));
    let entry_of = |line: usize| census.get(&(old[line] & LOOSE)).copied().unwrap_or_default();
    let unique = |line: usize| Some(entry_of(line)).filter(|entry| entry.is_unique());

    // A unique line that moved claims the lines that moved with it, on both sides.
    let mut claimed = [vec![false; old.len()], vec![false; new.len()]];
    let mut covered = 0;
    for line in unmatched() {
        if let Some(entry) = unique(line).filter(|_| line >= covered) {
            let block = matching_block(old, new, line, entry.place[1] as usize);
            claimed[0][block.old..block.old + block.len].fill(true);
            claimed[1][block.new..block.new + block.len].fill(true);
            covered = block.old + block.len;
        }
    }

    twins::doubtful(old, new, &runs, entry_of).into_iter().for_each(|line| claimed[0][line] = true);

    let mut sound = Vec::new();
    for run in runs {
        let lines = run.old..run.old + run.len;
        if run.len >= CONVINCING_RUN || lines.clone().any(|line| unique(line).is_some()) || is_pinned(run, &hunks) {
            for (from, to) in lines.zip(run.new..).filter(|&(from, to)| !claimed[0][from] && !claimed[1][to]) {
                push(&mut sound, Kept { old: from, new: to, len: 1 });
            }
        }
    }
    sound
}

/// Counts the old lines `wanted` in both versions.
fn take_census(old: &[u64], new: &[u64], wanted: impl Iterator<Item = usize>) -> HashMap<u64, Census> {
    let mut census = HashMap::new();
    census.extend(wanted.map(|line| (old[line] & LOOSE, Census::default())));
    if !census.is_empty() {
        for (side, prints) in [old, new].into_iter().enumerate() {
            for (line, print) in prints.iter().enumerate() {
                if let Some(entry) = census.get_mut(&(print & LOOSE)) {
                    entry.add(side, line);
                }
            }
        }
    }
    census
}

/// The longest run of alike lines through the pair `from`, `to`.
fn matching_block(old: &[u64], new: &[u64], from: usize, to: usize) -> Kept {
    let alike = |(a, b): &(&u64, &u64)| (*a ^ *b) & LOOSE == 0;
    let before = old[..from].iter().rev().zip(new[..to].iter().rev()).take_while(alike).count();
    let after = old[from..].iter().zip(&new[to..]).take_while(alike).count();
    Kept { old: from - before, new: to - before, len: before + after }
}

/// Whether the changes on both sides of a short run of common lines leave no doubt about its place.
fn is_pinned(run: Kept, hunks: &[Hunk]) -> bool {
    let next = hunks.partition_point(|hunk| hunk.old.end <= run.old);
    let line_for_line = |hunk: &Hunk| hunk.old.len() == hunk.new.len();
    match (hunks[..next].last(), hunks.get(next)) {
        (Some(before), Some(after)) => line_for_line(before) && line_for_line(after),
        (Some(only), None) | (None, Some(only)) => line_for_line(only) || only.old.is_empty() || only.new.is_empty(),
        (None, None) => true,
    }
}
