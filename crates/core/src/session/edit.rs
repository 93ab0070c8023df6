//! The `edit` tool, up to the point where the host writes.

use serde_json::json;
use xxhash_rust::xxh3::xxh3_128;

use super::{
    Session,
    commit::{Intent, Prepared, Stage},
    records::Tolerance,
};
use crate::{
    call::{Call, Refusal, Reply},
    file::{Input, OpenFile},
    page::widened,
    plan::{self, Remark},
    problem::{Fault, Problem},
    request::{Dialect, EditRequest},
    wording::Voice,
};

/// The count at which an edit that changes nothing is taken for a loop.
const NOOP_LIMIT: usize = 3;

impl Session {
    /// Plans the whole call. `inputs` are the request's paths, in their order.
    pub fn prepare_edit(
        &mut self,
        call: &Call,
        request: &EditRequest,
        inputs: Vec<Input>,
    ) -> Result<Prepared, Refusal> {
        let keys: Vec<&str> = inputs.iter().map(|input| input.key.as_str()).collect();
        let digest = xxh3_128(&postcard::to_stdvec(&(&keys, &request.items)).unwrap_or_default());
        let (files, file_of) = self.open_all(call, request, inputs)?;
        let interruptions = self.interruptions(call, &files, true);
        let mut notes = interruptions.notes;
        if let Some(faults) = self.repetition(digest, &files, interruptions.landed.contains(&digest)) {
            return Err(self.refuse(call, faults, files, &notes));
        }
        let planned = match plan::plan(request, &files, &file_of, self.viewer(call), &*self.syntax) {
            Ok(planned) => planned,
            Err(faults) => return Err(self.refuse(call, faults, files, &notes)),
        };
        if planned.outcomes.is_empty() {
            return self.change_nothing(call, digest, files, notes).map(Prepared::Done);
        }
        let voice = Voice::of(call);
        let changed_outside =
            planned.outcomes.iter().map(|(file, _)| &files[*file]).filter(|file| file.changed_outside);
        notes.extend(changed_outside.map(|file| voice.changed_outside(&file.path)));
        notes.extend(voice.remarks(&planned.remarks));
        let mut dialects = request.dialects.clone();
        dialects.extend(planned.remarks.contains(&Remark::ReversedRange).then_some(Dialect::ReversedRange));
        notes.extend(voice.normalized_from(&dialects));

        let stages = planned.outcomes.into_iter().map(|(file, outcome)| (file, vec![Stage::new(outcome)])).collect();
        let intent = Intent::Edit { request: digest, items: request.items.len() };
        self.stage(call, intent, files, &file_of, stages, notes).map(Prepared::Writes)
    }

    /// Opens each file once, however many names reach it, and says which file each input is.
    fn open_all(
        &mut self,
        call: &Call,
        request: &EditRequest,
        inputs: Vec<Input>,
    ) -> Result<(Vec<OpenFile>, Vec<usize>), Refusal> {
        let (mut files, mut file_of, mut faults) = (Vec::<OpenFile>::new(), Vec::new(), Vec::new());
        for (index, input) in inputs.into_iter().enumerate() {
            // Only a destination may be missing.
            let missing = request.items.iter().all(|item| item.path != index);
            if let Some(known) = files.iter().position(|file| file.key == input.key) {
                faults.extend((!missing && !files[known].exists).then(|| Problem::NotFound.in_file(known)));
                file_of.push(known);
                continue;
            }
            file_of.push(files.len());
            match self.records.open(input, Tolerance { missing, ..Tolerance::default() }, call) {
                Ok(file) => files.push(file),
                Err(fault) => faults.push(*fault),
            }
        }
        if faults.is_empty() { Ok((files, file_of)) } else { Err(self.refuse(call, faults, files, &[])) }
    }

    /// The faults for an edit that is the previous one again, while the files still hold its result.
    fn repetition(&self, digest: u128, files: &[OpenFile], landed_in_a_crash: bool) -> Option<Vec<Fault>> {
        if landed_in_a_crash {
            return Some(vec![Problem::AlreadyApplied.in_file(0)]);
        }
        let holding = files.iter().enumerate().filter_map(|(index, OpenFile { record, .. })| {
            let applied = record.applied.as_ref().filter(|applied| applied.request == digest)?;
            let is_intact =
                !applied.new_lines.is_empty() && !applied.new_lines.iter().any(|run| record.lineage.lost_any(*run));
            (applied.revision == record.revision || is_intact).then_some((index, applied))
        });
        let holding: Vec<_> = holding.collect();
        let &(index, applied) = holding.first()?;
        let is_previous = self.last_edit.is_none_or(|last| last == digest);
        (is_previous && holding.len() == applied.files).then(|| {
            let edges = applied.places.iter().flat_map(|lines| [lines.start, lines.end]);
            vec![Problem::AlreadyApplied.in_file(index).showing(edges.map(|edge| widened(edge..edge, 2)))]
        })
    }

    fn change_nothing(
        &mut self,
        call: &Call,
        digest: u128,
        files: Vec<OpenFile>,
        mut notes: Vec<String>,
    ) -> Result<Reply, Refusal> {
        self.idle_edits = (digest, if self.idle_edits.0 == digest { self.idle_edits.1 + 1 } else { 1 });
        if self.idle_edits.1 >= NOOP_LIMIT {
            return Err(self.refuse(call, vec![Problem::NoopLoop.in_file(0)], files, &notes));
        }
        notes.insert(0, Voice::of(call).no_change(&files[0].path));
        self.close(call, files);
        Ok(Reply { text: notes.join("\n"), card: json!({ "files": [], "warnings": [] }) })
    }
}
