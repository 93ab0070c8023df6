//! The result of a call that changed files: fresh rows and warnings for the model, a diff for the user.

use std::ops::Range;

use serde_json::{Value, json};

use super::commit::{Intent, Plan, Write};
use crate::{
    call::Reply,
    card::{self, Side},
    change::{self, Hunk},
    conversation::Viewer,
    document::Document,
    file::OpenFile,
    lineage::Lineage,
    page::{Focus, Page, Rows, widened},
    plan::Outcome,
    wording::{Voice, Warning},
};

/// A longer run of new lines shows only its ends.
const RUN_SHOWN_WHOLE: usize = 8;
const ROWS_AT_EACH_END: usize = 2;
/// One `replace_all` can make thousands of changes, and the model asked to see none of them.
const HUNKS_SHOWN_AT_LEAST: usize = 20;
const WARNINGS_SHOWN: usize = 10;
/// The rows after `write` stay under the size from which the host prunes a result.
const WRITE_RESULT_BYTES: usize = 8000;

/// A write that has landed, with the record that has taken it in.
pub struct Landed<'p> {
    pub file: OpenFile,
    pub write: &'p Write,
    pub lineage_before: Lineage,
    pub syntax_error: Option<usize>,
}

pub fn report(plan: &Plan, landed: &mut [Landed], viewer: Viewer) -> Reply {
    let voice = Voice::of(viewer.call);
    let hunks_shown = match &plan.intent {
        Intent::Write => return report_write(plan, landed, viewer),
        Intent::Edit { items, .. } => HUNKS_SHOWN_AT_LEAST.max(2 * items),
        Intent::Undo { .. } => HUNKS_SHOWN_AT_LEAST,
    };
    let composed: Vec<Option<Outcome>> = landed.iter().map(|landed| composed(landed.write)).collect();
    let outcomes: Vec<&Outcome> = landed
        .iter()
        .zip(&composed)
        .map(|(landed, composed)| composed.as_ref().unwrap_or(&landed.write.stages[0].outcome))
        .collect();

    let mut page = Page::new(viewer);
    if let Intent::Undo { tools } = &plan.intent {
        page.line(&voice.undid(tools));
    }
    // Warnings and notes come first where the rows could crowd them off the page.
    let warnings = landed.iter().zip(&outcomes).flat_map(|(landed, outcome)| {
        let path = (plan.writes.len() > 1).then_some(landed.write.path.as_str());
        let syntax = landed.syntax_error.map(Warning::Syntax);
        syntax.into_iter().chain(slips(&landed.write.before, outcome)).map(move |warning| voice.warning(warning, path))
    });
    let warnings: Vec<String> = warnings.take(WARNINGS_SHOWN).collect();
    let mut remarks = Some(warnings.iter().chain(&plan.notes));
    for (landed, outcome) in landed.iter_mut().zip(&outcomes) {
        let Write { path, existed, .. } = landed.write;
        page.line(&voice.file_heading(path, *existed, landed.write.after().is_some()));
        remarks.take().into_iter().flatten().for_each(|remark| page.line(remark));
        if landed.write.after().is_some()
            && let Some(unshown) = show_hunks(&mut page, landed, outcome, hunks_shown, voice)
        {
            if page.is_full() {
                page.closing(&voice.result_cut(path, unshown));
                break;
            }
            page.line(&voice.result_cut(path, unshown));
        }
    }

    let mut budget = card::BUDGET_BYTES;
    let diff = |(landed, outcome): (&Landed, &&Outcome)| {
        let before = Side { document: &landed.write.before, lineage: &landed.lineage_before };
        let mut diff = card::diff(&landed.file, &before, outcome, &mut budget);
        diff["created"] = (!landed.write.existed).into();
        diff["deleted"] = landed.write.after().is_none().into();
        diff
    };
    let files: Vec<Value> = landed.iter().zip(&outcomes).map(diff).collect();
    Reply { text: page.finish(), card: json!({ "files": files, "warnings": warnings }) }
}

/// One outcome for a write of several stages.
fn composed(write: &Write) -> Option<Outcome> {
    let [_, .., last] = &write.stages[..] else { return None };
    Some(Outcome::new(change::between(&write.before, &last.outcome.after), last.outcome.after.clone()))
}

