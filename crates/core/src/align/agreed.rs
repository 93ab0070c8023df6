//! The pairs of lines that all shortest diffs agree on.
//!
//! A diff library returns one shortest diff, which says nothing of the others. So this walks Myers' edit graph back
//! along its two outermost shortest paths: every other one lies between them, and shares whatever they share.

use foldhash::{HashMap, HashMapExt};
use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::{Census, intersect, push};
use crate::change::Kept;

/// Changes up to this many lines are solved at once, with no table of the file's lines.
const SMALL_DISTANCE: usize = 128;
/// The search keeps the square of the distance in memory.
const MAX_DISTANCE: usize = 2048;
/// Comparisons allowed for each line and for each search, which repetitive files would otherwise run through.
const STEPS_PER_LINE: usize = 64;
const BASE_STEPS: usize = 1 << 16;
/// A file too changed for one search is cut inside runs of at least this many unique lines.
const PIN_RUN: usize = 3;

/// Lines are equal where their fingerprints agree in `mask`.
pub fn runs(old: &[u64], new: &[u64], mask: u64) -> Vec<Kept> {
    if let Some(runs) = shared_by_all(old, new, mask, SMALL_DISTANCE) {
        return runs;
    }
    let mut census = HashMap::<u64, Census>::with_capacity(old.len());
    for (line, print) in old.iter().enumerate() {
        census.entry(print & mask).or_default().add(0, line);
    }
    for (line, print) in new.iter().enumerate() {
        census.entry(print & mask).and_modify(|entry| entry.add(1, line));
    }
    // A line that the other side lacks is in no match, so leaving it out changes no answer.
    let shared = |prints: &[u64]| -> Side {
        let mut side = Side::default();
        for (line, print) in prints.iter().enumerate() {
            if let Some(entry) = census.get(&(print & mask)).filter(|entry| entry.count[1] > 0) {
                if entry.is_unique() {
                    side.unique.push(side.lines.len() as u32);
                }
                side.lines.push(line as u32);
                side.prints.push(print & mask);
            }
        }
        side
    };
    let (old, new) = (shared(old), shared(new));
    let found = shared_by_all(&old.prints, &new.prints, mask, MAX_DISTANCE).unwrap_or_else(|| between_pins(&old, &new));
    let mut runs = Vec::new();
    for (from, to) in found.iter().flat_map(|run| (run.old..run.old + run.len).zip(run.new..)) {
        push(&mut runs, Kept { old: old.lines[from] as usize, new: new.lines[to] as usize, len: 1 });
    }
    runs
}

/// The lines of one version that also occur in the other.
#[derive(Default)]
struct Side {
    prints: Vec<u64>,
    /// The index of each in the whole version.
    lines: Vec<u32>,
    /// Which of them occur once in each version.
    unique: Vec<u32>,
}

/// Solves each stretch between unique lines that kept their order. A stretch past the bounds keeps nothing.
fn between_pins(old: &Side, new: &Side) -> Vec<Kept> {
    let unique = |side: &Side| side.unique.iter().map(|&at| side.prints[at as usize]).collect::<Vec<_>>();
    let pins = capture_diff_slices(Algorithm::Myers, &unique(old), &unique(new)).into_iter().flat_map(|op| match op {
        DiffOp::Equal { old_index, new_index, len } if len >= PIN_RUN => (old_index..old_index + len).zip(new_index..),
        _ => (0..0).zip(0..),
    });
    let pins = pins.map(|(from, to)| Kept { old: old.unique[from] as usize, new: new.unique[to] as usize, len: 1 });
    let mut runs = Vec::new();
    let (mut from, mut to) = (0, 0);
    for pin in pins.chain([Kept { old: old.prints.len(), new: new.prints.len(), len: 0 }]) {
        let stretch = shared_by_all(&old.prints[from..pin.old], &new.prints[to..pin.new], !0, MAX_DISTANCE);
        for run in stretch.unwrap_or_default() {
            push(&mut runs, Kept { old: from + run.old, new: to + run.new, len: run.len });
        }
        push(&mut runs, pin);
        (from, to) = (pin.old + 1, pin.new + 1);
    }
    runs
}

/// `None` when the versions are further apart than `max_distance`, or the search runs out of steps.
fn shared_by_all(old: &[u64], new: &[u64], mask: u64, max_distance: usize) -> Option<Vec<Kept>> {
    if old.is_empty() || new.is_empty() {
        return Some(Vec::new());
    }
    let graph = Graph { old, new, mask };
    let reach = graph.search(max_distance)?;
    Some(intersect(&graph.trace(&reach, Lean::Inserts), &graph.trace(&reach, Lean::Deletes)))
}

#[derive(Clone, Copy, PartialEq)]
enum Lean {
    Inserts,
    Deletes,
}

/// For each distance `d`, how many old lines a path with `j` deletions and `d - j` insertions can pass.
type Reach = Vec<Vec<u32>>;

