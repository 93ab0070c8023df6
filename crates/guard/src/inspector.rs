//! What is known of the shell at a point in a command, and the decision on each effect found there.

use std::{cell::Cell, collections::HashMap};

use crate::{
    Denial, Effect, Mode, Policy, Shell, bash,
    limits::{MAX_COMMAND_BYTES, MAX_EXPANDED_BYTES, MAX_WRAPPING},
    powershell,
    workspace::{UNKNOWN, resolve},
};

pub type Verdict = Result<(), Denial>;

pub struct Inspector<'p> {
    policy: &'p Policy,
    directory: String,
    pushed: Vec<String>,
    variables: HashMap<String, String>,
    /// What the last command printed, where its text tells. The next in a pipeline reads it.
    pub stream: Option<String>,
    depth: usize,
    bytes_left: Cell<usize>,
}

impl<'p> Inspector<'p> {
    pub fn new(policy: &'p Policy, workdir: Option<&str>) -> Self {
        Self {
            policy,
            directory: resolve(policy.workspace.root(), workdir.unwrap_or(".")),
            pushed: Vec::new(),
            variables: HashMap::new(),
            stream: None,
            depth: 0,
            bytes_left: Cell::new(MAX_EXPANDED_BYTES),
        }
    }

    pub fn script(&mut self, shell: Shell, text: &str) -> Verdict {
        if text.len() > MAX_COMMAND_BYTES {
            return self.flag(Effect::Unknown, text);
        }
        self.nested(text, |inspector| match shell {
            Shell::Bash => bash::inspect(inspector, text),
            Shell::PowerShell => powershell::inspect(inspector, text),
        })
    }

    /// Goes one level into `part`, unless that is past a limit.
    pub fn nested(&mut self, part: &str, inspect: impl FnOnce(&mut Self) -> Verdict) -> Verdict {
        if self.depth == MAX_WRAPPING || !self.afford(part) {
            return self.flag(Effect::Unknown, part);
        }
        self.depth += 1;
        let verdict = inspect(self);
        self.depth -= 1;
        verdict
    }

    fn afford(&self, text: &str) -> bool {
        self.bytes_left.get().checked_sub(text.len()).map(|left| self.bytes_left.set(left)).is_some()
    }

    /// For a child process, whose change of directory ends with it.
    pub fn isolated(&mut self, inspect: impl FnOnce(&mut Self) -> Verdict) -> Verdict {
        let directory = self.directory.clone();
        let verdict = inspect(self);
        self.directory = directory;
        verdict
    }

    pub fn enter(&mut self, directory: &str) {
        self.directory = self.resolve(directory);
    }

    pub fn push_directory(&mut self, directory: &str) {
        self.pushed.push(self.directory.clone());
        self.enter(directory);
    }

    pub fn pop_directory(&mut self) {
        self.directory = self.pushed.pop().unwrap_or_else(|| UNKNOWN.into());
    }

    pub fn resolve(&self, path: &str) -> String {
        if self.afford(&self.directory) { resolve(&self.directory, path) } else { UNKNOWN.into() }
    }

    pub fn assign(&mut self, name: &str, value: String) {
        self.variables.insert(name.into(), value);
    }

    pub fn variable(&self, name: &str) -> &str {
        let value = match (self.variables.get(name), name) {
            (Some(value), _) => value,
            (None, "HOME" | "USERPROFILE") => &self.policy.workspace.home,
            (None, "TMPDIR" | "TMP" | "TEMP") => &self.policy.workspace.temp,
            (None, "PWD") => &self.directory,
            (None, _) => UNKNOWN,
        };
        if self.afford(value) { value } else { UNKNOWN }
    }

    /// Stands for a name that `mktemp` or its like would give.
    pub fn temporary_file(&self) -> String {
        format!("{}/tmp.XXXXXX", self.policy.workspace.temp)
    }

    pub fn flag(&self, effect: Effect, part: &str) -> Verdict {
        let is_denied = effect == Effect::Content || self.policy.mode == Mode::Strict;
        if is_denied { Err(Denial { effect, part: part.trim().replace(UNKNOWN, "…") }) } else { Ok(()) }
    }

    /// Flags the effect if one of `paths` may be in the workspace.
    pub fn flag_paths(&self, effect: Effect, part: &str, paths: impl IntoIterator<Item = impl AsRef<str>>) -> Verdict {
        let is_inside = |path: &str| {
            !path.is_empty() && !path.eq_ignore_ascii_case("nul") && self.policy.workspace.may_hold(&self.resolve(path))
        };
        if paths.into_iter().any(|path| is_inside(path.as_ref())) { self.flag(effect, part) } else { Ok(()) }
    }

    /// Removing a directory above the workspace removes the workspace too.
    pub fn flag_removal(&self, part: &str, paths: &[impl AsRef<str>]) -> Verdict {
        if paths.iter().any(|path| self.policy.workspace.is_below(&self.resolve(path.as_ref()))) {
            self.flag(Effect::Files, part)?;
        }
        self.flag_paths(Effect::Files, part, paths)
    }
}
