//! The journal of each session's record of each file.

use hashline_core::store::{Entry, Journal};
use rusqlite::{Connection, OptionalExtension, Result, TransactionBehavior, params};

/// Guards against a loop in the stored parents.
const MAX_FORK_DEPTH: usize = 1000;

pub fn note_fork(connection: &Connection, session: &str, parent: &str, message: u32, now: i64) -> Result<()> {
    connection
        .execute("INSERT OR IGNORE INTO sessions VALUES (?, ?, ?, ?)", params![session, now, parent, message])
        .map(drop)
}

pub fn touch_session(connection: &Connection, session: &str, now: i64) -> Result<()> {
    let upsert = "INSERT INTO sessions (id, used) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET used = ?2 WHERE used < ?2";
    connection.prepare_cached(upsert)?.execute(params![session, now]).map(drop)
}

pub fn read(connection: &mut Connection, session: &str, file: &str, until: Option<u64>) -> Result<Journal> {
    let snapshot = connection.transaction()?;
    let mut entries = snapshot.prepare_cached(
        "SELECT position, bytes FROM journal
         WHERE session = ?1 AND file = ?2 AND position <= ?3 AND message <= ?4 AND position >= (
           SELECT max(position) FROM journal
           WHERE session = ?1 AND file = ?2 AND position <= ?3 AND message <= ?4 AND is_checkpoint)
         ORDER BY position",
    )?;
    let mut parent =
        snapshot.prepare_cached("SELECT parent, forked_at FROM sessions WHERE id = ? AND parent NOT NULL")?;
    let (mut owner, mut last_message) = (session.to_owned(), u32::MAX);
    for depth in 0..MAX_FORK_DEPTH {
        let values = params![owner, file, until.map_or(i64::MAX, |position| position as i64), last_message];
        let rows: Vec<(i64, Vec<u8>)> = entries.query_map(values, |row| row.try_into())?.collect::<Result<_>>()?;
        let position = rows.last().map(|(position, _)| *position as u64);
        if until.is_some() && position != until {
            break;
        }
        if position.is_some() {
            return Ok(Journal {
                position: position.filter(|_| depth == 0),
                entries: rows.into_iter().map(|(_, bytes)| bytes).collect(),
            });
        }
        let Some((id, forked_at)) = parent.query_row([&owner], |row| <(String, u32)>::try_from(row)).optional()? else {
            break;
        };
        (owner, last_message) = (id, last_message.min(forked_at));
    }
    Ok(Journal::default())
}

pub fn append(
    connection: &mut Connection,
    session: &str,
    message: u32,
    entries: &[Entry],
    now: i64,
) -> Result<Vec<Option<u64>>> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    touch_session(&transaction, session, now)?;
    let append = |entry: &Entry| {
        if let Some(follows) = entry.follows {
            let mut last =
                transaction.prepare_cached("SELECT max(position) FROM journal WHERE session = ? AND file = ?")?;
            if last.query_row([session, entry.file], |row| row.get::<_, Option<i64>>(0))? != Some(follows as i64) {
                return Ok(None);
            }
        }
        let mut insert = transaction.prepare_cached("INSERT INTO journal VALUES (NULL, ?, ?, ?, ?, ?)")?;
        insert
            .insert(params![session, entry.file, message, entry.follows.is_none(), entry.bytes])
            .map(|position| Some(position as u64))
    };
    let positions = entries.iter().map(append).collect::<Result<_>>()?;
    transaction.commit()?;
    Ok(positions)
}
