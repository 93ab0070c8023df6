//! The version of a file that a record describes: its text while there is room for it, or else its fingerprints.

use std::{borrow::Cow, sync::Arc};

use serde::{Deserialize, Serialize, Serializer};

use crate::{
    change::Hunk,
    document::Document,
    fingerprint::{self, Fingerprints},
};

/// Only fingerprints are ever stored.
#[derive(Debug, Deserialize)]
#[serde(from = "Fingerprints")]
pub enum Version {
    Text(Arc<Document>),
    Prints(Vec<u64>),
}

impl Version {
    pub fn document(&self) -> Option<&Arc<Document>> {
        match self {
            Self::Text(document) => Some(document),
            Self::Prints(_) => None,
        }
    }

    pub fn prints(&self) -> Cow<'_, [u64]> {
        match self {
            Self::Text(document) => document.all_prints().into(),
            Self::Prints(prints) => prints.into(),
        }
    }

    /// The number of lines.
    pub fn len(&self) -> usize {
        match self {
            Self::Text(document) => document.len(),
            Self::Prints(prints) => prints.len(),
        }
    }

    pub fn memory(&self) -> usize {
        self.document().map_or(self.len() * size_of::<u64>(), |document| document.memory())
    }
}

impl From<Fingerprints> for Version {
    fn from(prints: Fingerprints) -> Self {
        Self::Prints(prints.0)
    }
}

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fingerprint::serialize(self.prints().into_owned(), serializer)
    }
}

/// The fingerprints of the hunks' new lines, one after another.
pub fn new_prints(hunks: &[Hunk], document: &Document) -> Fingerprints {
    Fingerprints(hunks.iter().flat_map(|hunk| document.prints(hunk.new.clone())).collect())
}

/// `old` after the hunks, whose new lines have the fingerprints `new`.
pub fn spliced_prints(old: &[u64], hunks: &[Hunk], mut new: &[u64]) -> Vec<u64> {
    let mut prints = Vec::with_capacity(old.len() + new.len());
    let mut next = 0;
    for hunk in hunks {
        prints.extend_from_slice(&old[next..hunk.old.start]);
        prints.extend_from_slice(new.split_off(..hunk.new.len()).unwrap_or_default());
        next = hunk.old.end;
    }
    prints.extend_from_slice(&old[next..]);
    prints
}
