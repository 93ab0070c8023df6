//! The diff that the user interface shows. It is stored with the conversation, so it holds hunks and is bounded.
//!
//! A hunk is one string with a line for each row: a sign, the anchor (or the bare number of a line that the model
//! was not shown), `|`, and the text. The signs are ` `, `-`, `+`, and `<` and `>` for lines that moved out and in.

use std::{fmt::Write, ops::Range};

use serde_json::{Value, json};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::{
    anchor::Anchor, change::Hunk, document::Document, file::OpenFile, limits::MAX_ROW_CHARS, lineage::Lineage,
    plan::Outcome,
};

const CONTEXT: usize = 3;
pub const BUDGET_BYTES: usize = 128 << 10;
/// A larger hunk is shown as wholly replaced.
const MAX_REFINED_LINES: usize = 20_000;

/// A version of the file, with the identities that its lines had.
pub struct Side<'a> {
    pub document: &'a Document,
    pub lineage: &'a Lineage,
}

/// `budget` is shared by the files of one call.
pub fn diff(file: &OpenFile, before: &Side, outcome: &Outcome, budget: &mut usize) -> Value {
    let after = Side { document: &outcome.after, lineage: &file.record.lineage };
    let hunks: Vec<Hunk> =
        outcome.change.hunks.iter().flat_map(|hunk| refined(hunk, before.document, outcome)).collect();
    let mut truncated = false;
    let mut texts = Vec::new();
    for group in hunks.chunk_by(|first, second| second.old.start - first.old.end <= 2 * CONTEXT) {
        let mut text = String::new();
        let mut add = |side: &Side, lines: Range<usize>, sign: &dyn Fn(usize) -> char| {
            for line in lines {
                truncated |= *budget == 0;
                if truncated {
                    return;
                }
                let start = text.len();
                push_row(&mut text, sign(line), file, side, line, outcome);
                *budget = budget.saturating_sub(text.len() - start);
            }
        };
        let sign = |moved: &[Range<usize>], line, [plain, moving]: [char; 2]| {
            if moved.iter().any(|lines| lines.contains(&line)) { moving } else { plain }
        };
        let mut next = group[0].new.start.saturating_sub(CONTEXT);
        for hunk in group {
            add(&after, next..hunk.new.start, &|_| ' ');
            add(before, hunk.old.clone(), &|line| sign(&outcome.moved_out, line, ['-', '<']));
            add(&after, hunk.new.clone(), &|line| sign(&outcome.moved_in, line, ['+', '>']));
            next = hunk.new.end;
        }
        add(&after, next..after.document.len().min(next + CONTEXT), &|_| ' ');
        if text.pop().is_some() {
            texts.push(text);
        }
    }
    json!({
        "path": file.path,
        "added": hunks.iter().map(|hunk| hunk.new.len()).sum::<usize>(),
        "removed": hunks.iter().map(|hunk| hunk.old.len()).sum::<usize>(),
        "hunks": texts,
        "truncated": truncated,
    })
}

/// Leaves out the lines that were typed again as they were. A move is left whole, so that it reads as one.
fn refined(hunk: &Hunk, before: &Document, outcome: &Outcome) -> Vec<Hunk> {
    let touches = |moved: &[Range<usize>], lines: &Range<usize>| moved.iter().any(|moved| lines.contains(&moved.start));
    if hunk.old.len() + hunk.new.len() > MAX_REFINED_LINES
        || touches(&outcome.moved_out, &hunk.old)
        || touches(&outcome.moved_in, &hunk.new)
    {
        return vec![hunk.clone()];
    }
    let (old, new) = (before.prints(hunk.old.clone()), outcome.after.prints(hunk.new.clone()));
    let mut hunks = Vec::new();
    let (mut from, mut to) = (hunk.old.start, hunk.new.start);
    for op in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let part = Hunk { old: from..from + op.old_range().len(), new: to..to + op.new_range().len() };
        (from, to) = (part.old.end, part.new.end);
        if op.tag() != DiffTag::Equal {
            hunks.push(part);
        }
    }
    // Only endings changed, and the user should still see where.
    if hunks.is_empty() { vec![hunk.clone()] } else { hunks }
}

fn push_row(text: &mut String, sign: char, file: &OpenFile, side: &Side, line: usize, outcome: &Outcome) {
    let number = line as u32 + 1;
    let _ = match side.lineage.id(line).and_then(|id| file.record.tag_of(id)) {
        Some((tag, style)) => write!(text, "{sign}{}|", Anchor { number, tag }.spelled(style)),
        None => write!(text, "{sign}{number}|"),
    };
    let content = side.document.line(line);
    if content.len() <= MAX_ROW_CHARS {
        text.push_str(&content);
    } else {
        let new_line =
            if sign == '-' { outcome.change.locate(line).unwrap_or_else(|hunk| hunk.new.start) } else { line };
        let start = outcome.spot(new_line).saturating_sub(MAX_ROW_CHARS / 20);
        let mut rest = content.chars().skip(start);
        text.extend((start > 0).then_some('…').into_iter().chain(rest.by_ref().take(MAX_ROW_CHARS)));
        text.extend(rest.next().map(|_| '…'));
    }
    text.push('\n');
}
