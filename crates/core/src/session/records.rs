//! The records of one session: in memory while there is room, and in the store's journal for longer.

use std::sync::Arc;

use foldhash::HashMap;

use crate::{
    call::Call,
    conversation::Conversation,
    document::Document,
    encoding::Charset,
    file::{Bookmark, Content, Input, OpenFile},
    limits::MAX_FILE_BYTES,
    problem::{Fault, Limit, Problem},
    record::{Event, Observed, Record},
    store::{self, Entry, Override, Store, StoreError},
};

/// What one session may hold, apart from the file that it used last.
const MEMORY_BUDGET: usize = 32 << 20;
/// Bounds the events that a load has to replay.
const ENTRIES_PER_CHECKPOINT: usize = 256;

/// What a call takes for a file, besides text that exists.
#[derive(Clone, Copy, Default)]
pub struct Tolerance {
    pub missing: bool,
    pub binary: bool,
    /// Read it in this encoding, from now on.
    pub charset: Option<Charset>,
}

struct Shelved {
    record: Record,
    bookmark: Bookmark,
    used: u64,
    memory: usize,
}

pub struct Records {
    pub session: String,
    pub store: Option<Arc<dyn Store>>,
    shelf: HashMap<String, Shelved>,
    /// Encodings that were chosen in this session, for when the store cannot say.
    chosen: HashMap<String, Override>,
    uses: u64,
}

impl Records {
    pub fn new(session: String, store: Option<Arc<dyn Store>>) -> Self {
        Self { session, store, shelf: HashMap::default(), chosen: HashMap::default(), uses: 0 }
    }

    pub fn held(&self, key: &str) -> Option<Arc<Document>> {
        self.shelf.get(key)?.record.document().cloned()
    }

    /// Takes the file's record off the shelf, and follows it to the input's version.
    pub fn open(&mut self, input: Input, tolerance: Tolerance, call: &Call) -> Result<OpenFile, Box<Fault>> {
        let Input { key, path, content, access, observation } = input;
        let exists = !matches!(content, Content::Missing);
        let document = self.document(&key, content, tolerance).map_err(|problem| problem.at_path(&path))?;
        let (mut record, bookmark) = match self.shelf.remove(&key) {
            Some(shelved) => (shelved.record, shelved.bookmark),
            None => {
                let loaded = self.load(&self.session, &key, None).ok().flatten();
                loaded.unwrap_or_else(|| (Record::new(Arc::clone(&document), &key, call.message), Bookmark::default()))
            }
        };
        let changed_outside = record.follow(&document) || matches!(record.observed, Observed::Earlier { .. });
        Ok(OpenFile { key, path, document, exists, access, observation, changed_outside, record, bookmark })
    }

    fn document(&mut self, key: &str, content: Content, tolerance: Tolerance) -> Result<Arc<Document>, Problem> {
        let held = self.held(key).filter(|_| tolerance.charset.is_none());
        let document = match (content, held) {
            (Content::Missing, _) if tolerance.missing => return Ok(Arc::new(Document::new(Vec::new(), None))),
            (Content::Missing, _) => return Err(Problem::NotFound),
            (Content::TooLarge, _) => return Err(Problem::TooLarge(Limit::File)),
            (Content::Bytes(bytes), _) if bytes.len() > MAX_FILE_BYTES => return Err(Problem::TooLarge(Limit::File)),
            (Content::Bytes(bytes), Some(held)) if held.bytes() == bytes => held,
            (Content::Bytes(bytes), _) => self.decode(key, bytes, tolerance.charset),
            (Content::Held(document), _) if tolerance.charset.is_none() => document,
            (Content::Held(document), _) => self.decode(key, document.bytes().to_vec(), tolerance.charset),
        };
        if document.is_binary() && !tolerance.binary { Err(Problem::NotText) } else { Ok(document) }
    }

    fn decode(&mut self, key: &str, bytes: Vec<u8>, chosen: Option<Charset>) -> Arc<Document> {
        if let Some(charset) = chosen {
            self.remember(key, Override::new(charset, &bytes));
        }
        let charset = chosen.or_else(|| self.choice(key)?.for_bytes(&bytes));
        Arc::new(Document::new(bytes, charset))
    }

    fn remember(&mut self, key: &str, choice: Override) {
        let is_stored = self.store.as_ref().is_some_and(|store| store.set_encoding(key, choice).is_ok());
        if is_stored {
            self.chosen.remove(key)
        } else {
            self.chosen.insert(key.into(), choice)
        };
    }

