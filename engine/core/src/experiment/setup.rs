//! What the user asks of an experiment. It holds no world, so a save can keep it.

use crate::scenario::Scenario;

/// What is run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Subject {
    /// The world as it was opened. One that scripts built is built again from each seed.
    #[default]
    FromStart,
    /// The world as it stands, with other dice.
    FromNow,
    /// Each side is a template, or a number of one: `3*orc`.
    Duel([String; 2]),
    /// One of the world's own simulations, with a variant for each argument.
    Simulation { id: String, arguments: Vec<i32> },
    /// The world from its start, with a player who follows this.
    Scenario(Box<Scenario>),
}

/// What makes the actors of one location a side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grouping {
    /// Those of no group go by their template.
    #[default]
    Group,
    Template,
}

/// What an experiment runs, and under which seeds and variants.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub subject: Subject,
    /// How many seeds each variant is run under. They count up from `first_seed`.
    pub seeds: u64,
    pub first_seed: u64,
    /// How long a run lasts at most, from where it starts. `None` leaves it to the game.
    pub turns: Option<u64>,
    pub by: Grouping,
    /// The only location to report on.
    pub location: Option<String>,
    /// Each gives a variant, or with a range several. [`super::Change`] has the grammar.
    pub variations: Vec<String>,
    /// Lua expressions, worked out at the end of each run. `NAME=` before one names it.
    pub measures: Vec<String>,
}

/// Why an experiment cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub String);

impl<T: Into<String>> From<T> for SetupError {
    fn from(reason: T) -> Self {
        Self(reason.into())
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self::new(Subject::default())
    }
}

impl Setup {
    pub const MOST_SEEDS: u64 = 1_000_000;
    pub const MOST_TURNS: u64 = 1_000_000_000;

    /// Makes a set-up with as many seeds as take a moment.
    pub fn new(subject: Subject) -> Self {
        Self {
            seeds: if matches!(subject, Subject::Duel(_)) { 1000 } else { 100 },
            subject,
            first_seed: 1,
            turns: None,
            by: Grouping::default(),
            location: None,
            variations: Vec::new(),
            measures: Vec::new(),
        }
    }

    pub(super) fn check(&self) -> Result<(), SetupError> {
        let Self { seeds, first_seed, .. } = *self;
        if !(1..=Self::MOST_SEEDS).contains(&seeds) {
            return Err(format!("an experiment takes from 1 to {} seeds", Self::MOST_SEEDS).into());
        }
        if first_seed.checked_add(seeds).is_none() {
            return Err(format!("seed {first_seed} leaves no room for {seeds} seeds").into());
        }
        if self.turns > Some(Self::MOST_TURNS) {
            return Err(format!("a run lasts at most {} turns", Self::MOST_TURNS).into());
        }
        Ok(())
    }

    /// The name and the expression of each measure.
    pub fn named_measures(&self) -> impl Iterator<Item = (&str, &str)> {
        self.measures.iter().map(|text| {
            let is_word = |name: &str| {
                !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_ ".contains(c))
            };
            match text.split_once('=') {
                Some((name, expression)) if is_word(name) && !expression.starts_with('=') => {
                    (name.trim(), expression.trim())
                }
                _ => (text.trim(), text.trim()),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comparison_is_not_taken_for_a_name() {
        let measures = ["hp = a.hp", "x == 1", "x <= 1", "won=x==1"].map(String::from).to_vec();
        let setup = Setup { measures, ..Setup::default() };
        let named: Vec<_> = setup.named_measures().collect();
        assert_eq!(
            named,
            [("hp", "a.hp"), ("x == 1", "x == 1"), ("x <= 1", "x <= 1"), ("won", "x==1")]
        );
    }
}
