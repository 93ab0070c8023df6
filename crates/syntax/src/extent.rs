//! The lines of a statement or member: from its doc comment and decorators to its last token.

use std::ops::Range;

use tree_sitter::Node;

use crate::{language::is_comment, parse::Parsed};

/// A comment that opens so documents whatever follows. Any other documents only a definition.
const DOC_OPENERS: [&str; 2] = ["/**", "///"];
/// A comment that opens so is about the file.
const FILE_OPENERS: [&str; 6] = ["//!", "/*!", "#!", "/// <reference", "# -*-", "//go:build"];

pub struct Extent {
    pub lines: Range<usize>,
    bytes: Range<usize>,
}

impl Extent {
    pub fn of(parsed: &Parsed, member: Node, is_definition: bool) -> Self {
        let start = start_of(parsed, member, is_definition);
        let end = end_of(parsed, member).max(start + 1);
        Self { lines: parsed.text.line_of(start)..parsed.text.line_of(end - 1) + 1, bytes: start..end }
    }

    /// Whether its lines hold nothing else but separators, and comments that end with them.
    pub fn has_own_lines(&self, parsed: &Parsed) -> bool {
        let text = &parsed.text;
        let (first, last) = (text.start(self.lines.start), text.start(self.lines.end));
        let is_filler = |bytes: Range<usize>, separators: &[u8]| {
            let mut offset = text.skip_space(bytes.start.min(last));
            while offset < bytes.end {
                let end = match aside_at(parsed, offset) {
                    Some(aside) if is_comment(aside) && first <= aside.start_byte() && aside.end_byte() <= last => {
                        aside.end_byte()
                    }
                    _ if separators.contains(&text.string.as_bytes()[offset]) => offset + 1,
                    _ => return false,
                };
                offset = text.skip_space(end);
            }
            true
        };
        is_filler(first..self.bytes.start, b";") && is_filler(self.bytes.end..last, b",;")
    }
}

fn aside_at(parsed: &Parsed, offset: usize) -> Option<Node<'_>> {
    aside_in(parsed, parsed.root(), offset)
}

/// The comment below `node` that holds the byte at `offset`, or the decorator that starts or ends with it.
pub fn aside_in<'t>(parsed: &Parsed, mut node: Node<'t>, offset: usize) -> Option<Node<'t>> {
    let token = node.descendant_for_byte_range(offset, offset + 1)?;
    while node != token {
        node = node.child_with_descendant(token)?;
        let is_edge = || node.start_byte() == offset || parsed.text.skip_space_back(node.end_byte()) == offset + 1;
        if is_comment(node) || parsed.language.is_decorator(node) && is_edge() {
            return Some(node);
        }
    }
    None
}

fn start_of(parsed: &Parsed, member: Node, is_definition: bool) -> usize {
    let text = &parsed.text;
    let mut start = text.skip_space(member.start_byte());
    // A decorator counts even beyond a comment that does not.
    let mut reached = start;
    while let Some(last) = text.skip_space_back(reached).checked_sub(1)
        && let Some(aside) = aside_at(parsed, last)
    {
        let opens_with = |openers: &[&str]| openers.iter().any(|opener| parsed.source(aside).starts_with(opener));
        let is_adjacent = reached == start && text.line_of(last) + 1 >= text.line_of(start);
        let is_doc = (is_definition || opens_with(&DOC_OPENERS)) && !opens_with(&FILE_OPENERS);
        reached = aside.start_byte();
        if parsed.language.is_decorator(aside) || is_adjacent && is_doc && text.opens_line(reached) {
            start = reached;
        }
    }
    start
}

/// A grammar with no closing token may put blank lines, or the comment of the next member, at the end of a node.
fn end_of(parsed: &Parsed, member: Node) -> usize {
    let indent = parsed.text.indent(member.start_position().row);
    let mut end = parsed.text.skip_space_back(member.end_byte());
    // In a style without semicolons, one that opens a line protects the statement after it.
    let last_line = parsed.text.line(member.end_position().row).trim();
    if last_line.len() > 1 && last_line.starts_with(';') && parsed.text.opens_line(end.saturating_sub(1)) {
        end = parsed.text.skip_space_back(end.saturating_sub(1));
    }
    while end > member.start_byte()
        && let Some(aside) = aside_at(parsed, end - 1)
        && is_comment(aside)
        && aside.start_position().column <= indent
    {
        end = parsed.text.skip_space_back(aside.start_byte());
    }
    end
}
