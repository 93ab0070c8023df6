//! A checked plan, from the moment its history is saved until the host has written it or given up.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, OnceLock},
};

use super::{Session, records::Tolerance, report::Landed};
use crate::{
    call::{Call, Refusal, Reply},
    document::Document,
    file::{Access, Content, Input, OpenFile},
    lineage::Run,
    plan::Outcome,
    problem::{Fault, Problem},
    record::{Applied, Authorship, Event},
    store::{DeedId, Progress},
    syntax::{Source, Syntax},
    wording::Voice,
};

/// An `Applied` remembers this many of its hunks, to show if the edit comes again.
const PLACES_REMEMBERED: usize = 10;

pub enum Prepared {
    /// There is nothing to write.
    Done(Reply),
    Writes(Plan),
}

pub(super) enum Intent {
    Edit {
        request: u128,
        items: usize,
    },
    Write,
    /// The tools of the calls that are undone, newest first.
    Undo {
        tools: Vec<String>,
    },
}

/// One change of one file. Only an undo of several steps has more than one for a file.
pub(super) struct Stage {
    pub outcome: Outcome,
    /// Lines that come back with their old identities, which hold for the record with this birth only.
    pub restored: Option<(u64, Vec<(usize, Run)>)>,
    pub removes_file: bool,
}

impl Stage {
    pub fn new(outcome: Outcome) -> Self {
        Self { outcome, restored: None, removes_file: false }
    }
}

/// One file that the host has to write.
pub struct Write {
    /// The index of the input that named it.
    pub input: usize,
    pub key: String,
    pub path: String,
    pub(super) before: Arc<Document>,
    pub(super) existed: bool,
    pub(super) stages: Vec<Stage>,
    /// The line of an error that the write brings, once that is known.
    syntax_error: OnceLock<Option<usize>>,
}

impl Write {
    /// `None` if the file does not exist yet.
    pub fn before(&self) -> Option<&Arc<Document>> {
        self.existed.then_some(&self.before)
    }

    /// `None` if the file is to be removed.
    pub fn after(&self) -> Option<&Arc<Document>> {
        self.stages.last().filter(|stage| !stage.removes_file).map(|stage| &stage.outcome.after)
    }
}

/// Writes that are checked against each other, the sandbox and the agent's knowledge, with their history saved.
///
/// The host performs them in order, then hands the plan to [`Session::commit`] or [`Session::abandon`].
pub struct Plan {
    pub writes: Vec<Write>,
    pub(super) intent: Intent,
    /// The history entries that this plan makes or undoes, with the progress that they had.
    pub(super) deeds: Vec<(DeedId, Progress)>,
    pub(super) notes: Vec<String>,
    syntax: Arc<dyn Syntax>,
}

impl Plan {
    /// Whether [`Self::check_syntax`] has work to do.
    pub fn has_syntax_to_check(&self) -> bool {
        self.writes.iter().any(|write| write.syntax_error.get().is_none())
    }

    /// Looks for new syntax errors. A caller may run this beside the writes; otherwise the commit does it.
    pub fn check_syntax(&self) {
        self.writes.iter().for_each(|write| _ = self.syntax_error(write));
    }

    fn syntax_error(&self, write: &Write) -> Option<usize> {
        *write.syntax_error.get_or_init(|| {
            let Outcome { change, after, .. } = &write.stages[0].outcome;
            let before = Source { path: &write.key, document: &write.before };
            // The files are written by now, so a fault in the parser must not fail the call.
            catch_unwind(AssertUnwindSafe(|| self.syntax.new_error(before, change, after))).ok()?
        })
    }
}

/// What became of a file after a write failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileState {
    Untouched,
    /// It was written, and then given its old bytes back.
    Restored,
    /// It was written, and could not be restored.
    Changed,
}

impl Session {
    /// Checks that each file can be written, and saves the history. `stages` are in the order of the writes.
    pub(super) fn stage(
        &mut self,
        call: &Call,
        intent: Intent,
        mut files: Vec<OpenFile>,
        file_of: &[usize],
        stages: Vec<(usize, Vec<Stage>)>,
        notes: Vec<String>,
    ) -> Result<Plan, Refusal> {
        let indices: Vec<usize> = stages.iter().map(|(file, _)| *file).collect();
        let write = |(index, stages): (usize, Vec<Stage>)| {
            let OpenFile { key, path, document, exists, .. } = &files[index];
            let input = file_of.iter().position(|file| *file == index).unwrap_or(index);
            // An undo brings back what was there, and a new file has no errors to compare with.
            let is_checked =
                *exists && !matches!(intent, Intent::Undo { .. }) && self.syntax.knows(files[index].source());
            Write {
                syntax_error: if is_checked { OnceLock::new() } else { None.into() },
                input,
                key: key.clone(),
                path: path.clone(),
                before: Arc::clone(document),
                existed: *exists,
                stages,
            }
        };
        let writes = stages.into_iter().map(write).collect();
        let mut plan = Plan { writes, intent, deeds: Vec::new(), notes, syntax: Arc::clone(&self.syntax) };
        let obstacles = plan
            .writes
            .iter()
            .zip(&indices)
            .filter_map(|(write, &file)| Some(obstacle(write, files[file].access)?.in_file(file)));
        let mut faults: Vec<Fault> = obstacles.collect();
        faults.sort_by_key(|fault| fault.problem != Problem::SandboxDenied);
        if faults.is_empty()
            && let Err(error) = self.save_history(call, &mut plan, &mut files, &indices)
        {
            faults.push(Problem::HistoryFailed(error.0).into());
        }
        if !faults.is_empty() {
            return Err(self.refuse(call, faults, files, &[]));
        }
        self.close(call, files);
        Ok(plan)
    }

