//! A result that is being written: anchored rows and lines of prose, within the size that the host leaves uncut.
//!
//! A row counts as shown only once it is on the page.

use std::{fmt::Write, ops::Range};

use crate::{
    conversation::Viewer,
    file::OpenFile,
    limits::{MAX_RESULT_BYTES, MAX_ROW_CHARS},
    record::{Columns, NEIGHBOURS},
    wording::Voice,
};

/// Precedes the rows that failed anchors pointed at.
pub const POINTER: &str = ">>> ";
/// Kept free for a footer, and for the host's `Error: `.
const CLOSING_BYTES: usize = 800;
const SHORTEST_ROW: usize = "1ab|\n".len();
/// A long line that is shown for one spot in it gets this many characters.
const GLIMPSE_CHARS: usize = 240;

/// Which part of a long line to show.
#[derive(Clone, Copy, Default)]
pub enum Focus<'a> {
    #[default]
    Start,
    /// A full window from this character on.
    From(usize),
    /// A short window around the character that this gives for a line.
    Around(&'a dyn Fn(usize) -> usize),
}

#[derive(Clone, Copy, Default)]
pub struct Rows<'a> {
    /// The lines that get a pointer, in order.
    pub pointed: &'a [usize],
    pub focus: Focus<'a>,
}

pub struct Page<'a> {
    viewer: Viewer<'a>,
    text: String,
    budget: usize,
    full: bool,
}

impl<'a> Page<'a> {
    pub fn new(viewer: Viewer<'a>) -> Self {
        Self::within(viewer, MAX_RESULT_BYTES)
    }

    pub fn within(viewer: Viewer<'a>, bytes: usize) -> Self {
        Self { viewer, text: String::new(), budget: bytes.saturating_sub(CLOSING_BYTES), full: false }
    }

    /// Something did not fit, so nothing more is taken.
    pub fn is_full(&self) -> bool {
        self.full
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn line(&mut self, line: &str) {
        self.full |= self.text.len() + line.len() >= self.budget;
        if !self.full {
            self.text.push_str(line);
            self.text.push('\n');
        }
    }

    /// Adds a line to the room that was kept for it.
    pub fn closing(&mut self, line: &str) {
        let room = (self.budget + CLOSING_BYTES - 16).saturating_sub(self.text.len());
        self.text.push_str(&line[..line.floor_char_boundary(room)]);
        self.text.push('\n');
    }

    pub fn finish(mut self) -> String {
        self.text.pop();
        self.text
    }

    /// Adds as many of `lines` as fit, and returns the index after the last.
    pub fn rows(&mut self, file: &mut OpenFile, lines: Range<usize>, options: Rows) -> usize {
        let OpenFile { record, document, .. } = file;
        let room = if self.full { 0 } else { self.budget.saturating_sub(self.text.len()) / SHORTEST_ROW + 1 };
        let end = lines.end.min(document.len()).min(lines.start + room);
        let first = lines.start.saturating_sub(NEIGHBOURS);
        let ids: Vec<_> = record.lineage.lines(first..end + NEIGHBOURS).map(|(id, _)| id).collect();
        let mut tags: Vec<_> = ids.iter().map(|&id| record.tag_of(id).map(|(tag, _)| tag)).collect();
        for line in lines.start..end {
            let at = line - first;
            let near = [&tags[at.saturating_sub(NEIGHBOURS)..at], &tags[at + 1..tags.len().min(at + 1 + NEIGHBOURS)]];
            let anchor = record.anchor_for((line, ids[at]), document, near, self.viewer);
            let before = self.text.len();
            if options.pointed.binary_search(&line).is_ok() {
                self.text.push_str(POINTER);
            }
            let start = self.text.len();
            let _ = write!(self.text, "{}|", anchor.spelled(self.viewer.call.settings.style));
            let columns = self.push_text(&document.line(line), line, options.focus);
            if self.text.len() >= self.budget {
                self.text.truncate(before);
                self.full = true;
                return line;
            }
            record.show(ids[at], anchor, &self.text[start..], columns, self.viewer);
            tags[at] = Some(anchor.tag);
            self.text.push('\n');
        }
        end.max(lines.start)
    }

    /// Returns the columns that were pushed, if they are not the whole line.
    fn push_text(&mut self, text: &str, line: usize, focus: Focus) -> Option<Columns> {
        let total = if text.len() > MAX_ROW_CHARS { text.chars().count() } else { 0 };
        if total <= MAX_ROW_CHARS {
            self.text.push_str(text);
            return None;
        }
        let (start, width) = match focus {
            Focus::Start => (0, MAX_ROW_CHARS),
            Focus::From(column) => (column.min(total), MAX_ROW_CHARS),
            Focus::Around(spot) => {
                (spot(line).saturating_sub(GLIMPSE_CHARS / 3).min(total - GLIMPSE_CHARS), GLIMPSE_CHARS)
            }
        };
        self.text.extend(text.chars().skip(start).take(width));
        let columns = Columns { shown: start..total.min(start + width), total };
        self.text.push_str(&Voice::of(self.viewer.call).cut_marker(&columns));
        Some(columns)
    }
}

/// Sorts `ranges` and joins those that touch.
pub fn merged(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.retain(|range| !range.is_empty());
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, last| {
        let touches = next.start <= last.end;
        if touches {
            last.end = last.end.max(next.end);
        }
        touches
    });
    ranges
}

/// `lines` with `context` more on each side.
pub fn widened(lines: Range<usize>, context: usize) -> Range<usize> {
    lines.start.saturating_sub(context)..lines.end + context
}
