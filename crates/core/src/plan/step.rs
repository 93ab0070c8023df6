//! One item's effect on one file, as lines that go and bytes that come.

use std::{borrow::Cow, ops::Range};

use super::resolve::Gap;
use crate::{document::Document, encoding::Ending, problem::Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Whole lines that the agent typed or deleted.
    Typed,
    /// Lines with some of their text replaced.
    Within,
    Indented,
    MovedOut,
    /// `from` is where they were, if in the same file.
    MovedIn {
        from: Option<usize>,
    },
    Copied,
    /// Lines that stay the same lines, though the last one's ending may come or go.
    Kept,
}

/// Whether a step's last line has an ending, should it become the last line of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tail {
    Ended,
    Open,
    /// Only if the file has a final newline now.
    AsTheFile,
}

#[derive(Debug)]
pub struct Step {
    pub item: usize,
    pub old: Range<usize>,
    /// Whole lines in the file's encoding, each with an ending.
    pub bytes: Vec<u8>,
    pub tail: Tail,
    pub role: Role,
    /// The line that an insert is anchored on.
    pub rests_on: Option<usize>,
    /// The agent knows the whole text of the new lines.
    pub known: bool,
    /// Where the first new line differs from the old one, in characters.
    pub spot: usize,
}

impl Step {
    pub fn new(old: Range<usize>, bytes: Vec<u8>, role: Role) -> Self {
        Self { item: 0, old, bytes, tail: Tail::AsTheFile, role, rests_on: None, known: false, spot: 0 }
    }

    pub fn removal(old: Range<usize>, role: Role) -> Self {
        Self::new(old, Vec::new(), role)
    }

    /// `text` in place of `old`. Its lines take the endings of the lines that they replace, or of `neighbour`.
    pub fn typed(document: &Document, old: Range<usize>, neighbour: usize, text: &str) -> Result<Self, Problem> {
        let text = document.with_lf(text);
        let (lines, tail) = text.strip_suffix('\n').map_or((&*text, Tail::AsTheFile), |lines| (lines, Tail::Ended));
        let mut bytes = Vec::with_capacity(text.len() + 2);
        let last = old.end.saturating_sub(1).max(neighbour);
        for (line, source) in lines.split('\n').zip(neighbour..) {
            bytes.extend_from_slice(&encode(document, line)?);
            bytes.extend_from_slice(document.ending_near(if old.is_empty() { neighbour } else { source.min(last) }));
        }
        Ok(Self { tail, known: true, ..Self::new(old, bytes, Role::Typed) })
    }

    /// The `lines` of `source` at `gap` in `target`, in the encoding and with the endings of that place.
    pub fn transferred(source: &Document, lines: Range<usize>, target: &Document, gap: Gap) -> Result<Self, Problem> {
        let (from, to) = (source.format().charset, target.format().charset);
        let is_ended = source.ending(lines.end - 1) != Ending::None;
        // An empty file has no endings of its own to impose.
        let ending = |line| match source.ending(line) {
            ending @ (Ending::Lf | Ending::CrLf) if target.is_empty() => to.ending(ending),
            Ending::None if target.is_empty() && source.crlf_lines() > 0 => to.ending(Ending::CrLf),
            _ => target.ending_near(gap.neighbour()),
        };
        let mut bytes = Vec::with_capacity(source.raw(lines.clone()).len() + 2);
        for line in lines {
            if from == to {
                bytes.extend_from_slice(source.content(line));
            } else if from.is_well_formed(source.content(line)) {
                bytes.extend_from_slice(&encode(target, &source.line(line))?);
            } else {
                return Err(Problem::Unencodable { character: char::REPLACEMENT_CHARACTER, encoding: to.name() });
            }
            bytes.extend_from_slice(ending(line));
        }
        let tail = if target.is_empty() && is_ended { Tail::Ended } else { Tail::AsTheFile };
        Ok(Self { tail, rests_on: gap.anchored_on, ..Self::new(gap.at..gap.at, bytes, Role::Copied) })
    }
}

pub fn encode<'t>(document: &Document, text: &'t str) -> Result<Cow<'t, [u8]>, Problem> {
    let charset = document.format().charset;
    charset.encode(text).map_err(|character| Problem::Unencodable { character, encoding: charset.name() })
}
