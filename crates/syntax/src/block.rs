//! The block that a line stands for, or why it is not safe to take one.

use std::ops::Range;

use hashline_core::syntax::Obstacle;
use tree_sitter::Node;

use crate::{
    extent::{Extent, aside_in},
    headings,
    language::{Outline, is_comment},
    parse::Parsed,
    tags,
};

pub fn at(parsed: &Parsed, line: usize) -> Result<Range<usize>, Obstacle> {
    if parsed.text.is_blank(line) {
        return Err(Obstacle::NoBlock);
    }
    if let Outline::Headings = parsed.language.outline
        && let Some(section) = headings::all(parsed).into_iter().find(|section| section.line == line)
    {
        return Ok(section.extent);
    }
    let (member, is_in_error) = outermost(parsed, line).ok_or(Obstacle::NoBlock)?;
    let lines = member.start_position().row..member.end_position().row + 1;
    let is_definition = tags::within(parsed, lines).iter().any(|tag| tag.member == member);
    let extent = Extent::of(parsed, member, is_definition);
    if is_in_error || parsed.root().has_error() && is_in_doubt(parsed, member, extent.lines.end) {
        Err(Obstacle::InDoubt(extent.lines))
    } else if extent.has_own_lines(parsed) {
        Ok(extent.lines)
    } else {
        Err(Obstacle::SharesLine(extent.lines))
    }
}

/// The first member in reading order that opens on `line`, and whether it lies inside an error.
fn outermost(parsed: &Parsed, line: usize) -> Option<(Node<'_>, bool)> {
    let language = parsed.language;
    let named_here = tags::within(parsed, line..line + 1);
    let (start, end) = (parsed.text.start(line), parsed.text.start(line + 1));
    let mut pending = vec![(parsed.root(), false, false)];
    while let Some((node, is_member, is_in_error)) = pending.pop() {
        if is_member && (opens_on(parsed, node, line) || named_here.iter().any(|tag| tag.member == node)) {
            let mut from_here = std::iter::successors(Some(node), Node::next_named_sibling);
            let decorated = from_here.find(|node| !language.is_decorator(*node) && !is_comment(*node))?;
            return Some((decorated, is_in_error));
        }
        let from = pending.len();
        pending.extend(
            node.named_children(&mut node.walk())
                .skip_while(|child| child.end_byte() <= start)
                .take_while(|child| child.start_byte() < end)
                .map(|child| (child, language.is_member(child, node), is_in_error || node.is_error())),
        );
        pending[from..].reverse();
    }
    None
}

/// Whether `member`, one of the decorators in it or what they decorate starts on `line`.
fn opens_on(parsed: &Parsed, member: Node, line: usize) -> bool {
    let text = &parsed.text;
    let mut offset = text.skip_space(member.start_byte());
    while offset < text.start(line)
        && let Some(aside) = aside_in(parsed, member, offset)
    {
        offset = text.skip_space(aside.end_byte());
    }
    offset < member.end_byte()
        && text.line_of(offset) == line
        && !aside_in(parsed, member, offset).is_some_and(is_comment)
}

/// For a file with errors. A bracket too many or too few can end a member at the wrong place and leave the error far
/// from it, so the indentation must agree with the tree.
fn is_in_doubt(parsed: &Parsed, member: Node, end: usize) -> bool {
    let text = &parsed.text;
    let indent = text.indent(member.start_position().row);
    let last_indent = text.indent(end - 1);
    let closes = text.line(end - 1).trim_start().starts_with(['}', ']', ')']);
    let next = (end..text.len()).find(|&line| !text.is_blank(line));
    let mut neighbours = [member.prev_sibling(), member.next_sibling()].into_iter().flatten();
    member.has_error()
        || neighbours.any(|neighbour| neighbour.is_error() || neighbour.is_missing())
        || last_indent < indent
        || closes && last_indent > indent
        || next.is_some_and(|next| text.indent(next) > indent)
}
