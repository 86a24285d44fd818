//! A guard that the run showed to be stuck.

use watchpost_core::{
    explanation::{Decision, Focus, Log, Who},
    findings::{Fault, Finding, Severity},
    say,
    simulation::ActorId,
};

use super::{
    Placed as _, diagnoses, observation::Observation, observed_guard::Diagnosis,
    remedy::spawn_line, sketch::sketch, survey::States,
};
use crate::{
    AvanorSimulation, Edit,
    sim::{Place, World},
};

pub(super) struct Stuck {
    pub who: Who,
    pub place: Place,
    pub diagnosis: Diagnosis,
    /// It is stuck in the same way at the start, so that is the state to explain and to mend.
    /// Otherwise fixes are tried from the end, since an earlier one could pass by luck.
    pub from_start: bool,
}

impl Stuck {
    pub(super) fn find(start: &World, observation: &Observation, guard: ActorId) -> Option<Self> {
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
        // One that has not moved since before the run began has been stuck for longer than it shows.
        if from_start && observed.history.last_moved == observed.history.opened {
            diagnosis.since = diagnosis.since.min(observed.guard.last_moved);
        }
        diagnosis.evidence.sketch = sketch(observed.world, observed.guard, &diagnosis.evidence);
        Some(Self { who: observed.guard.who(), place: observed.guard.place, diagnosis, from_start })
    }

    pub(super) fn finding(&self, states: States) -> Finding<Edit> {
        let Diagnosis { cause, message, fault, since, evidence, doubt, .. } = &self.diagnosis;
        let world = states.pick(self.from_start).world();
        let trace = (*cause == diagnoses::unexplained::CAUSE)
            .then(|| next_decision(states.end, self.who.id));
        let finding = Finding {
            fault: *fault,
            since: Some(*since),
            origins: world.find(self.who.id).and_then(spawn_line).into_iter().collect(),
            evidence: evidence.clone(),
            trace: trace.flatten(),
            actor: Some(self.who.clone()),
            ..Finding::new(Severity::Stuck, *cause, message.clone()).at(world, self.place)
        };
        match doubt {
            Some(doubt) => Finding {
                severity: Severity::Note,
                fault: Fault::Unassigned,
                message: say![
                    finding.message,
                    " That may not be so in the game: it rests on ",
                    doubt.clone(),
                    "."
                ],
                ..finding
            },
            None => finding,
        }
    }
}

fn next_decision(run: &AvanorSimulation, actor: ActorId) -> Option<Decision> {
    let mut log = Log::new(Focus::One(actor));
    run.preview(actor, &mut log);
    log.decisions.pop()
}
