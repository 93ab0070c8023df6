//! Headings with their sections. The grammar's own sections ignore underlined headings.

use hashline_core::syntax::Definition;
use tree_sitter::Node;

use crate::parse::Parsed;

pub fn all(parsed: &Parsed) -> Vec<Definition> {
    let text = &parsed.text;
    let end_before = |line| text.line_of(text.skip_space_back(text.start(line)).saturating_sub(1)) + 1;
    let mut sections: Vec<Definition> = Vec::new();
    // The level and index of each section that has not ended.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut pending = vec![parsed.root()];
    while let Some(node) = pending.pop() {
        if matches!(node.kind(), "document" | "section") {
            let from = pending.len();
            pending.extend(node.named_children(&mut node.walk()));
            pending[from..].reverse();
        } else if let Some(level) = level_of(node) {
            let line = node.start_position().row;
            while let Some((_, index)) = open.pop_if(|(outer, _)| *outer >= level) {
                sections[index].extent.end = end_before(line);
            }
            let mut names = open.last().map_or_else(Vec::new, |&(_, index)| sections[index].names.clone());
            names.push(title(parsed, node));
            open.push((level, sections.len()));
            sections.push(Definition { names, line, extent: line..end_before(text.len()) });
        }
    }
    sections
}

/// From the digit in a marker's kind, such as `atx_h2_marker`.
fn level_of(node: Node) -> Option<usize> {
    if !node.kind().ends_with("_heading") {
        return None;
    }
    let digit = node.named_children(&mut node.walk()).find_map(|child| child.kind().bytes().find(u8::is_ascii_digit));
    digit.map(|digit| usize::from(digit - b'0'))
}

fn title(parsed: &Parsed, heading: Node) -> String {
    let content = heading.child_by_field_name("heading_content").map_or("", |content| parsed.source(content));
    let mut words: Vec<_> = content.split_whitespace().collect();
    words.pop_if(|closing| closing.bytes().all(|byte| byte == b'#'));
    words.join(" ")
}
