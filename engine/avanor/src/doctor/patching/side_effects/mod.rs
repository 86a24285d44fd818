//! What a patch changes besides the finding that it is for.
//!
//! The two worlds that are compared were built with [the same dice](crate::lua::DiceTape), so
//! whatever differs between them is the patch's doing. One thing is still left to chance: a cell
//! that is picked from among the free ones may be another once a patch has freed or filled one.
//! So creatures are compared by the rectangle that they may start in, and an object counts as
//! moved only if its cell is the same under another seed.

mod creatures;
mod ground;
mod lives;
mod objects;
mod region;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use watchpost_core::{
    explanation::Phrase,
    name::{Name, Origin},
    say,
};

pub(super) use self::lives::{Lives, changed_lives};
use super::{candidate::Candidate, rewrite::Built};
use crate::sim::{Creature, Rect, World};

/// More side effects than this are only counted.
const MOST_LISTED: usize = 8;

/// What a patch is meant to change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// The creatures of the target's line. With `starts`, only those that start in these rectangles.
    Creatures { starts: Option<Vec<(Name, Rect)>> },
    /// The flags that a mistaken line gives, whoever has them from it.
    Flags,
    /// Where the target's line puts what it makes.
    Placement,
    /// How the code is written, and nothing in the world.
    Wording,
    /// The code may be just what its author meant, so every change is a side effect.
    Guess,
}

/// One seed's world, without and with the patches of some candidates.
pub(super) struct Comparison<'a> {
    before: Built<'a>,
    after: Built<'a>,
    /// The unpatched world of another seed, which shows what the dice decide.
    other: &'a World,
    candidates: &'a [&'a Candidate],
    cast: creatures::Cast<'a>,
}

impl<'a> Comparison<'a> {
    pub(super) fn new(
        before: Built<'a>,
        after: Built<'a>,
        other: &'a World,
        candidates: &'a [&'a Candidate],
    ) -> Self {
        Self { before, after, other, candidates, cast: creatures::Cast::of(before, after) }
    }

    /// Each is a clause, and is given once.
    pub(super) fn side_effects(&self) -> Vec<Phrase> {
        let mut found = Vec::new();
        if self.aims_at(&Aim::Guess) {
            found.push(say!["it is a guess, as the code may be just what its author meant"]);
        }
        let (before, after) = (self.before.run.world(), self.after.run.world());
        let (redrawn, shared) = self.redrawn_cells();
        found.extend(shared);
        for (old, map) in before.maps() {
            match after.find_location(&map.id).filter(|&new| after[new].bounds() == map.bounds()) {
                Some(new) if new == old => {
                    found.extend(self.changed_ground(old, &redrawn));
                    found.extend(self.changed_objects(old, &redrawn));
                }
                _ => found.push(say!["the location ", &map.id, " is no longer built as it was"]),
            }
        }
        let added = after.maps().filter(|(_, map)| before.find_location(&map.id).is_none());
        found.extend(added.map(|(_, map)| say!["the location ", &map.id, " is added"]));
        found.extend(self.changed_templates());
        found.extend(self.changed_creatures());
        found.extend(self.new_enemies());
        listed(found)
    }

    fn aims_at(&self, aim: &Aim) -> bool {
        self.candidates.iter().any(|candidate| candidate.aim == *aim)
    }

    /// Whether a candidate is meant to change this creature of the unpatched world.
    fn is_patient_of(&self, candidate: &Candidate, creature: &Creature) -> bool {
        let starts_in = |(location, rect): &(Name, Rect)| {
            creature.nature.spawn.as_ref().is_some_and(|spawn| {
                spawn.rect == *rect && self.before.run.world()[spawn.place.location].id == *location
            })
        };
        let is_meant = match &candidate.aim {
            Aim::Creatures { starts: Some(starts) } => starts.iter().any(starts_in),
            Aim::Creatures { starts: None } | Aim::Placement => true,
            Aim::Flags | Aim::Wording | Aim::Guess => false,
        };
        is_meant && self.before.line_of(creature).as_ref() == Some(&candidate.target.line)
    }

    fn is_patient(&self, creature: &Creature) -> bool {
        self.candidates.iter().any(|candidate| self.is_patient_of(candidate, creature))
    }

    /// Those whom a candidate is for, each as it is before and after.
    fn patients(&self) -> impl Iterator<Item = (&'a Creature, &'a Creature)> {
        self.cast.pairs.iter().copied().filter(|(before, _)| self.is_patient(before))
    }

    /// Everyone else, each as it is before and after.
    fn bystanders(&self) -> impl Iterator<Item = (&'a Creature, &'a Creature)> {
        self.cast.pairs.iter().copied().filter(|(before, _)| !self.is_patient(before))
    }
}

/// A creature by its name and its line, as its id means nothing in another world.
fn named(name: &Name, line: Option<Origin>) -> Phrase {
    say![name, line.map(|line| say![" (", line, ")"])]
}

/// Drops the repeats, and keeps no more than can be read.
pub(super) fn listed(all: Vec<Phrase>) -> Vec<Phrase> {
    let mut seen = BTreeSet::new();
    let mut distinct: Vec<_> = all.into_iter().filter(|one| seen.insert(one.to_string())).collect();
    if distinct.len() > MOST_LISTED + 1 {
        let rest = distinct.drain(MOST_LISTED..).count();
        distinct.push(say!["there are ", rest, " more changes"]);
    }
    distinct
}
