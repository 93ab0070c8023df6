//! One file's steps to its new version: collisions, the final newline, and the change that leads there.

use std::{ops::Range, sync::Arc};

use super::step::{Role, Step, Tail};
use crate::{
    change::{Change, Hunk, Kept},
    document::Document,
    limits::MAX_FILE_BYTES,
    problem::{Fault, Limit, Problem},
};

/// A file's next version, and what a result has to say about the way there.
#[derive(Debug)]
pub struct Outcome {
    pub change: Change,
    pub after: Arc<Document>,
    /// New lines whose whole text the agent knows.
    pub written: Vec<Range<usize>>,
    /// Each place where the agent typed whole lines.
    pub typed: Vec<Hunk>,
    pub moved_out: Vec<Range<usize>>,
    pub moved_in: Vec<Range<usize>>,
    /// For new lines that were changed inside, the character at which.
    pub spots: Vec<(usize, usize)>,
}

impl Outcome {
    pub fn new(change: Change, after: Arc<Document>) -> Self {
        let (written, typed, moved_out, moved_in, spots) = Default::default();
        Self { change, after, written, typed, moved_out, moved_in, spots }
    }

    /// The character of a new line that is worth showing, if the line is too long to show whole.
    pub fn spot(&self, line: usize) -> usize {
        self.spots.binary_search_by_key(&line, |spot| spot.0).map_or(0, |index| self.spots[index].1)
    }
}

/// `None` if the steps change no byte.
pub fn assemble(before: &Document, mut steps: Vec<Step>, may_empty: bool) -> Result<Option<Outcome>, Box<Fault>> {
    // At one index, inserts come before the lines that start there, and keep the order of their items.
    steps.sort_by_key(|step| (step.old.start, !step.old.is_empty(), step.item));
    check_collisions(&steps)?;
    settle_final_newline(before, &mut steps)?;
    steps.retain(|step| step.role == Role::Kept || before.raw(step.old.clone()) != step.bytes);
    let size = steps
        .iter()
        .fold(before.bytes().len(), |size, step| size + step.bytes.len() - before.raw(step.old.clone()).len());
    if size > MAX_FILE_BYTES {
        return Err(Box::new(Problem::TooLarge(Limit::File).into()));
    }
    if steps.is_empty() {
        return Ok(None);
    }
    let after = before.splice(steps.iter().map(|step| (step.old.clone(), step.bytes.as_slice())));
    if after.bytes() == before.bytes() {
        return Ok(None);
    }
    if after.is_empty() && !may_empty {
        return Err(Box::new(Problem::WouldEmpty.into()));
    }
    let mut outcome = Outcome::new(Change::default(), Arc::new(after));
    for step in &steps {
        let start =
            outcome.change.hunks.last().map_or(step.old.start, |hunk| step.old.start - hunk.old.end + hunk.new.end);
        describe(&mut outcome, step, start..start + before.format().lines(&step.bytes).count());
    }
    Ok(Some(outcome))
}

fn describe(outcome: &mut Outcome, step: &Step, new: Range<usize>) {
    let hunk = Hunk { old: step.old.clone(), new: new.clone() };
    match outcome.change.hunks.last_mut() {
        Some(last) if last.old.end == hunk.old.start => (last.old.end, last.new.end) = (hunk.old.end, hunk.new.end),
        _ => outcome.change.hunks.push(hunk.clone()),
    }
    let carried = |old| Kept { old, new: new.start, len: new.len() };
    match step.role {
        Role::Typed => outcome.typed.push(hunk),
        Role::Within => outcome.spots.push((new.start, step.spot)),
        Role::MovedOut => outcome.moved_out.push(hunk.old),
        Role::MovedIn { from } => {
            outcome.change.carried.extend(from.map(carried));
            outcome.moved_in.push(hunk.new);
        }
        Role::Kept => outcome.change.carried.push(carried(step.old.start)),
        Role::Indented | Role::Copied => {}
    }
    if step.known {
        outcome.written.push(new);
    }
}

fn check_collisions(steps: &[Step]) -> Result<(), Box<Fault>> {
    let overlap = |one: &Step, other: &Step, line: usize| {
        let fault = Fault::from(Problem::Overlap { other: one.item.min(other.item) });
        Err(Box::new(Fault { item: Some(one.item.max(other.item)), ..fault.pointing([line]) }))
    };
    let changing: Vec<&Step> = steps.iter().filter(|step| !step.old.is_empty()).collect();
    if let Some([first, second]) = changing.array_windows().find(|[first, second]| second.old.start < first.old.end) {
        return overlap(first, second, second.old.start);
    }
    let holding = |line: usize| {
        changing.get(changing.partition_point(|step| step.old.end <= line)).filter(|step| step.old.contains(&line))
    };
    for insert in steps.iter().filter(|step| step.old.is_empty()) {
        let at = insert.old.start;
        let around = at.checked_sub(1).and_then(holding).zip(holding(at));
        let is_one_range = |(above, below): &(&&Step, &&Step)| {
            above.old == below.old || (above.item == below.item && above.role != Role::Within)
        };
        if let Some((step, _)) = around.filter(is_one_range) {
            return overlap(step, insert, at);
        }
        if let Some((line, step)) = insert.rests_on.and_then(|line| Some((line, holding(line)?)))
            && matches!(step.role, Role::Typed | Role::MovedOut)
        {
            return overlap(step, insert, line);
        }
    }
    Ok(())
}

/// Every step's lines have endings so far. This gives one to an old last line that stops being last, and takes it
/// from the new last line of a file that is to have none.
fn settle_final_newline(before: &Document, steps: &mut Vec<Step>) -> Result<(), Box<Fault>> {
    let reaching_the_end =
        steps.iter().rev().scan(before.len(), |end, step| (step.old.end == *end).then(|| *end = step.old.start));
    let first = steps.len() - reaching_the_end.count();
    let Some(start) = steps.get(first).map(|step| step.old.start) else { return Ok(()) };
    let format = before.format();
    if format.charset.is_utf16() && !before.bytes().len().is_multiple_of(2) {
        let character = char::REPLACEMENT_CHARACTER;
        return Err(Box::new(Problem::Unencodable { character, encoding: format.charset.name() }.into()));
    }
    let is_open = !before.has_final_newline();
    let brings_lines = steps[first..].iter().any(|step| !step.bytes.is_empty());
    let is_as_given = steps[first..].iter().all(|step| step.role == Role::Within);
    if is_open && start > 0 && (start == before.len() || !(brings_lines || is_as_given)) {
        let bytes = [before.content(start - 1), before.ending_near(start - 1)].concat();
        steps.insert(first, Step::new(start - 1..start, bytes, Role::Kept));
    }
    // Text that is spliced as given says nothing of the file's end if whole lines are removed after it.
    let ends_as_given = steps.last().is_some_and(|step| step.role == Role::Within);
    let follows_the_file = |step: &Step| {
        step.tail == Tail::AsTheFile || (step.role == Role::Within && step.old.end < before.len() && !ends_as_given)
    };
    if let Some(last) = steps[first..].iter_mut().rfind(|step| !step.bytes.is_empty())
        && (last.tail == Tail::Open || (is_open && follows_the_file(last)))
    {
        // A blank line is nothing but its ending.
        let line = format.lines(&last.bytes).last().unwrap_or_default();
        if !format.content(line).is_empty() {
            last.bytes.truncate(last.bytes.len() - line.len() + format.content(line).len());
        }
    }
    Ok(())
}
