//! What is saved before a write so that it can be undone, and how a call that a crash cut short is found.

use super::{
    Session,
    commit::{Intent, Plan, Write},
    reversal::Reversal,
};
use crate::{
    call::Call,
    file::OpenFile,
    record::{self, Record},
    store::{self, Deed, FileDeed, Progress, StoreError},
    wording::Voice,
};

/// A stored change, with the file as it was around it.
pub struct Recalled {
    pub reversal: Reversal,
    /// The record of the session that made it, just before.
    pub before: Record,
    pub prints_after: Vec<u64>,
}

#[derive(Default)]
pub struct Interruptions {
    pub notes: Vec<String>,
    /// The requests of interrupted calls that did change one of the files.
    pub landed: Vec<u128>,
}

impl Session {
    /// `indices` gives the open file for each of the plan's writes.
    pub(super) fn save_history(
        &self,
        call: &Call,
        plan: &mut Plan,
        files: &mut [OpenFile],
        indices: &[usize],
    ) -> store::Result<()> {
        let Some(store) = &self.records.store else { return Ok(()) };
        let (tool, request) = match plan.intent {
            Intent::Edit { request, .. } => ("edit", request),
            Intent::Write => ("write", 0),
            Intent::Undo { .. } => return Ok(()),
        };
        // An empty batch proves that the journal is still there for the history to rest on.
        files.iter_mut().for_each(|file| file.record.touch());
        self.records.save(files, call.message)?;
        let file_deed = |(write, &file): (&Write, &usize)| {
            let position =
                files[file].bookmark.position.ok_or_else(|| StoreError("the journal keeps moving".into()))?;
            Ok(FileDeed { key: write.key.clone(), position, reversal: postcard::to_stdvec(&Reversal::of(write))? })
        };
        let files = plan.writes.iter().zip(indices).map(file_deed).collect::<store::Result<_>>()?;
        let progress = Progress::Writing { started: 1 };
        let deed = Deed { session: self.records.session.clone(), tool: tool.into(), request, progress, files };
        plan.deeds.push((store.begin(&deed)?, progress));
        Ok(())
    }

    pub(super) fn recall(&self, deed: &Deed, file: &FileDeed) -> store::Result<Recalled> {
        let reversal: Reversal = postcard::from_bytes(&file.reversal)?;
        let loaded = self.records.load(&deed.session, &file.key, Some(file.position))?;
        let (before, _) = loaded.ok_or_else(|| StoreError("the history has expired".into()))?;
        let prints_after =
            record::spliced_prints(&before.prints(), &reversal.change.inverted().hunks, &reversal.brought.0);
        Ok(Recalled { reversal, before, prints_after })
    }

    /// Finds calls on these files that a crash cut short. Each is reported once, and stays in the history.
    pub(super) fn interruptions<'f>(
        &self,
        call: &Call,
        files: impl IntoIterator<Item = &'f OpenFile> + Copy,
        locked: bool,
    ) -> Interruptions {
        let mut found = Interruptions::default();
        let Some(store) = &self.records.store else { return found };
        for file in files {
            for (id, deed) in store.abandoned(&file.key, locked).unwrap_or_default() {
                let Progress::Writing { started } = deed.progress else { continue };
                let is_changed = |stored: &FileDeed| {
                    let open = files.into_iter().find(|open| open.key == stored.key)?;
                    Some(self.recall(&deed, stored).ok()?.before.prints() != open.record.prints())
                };
                let begun = &deed.files[..started.min(deed.files.len())];
                if begun.iter().all(|stored| is_changed(stored) == Some(false)) && deed.files.len() == 1 {
                    let _ = store.forget(id);
                    continue;
                }
                let _ = store.advance(id, Progress::Interrupted { started });
                found.notes.push(Voice::of(call).interrupted(&deed, &file.path));
                found
                    .landed
                    .extend(begun.iter().any(|stored| is_changed(stored) == Some(true)).then_some(deed.request));
            }
        }
        found
    }
}
