//! What the engine asks of a parser. Lines are indexed from 0, and the parser sees [`Document::text`].

use std::{ops::Range, sync::Arc};

use crate::{change::Change, document::Document};

/// A version of a file. The path picks the language, and a parser may keep a tree for each path.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub path: &'a str,
    pub document: &'a Arc<Document>,
}

/// A definition, or a heading with its section.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    /// The names of what it is inside of, then its own: `["Cart", "total"]`.
    pub names: Vec<String>,
    /// The line that holds its name.
    pub line: usize,
    /// With its decorators and doc comment.
    pub extent: Range<usize>,
}

/// Why a question about syntax has no safe answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    UnknownLanguage,
    /// The file is over this many bytes, or takes too much work to parse.
    TooLarge(usize),
    /// No statement, definition or member starts on the line.
    NoBlock,
    /// The block, which has these lines, shares its first or last with something else.
    SharesLine(Range<usize>),
    /// The block seems to have these lines, but a parse error in or near it leaves that in doubt.
    InDoubt(Range<usize>),
}

pub trait Syntax: Send + Sync {
    /// Whether the file is in a known language and small enough to parse.
    fn knows(&self, source: Source) -> bool;
    /// In the order of their lines.
    fn definitions(&self, source: Source) -> Result<Vec<Definition>, Obstacle>;
    /// The outermost statement, definition or member that starts on `line` or has its name there, with its
    /// decorators and doc comment. Never a body or the root.
    fn block(&self, source: Source, line: usize) -> Result<Range<usize>, Obstacle>;
    /// The line in `after` of an error that `change` brought. Errors that `before` had are not reported.
    fn new_error(&self, before: Source, change: &Change, after: &Arc<Document>) -> Option<usize>;
    /// Starts parsing in the background and returns at once, so that a first edit need not wait for a whole parse.
    fn warm(&self, source: Source);
}

/// Knows no language.
pub(crate) struct PlainText;

impl Syntax for PlainText {
    fn knows(&self, _: Source) -> bool {
        false
    }

    fn definitions(&self, _: Source) -> Result<Vec<Definition>, Obstacle> {
        Err(Obstacle::UnknownLanguage)
    }

    fn block(&self, _: Source, _: usize) -> Result<Range<usize>, Obstacle> {
        Err(Obstacle::UnknownLanguage)
    }

    fn new_error(&self, _: Source, _: &Change, _: &Arc<Document>) -> Option<usize> {
        None
    }

    fn warm(&self, _: Source) {}
}