    /// Notes that the host is about to start the write with this index, so that a crash can be told apart.
    pub fn starting(&self, plan: &Plan, index: usize) {
        if let (Some(store), Intent::Edit { .. }, [(deed, _)]) = (&self.records.store, &plan.intent, &plan.deeds[..]) {
            let _ = store.advance(*deed, Progress::Writing { started: index + 1 });
        }
    }

    /// Every write has landed.
    pub fn commit(&mut self, call: &Call, plan: &Plan) -> Reply {
        let mut landed: Vec<Landed> = plan.writes.iter().filter_map(|write| self.land(call, plan, write)).collect();
        self.idle_edits = (0, 0);
        if let Intent::Edit { request, .. } = plan.intent {
            self.last_edit = Some(request);
        }
        let reply = super::report::report(plan, &mut landed, self.viewer(call));
        self.close(call, landed.into_iter().map(|landed| landed.file).collect());
        if let Some(store) = &self.records.store {
            // If this fails, the next call finds the entry and checks it against the files.
            for (deed, _) in &plan.deeds {
                let _ = if matches!(plan.intent, Intent::Undo { .. }) {
                    store.forget(*deed)
                } else {
                    store.advance(*deed, Progress::Done)
                };
            }
        }
        reply
    }

    fn land<'p>(&mut self, call: &Call, plan: &Plan, write: &'p Write) -> Option<Landed<'p>> {
        let input =
            Input { key: write.key.clone(), ..Input::with(&write.path, Content::Held(Arc::clone(&write.before))) };
        let mut file = self.records.open(input, Tolerance { binary: true, ..Tolerance::default() }, call).ok()?;
        let lineage_before = file.record.lineage.clone();
        for Stage { outcome, restored, .. } in &write.stages {
            let restored =
                restored.as_ref().filter(|(birth, _)| *birth == file.record.birth).map_or(&[][..], |(_, runs)| runs);
            let authorship =
                Authorship { written: &outcome.written, proof: call.proof(), message: call.message, restored };
            let new_lines = file.record.apply(&outcome.change, &outcome.after, &authorship);
            file.document = Arc::clone(&outcome.after);
            if let Intent::Edit { request, .. } = plan.intent {
                let places = outcome.change.hunks.iter().take(PLACES_REMEMBERED).map(|hunk| hunk.new.clone()).collect();
                let applied =
                    Applied { request, files: plan.writes.len(), revision: file.record.revision, new_lines, places };
                file.record.record(Event::Applied(applied));
            }
        }
        Some(Landed { file, write, lineage_before, syntax_error: plan.syntax_error(write) })
    }

    /// A write failed, and the host has tried to restore the earlier ones. Returns what to tell the model of each
    /// file, which is nothing for a plan of one file.
    pub fn abandon(&mut self, call: &Call, plan: &Plan, states: &[FileState]) -> String {
        let left_changed = states.iter().rposition(|state| *state == FileState::Changed);
        if let Some(store) = &self.records.store {
            for &(deed, progress) in &plan.deeds {
                let _ = match (&plan.intent, left_changed) {
                    (Intent::Undo { .. }, None) => store.advance(deed, progress),
                    (Intent::Undo { .. }, Some(_)) => {
                        store.advance(deed, Progress::Interrupted { started: usize::MAX })
                    }
                    (_, None) => store.forget(deed),
                    (_, Some(last)) => store.advance(deed, Progress::Interrupted { started: last + 1 }),
                };
            }
        }
        if plan.writes.len() == 1 {
            return String::new();
        }
        Voice::of(call).file_states(
            plan.writes.iter().zip(states).map(|(write, state)| (write.path.as_str(), *state, write.existed)),
        )
    }
}

/// Why the host could not or must not perform `write`.
fn obstacle(write: &Write, access: Access) -> Option<Problem> {
    match access {
        Access::Full => None,
        Access::Denied => Some(Problem::SandboxDenied),
        Access::ReadOnly => Some(Problem::ReadOnly),
        Access::TextOnly => match write.after() {
            None => Some(Problem::CannotRemove),
            Some(after) if str::from_utf8(after.bytes()).is_ok() => None,
            Some(after) => Some(Problem::NeedsLocalBytes { encoding: after.format().charset.name() }),
        },
    }
}
