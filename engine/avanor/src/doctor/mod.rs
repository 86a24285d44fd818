//! The doctor for Avanor: watch, diagnose, then try remedies and rule switches on forks.

mod diagnoses;
mod fix_search;
mod guard_history;
mod lints;
mod lua_patch;
mod notes;
mod observation;
mod observed_guard;
mod remedy;
mod rule_trials;
mod sketch;
mod source_outline;
mod status;
#[cfg(test)]
mod sweep_tests;
#[cfg(test)]
mod test_support;
mod trial;
mod unknown_calls;
mod way;

use watchpost_core::{
    explanation::{Decision, Focus, Log, Phrase, Who},
    findings::{Diagnosable, Finding, Report, Severity, SpawnSource, SweptActor},
    name::Name,
    progress::{Cancelled, Progress},
    simulation::{ActorId, Simulation},
};

use self::{
    observation::Observation,
    observed_guard::Diagnosis,
    unknown_calls::{UnknownCalls, in_doubt},
};
use crate::{
    AvanorSimulation, Edit,
    lua::{Dialect, ScriptState},
    sim::{Creature, Place, World},
};

/// The run before and after it was watched.
#[derive(Clone, Copy)]
struct States<'a> {
    start: &'a AvanorSimulation,
    end: &'a AvanorSimulation,
}

impl<'a> States<'a> {
    fn pick(self, start: bool) -> &'a AvanorSimulation {
        if start { self.start } else { self.end }
    }

    /// As at the start. In the later dialects a hook goes on past a name that is not known, so what
    /// was remarked during the run is added.
    fn script_state(self) -> Option<ScriptState> {
        let start = self.start.script_state()?;
        let latest =
            if start.dialect == Dialect::Older { start } else { self.end.script_state()? };
        Some(ScriptState { remarks: latest.remarks.clone(), ..start.clone() })
    }
}

struct Stuck {
    who: Who,
    place: Place,
    diagnosis: Diagnosis,
    /// It is stuck in the same way at the start, so that is the state to explain and to mend.
    /// Otherwise fixes are tried from the end, since an earlier one could pass by luck.
    from_start: bool,
}

impl Stuck {
    fn find(
        start: &World,
        observation: &Observation,
        unknown: &UnknownCalls,
        guard: ActorId,
    ) -> Option<Self> {
        let observed = observation.observed(guard)?;
        let late = diagnoses::diagnose(&observed)?;
        let early = observation.observed_in(start, guard).filter(|_| late.since <= start.turn());
        let early = early.and_then(|observed| {
            diagnoses::diagnose(&observed)
                .filter(|it| it.cause == late.cause)
                .map(|it| (observed, it))
        });
        let from_start = early.is_some();
        let (observed, mut diagnosis) = early.unwrap_or((observed, late));
        diagnosis.doubt = diagnosis.doubt.or_else(|| unknown.bearing_on(observed.guard));
        diagnosis.evidence.sketch =
            sketch::sketch(observed.world, observed.guard, &diagnosis.evidence);
        Some(Self { who: observed.guard.who(), place: observed.guard.place, diagnosis, from_start })
    }

    fn into_finding(self, states: States) -> Finding<Edit> {
        let Diagnosis { cause, message, fault, since, evidence, doubt, .. } = self.diagnosis;
        let world = states.pick(self.from_start).world();
        let trace = (cause == diagnoses::unexplained::CAUSE)
            .then(|| next_decision(states.end, self.who.id));
        let finding = Finding {
            fault,
            since: Some(since),
            origins: world.find(self.who.id).and_then(remedy::spawn_line).into_iter().collect(),
            evidence,
            trace: trace.flatten(),
            actor: Some(self.who),
            ..Finding::new(Severity::Stuck, cause, message).at(world, self.place)
        };
        match doubt {
            Some(doubt) => in_doubt(finding, doubt),
            None => finding,
        }
    }
}

fn next_decision(run: &AvanorSimulation, actor: ActorId) -> Option<Decision> {
    let mut log = Log::new(Focus::One(actor));
    run.preview(actor, &mut log);
    log.decisions.pop()
}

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
        progress.plan(turns);
        let mut observation = Observation::of_everyone(self.fork());
        observation.watch(turns, progress)?;
        let states = States { start: self, end: &observation.run };
        let unknown = UnknownCalls::of(&observation.run);
        let (stuck, doubtful): (Vec<_>, Vec<_>) = observation
            .histories
            .keys()
            .filter_map(|&guard| Stuck::find(self.world(), &observation, &unknown, guard))
            .partition(|stuck| stuck.diagnosis.doubt.is_none());
        let (fixes, rule_trials) = rayon::join(
            || fix_search::find_fixes(states, &stuck, progress),
            || rule_trials::try_switches(states, &stuck, progress),
        );

        let mended = stuck.into_iter().zip(fixes?);
        let mut findings: Vec<_> =
            mended.map(|(stuck, fix)| Finding { fix, ..stuck.into_finding(states) }).collect();
        findings.extend(doubtful.into_iter().map(|doubtful| doubtful.into_finding(states)));
        let stuck: Vec<_> = findings.iter().filter_map(Finding::actor_id).collect();
        let notes = notes::notes(&observation, turns, &stuck);
        let lints = lints::lint(self.world(), states.script_state().as_ref(), &stuck);
        let others = notes.into_iter().chain(lints);
        findings.extend(others.map(|finding| unknown.qualify(self.world(), finding)));
        let report =
            Report::new(self.turn(), observation.run.turn(), observation.histories.len(), findings);
        Ok(Report { rule_trials: rule_trials?, ..report })
    }

    fn status(&self, actor: ActorId) -> Option<Phrase> {
        status::status(self.world(), self.world().find(actor)?)
    }

    fn find_stuck(&self, turns: u64, progress: &Progress) -> Result<Vec<SweptActor>, Cancelled> {
        let mut observation = Observation::of_everyone(self.fork());
        observation.watch(turns, progress)?;
        let unknown = UnknownCalls::of(&observation.run);
        let swept = |history: &guard_history::GuardHistory| {
            let guard = self.world().get(history.id).or(observation.world().get(history.id))?;
            let cause = observation
                .observed(history.who.id)
                .and_then(|observed| diagnoses::diagnose(&observed))
                .filter(|found| found.doubt.is_none() && unknown.bearing_on(guard).is_none())
                .map(|it| it.cause);
            let (source, map) = source_of(observation.world(), guard);
            Some(SweptActor { source, map, actor: history.who.clone(), cause })
        };
        Ok(observation.histories.values().filter_map(swept).collect())
    }
}

/// The spawn line. A save has none, so there the name stands for it. With the location.
fn source_of(world: &World, guard: &Creature) -> (SpawnSource, Name) {
    let nature = &guard.nature;
    let (what, location) = match &nature.spawn {
        // `GuardianClass` picks another template for each seed, so the group names the line.
        Some(spawn) if spawn.function.as_str() == "GuardianClass" => {
            (format!("GuardianClass(\"{}\")", nature.group), spawn.place.location)
        }
        Some(spawn) => {
            (format!("{}(\"{}\")", spawn.function, nature.template), spawn.place.location)
        }
        None if guard.mind.post.is_set() => (nature.name.to_string(), guard.mind.post.location),
        None => (nature.name.to_string(), guard.place.location),
    };
    (
        SpawnSource { origin: remedy::spawn_line(guard), what: what.into() },
        world[location].id.clone(),
    )
}
