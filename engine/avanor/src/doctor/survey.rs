//! One run of a world, and all that is found in it before any fix is tried.

use watchpost_core::{
    findings::{Allowed, Finding, Fix, Report, WatchedActor},
    progress::{Cancelled, Progress},
    simulation::{ActorId, Simulation},
};

use super::{
    faults::FaultWatch, lints, notes, observation::Observation, spawn_lines, stuck::Stuck,
};
use crate::{
    AvanorSimulation, Edit,
    lua::{ScriptState, SpawnLine},
    sim::Creature,
};

/// The run before and after it was watched.
#[derive(Clone, Copy)]
pub(super) struct States<'a> {
    pub start: &'a AvanorSimulation,
    pub end: &'a AvanorSimulation,
}

impl<'a> States<'a> {
    pub(super) fn pick(self, start: bool) -> &'a AvanorSimulation {
        if start { self.start } else { self.end }
    }

    /// Finds a creature as it was at the start, unless it was born later.
    pub(super) fn creature(self, id: ActorId) -> Option<&'a Creature> {
        self.start.world().find(id).or_else(|| self.end.world().find(id))
    }

    /// Gives the scripts' state at the start, with what the hooks did wrong during the run.
    fn script_state(self) -> Option<ScriptState> {
        let ScriptState { remarks, spawn_lines, .. } = self.end.script_state()?;
        let start = self.start.script_state()?.clone();
        let is_there =
            |line: &&SpawnLine| line.location.index() < self.start.world().locations.len();
        let spawn_lines = spawn_lines.iter().filter(is_there).cloned().collect();
        Some(ScriptState { remarks: remarks.clone(), spawn_lines, ..start })
    }
}

pub(super) struct Survey {
    pub start: AvanorSimulation,
    pub observation: Observation,
    pub stuck: Vec<Stuck>,
    /// Those who seem stuck, by something that is not known of the game.
    doubtful: Vec<Stuck>,
}

impl Survey {
    pub(super) fn of(
        start: AvanorSimulation,
        turns: u64,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        progress.plan(turns);
        let mut observation = Observation::of_everyone(start.fork());
        observation.faults = Some(FaultWatch::new(&start));
        observation.watch(turns, progress)?;
        let (stuck, doubtful) = observation
            .histories
            .keys()
            .filter_map(|&guard| Stuck::find(start.world(), &observation, guard))
            .partition(|stuck| stuck.diagnosis.doubt.is_none());
        Ok(Self { start, observation, stuck, doubtful })
    }

    pub(super) fn states(&self) -> States<'_> {
        States { start: &self.start, end: &self.observation.run }
    }

    /// One by one, with the stuck first and in their order.
    pub(super) fn findings(&self) -> Vec<Finding<Edit>> {
        let states = self.states();
        let world = self.start.world();
        let guards = self.stuck.iter().chain(&self.doubtful);
        let mut findings: Vec<_> = guards.map(|stuck| stuck.finding(states)).collect();
        let stuck: Vec<_> = findings.iter().filter_map(Finding::actor_id).collect();
        let notes = notes::notes(&self.observation, states.end.turn().since(world.turn()), &stuck);
        let lints = lints::lint(&self.start, states.script_state().as_ref(), &stuck);
        let faults =
            self.observation.faults.iter().flat_map(|seen| seen.findings(states.start, states.end));
        findings.extend(notes.into_iter().chain(faults).chain(lints));
        findings
    }

    /// `fixes` are for the stuck, in their order. `more` were found by other means than this run.
    pub(super) fn report(
        &self,
        fixes: Vec<Option<Fix<Edit>>>,
        more: Vec<Finding<Edit>>,
    ) -> Report<Edit> {
        let mut findings = [self.findings(), more].concat();
        for (finding, fix) in findings.iter_mut().zip(fixes) {
            finding.fix = fix;
        }
        spawn_lines::name_in(&mut findings, self.states());
        let mut allowed = Allowed::default();
        for (file, text) in self.start.script_state().iter().flat_map(|state| &state.sources.files)
        {
            allowed.read(file, text);
        }
        let found = findings.len();
        findings.retain_mut(|finding| !allowed.accept(finding));
        let watched = |&id: &ActorId| {
            let history = &self.observation.histories[&id];
            let guard =
                self.start.world().get(history.id).or(self.observation.world().get(history.id))?;
            let (source, map) = spawn_lines::source_of(self.observation.world(), guard);
            Some(WatchedActor { id, source, map })
        };
        let (from, to) = (self.start.turn(), self.observation.run.turn());
        Report {
            accepted: found - findings.len(),
            sources: self.observation.histories.keys().filter_map(watched).collect(),
            ..Report::new(from, to, self.observation.histories.len(), findings)
        }
    }
}
