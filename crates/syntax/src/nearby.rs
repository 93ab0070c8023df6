//! Clears most edits by parsing only the top-level items around them. That needs no tree, and costs the same in a
//! file of any size; even an incremental parse visits every top-level item.

use std::{ops::Range, sync::Arc};

use hashline_core::{Change, Charset, Document};

use crate::{errors, language::Language, parse::Parsed};

/// Two parses of more than this cost more than one incremental parse of an ordinary file.
const MAX_LINES: usize = 60;
const MAX_BYTES: usize = 3 << 10;

/// Whether some lines around `change` are a valid file both before and after it. If not, nothing is known.
pub fn stays_valid(language: &'static Language, before: &Document, change: &Change, after: &Document) -> bool {
    let (Some(first), Some(last)) = (change.hunks.first(), change.hunks.last()) else { return true };
    let is_valid = |document: &Document, lines: Range<usize>| {
        let is_small = lines.len() <= MAX_LINES && document.raw(lines.clone()).len() <= MAX_BYTES;
        is_small && {
            let excerpt = Arc::new(Document::new(document.text(lines).into_owned().into(), Some(Charset::UTF_8)));
            Parsed::of(language, &excerpt, None).is_some_and(|parsed| errors::has_none(&parsed))
        }
    };
    // A blank line above makes it likelier that an item starts there, but some files have none.
    [true, false].into_iter().any(|after_blank| {
        let is_edge = |&line: &usize| line == 0 || line == before.len() || may_start_item(before, line, after_blank);
        // The line on each side comes too: an `else` or a decorator there may depend on what changed.
        let start = (0..first.old.start.max(1)).rev().take(MAX_LINES).find(is_edge);
        let end = ((last.old.end + 1).min(before.len())..=before.len()).take(MAX_LINES).find(is_edge);
        start.zip(end).is_some_and(|(start, end)| {
            is_valid(after, start..end - last.old.end + last.new.end) && is_valid(before, start..end)
        })
    })
}

fn may_start_item(document: &Document, line: usize, after_blank: bool) -> bool {
    document.line(line).starts_with(|first: char| !first.is_whitespace() && !"{}])".contains(first))
        && (!after_blank || document.line(line - 1).trim().is_empty())
}
