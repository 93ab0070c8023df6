#![allow(dead_code, reason = "each test file uses its own part")]

use std::sync::Arc;

use hashline_core::{
    Document, between,
    syntax::{Obstacle, Source, Syntax},
};
use hashline_syntax::TreeSitter;

pub struct File {
    pub syntax: TreeSitter,
    pub path: &'static str,
    pub document: Arc<Document>,
}

pub fn file(path: &'static str, bytes: impl Into<Vec<u8>>) -> File {
    File { syntax: TreeSitter::default(), path, document: Arc::new(Document::new(bytes.into(), None)) }
}

impl File {
    pub fn source(&self) -> Source<'_> {
        Source { path: self.path, document: &self.document }
    }

    /// Each definition as `name@line first-last`, with lines counted from 1.
    pub fn outline(&self) -> Vec<String> {
        let definitions = self.syntax.definitions(self.source()).expect("an outline");
        let rows = definitions.iter().map(|found| {
            format!("{}@{} {}-{}", found.names.join("."), found.line + 1, found.extent.start + 1, found.extent.end)
        });
        rows.collect()
    }

    /// The text of the one definition with this full name, which must also be the block of its name's line.
    pub fn symbol(&self, name: &str) -> String {
        let mut found = self.syntax.definitions(self.source()).expect("an outline");
        found.retain(|definition| definition.names.join(".") == name);
        assert_eq!(found.len(), 1, "{name}: {found:?}");
        assert_eq!(self.syntax.block(self.source(), found[0].line), Ok(found[0].extent.clone()));
        self.document.text(found[0].extent.clone()).into()
    }

    /// The text of the block of the first line that holds `needle`.
    pub fn block(&self, needle: &str) -> Result<String, Obstacle> {
        let line = (0..self.document.len()).find(|&line| self.document.line(line).contains(needle)).expect(needle);
        self.syntax.block(self.source(), line).map(|lines| self.document.text(lines).into())
    }

    /// Replaces the first `old`, and gives the line of a new error, counted from 1.
    pub fn edit(&mut self, old: &str, new: &str) -> Option<usize> {
        let text = String::from_utf8_lossy(self.document.bytes());
        assert!(text.contains(old), "{old}");
        self.write(text.replacen(old, new, 1).into_bytes())
    }

    pub fn write(&mut self, bytes: Vec<u8>) -> Option<usize> {
        let after = Arc::new(Document::new(bytes, None));
        let line = self.syntax.new_error(self.source(), &between(&self.document, &after), &after);
        self.document = after;
        line.map(|line| line + 1)
    }
}
