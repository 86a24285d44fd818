//! Snapshots along every branch, within one budget.

use std::{collections::BTreeMap, sync::Arc};

use super::{Lineage, Mark, Moment, cursor::Cursor};
use crate::simulation::Simulation;

/// Past this much, every other keyframe is dropped.
pub const DEFAULT_BUDGET_BYTES: usize = 300_000_000;
const FIRST_SPACING_TURNS: u64 = 25;

/// A place to replay from.
pub(super) struct Keyframe<S: Simulation> {
    pub at: Mark,
    pub snapshot: S::Snapshot,
    /// How many of the branch's interventions have gone into it.
    pub met: usize,
    pub is_fresh: bool,
    /// It came from a file, and a replay by another release might not arrive at it.
    pub is_stored: bool,
}

/// What the history costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footprint {
    pub keyframes: usize,
    pub bytes: usize,
    pub budget_bytes: usize,
    pub spacing_turns: u64,
}

/// Keyframes are filed by lineage, so branches share those of their common past.
pub(super) struct Keyframes<S: Simulation> {
    pub origin: Arc<Keyframe<S>>,
    later: BTreeMap<(Lineage, Moment), Arc<Keyframe<S>>>,
    bytes: usize,
    budget_bytes: usize,
    spacing_turns: u64,
}

impl<S: Simulation> Keyframes<S> {
    pub(super) fn new(cursor: &Cursor<S>, budget_bytes: usize) -> Self {
        let origin = cursor.keyframe();
        Self {
            bytes: S::weigh(&origin.snapshot, None),
            origin: Arc::new(origin),
            later: BTreeMap::new(),
            budget_bytes,
            spacing_turns: FIRST_SPACING_TURNS,
        }
    }

    pub(super) fn footprint(&self) -> Footprint {
        let Self { bytes, budget_bytes, spacing_turns, .. } = *self;
        Footprint { keyframes: self.later.len() + 1, bytes, budget_bytes, spacing_turns }
    }

    /// Keeps the start of a turn, if one is due there.
    pub(super) fn offer(&mut self, cursor: &Cursor<S>) {
        let at = cursor.mark();
        let key = (cursor.lineage(), at.moment);
        if !at.turn.0.is_multiple_of(self.spacing_turns) || self.later.contains_key(&key) {
            return;
        }
        self.insert(key.0, cursor.keyframe());
        while self.bytes > self.budget_bytes && self.later.values().any(|kept| !kept.is_stored) {
            self.spacing_turns = self.spacing_turns.saturating_mul(2);
            let spacing = self.spacing_turns;
            self.later.retain(|_, kept| kept.is_stored || kept.at.turn.0.is_multiple_of(spacing));
            self.reweigh();
        }
    }

    pub(super) fn insert(&mut self, lineage: Lineage, keyframe: Keyframe<S>) {
        let key = (lineage, keyframe.at.moment);
        let earlier = self.later.range((lineage, Moment(0))..key).next_back();
        let earlier = earlier.map_or(&self.origin, |(_, keyframe)| keyframe);
        self.bytes += S::weigh(&keyframe.snapshot, Some(&earlier.snapshot));
        self.later.insert(key, Arc::new(keyframe));
    }

    /// The keyframes of a cursor's branch, oldest first.
    pub(super) fn along<'a>(
        &'a self,
        cursor: &'a Cursor<S>,
    ) -> impl DoubleEndedIterator<Item = &'a Arc<Keyframe<S>>> {
        let edits = &cursor.interventions;
        let stretches = (0..=edits.len()).flat_map(move |met| {
            let lineage = cursor.lineage_after(met);
            let end = edits.get(met).map_or(Moment(u64::MAX), |next| next.at.moment);
            self.later.range((lineage, Moment(0))..=(lineage, end)).map(|(_, keyframe)| keyframe)
        });
        std::iter::once(&self.origin).chain(stretches)
    }

    pub(crate) fn retain_lineages(&mut self, mut is_in_use: impl FnMut(Lineage) -> bool) {
        let before = self.later.len();
        self.later.retain(|&(lineage, _), _| is_in_use(lineage));
        if self.later.len() < before {
            self.reweigh();
        }
    }

    fn reweigh(&mut self) {
        self.bytes = S::weigh(&self.origin.snapshot, None);
        let mut previous = (None, &self.origin);
        for (&(lineage, _), keyframe) in &self.later {
            let earlier = if previous.0 == Some(lineage) { previous.1 } else { &self.origin };
            self.bytes += S::weigh(&keyframe.snapshot, Some(&earlier.snapshot));
            previous = (Some(lineage), keyframe);
        }
    }
}
