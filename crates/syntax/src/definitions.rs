//! A file's definitions under their qualified names, without those that are local to a function.

use std::{cmp::Reverse, collections::HashSet};

use hashline_core::syntax::Definition;
use tree_sitter::Node;

use crate::{
    extent::Extent,
    parse::Parsed,
    tags::{self, Kind, Tag},
};

pub fn all(parsed: &Parsed) -> Vec<Definition> {
    let mut tags = tags::within(parsed, 0..parsed.text.len());
    tags.sort_by_key(|tag| (tag.member.start_byte(), Reverse(tag.member.end_byte()), tag.kind));
    let mut named = HashSet::new();
    tags.retain(|tag| named.insert(tag.path.last().map(Node::id)));

    let mut definitions = Vec::new();
    let mut open: Vec<(&Tag, Vec<String>)> = Vec::new();
    for tag in &tags {
        let is_outside = |outer: &Tag| outer.member.end_byte() <= tag.member.start_byte();
        while open
            .pop_if(|(outer, _)| is_outside(outer) || outer.member == tag.member && outer.kind != Kind::Function)
            .is_some()
        {}
        let mut names = match open.last() {
            Some((outer, _)) if outer.kind == Kind::Function => continue,
            Some((_, names)) => names.clone(),
            None => Vec::new(),
        };
        let outer_len = names.len();
        names.extend(tag.path.iter().map(|part| name_of(parsed, *part)));
        open.push((tag, names.clone()));
        if tag.kind == Kind::Implementation {
            // Its members go by the type's name, but that name alone means the type.
            names.splice(outer_len.., [header(parsed, tag.node)]);
        }
        definitions.push(Definition { names, line: tag.line, extent: Extent::of(parsed, tag.member, true).lines });
    }
    definitions.sort_by_key(|definition| definition.line);
    definitions.dedup();
    definitions
}

fn name_of(parsed: &Parsed, part: Node) -> String {
    let source = parsed.source(part);
    let name = match part.kind() {
        "string" => source.get(1..source.len() - 1),
        "operator_cast" => source.split('(').next(),
        _ => None,
    };
    name.unwrap_or(source).into()
}

/// `impl Display for Cart`
fn header(parsed: &Parsed, node: Node) -> String {
    let end = node.child_by_field_name("type").unwrap_or(node).end_byte();
    let header = parsed.text.string.get(node.start_byte()..end).unwrap_or_default();
    header.split_whitespace().collect::<Vec<_>>().join(" ")
}
