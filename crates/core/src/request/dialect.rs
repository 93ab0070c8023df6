//! Brings the shapes that models send for `edit` to a list of flat items, where there is only one reading.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::fields::{Fields, is_placeholder};
use crate::problem::{Kind, Malformed};

type Object = Map<String, Value>;

pub const OPS: [&str; 9] = [
    "set_line",
    "replace_lines",
    "insert_after",
    "insert_before",
    "delete",
    "replace_within",
    "move",
    "copy",
    "indent",
];
const ITEM_FIELDS: [&str; 12] = [
    "op",
    "anchor",
    "start_anchor",
    "end_anchor",
    "new_text",
    "old_text",
    "replace_all",
    "after",
    "before",
    "to_file",
    "by",
    "block",
];

/// A departure from the schema that was recovered. The result names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dialect {
    JsonString,
    SingleObject,
    RootOperation,
    NumericKeys,
    HoistedFields,
    NestedOperation,
    Duplicate,
    PathAlias,
    SwappedTextNames,
    ReversedRange,
    Placeholders,
}

pub enum Form {
    /// The host's call plus `anchor`, with its texts renamed to `old_text` and `new_text`.
    Short(Fields),
    Batch {
        root: Fields,
        items: Vec<Fields>,
    },
}

pub fn decode(json: &str) -> Result<Value, Malformed> {
    serde_json::from_str(json).map_err(|error| {
        let message = error.to_string();
        let is_surrogate = message.contains("surrogate") || message.contains("hex escape");
        if is_surrogate { Malformed::LoneSurrogate } else { Malformed::NotAnObject }
    })
}

/// `value` as an object, which may have been sent as a JSON string.
pub fn object(value: Value) -> Result<Object, Malformed> {
    match value {
        Value::Object(map) => Ok(map),
        Value::String(json) => decode(&json).and_then(object),
        _ => Err(Malformed::NotAnObject),
    }
}

#[derive(Default)]
pub struct Recovery {
    pub dialects: BTreeSet<Dialect>,
}

impl Recovery {
    pub fn form(&mut self, mut root: Fields) -> Result<Form, Malformed> {
        root.drop_host_fields();
        let has_text_names = root.has("old_text") || root.has("new_text");
        let listed = self.listed(&mut root)?;
        let mut root = self.flat(root.0)?;
        if listed.is_empty() && !root.contains_key("op") {
            self.note_if(has_text_names, Dialect::SwappedTextNames);
            return Ok(Form::Short(Fields::new(root)));
        }
        let mut hoisted: Object = ITEM_FIELDS.iter().filter_map(|field| root.shift_remove_entry(*field)).collect();
        let items = if listed.is_empty() {
            self.dialects.insert(Dialect::RootOperation);
            vec![hoisted]
        } else {
            let fields = hoisted.len();
            hoisted.retain(|_, value| !is_placeholder(value));
            self.note_if(hoisted.len() < fields, Dialect::Placeholders);
            self.lower(hoisted, listed)?
        };
        Ok(Form::Batch { root: Fields::new(root), items: items.into_iter().map(Fields::new).collect() })
    }

    /// The items under `edits` or under numeric keys.
    fn listed(&mut self, root: &mut Fields) -> Result<Vec<Object>, Malformed> {
        let edits = root.take("edits").map(|edits| self.items(edits)).transpose()?.unwrap_or_default();
        let mut keys: Vec<(usize, String)> =
            root.0.keys().filter_map(|key| Some((key.parse().ok()?, key.clone()))).collect();
        keys.sort();
        let numbered: Vec<Value> = keys.iter().filter_map(|(_, key)| root.take(key)).collect();
        if numbered.is_empty() {
            return Ok(edits);
        }
        let numbered = self.items(Value::Array(numbered))?;
        self.dialects.insert(if edits.is_empty() { Dialect::NumericKeys } else { Dialect::Duplicate });
        if edits.is_empty() || edits == numbered { Ok(numbered) } else { Err(Malformed::Conflict("edits".into())) }
    }

