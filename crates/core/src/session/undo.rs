//! The `undo_edit` tool: stored reversals, fitted to the files as they are now.

use std::{ops::Range, sync::Arc};

use super::{
    Session,
    commit::{Intent, Prepared, Stage},
    history::Recalled,
    records::Tolerance,
};
use crate::{
    align,
    call::{Call, Refusal, Reply},
    change::{Change, Hunk, Kept},
    document::Document,
    file::{Input, OpenFile},
    plan::Outcome,
    problem::{Fault, Problem},
    refuse::refuse_plainly,
    request::UndoRequest,
    store::{Deed, DeedId, Progress, Scope, Store, StoreError},
    wording::Voice,
};

impl Session {
    /// The keys of the files that this undo would write. `key` is the request's path, resolved.
    pub fn undo_files(&self, call: &Call, request: &UndoRequest, key: Option<&str>) -> Result<Vec<String>, Refusal> {
        Ok(keys_of(&self.deeds(request, key).map_err(|problem| refuse_plainly(problem.into(), call))?))
    }

    fn deeds(&self, request: &UndoRequest, key: Option<&str>) -> Result<Vec<(DeedId, Deed)>, Problem> {
        let scope = key.map_or(Scope::Session(&self.records.session), Scope::File);
        let deeds = self
            .records
            .store
            .as_ref()
            .map(|store| store.latest(scope, request.steps))
            .transpose()?
            .unwrap_or_default();
        if deeds.len() < request.steps { Err(Problem::NothingToUndo { available: deeds.len() }) } else { Ok(deeds) }
    }

    /// `inputs` are the files that [`Self::undo_files`] named. `None` if the history has moved on since.
    pub fn prepare_undo(
        &mut self,
        call: &Call,
        request: &UndoRequest,
        key: Option<&str>,
        inputs: Vec<Input>,
    ) -> Result<Option<Prepared>, Refusal> {
        let deeds = self.deeds(request, key).map_err(|problem| refuse_plainly(problem.into(), call))?;
        if !keys_of(&deeds).iter().eq(inputs.iter().map(|input| &input.key)) {
            return Ok(None);
        }
        let mut files = Vec::new();
        for input in inputs {
            match self.records.open(input, Tolerance { missing: true, binary: true, charset: None }, call) {
                Ok(file) => files.push(file),
                Err(fault) => return Err(self.refuse(call, vec![*fault], files, &[])),
            }
        }
        let stages = match self.stages(&deeds, &files) {
            Ok(stages) => stages,
            Err(fault) => return Err(self.refuse(call, vec![*fault], files, &[])),
        };
        let tools: Vec<String> = deeds.iter().map(|(_, deed)| deed.tool.clone()).collect();
        let file_of: Vec<usize> = (0..files.len()).collect();
        let mut plan = self.stage(call, Intent::Undo { tools }, files, &file_of, stages, Vec::new())?;
        plan.deeds = deeds.iter().map(|(id, deed)| (*id, deed.progress)).collect();
        if plan.writes.is_empty() {
            let Reply { text, card } = self.commit(call, &plan);
            return Ok(Some(Prepared::Done(Reply {
                text: format!("{text}\n{}", Voice::of(call).nothing_left_to_revert()),
                card,
            })));
        }
        // A crash from here on leaves these calls half undone, which is the same as half done.
        let mark = |store: &Arc<dyn Store>| {
            plan.deeds.iter().try_for_each(|(id, _)| store.advance(*id, Progress::Writing { started: usize::MAX }))
        };
        if let Some(Err(error)) = self.records.store.as_ref().map(mark) {
            self.abandon(call, &plan, &[]);
            return Err(refuse_plainly(Problem::from(error).into(), call));
        }
        Ok(Some(Prepared::Writes(plan)))
    }

    /// Reverts each call in turn, in memory. Files come in the reverse order of the writes that are undone.
    fn stages(&self, deeds: &[(DeedId, Deed)], files: &[OpenFile]) -> Result<Vec<(usize, Vec<Stage>)>, Box<Fault>> {
        let mut stages: Vec<Vec<Stage>> = files.iter().map(|_| Vec::new()).collect();
        for (_, deed) in deeds {
            let started = match deed.progress {
                Progress::Done => usize::MAX,
                Progress::Writing { started } | Progress::Interrupted { started } => started,
            };
            for stored in deed.files.iter().take(started) {
                let Some(index) = files.iter().position(|file| file.key == stored.key) else { continue };
                let recalled = self.recall(deed, stored).map_err(|error| Fault::from(Problem::from(error)))?;
                let (document, exists) = match stages[index].last() {
                    Some(stage) => (&stage.outcome.after, !stage.removes_file),
                    None => (&files[index].document, files[index].exists),
                };
                if is_reverted(&recalled, document, exists, deed.progress) {
                    continue;
                }
                let is_own = deed.session == self.records.session;
                let stage = revert(&recalled, document, exists, is_own).map_err(|(problem, lines)| {
                    let len = files[index].document.len();
                    problem.in_file(index).pointing(lines.take(10).filter(|&line| line < len))
                })?;
                stages[index].push(stage);
            }
        }
        let is_a_write = |(index, stages): &(usize, Vec<Stage>)| {
            stages.last().is_some_and(|last| files[*index].exists || !last.removes_file)
        };
        Ok(stages.into_iter().enumerate().filter(is_a_write).collect())
    }
}