/// Returns the first line of the first change that was left out.
fn show_hunks(page: &mut Page, landed: &mut Landed, outcome: &Outcome, most: usize, voice: Voice) -> Option<usize> {
    let spot = |line| outcome.spot(line);
    let rows = Rows { focus: Focus::Around(&spot), ..Rows::default() };
    let hunks = &outcome.change.hunks;
    let mut next = 0;
    let mut error_is_shown = false;
    for (index, hunk) in hunks.iter().enumerate() {
        if index == most {
            return Some(hunk.new.start);
        }
        let (removed, added) = counts(hunk, outcome);
        page.line(&format!("@@ -{removed} +{added}"));
        let lines = widened(hunk.new.clone(), 1);
        let lines = lines.start.max(next)..lines.end.min(outcome.after.len());
        let parts = match hunk.new.len() {
            0..=RUN_SHOWN_WHOLE => [lines.clone(), 0..0],
            _ => [lines.start..hunk.new.start + ROWS_AT_EACH_END, hunk.new.end - ROWS_AT_EACH_END..lines.end],
        };
        for (part, shown) in parts.iter().enumerate().filter(|(_, shown)| !shown.is_empty()) {
            if part > 0 {
                page.line(&voice.elided(shown.start - parts[0].end));
            }
            let end = page.rows(&mut landed.file, shown.clone(), rows);
            if end < shown.end {
                return Some(end);
            }
            error_is_shown |= landed.syntax_error.is_some_and(|line| shown.contains(&line));
        }
        next = lines.end;
    }
    if let Some(line) = landed.syntax_error.filter(|_| !error_is_shown) {
        page.line("…");
        page.rows(&mut landed.file, line..line + 1, rows);
    }
    None
}

/// The lines that went and came, without those that only gained or lost an ending.
fn counts(hunk: &Hunk, outcome: &Outcome) -> (usize, usize) {
    let stayed = outcome.change.carried.iter().filter(|run| {
        hunk.old.contains(&run.old)
            && hunk.new.contains(&run.new)
            && !outcome.moved_in.iter().any(|lines| lines.start == run.new)
    });
    let stayed: usize = stayed.map(|run| run.len).sum();
    (hunk.old.len() - stayed, hunk.new.len() - stayed)
}

/// Signs that typed text is not what was meant. They are reported and never repaired.
fn slips(before: &Document, outcome: &Outcome) -> Vec<Warning> {
    let after = &outcome.after;
    let repeats = |document: &Document, line: usize| {
        line > 0
            && line < document.len()
            && document.content(line) == document.content(line - 1)
            && !document.line(line).trim().is_empty()
    };
    let indents_with = |document: &Document, lines: Range<usize>, indent: &str| {
        lines.take(200).any(|line| line < document.len() && document.line(line).starts_with(indent))
    };
    let mut warnings = Vec::new();
    for Hunk { old, new } in outcome.typed.iter().filter(|hunk| !hunk.new.is_empty()) {
        for (edge, old_edge, line) in [(new.start, old.start, new.start), (new.end, old.end, new.end - 1)] {
            if repeats(after, edge) && !repeats(before, old_edge) {
                warnings.push(Warning::RepeatsNeighbour(line));
            }
        }
        let model = if old.is_empty() { widened(old.clone(), 1) } else { old.clone() };
        for (was, is, warning) in
            [("\t", "  ", Warning::SpacesForTabs(new.start)), ("  ", "\t", Warning::TabsForSpaces(new.start))]
        {
            let had_only = indents_with(before, model.clone(), was) && !indents_with(before, model.clone(), is);
            if had_only && indents_with(after, new.clone(), is) {
                warnings.push(warning);
            }
        }
    }
    warnings.dedup();
    warnings
}

/// What goes after the host's own result for `write`.
fn report_write(plan: &Plan, landed: &mut [Landed], viewer: Viewer) -> Reply {
    let voice = Voice::of(viewer.call);
    let mut page = Page::within(viewer, WRITE_RESULT_BYTES);
    plan.notes.iter().for_each(|note| page.line(note));
    for Landed { file, syntax_error, .. } in landed {
        syntax_error.iter().for_each(|line| page.line(&voice.warning(Warning::Syntax(*line), None)));
        if viewer.call.settings.auto_read && !viewer.call.from_program && !file.document.is_binary() {
            let end = page.rows(file, 0..viewer.call.settings.read_limit, Rows::default());
            if end < file.document.len() {
                page.closing(&voice.rows_cut(&file.path, end));
            }
        }
    }
    Reply { text: page.finish(), card: Value::Null }
}
