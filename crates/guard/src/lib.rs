//! The shell guard: whether a tool call would change the workspace without going through the edit tool.
//!
//! It reads the command and nothing else, so it is a policy for a cooperative model and no security boundary.
//!
//! ```
//! use hashline_guard::{Call, Mode, Policy, Shell, Workspace, check};
//!
//! let policy = Policy { mode: Mode::Edits, workspace: Workspace::new(&["/shop"], "/home/me", "/tmp") };
//! let run = |command| check(&Call::Shell { shell: Shell::Bash, command, workdir: None }, &policy);
//! assert_eq!(run("make && sed -i s/a/b/ cart.js").unwrap().part, "sed -i s/a/b/ cart.js");
//! assert_eq!(run("make > /tmp/log"), None);
//! ```

mod arguments;
mod bash;
mod call;
mod inspector;
mod limits;
mod powershell;
mod programs;
mod projects;
mod scripts;
mod tree;
mod wording;
mod workspace;

use std::thread;

use crate::inspector::Inspector;
pub use crate::{
    call::{Call, Shell},
    wording::Reader,
    workspace::Workspace,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Denies what writes a file's content.
    Edits,
    /// Denies every [`Effect`].
    Strict,
}

pub struct Policy {
    pub mode: Mode,
    pub workspace: Workspace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Content,
    /// Creates, removes, moves, copies or links files.
    Files,
    /// Git rewrites the work tree.
    WorkTree,
    Manifest,
    /// The command does not parse, or is past a limit.
    Unknown,
}

/// Why a call is denied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Denial {
    pub effect: Effect,
    /// The part of the command that has the effect.
    pub part: String,
}

/// The first thing in `call` that `policy` denies.
pub fn check(call: &Call, policy: &Policy) -> Option<Denial> {
    match *call {
        Call::Editor { name, path } => {
            let inspector = Inspector::new(policy, None);
            inspector.flag_paths(Effect::Content, name, [path.unwrap_or(".")]).err()
        }
        Call::Shell { shell, command, workdir } => thread::scope(|scope| {
            let inspect = || Inspector::new(policy, workdir).script(shell, command);
            // The parsers recurse, and may panic.
            let thread = thread::Builder::new().stack_size(limits::STACK_BYTES).spawn_scoped(scope, inspect);
            let verdict = thread.ok().and_then(|thread| thread.join().ok());
            verdict.unwrap_or_else(|| Inspector::new(policy, None).flag(Effect::Unknown, command)).err()
        }),
    }
}

/// Tables here are words with spaces between.
fn listed(words: &str, word: &str) -> bool {
    words.split_ascii_whitespace().any(|listed| listed == word)
}