    fn items(&mut self, edits: Value) -> Result<Vec<Object>, Malformed> {
        let not_items = |cause| match cause {
            Malformed::NotAnObject => Malformed::WrongType { field: "edits", expected: Kind::Items },
            other => other,
        };
        match edits {
            Value::String(json) => {
                self.dialects.insert(Dialect::JsonString);
                self.items(decode(&json).map_err(not_items)?)
            }
            Value::Array(items) => items
                .into_iter()
                .map(|item| {
                    self.note_if(item.is_string(), Dialect::JsonString);
                    let item = object(item).map_err(not_items)?;
                    self.note_if(
                        item.contains_key("old_string") || item.contains_key("new_string"),
                        Dialect::SwappedTextNames,
                    );
                    self.flat(item)
                })
                .collect(),
            item @ Value::Object(_) => {
                self.dialects.insert(Dialect::SingleObject);
                self.items(Value::Array(vec![item]))
            }
            _ => Err(not_items(Malformed::NotAnObject)),
        }
    }

    /// One object with one name for each field, and no placeholder but an empty `new_text`.
    fn flat(&mut self, object: Object) -> Result<Object, Malformed> {
        let mut flat = Object::new();
        for (key, value) in object {
            let name = match key.as_str() {
                "old_string" => "old_text",
                "new_string" => "new_text",
                "path" => "file_path",
                name => name,
            };
            if is_placeholder(&value) && !(name == "new_text" && value.is_string()) {
                self.note_if(!(value.is_boolean() && ["replace_all", "block"].contains(&name)), Dialect::Placeholders);
            } else if OPS.contains(&name) && value.is_object() {
                self.dialects.insert(Dialect::NestedOperation);
                merge(&mut flat, "op", name.into())?;
                for (field, value) in self.flat(self::object(value)?)? {
                    merge(&mut flat, &field, value)?;
                }
            } else {
                self.note_if(key == "path", Dialect::PathAlias);
                merge(&mut flat, name, value)?;
            }
        }
        Ok(flat)
    }

    /// Moves item fields that were sent at the root into the items.
    fn lower(&mut self, hoisted: Object, mut items: Vec<Object>) -> Result<Vec<Object>, Malformed> {
        let repeats = |item: &Object| hoisted.iter().all(|(field, value)| item.get(field) == Some(value));
        if hoisted.is_empty() {
            return Ok(items);
        }
        if items.iter().all(repeats) || (hoisted.contains_key("op") && hoisted.len() > 1 && items.iter().any(repeats)) {
            self.dialects.insert(Dialect::Duplicate);
            return Ok(items);
        }
        if items.len() > 1 && hoisted.keys().any(|field| field != "op") {
            return Err(Malformed::Unexpected(hoisted.keys().cloned().collect()));
        }
        self.dialects.insert(Dialect::HoistedFields);
        for item in &mut items {
            for (field, value) in &hoisted {
                // In an item, an empty text is a delete and no placeholder.
                if item.get(field).is_some_and(|own| own != value) {
                    return Err(Malformed::Conflict(field.clone()));
                }
                item.insert(field.clone(), value.clone());
            }
        }
        Ok(items)
    }

    fn note_if(&mut self, applies: bool, dialect: Dialect) {
        if applies {
            self.dialects.insert(dialect);
        }
    }
}

/// Sets a field that may have come under another name already. An empty text yields to a real one.
fn merge(object: &mut Object, field: &str, value: Value) -> Result<(), Malformed> {
    match object.get(field) {
        Some(held) if *held == value || is_placeholder(&value) => {}
        Some(held) if !is_placeholder(held) => return Err(Malformed::Conflict(super::target::abridged(field))),
        _ => drop(object.insert(field.into(), value)),
    }
    Ok(())
}
