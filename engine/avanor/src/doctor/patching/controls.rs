//! The unpatched world of each seed, which is built and run once, when it is first needed.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use watchpost_core::{explanation::Phrase, progress::Cancelled, say};

use super::{
    candidate::Symptom,
    proof::{Prover, Trial},
    side_effects::Lives,
};
use crate::{
    AvanorSimulation,
    lua::{DiceTape, Sources},
};

/// What a run of an unpatched world showed.
pub(super) struct ControlRun {
    pub symptoms: BTreeSet<Symptom>,
    pub lives: Lives,
}

impl ControlRun {
    fn of(trial: &Trial) -> Self {
        let symptoms = trial.symptoms().map(|(symptom, _)| symptom).collect();
        Self { symptoms, lives: Lives::of(trial) }
    }
}

#[derive(Default)]
struct Control {
    /// It holds `None` if the scripts fail under this seed.
    start: OnceLock<Option<Arc<AvanorSimulation>>>,
    /// It holds `None` if the run was cancelled.
    run: OnceLock<Option<Arc<ControlRun>>>,
}

/// The unpatched worlds, by seed.
#[derive(Default)]
pub(super) struct Controls(Mutex<BTreeMap<u64, Arc<Control>>>);

impl Controls {
    fn of(&self, seed: u64) -> Arc<Control> {
        Arc::clone(self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(seed).or_default())
    }
}

impl Prover<'_> {
    /// `None` if the scripts fail under this seed even without a patch.
    pub(super) fn unpatched(&self, seed: u64) -> Option<Arc<AvanorSimulation>> {
        let build = || {
            let (sources, blank) = (self.original.sources, DiceTape::default());
            let built =
                AvanorSimulation::build_with_tape(sources, Some(self.rules), seed, Some(&blank));
            built.ok().map(Arc::new)
        };
        self.controls.of(seed).start.get_or_init(build).clone()
    }

    /// Builds patched scripts with the dice that the unpatched ones threw under this seed.
    pub(super) fn build(&self, sources: &Sources, seed: u64) -> Result<AvanorSimulation, Phrase> {
        let unpatched = self.unpatched(seed);
        let tape = unpatched.as_ref().and_then(|run| run.making()?.tape.as_ref());
        AvanorSimulation::build_with_tape(sources, Some(self.rules), seed, tape).map_err(|error| {
            say!["with seed ", seed, " the scripts then fail: ", error.to_string()]
        })
    }

    /// Runs the unpatched world, for a caller that needs more than [`Self::control_run`] keeps.
    pub(crate) fn run_unpatched(&self, seed: u64) -> Result<Option<Trial>, Cancelled> {
        let Some(start) = self.unpatched(seed) else { return Ok(None) };
        let trial = self.run(AvanorSimulation::clone(&start), seed, &Arc::default())?;
        self.controls.of(seed).run.get_or_init(|| Some(Arc::new(ControlRun::of(&trial))));
        Ok(Some(trial))
    }

    pub(crate) fn control_run(&self, seed: u64) -> Result<Option<Arc<ControlRun>>, Cancelled> {
        let Some(start) = self.unpatched(seed) else { return Ok(None) };
        let run = || {
            let trial = self.run(AvanorSimulation::clone(&start), seed, &Arc::default()).ok()?;
            Some(Arc::new(ControlRun::of(&trial)))
        };
        self.controls.of(seed).run.get_or_init(run).clone().ok_or(Cancelled).map(Some)
    }
}
