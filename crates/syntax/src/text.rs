//! The text that the parser sees, and where its lines start.

use std::ops::Range;

use hashline_core::{Change, Document};
use tree_sitter::{InputEdit, Point};

/// UTF-8 with LF endings. It always ends in one, which several grammars need.
pub struct Text {
    pub string: String,
    /// One more than there are lines.
    starts: Vec<u32>,
}

impl Text {
    pub fn new(document: &Document) -> Self {
        let mut text = Self::with_room_for(document);
        text.push(document, 0..document.len());
        text
    }

    /// The text of `after`, which decodes only the lines that `change` brought.
    pub fn changed(&self, change: &Change, after: &Document) -> Self {
        let mut text = Self::with_room_for(after);
        let mut next = 0;
        for hunk in &change.hunks {
            text.copy(self, next..hunk.old.start);
            text.push(after, hunk.new.clone());
            next = hunk.old.end;
        }
        text.copy(self, next..self.len());
        text
    }

    fn with_room_for(document: &Document) -> Self {
        let mut starts = Vec::with_capacity(document.len() + 1);
        starts.push(0);
        Self { string: String::with_capacity(document.bytes().len() + 1), starts }
    }

    fn push(&mut self, document: &Document, lines: Range<usize>) {
        let (start, expected) = (self.string.len(), self.len() + lines.len());
        self.string.push_str(&document.text(lines));
        let ends = memchr::memchr_iter(b'\n', &self.string.as_bytes()[start..]);
        self.starts.extend(ends.map(|end| (start + end + 1) as u32));
        if self.len() < expected {
            self.string.push('\n');
            self.starts.push(self.string.len() as u32);
        }
    }

    fn copy(&mut self, from: &Self, lines: Range<usize>) {
        let shift = (self.string.len() as u32).wrapping_sub(from.starts[lines.start]);
        self.starts.extend(from.starts[lines.start + 1..=lines.end].iter().map(|start| start.wrapping_add(shift)));
        self.string.push_str(from.lines(lines));
    }

    /// The number of lines.
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The offset of a line, or of the end for a line past it.
    pub fn start(&self, line: usize) -> usize {
        self.starts[line.min(self.len())] as usize
    }

    pub fn lines(&self, lines: Range<usize>) -> &str {
        &self.string[self.start(lines.start)..self.start(lines.end)]
    }

    pub fn line(&self, line: usize) -> &str {
        self.lines(line..line + 1)
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start as usize <= offset) - 1
    }

    pub fn is_blank(&self, line: usize) -> bool {
        self.line(line).trim_ascii().is_empty()
    }

    /// In bytes.
    pub fn indent(&self, line: usize) -> usize {
        self.skip_space(self.start(line)) - self.start(line)
    }

    /// The first offset from `offset` on that is not whitespace.
    pub fn skip_space(&self, offset: usize) -> usize {
        self.string.len() - self.string.as_bytes()[offset..].trim_ascii_start().len()
    }

    /// The offset after the last byte before `offset` that is not whitespace.
    pub fn skip_space_back(&self, offset: usize) -> usize {
        self.string.as_bytes()[..offset].trim_ascii_end().len()
    }

    /// Whether only whitespace precedes `offset` on its line.
    pub fn opens_line(&self, offset: usize) -> bool {
        self.skip_space_back(offset) <= self.start(self.line_of(offset))
    }

    /// The edit that turns the lines `old` into the lines `new` of `after`, when all above them has been edited.
    pub fn edit(&self, old: Range<usize>, after: &Self, new: Range<usize>) -> InputEdit {
        let start_byte = after.start(new.start);
        InputEdit {
            start_byte,
            old_end_byte: start_byte + self.lines(old.clone()).len(),
            new_end_byte: after.start(new.end),
            start_position: Point::new(new.start, 0),
            old_end_position: Point::new(new.start + old.len(), 0),
            new_end_position: Point::new(new.end, 0),
        }
    }
}
