//! The atomic edit planner: a batch of items against one snapshot, to one checked change for each file, or to
//! every reason for refusing it.

mod assemble;
mod block;
mod indent;
mod resolve;
mod step;
mod within;

use std::ops::Range;

pub use self::assemble::Outcome;
use self::{
    resolve::{Need, Reach},
    step::{Role, Step},
    within::Splice,
};
use crate::{
    anchor::Anchor,
    conversation::Viewer,
    file::OpenFile,
    problem::{Fault, Problem},
    record::Sight,
    request::{Destination, Edge, EditRequest, Item, Op, Span},
    syntax::Syntax,
};

/// What the result should tell the model about how its call was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// The anchor's line was at this index, not at the anchor's number.
    Moved {
        anchor: String,
        line: usize,
    },
    /// `block` widened the anchor to these lines.
    Block {
        anchor: String,
        lines: Range<usize>,
    },
    ReversedRange,
}

pub struct Planned {
    /// The files that change, by their index, in the order in which to write them.
    pub outcomes: Vec<(usize, Outcome)>,
    pub remarks: Vec<Remark>,
}

struct Planner<'a> {
    files: &'a [OpenFile],
    /// The open file for each of the request's paths.
    file_of: &'a [usize],
    viewer: Viewer<'a>,
    syntax: &'a dyn Syntax,
    item: usize,
    /// The item's anchor stands for a block.
    takes_block: bool,
    steps: Vec<Vec<Step>>,
    splices: Vec<Vec<Splice<'a>>>,
    /// Each move between files, as its source and its destination.
    crossings: Vec<(usize, usize)>,
    remarks: Vec<Remark>,
    faults: Vec<Fault>,
}

pub fn plan(
    request: &EditRequest,
    files: &[OpenFile],
    file_of: &[usize],
    viewer: Viewer,
    syntax: &dyn Syntax,
) -> Result<Planned, Vec<Fault>> {
    let mut planner = Planner {
        files,
        file_of,
        viewer,
        syntax,
        item: 0,
        takes_block: false,
        steps: files.iter().map(|_| Vec::new()).collect(),
        splices: files.iter().map(|_| Vec::new()).collect(),
        crossings: Vec::new(),
        remarks: Vec::new(),
        faults: Vec::new(),
    };
    for (index, item) in request.items.iter().enumerate() {
        (planner.item, planner.takes_block) = (index, item.block);
        planner.add(item);
    }
    for file in 0..files.len() {
        planner.apply_splices(file);
    }
    let Planner { steps, crossings, remarks, mut faults, .. } = planner;
    let mut outcomes = Vec::new();
    if faults.is_empty() {
        for (index, (file, steps)) in files.iter().zip(steps).enumerate() {
            match assemble::assemble(&file.document, steps, request.is_literal()) {
                Ok(outcome) => outcomes.extend(outcome.map(|outcome| (index, outcome))),
                Err(fault) => faults.push(Fault { file: Some(index), ..*fault }),
            }
        }
    }
    if request.items.len() == 1 {
        faults.iter_mut().for_each(|fault| fault.item = None);
    }
    if faults.is_empty() {
        Ok(Planned { outcomes: destinations_first(outcomes, crossings), remarks })
    } else {
        Err(faults)
    }
}

/// Orders the writes so that moved text is in its new file before it leaves the old one. Where two files trade
/// text no such order exists, and the history holds it in between.
fn destinations_first(mut waiting: Vec<(usize, Outcome)>, mut crossings: Vec<(usize, usize)>) -> Vec<(usize, Outcome)> {
    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let gives_nothing = |(file, _): &(usize, _)| crossings.iter().all(|(source, _)| source != file);
        let next = waiting.remove(waiting.iter().position(gives_nothing).unwrap_or(0));
        crossings.retain(|(_, destination)| *destination != next.0);
        ordered.push(next);
    }
    ordered
}

