//! Clears most edits by parsing only the top-level items around them. That needs no tree, and in a large file
//! beats even an incremental parse, which visits every top-level item.

use std::{ops::Range, sync::Arc};

use hashline_core::{Change, Charset, Document};

use crate::{errors, language::Language, parse::Parsed};

/// An excerpt is parsed twice, so it is worth a try only if it is a small share of the file. The alternative is an
/// incremental parse, or with no tree a whole one.
const SHARE_WITH_TREE: usize = 128;
const SHARE_WITHOUT_TREE: usize = 8;

/// Whether some lines around `change` are a valid file both before and after it. If not, nothing is known.
pub fn stays_valid(
    language: &'static Language,
    before: &Document,
    change: &Change,
    after: &Document,
    has_tree: bool,
) -> bool {
    let (Some(first), Some(last)) = (change.hunks.first(), change.hunks.last()) else { return true };
    let budget = before.bytes().len() / if has_tree { SHARE_WITH_TREE } else { SHARE_WITHOUT_TREE };
    let is_valid = |document: &Document, lines: Range<usize>| {
        document.raw(lines.clone()).len() <= budget && {
            let excerpt = Arc::new(Document::new(document.text(lines).into_owned().into(), Some(Charset::UTF_8)));
            Parsed::of(language, &excerpt, None).is_some_and(|parsed| errors::has_none(&parsed))
        }
    };
    let items_around = |after_blank: bool| {
        let is_edge = |&line: &usize| line == 0 || line == before.len() || may_start_item(before, line, after_blank);
        let fits = |lines: Range<usize>| before.raw(lines).len() <= budget;
        // The line on each side comes too: an `else` or a decorator there may depend on what changed.
        let start = (0..first.old.start.max(1)).rev().take_while(|&line| fits(line..last.old.end)).find(is_edge)?;
        let ends = (last.old.end + 1).min(before.len())..=before.len();
        Some(start..ends.take_while(|&line| fits(start..line)).find(is_edge)?)
    };
    // A blank line above makes it likelier that an item starts there, but some files have none.
    let mut tries: Vec<_> = [true, false].into_iter().filter_map(items_around).collect();
    tries.dedup();
    tries
        .into_iter()
        .any(|lines| is_valid(after, lines.start..lines.end - last.old.end + last.new.end) && is_valid(before, lines))
}

fn may_start_item(document: &Document, line: usize, after_blank: bool) -> bool {
    document.line(line).starts_with(|first: char| !first.is_whitespace() && !"{}])".contains(first))
        && (!after_blank || document.line(line - 1).trim().is_empty())
}
