//! From anchors to lines, and the proof that the agent knows what it is about to change.

use std::ops::Range;

use super::{Planner, Remark};
use crate::{
    limits::MAX_ROW_CHARS,
    lineage::Origin,
    page::merged,
    problem::{Fault, Problem},
    record::{Resolved, Sight},
    request::{Edge, Named, Span},
};

/// What an operation needs of the lines in its range.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// The agent saw every character.
    Whole,
    /// The agent saw each line, a long one at least in part.
    Shown,
    /// Like `Shown`, but a block whose outline row was shown need only be unchanged since.
    ShownOrOutlined,
    /// No other writer changed them since the agent saw the range's ends.
    Unchanged,
    Nothing,
}

/// The lines that an item acts on.
#[derive(Clone)]
pub struct Reach {
    pub lines: Range<usize>,
    /// From its first anchored line to its last. Only a block has lines beyond these.
    pub named: Range<usize>,
}

/// A place between two lines.
#[derive(Clone, Copy)]
pub struct Gap {
    /// The index of the line after it.
    pub at: usize,
    pub anchored_on: Option<usize>,
}

impl Gap {
    /// The line whose ending new lines take.
    pub fn neighbour(self) -> usize {
        self.anchored_on.unwrap_or(self.at.saturating_sub(1))
    }
}

