//! Finding lines with ripgrep's crates, in every encoding that the engine reads. It returns hits and prints nothing.

mod rules;
mod walk;

use grep_matcher::Matcher;
use grep_regex::{RegexMatcher, RegexMatcherBuilder};
use grep_searcher::{Searcher, SearcherBuilder, sinks};
use hashline_core::{Document, Hit};

pub use crate::{
    rules::{IGNORE_FILES, Rules},
    walk::{FileMatches, walk},
};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Pattern(#[from] grep_regex::Error),
    #[error("{0}")]
    Glob(#[from] ignore::Error),
}

#[derive(Clone, Debug)]
pub struct Pattern(RegexMatcher);

/// A matching line and its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// From 1.
    pub number: u64,
    pub text: String,
}

impl Pattern {
    pub fn new(pattern: &str) -> Result<Self, Error> {
        Ok(Self(RegexMatcherBuilder::new().multi_line(true).line_terminator(Some(b'\n')).build(pattern)?))
    }

    /// The lines of `document` that match.
    pub fn hits(&self, document: &Document) -> Vec<Hit> {
        let mut hits = Vec::new();
        self.search(&mut searcher(), document, |number, text| {
            let start = self.0.find(text.as_bytes()).ok().flatten().map_or(0, |found| found.start());
            hits.push(Hit {
                line: number as usize - 1,
                column: text[..text.floor_char_boundary(start)].chars().count(),
            });
        });
        hits
    }

    /// Matches the text as `read` shows it, so that `$` finds the end of a CRLF line. A pattern that asks for a CR
    /// finds nothing there, and gets the endings as they are.
    fn search(&self, searcher: &mut Searcher, document: &Document, mut found: impl FnMut(u64, &str)) {
        if !self.search_text(searcher, &document.text(0..document.len()), &mut found) && !document.format().cr_only {
            let as_saved = document.format().charset.decode(document.raw(0..document.len()));
            if as_saved.contains('\r') {
                self.search_text(searcher, &as_saved, &mut found);
            }
        }
    }

    /// Returns whether any line matched.
    fn search_text(&self, searcher: &mut Searcher, text: &str, found: &mut impl FnMut(u64, &str)) -> bool {
        let mut any = false;
        let sink = sinks::UTF8(|number, line| {
            any = true;
            found(number, line.trim_end_matches(['\n', '\r']));
            Ok(true)
        });
        // Searching valid text in memory cannot fail.
        let _ = searcher.search_slice(&self.0, text.as_bytes(), sink);
        any
    }
}

fn searcher() -> Searcher {
    SearcherBuilder::new().bom_sniffing(false).build()
}
