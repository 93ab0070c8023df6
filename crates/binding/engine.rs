//! What all sessions of a process share: the store, its locks and the parser.

use std::sync::Arc;

use hashline_core::{self as core, store::Store};
use hashline_store::{Config, SqliteStore};
use hashline_syntax::TreeSitter;
use napi::bindgen_prelude::AsyncTask;
use napi_derive::napi;

use crate::{
    job::{Failure, Job, spawn},
    session::Session,
};

const DEFAULT_HISTORY_DAYS: u32 = 7;

/// Held until `release`.
#[napi]
pub struct Lock(Option<hashline_store::Lock>);

#[napi]
impl Lock {
    #[napi]
    pub fn release(&mut self) {
        self.0.take();
    }
}

/// The session that another began as a copy of, and the last message that it copied.
#[napi(object)]
pub struct Fork {
    pub parent: String,
    pub message: u32,
}

/// A call that undo could revert.
#[napi(object)]
pub struct HistoryEntry {
    /// Seconds since 1970.
    pub made: i64,
    pub session: String,
    pub tool: String,
    /// False if it was left half done.
    pub complete: bool,
    pub files: Vec<String>,
}

#[napi]
pub struct Engine {
    store: Option<Arc<SqliteStore>>,
    syntax: Arc<TreeSitter>,
}

#[napi]
impl Engine {
    /// With no `directory` nothing is stored: anchors last as long as their session, and there is no undo.
    #[napi(constructor, catch_unwind)]
    pub fn new(directory: Option<String>) -> Self {
        Self {
            syntax: Arc::default(),
            store: directory
                .map(|directory| Arc::new(SqliteStore::new(Config::new(directory.into(), DEFAULT_HISTORY_DAYS)))),
        }
    }

    #[napi]
    pub fn set_history_days(&self, days: u32) {
        self.store.iter().for_each(|store| store.set_history_days(days));
    }

    /// One agent's anchors and history. An id that was used before takes up where it left off.
    #[napi(catch_unwind)]
    pub fn session(&self, id: String) -> Session {
        Session::new(core::Session::new(id, self.store()).with_syntax(self.syntax.clone()))
    }

    /// Lets the session `id` inherit its parent's anchors.
    #[napi(ts_return_type = "Promise<void>")]
    pub fn note_fork(&self, id: String, fork: Fork) -> AsyncTask<Job<()>> {
        self.with_store(move |store| store.note_fork(&id, &fork.parent, fork.message))
    }

    /// Keeps every other agent that shares the store from writing these files. `null` while one of them is taken.
    #[napi(catch_unwind)]
    pub fn try_lock(&self, keys: Vec<String>) -> Option<Lock> {
        match self.store.as_ref().map(|store| store.try_lock(&keys)) {
            Some(Ok(lock)) => lock.map(|lock| Lock(Some(lock))),
            // Where no lock can be made no history can be saved, and that refusal names the cause.
            Some(Err(_)) | None => Some(Lock(None)),
        }
    }

    /// The newest `count` calls, or those that touched the file `key`.
    #[napi(ts_return_type = "Promise<HistoryEntry[]>")]
    pub fn history(&self, key: Option<String>, count: u32) -> AsyncTask<Job<Vec<HistoryEntry>>> {
        let entry = |hashline_store::Summary { made, session, tool, is_complete, files }| HistoryEntry {
            made,
            session,
            tool,
            complete: is_complete,
            files,
        };
        self.with_store(move |store| {
            Ok(store.summaries(key.as_deref(), count as usize)?.into_iter().map(entry).collect())
        })
    }

    /// Closes the store's file. A later call opens it again.
    #[napi(ts_return_type = "Promise<void>")]
    pub fn close(&self) -> AsyncTask<Job<()>> {
        self.with_store(|store| {
            store.close();
            Ok(())
        })
    }
}

impl Engine {
    pub(crate) fn store(&self) -> Option<Arc<dyn Store>> {
        self.store.clone().map(|store| store as Arc<dyn Store>)
    }

    fn with_store<T: crate::job::Output + Default>(
        &self,
        work: impl FnOnce(&SqliteStore) -> core::store::Result<T> + Send + 'static,
    ) -> AsyncTask<Job<T>> {
        let store = self.store.clone();
        spawn(move || {
            store.map_or(Ok(T::default()), |store| {
                work(&store).map_err(|error| Failure::new("HASHLINE_UNDO_UNAVAILABLE", error))
            })
        })
    }
}
