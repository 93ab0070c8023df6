//! Locks that keep two agents from writing one file at once. The system frees them when a process dies.

use std::{
    collections::BTreeSet,
    fs::{File, TryLockError},
    io,
    path::Path,
};

use xxhash_rust::xxh3::xxh3_64;

use crate::database::private_file;

/// Files share this many locks, which bounds the handles of a large call and leaves nothing to clean up.
/// Processes have to agree on it, so it is part of the store's format.
const STRIPES: u64 = 64;

/// Held until it is dropped.
pub struct Lock(Vec<File>);

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a child that is being spawned has a copy of the handle.
        for stripe in &self.0 {
            let _ = stripe.unlock();
        }
    }
}

/// Takes all of the locks or none.
pub fn try_files(directory: &Path, files: &[String]) -> io::Result<Option<Lock>> {
    let stripes: BTreeSet<u64> = files.iter().map(|file| xxh3_64(file.as_bytes()) % STRIPES).collect();
    let mut lock = Lock(Vec::new());
    for stripe in stripes {
        let file = private_file(&directory.join(format!("locks/{stripe}")))?;
        match file.try_lock() {
            Ok(()) => lock.0.push(file),
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(error)) => return Err(error),
        }
    }
    Ok(Some(lock))
}
