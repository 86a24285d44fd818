//! What the doctor suggests for a finding, how far that is proven, and what else it would change.

use super::{Patch, SourceChange};
use crate::{explanation::Phrase, simulation::Turn};

/// Whether a fix was tried, and how that went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// It was tried, and the actor then did the job it was given. Says what was seen.
    Verified(Phrase),
    /// It was not enough, or could not be made.
    Failed(Phrase),
    /// It is only advice.
    Untried,
}

/// How a fix is written in the content's own files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Written {
    /// Lines for the author to fit in. There are none if the summary is all that can be said.
    ByHand(Vec<SourceChange>),
    /// Exact changes, one for each file. Only a verified fix is written this way.
    AsPatches(Vec<Patch>),
}

/// Which patches are worth the time that it takes to prove them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Those that change nothing else, for faults that are [common](super::Finding::is_common).
    Safe,
    /// The same, but a common fault that has no safe patch gets one with side effects to show.
    ForCommonFaults,
    /// A patch for every fault, with side effects if there is none without.
    All,
}

/// What would cure a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix<E> {
    pub summary: Phrase,
    pub written: Written,
    /// The same change as edits of the running world, to try on a branch. There may be none.
    pub edits: Vec<E>,
    /// The edits are made where the examination began, or else as this later turn begins.
    pub at: Turn,
    pub proof: Proof,
    /// What the patches change besides curing the finding. Each is a clause with no full stop.
    pub side_effects: Vec<Phrase>,
}

impl<E> Fix<E> {
    /// A suggestion in words, which has not been tried.
    pub fn advice(summary: Phrase, at: Turn) -> Self {
        Self {
            summary,
            written: Written::ByHand(Vec::new()),
            edits: Vec::new(),
            at,
            proof: Proof::Untried,
            side_effects: Vec::new(),
        }
    }

    pub fn is_verified(&self) -> bool {
        matches!(self.proof, Proof::Verified(_))
    }

    /// Whether it is a proven patch that changes nothing else. A fix with no patch is never called
    /// safe, because nobody has looked for its side effects.
    pub fn is_safe(&self) -> bool {
        self.is_verified() && !self.patches().is_empty() && self.side_effects.is_empty()
    }

    pub fn patches(&self) -> &[Patch] {
        match &self.written {
            Written::ByHand(_) => &[],
            Written::AsPatches(patches) => patches,
        }
    }

    /// The lines to write, however the fix is given.
    pub fn source_changes(&self) -> Vec<SourceChange> {
        match &self.written {
            Written::ByHand(changes) => changes.clone(),
            Written::AsPatches(patches) => patches.iter().flat_map(Patch::source_changes).collect(),
        }
    }
}
