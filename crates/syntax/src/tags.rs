//! Runs a language's tag query: which nodes define something, and under what name.

use std::ops::Range;

use tree_sitter::{CaptureQuantifier, Node, Query, QueryCursor, StreamingIterator};

use crate::{
    language::{Language, Outline},
    parse::Parsed,
};

/// A definition nested deeper is not looked for.
const MAX_DEPTH: u32 = 64;
/// The fields that lead from a qualified or decorated name to its parts, in order.
const NAME_FIELDS: [&str; 6] = ["scope", "object", "name", "property", "type", "declarator"];
/// Kinds that hold a name's parts as plain children.
const NAME_WRAPPERS: [&str; 4] =
    ["pointer_type", "parenthesized_declarator", "reference_declarator", "nested_namespace_specifier"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// What is defined inside it is local.
    Function,
    /// It adds members to a type that is defined elsewhere.
    Implementation,
    Other,
}

pub struct Tag<'t> {
    pub kind: Kind,
    pub node: Node<'t>,
    /// The statement or member that the definition makes up, with its `export` or `template`.
    pub member: Node<'t>,
    /// Qualifiers, then the name. Never empty.
    pub path: Vec<Node<'t>>,
    /// The line of the name.
    pub line: usize,
}

fn compile(language: &Language) -> Option<Query> {
    let Outline::Tags(parts) = language.outline else { return None };
    let mut query = Query::new(&(language.grammar)(), &parts.concat()).ok()?;
    for pattern in 0..query.pattern_count() {
        let mut captures = query.capture_names().iter().zip(query.capture_quantifiers(pattern));
        if !captures.any(|(name, count)| name.starts_with("definition.") && *count != CaptureQuantifier::Zero) {
            query.disable_pattern(pattern);
        }
    }
    Some(query)
}

/// The definitions whose name is on one of `lines`, local ones too. One may be found twice.
pub fn within(parsed: &Parsed, lines: Range<usize>) -> Vec<Tag<'_>> {
    let language = parsed.language;
    let Some(query) = language.query.get_or_init(|| compile(language)) else { return Vec::new() };
    let mut cursor = QueryCursor::new();
    cursor.set_max_start_depth(Some(MAX_DEPTH));
    cursor.set_byte_range(parsed.text.start(lines.start)..parsed.text.start(lines.end));
    let mut matches = cursor.matches(query, parsed.root(), parsed.text.string.as_bytes());
    let mut tags = Vec::new();
    while let Some(found) = matches.next() {
        let (mut definition, mut path) = (None, Vec::new());
        for capture in found.captures() {
            match query.capture_names()[capture.index as usize] {
                "scope" | "name" => push_parts(parsed, capture.node, &mut path),
                "definition.function" | "definition.method" => definition = Some((Kind::Function, capture.node)),
                "definition.implementation" => definition = Some((Kind::Implementation, capture.node)),
                other if other.starts_with("definition.") => definition = Some((Kind::Other, capture.node)),
                _ => {}
            }
        }
        if let (Some((kind, node)), Some(line)) = (definition, path.last().map(|name| name.start_position().row))
            && lines.contains(&line)
        {
            tags.push(Tag { kind, node, member: member_around(language, node), path, line });
        }
    }
    tags
}

/// `a::B<T>::c` has the parts `a`, `B` and `c`.
fn push_parts<'t>(parsed: &Parsed, name: Node<'t>, path: &mut Vec<Node<'t>>) {
    let mut pending = vec![name];
    while let Some(node) = pending.pop() {
        let parts: Vec<_> = match node.kind() {
            "operator_cast" => Vec::new(),
            kind if NAME_WRAPPERS.contains(&kind) => node.named_children(&mut node.walk()).collect(),
            _ => NAME_FIELDS.iter().filter_map(|field| node.child_by_field_name(field)).collect(),
        };
        if parts.is_empty() && !["", "prototype"].contains(&parsed.source(node)) {
            path.push(node);
        }
        pending.extend(parts.into_iter().rev());
    }
}

fn member_around<'t>(language: &Language, mut node: Node<'t>) -> Node<'t> {
    while let Some(parent) = node.parent() {
        let stops = if language.is_member(node, parent) {
            !is_group_of_one(language, node, parent)
        } else {
            // One of `a = 1, b = 2` is not the whole statement.
            let mut neighbours = [node.prev_named_sibling(), node.next_named_sibling()].into_iter().flatten();
            neighbours.any(|neighbour| neighbour.kind_id() == node.kind_id())
        };
        if stops {
            break;
        }
        node = parent;
    }
    node
}

/// As in Go's `type A int`, where `type (` would open a list.
fn is_group_of_one(language: &Language, node: Node, list: Node) -> bool {
    list.named_child_count() == 1
        && list.end_byte() == node.end_byte()
        && list.parent().is_some_and(|outer| language.is_list(outer))
}
