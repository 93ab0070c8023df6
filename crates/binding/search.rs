//! One `grep` call: find the files, then have the session show their rows.

use std::{
    collections::HashMap,
    fmt::Write,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

use hashline_core::{
    self as core, Findings,
    limits::{MAX_GREP_MATCHES, MAX_RESULT_BYTES},
    store::{Override, Store},
};
use hashline_search::{self as search, FileMatches, Pattern};
use napi::{
    Env, Result,
    bindgen_prelude::{AsyncTask, Uint8Array},
};
use napi_derive::napi;

use crate::{
    call::{Call, Reply},
    engine::Engine,
    input::Input,
    job::{Failure, Job, spawn},
    request::parsed,
    session::Session,
};

/// The ignore rules in force in one folder of a backend that is not local. Paths are relative, with `/`.
#[napi]
pub struct IgnoreRules(search::Rules);

/// The names of the files that hold ignore rules, weakest first.
#[napi]
pub fn ignore_files() -> Vec<&'static str> {
    search::IGNORE_FILES.into()
}

#[napi]
impl IgnoreRules {
    /// These rules, and those of an ignore file with this text in `folder`.
    #[napi(catch_unwind)]
    pub fn with(&self, folder: String, text: String) -> IgnoreRules {
        Self(self.0.with(Path::new(&folder), &text))
    }

    #[napi(catch_unwind)]
    pub fn admits(&self, path: String, is_folder: bool) -> bool {
        self.0.admits(Path::new(&path), is_folder)
    }
}

#[napi(object)]
pub struct Match {
    pub path: String,
    pub line_number: i64,
    pub line: String,
}

struct State {
    request: Arc<core::GrepRequest>,
    pattern: Pattern,
    rules: search::Rules,
    store: Option<Arc<dyn Store>>,
    cancelled: AtomicBool,
    found: Mutex<Vec<FileMatches>>,
}

impl State {
    fn found(&self) -> MutexGuard<'_, Vec<FileMatches>> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[napi]
pub struct Search(Arc<State>);

#[napi]
impl Search {
    /// Takes the tool's arguments as JSON, and throws the refusal for bad ones.
    #[napi(constructor, catch_unwind)]
    pub fn new(env: &Env, engine: &Engine, json: String, call: Call) -> Result<Self> {
        let call = call.into();
        let request = parsed(env, core::GrepRequest::parse(&json, &call))?;
        let rejected =
            |error: search::Error| Failure::from(core::GrepRequest::rejected(error.to_string(), &call)).thrown(env);
        let pattern = Pattern::new(&request.pattern).map_err(rejected)?;
        let rules = search::Rules::new(request.include.as_deref()).map_err(rejected)?;
        Ok(Self(Arc::new(State {
            request,
            pattern,
            rules,
            store: engine.store(),
            cancelled: false.into(),
            found: Mutex::default(),
        })))
    }

    #[napi(getter)]
    pub fn path(&self) -> Option<String> {
        self.0.request.path.clone()
    }

    #[napi(getter)]
    pub fn rules(&self) -> IgnoreRules {
        IgnoreRules(self.0.rules.clone())
    }

    /// Searches `root` on this machine's disk. Files under `cwd` are named relative to it.
    #[napi(ts_return_type = "Promise<void>")]
    pub fn walk(&self, root: String, cwd: String) -> AsyncTask<Job<()>> {
        let state = Arc::clone(&self.0);
        spawn(move || {
            let stored = state.store.as_ref().and_then(|store| store.encodings().ok()).unwrap_or_default();
            let choices: HashMap<PathBuf, Override> = stored
                .into_iter()
                .filter_map(|(key, choice)| Some((Path::new(&key).canonicalize().ok()?, choice)))
                .collect();
            let names: std::collections::HashSet<_> = choices.keys().filter_map(|path| path.file_name()).collect();
            let chosen = |path: &Path, bytes: &[u8]| {
                let path =
                    path.file_name().filter(|name| names.contains(name)).and_then(|_| path.canonicalize().ok())?;
                choices.get(&path)?.for_bytes(bytes)
            };
            let places = (Path::new(&root), Path::new(&cwd));
            let found =
                search::walk(&state.pattern, places, state.request.include.as_deref(), &chosen, &state.cancelled);
            let mut found = found.map_err(|error| Failure::new("SEARCH_FAILED", error))?;
            for file in &mut found {
                file.path = file.path.strip_prefix(&cwd).unwrap_or(&file.path).into();
            }
            *state.found() = found;
            Ok(())
        })
    }

