//! The calls that can be undone.

use hashline_core::store::{Deed, DeedId, FileDeed, Progress, Scope};
use rusqlite::{Connection, Params, Result, Row, TransactionBehavior, params};

use crate::journal::touch_session;

/// A call in the history, without its text.
#[derive(Debug)]
pub struct Summary {
    /// Seconds since 1970.
    pub made: i64,
    pub session: String,
    pub tool: String,
    pub is_complete: bool,
    pub files: Vec<String>,
}

fn columns_of(progress: Progress) -> (&'static str, i64) {
    let count = |started: usize| i64::try_from(started).unwrap_or(i64::MAX);
    match progress {
        Progress::Writing { started } => ("writing", count(started)),
        Progress::Interrupted { started } => ("interrupted", count(started)),
        Progress::Done => ("done", 0),
    }
}

fn progress_of(state: &str, started: i64) -> Progress {
    let started = usize::try_from(started).unwrap_or(usize::MAX);
    match state {
        "writing" => Progress::Writing { started },
        "interrupted" => Progress::Interrupted { started },
        _ => Progress::Done,
    }
}

pub fn begin(connection: &mut Connection, deed: &Deed, now: i64) -> Result<DeedId> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    touch_session(&transaction, &deed.session, now)?;
    let (state, started) = columns_of(deed.progress);
    let values = params![deed.session, now, deed.tool, deed.request.to_le_bytes(), state, started];
    let id = transaction.prepare_cached("INSERT INTO deeds VALUES (NULL, ?, ?, ?, ?, ?, ?)")?.insert(values)?;
    for (rank, file) in (0i64..).zip(&deed.files) {
        let values = params![id, rank, file.key, file.position as i64, file.reversal];
        transaction.prepare_cached("INSERT INTO deed_files VALUES (?, ?, ?, ?, ?)")?.execute(values)?;
    }
    transaction.commit()?;
    Ok(id as DeedId)
}

pub fn advance(connection: &Connection, deed: DeedId, progress: Progress) -> Result<()> {
    let (state, started) = columns_of(progress);
    let mut update = connection.prepare_cached("UPDATE deeds SET state = ?, started = ? WHERE id = ?")?;
    update.execute(params![state, started, deed as i64]).map(drop)
}

pub fn forget(connection: &Connection, deed: DeedId) -> Result<()> {
    connection.prepare_cached("DELETE FROM deeds WHERE id = ?")?.execute([deed as i64]).map(drop)
}

const OF_FILE: &str = "id IN (SELECT deed FROM deed_files WHERE file = ?1)";

pub fn latest(connection: &mut Connection, scope: Scope, count: usize, cutoff: i64) -> Result<Vec<(DeedId, Deed)>> {
    let (condition, subject) = match scope {
        Scope::Session(session) => ("session = ?1", session),
        Scope::File(file) => (OF_FILE, file),
    };
    select(
        connection,
        &format!("WHERE {condition} AND made >= ?2 ORDER BY id DESC LIMIT ?3"),
        params![subject, cutoff, count as i64],
    )
}

/// The calls on `file` that are being written, or were when their process died.
pub fn writing(connection: &mut Connection, file: &str) -> Result<Vec<(DeedId, Deed)>> {
    let clauses = "INDEXED BY deeds_in_writing
        WHERE state = 'writing' AND EXISTS (SELECT 1 FROM deed_files WHERE deed = id AND file = ?1)";
    select(connection, clauses, [file])
}

fn select(connection: &mut Connection, clauses: &str, values: impl Params) -> Result<Vec<(DeedId, Deed)>> {
    let mut deeds = connection
        .prepare_cached(&format!("SELECT id, session, tool, request, state, started FROM deeds {clauses}"))?;
    let mut files =
        connection.prepare_cached("SELECT file, position, reversal FROM deed_files WHERE deed = ? ORDER BY rank")?;
    let file =
        |row: &Row| Ok(FileDeed { key: row.get(0)?, position: row.get::<_, i64>(1)? as u64, reversal: row.get(2)? });
    let deed = |row: &Row| {
        let (id, session, tool, request, state, started): (i64, _, _, _, String, _) = row.try_into()?;
        let files = files.query_map([id], file)?.collect::<Result<_>>()?;
        let deed = Deed {
            session,
            tool,
            request: u128::from_le_bytes(request),
            progress: progress_of(&state, started),
            files,
        };
        Ok((id as DeedId, deed))
    };
    deeds.query_map(values, deed)?.collect()
}

pub fn summaries(connection: &Connection, file: Option<&str>, count: usize, cutoff: i64) -> Result<Vec<Summary>> {
    let mut deeds = connection.prepare(&format!(
        "SELECT id, made, session, tool, state = 'done' FROM deeds WHERE (?1 ISNULL OR {OF_FILE}) AND made >= ?2 ORDER BY id DESC LIMIT ?3"
    ))?;
    let mut files = connection.prepare("SELECT file FROM deed_files WHERE deed = ? ORDER BY rank")?;
    let summary = |row: &Row| {
        let (id, made, session, tool, is_complete): (i64, _, _, _, _) = row.try_into()?;
        Ok(Summary {
            made,
            session,
            tool,
            is_complete,
            files: files.query_map([id], |row| row.get(0))?.collect::<Result<_>>()?,
        })
    };
    deeds.query_map(params![file, cutoff, count as i64], summary)?.collect()
}