impl<'a> Planner<'a> {
    /// `None` means that a fault was noted.
    fn add(&mut self, item: &'a Item) -> Option<()> {
        let file = self.file_of[item.path];
        if let Some(anchor) = item.op.new_text().and_then(|text| pasted_anchor(&self.files[file], text)) {
            self.fail::<()>(Problem::PastedAnchor(anchor).in_file(file));
        }
        match &item.op {
            Op::Replace { span, text } if !text.is_empty() => {
                let lines = self.range(file, span, Need::Whole)?.lines;
                let step = Step::typed(&self.files[file].document, lines.clone(), lines.start, text);
                self.push(file, step)
            }
            Op::Replace { span, .. } | Op::Delete { span } => {
                let lines = self.range(file, span, Need::ShownOrOutlined)?.lines;
                self.push(file, Ok(Step::removal(lines, Role::Typed)))
            }
            Op::Insert { edge, text } => {
                let gap = self.gap(file, edge).and_then(|gap| self.beside_block(file, edge, gap))?;
                let step = Step::typed(&self.files[file].document, gap.at..gap.at, gap.neighbour(), text);
                self.push(file, step.map(|step| Step { rests_on: gap.anchored_on, ..step }))
            }
            Op::Within { span: Some(span), old, new, all } => self.within(file, span, (old, new), *all),
            Op::Within { span: None, old, new, all } => self.literal(file, (old, new), *all),
            Op::Transfer { span, to, keeps_source } => self.transfer(file, span, to, *keeps_source),
            Op::Indent { span, levels } => {
                let lines = self.range(file, span, Need::Unchanged)?.lines;
                let known = self.knows(file, lines.clone());
                match indent::steps(&self.files[file].document, lines, *levels) {
                    Ok(steps) => steps.into_iter().try_for_each(|step| self.push(file, Ok(Step { known, ..step }))),
                    Err(line) => self.fail(Problem::DedentPastMargin { line }.in_file(file).pointing([line])),
                }
            }
        }
    }

    fn transfer(&mut self, source: usize, span: &Span, to: &Destination, keeps_source: bool) -> Option<()> {
        let target = self.file_of[to.path];
        if !self.files[target].exists && !matches!(to.edge, Edge::Start | Edge::End) {
            return self.fail(Problem::NotFound.in_file(target));
        }
        let (reach, gap) = (self.range(source, span, Need::Unchanged), self.gap(target, &to.edge));
        let (Reach { lines, .. }, gap) = reach.zip(gap)?;
        let moves_within = !keeps_source && source == target;
        if moves_within && gap.anchored_on.is_some_and(|line| lines.contains(&line)) {
            return self.fail(Problem::MoveIntoItself.in_file(source).pointing(gap.anchored_on));
        }
        let arrival = Step::transferred(&self.files[source].document, lines.clone(), &self.files[target].document, gap);
        let role =
            if keeps_source { Role::Copied } else { Role::MovedIn { from: moves_within.then_some(lines.start) } };
        let known = self.knows(source, lines.clone());
        self.push(target, arrival.map(|step| Step { role, known, ..step }))?;
        if !keeps_source {
            self.crossings.extend((source != target).then_some((source, target)));
            self.push(source, Ok(Step::removal(lines, Role::MovedOut)))?;
        }
        Some(())
    }

    /// Whether the agent has the whole text of these lines.
    fn knows(&self, file: usize, lines: Range<usize>) -> bool {
        let record = &self.files[file].record;
        record.lineage.lines(lines).all(|line| record.sight(line, self.viewer) == Sight::Whole)
    }

    fn push(&mut self, file: usize, step: Result<Step, Problem>) -> Option<()> {
        match step {
            Ok(step) => self.steps[file].push(Step { item: self.item, ..step }),
            Err(problem) => self.fail(problem.in_file(file))?,
        }
        Some(())
    }

    fn fail<T>(&mut self, fault: Fault) -> Option<T> {
        let names_it_again = |earlier: &Fault| {
            (&earlier.problem, earlier.file, &earlier.pointed) == (&fault.problem, fault.file, &fault.pointed)
        };
        if !self.faults.iter().any(names_it_again) {
            self.faults.push(Fault { item: Some(self.item), ..fault });
        }
        None
    }
}

/// The first row prefix in `text` that was really shown for this file.
pub fn pasted_anchor(file: &OpenFile, text: &str) -> Option<String> {
    let is_pasted = |line: &&str| Anchor::of_row(line).is_some_and(|anchor| file.record.is_issued(anchor));
    let row = text.lines().map(str::trim_start).find(is_pasted)?;
    row.split_inclusive('|').next().map(Into::into)
}
