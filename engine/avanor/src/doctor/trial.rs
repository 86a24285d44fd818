//! Making a change on a fork, and seeing whether a stuck guard then does its job.

use watchpost_core::{
    explanation::Phrase,
    progress::{Cancelled, Progress},
    say,
    simulation::{ActorId, Turn},
};

use super::{
    diagnoses::diagnose,
    guard_history::{STUCK_AFTER_TURNS, TimedAction},
    observation::Observation,
    observed_guard::Diagnosis,
};
use crate::{
    AvanorSimulation,
    sim::{AiFlags, Post, World},
};

/// A guard that is neither home nor stuck by then has failed.
const LONGEST: u64 = 1000;
const BETWEEN_CHECKS: u64 = 50;

/// A guard's post or errand, noted before a remedy changes it.
#[derive(Clone, Debug)]
pub(super) struct Duty {
    pub guard: ActorId,
    /// `None` if it has no post that is on a map.
    post: Option<Post>,
    /// Those whom the change disturbs. They must not end up stuck in its place.
    pub bystanders: Vec<ActorId>,
}

impl Duty {
    pub(super) fn of(world: &World, guard: ActorId) -> Self {
        let is_on_a_map = |post: &Post| {
            post.rect.intersection(world[post.location].bounds()).cells().next().is_some()
        };
        let post = world.find(guard).map(|it| it.mind.post).filter(is_on_a_map);
        Self { guard, post, bystanders: Vec::new() }
    }
}

#[derive(Clone, Debug)]
pub(super) enum TrialOutcome {
    Done(Phrase),
    Stuck(Box<Diagnosis>),
    Failed(Phrase),
}

/// Runs `changed` until each duty is done or not. None counts as done before `least` turns.
pub(super) fn try_out(
    changed: AvanorSimulation,
    duties: &[Duty],
    least: u64,
    progress: &Progress,
) -> Result<Vec<TrialOutcome>, Cancelled> {
    let watched =
        duties.iter().flat_map(|duty| duty.bystanders.iter().copied().chain([duty.guard]));
    let mut observation = Observation::of_only(changed, watched.collect());
    let began = observation.world().turn();
    let mut outcomes = vec![None; duties.len()];
    let (mut elapsed, mut stride) = (0, STUCK_AFTER_TURNS);
    while elapsed < LONGEST.max(least) && outcomes.iter().any(Option::is_none) {
        progress.plan(stride);
        observation.watch(stride, progress)?;
        (elapsed, stride) = (elapsed + stride, BETWEEN_CHECKS);
        for (outcome, duty) in outcomes.iter_mut().zip(duties).filter(|it| it.0.is_none()) {
            *outcome = judge(&observation, duty, began)
                .filter(|it| elapsed >= least || !matches!(it, TrialOutcome::Done(_)));
        }
    }
    let undecided =
        || TrialOutcome::Failed(say!["it had not settled to its job after ", LONGEST, " turns"]);
    Ok(outcomes.into_iter().map(|outcome| outcome.unwrap_or_else(undecided)).collect())
}

/// `None` while it is too soon to say.
pub(super) fn judge(observation: &Observation, duty: &Duty, began: Turn) -> Option<TrialOutcome> {
    let Some(guard) = observation.world().find(duty.guard) else {
        let death = observation.histories.get(&duty.guard).and_then(|seen| seen.death.as_ref());
        return Some(TrialOutcome::Failed(death.map_or(say!["it is gone"], |death| {
            say!["it had only ", death.turn.since(began), " turns, until ", death.text.clone()]
        })));
    };
    let after = say!["after ", observation.world().turn().since(began), " turns "];
    let Some(observed) = observation.observed(duty.guard) else {
        let is_free = guard.last_moved > began || !guard.mind.has(AiFlags::RANDOM_MOVE);
        return is_free.then(|| TrialOutcome::Done(say![after, "it follows its own flags again"]));
    };
    if let Some(diagnosis) = diagnose(&observed) {
        return Some(TrialOutcome::Stuck(Box::new(diagnosis)));
    }
    let mut bystanders = duty.bystanders.iter().filter_map(|&it| observation.observed(it));
    if let Some(other) = bystanders.find(|other| diagnose(other).is_some()) {
        return Some(TrialOutcome::Failed(say![other.guard.who(), " became stuck in its place"]));
    }
    let history = observed.history;
    if observed.has(AiFlags::EXECUTE_SCRIPT) {
        let steps = history.count(|entry| entry.action.ended_step);
        return (steps > 0).then(|| {
            TrialOutcome::Done(say![
                after,
                "its script is running: ",
                steps,
                " steps ended in the last ",
                STUCK_AFTER_TURNS
            ])
        });
    }
    let post = duty.post.unwrap_or(observed.post());
    let is_home = |entry: &TimedAction| post.contains(entry.action.to);
    let (moves, roams) = (history.count(TimedAction::moved), observed.should_roam());
    (observed.has(AiFlags::GUARD_AREA) && history.mostly(is_home) && (moves > 0 || !roams)).then(
        || {
            TrialOutcome::Done(say![
                after,
                "it was at its post for ",
                history.count(is_home),
                " of its last ",
                history.recent.len(),
                " actions",
                roams.then(|| say![", and moved in ", moves])
            ])
        },
    )
}
