//! What the engine needs of lasting storage. The engine itself touches no disk.

use crate::encoding::Charset;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct StoreError(pub String);

pub type Result<T> = std::result::Result<T, StoreError>;

/// The entries from which one record is rebuilt.
#[derive(Debug, Default)]
pub struct Journal {
    /// A checkpoint, then batches of events. Empty if there is no record.
    pub entries: Vec<Vec<u8>>,
    /// Of the last entry. `None` if the entries were inherited from the session that this one was forked from.
    pub position: Option<u64>,
}

#[derive(Debug)]
pub struct Entry<'a> {
    pub file: &'a str,
    /// The position that a batch of events has to follow. `None` for a checkpoint.
    pub follows: Option<u64>,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Its files are being written, or the process died at it. Files past the first `started` are untouched.
    Writing {
        started: usize,
    },
    /// It was left half done, and an agent has been told so.
    Interrupted {
        started: usize,
    },
    Done,
}

/// One call in the undo history.
#[derive(Clone, Debug)]
pub struct Deed {
    pub session: String,
    pub tool: String,
    /// Tells whether a later call is the same one again.
    pub request: u128,
    pub progress: Progress,
    /// In the order of their writes.
    pub files: Vec<FileDeed>,
}

#[derive(Clone, Debug)]
pub struct FileDeed {
    pub key: String,
    /// The position in the session's journal at which the record describes the file before the call.
    pub position: u64,
    pub reversal: Vec<u8>,
}

pub type DeedId = u64;

#[derive(Clone, Copy, Debug)]
pub enum Scope<'a> {
    Session(&'a str),
    File(&'a str),
}

/// An encoding that a user or a model chose for a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Override {
    pub charset: Charset,
    /// It was chosen although the bytes were plainly UTF-8, or had a BOM.
    pub against_evidence: bool,
}

impl Override {
    pub fn new(charset: Charset, bytes: &[u8]) -> Self {
        Self { charset, against_evidence: Charset::evident(bytes).is_some_and(|evident| evident != charset) }
    }

    /// The chosen encoding, unless the file has plainly been converted since.
    pub fn for_bytes(self, bytes: &[u8]) -> Option<Charset> {
        (self.against_evidence || Charset::evident(bytes).is_none()).then_some(self.charset)
    }
}

pub trait Store: Send + Sync {
    /// The journal up to the position `until`, or to its end.
    fn journal(&self, session: &str, file: &str, until: Option<u64>) -> Result<Journal>;
    /// Returns each entry's position, or `None` where the journal no longer ends at `follows`.
    fn append(&self, session: &str, message: u32, entries: &[Entry]) -> Result<Vec<Option<u64>>>;

    fn begin(&self, deed: &Deed) -> Result<DeedId>;
    fn advance(&self, deed: DeedId, progress: Progress) -> Result<()>;
    fn forget(&self, deed: DeedId) -> Result<()>;
    /// Newest first.
    fn latest(&self, scope: Scope, count: usize) -> Result<Vec<(DeedId, Deed)>>;
    /// The calls on `file` whose process died while writing. `locked` says that the caller holds the file's lock.
    fn abandoned(&self, file: &str, locked: bool) -> Result<Vec<(DeedId, Deed)>>;

    fn encoding(&self, file: &str) -> Result<Option<Override>>;
    fn encodings(&self) -> Result<Vec<(String, Override)>>;
    fn set_encoding(&self, file: &str, choice: Override) -> Result<()>;
}
