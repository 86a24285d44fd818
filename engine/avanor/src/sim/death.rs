//! The record of who has died, and of what.

use watchpost_core::{
    explanation::{Phrase, Who},
    name::Name,
    say,
    simulation::Turn,
};

use super::Place;

/// What killed a creature.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum DeathCause {
    Melee,
    /// A missile, bolt or touch of this name.
    Missile(Name),
    Trap(Name),
    /// An ailment, with the word for it, such as `bleeding`.
    Ailment(Name),
    /// A hot tile of this name.
    Ground(Name),
    /// A script, with the cause that it gave.
    Script(Name),
}

/// The record of one creature's death.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Death {
    pub who: Who,
    pub template: Name,
    pub turn: Turn,
    pub place: Place,
    pub killer: Option<Who>,
    pub cause: DeathCause,
}

impl Death {
    /// A world remembers this many, and forgets the earliest.
    pub const MOST_KEPT: usize = 2000;

    /// What follows its name: ` is killed by orc #7`.
    pub fn describe(&self) -> Phrase {
        let killer = self.killer.clone();
        match (&self.cause, killer) {
            (DeathCause::Melee, Some(killer)) => say![" is killed by ", killer],
            (DeathCause::Missile(missile), Some(killer)) => {
                say![" is killed by ", killer, " (", missile, ")"]
            }
            (DeathCause::Ailment(state), Some(killer)) => {
                say![" is killed by ", killer, " (", state, ")"]
            }
            (DeathCause::Ailment(state), None) => say![" dies ", state],
            (DeathCause::Melee, None) => say![" dies in a fight"],
            (DeathCause::Missile(thing) | DeathCause::Trap(thing), _) => {
                say![" is killed by a ", thing]
            }
            (DeathCause::Ground(tile), _) => say![" is killed by the ", tile],
            (DeathCause::Script(cause), _) => say![" is killed by a script (", cause, ")"],
        }
    }
}

impl DeathCause {
    /// Names it in a word or two, for a table.
    pub fn name(&self) -> &str {
        match self {
            Self::Melee => "melee",
            Self::Missile(name)
            | Self::Trap(name)
            | Self::Ailment(name)
            | Self::Ground(name)
            | Self::Script(name) => name,
        }
    }
}
