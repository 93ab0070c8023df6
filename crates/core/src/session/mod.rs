//! One agent's use of the tools: the calls, and the records that they keep between them.

mod commit;
mod edit;
mod grep;
mod history;
mod outline;
mod read;
mod records;
mod report;
mod reversal;
mod undo;
mod write;

use std::sync::Arc;

use self::records::Records;
pub use self::{
    commit::{FileState, Plan, Prepared, Write},
    grep::{Findings, Hit},
};
use crate::{
    call::{Call, Refusal},
    conversation::{Conversation, Viewer},
    document::Document,
    file::OpenFile,
    problem::Fault,
    refuse::refuse,
    store::Store,
    syntax::{PlainText, Syntax},
};

pub struct Session {
    records: Records,
    conversation: Conversation,
    syntax: Arc<dyn Syntax>,
    /// The digest of the latest edit that landed. `None` until there is one in this process.
    last_edit: Option<u128>,
    /// The digest of the latest edit that changed nothing, and how often in a row it came.
    idle_edits: (u128, usize),
}

impl Session {
    /// With no store, anchors last as long as the session and there is no undo.
    pub fn new(id: String, store: Option<Arc<dyn Store>>) -> Self {
        Self {
            records: Records::new(id, store),
            conversation: Conversation::default(),
            syntax: Arc::new(PlainText),
            last_edit: None,
            idle_edits: (0, 0),
        }
    }

    /// Gives the session outlines, symbols, blocks and syntax warnings.
    pub fn with_syntax(self, syntax: Arc<dyn Syntax>) -> Self {
        Self { syntax, ..self }
    }

    /// Tells the session what its conversation holds, after a resume or after the host has cut something.
    pub fn survey(&mut self, conversation: Conversation) {
        self.conversation = conversation;
    }

    /// The version of a file that is in memory, so that a caller can compare it with the disk and not copy it.
    pub fn held(&self, key: &str) -> Option<Arc<Document>> {
        self.records.held(key)
    }

    /// Frees the text of every file, for an agent that is idle.
    pub fn rest(&mut self) {
        self.records.shrink(0, &mut self.conversation);
    }

    /// A rough count of the bytes held for files.
    pub fn memory(&self) -> usize {
        self.records.memory()
    }

    fn viewer<'a>(&'a self, call: &'a Call) -> Viewer<'a> {
        Viewer { call, conversation: &self.conversation }
    }

    /// Ends a call: saves what it showed, and puts its records back.
    fn close(&mut self, call: &Call, mut files: Vec<OpenFile>) {
        // Rows that could not be saved stay in memory and go with the next save.
        let _ = self.records.save(&mut files, call.message);
        self.records.put_back(files, &mut self.conversation);
    }

    fn refuse(&mut self, call: &Call, faults: Vec<Fault>, mut files: Vec<OpenFile>, notes: &[String]) -> Refusal {
        let refusal = refuse(faults, &mut files, notes, self.viewer(call));
        self.close(call, files);
        refusal
    }
}
