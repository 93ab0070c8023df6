//! Replays the differences between two releases of a package as edits. `scripts/measure-syntax.mjs` runs it.
//!
//! Arguments: pairs of directories, older then newer. Both releases are taken to be valid, so a warning is false.

use std::{collections::BTreeMap, fs, path::Path, sync::Arc};

use hashline_core::{
    Document, between,
    syntax::{Definition, Source, Syntax},
};
use hashline_syntax::TreeSitter;

/// What a row costs besides its text, and what an outline adds for an extent of several lines.
const ANCHOR_BYTES: usize = "123ask|".len();
const EXTENT_BYTES: usize = "[123-145]\n".len();
/// A shorter file is cheap to read whole.
const MIN_OUTLINED_LINES: usize = 100;

#[derive(Default)]
struct Tally {
    edits: usize,
    alarms: usize,
    slips: usize,
    caught: usize,
    shares: Vec<f64>,
}

fn load(path: &Path) -> Option<Arc<Document>> {
    Some(Arc::new(Document::new(fs::read(path).ok()?, None)))
}

fn outline_share(syntax: &TreeSitter, source: Source) -> Option<f64> {
    let document = source.document;
    let mut definitions = syntax.definitions(source).ok()?;
    definitions.dedup_by_key(|definition| definition.line);
    let cost = |Definition { line, extent, .. }: &Definition| {
        ANCHOR_BYTES + document.raw(*line..line + 1).len() + if extent.len() > 1 { EXTENT_BYTES } else { 0 }
    };
    let outline: usize = definitions.iter().map(cost).sum();
    Some(outline as f64 / (document.bytes().len() + document.len() * ANCHOR_BYTES) as f64)
}

/// The file without the first line past its middle that only closes a bracket.
fn with_slip(document: &Document) -> Option<Arc<Document>> {
    let closes = |&line: &usize| ["}", "};", "},", ")", "]"].contains(&document.line(line).trim());
    let line = (document.len() / 2..document.len()).find(closes)?;
    Some(Arc::new(Document::new([document.raw(0..line), document.raw(line + 1..document.len())].concat(), None)))
}

fn replay(syntax: &TreeSitter, older: &Path, newer: &Path, tally: &mut Tally) -> Option<()> {
    let (path, before, after) = (newer.to_str()?, load(older)?, load(newer)?);
    let warning = |from: &Arc<Document>, to: &Arc<Document>| {
        syntax.new_error(Source { path, document: from }, &between(from, to), to)
    };
    let source = Source { path, document: &after };
    if before.bytes() == after.bytes() || !syntax.knows(source) {
        return None;
    }
    if after.len() >= MIN_OUTLINED_LINES {
        tally.shares.extend(outline_share(syntax, source));
    }
    if path.ends_with(".md") {
        return None;
    }
    tally.edits += 1;
    if let Some(line) = warning(&before, &after) {
        tally.alarms += 1;
        eprintln!("{path}:{}: {:.100}", line + 1, after.line(line).trim());
    }
    let slipped = with_slip(&after)?;
    tally.slips += 1;
    tally.caught += usize::from(warning(&after, &slipped).is_some());
    Some(())
}

fn main() {
    let roots: Vec<_> = std::env::args().skip(1).collect();
    let syntax = TreeSitter::default();
    let mut tallies: BTreeMap<String, Tally> = BTreeMap::new();
    for [older, newer] in roots.as_chunks().0 {
        for entry in ignore::WalkBuilder::new(newer).standard_filters(false).build().flatten() {
            if let (Ok(relative), Some(extension)) = (entry.path().strip_prefix(newer), entry.path().extension()) {
                let tally = tallies.entry(extension.to_string_lossy().into()).or_default();
                replay(&syntax, &Path::new(older).join(relative), entry.path(), tally);
            }
        }
    }
    println!("| Files | Edits | False alarms | Slips caught | Outline, median | Outlines over a fifth |");
    println!("|---|---|---|---|---|---|");
    for (extension, Tally { edits, alarms, slips, caught, mut shares }) in tallies {
        shares.sort_by(f64::total_cmp);
        let median = shares.get(shares.len() / 2).map_or("-".into(), |share| format!("{:.0}%", share * 100.0));
        let (over, outlined) = (shares.iter().filter(|&&share| share > 0.2).count(), shares.len());
        if edits + outlined > 0 {
            println!("| .{extension} | {edits} | {alarms} | {caught} of {slips} | {median} | {over} of {outlined} |");
        }
    }
}
