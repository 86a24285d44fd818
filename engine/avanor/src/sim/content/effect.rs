//! What a spell, potion, scroll, trap or hot tile does.

use watchpost_core::{dice::Dice, name::Name};

use crate::sim::Brands;

/// Dice whose sides grow with the power that an effect is cast with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PowerDice {
    pub count: i32,
    pub divisor: i32,
    pub bonus: i32,
}

impl PowerDice {
    pub fn at(self, power: i64) -> Dice {
        let sides = power.checked_div(self.divisor.into()).unwrap_or(0);
        Dice::new(self.count.into(), sides.min(Dice::MAX_FIGURE), self.bonus.into())
    }
}

/// A range of power / `divisor` + `bonus` cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reach {
    pub divisor: i32,
    pub bonus: i32,
}

/// The damage that an effect does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Harm {
    pub dice: PowerDice,
    pub brands: Brands,
    /// What strikes, without an article: `fire bolt`.
    pub name: Name,
}

/// One thing that an effect does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum EffectStep {
    Heals(PowerDice),
    /// Staunches bleeding.
    Cures(PowerDice),
    /// Gives back PP.
    Restores(PowerDice),
    Inflicts(Name, PowerDice),
    Relieves(Name, PowerDice),
    /// Lays on a modifier for as long as the power itself.
    Sustains(Name),
    /// Strikes whomever it is cast on.
    Harms(Harm),
    /// Strikes a target in the next cell.
    Touches(Harm),
    /// Sends a bolt at a target.
    Throws(Harm),
    /// Moves whomever it is cast on to a random cell of the location.
    Teleports,
    /// Moves its caster to a random cell nearby.
    Blinks,
}

/// What a spell, potion, scroll or trap does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Effect {
    pub id: Name,
    /// The first that has something to do is the only one done.
    pub steps: Vec<EffectStep>,
    pub reach: Reach,
}

impl Effect {
    /// The damage that it does, if it does any.
    pub(crate) fn harm(&self) -> Option<&Harm> {
        self.steps.iter().find_map(|step| match step {
            EffectStep::Harms(harm) | EffectStep::Touches(harm) | EffectStep::Throws(harm) => {
                Some(harm)
            }
            _ => None,
        })
    }

    pub(crate) fn is_aimed(&self) -> bool {
        self.is_bolt() || self.is_touch()
    }

    pub(crate) fn is_bolt(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, EffectStep::Throws(_)))
    }

    pub(crate) fn is_touch(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, EffectStep::Touches(_)))
    }
}
