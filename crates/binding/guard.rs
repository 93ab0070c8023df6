//! The shell guard's verdict on a call of another plugin's tool.

use std::collections::HashMap;

use hashline_guard::{Call, Mode, Policy, Reader, Workspace};
use napi::bindgen_prelude::AsyncTask;
use napi_derive::napi;

use crate::job::{Job, spawn};

#[napi(object)]
pub struct GuardedCall {
    pub tool: String,
    /// Those of its arguments that are strings.
    pub arguments: HashMap<String, String>,
    pub strict: bool,
    /// The paths that the workspace goes by. Commands start in the first.
    pub workspace: Vec<String>,
    pub home_directory: String,
    pub temp_directory: String,
    pub edit_tool: String,
    pub has_write_tool: bool,
    pub chinese: bool,
}

/// The tools whose calls the guard may deny.
#[napi]
pub fn guarded_tools() -> Vec<&'static str> {
    Call::TOOLS.into()
}

/// Resolves to the reason why the call is denied, or to `null`.
#[napi(catch_unwind, ts_return_type = "Promise<string | null>")]
pub fn guard_call(call: GuardedCall) -> AsyncTask<Job<Option<String>>> {
    spawn(move || {
        let policy = Policy {
            mode: if call.strict { Mode::Strict } else { Mode::Edits },
            workspace: Workspace::new(&call.workspace, &call.home_directory, &call.temp_directory),
        };
        let reader = Reader { edit_tool: &call.edit_tool, has_write_tool: call.has_write_tool, chinese: call.chinese };
        let guarded = Call::of(&call.tool, |name| call.arguments.get(name).map(String::as_str));
        Ok(guarded.and_then(|guarded| hashline_guard::check(&guarded, &policy)).map(|denial| denial.text(&reader)))
    })
}
