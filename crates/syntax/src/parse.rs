//! One version of a file with its tree, parsed within a bound on work.

use std::{cell::Cell, ops::ControlFlow, sync::Arc};

use hashline_core::{Change, Document, between};
use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use crate::{language::Language, text::Text};

/// The parser gets its input in pieces, so that a scanner that reads the same text over and over is charged for it.
const CHUNK_BYTES: usize = 1024;
/// A unit of work is one chunk or a hundred steps of the parser.
const BYTES_PER_UNIT: usize = 16;
const FREE_UNITS: usize = 2000;

pub struct Parsed {
    pub language: &'static Language,
    pub text: Text,
    tree: Tree,
    document: Arc<Document>,
}

impl Parsed {
    /// Reuses what it can of `known`, any other version of the file. `None` if parsing takes too much work.
    pub fn of(language: &'static Language, document: &Arc<Document>, known: Option<&Arc<Self>>) -> Option<Arc<Self>> {
        let Some(known) = known else { return Self::new(language, document, Text::new(document), None) };
        if Arc::ptr_eq(&known.document, document) {
            return Some(known.clone());
        }
        known.changed(&between(&known.document, document), document)
    }

    /// The version that `change` leads to.
    pub fn changed(&self, change: &Change, after: &Arc<Document>) -> Option<Arc<Self>> {
        let text = self.text.changed(change, after);
        let mut tree = self.tree.clone();
        change.hunks.iter().for_each(|hunk| tree.edit(&self.text.edit(hunk.old.clone(), &text, hunk.new.clone())));
        Self::new(self.language, after, text, Some(&tree))
    }

    fn new(language: &'static Language, document: &Arc<Document>, text: Text, old: Option<&Tree>) -> Option<Arc<Self>> {
        let bytes = text.string.as_bytes();
        let units_left = Cell::new(FREE_UNITS + bytes.len() / BYTES_PER_UNIT);
        let spend = || units_left.update(|units| units.saturating_sub(1));
        let mut read = |offset: usize, _| {
            spend();
            let rest = bytes.get(offset..).unwrap_or_default();
            &rest[..rest.len().min(CHUNK_BYTES)]
        };
        let mut progress = |_: &ParseState| {
            spend();
            if units_left.get() == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let mut parser = Parser::new();
        parser.set_language(&(language.grammar)()).ok()?;
        let options = ParseOptions::new().progress_callback(&mut progress);
        let tree = parser.parse_with_options(&mut read, old, Some(options))?;
        Some(Arc::new(Self { language, text, tree, document: document.clone() }))
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub fn source(&self, node: Node) -> &str {
        self.text.string.get(node.byte_range()).unwrap_or_default()
    }
}
