//! The undo history and the anchor journals, in one SQLite file that several host processes share.
//!
//! Nothing is created until a call needs it. `docs/storage.md` describes the format.

mod database;
mod expiry;
mod history;
mod journal;
mod lock;

use std::{
    path::PathBuf,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicU32, Ordering},
    },
    time::{SystemTime, UNIX_EPOCH},
};

use hashline_core::{
    Charset,
    store::{self, Deed, DeedId, Entry, Journal, Override, Progress, Scope, Store, StoreError},
};
use rusqlite::{Connection, params, params_from_iter};

use crate::database::{Database, Error};
pub use crate::{history::Summary, lock::Lock};

const DAY_SECONDS: i64 = 24 * 60 * 60;

pub struct Config {
    pub directory: PathBuf,
    pub history_days: u32,
    pub max_bytes: u64,
    /// Seconds since 1970.
    pub clock: fn() -> i64,
}

impl Config {
    pub fn new(directory: PathBuf, history_days: u32) -> Self {
        let clock = || SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs() as i64);
        Self { directory, history_days, max_bytes: 512 << 20, clock }
    }
}

pub struct SqliteStore {
    config: Config,
    history_days: AtomicU32,
    database: Mutex<Option<Database>>,
}

impl SqliteStore {
    pub fn new(config: Config) -> Self {
        Self { history_days: config.history_days.into(), config, database: Mutex::new(None) }
    }

    pub fn set_history_days(&self, days: u32) {
        self.history_days.store(days, Ordering::Relaxed);
    }

    /// Closes the file. A later call opens it again.
    pub fn close(&self) {
        *self.database.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }

    /// Keeps every other agent, in any process, from writing these files. `None` while one of them is taken.
    pub fn try_lock(&self, files: &[String]) -> std::io::Result<Option<Lock>> {
        lock::try_files(&self.config.directory, files)
    }

    /// Notes that `session` began as a copy of `parent`, up to its message `message`.
    pub fn note_fork(&self, session: &str, parent: &str, message: u32) -> store::Result<()> {
        self.with(0, |connection| journal::note_fork(connection, session, parent, message, self.now()))
    }

    /// What undo could revert, newest first.
    pub fn summaries(&self, file: Option<&str>, count: usize) -> store::Result<Vec<Summary>> {
        if !database::exists(&self.config.directory) {
            return Ok(Vec::new());
        }
        self.with(0, |connection| history::summaries(connection, file, count, self.cutoff()))
    }

    fn choices(&self, select: &str, values: &[&str]) -> store::Result<Vec<(String, Override)>> {
        let rows: Vec<(String, String, bool)> = self.with(0, |connection| {
            connection.prepare_cached(select)?.query_map(params_from_iter(values), |row| row.try_into())?.collect()
        })?;
        let choice = |(file, label, against_evidence): (_, String, _)| {
            Some((file, Override { charset: Charset::for_label(&label)?, against_evidence }))
        };
        Ok(rows.into_iter().filter_map(choice).collect())
    }

    fn now(&self) -> i64 {
        (self.config.clock)()
    }

    fn cutoff(&self) -> i64 {
        self.now() - i64::from(self.history_days.load(Ordering::Relaxed)) * DAY_SECONDS
    }

    /// Runs `work`, which adds about `bytes` to the store. If the file proves corrupt, it runs again on a new one.
    fn with<T>(&self, bytes: usize, work: impl Fn(&mut Connection) -> rusqlite::Result<T>) -> store::Result<T> {
        let mut slot = self.database.lock().unwrap_or_else(PoisonError::into_inner);
        let mut attempt = |suspect: bool| -> Result<T, Error> {
            let mut database = match slot.take().filter(|database| !suspect && database.is_in_place()) {
                Some(database) => database,
                None => Database::open(&self.config.directory, suspect)?,
            };
            if bytes > 0 && database.upkeep.is_due(self.now(), bytes as u64, self.config.max_bytes) {
                expiry::expire(&mut database.connection, self.cutoff(), self.config.max_bytes)?;
            }
            Ok(work(&mut slot.insert(database).connection)?)
        };
        let outcome = match attempt(false) {
            Err(error) if error.is_corruption() => attempt(true),
            outcome => outcome,
        };
        outcome.map_err(|error| StoreError(error.to_string()))
    }
}

impl Store for SqliteStore {
    fn journal(&self, session: &str, file: &str, until: Option<u64>) -> store::Result<Journal> {
        self.with(0, |connection| journal::read(connection, session, file, until))
    }

    fn append(&self, session: &str, message: u32, entries: &[Entry]) -> store::Result<Vec<Option<u64>>> {
        let bytes = entries.iter().map(|entry| entry.bytes.len()).sum();
        self.with(bytes, |connection| journal::append(connection, session, message, entries, self.now()))
    }

    fn begin(&self, deed: &Deed) -> store::Result<DeedId> {
        let bytes = deed.files.iter().map(|file| file.reversal.len()).sum();
        self.with(bytes, |connection| history::begin(connection, deed, self.now()))
    }

    fn advance(&self, deed: DeedId, progress: Progress) -> store::Result<()> {
        self.with(0, |connection| history::advance(connection, deed, progress))
    }

    fn forget(&self, deed: DeedId) -> store::Result<()> {
        self.with(0, |connection| history::forget(connection, deed))
    }

    fn latest(&self, scope: Scope, count: usize) -> store::Result<Vec<(DeedId, Deed)>> {
        self.with(0, |connection| history::latest(connection, scope, count, self.cutoff()))
    }

    fn abandoned(&self, file: &str, locked: bool) -> store::Result<Vec<(DeedId, Deed)>> {
        let writing = || self.with(0, |connection| history::writing(connection, file));
        let deeds = writing()?;
        if locked || deeds.is_empty() {
            return Ok(deeds);
        }
        // A live writer holds the file's lock until it has marked its call done.
        match self.try_lock(&[file.into()]) {
            Ok(Some(_lock)) => writing(),
            _ => Ok(Vec::new()),
        }
    }

    fn encoding(&self, file: &str) -> store::Result<Option<Override>> {
        Ok(self.choices("SELECT * FROM encodings WHERE file = ?", &[file])?.pop().map(|(_, choice)| choice))
    }

    fn encodings(&self) -> store::Result<Vec<(String, Override)>> {
        self.choices("SELECT * FROM encodings", &[])
    }

    fn set_encoding(&self, file: &str, choice: Override) -> store::Result<()> {
        let values = params![file, choice.charset.name(), choice.against_evidence];
        self.with(0, |connection| {
            connection.execute("INSERT OR REPLACE INTO encodings VALUES (?, ?, ?)", values).map(drop)
        })
    }
}
