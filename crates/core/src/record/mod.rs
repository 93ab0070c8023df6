//! One agent's knowledge of one file: its lines' identities, the anchors given out, and what was shown.
//!
//! Every change of a record is an [`Event`], so a journal of events rebuilds it in another process.

mod shown;
mod version;

use std::{borrow::Cow, ops::Range, sync::Arc};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

pub use self::{
    shown::{Columns, NEIGHBOURS, Resolved, ShownRow, Sight},
    version::{new_prints, spliced_prints},
};
use self::{
    shown::{Known, Outlining, Window},
    version::Version,
};
use crate::{
    align,
    anchor::Anchor,
    change::{Change, Hunk, Kept},
    document::Document,
    fingerprint::Fingerprints,
    lineage::{LineId, Lineage, Origin, Run},
};

/// The tags of a file's first read follow from this many of its lines.
const SEED_LINES: usize = 4096;
/// The text of a larger version is not kept beside the current one.
const MAX_EARLIER_BYTES: usize = 16 << 20;

#[derive(Debug, Serialize, Deserialize)]
pub enum Event {
    /// `runs` and `prints` describe the new lines of the hunks.
    Changed {
        hunks: Vec<Hunk>,
        runs: Vec<Vec<Run>>,
        prints: Fingerprints,
        outside: bool,
    },
    Shown(Vec<ShownRow>),
    Observed,
    Applied(Applied),
    Outlined(Vec<LineId>),
}

/// The edit that the file's latest own change came from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Applied {
    pub request: u128,
    /// How many files that edit changed.
    pub files: usize,
    pub revision: u32,
    pub new_lines: Vec<Run>,
    /// Where its hunks ended up.
    pub places: Vec<Range<usize>>,
}

/// The file as it was at the agent's latest read, write or edit, which a literal is matched in.
#[derive(Debug, Default, Serialize, Deserialize)]
pub enum Observed {
    #[default]
    Never,
    Current,
    Earlier {
        revision: u32,
        /// Lost when the record leaves memory.
        #[serde(skip)]
        version: Option<(Arc<Document>, Lineage)>,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Record {
    version: Version,
    pub lineage: Lineage,
    /// Counts the file's changes.
    pub revision: u32,
    seed: u64,
    /// Tells this record from an earlier one of the same file, whose line ids meant other lines.
    pub birth: u64,
    /// Never forgets, so that an anchor is never given to a second line.
    issued: HashMap<Anchor, LineId>,
    known: HashMap<LineId, Known>,
    /// The parts that were shown of lines too long for one row.
    windows: HashMap<LineId, Vec<Window>>,
    /// The lines that were shown as rows of an outline.
    outlined: HashMap<LineId, Outlining>,
    pub observed: Observed,
    pub applied: Option<Applied>,
    /// The message in which each call wrote lines, by the call's proof.
    #[serde(skip)]
    written_in: HashMap<u64, u32>,
    /// Events that the journal does not have yet.
    #[serde(skip)]
    pub unsaved: Vec<Event>,
}

/// What is known of the new lines of an own change. Those not listed are `Found`.
#[derive(Default)]
pub struct Authorship<'a> {
    /// Lines whose whole text the agent knows, with the call's proof and message.
    pub written: &'a [Range<usize>],
    pub proof: u64,
    pub message: u32,
    /// Lines that come back, by their new index.
    pub restored: &'a [(usize, Run)],
}

impl Record {
    pub fn new(document: Arc<Document>, key: &str, message: u32) -> Self {
        let mut seed = Xxh3::new();
        document.prints(0..document.len().min(SEED_LINES)).iter().for_each(|print| seed.update(&print.to_le_bytes()));
        if document.is_empty() {
            seed.update(key.as_bytes());
        }
        Self {
            birth: seed.digest() ^ u64::from(message),
            lineage: Lineage::new(document.len()),
            version: Version::Text(document),
            revision: 0,
            seed: seed.digest(),
            issued: HashMap::default(),
            known: HashMap::default(),
            windows: HashMap::default(),
            outlined: HashMap::default(),
            observed: Observed::Never,
            applied: None,
            written_in: HashMap::default(),
            unsaved: Vec::new(),
        }
    }

    pub fn prints(&self) -> Cow<'_, [u64]> {
        self.version.prints()
    }

    pub fn document(&self) -> Option<&Arc<Document>> {
        self.version.document()
    }

    /// Follows the file to `document`, whoever changed it. Returns whether any line did change.
    pub fn follow(&mut self, document: &Arc<Document>) -> bool {
        if self.document().is_some_and(|held| Arc::ptr_eq(held, document)) {
            return false;
        }
        let mut alignment = align::align(&self.prints(), &document.all_prints());
        if let Some(held) = self.document() {
            // Where the old bytes are at hand, they are the proof and the fingerprints only a guide.
            alignment.kept.retain(|run| has_same_content(held, document, *run));
        }
        let change = alignment.change(self.version.len(), document.len());
        let changed = !change.hunks.is_empty();
        if changed {
            let is_worth_keeping = |held: &&Arc<Document>| {
                matches!(self.observed, Observed::Current) && held.bytes().len() <= MAX_EARLIER_BYTES
            };
            let earlier = self.document().filter(is_worth_keeping).map(|held| (Arc::clone(held), self.lineage.clone()));
            let origin = Origin::Outside { revision: self.revision + 1 };
            let runs = change.hunks.iter().map(|hunk| vec![self.lineage.fresh(hunk.new.len(), origin)]).collect();
            self.record_change(change.hunks, runs, document, true);
            if let (Observed::Earlier { version, .. }, Some(earlier)) = (&mut self.observed, earlier) {
                *version = Some(earlier);
            }
        }
        self.adopt(document);
        changed
    }

