//! What an agent's conversation still holds, after the host has cut, summarised or restored it.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::{anchor::Anchor, call::Call, page::POINTER};

/// A survey of the conversation. Whatever was shown after it was taken counts as held.
#[derive(Debug, Default)]
pub struct Conversation {
    taken_at: u32,
    /// Hashes of the whole rows and of the call ids in it.
    proofs: HashSet<u64>,
    /// Everything in it that looks like an anchor, for whichever file.
    anchors: HashSet<Anchor>,
}

impl Conversation {
    /// `texts` and `call_ids` are everything that the model got before the message `message`.
    pub fn survey(message: u32, texts: &[String], call_ids: &[String]) -> Self {
        let mut proofs: HashSet<u64> = call_ids.iter().map(|id| xxh3_64(id.as_bytes())).collect();
        let mut anchors = HashSet::default();
        for line in texts.iter().flat_map(|text| text.split('\n')) {
            if let Some(anchor) = Anchor::of_row(line) {
                proofs.insert(xxh3_64(line.strip_prefix(POINTER).unwrap_or(line).as_bytes()));
                anchors.insert(anchor);
                continue;
            }
            // A summary, a call's arguments or a program's output may hold anchors anywhere.
            let mut rest = line;
            while let Some(start) = rest.find(|character: char| character.is_ascii_digit()) {
                anchors.extend(Anchor::take(&rest[start..]).map(|(anchor, _)| anchor));
                rest = rest[start..].trim_start_matches(|character: char| character.is_ascii_digit());
            }
        }
        Self { taken_at: message, proofs, anchors }
    }

    /// Takes over from a record that is leaving memory: its anchors, and when each of its proofs was last shown.
    pub(crate) fn absorb(&mut self, anchors: impl Iterator<Item = Anchor>, proofs: impl Iterator<Item = (u64, u32)>) {
        self.anchors.extend(anchors);
        if self.taken_at > 0 {
            self.proofs.extend(proofs.filter(|(_, message)| *message >= self.taken_at).map(|(proof, _)| proof));
        }
    }

    pub(crate) fn mentions(&self, anchor: Anchor) -> bool {
        self.anchors.contains(&anchor)
    }
}

/// One showing of a row. Message numbers are not stored: whatever is read back from a store was shown long ago.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sighting {
    /// The hash by which a survey finds it: of the row, or of the call's id where a program got the row.
    pub proof: u64,
    /// The message since which the agent has had it without a break.
    #[serde(skip)]
    pub since: u32,
    #[serde(skip)]
    pub last: u32,
}

/// The agent at the moment of a call.
#[derive(Clone, Copy)]
pub struct Viewer<'a> {
    pub call: &'a Call,
    pub conversation: &'a Conversation,
}

impl Viewer<'_> {
    /// The message from which a row that is shown now is known: a model sees results only in its next one.
    pub fn arrival(self) -> u32 {
        if self.call.from_program { 0 } else { self.call.message }
    }

    pub fn has_arrived(self, message: u32) -> bool {
        message < self.call.message
    }

    pub fn holds(self, proof: u64, shown_in: u32) -> bool {
        shown_in >= self.conversation.taken_at || self.conversation.proofs.contains(&proof)
    }

    pub fn sees(self, sighting: Sighting) -> bool {
        self.has_arrived(sighting.since) && self.holds(sighting.proof, sighting.last)
    }

    /// The sighting for `row`, shown now, of text that had `earlier`.
    pub fn sight(self, row: &str, earlier: Option<Sighting>) -> Sighting {
        let proof = if self.call.from_program { self.call.proof() } else { xxh3_64(row.as_bytes()) };
        let since = earlier.filter(|&earlier| self.sees(earlier)).map_or(self.arrival(), |earlier| earlier.since);
        Sighting { proof, since, last: self.call.message }
    }
}
