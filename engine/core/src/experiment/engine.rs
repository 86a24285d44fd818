//! An experiment: preparing it, running it, and giving one of its runs back.

use std::{collections::BTreeMap, sync::Mutex};

use super::{
    Basis, Course, Experimental, Halt, Outcome, Results, Setup, SetupError, Subject, Variant,
    VariantResults,
    basis::TimedEdits,
    in_order,
    runner::{guarded, lock},
};
use crate::{
    explanation::{Log, Phrase},
    progress::{Cancelled, Progress},
    timeline::{Moment, Timeline},
};

/// One variant, ready to run.
struct Prepared<S: Experimental> {
    recipe: S::Recipe,
    edits: Vec<TimedEdits<S::Edit>>,
}

struct Gathered {
    results: Results,
    /// Each variant has its outcome under the seed in hand. Later variants are compared with these.
    latest: Vec<Option<Outcome>>,
}

/// Share it in an `Arc`: one thread can look at its results while another runs it.
pub struct Experiment<S: Experimental> {
    variants: Vec<Prepared<S>>,
    gathered: Mutex<Gathered>,
    /// Held while it runs, so that no run is counted twice.
    running: Mutex<()>,
    needs_scripts: bool,
    /// What could not run, by the seed of the run that it stopped.
    unrun: Mutex<BTreeMap<u64, Phrase>>,
}

/// One run, made again.
pub struct Replay<S: Experimental> {
    /// It stands at the end of the run, where it has a bookmark.
    pub timeline: Timeline<S>,
    /// If the run failed, this says why, and the timeline goes as far as the run did.
    pub outcome: Result<Outcome, String>,
}

impl<S: Experimental> Experiment<S> {
    /// Checks a set-up, and does the work that all of its runs share.
    pub fn prepare(
        basis: &Basis<S>,
        setup: &Setup,
        progress: &Progress,
    ) -> Result<Self, SetupError> {
        setup.check()?;
        let mut variants = Variant::all_of(setup)?;
        let branches: Vec<_> =
            variants.iter().map(|variant| basis.branch_of(variant)).collect::<Result<_, _>>()?;
        let named: Vec<_> = branches.iter().flatten().copied().collect();
        if !named.is_empty() && !matches!(setup.subject, Subject::FromStart | Subject::FromNow) {
            return Err("a branch's edits fit only the world that they were made in".into());
        }
        let start =
            basis.start(&setup.subject, &named, progress).map_err(|stop| stop.to_string())?;
        let mut prepared = Vec::new();
        let mut caveats = Vec::new();
        for (variant, branch) in variants.iter_mut().zip(&branches) {
            progress.advance(0).map_err(|stop| stop.to_string())?;
            let recipe = start.recipe(setup, variant, !named.is_empty())?;
            for caveat in S::caveats(&recipe) {
                if !caveats.contains(&caveat) {
                    caveats.push(caveat);
                }
            }
            if let (Some(branch), [_]) = (branch, &variant.changes[..]) {
                variant.name = format!("branch={}", branch.name);
            }
            let edits = branch.map(|branch| branch.edits.clone()).unwrap_or_default();
            prepared.push(Prepared { recipe, edits });
        }
        let latest = vec![None; variants.len()];
        let results = Results {
            setup: setup.clone(),
            variants: variants.into_iter().map(VariantResults::new).collect(),
            caveats,
            wins_and_turns: S::WINS_AND_TURNS,
        };
        let gathered = Mutex::new(Gathered { results, latest });
        Ok(Self {
            variants: prepared,
            gathered,
            running: Mutex::default(),
            needs_scripts: false,
            unrun: Mutex::default(),
        })
    }

    /// Makes it stop, as if cancelled, at the first thing that cannot run because the world's
    /// scripts are missing. [`Self::unrun`] then says what that was.
    pub fn require_scripts(&mut self) {
        self.needs_scripts = true;
    }

    pub fn unrun(&self) -> Option<Phrase> {
        lock(&self.unrun).values().next().cloned()
    }

    fn play(&self, recipe: &S::Recipe, seed: u64, course: &mut Course<S>) -> Result<Outcome, Halt> {
        course.needs_scripts = self.needs_scripts;
        let played = S::play(recipe, course);
        if self.needs_scripts {
            lock(&self.unrun).extend(course.log.unrun.take().map(|unrun| (seed, unrun)));
        }
        let mut outcome = played?;
        outcome.troubles.append(&mut course.errors);
        Ok(outcome)
    }