    fn choice(&self, key: &str) -> Option<Override> {
        self.chosen.get(key).copied().or_else(|| self.store.as_ref()?.encoding(key).ok()?)
    }

    /// Rebuilds `session`'s record of a file, as it was at the position `until` or at last.
    pub fn load(&self, session: &str, key: &str, until: Option<u64>) -> store::Result<Option<(Record, Bookmark)>> {
        let Some(store) = &self.store else { return Ok(None) };
        let journal = store.journal(session, key, until)?;
        let Some((checkpoint, batches)) = journal.entries.split_first() else { return Ok(None) };
        let mut record: Record = postcard::from_bytes(checkpoint)?;
        for batch in batches {
            postcard::from_bytes::<Vec<Event>>(batch)?.iter().for_each(|event| record.replay(event));
        }
        Ok(Some((record, Bookmark { position: journal.position, since_checkpoint: batches.len() })))
    }

    /// Brings the journals up to date. Afterwards each file's bookmark has a position.
    pub fn save(&self, files: &mut [OpenFile], message: u32) -> store::Result<()> {
        let Some(store) = &self.store else {
            files.iter_mut().for_each(|file| file.record.unsaved.clear());
            return Ok(());
        };
        // A journal that expired or moved on without us takes a checkpoint in the second round.
        for _ in 0..2 {
            let is_behind = |file: &&mut OpenFile| file.bookmark.position.is_none() || !file.record.unsaved.is_empty();
            let mut behind: Vec<&mut OpenFile> = files.iter_mut().filter(is_behind).collect();
            if behind.is_empty() {
                break;
            }
            let entries = behind.iter().map(|file| entry(file)).collect::<store::Result<Vec<_>>>()?;
            let positions = store.append(&self.session, message, &entries)?;
            let checkpoints: Vec<bool> = entries.iter().map(|entry| entry.follows.is_none()).collect();
            for ((file, position), is_checkpoint) in behind.iter_mut().zip(positions).zip(checkpoints) {
                let since_checkpoint = if is_checkpoint { 0 } else { file.bookmark.since_checkpoint + 1 };
                file.bookmark = Bookmark { position, since_checkpoint };
                file.record.unsaved.clear();
            }
        }
        Ok(())
    }

    pub fn put_back(&mut self, files: Vec<OpenFile>, conversation: &mut Conversation) {
        for OpenFile { key, record, bookmark, .. } in files {
            self.uses += 1;
            self.shelf.insert(key, Shelved { memory: record.memory(), record, bookmark, used: self.uses });
        }
        let latest = self.shelf.values().find(|shelved| shelved.used == self.uses).map_or(0, |shelved| shelved.memory);
        self.shrink(MEMORY_BUDGET + latest, conversation);
    }

    pub fn memory(&self) -> usize {
        self.shelf.values().map(|shelved| shelved.memory).sum()
    }

    /// Drops the least recently used records that the store can give back, and the text of the others.
    pub fn shrink(&mut self, budget: usize, conversation: &mut Conversation) {
        let mut memory = self.memory();
        if memory <= budget {
            return;
        }
        let mut by_age: Vec<(u64, String)> =
            self.shelf.iter().map(|(key, shelved)| (shelved.used, key.clone())).collect();
        by_age.sort_unstable();
        for (_, key) in by_age {
            let Some(mut shelved) = (memory > budget).then(|| self.shelf.remove(&key)).flatten() else { break };
            memory -= shelved.memory;
            if shelved.bookmark.position.is_some() && shelved.record.unsaved.is_empty() {
                // Should the store lose the journal, these must still go to no other line.
                conversation.absorb(shelved.record.anchors(), shelved.record.proofs());
            } else {
                shelved.record.drop_text();
                shelved.memory = shelved.record.memory();
                memory += shelved.memory;
                self.shelf.insert(key, shelved);
            }
        }
    }
}

fn entry(file: &OpenFile) -> store::Result<Entry<'_>> {
    let follows = file.bookmark.position.filter(|_| file.bookmark.since_checkpoint < ENTRIES_PER_CHECKPOINT);
    let bytes =
        if follows.is_some() { postcard::to_stdvec(&file.record.unsaved) } else { postcard::to_stdvec(&file.record) }?;
    Ok(Entry { file: &file.key, follows, bytes })
}

impl From<postcard::Error> for StoreError {
    fn from(error: postcard::Error) -> Self {
        Self(error.to_string())
    }
}
