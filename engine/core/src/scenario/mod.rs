//! Scenarios: what a player does, as data. `docs/scenarios.md` describes the file.
//!
//! The core knows the shape of the file, and what makes a test pass. A game gives each step its
//! meaning, and carries the steps out as its world is stepped.

mod expectation;
mod fields;
mod file;
mod playing;
mod testing;
#[cfg(test)]
mod tests;
mod writing;

pub use expectation::Expectation;
pub use fields::Fields;
pub use file::{FOLDER, MAX_STEPS, Scenario, Step, find, scenarios_for, scenarios_in};
pub use playing::{begin, play_out};
pub use testing::{Failure, TestResult, USUAL_SEEDS, test};
pub use writing::to_lua;

use crate::{lua::Value, name::Name, simulation::Turn};

/// What has come of one step of a run's scenario.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum StepState {
    /// It has not ended, and may not have begun.
    Pending,
    Done,
    /// It is an `expect` that did not hold. The scenario goes on.
    Failed(Name),
    /// It could not be done, so no later step was tried.
    Stopped(Name),
}

/// One step of a run's scenario, with what has come of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedStep {
    pub fields: Value,
    pub state: StepState,
    /// The turn in which it ended, if it has.
    pub ended: Option<Turn>,
}

/// All that the player has done in a run, and has still to do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Playthrough {
    /// The scenario's named fields, such as `hero`.
    pub cast: Vec<(Name, Value)>,
    pub steps: Vec<PlayedStep>,
}

impl Playthrough {
    /// The scenario that would play all of it again.
    pub fn scenario(&self, name: Name) -> Scenario {
        let steps = self.steps.iter().map(|step| Step { fields: step.fields.clone(), line: None });
        Scenario { name, cast: self.cast.clone(), steps: steps.collect(), ..Scenario::default() }
    }

    /// The index of the first step that failed or stopped, and why it did.
    pub fn first_trouble(&self) -> Option<(usize, &Name)> {
        self.steps.iter().enumerate().find_map(|(index, step)| match &step.state {
            StepState::Failed(why) | StepState::Stopped(why) => Some((index, why)),
            StepState::Pending | StepState::Done => None,
        })
    }

    /// How many of its `expect`s failed, or were never reached.
    pub fn unmet_expectations(&self) -> usize {
        let is_unmet =
            |step: &&PlayedStep| Expectation::is_one(&step.fields) && step.state != StepState::Done;
        self.steps.iter().filter(is_unmet).count()
    }
}
