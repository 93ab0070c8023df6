//! One agent's calls. Each runs on the thread pool, and rejects with an `Error` whose `code` names the refusal.

use std::sync::{Arc, Mutex, PoisonError};

use hashline_core::{self as core, Conversation, FileState, Prepared};
use napi::{
    Either, Result,
    bindgen_prelude::{AsyncTask, Either3, Null},
};
use napi_derive::napi;

use crate::{
    call::{Call, Reply},
    input::Input,
    job::{Failure, Job, Output, spawn},
    plan::Plan,
    request::{EditRequest, ReadRequest, UndoRequest},
};

#[napi]
pub struct Session(Arc<Mutex<core::Session>>);

impl Session {
    pub(crate) fn new(session: core::Session) -> Self {
        Self(Arc::new(Mutex::new(session)))
    }

    /// After a panic the session lacks at most the records that were open, and gets them back from the store.
    pub(crate) fn run<T: Output>(
        &self,
        work: impl FnOnce(&mut core::Session) -> std::result::Result<T, Failure> + Send + 'static,
    ) -> AsyncTask<Job<T>> {
        let session = Arc::clone(&self.0);
        spawn(move || work(&mut session.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

fn load_all(inputs: Vec<Input>, session: &core::Session) -> std::result::Result<Vec<core::Input>, Failure> {
    inputs.into_iter().map(|input| input.load(session)).collect()
}

#[napi]
impl Session {
    /// Tells the session all the text and call ids that the conversation held before `message`.
    #[napi(ts_return_type = "Promise<void>")]
    pub fn survey(&self, message: u32, texts: Vec<String>, call_ids: Vec<String>) -> AsyncTask<Job<()>> {
        self.run(move |session| {
            session.survey(Conversation::survey(message, &texts, &call_ids));
            Ok(())
        })
    }

    /// Frees the text of every file. Anchors keep working.
    #[napi(ts_return_type = "Promise<void>")]
    pub fn rest(&self) -> AsyncTask<Job<()>> {
        self.run(|session| {
            session.rest();
            Ok(())
        })
    }

    #[napi(ts_return_type = "Promise<Reply>")]
    pub fn read(&self, call: Call, request: &ReadRequest, input: Input) -> AsyncTask<Job<Reply>> {
        let request = Arc::clone(&request.0);
        self.run(move |session| {
            let input = input.load(session)?;
            Ok(session.read(&call.into(), &request, input)?.into())
        })
    }

    /// Plans an edit of `inputs`, which are the request's paths in their order. A `Reply` means that nothing changes.
    #[napi(ts_return_type = "Promise<Plan | Reply>")]
    pub fn prepare_edit(
        &self,
        call: Call,
        request: &EditRequest,
        inputs: Vec<Input>,
    ) -> AsyncTask<Job<Either<Plan, Reply>>> {
        let request = Arc::clone(&request.0);
        self.run(move |session| {
            if inputs.len() != request.paths.len() {
                return Err(Failure::new(
                    "ERR_INVALID_ARG_VALUE",
                    "there must be one input for each of the request's paths",
                ));
            }
            let inputs = load_all(inputs, session)?;
            Ok(match session.prepare_edit(&call.into(), &request, inputs)? {
                Prepared::Writes(plan) => Either::A(plan.into()),
                Prepared::Done(reply) => Either::B(reply.into()),
            })
        })
    }

    /// Prepares for someone else to give the file `content`.
    #[napi(ts_return_type = "Promise<Plan>")]
    pub fn prepare_write(&self, call: Call, input: Input, content: String) -> AsyncTask<Job<Plan>> {
        self.run(move |session| {
            let input = input.load(session)?;
            Ok(session.prepare_write(&call.into(), input, content)?.into())
        })
    }

    /// The keys of the files that an undo would write. `key` is the request's path, resolved.
    #[napi(ts_return_type = "Promise<string[]>")]
    pub fn undo_files(&self, call: Call, request: &UndoRequest, key: Option<String>) -> AsyncTask<Job<Vec<String>>> {
        let request = Arc::clone(&request.0);
        self.run(move |session| Ok(session.undo_files(&call.into(), &request, key.as_deref())?))
    }

    /// `inputs` are the files from `undoFiles`. `null` means that the history has moved on since.
    #[napi(ts_return_type = "Promise<Plan | Reply | null>")]
    pub fn prepare_undo(
        &self,
        call: Call,
        request: &UndoRequest,
        key: Option<String>,
        inputs: Vec<Input>,
    ) -> AsyncTask<Job<Either3<Plan, Reply, Null>>> {
        let request = Arc::clone(&request.0);
        self.run(move |session| {
            let inputs = load_all(inputs, session)?;
            Ok(match session.prepare_undo(&call.into(), &request, key.as_deref(), inputs)? {
                Some(Prepared::Writes(plan)) => Either3::A(plan.into()),
                Some(Prepared::Done(reply)) => Either3::B(reply.into()),
                None => Either3::C(Null),
            })
        })
    }

    /// Call before each write but the first, so that the files that a crash left untouched are known.
    #[napi(ts_return_type = "Promise<void>")]
    pub fn starting(&self, plan: &Plan, write: u32) -> Result<AsyncTask<Job<()>>> {
        let plan = plan.shared()?;
        Ok(self.run(move |session| {
            session.starting(&plan, write as usize);
            Ok(())
        }))
    }

    /// Every write has landed.
    #[napi(ts_return_type = "Promise<Reply>")]
    pub fn commit(&self, call: Call, plan: &mut Plan) -> Result<AsyncTask<Job<Reply>>> {
        let plan = plan.take()?;
        Ok(self.run(move |session| Ok(session.commit(&call.into(), &plan).into())))
    }

    /// A write failed. Resolves to what the model should be told of each file, which may be nothing.
    #[napi(ts_return_type = "Promise<string>")]
    pub fn abandon(
        &self,
        call: Call,
        plan: &mut Plan,
        #[napi(ts_arg_type = "Array<'untouched' | 'restored' | 'changed'>")] states: Vec<String>,
    ) -> Result<AsyncTask<Job<String>>> {
        let plan = plan.take()?;
        let state = |state: &String| match state.as_str() {
            "untouched" => FileState::Untouched,
            "restored" => FileState::Restored,
            _ => FileState::Changed,
        };
        let states: Vec<FileState> = states.iter().map(state).collect();
        Ok(self.run(move |session| Ok(session.abandon(&call.into(), &plan, &states))))
    }
}
