//! A file as the host hands it over, and as a call holds it.

use std::sync::Arc;

use crate::{document::Document, record::Record, syntax::Source};

#[derive(Debug)]
pub enum Content {
    Bytes(Vec<u8>),
    /// The caller found the file equal to this document, which [`crate::Session::held`] gave it.
    Held(Arc<Document>),
    Missing,
    /// Larger than the limit, so it was not read.
    TooLarge,
}

/// What a write to the file could do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Access {
    #[default]
    Full,
    /// The backend writes UTF-8 only, and cannot remove a file.
    TextOnly,
    /// The file has no write bit.
    ReadOnly,
    /// The sandbox would deny it.
    Denied,
}

/// What the host's own record says of the agent's knowledge of the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HostObservation {
    #[default]
    NotCurrent,
    /// Some tool showed it this very version.
    Current,
    /// The host keeps no such record, and would edit an unread file.
    Unchecked,
}

#[derive(Debug)]
pub struct Input {
    /// The resolved path. Inputs with one key are one file.
    pub key: String,
    /// The name to use in messages.
    pub path: String,
    pub content: Content,
    pub access: Access,
    pub observation: HostObservation,
}

impl Input {
    pub fn new(path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self::with(path, Content::Bytes(bytes.into()))
    }

    pub fn with(path: &str, content: Content) -> Self {
        Self {
            key: path.into(),
            path: path.into(),
            content,
            access: Access::Full,
            observation: HostObservation::NotCurrent,
        }
    }
}

/// Where a record stands in its journal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bookmark {
    /// The journal's last entry, or `None` if the next one has to be a checkpoint.
    pub position: Option<u64>,
    pub since_checkpoint: usize,
}

/// A file and the agent's record of it, which has followed it to this version.
pub struct OpenFile {
    pub key: String,
    pub path: String,
    /// Empty if the file does not exist.
    pub document: Arc<Document>,
    pub exists: bool,
    pub access: Access,
    pub observation: HostObservation,
    /// Another writer changed it since the agent last looked.
    pub changed_outside: bool,
    pub record: Record,
    pub bookmark: Bookmark,
}

impl OpenFile {
    pub fn source(&self) -> Source<'_> {
        Source { path: &self.key, document: &self.document }
    }
}
