//! `read` with `outline` or `symbol`.

use serde_json::json;

use super::{Session, read::Reading};
use crate::{
    call::Reply,
    page::Rows,
    problem::{Fault, Problem},
    request::abridged,
    syntax::Definition,
    wording::Voice,
};

/// A refusal for an unknown symbol shows this many with a similar name.
const SIMILAR_SHOWN: usize = 20;

impl Session {
    pub(super) fn read_definitions(&self, reading: Reading) -> Result<Reply, Box<Fault>> {
        let found = self.syntax.definitions(reading.file.source());
        let mut definitions = found.map_err(|obstacle| Problem::NoOutline(obstacle).in_file(0))?;
        let Some(symbol) = &reading.request.symbol else { return Ok(self.outline(reading, definitions, None)) };
        let mut matches = named(&definitions, symbol);
        if matches.is_empty() {
            let rows = similar(&definitions, symbol).take(SIMILAR_SHOWN).map(|line| line..line + 1);
            return Err(Problem::NoSymbol(abridged(symbol)).in_file(0).showing(rows).into());
        }
        // An offset goes on with a long definition, or picks one of several.
        let start = reading.request.offset.map(|offset| offset - 1).filter(|&start| start > 0);
        if let Some(picked) = start.and_then(|start| matches.iter().find(|found| found.extent.contains(&start))) {
            matches = vec![picked.clone()];
        }
        Ok(match &matches[..] {
            _ if reading.request.outline => {
                definitions.retain(|inner| matches.iter().any(|outer| outer.extent.contains(&inner.line)));
                self.outline(reading, definitions, None)
            }
            [only] => whole_definition(reading, only, start),
            _ => self.outline(reading, matches, Some(symbol)),
        })
    }

    /// `symbol` is the name that all of `definitions` answer to.
    fn outline(&self, mut reading: Reading, mut definitions: Vec<Definition>, symbol: Option<&str>) -> Reply {
        let start = reading.request.offset.unwrap_or(1) - 1;
        definitions.dedup_by_key(|definition| definition.line);
        let total = definitions.len();
        definitions.retain(|definition| definition.line >= start);
        let (mut rows, mut lines, mut extents) = (String::new(), Vec::new(), Vec::new());
        for Definition { line, extent, .. } in definitions.iter().take(reading.limit()) {
            let row_start = reading.page.text().len();
            if reading.page.rows(reading.file, *line..line + 1, Rows::default()) == *line {
                break;
            }
            rows.push_str(&reading.page.text()[row_start..]);
            if extent.len() > 1 {
                // A row never goes without its extent.
                reading.page.closing(&format!("[{}-{}]", extent.start + 1, extent.end));
            }
            lines.push(*line);
            extents.push([extent.start + 1, extent.end]);
        }
        reading.file.record.outline(&lines, self.viewer(reading.call));
        let next = definitions.get(lines.len()).map(|definition| definition.line);
        let footer = Voice::of(reading.call).outline_footer(&reading.file.document, total, symbol, next);
        let mut card = reading.card(start, &rows);
        (card["view"], card["extents"]) = ("outline".into(), json!(extents));
        if let Some(symbol) = &reading.request.symbol {
            card["symbol"] = symbol.as_str().into();
        }
        reading.finish(&footer, card)
    }
}

fn whole_definition(mut reading: Reading, definition: &Definition, start: Option<usize>) -> Reply {
    let extent = &definition.extent;
    let (shown, mut card) =
        reading.window(start.filter(|start| extent.contains(start)).unwrap_or(extent.start)..extent.end);
    (card["view"], card["symbol"]) = ("symbol".into(), definition.names.join(".").into());
    let footer = Voice::of(reading.call).symbol_footer(&reading.file.document, extent, shown);
    reading.finish(&footer, card)
}

/// A name with the marks that languages put between its parts, and around it, made alike.
fn plain(name: &str) -> String {
    let name = name.trim().trim_end_matches("()");
    let name = name.trim_start_matches('#').strip_prefix(' ').unwrap_or(name);
    name.replace("::", ".").replace("->", ".").replace('#', ".")
}

/// The definitions whose qualified name ends in `symbol`. One that lies in another, as a constructor does, is left out.
fn named(definitions: &[Definition], symbol: &str) -> Vec<Definition> {
    let symbol = plain(symbol);
    let answers = |definition: &&Definition| {
        let mut rest = symbol.as_str();
        for name in definition.names.iter().rev() {
            match rest.strip_suffix(&plain(name)) {
                Some("") => return true,
                Some(outer) if outer.ends_with('.') => rest = &outer[..outer.len() - 1],
                _ => return false,
            }
        }
        false
    };
    let mut matches: Vec<Definition> = definitions.iter().filter(answers).cloned().collect();
    matches.dedup_by(|inner, outer| outer.extent.start <= inner.extent.start && inner.extent.end <= outer.extent.end);
    matches
}

/// The lines of the definitions whose own name holds the last part of `symbol`, or is most of it.
fn similar(definitions: &[Definition], symbol: &str) -> impl Iterator<Item = usize> {
    let wanted = plain(symbol).rsplit('.').next().unwrap_or_default().to_lowercase();
    let is_similar = move |definition: &&Definition| {
        let name = definition.names.last().map(|name| name.to_lowercase()).unwrap_or_default();
        name.contains(&wanted) || (wanted.contains(&name) && 2 * name.len() > wanted.len())
    };
    definitions.iter().filter(is_similar).map(|definition| definition.line)
}