    /// Records the agent's own `change`, which led to `document`. Returns the lines that are new.
    pub fn apply(&mut self, change: &Change, document: &Arc<Document>, authorship: &Authorship) -> Vec<Run> {
        let mut placed = authorship.restored.to_vec();
        if !placed.is_empty() {
            // A line that lives on elsewhere cannot come back as well.
            let kept = change.kept(self.version.len());
            let staying: Vec<Run> = kept.flat_map(|lines| self.lineage.runs(lines)).collect();
            placed.retain(|(_, run)| !staying.iter().any(|other| other.shares_a_line_with(*run)));
        }
        for run in &change.carried {
            let mut at = run.new;
            for part in self.lineage.runs(run.old..run.old + run.len) {
                placed.push((at, part));
                at += part.len;
            }
        }
        placed.sort_by_key(|(at, _)| *at);
        let mut placed = placed.into_iter().peekable();
        let mut written = authorship.written.iter().peekable();
        let mut new_lines = Vec::new();
        let mut runs = Vec::new();
        for hunk in &change.hunks {
            let mut parts = Vec::new();
            let mut at = hunk.new.start;
            while at < hunk.new.end {
                let run = placed.next_if(|(start, _)| *start == at).map(|(_, run)| run).unwrap_or_else(|| {
                    while written.next_if(|lines| lines.end <= at).is_some() {}
                    let (edge, origin) = match written.peek() {
                        Some(lines) if lines.start <= at => (lines.end, Origin::Written { proof: authorship.proof }),
                        next => (next.map_or(usize::MAX, |lines| lines.start), Origin::Found),
                    };
                    let end = placed.peek().map_or(usize::MAX, |(start, _)| *start).min(edge).min(hunk.new.end);
                    let run = self.lineage.fresh(end - at, origin);
                    new_lines.push(run);
                    run
                });
                at += run.len;
                parts.push(run);
            }
            runs.push(parts);
        }
        self.written_in.insert(authorship.proof, authorship.message);
        self.record_change(change.hunks.clone(), runs, document, false);
        self.adopt(document);
        self.observe();
        new_lines
    }

    /// Notes that the agent has read, written or edited the file as it is now.
    pub fn observe(&mut self) {
        if !matches!(self.observed, Observed::Current) {
            self.record(Event::Observed);
        }
    }

    /// Makes the next save write to the journal, even if there is no news.
    pub fn touch(&mut self) {
        if self.unsaved.is_empty() {
            self.unsaved.push(Event::Shown(Vec::new()));
        }
    }

    pub fn record(&mut self, event: Event) {
        self.take_in(&event);
        self.unsaved.push(event);
    }

    fn record_change(&mut self, hunks: Vec<Hunk>, runs: Vec<Vec<Run>>, document: &Document, outside: bool) {
        let prints = new_prints(&hunks, document);
        self.record(Event::Changed { hunks, runs, prints, outside });
    }

    fn adopt(&mut self, document: &Arc<Document>) {
        self.version = Version::Text(Arc::clone(document));
    }

    /// Applies an event from the journal.
    pub fn replay(&mut self, event: &Event) {
        if let Event::Changed { hunks, prints, .. } = event {
            self.version = Version::Prints(spliced_prints(&self.prints(), hunks, &prints.0));
        }
        self.take_in(event);
    }

    fn take_in(&mut self, event: &Event) {
        match event {
            Event::Changed { hunks, runs, outside, .. } => {
                if !outside {
                    self.applied = None;
                } else if matches!(self.observed, Observed::Current) {
                    self.observed = Observed::Earlier { revision: self.revision, version: None };
                }
                self.revision += 1;
                self.lineage.splice(hunks, runs, outside.then_some(self.revision));
            }
            Event::Shown(rows) => rows.iter().for_each(|row| self.take_in_row(row, 0)),
            Event::Outlined(ids) => self.take_in_outline(ids, 0),
            Event::Observed => self.observed = Observed::Current,
            Event::Applied(applied) => self.applied = Some(applied.clone()),
        }
    }

    /// Lets go of the file's text. Fingerprints stand in for it until the next call brings it again.
    pub fn drop_text(&mut self) {
        if let Version::Text(document) = &self.version {
            self.version = Version::Prints(document.all_prints());
        }
        if let Observed::Earlier { version, .. } = &mut self.observed {
            *version = None;
        }
    }

    /// A rough count of the bytes held.
    pub fn memory(&self) -> usize {
        let earlier = match &self.observed {
            Observed::Earlier { version: Some((document, _)), .. } => document.memory(),
            _ => 0,
        };
        let tables = self.issued.capacity() * size_of::<(Anchor, LineId)>()
            + self.known.capacity() * size_of::<(LineId, Known)>();
        size_of::<Self>() + self.version.memory() + earlier + tables + self.lineage.memory()
    }
}

fn has_same_content(old: &Document, new: &Document, run: Kept) -> bool {
    old.raw(run.old..run.old + run.len) == new.raw(run.new..run.new + run.len)
        || (0..run.len).all(|offset| old.content(run.old + offset) == new.content(run.new + offset))
}
