//! How a request names lines: one anchor, a range, or an edge of the file.

use serde::Serialize;
use serde_json::Value;

use super::fields::Fields;
use crate::{
    anchor::{self, Anchor},
    problem::{Kind, Malformed},
};

/// An anchor as it was sent, which may be no anchor at all.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Named {
    /// For messages.
    #[serde(skip)]
    pub written: String,
    pub anchor: Option<Anchor>,
    pub number: Option<u32>,
    /// The text of a pasted row.
    #[serde(skip)]
    pub quoted: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Span {
    pub first: Named,
    /// `None` for one line.
    pub last: Option<Named>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub enum Edge {
    Start,
    End,
    Before(Named),
    After(Named),
}

/// Enough of a client's text to recognise it in a message, on one line.
pub fn abridged(text: &str) -> String {
    let short: String =
        text.chars().take(40).map(|character| if character.is_control() { ' ' } else { character }).collect();
    if text.chars().nth(40).is_some() { short + "…" } else { short }
}

impl Named {
    fn parse(text: &str) -> Self {
        let text = text.trim_start().trim_start_matches('>').trim_start();
        let number = anchor::take_number(text).map(|(number, _)| number);
        match Anchor::take(text).filter(|(_, rest)| rest.trim().is_empty() || rest.starts_with('|')) {
            Some((anchor, rest)) => Self {
                written: text[..text.len() - rest.len()].into(),
                anchor: Some(anchor),
                number,
                quoted: rest.strip_prefix('|').unwrap_or("").trim().into(),
            },
            None => Self { written: abridged(text.trim()), anchor: None, number, quoted: String::new() },
        }
    }

    pub fn is_bare_number(&self) -> bool {
        self.number.is_some() && self.written.bytes().all(|byte| byte.is_ascii_digit())
    }
}

impl Span {
    fn parse(text: &str) -> Self {
        let range = text.split_once('-').map(|(first, last)| (first.trim(), last.trim())).filter(|(first, last)| {
            // In `12ask|-14px`, the dash is the row's own text.
            let is_row_text = first.ends_with('|') && !last.ends_with('|');
            let (first, last) = (Named::parse(first), Named::parse(last));
            let is_plain =
                |named: &Named| named.is_bare_number() || (named.anchor.is_some() && named.quoted.is_empty());
            !is_row_text && is_plain(&first) && last.number.is_some()
        });
        match range {
            Some((first, last)) => Self::between(Named::parse(first), Named::parse(last)),
            None => Self { first: Named::parse(text), last: None },
        }
    }

    fn between(first: Named, last: Named) -> Self {
        let is_one_line = first.anchor.is_some() && first.anchor == last.anchor;
        Self { first, last: (!is_one_line).then_some(last) }
    }

    pub fn written(&self) -> String {
        match &self.last {
            Some(last) => format!("{}-{}", self.first.written, last.written),
            None => self.first.written.clone(),
        }
    }

    /// Takes `anchor`, or `start_anchor` and `end_anchor`.
    pub(super) fn take(fields: &mut Fields) -> Result<Option<Self>, Malformed> {
        let whole = take_text(fields, "anchor")?.map(|text| Self::parse(&text));
        let start = take_text(fields, "start_anchor")?.map(|text| one_anchor(&text, "start_anchor")).transpose()?;
        let end = take_text(fields, "end_anchor")?.map(|text| one_anchor(&text, "end_anchor")).transpose()?;
        let same = |one: &Named, other: &Named| (one.anchor, one.number) == (other.anchor, other.number);
        let conflict = || Malformed::Conflict("anchor".into());
        match (whole, start, end) {
            (None, None, None) => Ok(None),
            (None, Some(first), Some(last)) => Ok(Some(Self::between(first, last))),
            (None, Some(_), None) => Err(Malformed::Missing("end_anchor")),
            (None, None, Some(_)) => Err(Malformed::Missing("start_anchor")),
            (Some(whole), Some(start), _) if !same(&whole.first, &start) => Err(conflict()),
            (Some(Self { last: Some(last), .. }), _, Some(end)) if !same(&last, &end) => Err(conflict()),
            (Some(whole), _, Some(end)) => Ok(Some(Self::between(whole.first, end))),
            (Some(whole), _, None) => Ok(Some(whole)),
        }
    }
}

impl Edge {
    /// `side` is [`Edge::Before`] or [`Edge::After`].
    pub(super) fn take(
        fields: &mut Fields,
        field: &'static str,
        side: fn(Named) -> Self,
    ) -> Result<Option<Self>, Malformed> {
        let edge = |text: String| match text.trim() {
            "start" => Ok(Self::Start),
            "end" => Ok(Self::End),
            text => one_anchor(text, field).map(side),
        };
        take_text(fields, field)?.map(edge).transpose()
    }
}

fn one_anchor(text: &str, field: &'static str) -> Result<Named, Malformed> {
    match Span::parse(text) {
        Span { first, last: None } => Ok(first),
        _ => Err(Malformed::NotOneAnchor(field)),
    }
}

/// A number is taken too, so that its refusal can show the row with that number.
fn take_text(fields: &mut Fields, field: &'static str) -> Result<Option<String>, Malformed> {
    match fields.take(field) {
        None => Ok(None),
        Some(Value::Number(number)) => Ok(Some(number.to_string())),
        Some(Value::String(text)) if text.trim().contains('\n') => Err(Malformed::NotOneAnchor(field)),
        Some(Value::String(text)) => Ok(Some(text)),
        Some(_) => Err(Malformed::WrongType { field, expected: Kind::Text }),
    }
}
