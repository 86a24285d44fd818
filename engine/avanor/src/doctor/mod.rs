//! The doctor for Avanor: watch, diagnose, try remedies and rule switches on forks, then prove
//! patches to the scripts.

mod diagnoses;
mod faults;
mod fix_search;
mod flag_sums;
mod guard_history;
mod lints;
mod notes;
mod observation;
mod observed_guard;
mod patching;
mod remedy;
mod roll_call;
mod round;
mod rule_trials;
mod script_calls;
mod script_text;
mod sketch;
mod spawn_lines;
mod status;
mod stuck;
mod survey;
#[cfg(test)]
mod sweep_tests;
#[cfg(test)]
mod test_support;
mod trial;
mod way;

use watchpost_core::{
    explanation::Phrase,
    findings::{Diagnosable, Finding, Patch, Report, Wanted},
    lua::ScriptError,
    progress::{Cancelled, Progress},
    rng::Rng,
    simulation::{ActorId, Simulation},
};

pub use self::roll_call::Muster;
use self::survey::Survey;
use crate::{
    AvanorSimulation, Edit,
    sim::{Creature, Place, World},
};

/// Fills in where a finding is, and whom it is about.
trait Placed {
    fn at(self, world: &World, place: Place) -> Self;

    fn about(self, world: &World, creature: &Creature) -> Self;
}

impl Placed for Finding<Edit> {
    fn at(self, world: &World, place: Place) -> Self {
        Self { spot: Some(place.into()), map: Some(world[place.location].id.clone()), ..self }
    }

    fn about(self, world: &World, creature: &Creature) -> Self {
        let origins = remedy::spawn_line(creature).into_iter().collect();
        Self { actor: Some(creature.who()), origins, ..self.at(world, creature.place) }
    }
}

impl Diagnosable for AvanorSimulation {
    const USUAL_TURNS: u64 = 500;
    const SKETCH_LEGEND: &'static str = sketch::LEGEND;

    fn examine(&self, turns: u64, progress: &Progress) -> Result<Report<Edit>, Cancelled> {
        let survey = Survey::of(self.clone(), turns, progress)?;
        let (fixes, rule_trials) = rayon::join(
            || fix_search::find_fixes(survey.states(), &survey.stuck, progress),
            || rule_trials::try_switches(survey.states(), &survey.stuck, progress),
        );
        let mut seedless =
            round::findings(self, &notes::script_errors(&survey.observation), progress)?;
        seedless.extend(roll_call::findings(self));
        Ok(Report { rule_trials: rule_trials?, ..survey.report(fixes?, seedless) })
    }

    fn survey(&self, turns: u64, progress: &Progress) -> Result<Report<Edit>, Cancelled> {
        Ok(Survey::of(self.clone(), turns, progress)?.report(Vec::new(), Vec::new()))
    }

    fn building_seed(&self) -> Option<u64> {
        self.making().filter(|_| self.actions() == 0).map(|making| making.seed)
    }

    fn reseeded(&self, seed: u64) -> Result<Self, ScriptError> {
        if let Some(scripts) = self.script_state().filter(|_| self.building_seed().is_some()) {
            return Self::build(&scripts.sources, Some(self.world().rules), seed);
        }
        let mut run = self.fork();
        *run.world_mut().rng() = Rng::new(seed);
        Ok(run)
    }

    /// The creatures of a save of the game's were made by no script that is known.
    fn proves_patches_later(&self) -> bool {
        let has_spawn_lines = || self.world().living().any(|made| made.nature.spawn.is_some());
        self.script_state().is_some() && (self.making().is_some() || has_spawn_lines())
    }

    fn add_patches(
        &self,
        mut report: Report<Edit>,
        wanted: Wanted,
        progress: &Progress,
    ) -> Result<Report<Edit>, Cancelled> {
        if self.proves_patches_later() {
            patching::add_patches(self, &mut report, wanted, progress)?;
        }
        Ok(report)
    }

    fn with_patches(&self, patches: &[Patch]) -> Result<Self, Phrase> {
        patching::with_patches(self, patches)
    }

    fn status(&self, actor: ActorId) -> Option<Phrase> {
        status::status(self.world(), self.world().find(actor)?)
    }
}
