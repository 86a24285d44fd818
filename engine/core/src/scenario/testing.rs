//! Running a scenario as a test, under many seeds.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    sync::OnceLock,
};

use serde::Serialize;

use super::{Expectation, Playthrough, Scenario, StepState, to_lua};
use crate::{
    debugging::Coverage,
    experiment::{Halt, in_order},
    explanation::{Log, Phrase},
    game::Game,
    progress::{Cancelled, Progress},
};

/// One step that went wrong under one seed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Failure {
    pub seed: u64,
    /// The step's number, from 1. It is `None` if the run could not begin.
    pub step: Option<usize>,
    pub line: Option<u32>,
    /// This quotes the step, and says what went wrong.
    pub message: String,
}

/// What came of a scenario under all of its seeds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TestResult {
    pub passed: bool,
    /// The share of the seeds in which nothing went wrong.
    pub rate: f64,
    /// These are in order of seed. A scenario with an `at_least` may pass though it has some.
    pub failures: Vec<Failure>,
    /// This says what could not run for lack of a save's scripts, if anything.
    #[serde(skip)]
    pub unrun: Option<Phrase>,
}

impl Failure {
    /// Its message, with its seed. `count` is how many seeds fail at the same step.
    pub fn describe(&self, count: usize) -> String {
        let others = if count > 1 { format!(", and {} more", count - 1) } else { String::new() };
        format!("{} (seed {}{others})", self.message, self.seed)
    }
}

impl TestResult {
    /// The first failure of each step that has any, with how many it has.
    pub fn by_step(&self) -> Vec<(&Failure, usize)> {
        let mut steps = BTreeMap::new();
        for failure in &self.failures {
            steps.entry(failure.step).or_insert((failure, 0)).1 += 1;
        }
        steps.into_values().collect()
    }

    /// `19 of 20 seeds`.
    pub fn tally(&self, seeds: u64) -> String {
        let failed: BTreeSet<_> = self.failures.iter().map(|failure| failure.seed).collect();
        format!("{} of {seeds} seeds", seeds - failed.len() as u64)
    }
}

/// A test has this many seeds, unless the user says.
pub const USUAL_SEEDS: u64 = 20;

/// Plays a scenario, which `edit` begins, in the world that each seed gives. The lines that its
/// runs take are added to `coverage`, if there is one.
pub fn test<G: Game>(
    game: &G,
    scenario: &Scenario,
    edit: &G::Edit,
    seeds: Range<u64>,
    mut coverage: Option<&mut Coverage>,
    progress: &Progress,
) -> Result<TestResult, Cancelled> {
    let unrun = OnceLock::new();
    let is_covered = coverage.is_some();
    let play = |seed| -> Result<(Playthrough, Coverage), Halt> {
        let log = &mut if is_covered { Log::default().with_calls() } else { Log::default() };
        let mut run = game.reseeded(seed).map_err(|error| Halt::Failed(error.to_string()))?;
        let mut covered = Coverage::default();
        let mut cover =
            |calls| covered.follow(calls).map_err(|error| Halt::Failed(error.to_string()));
        if is_covered {
            cover(run.building_calls())?;
        }
        run.apply(edit, log).map_err(|refusal| Halt::Failed(refusal.0))?;
        while run.is_playing() {
            run.step(log);
            log.events.clear();
            cover(log.take_calls())?;
            progress.advance(0)?;
        }
        log.unrun.take().into_iter().for_each(|what| _ = unrun.set(what));
        let mut played = run.playthrough().unwrap_or_default();
        // A Watchpost save may hold steps from before this scenario.
        played.steps.drain(..played.steps.len().saturating_sub(scenario.steps.len()));
        Ok((played, covered))
    };
    let mut runs = Vec::new();
    in_order(seeds, progress, play, |seed, run| {
        let count = |(played, covered)| {
            coverage.iter_mut().zip([covered]).for_each(|(all, covered)| all.add(covered));
            played
        };
        runs.push((seed, run.map(count)));
    })?;
    Ok(TestResult { unrun: unrun.into_inner(), ..judge(scenario, &runs) })
}

/// A scenario passes if each `expect` holds often enough. A run that stops counts against every
/// `expect` that it did not reach, and fails the scenario outright if there is none.
pub(super) fn judge(
    scenario: &Scenario,
    runs: &[(u64, Result<Playthrough, String>)],
) -> TestResult {
    let mut failures = Vec::new();
    let mut held = vec![0_usize; scenario.steps.len()];
    let (mut clean, mut is_excused) = (0_usize, true);
    for (seed, run) in runs {
        let played = match run {
            Ok(played) => played,
            Err(why) => {
                failures.push(Failure {
                    seed: *seed,
                    step: None,
                    line: None,
                    message: why.clone(),
                });
                is_excused = false;
                continue;
            }
        };
        clean += usize::from(played.first_trouble().is_none());
        for (index, (step, written)) in played.steps.iter().zip(&scenario.steps).enumerate() {
            let (verdict, why) = match &step.state {
                StepState::Pending => continue,
                StepState::Done => {
                    held[index] += 1;
                    continue;
                }
                StepState::Failed(why) => ("fails", why),
                StepState::Stopped(why) => {
                    is_excused &=
                        played.steps[index..].iter().any(|step| Expectation::is_one(&step.fields));
                    ("cannot be done", why)
                }
            };
            let when = step.ended.map(|turn| format!(" on turn {turn}")).unwrap_or_default();
            let message = format!("{} {verdict}{when}: {why}", to_lua(&step.fields));
            failures.push(Failure {
                seed: *seed,
                step: Some(index + 1),
                line: written.line,
                message,
            });
        }
    }
    let share = |count: usize| count as f64 / runs.len().max(1) as f64;
    let mut expectations =
        scenario.steps.iter().zip(held).filter(|(step, _)| Expectation::is_one(&step.fields));
    let passed = is_excused
        && expectations.all(|(step, held)| share(held) >= Expectation::share_needed(&step.fields));
    TestResult { passed, rate: share(clean), failures, unrun: None }
}