impl Planner<'_> {
    pub(super) fn gap(&mut self, file: usize, edge: &Edge) -> Option<Gap> {
        match edge {
            Edge::Start => Some(Gap { at: 0, anchored_on: None }),
            Edge::End => Some(Gap { at: self.files[file].document.len(), anchored_on: None }),
            Edge::Before(named) | Edge::After(named) => match self.locate(file, named) {
                Ok(line) => {
                    Some(Gap { at: line + usize::from(matches!(edge, Edge::After(_))), anchored_on: Some(line) })
                }
                Err(fault) => self.fail(*fault),
            },
        }
    }

    pub(super) fn range(&mut self, file: usize, span: &Span, need: Need) -> Option<Reach> {
        let first = self.locate(file, &span.first);
        let last = span.last.as_ref().map_or_else(|| first.clone(), |last| self.locate(file, last));
        let (&Ok(first), &Ok(last)) = (&first, &last) else {
            return self.fail_ends(file, [first, last], need);
        };
        let named = first.min(last)..first.max(last) + 1;
        if first > last {
            // Ends that were sent in order and have changed places since are not a reversed range.
            if span.last.as_ref().is_some_and(|named| named.number > span.first.number) {
                return self.fail(Problem::RangeStale(span.written()).in_file(file).pointing([last, first]));
            }
            self.remarks.push(Remark::ReversedRange);
        }
        let reach = Reach { lines: self.widen(file, span, named.clone())?, named };
        let shortfall = self.shortfall(file, &reach, need);
        self.refuse_for(file, shortfall, span, reach.named.clone())?;
        Some(reach)
    }

    fn locate(&mut self, file: usize, named: &Named) -> Result<usize, Box<Fault>> {
        let open = &self.files[file];
        let written = named.written.clone();
        let (problem, line) =
            match named.anchor.map_or(Resolved::Unknown, |anchor| open.record.resolve(anchor, self.viewer)) {
                Resolved::Live(line) if quotes(&named.quoted, &open.document.line(line)) => {
                    if named.number != Some(line as u32 + 1) {
                        self.remarks.push(Remark::Moved { anchor: written, line });
                    }
                    return Ok(line);
                }
                Resolved::Live(line) => (Problem::MisquotedRow(written), Some(line)),
                Resolved::Stale(line) => (Problem::StaleAnchor(written), Some(line)),
                Resolved::Unknown => (
                    if named.is_bare_number() {
                        Problem::LineNumberAsAnchor(written)
                    } else {
                        Problem::UnknownAnchor(written)
                    },
                    named.number.map(|number| (number as usize).saturating_sub(1)),
                ),
            };
        let last = open.document.len().checked_sub(1);
        Err(problem.in_file(file).pointing(line.zip(last).map(|(line, last)| line.min(last))).into())
    }

    /// Notes the ends that failed, with whatever between them the retry would be refused for.
    fn fail_ends<T>(&mut self, file: usize, ends: [Result<usize, Box<Fault>>; 2], need: Need) -> Option<T> {
        let place = |end: &Result<usize, Box<Fault>>| {
            end.as_ref().map_or_else(|fault| fault.pointed.first().copied(), |line| Some(*line))
        };
        let mut rows = Vec::new();
        if let (Some(first), Some(last)) = (place(&ends[0]), place(&ends[1])) {
            let named = first.min(last)..first.max(last) + 1;
            let block = |line| self.syntax.block(self.files[file].source(), line).ok();
            let blocks = self.takes_block.then(|| block(named.start).zip(block(named.end - 1))).flatten();
            let lines = blocks.map_or(named.clone(), |(first, last)| first.start..first.end.max(last.end));
            rows = self.shortfall(file, &Reach { lines, named }, need).rows;
            rows.extend([first..first + 1, last..last + 1]);
        }
        for fault in ends.into_iter().filter_map(Result::err) {
            self.fail::<()>(fault.showing(std::mem::take(&mut rows)));
        }
        None
    }

    pub(super) fn refuse_for(
        &mut self,
        file: usize,
        shortfall: Shortfall,
        span: &Span,
        ends: Range<usize>,
    ) -> Option<()> {
        let fault = match shortfall {
            Shortfall { stale: true, .. } => Problem::RangeStale(span.written()).in_file(file),
            Shortfall { cut: Some((line, covered)), .. } => {
                let fault = Problem::LineCut { line, covered }.in_file(file);
                Fault { spots: vec![(line, covered)], ..fault }
            }
            Shortfall { ref rows, .. } if !rows.is_empty() => Problem::RangeUnseen(span.written()).in_file(file),
            _ => return Some(()),
        };
        self.fail(fault.pointing([ends.start, ends.end - 1]).showing(shortfall.rows))
    }

    fn shortfall(&self, file: usize, Reach { lines, named }: &Reach, need: Need) -> Shortfall {
        let mut shortfall = self.shortfall_within(file, lines.clone(), named, need);
        if need != Need::Nothing {
            let record = &self.files[file].record;
            for gap in record.lineage.gaps(lines.clone(), self.revision_of_ends(file, named)) {
                shortfall.stale = true;
                shortfall.rows.push(gap - 1..gap + 1);
            }
        }
        shortfall
    }

    fn revision_of_ends(&self, file: usize, named: &Range<usize>) -> u32 {
        let seen = |line| self.files[file].record.seen_revision(line, self.viewer);
        seen(named.start).min(seen(named.end - 1))
    }

    /// What the agent lacks of `lines`, which lie in the range that it `named`.
    pub(super) fn shortfall_within(
        &self,
        file: usize,
        lines: Range<usize>,
        named: &Range<usize>,
        need: Need,
    ) -> Shortfall {
        let mut shortfall = Shortfall::default();
        if need == Need::Nothing {
            return shortfall;
        }
        let record = &self.files[file].record;
        let outlined_in = |line| record.outlined_in(line, self.viewer);
        let is_one_block = self.takes_block && named.len() == 1;
        let outline = (need == Need::ShownOrOutlined && is_one_block).then(|| outlined_in(named.start)).flatten();
        let known_revision = outline.unwrap_or_else(|| self.revision_of_ends(file, named));
        for (line, (id, origin)) in lines.clone().zip(record.lineage.lines(lines)) {
            let is_news = matches!(origin, Origin::Outside { revision } if revision > known_revision);
            if (need == Need::Unchanged || outline.is_some()) && !is_news {
                continue;
            }
            let is_end = line == named.start || line + 1 == named.end;
            let sight = if is_end {
                record.sight_of_named((id, origin), self.viewer)
            } else {
                record.sight((id, origin), self.viewer)
            };
            match sight {
                Sight::Unseen => shortfall.stale |= is_news,
                Sight::Cut(covered) if need == Need::Whole => shortfall.cut = shortfall.cut.or(Some((line, covered))),
                _ => continue,
            }
            match shortfall.rows.last_mut() {
                Some(rows) if rows.end == line => rows.end += 1,
                _ => shortfall.rows.push(line..line + 1),
            }
        }
        shortfall
    }
}

/// What keeps a range from being changed.
#[derive(Default)]
pub struct Shortfall {
    /// Another writer changed something in it.
    stale: bool,
    /// The first long line that was shown in part, and how far.
    cut: Option<(usize, usize)>,
    rows: Vec<Range<usize>>,
}

impl Shortfall {
    pub fn join(mut self, other: Self) -> Self {
        self.rows.extend(other.rows);
        Self { stale: self.stale || other.stale, cut: self.cut.or(other.cut), rows: self.rows }
    }

    pub fn tidied(self) -> Self {
        Self { rows: merged(self.rows), ..self }
    }
}

/// Whether the text of a pasted row fits its line. If not, it may be two rows that were meant as a range.
fn quotes(quoted: &str, line: &str) -> bool {
    quoted.is_empty()
        || line.len() > MAX_ROW_CHARS
        || line.trim_start().starts_with(quoted.trim_end_matches(['.', '…']))
}
