//! Lasting line identities: which line is at each index, and where a line that is gone used to be.
//!
//! Lines are held in runs, so the cost follows the number of changes and not the size of the file.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::change::Hunk;

/// Names one line with one content, within one agent's record of one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LineId(u64);

/// How a line came to be in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    /// It was there at first, or the agent made it without knowing all of its text.
    Found,
    /// Another writer brought it, in this revision of the record.
    Outside { revision: u32 },
    /// The agent knew all of its text, in the call with this proof.
    Written { proof: u64 },
}

/// Lines in a row whose ids are in a row too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    first: u64,
    pub len: usize,
    pub origin: Origin,
}

impl Run {
    pub fn ids(self) -> impl Iterator<Item = LineId> {
        (self.first..self.end()).map(LineId)
    }

    fn end(self) -> u64 {
        self.first + self.len as u64
    }

    fn slice(self, offsets: Range<usize>) -> Self {
        Self { first: self.first + offsets.start as u64, len: offsets.len(), origin: self.origin }
    }

    pub fn shares_a_line_with(self, other: Self) -> bool {
        self.first < other.end() && other.first < self.end()
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Gone {
    /// The revision in which another writer removed the lines and left nothing in their place.
    dropped_in: Option<u32>,
    /// How many lines of the same hunk came before these.
    skipped: usize,
    /// How many lines took the hunk's place.
    successors: usize,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Segment {
    run: Run,
    /// The index of its first line. Lines that are gone take no room.
    at: usize,
    gone: Option<Gone>,
}

impl Segment {
    fn end(&self) -> usize {
        self.at + if self.gone.is_some() { 0 } else { self.run.len }
    }

    fn slice(self, offsets: Range<usize>) -> Self {
        let gone = self.gone.map(|gone| Gone { skipped: gone.skipped + offsets.start, ..gone });
        Self { at: self.at + offsets.start, run: self.run.slice(offsets), gone }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Live(usize),
    /// The index of what stands in the line's place, which may be the end of the file.
    Gone(usize),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Lineage {
    segments: Vec<Segment>,
    next_id: u64,
}

impl Lineage {
    pub fn new(lines: usize) -> Self {
        let run = Run { first: 0, len: lines, origin: Origin::Found };
        Self { segments: vec![Segment { run, at: 0, gone: None }], next_id: lines as u64 }
    }

    /// Ids that no line has had.
    pub fn fresh(&mut self, len: usize, origin: Origin) -> Run {
        let run = Run { first: self.next_id, len, origin };
        self.next_id = run.end();
        run
    }

    /// The runs that make up `lines`.
    pub fn runs(&self, lines: Range<usize>) -> impl Iterator<Item = Run> {
        let first = self.segments.partition_point(|segment| segment.end() <= lines.start);
        self.segments[first..]
            .iter()
            .take_while(move |segment| segment.at < lines.end)
            .filter(|segment| segment.gone.is_none())
            .map(move |segment| {
                segment.run.slice(lines.start.saturating_sub(segment.at)..lines.end.min(segment.end()) - segment.at)
            })
            .filter(|run| run.len > 0)
    }

    pub fn lines(&self, lines: Range<usize>) -> impl Iterator<Item = (LineId, Origin)> {
        self.runs(lines).flat_map(|run| run.ids().map(move |id| (id, run.origin)))
    }

    pub fn id(&self, line: usize) -> Option<LineId> {
        self.lines(line..line + 1).next().map(|(id, _)| id)
    }

    pub fn place(&self, LineId(id): LineId) -> Option<Place> {
        let segment = self.segments.iter().find(|segment| (segment.run.first..segment.run.end()).contains(&id))?;
        let offset = (id - segment.run.first) as usize;
        Some(match segment.gone {
            None => Place::Live(segment.at + offset),
            Some(gone) => Place::Gone(segment.at + (gone.skipped + offset).min(gone.successors.saturating_sub(1))),
        })
    }

    /// Whether any of these lines is gone.
    pub fn lost_any(&self, run: Run) -> bool {
        self.segments.iter().any(|segment| segment.gone.is_some() && segment.run.shares_a_line_with(run))
    }

    /// The lines of `lines`, other than the first, before which another writer removed some after `revision`.
    pub fn gaps(&self, lines: Range<usize>, revision: u32) -> impl Iterator<Item = usize> {
        let first = self.segments.partition_point(|segment| segment.at <= lines.start);
        self.segments[first..]
            .iter()
            .take_while(move |segment| segment.at < lines.end)
            .filter(move |segment| segment.gone.is_some_and(|gone| gone.dropped_in > Some(revision)))
            .map(|segment| segment.at)
    }

    /// Puts `runs[i]` in place of the old lines of `hunks[i]`. Runs with known ids move or come back.
    pub fn splice(&mut self, hunks: &[Hunk], runs: &[Vec<Run>], outside_revision: Option<u32>) {
        let mut rest = std::mem::take(&mut self.segments);
        rest.reverse();
        let mut spliced = Vec::with_capacity(rest.len() + 3 * hunks.len());
        for (hunk, runs) in hunks.iter().zip(runs) {
            while let Some(segment) = take_before(&mut rest, hunk.old.start) {
                spliced.push(segment);
            }
            while let Some(mut segment) = take_before(&mut rest, hunk.old.end) {
                segment.gone = segment.gone.or(Some(Gone {
                    dropped_in: outside_revision.filter(|_| hunk.new.is_empty()),
                    skipped: segment.at.saturating_sub(hunk.old.start),
                    successors: hunk.new.len(),
                }));
                spliced.push(segment);
            }
            spliced.extend(runs.iter().map(|&run| Segment { run, at: 0, gone: None }));
        }
        spliced.extend(rest.into_iter().rev());

        let mut placed = runs.concat();
        placed.sort_by_key(|run| run.first);
        self.next_id = self.next_id.max(placed.last().map_or(0, |run| run.end()));
        for segment in spliced {
            let mut from = 0;
            if segment.gone.is_some() {
                let first = placed.partition_point(|run| run.end() <= segment.run.first);
                for run in placed[first..].iter().take_while(|run| run.first < segment.run.end()) {
                    self.push(segment.slice(from..run.first.saturating_sub(segment.run.first) as usize));
                    from = segment.run.len.min((run.end() - segment.run.first) as usize);
                }
            }
            self.push(segment.slice(from..segment.run.len));
        }
    }

    fn push(&mut self, segment: Segment) {
        let at = self.segments.last().map_or(0, Segment::end);
        match self.segments.last_mut() {
            _ if segment.run.len == 0 => {}
            Some(last)
                if last.gone.or(segment.gone).is_none()
                    && (last.run.end(), last.run.origin) == (segment.run.first, segment.run.origin) =>
            {
                last.run.len += segment.run.len;
            }
            _ => self.segments.push(Segment { at, ..segment }),
        }
    }

    pub fn memory(&self) -> usize {
        self.segments.capacity() * size_of::<Segment>()
    }
}

/// Takes the next segment off the reversed list, as far as it lies before the index `limit`.
fn take_before(reversed: &mut Vec<Segment>, limit: usize) -> Option<Segment> {
    let next = reversed.last_mut()?;
    if next.end() <= limit {
        return reversed.pop();
    }
    let taken = limit.checked_sub(next.at).filter(|&taken| taken > 0)?;
    let head = next.slice(0..taken);
    *next = next.slice(taken..next.run.len);
    Some(head)
}
