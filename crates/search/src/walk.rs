//! Searching a tree on this machine's disk, with ripgrep's rules for what to skip.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
};

use grep_searcher::{BinaryDetection, Searcher, SearcherBuilder, sinks};
use hashline_core::{
    Charset, Document,
    limits::{MAX_FILE_BYTES, MAX_ROW_CHARS},
};
use ignore::{WalkBuilder, WalkState};

use crate::{Error, Line, Pattern, rules::include_filter, searcher};

/// The host keeps this much of a search's output. Past it, matches are only counted.
const MAX_KEPT_BYTES: usize = 20_000_000;
/// Enough to tell a binary file before reading the rest of it.
const HEAD_BYTES: u64 = 8192;

#[derive(Debug, Default)]
pub struct FileMatches {
    pub path: PathBuf,
    pub count: usize,
    /// As many of the matching lines as there was room for, long ones cut.
    pub lines: Vec<Line>,
}

/// Searches `root`, in the order of the paths. `include` is relative to `cwd`. `chosen` gives the encoding that a
/// user chose for a file. Files that cannot be read are skipped.
pub fn walk(
    pattern: &Pattern,
    (root, cwd): (&Path, &Path),
    include: Option<&str>,
    chosen: &(dyn Fn(&Path, &[u8]) -> Option<Charset> + Sync),
    cancelled: &AtomicBool,
) -> Result<Vec<FileMatches>, Error> {
    let found = Mutex::new(Vec::new());
    let room = AtomicUsize::new(MAX_KEPT_BYTES);
    let mut walker = WalkBuilder::new(root);
    walker.current_dir(cwd).add_custom_ignore_filename(".rgignore").overrides(include_filter(cwd, include)?);
    walker.build_parallel().run(|| {
        let (mut searcher, mut bytes) = (searcher(), Vec::new());
        let (found, room, pattern) = (&found, &room, pattern.clone());
        Box::new(move |entry| {
            if cancelled.load(Ordering::Relaxed) {
                return WalkState::Quit;
            }
            let Some(entry) = entry.ok().filter(|entry| entry.file_type().is_some_and(|kind| kind.is_file())) else {
                return WalkState::Continue;
            };
            let mut matches = FileMatches::default();
            let note = |number, text: &str| matches.add(number, text, room);
            if search_file(&pattern, &mut searcher, entry.path(), &mut bytes, chosen, note).is_ok() && matches.count > 0
            {
                found
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .push(FileMatches { path: entry.into_path(), ..matches });
            }
            WalkState::Continue
        })
    });
    let mut found = found.into_inner().unwrap_or_else(PoisonError::into_inner);
    found.sort_by(|first, second| first.path.cmp(&second.path));
    Ok(found)
}

impl FileMatches {
    /// The matches in a file that came from somewhere other than the disk.
    pub fn in_bytes(pattern: &Pattern, path: PathBuf, mut bytes: Vec<u8>, chosen: Option<Charset>) -> Self {
        let mut matches = Self { path, ..Self::default() };
        let room = AtomicUsize::new(MAX_KEPT_BYTES);
        search_bytes(pattern, &mut searcher(), &mut bytes, |_| chosen, |number, text| matches.add(number, text, &room));
        matches
    }

    fn add(&mut self, number: u64, text: &str, room: &AtomicUsize) {
        self.count += 1;
        let text = &text[..text.floor_char_boundary(MAX_ROW_CHARS)];
        let cost = text.len() + size_of::<Line>();
        if room.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |room| room.checked_sub(cost)).is_ok() {
            self.lines.push(Line { number, text: text.into() });
        }
    }
}

fn search_file(
    pattern: &Pattern,
    searcher: &mut Searcher,
    path: &Path,
    bytes: &mut Vec<u8>,
    chosen: &(dyn Fn(&Path, &[u8]) -> Option<Charset> + Sync),
    mut found: impl FnMut(u64, &str),
) -> io::Result<()> {
    let file = File::open(path)?;
    bytes.clear();
    if (&file).take(HEAD_BYTES).read_to_end(bytes)? == HEAD_BYTES as usize {
        if looks_binary(bytes) && chosen(path, bytes).is_none() {
            return Ok(());
        }
        if file.metadata()?.len() > MAX_FILE_BYTES as u64 {
            // It gets no rows, but its matches are still counted and listed.
            let mut streaming = SearcherBuilder::new().binary_detection(BinaryDetection::quit(0)).build();
            let sink = sinks::Lossy(|number, line| {
                found(number, line.trim_end_matches(['\n', '\r']));
                Ok(true)
            });
            return streaming.search_path(&pattern.0, path, sink);
        }
        (&file).read_to_end(bytes)?;
    }
    search_bytes(pattern, searcher, bytes, |bytes| chosen(path, bytes), found);
    Ok(())
}

/// Spares guessing an encoding, which is slow: an early NUL makes a file binary in any that could be guessed.
fn looks_binary(bytes: &[u8]) -> bool {
    let head = &bytes[..bytes.len().min(HEAD_BYTES as usize)];
    head.contains(&0) && Charset::evident(head).is_none_or(|charset| charset == Charset::UTF_8)
}

fn search_bytes(
    pattern: &Pattern,
    searcher: &mut Searcher,
    bytes: &mut Vec<u8>,
    chosen: impl Fn(&[u8]) -> Option<Charset>,
    mut found: impl FnMut(u64, &str),
) {
    let chosen = chosen(bytes);
    if let Some(text) = Document::plain_text(bytes).filter(|_| chosen.is_none_or(|charset| charset == Charset::UTF_8)) {
        pattern.search_text(searcher, text, &mut found);
        return;
    }
    if chosen.is_none() && looks_binary(bytes) {
        return;
    }
    let document = Document::new(std::mem::take(bytes), chosen);
    if !document.is_binary() {
        pattern.search(searcher, &document, found);
    }
}
