//! A checked plan, as the host sees it while it writes.

use std::sync::Arc;

use hashline_core::{self as core, Document};
use napi::{Error, Result, bindgen_prelude::Buffer};
use napi_derive::napi;

use crate::text::{self, Text};

#[napi(object)]
pub struct Write {
    /// The index of the input that named the file.
    pub input: u32,
    /// The size in bytes before and after, absent where the file does not exist.
    pub before: Option<u32>,
    pub after: Option<u32>,
}

/// Writes to perform in order. Hand it to `commit` or `abandon` afterwards, which frees it.
#[napi]
pub struct Plan(pub(crate) Option<Arc<core::Plan>>);

#[napi]
impl Plan {
    #[napi(getter, catch_unwind)]
    pub fn writes(&self) -> Result<Vec<Write>> {
        let size = |document: Option<&Arc<Document>>| document.map(|document| document.bytes().len() as u32);
        let write = |write: &core::Write| Write {
            input: write.input as u32,
            before: size(write.before()),
            after: size(write.after()),
        };
        Ok(self.shared()?.writes.iter().map(write).collect())
    }

    /// A write's content, BOM included, or `null` if it is not UTF-8. Await it: a large one comes as a promise.
    #[napi(catch_unwind, ts_return_type = "string | null | Promise<string | null>")]
    pub fn text(&self, write: u32, #[napi(ts_arg_type = "'before' | 'after'")] side: String) -> Result<Text> {
        self.document(write, &side).map(text::of)
    }

    /// A write's content, or `length` bytes of it from `start`.
    #[napi(catch_unwind)]
    pub fn bytes(
        &self,
        write: u32,
        #[napi(ts_arg_type = "'before' | 'after'")] side: String,
        start: Option<u32>,
        length: Option<u32>,
    ) -> Result<Buffer> {
        let document = self.document(write, &side)?;
        let rest = document.bytes().get(start.unwrap_or(0) as usize..).unwrap_or_default();
        Ok(rest[..length.map_or(rest.len(), |length| rest.len().min(length as usize))].into())
    }
}

impl Plan {
    pub(crate) fn shared(&self) -> Result<Arc<core::Plan>> {
        self.0.clone().ok_or_else(|| Error::from_reason("the plan is finished"))
    }

    /// Frees the plan's documents with the job that takes it, and does not wait for the garbage collector.
    pub(crate) fn take(&mut self) -> Result<Arc<core::Plan>> {
        let plan = self.shared();
        self.0 = None;
        plan
    }

    fn document(&self, write: u32, side: &str) -> Result<Arc<Document>> {
        let plan = self.shared()?;
        let write = plan.writes.get(write as usize);
        let document = write.and_then(|write| if side == "before" { write.before() } else { write.after() });
        document.cloned().ok_or_else(|| Error::from_reason("the plan has no such content"))
    }
}

impl From<core::Plan> for Plan {
    fn from(plan: core::Plan) -> Self {
        let plan = Arc::new(plan);
        if plan.has_syntax_to_check() {
            let plan = Arc::clone(&plan);
            // The parser works while the host writes. If no thread can be had, the commit does it.
            let _ = std::thread::Builder::new().spawn(move || plan.check_syntax());
        }
        Self(Some(plan))
    }
}
