//! Running a world under many seeds, beside changed copies of it, and saying what tends to happen.
//!
//! A [`Setup`] is what the user asks for. [`Experiment::prepare`] checks it against a world,
//! [`Experiment::run`] fills in its [`Results`], and [`Experiment::replay`] gives any one run back
//! as a timeline. A game takes part by implementing [`Experimental`].

mod basis;
mod course;
mod distribution;
mod engine;
mod frequency;
mod json;
mod names;
mod outcome;
mod results;
mod runner;
mod sample;
mod setup;
mod statistics;
mod survival;
mod tables;
#[cfg(test)]
mod tests;
mod threshold;
mod variant;

pub use basis::Basis;
pub use course::{Course, Halt};
pub use distribution::{Bar, Bins, Distribution, Example, Pick};
pub use engine::{Experiment, Replay};
pub use frequency::{Decisions, Frequencies, Frequency};
pub use json::ResultsJson;
pub use names::{known_name, unknown_name};
pub use outcome::{Measured, Metric, Outcome, Quantity, SideName, SideOutcome, Tally, Unit};
pub use results::{Results, Run, SideResults, VariantResults};
pub(crate) use runner::in_order;
pub use sample::{Difference, Sample, Significance};
pub use setup::{Grouping, Setup, SetupError, Subject};
pub use statistics::Estimate;
pub use survival::{Survival, is_census_turn};
pub use threshold::Threshold;
pub use variant::{Change, CurvePoint, Operator, Variant, parse_arguments};

use crate::{name::Name, simulation::Simulation};

/// What a world lets an experiment choose from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Offer {
    /// Those that can duel, or be changed.
    pub templates: Vec<Name>,
    /// The id of each of the world's own simulations, and the question that it asks.
    pub simulations: Vec<(Name, Name)>,
    pub locations: Vec<Name>,
    /// Variations that flip one rule, each with a title.
    pub switches: Vec<(String, &'static str)>,
    /// Whether measures and variations may be written in Lua.
    pub has_lua: bool,
}

/// A game's part in an experiment.
pub trait Experimental: Simulation {
    /// One variant, checked and ready to be run under any seed.
    type Recipe: Send + Sync;

    /// How long a run lasts at most, unless the user says.
    const RUN_TURNS: u64;
    /// What the game calls [`Metric::Wins`] and [`Metric::Turns`].
    const WINS_AND_TURNS: [&'static str; 2] = ["win rate", "turns"];
    /// Whether the sides are rivals, of which one wins. Otherwise each has its own task.
    const SIDES_FIGHT: bool = true;
    /// What stands for the player where a template is named, if he can fight a duel.
    const PLAYER: Option<&'static str> = None;
    /// Changes to a template that are worth offering: a title, and what follows `TEMPLATE.`.
    const TEMPLATE_CHANGES: &'static [(&'static str, &'static str)] = &[];
    /// What a variant's line may say.
    const VARIANT_HELP: &'static str = "Join changes with ; to make them one variant.";

    fn offer(&self) -> Offer;

    /// Checks every name in a variant. With `keeps_ids`, each seed must leave the actors of `self`
    /// as they are, and change only the dice.
    fn recipe(
        &self,
        setup: &Setup,
        variant: &Variant,
        keeps_ids: bool,
    ) -> Result<Self::Recipe, SetupError>;

    /// What the runs of a recipe rest on, and what in them is not simulated.
    fn caveats(recipe: &Self::Recipe) -> Vec<String>;

    /// The first moment of a run. Plain stepping takes it where [`Self::play`] does.
    fn start(recipe: &Self::Recipe, seed: u64) -> Result<Self, String>;

    /// Takes a run to its end, and says what happened.
    fn play(recipe: &Self::Recipe, course: &mut Course<Self>) -> Result<Outcome, Halt>;
}