    /// Makes the runs that are still to be made, on all cores. Progress is counted in runs.
    /// Cancelling keeps those that are done, and calling this again goes on from there.
    pub fn run(&self, progress: &Progress) -> Result<(), Cancelled> {
        let _running = lock(&self.running);
        let (jobs, first_seed) = self.with_results(|results| {
            (results.runs_done()..results.runs_planned(), results.setup.first_seed)
        });
        progress.plan(jobs.end - jobs.start);
        let count = self.variants.len() as u64;
        let place =
            |job: u64| (usize::try_from(job % count).unwrap_or(0), first_seed + job / count);
        let work = |job| {
            let (variant, seed) = place(job);
            self.outcome(variant, seed, progress)
        };
        in_order(jobs, progress, work, |job, outcome| {
            let (variant, seed) = place(job);
            lock(&self.gathered).add(variant, seed, outcome);
            // The workers see a cancellation for themselves.
            _ = progress.advance(1);
        })
    }

    /// A copy of the results so far.
    pub fn results(&self) -> Results {
        self.with_results(Results::clone)
    }

    /// Runs wait for `look`, so it should be brief.
    pub(crate) fn with_results<T>(&self, look: impl FnOnce(&Results) -> T) -> T {
        look(&lock(&self.gathered).results)
    }

    pub fn into_results(self) -> Results {
        self.gathered.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner).results
    }

    fn prepared(&self, variant: usize) -> Result<&Prepared<S>, Halt> {
        let count = self.variants.len();
        let unknown =
            || format!("there is no variant {variant}; they count from 0 to {}", count - 1);
        self.variants.get(variant).ok_or_else(|| Halt::Failed(unknown()))
    }

    /// All that happened in one run.
    pub fn outcome(&self, variant: usize, seed: u64, progress: &Progress) -> Result<Outcome, Halt> {
        let Prepared { recipe, edits } = self.prepared(variant)?;
        let start = S::start(recipe, seed).map_err(Halt::Failed)?;
        self.play(recipe, seed, &mut Course::begin(start, edits, progress)?)
    }

    /// That very run, for the debugger. It fails if the seed gives no world at all.
    pub fn replay(
        &self,
        variant: usize,
        seed: u64,
        progress: &Progress,
    ) -> Result<Replay<S>, Halt> {
        let Prepared { recipe, edits } = self.prepared(variant)?;
        let start = || guarded(|| S::start(recipe, seed).map_err(Halt::Failed));
        let mut course = Course::begin(start()?, edits, progress)?;
        let outcome = match guarded(|| self.play(recipe, seed, &mut course)) {
            Ok(outcome) => Ok(outcome),
            Err(Halt::Failed(reason)) => Err(reason),
            Err(Halt::Cancelled) => return Err(Halt::Cancelled),
        };
        let mut timeline = Timeline::new(start()?);
        for (&moment, made) in course.edited_at.iter().zip(edits) {
            run_to(&mut timeline, moment, progress)?;
            let edited = timeline.edit(made.edits.clone(), &mut Log::default());
            edited.map_err(|refusal| Halt::Failed(refusal.0))?;
        }
        run_to(&mut timeline, course.moment, progress)?;
        if outcome.is_ok() && timeline.sim().fingerprint() != course.sim.fingerprint() {
            return Err(Halt::Failed(format!("seed {seed} did not run the same way twice")));
        }
        timeline.add_bookmark("End of the run".to_owned());
        timeline.mark_saved(timeline.lineages());
        Ok(Replay { timeline, outcome })
    }
}

fn run_to<S: Experimental>(
    timeline: &mut Timeline<S>,
    end: Moment,
    progress: &Progress,
) -> Result<(), Cancelled> {
    while timeline.moment() < end {
        timeline.step(&mut Log::default());
        progress.advance(0)?;
    }
    Ok(())
}

impl Gathered {
    fn add(&mut self, variant: usize, seed: u64, outcome: Result<Outcome, String>) {
        let results = &mut self.results.variants[variant];
        match &outcome {
            Ok(outcome) => {
                let against = results.variant.against.and_then(|index| self.latest[index].as_ref());
                results.add(seed, outcome, against);
            }
            Err(reason) => results.add_failure(seed, reason),
        }
        self.latest[variant] = outcome.ok();
    }
}
