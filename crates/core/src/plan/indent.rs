//! Shifting lines by the file's own unit of indentation.

use std::ops::Range;

use super::step::{Role, Step};
use crate::{document::Document, page::widened};

/// The unit is judged from this many lines on each side of the range's start.
const SAMPLE_LINES: usize = 1000;
const DEFAULT_WIDTH: usize = 4;

/// Blank lines stay, and keep their anchors. Fails with the first line that cannot be dedented so far.
pub fn steps(document: &Document, lines: Range<usize>, levels: i64) -> Result<Vec<Step>, usize> {
    let shift = unit(document, lines.clone()).repeat(levels.unsigned_abs() as usize);
    let shift = document.format().charset.encode(&shift).unwrap_or_default();
    let mut steps: Vec<Step> = Vec::new();
    for line in lines {
        let content = document.content(line);
        let (role, parts) = match (document.line(line).trim().is_empty(), levels > 0) {
            (true, _) => (Role::Kept, [&[][..], content]),
            (false, true) => (Role::Indented, [&*shift, content]),
            (false, false) => (Role::Indented, [&[][..], content.strip_prefix(&*shift).ok_or(line)?]),
        };
        let bytes = [parts[0], parts[1], document.ending_near(line)].concat();
        match steps.last_mut() {
            Some(step) if step.role == role => {
                step.old.end += 1;
                step.bytes.extend(bytes);
            }
            _ => steps.push(Step::new(line..line + 1, bytes, role)),
        }
    }
    Ok(steps)
}

/// A tab where tabs lead the range, or most lines near it. Otherwise the commonest step between lines.
fn unit(document: &Document, lines: Range<usize>) -> String {
    let leans_to_tabs = |lines: Range<usize>| -> isize {
        let lean = |line| match document.line(line).as_bytes() {
            [b'\t', ..] => 1,
            [b' ', b' ', ..] => -1,
            _ => 0,
        };
        lines.take(2 * SAMPLE_LINES).map(lean).sum()
    };
    let sample = widened(lines.start..lines.start, SAMPLE_LINES);
    let sample = sample.start..sample.end.min(document.len());
    let own = leans_to_tabs(lines);
    if own > 0 || (own == 0 && leans_to_tabs(sample.clone()) > 0) {
        return "\t".into();
    }
    let mut votes = [0usize; 9];
    let mut previous = 0;
    for line in sample.map(|line| document.line(line)) {
        let text = line.trim_start_matches(' ');
        // The stars of a block comment sit one column in.
        if !text.trim().is_empty() && !text.starts_with('*') {
            let depth = line.len() - text.len();
            if let Some(vote) = votes.get_mut(depth.saturating_sub(previous)) {
                *vote += 1;
            }
            previous = depth;
        }
    }
    let width =
        (1..votes.len()).filter(|&width| votes[width] > 0).min_by_key(|&width| (usize::MAX - votes[width], width));
    " ".repeat(width.unwrap_or(DEFAULT_WIDTH))
}
