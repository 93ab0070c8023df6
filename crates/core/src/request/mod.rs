//! Tool arguments, as models really send them, to one checked shape.

mod dialect;
mod edit;
mod fields;
mod target;

use serde_json::Value;

use self::fields::Fields;
pub use self::{
    dialect::{Dialect, OPS},
    edit::{Destination, EditRequest, Item, Op},
    target::{Edge, Named, Span, abridged},
};
use crate::{
    call::{Call, Refusal},
    encoding::Charset,
    limits::{MAX_GREP_CONTEXT, MAX_UNDO_STEPS},
    problem::{Fault, Malformed, Problem, Tool},
    refuse::refuse_plainly,
};

#[derive(Clone, Debug)]
pub struct ReadRequest {
    pub path: String,
    pub(crate) offset: Option<usize>,
    pub(crate) limit: Option<usize>,
    pub(crate) column: Option<usize>,
    pub(crate) charset: Option<Charset>,
    pub(crate) outline: bool,
    pub(crate) symbol: Option<String>,
}

impl ReadRequest {
    pub fn parse(json: &str, call: &Call) -> Result<Self, Refusal> {
        parse(Tool::Read, json, call, |mut fields| {
            let charset = |label: String| Charset::for_label(&label).ok_or(Malformed::UnknownEncoding(label));
            Ok(Self {
                path: fields.path()?.ok_or(Malformed::Missing("file_path"))?,
                offset: fields.positive("offset")?,
                limit: fields.positive("limit")?,
                column: fields.positive("column")?,
                charset: fields.text("encoding")?.map(charset).transpose()?,
                outline: fields.flag("outline")?,
                symbol: fields.text("symbol")?.filter(|name| !name.trim().is_empty()),
            })
        })
    }
}

#[derive(Clone, Debug)]
pub struct GrepRequest {
    pub pattern: String,
    pub path: Option<String>,
    pub include: Option<String>,
    pub(crate) context: usize,
}

impl GrepRequest {
    pub fn parse(json: &str, call: &Call) -> Result<Self, Refusal> {
        parse(Tool::Grep, json, call, |mut fields| {
            let include = fields.text("include")?;
            if include.as_deref().is_some_and(|glob| !is_one_positive_glob(glob)) {
                return Err(Malformed::BadInclude.into());
            }
            Ok(Self {
                pattern: fields.text("pattern")?.ok_or(Malformed::Missing("pattern"))?,
                path: fields.path()?,
                include,
                context: fields.count("context")?.unwrap_or(0).min(MAX_GREP_CONTEXT),
            })
        })
    }

    /// The refusal for a pattern or glob that the matcher rejected with `cause`.
    pub fn rejected(cause: String, call: &Call) -> Refusal {
        let problem =
            Problem::BadRequest { tool: Tool::Grep, cause: Malformed::BadPattern(cause), shape: String::new() };
        refuse_plainly(problem.into(), call)
    }
}

fn is_one_positive_glob(glob: &str) -> bool {
    let mut depth = 0usize;
    !glob.starts_with('!')
        && glob.chars().all(|character| {
            depth = (depth + usize::from(character == '{')).saturating_sub(usize::from(character == '}'));
            character != ',' || depth > 0
        })
}

#[derive(Clone, Debug)]
pub struct UndoRequest {
    pub path: Option<String>,
    pub(crate) steps: usize,
}

impl UndoRequest {
    pub fn parse(json: &str, call: &Call) -> Result<Self, Refusal> {
        parse(Tool::Undo, json, call, |mut fields| {
            let request =
                Self { path: fields.path()?, steps: fields.positive("steps")?.unwrap_or(1).min(MAX_UNDO_STEPS) };
            fields.drop_host_fields();
            fields.finish()?;
            Ok(request)
        })
    }
}

/// Why a request was not taken.
enum Rejection {
    Malformed { cause: Malformed, item: Option<usize> },
    Other(Problem),
}

impl From<Malformed> for Rejection {
    fn from(cause: Malformed) -> Self {
        Self::Malformed { cause, item: None }
    }
}

fn parse<T>(
    tool: Tool,
    json: &str,
    call: &Call,
    read: impl FnOnce(Fields) -> Result<T, Rejection>,
) -> Result<T, Refusal> {
    let root = dialect::decode(json).and_then(dialect::object);
    root.map_err(Rejection::from).and_then(|root| read(Fields::new(root))).map_err(|rejection| {
        let fault = match rejection {
            Rejection::Other(problem) => problem.into(),
            Rejection::Malformed { cause, item } => {
                let shape = serde_json::from_str(json).map(|value| shape_of(&value, 3)).unwrap_or_default();
                Fault { item, ..Problem::BadRequest { tool, cause, shape }.into() }
            }
        };
        refuse_plainly(fault, call)
    })
}

/// The keys and types of `value`, without its content.
fn shape_of(value: &Value, depth: usize) -> String {
    let list = |parts: Vec<String>, total: usize| parts.join(", ") + if total > parts.len() { ", …" } else { "" };
    match value {
        Value::Object(map) if depth > 0 => {
            let field =
                |(key, value): (&String, _)| format!("{}: {}", target::abridged(key), shape_of(value, depth - 1));
            format!("{{{}}}", list(map.iter().take(10).map(field).collect(), map.len()))
        }
        Value::Array(items) if depth > 0 => {
            format!("[{}]", list(items.iter().take(3).map(|item| shape_of(item, depth - 1)).collect(), items.len()))
        }
        Value::Object(_) => "object".into(),
        Value::Array(_) => "array".into(),
        Value::String(_) => "string".into(),
        Value::Number(_) => "number".into(),
        Value::Bool(_) => "boolean".into(),
        Value::Null => "null".into(),
    }
}
