//! Making a change on a fork, and seeing whether a stuck guard then does its job.

use super::{
    case::Diagnosis,
    chart::{Entry, PATIENCE},
    diagnoses::diagnose,
    ward::Ward,
};
use crate::{
    avanor::{AiFlags, Post, World},
    doctor::{Cancelled, Progress},
    explanation::{Phrase, say},
    scripting::Run,
    simulation::{ActorId, Turn},
};

/// A guard that is neither home nor stuck by then has failed.
const LONGEST: u64 = 1000;
const BETWEEN_CHECKS: u64 = 50;

/// What a guard was given to do, noted before any change is made.
#[derive(Clone, Debug)]
pub struct Job {
    pub guard: ActorId,
    /// `None` if it has no post that is on a map.
    post: Option<Post>,
    /// Those whom the change disturbs. They must not end up stuck in its place.
    pub bystanders: Vec<ActorId>,
}

impl Job {
    pub fn of(world: &World, guard: ActorId) -> Self {
        let is_on_a_map = |post: &Post| {
            post.rect.intersection(world[post.location].bounds()).cells().next().is_some()
        };
        let post = world.find(guard).map(|it| it.mind.post).filter(is_on_a_map);
        Self { guard, post, bystanders: Vec::new() }
    }
}

#[derive(Clone, Debug)]
pub enum Verdict {
    Done(Phrase),
    Stuck(Box<Diagnosis>),
    Failed(Phrase),
}

/// Runs `changed` until each job is done or not. None counts as done before `least` turns.
pub fn try_out(
    changed: Run,
    jobs: &[Job],
    least: u64,
    progress: &Progress,
) -> Result<Vec<Verdict>, Cancelled> {
    let watched = jobs.iter().flat_map(|job| job.bystanders.iter().copied().chain([job.guard]));
    let mut ward = Ward::private(changed, watched.collect());
    let began = ward.world().turn();
    let mut verdicts = vec![None; jobs.len()];
    let (mut elapsed, mut stride) = (0, PATIENCE);
    while elapsed < LONGEST.max(least) && verdicts.iter().any(Option::is_none) {
        progress.plan(stride);
        ward.watch(stride, progress)?;
        (elapsed, stride) = (elapsed + stride, BETWEEN_CHECKS);
        for (verdict, job) in verdicts.iter_mut().zip(jobs).filter(|it| it.0.is_none()) {
            *verdict = judge(&ward, job, began)
                .filter(|it| elapsed >= least || !matches!(it, Verdict::Done(_)));
        }
    }
    let undecided =
        || Verdict::Failed(say!["it had not settled to its job after ", LONGEST, " turns"]);
    Ok(verdicts.into_iter().map(|verdict| verdict.unwrap_or_else(undecided)).collect())
}

/// `None` while it is too soon to say.
fn judge(ward: &Ward, job: &Job, began: Turn) -> Option<Verdict> {
    let Some(guard) = ward.world().find(job.guard) else {
        return Some(judge_the_dead(ward, job, began));
    };
    let after = say!["after ", ward.world().turn().since(began), " turns "];
    let Some(case) = ward.case(job.guard) else {
        let is_free = guard.last_moved > began || !guard.mind.has(AiFlags::RANDOM_MOVE);
        return is_free.then(|| Verdict::Done(say![after, "it follows its own flags again"]));
    };
    if let Some(diagnosis) = diagnose(&case) {
        return Some(Verdict::Stuck(Box::new(diagnosis)));
    }
    let mut bystanders = job.bystanders.iter().filter_map(|&it| ward.case(it));
    if let Some(other) = bystanders.find(|other| diagnose(other).is_some()) {
        return Some(Verdict::Failed(say![other.guard.who(), " became stuck in its place"]));
    }
    let chart = case.chart;
    if case.has(AiFlags::EXECUTE_SCRIPT) {
        let steps = chart.count(|entry| entry.action.ended_step);
        return (steps > 0).then(|| {
            Verdict::Done(say![
                after,
                "its script is running: ",
                steps,
                " steps ended in the last ",
                PATIENCE
            ])
        });
    }
    let post = job.post.unwrap_or(case.post());
    let is_home = |entry: &Entry| post.contains(entry.action.to);
    let (moves, roams) = (chart.count(Entry::moved), case.should_roam());
    (case.has(AiFlags::GUARD_AREA) && chart.mostly(is_home) && (moves > 0 || !roams)).then(|| {
        Verdict::Done(say![
            after,
            "it was at its post for ",
            chart.count(is_home),
            " of its last ",
            chart.recent.len(),
            " actions",
            roams.then(|| say![", and moved in ", moves])
        ])
    })
}

/// A guard that is free to roam is free to meet traps and enemies, which is no fault of the fix.
fn judge_the_dead(ward: &Ward, job: &Job, began: Turn) -> Verdict {
    const FEWEST_MOVES: usize = 10;
    let Some((chart, death)) =
        ward.charts.get(&job.guard).and_then(|it| Some((it, it.death.as_ref()?)))
    else {
        return Verdict::Failed(say!["it is gone"]);
    };
    let is_home = |entry: &Entry| job.post.is_some_and(|post| post.contains(entry.action.to));
    let end = say![death.turn.since(began), " turns, until ", death.text.clone()];
    if chart.mostly(is_home) && chart.count(Entry::moved) >= FEWEST_MOVES {
        Verdict::Done(say!["it roamed its post for ", end])
    } else {
        Verdict::Failed(say!["it had only ", end])
    }
}
