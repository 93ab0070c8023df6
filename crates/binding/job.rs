//! Work on the thread pool, and errors on their way to JS.

use std::panic::{AssertUnwindSafe, catch_unwind};

use hashline_core::Refusal;
use napi::{
    Env, JsError, Task,
    bindgen_prelude::{AsyncTask, ToNapiValue, TypeName},
};

/// Becomes an `Error` with a `code`.
pub struct Failure(napi::Error<&'static str>);

impl Failure {
    pub fn new(code: &'static str, message: impl ToString) -> Self {
        Self(napi::Error::new(code, message))
    }

    pub fn thrown(self, env: &Env) -> napi::Error {
        JsError::from(self.0).into_unknown(*env).into()
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::new(refusal.code, refusal.text)
    }
}

type Work<T> = Box<dyn FnOnce() -> Result<T, Failure> + Send>;

pub struct Job<T>(Option<Work<T>>);

pub trait Output: ToNapiValue + TypeName + Send + 'static {}
impl<T: ToNapiValue + TypeName + Send + 'static> Output for T {}

pub fn spawn<T: Output>(work: impl FnOnce() -> Result<T, Failure> + Send + 'static) -> AsyncTask<Job<T>> {
    AsyncTask::new(Job(Some(Box::new(work))))
}

impl<T: Output> Task for Job<T> {
    type Output = Result<T, Failure>;
    type JsValue = T;

    fn compute(&mut self) -> napi::Result<Self::Output> {
        let work = self.0.take().ok_or_else(|| napi::Error::from_reason("the job ran twice"))?;
        // A panic that left this function would abort the host.
        Ok(catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
            let cause =
                panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref::<&str>().copied());
            Err(Failure::new("HASHLINE_INTERNAL", format!("[HASHLINE_INTERNAL] {}", cause.unwrap_or("panic"))))
        }))
    }

    fn resolve(&mut self, env: Env, output: Self::Output) -> napi::Result<T> {
        output.map_err(|failure| failure.thrown(&env))
    }
}
