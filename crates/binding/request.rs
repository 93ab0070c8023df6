//! Parsed tool arguments. Each constructor takes the arguments as JSON, and throws the refusal for bad ones.

use hashline_core as core;
use napi::{Env, Result};
use napi_derive::napi;
use std::sync::Arc;

use crate::{call::Call, job::Failure};

pub fn parsed<T>(env: &Env, request: std::result::Result<T, core::Refusal>) -> Result<Arc<T>> {
    request.map(Arc::new).map_err(|refusal| Failure::from(refusal).thrown(env))
}

#[napi]
pub struct ReadRequest(pub(crate) Arc<core::ReadRequest>);

#[napi]
impl ReadRequest {
    #[napi(constructor, catch_unwind)]
    pub fn new(env: &Env, json: String, call: Call) -> Result<Self> {
        parsed(env, core::ReadRequest::parse(&json, &call.into())).map(Self)
    }

    #[napi(getter)]
    pub fn path(&self) -> &str {
        &self.0.path
    }
}

#[napi]
pub struct EditRequest(pub(crate) Arc<core::EditRequest>);

#[napi]
impl EditRequest {
    #[napi(constructor, catch_unwind)]
    pub fn new(env: &Env, json: String, call: Call) -> Result<Self> {
        parsed(env, core::EditRequest::parse(&json, &call.into())).map(Self)
    }

    /// The files to load, in this order.
    #[napi(getter)]
    pub fn paths(&self) -> Vec<String> {
        self.0.paths.clone()
    }

    /// Whether the outcome depends on what the host has observed.
    #[napi(getter)]
    pub fn is_literal(&self) -> bool {
        self.0.is_literal()
    }
}

#[napi]
pub struct UndoRequest(pub(crate) Arc<core::UndoRequest>);

#[napi]
impl UndoRequest {
    #[napi(constructor, catch_unwind)]
    pub fn new(env: &Env, json: String, call: Call) -> Result<Self> {
        parsed(env, core::UndoRequest::parse(&json, &call.into())).map(Self)
    }

    #[napi(getter)]
    pub fn path(&self) -> Option<String> {
        self.0.path.clone()
    }
}
