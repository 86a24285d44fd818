//! The doctor for Avanor: watch, diagnose, then try remedies and rule switches on forks.

mod case;
mod chart;
mod cures;
mod diagnoses;
mod fitting;
#[cfg(test)]
mod fixture;
mod lints;
mod notes;
mod remedy;
mod sketch;
mod status;
mod treatment;
mod trial;
mod ward;
mod way;

use self::{case::Diagnosis, ward::Ward};
use super::{Cancelled, Finding, Patient, Progress, Report, Sample, Severity, Source};
use crate::{
    avanor::{Creature, Place, World},
    explanation::{Decision, Focus, Log, Phrase, Who},
    name::Name,
    scripting::{Edit, Run},
    simulation::{ActorId, Simulation},
};

/// The run before and after it was watched.
#[derive(Clone, Copy)]
struct States<'a> {
    start: &'a Run,
    end: &'a Run,
}

impl<'a> States<'a> {
    fn pick(self, start: bool) -> &'a Run {
        if start { self.start } else { self.end }
    }
}

struct Stuck {
    who: Who,
    place: Place,
    diagnosis: Diagnosis,
    /// It is stuck in the same way at the start, so that is the state to explain and to mend.
    /// Any other is mended at the end: before then, a fix could pass by luck.
    from_start: bool,
}

impl Stuck {
    fn find(start: &World, ward: &Ward, guard: ActorId) -> Option<Self> {
        let case = ward.case(guard)?;
        let late = diagnoses::diagnose(&case)?;
        let early = ward.case_in(start, guard).filter(|_| late.since <= start.turn());
        let early = early.and_then(|case| {
            diagnoses::diagnose(&case).filter(|it| it.cause == late.cause).map(|it| (case, it))
        });
        let from_start = early.is_some();
        let (case, mut diagnosis) = early.unwrap_or((case, late));
        diagnosis.evidence.sketch = sketch::sketch(case.world, case.guard, &diagnosis.evidence);
        Some(Self { who: case.guard.who(), place: case.guard.place, diagnosis, from_start })
    }

    fn into_finding(self, states: States) -> Finding<Edit> {
        let Diagnosis { cause, message, fault, since, evidence, .. } = self.diagnosis;
        let world = states.pick(self.from_start).world();
        let trace = (cause == diagnoses::unexplained::CAUSE)
            .then(|| next_decision(states.end, self.who.id));
        Finding {
            fault,
            since: Some(since),
            origins: world.find(self.who.id).and_then(remedy::spawn_line).into_iter().collect(),
            evidence,
            trace: trace.flatten(),
            actor: Some(self.who),
            ..Finding::new(Severity::Stuck, cause, message).at(world, self.place)
        }
    }
}

fn next_decision(run: &Run, actor: ActorId) -> Option<Decision> {
    let mut log = Log::new(Focus::One(actor));
    run.preview(actor, &mut log);
    log.decisions.pop()
}

impl Finding<Edit> {
    fn at(self, world: &World, place: Place) -> Self {
        Self { spot: Some(place.into()), map: Some(world[place.location].id.clone()), ..self }
    }

    fn about(self, world: &World, creature: &Creature) -> Self {
        let origins = remedy::spawn_line(creature).into_iter().collect();
        Self { actor: Some(creature.who()), origins, ..self.at(world, creature.place) }
    }
}

impl Patient for Run {
    const USUAL_TURNS: u64 = 500;
    const SKETCH_LEGEND: &'static str = sketch::LEGEND;

    fn examine(&self, turns: u64, progress: &Progress) -> Result<Report<Edit>, Cancelled> {
        progress.plan(turns);
        let mut ward = Ward::general(self.fork());
        ward.watch(turns, progress)?;
        let states = States { start: self, end: &ward.run };
        let stuck: Vec<_> = ward
            .charts
            .keys()
            .filter_map(|&guard| Stuck::find(self.world(), &ward, guard))
            .collect();
        let (fixes, cures) = rayon::join(
            || treatment::treat(states, &stuck, progress),
            || cures::try_switches(states, &stuck, progress),
        );

        let mended = stuck.into_iter().zip(fixes?);
        let mut findings: Vec<_> =
            mended.map(|(stuck, fix)| Finding { fix, ..stuck.into_finding(states) }).collect();
        let stuck: Vec<_> = findings.iter().filter_map(Finding::actor_id).collect();
        findings.extend(notes::notes(&ward, turns, &stuck));
        findings.extend(lints::lint(self, &stuck));
        let report = Report::new(self.turn(), ward.run.turn(), ward.charts.len(), findings);
        Ok(Report { cures: cures?, ..report })
    }

    fn status(&self, actor: ActorId) -> Option<Phrase> {
        status::status(self.world(), self.world().find(actor)?)
    }

    fn screen(&self, turns: u64, progress: &Progress) -> Result<Vec<Sample>, Cancelled> {
        let mut ward = Ward::general(self.fork());
        ward.watch(turns, progress)?;
        let sample = |chart: &chart::Chart| {
            let guard = self.world().get(chart.id).or(ward.world().get(chart.id))?;
            let cause = ward
                .case(chart.who.id)
                .and_then(|case| diagnoses::diagnose(&case))
                .map(|it| it.cause);
            let (source, map) = source_of(ward.world(), guard);
            Some(Sample { source, map, actor: chart.who.clone(), cause })
        };
        Ok(ward.charts.values().filter_map(sample).collect())
    }
}

/// The spawn line. A save has none, so there the name stands for it. With the location.
fn source_of(world: &World, guard: &Creature) -> (Source, Name) {
    let nature = &guard.nature;
    let (what, location) = match &nature.spawn {
        // Such a call picks a different template for each seed.
        Some(spawn) if spawn.function.as_str() == "GuardianClass" => {
            (format!("GuardianClass(\"{}\")", nature.group), spawn.place.location)
        }
        Some(spawn) => {
            (format!("{}(\"{}\")", spawn.function, nature.template), spawn.place.location)
        }
        None if guard.mind.post.is_set() => (nature.name.to_string(), guard.mind.post.location),
        None => (nature.name.to_string(), guard.place.location),
    };
    (Source { origin: remedy::spawn_line(guard), what: what.into() }, world[location].id.clone())
}