struct Graph<'a> {
    old: &'a [u64],
    new: &'a [u64],
    mask: u64,
}

impl Graph<'_> {
    fn matches(&self, x: usize, y: usize) -> bool {
        matches!((self.old.get(x), self.new.get(y)), (Some(a), Some(b)) if (a ^ b) & self.mask == 0)
    }

    fn search(&self, max_distance: usize) -> Option<Reach> {
        let (width, height) = (self.old.len(), self.new.len());
        if width.abs_diff(height) > max_distance {
            return None;
        }
        let mut steps = BASE_STEPS + STEPS_PER_LINE * (width + height);
        let mut reach = Reach::new();
        for distance in 0..=max_distance {
            let mut row = Vec::with_capacity(distance + 1);
            let mut done = false;
            for deletions in 0..=distance {
                let start = reach.last().map_or(0, |last| {
                    let by_insertion = last.get(deletions).copied();
                    let by_deletion = deletions.checked_sub(1).map(|before| last[before] + 1);
                    by_insertion.max(by_deletion).unwrap_or(0) as usize
                });
                let y = |x: usize| x + distance - 2 * deletions;
                let mut x = start;
                while self.matches(x, y(x)) {
                    x += 1;
                }
                steps = steps.checked_sub(x - start + 1)?;
                done |= x >= width && y(x) >= height;
                row.push(x as u32);
            }
            reach.push(row);
            if done {
                return Some(reach);
            }
        }
        None
    }

    /// The matches on the shortest path that, read from the end, takes a step of the kind `lean` whenever it can.
    fn trace(&self, reach: &Reach, lean: Lean) -> Vec<Kept> {
        let (mut x, mut y) = (self.old.len(), self.new.len());
        let mut distance = reach.len() - 1;
        let mut runs: Vec<Kept> = Vec::new();
        while x > 0 && y > 0 {
            let deletions = (distance + x - y) / 2;
            let reaches = |deletions: usize, x: usize| {
                distance > 0 && reach[distance - 1].get(deletions).is_some_and(|&far| far as usize >= x)
            };
            let can_insert = reaches(deletions, x);
            let can_delete = deletions > 0 && reaches(deletions - 1, x - 1);
            let leans = if lean == Lean::Inserts { can_insert } else { can_delete };
            if !leans && self.matches(x - 1, y - 1) {
                (x, y) = (x - 1, y - 1);
                match runs.last_mut() {
                    Some(run) if (run.old, run.new) == (x + 1, y + 1) => {
                        *run = Kept { old: x, new: y, len: run.len + 1 }
                    }
                    _ => runs.push(Kept { old: x, new: y, len: 1 }),
                }
            } else {
                let inserts = if lean == Lean::Inserts { can_insert } else { !can_delete };
                if inserts {
                    y -= 1
                } else {
                    x -= 1
                }
                distance -= 1;
            }
        }
        runs.reverse();
        runs
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    fn common_len(old: &[u64], new: &[u64]) -> usize {
        let mut row = vec![0; new.len() + 1];
        for a in old {
            let last = row.clone();
            for (y, b) in new.iter().enumerate() {
                row[y + 1] = if a == b { last[y] + 1 } else { row[y].max(last[y + 1]) };
            }
        }
        row[new.len()]
    }

    /// A pair is in every longest common subsequence if it is the only one that can stand at its rank.
    fn by_brute_force(old: &[u64], new: &[u64]) -> Vec<(usize, usize)> {
        let best = common_len(old, new);
        let mut by_rank = vec![Vec::new(); best];
        for (x, y) in (0..old.len()).flat_map(|x| (0..new.len()).map(move |y| (x, y))) {
            let rank = common_len(&old[..x], &new[..y]);
            if old[x] == new[y] && rank + 1 + common_len(&old[x + 1..], &new[y + 1..]) == best {
                by_rank[rank].push((x, y));
            }
        }
        by_rank.into_iter().filter(|pairs| pairs.len() == 1).flatten().collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn finds_exactly_the_pairs_of_every_shortest_diff(old in vec(0..5u64, 0..12), new in vec(0..5u64, 0..12)) {
            let found = runs(&old, &new, !0);
            let pairs: Vec<_> = found.iter().flat_map(|run| (run.old..run.old + run.len).zip(run.new..)).collect();
            prop_assert_eq!(pairs, by_brute_force(&old, &new));
        }
    }

    #[test]
    fn a_file_too_changed_for_one_search_keeps_its_untouched_stretches() {
        let old: Vec<u64> = (0..40_000).map(|line| if line % 4 == 0 { 0 } else { line }).collect();
        let new: Vec<u64> =
            old.iter().copied().enumerate().filter(|(line, _)| line % 8 != 0).map(|(_, print)| print).collect();
        let kept: usize = runs(&old, &new, !0).iter().map(|run| run.len).sum();
        assert_eq!(kept, new.len());
    }
}
