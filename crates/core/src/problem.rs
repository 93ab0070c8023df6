//! Reasons to refuse a call, as data. `wording` turns them into text.

use std::ops::Range;

use crate::syntax::Obstacle;

/// A request with no single reading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Malformed {
    NotAnObject,
    LoneSurrogate,
    Missing(&'static str),
    /// Text is missing or `null`, which is never read as a delete.
    MissingText(&'static str),
    WrongType {
        field: &'static str,
        expected: Kind,
    },
    /// Fields that this form of call has no use for.
    Unexpected(Vec<String>),
    /// Two spellings of one field disagree.
    Conflict(String),
    UnknownOp,
    NoEdits,
    EmptyInsert,
    /// A range or several rows where one anchor belongs.
    NotOneAnchor(&'static str),
    LiteralWithoutAnchor,
    UnknownEncoding(String),
    BadInclude,
    BadPattern(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text,
    Flag,
    PositiveInteger,
    Levels,
    Items,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    File,
    Items,
    NewText,
}

/// The tool whose template a bad request gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Read,
    Edit,
    Grep,
    Undo,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// `shape` lists the keys and types that were received, and none of the content.
    BadRequest {
        tool: Tool,
        cause: Malformed,
        shape: String,
    },
    DedentPastMargin {
        line: usize,
    },
    /// `outline` or `symbol` has no answer for this file.
    NoOutline(Obstacle),
    NoSymbol(String),
    NoBlock {
        anchor: String,
        obstacle: Obstacle,
    },
    UnknownAnchor(String),
    LineNumberAsAnchor(String),
    /// A pasted row whose text is not its line's.
    MisquotedRow(String),
    StaleAnchor(String),
    /// The lines that held a literal have changed.
    StaleLiteral,
    RangeStale(String),
    RangeUnseen(String),
    /// A long line that was shown cut, as far as `covered` characters.
    LineCut {
        line: usize,
        covered: usize,
    },
    NoMatch {
        anchored: bool,
    },
    ManyMatches {
        count: usize,
    },
    Overlap {
        other: usize,
    },
    MoveIntoItself,
    PastedAnchor(String),
    AlreadyApplied,
    NoopLoop,
    WouldEmpty,
    NotText,
    Unencodable {
        character: char,
        encoding: &'static str,
    },
    /// The backend cannot store bytes that are not UTF-8.
    NeedsLocalBytes {
        encoding: &'static str,
    },
    CannotRemove,
    ReadOnly,
    TooLarge(Limit),
    NotFound,
    NotObserved,
    OffsetPastEnd {
        offset: usize,
        lines: usize,
    },
    SandboxDenied,
    UndoStale,
    UndoCreatedChanged,
    NothingToUndo {
        available: usize,
    },
    HistoryFailed(String),
}

impl Problem {
    pub fn code(&self) -> &'static str {
        match self {
            Self::NoOutline(Obstacle::TooLarge(_))
            | Self::NoBlock { obstacle: Obstacle::TooLarge(_), .. }
            | Self::TooLarge(_) => "HASHLINE_TOO_LARGE",
            Self::BadRequest { .. } | Self::DedentPastMargin { .. } | Self::NoOutline(_) | Self::NoBlock { .. } => {
                "HASHLINE_BAD_REQUEST"
            }
            Self::UnknownAnchor(_) | Self::LineNumberAsAnchor(_) | Self::MisquotedRow(_) => "HASHLINE_UNKNOWN_ANCHOR",
            Self::StaleAnchor(_) | Self::StaleLiteral => "HASHLINE_STALE_ANCHOR",
            Self::RangeStale(_) => "HASHLINE_RANGE_STALE",
            Self::RangeUnseen(_) | Self::LineCut { .. } => "HASHLINE_RANGE_UNSEEN",
            Self::NoMatch { .. } | Self::ManyMatches { .. } | Self::NoSymbol(_) => "HASHLINE_MATCH_COUNT",
            Self::Overlap { .. } | Self::MoveIntoItself => "HASHLINE_OVERLAP",
            Self::PastedAnchor(_) => "HASHLINE_PASTED_ANCHOR",
            Self::AlreadyApplied => "HASHLINE_ALREADY_APPLIED",
            Self::NoopLoop => "HASHLINE_NOOP_LOOP",
            Self::WouldEmpty => "HASHLINE_WOULD_EMPTY",
            Self::NotText => "HASHLINE_NOT_TEXT",
            Self::Unencodable { .. } | Self::NeedsLocalBytes { .. } => "HASHLINE_UNENCODABLE",
            Self::ReadOnly => "HASHLINE_READ_ONLY",
            Self::NotFound | Self::OffsetPastEnd { .. } => "FS_NOT_FOUND",
            Self::NotObserved => "FS_NOT_OBSERVED",
            Self::SandboxDenied => "FS_SANDBOX_DENIED",
            Self::UndoStale | Self::UndoCreatedChanged => "HASHLINE_UNDO_STALE",
            Self::NothingToUndo { .. } | Self::CannotRemove | Self::HistoryFailed(_) => "HASHLINE_UNDO_UNAVAILABLE",
        }
    }

    /// Several of these in one call make `MULTIPLE_ANCHOR_ERRORS`.
    pub fn is_about_an_anchor(&self) -> bool {
        matches!(
            self,
            Self::UnknownAnchor(_)
                | Self::LineNumberAsAnchor(_)
                | Self::MisquotedRow(_)
                | Self::StaleAnchor(_)
                | Self::RangeStale(_)
                | Self::RangeUnseen(_)
        )
    }
}

/// A problem, where it arose, and the rows that its retry needs.
#[derive(Clone, Debug)]
pub struct Fault {
    pub problem: Problem,
    /// The item of a batch, from 0.
    pub item: Option<usize>,
    /// An index into the call's open files.
    pub file: Option<usize>,
    /// The file's name, when it could not be opened.
    pub path: Option<String>,
    /// Shown with a pointer and with context.
    pub pointed: Vec<usize>,
    /// Shown as they are.
    pub rows: Vec<Range<usize>>,
    /// For long lines among these, the character to show.
    pub spots: Vec<(usize, usize)>,
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        Self { problem, item: None, file: None, path: None, pointed: Vec::new(), rows: Vec::new(), spots: Vec::new() }
    }
}

impl Problem {
    pub fn in_file(self, file: usize) -> Fault {
        Fault { file: Some(file), ..self.into() }
    }

    pub fn at_path(self, path: &str) -> Fault {
        Fault { path: Some(path.into()), ..self.into() }
    }
}

impl Fault {
    pub fn pointing(mut self, lines: impl IntoIterator<Item = usize>) -> Self {
        self.pointed.extend(lines);
        self
    }

    pub fn showing(mut self, rows: impl IntoIterator<Item = Range<usize>>) -> Self {
        self.rows.extend(rows);
        self
    }
}
