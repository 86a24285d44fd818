//! How the guards of one spawn line stood at the end of a trial.

use std::sync::Arc;

use watchpost_core::{
    explanation::Phrase,
    name::Origin,
    say,
    simulation::{ActorId, Simulation as _},
};

use super::proof::Trial;
use crate::doctor::trial::{Duty, TrialOutcome, judge};

const CROWD: usize = 10;

pub(super) struct Standing {
    pub made: usize,
    /// Alive, and doing what they were posted or sent to do.
    pub at_work: usize,
    /// Each stuck guard has its index in the survey, and its cause.
    pub stuck: Vec<(usize, &'static str)>,
    /// What became of the first that is neither.
    mishap: Option<Phrase>,
}

impl Standing {
    pub(super) fn of(trial: &Trial, line: &Origin) -> Self {
        let survey = &trial.survey;
        let is_of_line = |id: ActorId| {
            let made = survey.states().creature(id);
            made.and_then(|made| trial.built().line_of(made)).as_ref() == Some(line)
        };
        let stuck = survey.stuck.iter().enumerate().filter(|(_, stuck)| is_of_line(stuck.who.id));
        let stuck = stuck.map(|(index, stuck)| (index, stuck.diagnosis.cause.key)).collect();
        let mut guards: Vec<_> = trial.built().made_by(line).map(|guard| guard.id.guid).collect();
        if guards.is_empty() {
            // A hook runs that line.
            guards
                .extend(survey.observation.histories.keys().copied().filter(|&id| is_of_line(id)));
        }
        let mut standing = Self { made: guards.len(), at_work: 0, stuck, mishap: None };
        for guard in guards {
            let duty = Duty::of(survey.observation.world(), guard);
            match judge(&survey.observation, &duty, survey.start.turn()) {
                Some(TrialOutcome::Done(_)) => standing.at_work += 1,
                Some(TrialOutcome::Failed(why)) => standing.mishap = standing.mishap.or(Some(why)),
                Some(TrialOutcome::Stuck(_)) | None => {}
            }
        }
        standing
    }

    /// Whether the line's guards are doing their job, as they are if this seed never runs the line. A
    /// crowd often kills its own, so it is given some slack here, and held to a majority over all
    /// seeds.
    pub(crate) fn is_at_work(&self) -> bool {
        let parts = if self.made >= CROWD { 4 } else { 2 };
        self.made == 0 || parts * self.at_work > self.made
    }

    /// How many of a line's guards ended at their job in all of the trials, and how many it made.
    pub(crate) fn overall(trials: &[Arc<Trial>], line: &Origin) -> (usize, usize) {
        let standings = trials.iter().map(|trial| Self::of(trial, line));
        standings.fold((0, 0), |(at_work, made), next| (at_work + next.at_work, made + next.made))
    }

    pub(super) fn shortfall(self) -> Phrase {
        match self.made {
            1 => self.mishap.unwrap_or(say!["it had not settled to its job"]),
            made => {
                say!["only ", self.at_work, " of that line's ", made, " guards ended at their job"]
            }
        }
    }
}
