//! What to stop for, and for whom.

use super::blame::{flag_difference, flag_name, who_or_gone};
use crate::{
    debugging::Trigger,
    explanation::{Phrase, Who},
    say,
    simulation::{Act, ActorId, Choice, Simulation, Turn, Vitals},
};

/// A condition at which a run stops.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breakpoint {
    pub scope: Scope,
    pub condition: Condition,
    pub enabled: bool,
}

/// The actors that a breakpoint watches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    One(ActorId),
    All(Filter),
}

/// The default one matches everybody.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    /// Part of the name, in either case.
    pub name: String,
    /// Bits that must all be set.
    pub flags: u32,
    pub with_area: bool,
    pub map: Option<u16>,
}

/// What a breakpoint waits for. It fires as that becomes true, and not for as long as it stays so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    Acts,
    Takes(Choice),
    /// Any bit of the mask.
    FlagChanges(u32),
    LeavesArea,
    Overruled,
    /// It has not moved for this many turns.
    Idle(u64),
    GainsEnemy,
    HpBelow(i64),
    Dies,
    /// An expression in the simulation's scripting language.
    Expression(String),
    /// A call to the scripts does this. It fires for each such call that has an actor in scope.
    Script(Trigger),
}

/// An actor as it was at some turn.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub vitals: Vitals,
    pub turn: Turn,
}

impl Sighting {
    fn idle_turns(self) -> u64 {
        self.turn.since(self.vitals.last_moved)
    }
}

impl Scope {
    pub const ANYONE: Self =
        Self::All(Filter { name: String::new(), flags: 0, with_area: false, map: None });

    /// The one map that it is limited to. Its description leaves this out, as only a game can name a map.
    pub fn map(&self) -> Option<u16> {
        if let Self::All(filter) = self { filter.map } else { None }
    }

    pub(super) fn covers(&self, who: &Who, vitals: &Vitals) -> bool {
        match self {
            Self::One(actor) => *actor == who.id,
            Self::All(Filter { name, flags, with_area, map }) => {
                vitals.flags & flags == *flags
                    && (!with_area || vitals.area.is_some())
                    && map.is_none_or(|map| map == vitals.spot.map)
                    && who.name.to_lowercase().contains(&name.trim().to_lowercase())
            }
        }
    }

    fn describe<S: Simulation>(&self, sim: &S) -> Phrase {
        match self {
            Self::One(id) => say![sim.who(*id).unwrap_or(Who { id: *id, name: "creature".into() })],
            Self::All(Filter { name, flags, with_area, .. }) => say![
                if name.trim().is_empty() {
                    say!["anyone"]
                } else {
                    say!["any “", name.trim(), "”"]
                },
                (*flags != 0).then(|| say![" with ", mask_names::<S>(*flags, " and ")]),
                with_area.then(|| say![" with a ", S::TERMS.area.unwrap_or("given area")]),
            ],
        }
    }
}

fn mask_names<S: Simulation>(mask: u32, separator: &str) -> Phrase {
    Phrase::joined((0..32).filter(|bit| mask >> bit & 1 == 1).map(flag_name::<S>), separator)
}

impl Condition {
    pub const ANY_FLAG: Self = Self::FlagChanges(u32::MAX);

    /// Whether the game has what it speaks of, so that it could ever fire.
    pub fn applies_to<S: Simulation>(&self) -> bool {
        match self {
            Self::LeavesArea => S::TERMS.area.is_some(),
            Self::Overruled => S::TERMS.overruler.is_some(),
            _ => true,
        }
    }

    /// What follows the subject in a sentence.
    pub fn describe<S: Simulation>(&self) -> Phrase {
        match self {
            Self::Acts => say!["acts"],
            Self::Takes(choice) => {
                say!["takes “", choice.name::<S>(), "”"]
            }
            Self::FlagChanges(u32::MAX) => say!["has any flag changed"],
            Self::FlagChanges(mask) => say!["has ", mask_names::<S>(*mask, " or "), " changed"],
            Self::LeavesArea => say!["leaves its ", S::TERMS.area.unwrap_or("area")],
            Self::Overruled => {
                say!["is overruled", S::TERMS.overruler.map(|rule| say![" by the ", rule])]
            }
            Self::Idle(1) => say!["has not moved for a turn"],
            Self::Idle(turns) => say!["has not moved for ", *turns, " turns"],
            Self::GainsEnemy => say!["gains an enemy"],
            Self::HpBelow(hp) => say!["falls under ", *hp, " HP"],
            Self::Dies => say!["dies"],
            Self::Script(trigger) => say!["is in a call where ", trigger.describe()],
            Self::Expression(source) => say!["makes “", source.as_str(), "” true"],
        }
    }

    /// What happened, if it fired between two sightings. `act` is the actor's own.
    pub(super) fn fired<S: Simulation>(
        &self,
        sim: &S,
        before: Option<Sighting>,
        after: Option<Sighting>,
        act: Option<Act>,
    ) -> Option<Phrase> {
        let both = || Some((before?.vitals, after?.vitals));
        let fired = match *self {
            Self::Acts => act.is_some(),
            Self::Takes(choice) => act?.choice == choice,
            Self::Overruled => act?.overruled,
            Self::Dies => before.is_some() && after.is_none(),
            Self::Idle(turns) => before?.idle_turns() < turns && after?.idle_turns() >= turns,
            Self::LeavesArea => before?.vitals.is_in_area()? && !after?.vitals.is_in_area()?,
            Self::FlagChanges(mask) => {
                let (old, new) = both().filter(|(old, new)| (old.flags ^ new.flags) & mask != 0)?;
                return Some(say![
                    "has its flags changed: ",
                    flag_difference::<S>(old.flags, new.flags)
                ]);
            }
            Self::GainsEnemy => {
                let enemy = both().filter(|(old, new)| old.enemy != new.enemy)?.1.enemy?;
                return Some(say!["takes on ", who_or_gone(sim, enemy)]);
            }
            Self::HpBelow(hp) => {
                let (old, new) = both().filter(|(old, new)| old.hp >= hp && new.hp < hp)?;
                return Some(say!["falls from ", old.hp, " to ", new.hp, " HP"]);
            }
            Self::Expression(_) | Self::Script(_) => false,
        };
        fired.then(|| self.describe::<S>())
    }
}

impl Breakpoint {
    pub fn new(scope: Scope, condition: Condition) -> Self {
        Self { scope, condition, enabled: true }
    }

    pub fn describe<S: Simulation>(&self, sim: &S) -> Phrase {
        match &self.condition {
            Condition::Expression(source) if !speaks_of_self(source) => {
                say!["“", source.as_str(), "” becomes true"]
            }
            Condition::Script(trigger) if self.scope == Scope::ANYONE => trigger.describe(),
            condition => say![self.scope.describe(sim), " ", condition.describe::<S>()],
        }
    }
}

/// An expression that names `self` is tried on each actor in scope; any other, once.
pub(super) fn speaks_of_self(source: &str) -> bool {
    source.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == "self")
}
