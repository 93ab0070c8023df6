//! Plays the host for one agent: each call is a message of its own, and files are a map.

use std::{collections::BTreeMap, sync::Arc};

use hashline_core::{
    Access, Call, Content, EditRequest, Input, Plan, Prepared, ReadRequest, Refusal, Reply, Session, Toolset,
    UndoRequest,
};
use hashline_store::{Config, SqliteStore};
use hashline_syntax::TreeSitter;
use serde_json::{Value, json};
use tempfile::TempDir;

pub type Answer = Result<Reply, Refusal>;

pub struct Desk {
    pub files: BTreeMap<String, Vec<u8>>,
    pub access: Access,
    pub call: Call,
    pub session: Session,
    pub store: Arc<SqliteStore>,
    pub folder: TempDir,
}

impl Desk {
    pub fn new() -> Self {
        Self::configured(|_| {})
    }

    pub fn configured(configure: impl FnOnce(&mut Config)) -> Self {
        let folder = TempDir::new().unwrap();
        let mut config = Config::new(folder.path().join("store"), 7);
        configure(&mut config);
        let store = Arc::new(SqliteStore::new(config));
        let call = Call { tools: Toolset::full(), ..Call::default() };
        Self { files: BTreeMap::new(), access: Access::Full, call, session: session("agent", &store), store, folder }
    }

    /// Forgets all that is not in the store, as a new process would.
    pub fn restart(&mut self) {
        self.store.close();
        self.session = session("agent", &self.store);
    }

    pub fn put(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), bytes.into());
    }

    pub fn text(&self, path: &str) -> &str {
        str::from_utf8(&self.files[path]).unwrap()
    }

    /// Creates the file and reads it. Returns the anchors of its lines.
    pub fn open(&mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Vec<String> {
        self.put(path, bytes);
        rows(&self.read(json!({ "file_path": path })).unwrap().text).into_iter().map(|row| row.anchor).collect()
    }

    pub fn next_call(&mut self) -> Call {
        self.call.message += 1;
        self.call.id = format!("call-{}", self.call.message);
        self.call.clone()
    }

    pub fn input(&self, path: &str) -> Input {
        let content = self.files.get(path).map_or(Content::Missing, |bytes| Content::Bytes(bytes.clone()));
        Input { access: self.access, ..Input::with(path, content) }
    }

    pub fn read(&mut self, arguments: Value) -> Answer {
        let call = self.next_call();
        let request = ReadRequest::parse(&arguments.to_string(), &call)?;
        self.session.read(&call, &request, self.input(&request.path))
    }

    pub fn plan(&mut self, arguments: Value) -> Result<Prepared, Refusal> {
        let call = self.next_call();
        let request = EditRequest::parse(&arguments.to_string(), &call)?;
        let inputs = request.paths.iter().map(|path| self.input(path)).collect();
        self.session.prepare_edit(&call, &request, inputs)
    }

    pub fn edit(&mut self, arguments: Value) -> Answer {
        self.plan(arguments).map(|prepared| self.perform(prepared))
    }

    pub fn set(&mut self, path: &str, anchor: &str, text: &str) -> Answer {
        self.edit(json!({ "file_path": path, "anchor": anchor, "new_string": text }))
    }

    pub fn write(&mut self, path: &str, content: &str) -> Answer {
        let call = self.next_call();
        let plan = self.session.prepare_write(&call, self.input(path), content.into())?;
        Ok(self.perform(Prepared::Writes(plan)))
    }

    pub fn undo(&mut self, arguments: Value) -> Answer {
        let call = self.next_call();
        let request = UndoRequest::parse(&arguments.to_string(), &call)?;
        let key = request.path.as_deref();
        let inputs = self.session.undo_files(&call, &request, key)?.iter().map(|key| self.input(key)).collect();
        let prepared = self.session.prepare_undo(&call, &request, key, inputs)?.unwrap();
        Ok(self.perform(prepared))
    }

    /// Makes the first `count` of the plan's writes.
    pub fn write_out(&mut self, plan: &Plan, count: usize) {
        for (index, write) in plan.writes.iter().enumerate().take(count) {
            self.session.starting(plan, index);
            match write.after() {
                Some(after) => self.files.insert(write.key.clone(), after.bytes().into()),
                None => self.files.remove(&write.key),
            };
        }
    }

    fn perform(&mut self, prepared: Prepared) -> Reply {
        match prepared {
            Prepared::Done(reply) => reply,
            Prepared::Writes(plan) => {
                self.write_out(&plan, plan.writes.len());
                self.session.commit(&self.call, &plan)
            }
        }
    }
}

fn session(id: &str, store: &Arc<SqliteStore>) -> Session {
    Session::new(id.into(), Some(store.clone())).with_syntax(Arc::new(TreeSitter::default()))
}

pub struct Row {
    pub anchor: String,
    /// From 0.
    pub line: usize,
}

pub fn rows(text: &str) -> Vec<Row> {
    let row = |line: &str| {
        let (anchor, _) = line.trim_start_matches(">>> ").split_once('|')?;
        let number: usize = anchor.split(|character: char| !character.is_ascii_digit()).next()?.parse().ok()?;
        Some(Row { anchor: anchor.into(), line: number - 1 })
    };
    text.split('\n').filter_map(row).collect()
}

pub fn text_of(answer: &Answer) -> &str {
    answer.as_ref().map_or_else(|refusal| &refusal.text, |reply| &reply.text)
}
