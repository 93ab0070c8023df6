//! What the host tells the engine about one tool call, and what it gets back.

use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use crate::anchor::Style;

/// The user's settings that the engine acts on.
#[derive(Clone, Debug)]
pub struct Settings {
    pub style: Style,
    pub read_limit: usize,
    pub context_lines: usize,
    pub anchors_only: bool,
    pub chinese: bool,
    pub auto_read: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            style: Style::Word,
            read_limit: 2000,
            context_lines: 2,
            anchors_only: false,
            chinese: false,
            auto_read: true,
        }
    }
}

/// The tools that an agent can see, by the names that it knows them under. Messages name no others.
#[derive(Clone, Debug, Default)]
pub struct Toolset {
    /// Ours stand in for the host's `read` and `edit`. Otherwise they are the `hashline_*` tools.
    pub takeover: bool,
    pub read: Option<String>,
    pub edit: Option<String>,
    pub grep: Option<String>,
    pub undo: Option<String>,
    pub host_edit: bool,
    pub host_write: bool,
}

impl Toolset {
    /// Every tool, under the names of the takeover.
    pub fn full() -> Self {
        let [read, edit, grep, undo] = ["read", "edit", "grep", "undo_edit"].map(|name| Some(name.to_owned()));
        Self { takeover: true, read, edit, grep, undo, host_edit: false, host_write: true }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Call {
    /// The id under which the conversation holds the call; for a call from a program, the program's.
    pub id: String,
    /// Rises with each message of the model, from 1. Calls of one message share it.
    pub message: u32,
    /// A program made the call, and has the result at once.
    pub from_program: bool,
    pub settings: Settings,
    pub tools: Toolset,
}

impl Call {
    pub(crate) fn proof(&self) -> u64 {
        xxh3_64(self.id.as_bytes())
    }

    /// Whether `old_string` may be sent with no anchor.
    pub(crate) fn takes_literals(&self) -> bool {
        self.tools.takeover && !self.settings.anchors_only
    }
}

/// A tool's answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Reply {
    /// What the model reads.
    pub text: String,
    /// What the user interface shows.
    pub card: Value,
}

/// A call that was turned down. Nothing was written, unless the text says what.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text}")]
pub struct Refusal {
    /// `HASHLINE_*`, or one of the host's `FS_*` codes.
    pub code: &'static str,
    /// Starts with the code in brackets.
    pub text: String,
}
