//! Where a term of a formula comes from.

use watchpost_core::{explanation::Phrase, say};

use super::{Measure, levels_gained};
use crate::sim::{Creature, Stat, World};

/// What a term of a [`Derivation`](watchpost_core::explanation::Derivation) reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Stat(Stat),
    /// The creature's own roll for this figure.
    Roll(Measure),
    Gear,
}

impl Input {
    /// Finds the input behind a term of the named figure. A term that speaks for itself has none.
    pub fn of(figure: &str, term: &str) -> Option<Self> {
        match term {
            "rolled" => figure.parse().ok().map(Self::Roll),
            "gear" | "shield" | "weight" | "full hands" => Some(Self::Gear),
            "Pe steps" => Some(Self::Stat(Stat::Perception)),
            _ => Stat::from_keyword(term).map(Self::Stat),
        }
    }

    /// No two inputs share one.
    pub fn key(self) -> &'static str {
        match self {
            Self::Stat(stat) => stat.keyword(),
            Self::Roll(measure) => measure.key(),
            Self::Gear => "gear",
        }
    }

    /// Its value for this creature, in a few words.
    pub fn describe(self, creature: &Creature) -> String {
        match self {
            Self::Stat(stat) => match (creature.stats.get(stat), creature.stat(stat)) {
                (base, geared) if base == geared => format!("{} {base}", stat.name()),
                (base, geared) => format!("{} {base}, and {geared} with its gear", stat.name()),
            },
            Self::Roll(measure) => match levels_gained(creature) {
                levels if levels > 0 && measure.grows() => {
                    format!(
                        "Its roll for {measure}, with one more for each level up to {}",
                        creature.level
                    )
                }
                _ => format!("Its roll for {measure}, made at birth"),
            },
            Self::Gear => "What it wears and holds".to_owned(),
        }
    }

    /// The dice of its template, with their line. `None` if that template is not known.
    pub fn dice(self, world: &World, creature: &Creature) -> Option<Phrase> {
        let measure = match self {
            Self::Stat(stat) => Measure::Stat(stat),
            Self::Roll(measure) => measure,
            Self::Gear => return None,
        };
        let template = world.bestiary.get(&creature.nature.template)?;
        let (_, dice) = *measure.dice(template).first()?;
        Some(say![dice.value, dice.origin.clone().map(|origin| say![" at ", origin])])
    }
}
