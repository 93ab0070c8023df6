//! `block: true`: from an anchored line to the statement, definition or member that starts on it.

use std::ops::Range;

use super::{Planner, Remark, resolve::Gap};
use crate::{
    page::widened,
    problem::Problem,
    request::{Edge, Named, Span},
    syntax::Obstacle,
};

/// A refusal shows this many rows from each end of a block that is in doubt.
const DOUBTFUL_ROWS: usize = 100;

impl Planner<'_> {
    /// From the block on the first of the `named` lines to the block on the last, if the item asks for blocks.
    pub(super) fn widen(&mut self, file: usize, span: &Span, named: Range<usize>) -> Option<Range<usize>> {
        if !self.takes_block {
            return Some(named);
        }
        let first = self.block(file, &span.first, named.start)?;
        let last = match &span.last {
            Some(last) => self.block(file, last, named.end - 1)?,
            None => first.clone(),
        };
        let lines = first.start..first.end.max(last.end);
        self.remarks.push(Remark::Block { anchor: span.written(), lines: lines.clone() });
        Some(lines)
    }

    /// Moves an insert's `gap` to the edge of the block, if the item asks for one.
    pub(super) fn beside_block(&mut self, file: usize, edge: &Edge, gap: Gap) -> Option<Gap> {
        let (Edge::Before(named) | Edge::After(named), Some(line)) = (edge, gap.anchored_on) else { return Some(gap) };
        let lines = self.widen(file, &Span { first: named.clone(), last: None }, line..line + 1)?;
        Some(match edge {
            Edge::Before(_) => Gap { at: lines.start, anchored_on: Some(lines.start) },
            _ => Gap { at: lines.end, anchored_on: Some(lines.end - 1) },
        })
    }

    fn block(&mut self, file: usize, named: &Named, line: usize) -> Option<Range<usize>> {
        let obstacle = match self.syntax.block(self.files[file].source(), line) {
            Ok(lines) => return Some(lines),
            Err(obstacle) => obstacle,
        };
        let rows = match &obstacle {
            Obstacle::SharesLine(lines) | Obstacle::InDoubt(lines) => {
                let Range { start, end } = widened(lines.clone(), 1);
                vec![start..end.min(start + DOUBTFUL_ROWS), end.saturating_sub(DOUBTFUL_ROWS).max(start)..end]
            }
            _ => Vec::new(),
        };
        let problem = Problem::NoBlock { anchor: named.written.clone(), obstacle };
        self.fail(problem.in_file(file).pointing([line]).showing(rows))
    }
}
