//! Keeping the store within its age and its size.

use rusqlite::{Connection, Result, TransactionBehavior};

const INTERVAL_SECONDS: i64 = 60 * 60;
/// Expiry also runs each time that this fraction of the size cap has been added.
const GROWTH_FRACTION: u64 = 16;

/// What goes when the store is over its cap, cheapest loss first. Each runs until it finds nothing to delete.
const SACRIFICES: [&str; 4] = [
    // The session that has been idle longest, unless it is the only one.
    "DELETE FROM sessions WHERE id = (SELECT id FROM sessions ORDER BY used LIMIT 1) AND used < (SELECT max(used) FROM sessions)",
    // Journal entries from before the checkpoint that the oldest call on their file rests on.
    "DELETE FROM journal AS old WHERE EXISTS (
       SELECT 1 FROM journal AS later
       WHERE later.session = old.session AND later.file = old.file AND later.is_checkpoint AND later.position > old.position
         AND NOT EXISTS (SELECT 1 FROM deed_files JOIN deeds ON id = deed
                         WHERE deeds.session = old.session AND deed_files.file = old.file AND deed_files.position < later.position))",
    // The oldest record that no call rests on. A live session saves it again.
    "DELETE FROM journal WHERE (session, file) = (
       SELECT session, file FROM journal AS old
       WHERE NOT EXISTS (SELECT 1 FROM deed_files JOIN deeds ON id = deed WHERE deeds.session = old.session AND deed_files.file = old.file)
         AND position < (SELECT max(position) FROM journal)
       GROUP BY session, file ORDER BY max(position) LIMIT 1)",
    // The oldest call, but never the newest.
    "DELETE FROM deeds WHERE id = (SELECT min(id) FROM deeds) AND id < (SELECT max(id) FROM deeds)",
];

/// When expiry last ran in this process.
#[derive(Default)]
pub struct Upkeep {
    ran: Option<i64>,
    added: u64,
}

impl Upkeep {
    /// Counts `bytes` as added. If it answers yes, it takes expiry to run now.
    pub fn is_due(&mut self, now: i64, bytes: u64, max_bytes: u64) -> bool {
        let is_due =
            self.added > max_bytes / GROWTH_FRACTION || self.ran.is_none_or(|ran| now - ran > INTERVAL_SECONDS);
        if is_due {
            *self = Self { ran: Some(now), added: 0 };
        }
        self.added += bytes;
        is_due
    }
}

pub fn expire(connection: &mut Connection, cutoff: i64, max_bytes: u64) -> Result<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    transaction.execute("DELETE FROM deeds WHERE made < ?", [cutoff])?;
    transaction.execute("DELETE FROM sessions WHERE used < ?", [cutoff])?;
    let size = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    let is_over = || transaction.query_row(size, [], |row| Ok(row.get::<_, i64>(0)? as u64 > max_bytes));
    for sacrifice in SACRIFICES {
        while is_over()? && transaction.execute(sacrifice, [])? > 0 {}
    }
    transaction.commit()?;
    // The pragma frees one page for each row that is fetched.
    connection.pragma_query(None, "incremental_vacuum", |_| Ok(()))
}
