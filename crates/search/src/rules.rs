//! ripgrep's rules for what to skip, for a tree that is not on this machine and is listed by the caller.

use std::{path::Path, sync::Arc};

use ignore::{
    Match,
    gitignore::{Gitignore, GitignoreBuilder},
    overrides::{Override, OverrideBuilder},
};

use crate::Error;

/// In rising order of precedence.
pub const IGNORE_FILES: [&str; 3] = [".gitignore", ".ignore", ".rgignore"];

pub fn include_filter(cwd: &Path, include: Option<&str>) -> Result<Override, Error> {
    let mut filter = OverrideBuilder::new(cwd);
    if let Some(glob) = include {
        filter.add(glob)?;
    }
    Ok(filter.build()?)
}

/// The rules in force in one folder. Paths are relative to the working directory.
#[derive(Clone)]
pub struct Rules {
    include: Override,
    /// Outermost first.
    ignores: Vec<Arc<Gitignore>>,
}

impl Rules {
    pub fn new(include: Option<&str>) -> Result<Self, Error> {
        Ok(Self { include: include_filter(Path::new(""), include)?, ignores: Vec::new() })
    }

    /// These rules, and those of an ignore file with this `text` in `folder`. A bad line is passed over, as git does.
    pub fn with(&self, folder: &Path, text: &str) -> Self {
        let mut builder = GitignoreBuilder::new(folder);
        for line in text.trim_start_matches('\u{feff}').lines() {
            let _ = builder.add_line(None, line);
        }
        let mut rules = self.clone();
        rules.ignores.extend(builder.build().map(Arc::new));
        rules
    }

    pub fn admits(&self, path: &Path, is_folder: bool) -> bool {
        let ignores = self.ignores.iter().rev().map(|ignore| ignore.matched(path, is_folder).map(drop));
        match [self.include.matched(path, is_folder).map(drop)]
            .into_iter()
            .chain(ignores)
            .find(|verdict| !verdict.is_none())
        {
            Some(verdict) => matches!(verdict, Match::Whitelist(())),
            None => !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")),
        }
    }
}
