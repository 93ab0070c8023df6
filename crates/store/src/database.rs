//! Opening the SQLite file: private to its owner, of a format that this release knows, and not corrupt.

use std::{
    fs::{self, DirBuilder, File, OpenOptions},
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, ErrorCode, config::DbConfig};

use crate::expiry::Upkeep;

/// Covers the tables and the encoding of the blobs in them.
const FORMAT: i64 = 1;
const NAME: &str = "history.sqlite";
const BUSY_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Sqlite(#[from] rusqlite::Error),
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("the store is from a newer release")]
    Newer,
}

impl Error {
    pub fn is_corruption(&self) -> bool {
        let Self::Sqlite(error) = self else { return false };
        matches!(error.sqlite_error_code(), Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
    }
}

pub struct Database {
    pub connection: Connection,
    pub upkeep: Upkeep,
    path: PathBuf,
}

pub fn exists(directory: &Path) -> bool {
    directory.join(NAME).exists()
}

impl Database {
    /// With `suspect`, the file is checked in full first, and set aside if it fails.
    pub fn open(directory: &Path, suspect: bool) -> Result<Self, Error> {
        // Processes take turns, so that only one creates the tables or sets the file aside.
        let turn = private_file(&directory.join("locks/open"))?;
        turn.lock()?;
        match Self::open_file(directory.join(NAME), suspect) {
            Err(Error::Newer) => Self::open_file(directory.join(format!("history.format-{FORMAT}.sqlite")), suspect),
            opened => opened,
        }
    }

    fn open_file(path: PathBuf, suspect: bool) -> Result<Self, Error> {
        if suspect && path.exists() && !is_sound(&path) {
            set_aside(&path)?;
        }
        // Closing any handle would drop this process's SQLite locks, so an existing file is left to SQLite.
        if !path.exists() {
            private_file(&path)?;
        }
        let connection = Connection::open(&path)?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        let format: i64 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
        if format > FORMAT {
            connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
            return Err(Error::Newer);
        }
        if format == 0 {
            let tables = include_str!("schema.sql");
            connection.execute_batch(&format!(
                "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL; BEGIN; {tables} PRAGMA user_version = {FORMAT}; COMMIT;"
            ))?;
        }
        // NORMAL survives a killed process, and spares each call an fsync.
        connection.execute_batch(
            "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 16777216;",
        )?;
        connection.set_prepared_statement_cache_capacity(32);
        Ok(Self { connection, upkeep: Upkeep::default(), path })
    }

    /// False once a user has deleted the store: history written to it then would be lost with this process.
    pub fn is_in_place(&self) -> bool {
        self.path.exists()
    }
}

fn is_sound(path: &Path) -> bool {
    let check = |connection: Connection| {
        connection.busy_timeout(BUSY_TIMEOUT)?;
        connection.pragma_query_value(None, "quick_check", |row| row.get::<_, String>(0))
    };
    Connection::open(path)
        .and_then(check)
        .map_or_else(|error| !Error::from(error).is_corruption(), |verdict| verdict == "ok")
}

fn set_aside(path: &Path) -> io::Result<()> {
    let named = |suffix: String| {
        let mut name = path.as_os_str().to_owned();
        name.push(suffix);
        PathBuf::from(name)
    };
    let number = (1..).find(|number| !named(format!(".corrupt-{number}")).exists()).unwrap_or(0);
    for part in ["-wal", "-shm", ""].into_iter().filter(|part| named((*part).into()).exists()) {
        fs::rename(named(part.into()), named(format!(".corrupt-{number}{part}")))?;
    }
    Ok(())
}

/// Opens or creates a file, and its folders, for the owner alone. SQLite gives its side files the same mode.
pub fn private_file(path: &Path) -> io::Result<File> {
    let (mut file, mut folder) = (OpenOptions::new(), DirBuilder::new());
    file.read(true).write(true).create(true).truncate(false);
    #[cfg(unix)]
    {
        use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
        file.mode(0o600);
        folder.mode(0o700);
    }
    file.open(path).or_else(|_| {
        folder.recursive(true).create(path.parent().unwrap_or(path))?;
        file.open(path)
    })
}