/// Text that a move took out of a file goes back before it leaves the other one.
fn keys_of(deeds: &[(DeedId, Deed)]) -> Vec<String> {
    let mut keys: Vec<String> = Vec::new();
    for file in deeds.iter().flat_map(|(_, deed)| deed.files.iter().rev()) {
        if !keys.contains(&file.key) {
            keys.push(file.key.clone());
        }
    }
    keys
}

/// Whether the file is already as the call found it, because the write never came or someone took it back.
fn is_reverted(recalled: &Recalled, document: &Document, exists: bool, progress: Progress) -> bool {
    let Recalled { reversal, before, .. } = recalled;
    if reversal.created || !exists {
        return reversal.created && !exists;
    }
    progress != Progress::Done && document.all_prints() == *before.prints() && reversal.is_done_in(document)
}

/// Fails with the lines that stand in the way.
fn revert(
    recalled: &Recalled,
    document: &Arc<Document>,
    exists: bool,
    is_own: bool,
) -> Result<Stage, (Problem, Range<usize>)> {
    let Recalled { reversal, before, prints_after } = recalled;
    let stored = &reversal.change;
    let prints = document.all_prints();
    let is_untouched = prints == *prints_after;
    if !exists {
        return Err((Problem::UndoStale, 0..0));
    }
    if reversal.created && !is_untouched {
        return Err((Problem::UndoCreatedChanged, 0..0));
    }
    if reversal.format.is_some() && !is_untouched {
        return Err((Problem::UndoStale, 0..0));
    }
    let drift = align::align(prints_after, &prints).change(prints_after.len(), document.len());
    drop(prints);

    let mut change = Change::default();
    let mut inserted = Vec::new();
    let mut restored = Vec::new();
    for (hunk, replaced) in stored.hunks.iter().zip(&reversal.replaced) {
        let guess = drift.locate(hunk.old.start).unwrap_or_else(|drifted| drifted.new.start);
        let stale = (Problem::UndoStale, guess..guess + hunk.old.len().max(1));
        let old = place(&drift, &hunk.old, prints_after.len(), document).ok_or_else(|| stale.clone())?;
        let follows_the_last = change.hunks.last().is_none_or(|last| last.old.end <= old.start);
        let mut bytes = replaced.restore(document.raw(old.clone())).filter(|_| follows_the_last).ok_or(stale)?;
        let is_open = !bytes.is_empty() && document.format().content(&bytes).len() == bytes.len();
        if is_open && old.end < document.len() {
            bytes.extend_from_slice(document.ending_near(old.end));
        }
        inserted.push(bytes);
        let start = change.hunks.last().map_or(old.start, |last| old.start - last.old.end + last.new.end);
        let mut at = start;
        for run in before.lineage.runs(hunk.new.clone()) {
            restored.push((at, run));
            at += run.len;
        }
        change.hunks.push(Hunk { old, new: start..start + hunk.new.len() });
    }
    if !is_own {
        let shifted = |line: usize, side: fn(&Hunk) -> &Range<usize>| {
            let index = stored.hunks.partition_point(|hunk| side(hunk).end <= line);
            line - side(&stored.hunks[index]).start + side(&change.hunks[index]).start
        };
        let carried = |run: &Kept| Kept {
            old: shifted(run.old, |hunk| &hunk.old),
            new: shifted(run.new, |hunk| &hunk.new),
            len: run.len,
        };
        change.carried = stored.carried.iter().map(carried).collect();
    }
    let mut after = match reversal.format {
        Some(format) => Document::new(inserted.concat(), Some(format.charset)),
        None => {
            document.splice(change.hunks.iter().map(|hunk| hunk.old.clone()).zip(inserted.iter().map(Vec::as_slice)))
        }
    };
    let expected = change.hunks.iter().fold(document.len(), |len, hunk| len + hunk.new.len() - hunk.old.len());
    if after.len() != expected {
        // A file that was left with no ending no longer shows that its lines ended in CR.
        after = Document::new(after.bytes().to_vec(), Some(after.format().charset));
    }
    let after = Arc::new(after);
    // A file that reads as other lines than it was written as has no line to carry over.
    if after.len() != expected {
        return Ok(Stage {
            removes_file: reversal.created,
            ..Stage::new(Outcome::new(crate::change::between(document, &after), after))
        });
    }
    let restored = is_own.then_some((before.birth, restored));
    Ok(Stage { outcome: Outcome::new(change, after), restored, removes_file: reversal.created })
}

/// Where `lines`, of a version with `len` lines, are after `drift`. `None` if that is not certain.
fn place(drift: &Change, lines: &Range<usize>, len: usize, document: &Document) -> Option<Range<usize>> {
    if !lines.is_empty() {
        let start = drift.locate(lines.start).ok()?;
        let stays_in_line = lines.clone().zip(start..).all(|(line, expected)| drift.locate(line) == Ok(expected));
        return stays_in_line.then_some(start..start + lines.len());
    }
    // Deleted lines go back beside whichever neighbour is still there.
    let gap = lines.start;
    let above = gap.checked_sub(1).map(|line| drift.locate(line).map(|line| line + 1));
    let below = (gap < len).then(|| drift.locate(gap));
    let at = match (above, below) {
        (Some(Ok(at)), _) | (_, Some(Ok(at))) => at,
        (None, _) => 0,
        (_, None) => document.len(),
        (Some(Err(hunk)), _) if hunk.old.len() == hunk.new.len() => gap - hunk.old.start + hunk.new.start,
        _ => return None,
    };
    (at < document.len() || document.is_empty() || document.has_final_newline()).then_some(at..at)
}

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Self {
        Self::HistoryFailed(error.0)
    }
}