    /// Searches one file whose bytes came from elsewhere.
    #[napi(ts_return_type = "Promise<void>")]
    pub fn scan(&self, path: String, key: String, bytes: Uint8Array) -> AsyncTask<Job<()>> {
        let state = Arc::clone(&self.0);
        spawn(move || {
            let chosen = state.store.as_ref().and_then(|store| store.encoding(&key).ok()??.for_bytes(&bytes));
            let matches = FileMatches::in_bytes(&state.pattern, path.into(), bytes.to_vec(), chosen);
            if matches.count > 0 {
                let mut found = state.found();
                let at = found.partition_point(|file| file.path < matches.path);
                found.insert(at, matches);
            }
            Ok(())
        })
    }

    #[napi]
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Ordering::Relaxed);
    }

    /// The files whose matches fit a result, which `show` needs.
    #[napi(catch_unwind)]
    pub fn leading_files(&self) -> Vec<String> {
        let mut matches = 0;
        let has_room = |file: &&FileMatches| {
            let earlier = matches;
            matches += file.count;
            earlier < MAX_GREP_MATCHES
        };
        self.0.found().iter().take_while(has_room).map(|file| file.path.to_string_lossy().into()).collect()
    }

    /// Every match that was kept, as the host's `grep` lists them. `null` if a result has room for all of them.
    #[napi(ts_return_type = "Promise<string | null>")]
    pub fn overflow(&self) -> AsyncTask<Job<Option<String>>> {
        let state = Arc::clone(&self.0);
        spawn(move || {
            let found = state.found();
            let total: usize = found.iter().map(|file| file.count).sum();
            let mut listing = format!("Found {total} matches\n");
            for file in found.iter() {
                let _ = writeln!(listing, "\n{}", file.path.display());
                for line in &file.lines {
                    let _ = writeln!(listing, "Line {}: {}", line.number, line.text);
                }
            }
            Ok((total > MAX_GREP_MATCHES || listing.len() > MAX_RESULT_BYTES * 9 / 10).then_some(listing))
        })
    }

    /// Every match that was kept.
    #[napi(catch_unwind)]
    pub fn matches(&self) -> Vec<Match> {
        let of_file = |file: &FileMatches| {
            let found = |line: &search::Line| Match {
                path: file.path.to_string_lossy().into(),
                line_number: line.number as i64,
                line: line.text.clone(),
            };
            file.lines.iter().map(found).collect::<Vec<_>>()
        };
        self.0.found().iter().flat_map(of_file).collect()
    }

    /// `inputs` are the `leadingFiles`. `storedAt` says where the `overflow` was saved.
    #[napi(ts_return_type = "Promise<Reply>")]
    pub fn show(
        &self,
        session: &Session,
        call: Call,
        inputs: Vec<Input>,
        stored_at: Option<String>,
    ) -> AsyncTask<Job<Reply>> {
        let state = Arc::clone(&self.0);
        session.run(move |session| {
            let counts: Vec<usize> = state.found().iter().map(|file| file.count).collect();
            let total = counts.iter().sum();
            let mut inputs = inputs.into_iter().zip(counts);
            let mut next_file = |session: &core::Session| {
                let (input, count) = inputs.next()?;
                let missing = core::Input::with(&input.path, core::Content::Missing);
                Some((input.load(session).unwrap_or(missing), count))
            };
            let findings = Findings { next_file: &mut next_file, total, stored_at };
            Ok(session.grep(&call.into(), &state.request, findings, &|document| state.pattern.hits(document)).into())
        })
    }
}
