//! Giving out anchors, reading them back, and telling how much of a line the agent has seen.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Event, Record};
use crate::{
    anchor::{self, Anchor, Style, Tag},
    conversation::{Sighting, Viewer},
    document::Document,
    lineage::{LineId, Origin, Place},
};

/// Lines this close to each other are shown with different tags.
pub const NEIGHBOURS: usize = 24;

/// A line that has been shown, whole or in part.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Known {
    anchor: Anchor,
    style: Style,
    sighting: Sighting,
    /// The record's revision when it was last shown, and when it was before that in an earlier message.
    revision: u32,
    earlier_revision: u32,
    /// The message from which the agent could know its anchor.
    #[serde(skip)]
    first: u32,
    /// The message from which the agent could know of `revision`.
    #[serde(skip)]
    revised: u32,
}

/// The latest showing of a line in an outline.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Outlining {
    revision: u32,
    /// The message from which the agent could know of it.
    #[serde(skip)]
    arrival: u32,
}

/// The characters of a long line that one row shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Columns {
    pub shown: Range<usize>,
    pub total: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Window {
    columns: Columns,
    sighting: Sighting,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShownRow {
    pub id: LineId,
    pub anchor: Anchor,
    pub style: Style,
    pub sighting: Sighting,
    pub columns: Option<Columns>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolved {
    Live(usize),
    /// Its line changed or is gone; this index is where to look.
    Stale(usize),
    Unknown,
}

/// How much of a line the agent has before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    Whole,
    /// Shown cut; this many characters from the start are covered.
    Cut(usize),
    Unseen,
}

impl Record {
    pub fn is_issued(&self, anchor: Anchor) -> bool {
        self.issued.contains_key(&anchor)
    }

    pub fn anchors(&self) -> impl Iterator<Item = Anchor> {
        self.issued.keys().copied()
    }

    /// Each proof, with the message in which it was last shown.
    pub fn proofs(&self) -> impl Iterator<Item = (u64, u32)> {
        let windows = self.windows.values().flatten().map(|window| window.sighting);
        let rows = self.known.values().map(|known| known.sighting).chain(windows);
        rows.map(|sighting| (sighting.proof, sighting.last))
            .chain(self.written_in.iter().map(|(proof, message)| (*proof, *message)))
    }

    pub fn resolve(&self, anchor: Anchor, viewer: Viewer) -> Resolved {
        if let Some(&id) = self.issued.get(&anchor) {
            return match self.lineage.place(id) {
                Some(Place::Live(line)) => Resolved::Live(line),
                Some(Place::Gone(line)) => Resolved::Stale(line),
                None => Resolved::Unknown,
            };
        }
        // A shown line's tag with its current number, unless that could be an anchor from a lost record.
        let line = (anchor.number as usize).checked_sub(1).filter(|_| !viewer.conversation.mentions(anchor));
        line.filter(|&line| self.tag_at(line).is_some_and(|(tag, _)| tag == anchor.tag))
            .map_or(Resolved::Unknown, Resolved::Live)
    }

    pub fn tag_of(&self, id: LineId) -> Option<(Tag, Style)> {
        self.known.get(&id).map(|known| (known.anchor.tag, known.style))
    }

    pub fn tag_at(&self, line: usize) -> Option<(Tag, Style)> {
        self.tag_of(self.lineage.id(line)?)
    }

    /// The anchor to show for the line `id` at index `line`, whose neighbours have the tags `above` and `below`.
    pub fn anchor_for(
        &self,
        (line, id): (usize, LineId),
        document: &Document,
        [above, below]: [&[Option<Tag>]; 2],
        viewer: Viewer,
    ) -> Anchor {
        let style = viewer.call.settings.style;
        let number = line as u32 + 1;
        let is_free = |tag: Tag| {
            let anchor = Anchor { number, tag };
            let owned =
                self.issued.get(&anchor).map_or_else(|| !viewer.conversation.mentions(anchor), |owner| *owner == id);
            owned && !above.contains(&Some(tag))
        };
        if let Some((tag, _)) = self.tag_of(id).filter(|&(tag, had)| had == style && is_free(tag)) {
            return Anchor { number, tag };
        }
        // The plain hash goes to the first of several twins, whether or not this window shows it.
        let has_twin_above =
            || (line.saturating_sub(NEIGHBOURS)..line).any(|above| document.content(above) == document.content(line));
        let tag = anchor::candidates(document.raw(line..line + 1), number, self.seed, style)
            .skip(usize::from(style != Style::Word && has_twin_above()))
            .find(|&tag| is_free(tag) && !below.contains(&Some(tag)))
            .expect("the candidates have no end");
        Anchor { number, tag }
    }

    /// Notes that the agent gets `row`, the text of a row for the line `id`.
    pub fn show(&mut self, id: LineId, anchor: Anchor, row: &str, columns: Option<Columns>, viewer: Viewer) {
        let known = self.known.get(&id).copied();
        let earlier = match &columns {
            None => known.map(|known| known.sighting),
            Some(columns) => {
                let mut windows = self.windows.get(&id).into_iter().flatten();
                windows.find(|window| window.columns == *columns).map(|window| window.sighting)
            }
        };
        let sighting = viewer.sight(row, earlier);
        let shown = ShownRow { id, anchor, style: viewer.call.settings.style, sighting, columns };
        self.take_in_row(&shown, viewer.arrival());
        let is_old_news = |known: Known| {
            (known.anchor, known.sighting.proof, known.revision) == (anchor, sighting.proof, self.revision)
        };
        if !known.is_some_and(is_old_news) {
            match self.unsaved.last_mut() {
                Some(Event::Shown(rows)) => rows.push(shown),
                _ => self.unsaved.push(Event::Shown(vec![shown])),
            }
        }
    }

    pub(super) fn take_in_row(&mut self, row: &ShownRow, arrival: u32) {
        let (anchor, style, sighting, revision) = (row.anchor, row.style, row.sighting, self.revision);
        let new =
            Known { anchor, style, sighting, revision, earlier_revision: revision, first: arrival, revised: arrival };
        self.issued.insert(anchor, row.id);
        let known = self.known.entry(row.id).or_insert(new);
        let same_message = arrival > 0 && known.revised == arrival;
        let earlier_revision = if same_message { known.earlier_revision } else { known.revision };
        *known = Known { first: known.first.min(arrival), earlier_revision, ..new };
        if let Some(columns) = &row.columns {
            let windows = self.windows.entry(row.id).or_default();
            windows.retain(|window| window.columns != *columns);
            let at = windows.partition_point(|window| window.columns.shown.start <= columns.shown.start);
            windows.insert(at, Window { columns: columns.clone(), sighting });
        }
    }

    /// Notes that the agent gets the rows of these lines as an outline.
    pub fn outline(&mut self, lines: &[usize], viewer: Viewer) {
        let ids: Vec<LineId> = lines.iter().filter_map(|&line| self.lineage.id(line)).collect();
        self.take_in_outline(&ids, viewer.arrival());
        self.unsaved.push(Event::Outlined(ids));
    }

    pub(super) fn take_in_outline(&mut self, ids: &[LineId], arrival: u32) {
        let latest = Outlining { revision: self.revision, arrival };
        for &id in ids {
            let outlining = self.outlined.entry(id).or_insert(latest);
            if outlining.revision < latest.revision {
                *outlining = latest;
            }
        }
    }

    /// The revision in which the agent saw this line in an outline.
    pub fn outlined_in(&self, line: usize, viewer: Viewer) -> Option<u32> {
        let outlining = self.outlined.get(&self.lineage.id(line)?)?;
        viewer.has_arrived(outlining.arrival).then_some(outlining.revision)
    }

    pub fn sight(&self, (id, origin): (LineId, Origin), viewer: Viewer) -> Sight {
        if let Origin::Written { proof } = origin
            && viewer.holds(proof, self.written_in.get(&proof).copied().unwrap_or(0))
        {
            return Sight::Whole;
        }
        match (self.windows.get(&id), self.known.get(&id)) {
            (Some(windows), _) => coverage(windows.iter().filter(|window| viewer.sees(window.sighting))),
            (None, Some(known)) if viewer.sees(known.sighting) => Sight::Whole,
            _ => Sight::Unseen,
        }
    }

    /// Like [`Self::sight`], for a line that the agent named by its anchor: that it has the anchor shows that it saw
    /// the row, even if the host has cut the row since.
    pub fn sight_of_named(&self, line: (LineId, Origin), viewer: Viewer) -> Sight {
        let sight = self.sight(line, viewer);
        let was_shown = self.known.get(&line.0).is_some_and(|known| viewer.has_arrived(known.first));
        match sight {
            Sight::Unseen if was_shown && self.windows.contains_key(&line.0) => Sight::Cut(0),
            Sight::Unseen if was_shown => Sight::Whole,
            _ => sight,
        }
    }

    /// The latest revision in which the agent is known to have seen this line.
    pub fn seen_revision(&self, line: usize, viewer: Viewer) -> u32 {
        let known = self.lineage.id(line).and_then(|id| self.known.get(&id));
        known.map_or(0, |known| if viewer.has_arrived(known.revised) { known.revision } else { known.earlier_revision })
    }
}

/// `windows` are in the order of their first columns.
fn coverage<'a>(windows: impl Iterator<Item = &'a Window>) -> Sight {
    let mut sight = Sight::Unseen;
    let mut covered = 0;
    for Window { columns, .. } in windows {
        if columns.shown.start <= covered {
            covered = covered.max(columns.shown.end);
        }
        sight = if covered == columns.total { Sight::Whole } else { Sight::Cut(covered) };
    }
    sight
}
