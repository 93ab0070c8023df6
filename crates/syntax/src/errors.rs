//! Tells the errors that an edit brought from those that were there, and from gaps in a grammar.

use std::ops::Range;

use hashline_core::{Change, Hunk};
use tree_sitter::Node;

use crate::{
    language::{Errors, is_comment},
    parse::Parsed,
};

/// A file with more is in some other language or dialect.
const MAX_OLD_ERRORS: usize = 1000;

/// The line in `new` of an error that `change` brought.
pub fn brought(old: &Parsed, change: &Change, new: &Parsed) -> Option<usize> {
    if new.root().has_error() {
        return parse_error(old, change, new);
    }
    if new.language.errors != Errors::AndIndentation {
        return None;
    }
    let is_fresh = |hunk: &Hunk| !old.root().has_error() && misindented(old, hunk.old.clone()).is_none();
    change.hunks.iter().find_map(|hunk| misindented(new, hunk.new.clone()).filter(|_| is_fresh(hunk)))
}

pub fn has_none(parsed: &Parsed) -> bool {
    let checks_indentation = parsed.language.errors == Errors::AndIndentation;
    !(parsed.root().has_error() || checks_indentation && misindented(parsed, 0..parsed.text.len()).is_some())
}

/// Recovery from an old error can take another course after any edit. So in a file that had errors, one that is merely
/// elsewhere now proves nothing: the edit must have upset the brackets, or have added an error on its own lines.
fn parse_error(old: &Parsed, change: &Change, new: &Parsed) -> Option<usize> {
    let (before, after) = (errors(old), errors(new));
    if before.len() > MAX_OLD_ERRORS {
        return None;
    }
    let unbalances = unbalances(old, change, new);
    if !unbalances && (new.language.errors == Errors::ObscuredByMacros || after.len() <= before.len()) {
        return None;
    }
    let was_there = |lines: &Range<usize>| {
        before.iter().any(|old| {
            moved(change, old.start).contains(&lines.start)
                && (!unbalances || moved(change, old.end - 1).contains(&(lines.end - 1)))
        })
    };
    let distance = |lines: &Range<usize>, hunk: &Hunk| {
        hunk.new.start.saturating_sub(lines.end).max(lines.start.saturating_sub(hunk.new.end))
    };
    let fresh = after.iter().filter(|lines| !was_there(lines));
    let (lines, hunk) = fresh
        .flat_map(|lines| change.hunks.iter().map(move |hunk| (lines, hunk)))
        .min_by_key(|(lines, hunk)| distance(lines, hunk))?;
    let is_caused = before.is_empty() || unbalances || distance(lines, hunk) == 0;
    is_caused.then(|| hunk.new.start.clamp(lines.start, lines.end - 1).min(new.text.len().saturating_sub(1)))
}

/// The lines that an old line became.
fn moved(change: &Change, line: usize) -> Range<usize> {
    change.locate(line).map_or_else(|hunk| hunk.new.clone(), |line| line..line + 1)
}

/// The lines of each innermost error.
fn errors(parsed: &Parsed) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut pending = Vec::from_iter(Some(parsed.root()).filter(Node::has_error));
    while let Some(node) = pending.pop() {
        let from = pending.len();
        pending.extend(node.children(&mut node.walk()).filter(Node::has_error));
        if node.is_error() || pending.len() == from {
            found.push(node.start_position().row..node.end_position().row + 1);
        }
    }
    found
}

/// Whether `change` opens more brackets of some kind than it closes, or fewer.
fn unbalances(old: &Parsed, change: &Change, new: &Parsed) -> bool {
    let mut balance = [0i64; 3];
    for hunk in &change.hunks {
        for (parsed, lines, sign) in [(old, &hunk.old, -1), (new, &hunk.new, 1)] {
            visit(parsed, lines.clone(), |node, _| {
                if node.child_count() == 0 && !node.is_named() && !node.is_missing() {
                    for byte in parsed.source(node).bytes() {
                        if let Some(index) = b"([{)]}".iter().position(|&bracket| bracket == byte) {
                            balance[index % 3] += if index < 3 { sign } else { -sign };
                        }
                    }
                }
            });
        }
    }
    balance != [0; 3]
}

/// Calls `each` with every node that touches `lines`, and its parent.
fn visit<'t>(parsed: &'t Parsed, lines: Range<usize>, mut each: impl FnMut(Node<'t>, Node<'t>)) {
    let (start, end) = (parsed.text.start(lines.start), parsed.text.start(lines.end));
    let mut pending = vec![parsed.root()];
    let mut cursor = parsed.root().walk();
    while let Some(parent) = pending.pop() {
        cursor.reset(parent);
        let mut has_child = cursor.goto_first_child_for_byte(start).is_some();
        while has_child && cursor.node().start_byte() < end {
            each(cursor.node(), parent);
            pending.push(cursor.node());
            has_child = cursor.goto_next_sibling();
        }
    }
}

/// In and next to `lines`: a block with no statement, or a statement out of line with the first of its block.
fn misindented(parsed: &Parsed, lines: Range<usize>) -> Option<usize> {
    let text = &parsed.text;
    let is_code = |&line: &usize| !text.is_blank(line) && !text.line(line).trim_start().starts_with('#');
    let start = (0..lines.start).rfind(is_code).unwrap_or(0);
    let end = (lines.end..text.len()).find(is_code).map_or(text.len(), |line| line + 1);
    let first_statement = |block: Node<'_>| {
        block.named_children(&mut block.walk()).find(|child| !is_comment(*child)).map(|first| first.start_position())
    };
    let mut found = Vec::new();
    visit(parsed, start..end, |node, parent| {
        let position = node.start_position();
        let column = match parent.kind() {
            "module" => Some(0),
            "block" => first_statement(parent).map(|first| first.column),
            _ => None,
        };
        let is_statement = node.is_named() && !is_comment(node) && text.opens_line(node.start_byte());
        if node.kind() == "block" && first_statement(node).is_none()
            || is_statement && column.is_some_and(|column| column != position.column)
        {
            found.push(position.row);
        }
    });
    found.into_iter().min()
}
