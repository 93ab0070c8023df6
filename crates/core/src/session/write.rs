//! The host's `write`, which the engine only watches: it checks the text, keeps the history and follows the lines.

use std::sync::Arc;

use super::{
    Session,
    commit::{Intent, Plan, Stage},
    records::Tolerance,
};
use crate::{
    call::{Call, Refusal},
    change,
    document::Document,
    encoding::Charset,
    file::Input,
    limits::MAX_FILE_BYTES,
    plan::{Outcome, pasted_anchor},
    problem::{Limit, Problem},
};

impl Session {
    /// Prepares for the host to give the file `content`.
    pub fn prepare_write(&mut self, call: &Call, input: Input, content: String) -> Result<Plan, Refusal> {
        let file = match self.records.open(input, Tolerance { missing: true, binary: true, charset: None }, call) {
            Ok(file) => file,
            Err(fault) => return Err(self.refuse(call, vec![*fault], Vec::new(), &[])),
        };
        let notes = self.interruptions(call, [&file], true).notes;
        let too_large = (content.len() > MAX_FILE_BYTES).then_some(Problem::TooLarge(Limit::File));
        if let Some(problem) = too_large.or_else(|| pasted_anchor(&file, &content).map(Problem::PastedAnchor)) {
            return Err(self.refuse(call, vec![problem.in_file(0)], vec![file], &notes));
        }
        let after = Arc::new(Document::new(content.into_bytes(), Some(Charset::UTF_8)));
        let mut outcome = Outcome::new(change::between(&file.document, &after), after);
        outcome.written.push(0..outcome.after.len());
        self.stage(call, Intent::Write, vec![file], &[0], vec![(0, vec![Stage::new(outcome)])], notes)
    }
}
