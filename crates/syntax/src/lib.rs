//! Outlines, blocks and new syntax errors, on tree-sitter. It reads no files, and bounds its work by counting steps.
//!
//! ```
//! use std::sync::Arc;
//!
//! use hashline_core::{Document, syntax::{Source, Syntax}};
//! use hashline_syntax::TreeSitter;
//!
//! let document = Arc::new(Document::new(b"class Cart:\n    def total(self):\n        return 0\n".to_vec(), None));
//! let source = Source { path: "cart.py", document: &document };
//! let syntax = TreeSitter::default();
//! assert_eq!(syntax.definitions(source).unwrap()[1].names, ["Cart", "total"]);
//! assert_eq!(syntax.block(source, 1), Ok(1..3));
//! ```

mod block;
mod cache;
mod definitions;
mod errors;
mod extent;
mod headings;
mod language;
mod nearby;
mod parse;
mod tags;
mod text;

use std::{ops::Range, sync::Arc};

use hashline_core::{
    Change, Document,
    syntax::{Definition, Obstacle, Source, Syntax},
};

use crate::{
    cache::Cache,
    language::{Errors, Language, Outline},
    parse::Parsed,
};

/// A larger file is not parsed.
pub const MAX_BYTES: usize = 4 << 20;

/// Keeps the trees of recent files, so that an edit parses only what it changed.
#[derive(Default)]
pub struct TreeSitter {
    cache: Cache,
}

fn language_of(source: Source) -> Result<&'static Language, Obstacle> {
    let language = Language::of(source.path).ok_or(Obstacle::UnknownLanguage)?;
    if source.document.bytes().len() > MAX_BYTES { Err(Obstacle::TooLarge(MAX_BYTES)) } else { Ok(language) }
}

impl TreeSitter {
    fn parsed(&self, source: Source) -> Result<Arc<Parsed>, Obstacle> {
        let language = language_of(source)?;
        let parsed = self.cache.update(source.path, |known| Parsed::of(language, source.document, known));
        parsed.ok_or(Obstacle::TooLarge(MAX_BYTES))
    }
}

impl Syntax for TreeSitter {
    fn knows(&self, source: Source) -> bool {
        language_of(source).is_ok()
    }

    fn definitions(&self, source: Source) -> Result<Vec<Definition>, Obstacle> {
        let parsed = self.parsed(source)?;
        Ok(match parsed.language.outline {
            Outline::Tags(_) => definitions::all(&parsed),
            Outline::Headings => headings::all(&parsed),
        })
    }

    fn block(&self, source: Source, line: usize) -> Result<Range<usize>, Obstacle> {
        block::at(&*self.parsed(source)?, line)
    }

    fn new_error(&self, before: Source, change: &Change, after: &Arc<Document>) -> Option<usize> {
        let language = language_of(before).and(language_of(Source { document: after, ..before })).ok()?;
        if language.errors == Errors::Never {
            return None;
        }
        if nearby::stays_valid(language, before.document, change, after, self.cache.has_tree(before.path)) {
            self.cache.warm(language, Source { document: after, ..before });
            return None;
        }
        let mut old = None;
        let new = self.cache.update(before.path, |known| {
            old.insert(Parsed::of(language, before.document, known)?).changed(change, after)
        })?;
        errors::brought(&*old?, change, &new)
    }

    fn warm(&self, source: Source) {
        if let Ok(language) = language_of(source)
            && language.errors != Errors::Never
        {
            self.cache.warm(language, source);
        }
    }
}
