//! The latest tree of each recent file, and the thread that parses ahead and frees old trees.

use std::{
    collections::VecDeque,
    sync::{
        Arc, Mutex, MutexGuard, OnceLock, PoisonError,
        mpsc::{self, SyncSender},
    },
    thread,
    time::Duration,
};

use hashline_core::{Document, syntax::Source};

use crate::{MAX_BYTES, language::Language, parse::Parsed};

const MAX_FILES: usize = 64;
/// Of source. A tree takes some twenty times the memory of its text.
const MAX_CACHED_BYTES: usize = MAX_BYTES;
/// Of files waiting to be parsed ahead, only the latest are kept.
const MAX_WAITING: usize = 8;
/// With this many jobs queued a caller frees its own trees, so garbage cannot pile up.
const MAX_JOBS: usize = 32;
/// On few cores, parsing ahead would slow the calls under way. After this long without one, the model is thinking.
const LULL: Duration = Duration::from_millis(25);

/// Locked for a whole parse, so that an edit waits for a parse under way instead of repeating it.
type Slot = Arc<Mutex<Option<Arc<Parsed>>>>;

struct Entry {
    path: String,
    slot: Slot,
    bytes: usize,
}

struct Waiting {
    path: String,
    language: &'static Language,
    document: Arc<Document>,
}

#[derive(Default)]
struct Trees {
    /// The most recently used comes last.
    entries: Mutex<VecDeque<Entry>>,
    waiting: Mutex<VecDeque<Waiting>>,
}

/// A panic cannot leave any of these values half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What is no longer needed, and may be slow to free.
#[derive(Default)]
struct Garbage {
    replaced: Option<Arc<Parsed>>,
    evicted: Vec<Entry>,
}

impl Trees {
    fn update(
        &self,
        path: &str,
        parse: impl FnOnce(Option<&Arc<Parsed>>) -> Option<Arc<Parsed>>,
    ) -> (Option<Arc<Parsed>>, Garbage) {
        let slot = self.touch(path);
        let mut known = lock(&slot);
        let parsed = parse(known.as_ref());
        let replaced = std::mem::replace(&mut *known, parsed.clone());
        let evicted = self.resize(path, parsed.as_ref().map_or(0, |parsed| parsed.text.string.len()));
        (parsed, Garbage { replaced, evicted })
    }

    fn touch(&self, path: &str) -> Slot {
        let mut entries = lock(&self.entries);
        let found = entries.iter().position(|entry| entry.path == path).and_then(|index| entries.remove(index));
        let entry = found.unwrap_or_else(|| Entry { path: path.into(), slot: Slot::default(), bytes: 0 });
        let slot = entry.slot.clone();
        entries.push_back(entry);
        slot
    }

    /// Records the size of a file, and returns the entries that no longer fit.
    fn resize(&self, path: &str, bytes: usize) -> Vec<Entry> {
        let mut entries = lock(&self.entries);
        entries.iter_mut().filter(|entry| entry.path == path).for_each(|entry| entry.bytes = bytes);
        let mut total = 0;
        let fits = |entry: &&Entry| {
            total += entry.bytes;
            total <= MAX_CACHED_BYTES
        };
        let kept = entries.iter().rev().take(MAX_FILES).take_while(fits).count().max(1);
        let excess = entries.len().saturating_sub(kept);
        entries.drain(..excess).collect()
    }

    fn parse_next_waiting(&self) -> bool {
        let Some(Waiting { path, language, document }) = lock(&self.waiting).pop_back() else { return false };
        self.update(&path, |known| Parsed::of(language, &document, known));
        true
    }
}

#[derive(Default)]
pub struct Cache {
    trees: Arc<Trees>,
    /// The thread starts with its first job and ends with the cache.
    jobs: OnceLock<SyncSender<Garbage>>,
}

impl Cache {
    /// Replaces the tree of `path` by what `parse` makes of it.
    pub fn update(
        &self,
        path: &str,
        parse: impl FnOnce(Option<&Arc<Parsed>>) -> Option<Arc<Parsed>>,
    ) -> Option<Arc<Parsed>> {
        lock(&self.trees.waiting).retain(|waiting| waiting.path != path);
        let (parsed, garbage) = self.trees.update(path, parse);
        if garbage.replaced.is_some() || !garbage.evicted.is_empty() {
            self.wake(garbage);
        }
        parsed
    }

    /// Whether some version of the file is parsed, so that the next costs only its changes.
    pub fn has_tree(&self, path: &str) -> bool {
        let is_ready = |entry: &Entry| entry.slot.try_lock().is_ok_and(|parsed| parsed.is_some());
        lock(&self.trees.entries).iter().any(|entry| entry.path == path && is_ready(entry))
    }

    pub fn warm(&self, language: &'static Language, source: Source) {
        let mut waiting = lock(&self.trees.waiting);
        waiting.retain(|waiting| waiting.path != source.path);
        if waiting.len() == MAX_WAITING {
            waiting.pop_front();
        }
        waiting.push_back(Waiting { path: source.path.into(), language, document: source.document.clone() });
        drop(waiting);
        self.wake(Garbage::default());
    }

    /// If the thread is behind or could not start, `garbage` is freed here.
    fn wake(&self, garbage: Garbage) {
        let jobs = self.jobs.get_or_init(|| {
            let (sender, receiver) = mpsc::sync_channel::<Garbage>(MAX_JOBS);
            let trees = self.trees.clone();
            let _ = thread::Builder::new().name("hashline-syntax".into()).spawn(move || {
                for garbage in &receiver {
                    let mut garbage = Some(garbage);
                    while garbage.is_some() {
                        garbage = receiver.recv_timeout(LULL).ok();
                    }
                    while trees.parse_next_waiting() {}
                }
            });
            sender
        });
        let _ = jobs.try_send(garbage);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(cache: &Cache, files: usize, text: &str) -> Vec<String> {
        let document = Arc::new(Document::new(text.into(), None));
        for file in 0..files {
            let path = format!("{file}.json");
            cache.update(&path, |known| Parsed::of(Language::of(&path)?, &document, known));
        }
        lock(&cache.trees.entries).iter().map(|entry| entry.path.clone()).collect()
    }

    #[test]
    fn only_the_latest_files_are_kept() {
        let kept = fill(&Cache::default(), MAX_FILES + 10, "{}\n");
        assert_eq!((kept.len(), kept[0].as_str()), (MAX_FILES, "10.json"));
    }

    #[test]
    fn large_files_push_others_out() {
        let text = format!("\"{}\"\n", "x".repeat(MAX_CACHED_BYTES / 3));
        assert_eq!(fill(&Cache::default(), 3, &text), ["1.json", "2.json"]);
    }
}
