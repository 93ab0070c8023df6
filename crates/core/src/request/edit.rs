//! The checked shape of an `edit` call.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::Value;

use super::{
    Rejection,
    dialect::{Dialect, Form, Recovery},
    fields::Fields,
    target::{Edge, Span},
};
use crate::{
    call::{Call, Refusal},
    limits::{MAX_INDENT_LEVELS, MAX_ITEMS, MAX_NEW_TEXT_BYTES},
    problem::{Kind, Limit, Malformed, Problem, Tool},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Destination {
    /// An index into [`EditRequest::paths`].
    pub path: usize,
    pub edge: Edge,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum Op {
    /// Empty text deletes the lines.
    Replace {
        span: Span,
        text: String,
    },
    Delete {
        span: Span,
    },
    Insert {
        edge: Edge,
        text: String,
    },
    /// With no span, the host's literal replacement.
    Within {
        span: Option<Span>,
        old: String,
        new: String,
        all: bool,
    },
    Transfer {
        span: Span,
        to: Destination,
        keeps_source: bool,
    },
    Indent {
        span: Span,
        levels: i64,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Item {
    /// An index into [`EditRequest::paths`].
    pub path: usize,
    pub op: Op,
    /// The anchor stands for the syntax node that starts on its line.
    pub block: bool,
}

#[derive(Clone, Debug)]
pub struct EditRequest {
    /// Every file that the call names, once for each spelling.
    pub paths: Vec<String>,
    pub(crate) items: Vec<Item>,
    pub(crate) dialects: BTreeSet<Dialect>,
}

impl EditRequest {
    pub fn parse(json: &str, call: &Call) -> Result<Self, Refusal> {
        super::parse(Tool::Edit, json, call, |root| {
            let mut recovery = Recovery::default();
            let form = recovery.form(root)?;
            let mut request = Self { paths: Vec::new(), items: Vec::new(), dialects: recovery.dialects };
            match form {
                Form::Short(fields) => request.add_short(fields, call)?,
                Form::Batch { items, .. } if items.len() > MAX_ITEMS => {
                    return Err(Rejection::Other(Problem::TooLarge(Limit::Items)));
                }
                Form::Batch { mut root, items } => {
                    let path = root.path()?;
                    root.finish()?;
                    for (index, fields) in items.into_iter().enumerate() {
                        let rejected = |cause| Rejection::Malformed { cause, item: Some(index) };
                        request.add_item(fields, path.as_deref()).map_err(rejected)?;
                    }
                }
            }
            if request.items.iter().filter_map(|item| item.op.new_text()).map(str::len).sum::<usize>()
                > MAX_NEW_TEXT_BYTES
            {
                return Err(Rejection::Other(Problem::TooLarge(Limit::NewText)));
            }
            Ok(request)
        })
    }

    /// Whether the call is the host's literal replacement, which depends on what the host has observed.
    pub fn is_literal(&self) -> bool {
        self.items.iter().any(|item| matches!(item.op, Op::Within { span: None, .. }))
    }

    fn add_short(&mut self, mut fields: Fields, call: &Call) -> Result<(), Malformed> {
        let path = fields.path()?.ok_or(Malformed::Missing("file_path"))?;
        let (span, old) = (Span::take(&mut fields)?, fields.text("old_text")?);
        let (all, block) = (fields.flag("replace_all")?, fields.flag("block")?);
        let mut new_string = || new_text(&mut fields, "new_string");
        let op = match (span, old) {
            (None, None) => return Err(Malformed::NoEdits),
            (None, Some(_)) if block => return Err(Malformed::Missing("anchor")),
            (None, Some(_)) if !call.takes_literals() => return Err(Malformed::LiteralWithoutAnchor),
            (Some(_), None) if all => return Err(Malformed::Missing("old_string")),
            (Some(span), None) => Op::Replace { span, text: new_string()? },
            (span, Some(old)) => Op::Within { span, old, new: new_string()?, all },
        };
        // The host's own edit passes over fields that it does not know.
        if !matches!(op, Op::Within { span: None, .. }) {
            fields.finish()?;
        }
        let path = self.intern(path);
        self.items.push(Item { path, op, block });
        Ok(())
    }

    fn add_item(&mut self, mut fields: Fields, root_path: Option<&str>) -> Result<(), Malformed> {
        let path = fields.path()?.or(root_path.map(Into::into)).ok_or(Malformed::Missing("file_path"))?;
        let path = self.intern(path);
        let name = fields.text("op")?.ok_or(Malformed::Missing("op"))?;
        let span = |fields: &mut Fields| Span::take(fields)?.ok_or(Malformed::Missing("anchor"));
        let op = match name.as_str() {
            "set_line" | "replace_lines" => {
                Op::Replace { span: span(&mut fields)?, text: new_text(&mut fields, "new_text")? }
            }
            "delete" => Op::Delete { span: span(&mut fields)? },
            "insert_after" | "insert_before" => {
                let side = if name == "insert_after" { Edge::After } else { Edge::Before };
                let edge = Edge::take(&mut fields, "anchor", side)?.ok_or(Malformed::Missing("anchor"))?;
                match new_text(&mut fields, "new_text")? {
                    text if text.is_empty() => return Err(Malformed::EmptyInsert),
                    text => Op::Insert { edge, text },
                }
            }
            "replace_within" => Op::Within {
                span: Some(span(&mut fields)?),
                old: fields.text("old_text")?.ok_or(Malformed::Missing("old_text"))?,
                new: new_text(&mut fields, "new_text")?,
                all: fields.flag("replace_all")?,
            },
            "move" | "copy" => {
                let edge = match (
                    Edge::take(&mut fields, "after", Edge::After)?,
                    Edge::take(&mut fields, "before", Edge::Before)?,
                ) {
                    (Some(edge), None) | (None, Some(edge)) => edge,
                    (None, None) => return Err(Malformed::Missing("after / before")),
                    (Some(_), Some(_)) => return Err(Malformed::Conflict("after / before".into())),
                };
                let to =
                    Destination { path: fields.text("to_file")?.map_or(path, |to_file| self.intern(to_file)), edge };
                Op::Transfer { span: span(&mut fields)?, to, keeps_source: name == "copy" }
            }
            "indent" => {
                let levels = fields.integer("by", Kind::Levels)?.ok_or(Malformed::Missing("by"))?;
                if levels == 0 || !(-MAX_INDENT_LEVELS..=MAX_INDENT_LEVELS).contains(&levels) {
                    return Err(Malformed::WrongType { field: "by", expected: Kind::Levels });
                }
                Op::Indent { span: span(&mut fields)?, levels }
            }
            _ => return Err(Malformed::UnknownOp),
        };
        let block = fields.flag("block")?;
        fields.finish()?;
        self.items.push(Item { path, op, block });
        Ok(())
    }

    fn intern(&mut self, path: String) -> usize {
        self.paths.iter().position(|known| *known == path).unwrap_or_else(|| {
            self.paths.push(path);
            self.paths.len() - 1
        })
    }
}

impl Op {
    pub(crate) fn new_text(&self) -> Option<&str> {
        match self {
            Self::Replace { text, .. } | Self::Insert { text, .. } | Self::Within { new: text, .. } => Some(text),
            Self::Delete { .. } | Self::Transfer { .. } | Self::Indent { .. } => None,
        }
    }
}

/// `name` is what this form of the call names the field.
fn new_text(fields: &mut Fields, name: &'static str) -> Result<String, Malformed> {
    match fields.0.shift_remove("new_text") {
        Some(Value::String(text)) => Ok(text),
        Some(_) => Err(Malformed::WrongType { field: name, expected: Kind::Text }),
        None => Err(Malformed::MissingText(name)),
    }
}
