//! A fingerprint of each turn that has been run, by which another release can tell where its own
//! replay parts from this one.

use std::collections::BTreeMap;

use super::Lineage;
use crate::hash::Fingerprint;

/// Each lineage's fingerprints of the turns that began after its last edit.
#[derive(Clone, Default)]
pub(super) struct Fingerprints(BTreeMap<Lineage, Vec<Fingerprint>>);

impl Fingerprints {
    pub(super) fn of(&self, lineage: Lineage) -> &Vec<Fingerprint> {
        const NONE: &Vec<Fingerprint> = &Vec::new();
        self.0.get(&lineage).unwrap_or(NONE)
    }

    pub(super) fn insert(&mut self, lineage: Lineage, fingerprints: Vec<Fingerprint>) {
        self.0.insert(lineage, fingerprints);
    }

    /// Takes the fingerprint of a lineage's `nth` turn, counted from 1, unless it has been run before.
    pub(super) fn offer(&mut self, lineage: Lineage, nth: u64, take: impl FnOnce() -> Fingerprint) {
        let known = self.0.entry(lineage).or_default();
        if known.len() as u64 + 1 == nth {
            known.push(take());
        }
    }
}
