//! Typed access to a JSON object. Each field is taken once, so what is left over was not asked for.

use serde_json::{Map, Value};

use super::target::abridged;
use crate::problem::{Kind, Malformed};

/// What models put in a field that they do not use.
pub fn is_placeholder(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(map) => map.is_empty(),
        _ => false,
    }
}

pub struct Fields(pub Map<String, Value>);

impl Fields {
    pub fn new(map: Map<String, Value>) -> Self {
        Self(map)
    }

    /// A placeholder counts as absent.
    pub fn take(&mut self, field: &str) -> Option<Value> {
        self.0.shift_remove(field).filter(|value| !is_placeholder(value))
    }

    pub fn has(&self, field: &str) -> bool {
        self.0.get(field).is_some_and(|value| !is_placeholder(value))
    }

    pub fn text(&mut self, field: &'static str) -> Result<Option<String>, Malformed> {
        match self.take(field) {
            None => Ok(None),
            Some(Value::String(text)) => Ok(Some(text)),
            Some(_) => Err(Malformed::WrongType { field, expected: Kind::Text }),
        }
    }

    pub fn flag(&mut self, field: &'static str) -> Result<bool, Malformed> {
        let wrong = Malformed::WrongType { field, expected: Kind::Flag };
        self.take(field).map_or(Ok(false), |value| value.as_bool().ok_or(wrong))
    }

    pub fn integer(&mut self, field: &'static str, expected: Kind) -> Result<Option<i64>, Malformed> {
        let Some(value) = self.take(field) else { return Ok(None) };
        let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
        let whole = number.filter(|number| number.fract() == 0.0).map(|number| number as i64);
        whole.map(Some).ok_or(Malformed::WrongType { field, expected })
    }

    pub fn count(&mut self, field: &'static str) -> Result<Option<usize>, Malformed> {
        let expected = Kind::PositiveInteger;
        let to_count = |number: i64| {
            usize::try_from(number.min(u32::MAX.into())).map_err(|_| Malformed::WrongType { field, expected })
        };
        self.integer(field, expected)?.map(to_count).transpose()
    }

    pub fn positive(&mut self, field: &'static str) -> Result<Option<usize>, Malformed> {
        match self.count(field)? {
            Some(0) => Err(Malformed::WrongType { field, expected: Kind::PositiveInteger }),
            count => Ok(count),
        }
    }

    /// `file_path` or `path`.
    pub fn path(&mut self) -> Result<Option<String>, Malformed> {
        match (self.text("file_path")?, self.text("path")?) {
            (Some(one), Some(other)) if one != other => Err(Malformed::Conflict("file_path".into())),
            (one, other) => Ok(one.or(other).filter(|path| !path.trim().is_empty())),
        }
    }

    /// The host reads these two itself.
    pub fn drop_host_fields(&mut self) {
        self.take("sandbox_permissions");
        self.take("justification");
    }

    pub fn finish(self) -> Result<(), Malformed> {
        let left = self.0.iter().filter(|(_, value)| !is_placeholder(value));
        let keys: Vec<String> = left.take(10).map(|(key, _)| abridged(key)).collect();
        if keys.is_empty() { Ok(()) } else { Err(Malformed::Unexpected(keys)) }
    }
}
