//! Looking, for each stuck spawn line and each lint, for the first patch that can be proven.
//! Those with no side effect are tried first.

use std::collections::{BTreeMap, VecDeque};

use rayon::prelude::*;
use watchpost_core::{
    explanation::Phrase,
    findings::{Patch, Wanted},
    progress::Cancelled,
    say,
};

use super::{
    candidate::{Candidate, Surroundings, Target},
    lint_cures::cure_for,
    proof::{Prover, Trial, Verdict},
    remedies::Cures,
    rewrite::{Built, Site},
    script_file::ScriptFiles,
    side_effects::{Aim, listed},
    standing::Standing,
};
use crate::AvanorSimulation;

const MOST_ROUNDS: usize = 16;
const MOST_STEPS: usize = 5;
/// Of the rewrites for what a patch left, only the likeliest are tried.
const FOLLOW_UPS: usize = 2;

pub(super) enum Searched {
    Verified(Box<Candidate>, Phrase),
    /// It has side effects, and only safe patches are wanted, so it was not proven.
    Unsafe(Box<Candidate>),
    /// Why there is no patch.
    None(Phrase),
}

struct Search {
    waiting: VecDeque<Candidate>,
    outcome: Option<Searched>,
    /// Why some remedy could not be written, in case none can.
    obstacle: Option<&'static str>,
}

impl Prover<'_> {
    /// Each target comes with the seeds that showed it. One that its first seed does not show again
    /// is left out, as it owes something to a save or an edit.
    pub(super) fn search(
        &self,
        targets: BTreeMap<Target, Vec<u64>>,
    ) -> Result<BTreeMap<Target, Searched>, Cancelled> {
        let mut by_seed = BTreeMap::<_, Vec<_>>::new();
        for (target, seeds) in targets {
            by_seed.entry(seeds[0]).or_default().push((target, seeds));
        }
        let begun = by_seed.into_par_iter().map(|(seed, targets)| self.begin(seed, targets));
        let mut searches: BTreeMap<_, _> =
            begun.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
        for _ in 0..MOST_ROUNDS {
            let next = searches.par_iter_mut().filter_map(|(_, search)| self.next_to_try(search));
            let batches = in_batches(next.collect());
            let tried =
                batches.par_iter().map(|batch| self.try_batch(&batch.iter().collect::<Vec<_>>()));
            let verdicts = tried.collect::<Result<Vec<_>, _>>()?;
            for (candidate, verdict) in
                batches.into_iter().flatten().zip(verdicts.into_iter().flatten())
            {
                if let Some(search) = searches.get_mut(&candidate.target) {
                    self.conclude(search, candidate, verdict);
                }
            }
        }
        let unwritten = "the doctor knows no way to write a cure for this line";
        let outcome = |search: Search| {
            search.outcome.unwrap_or(Searched::None(say![search.obstacle.unwrap_or(unwritten)]))
        };
        Ok(searches.into_iter().map(|(target, search)| (target, outcome(search))).collect())
    }

    fn begin(
        &self,
        seed: u64,
        targets: Vec<(Target, Vec<u64>)>,
    ) -> Result<Vec<(Target, Search)>, Cancelled> {
        let Some(trial) = self.run_unpatched(seed)? else { return Ok(Vec::new()) };
        let begin = |site: &Site, (target, seeds): (Target, Vec<u64>)| {
            let mut surroundings = Surroundings::default();
            let (cures, aim) = if target.is_stuck {
                surroundings = Surroundings::of(site.world(), site.built.made_by(&target.line));
                let stuck = Standing::of(&trial, &target.line).stuck;
                let &(index, _) = stuck.iter().find(|(_, cause)| *cause == target.cause)?;
                let cures = site.cures_for(&trial.survey.stuck[index], trial.survey.states());
                (cures, aim_at_stuck(site, &trial, &stuck))
            } else {
                trial.symptoms().find(|(symptom, _)| *symptom == target.symptom())?;
                let (cure, aim) = cure_for(target.cause)?;
                let rewrites = cure(site, &target.line).into_iter();
                let rewrites = rewrites.map(|rewrite| (rewrite, Vec::new())).collect();
                (Cures { rewrites, obstacle: None }, aim)
            };
            let empty = Candidate::empty(target.clone(), aim, seeds, surroundings);
            let obstacle = cures.obstacle;
            Some((
                target,
                Search {
                    waiting: self.extended(&empty, seed, cures).collect(),
                    outcome: None,
                    obstacle,
                },
            ))
        };
        let searches = self.at_site(&trial, |site| {
            targets.into_iter().filter_map(|target| begin(site, target)).collect()
        });
        Ok(searches.unwrap_or_default())
    }

    fn extended(
        &self,
        candidate: &Candidate,
        seed: u64,
        cures: Cures,
    ) -> impl Iterator<Item = Candidate> {
        let rewrites = cures.rewrites.into_iter();
        rewrites.filter_map(move |(rewrite, kinds)| {
            candidate.then(&self.original, seed, rewrite, kinds)
        })
    }

    fn at_site<T>(&self, trial: &Trial, write: impl FnOnce(&Site) -> T) -> Option<T> {
        let scripts = trial.survey.start.script_state()?;
        let other_seed = trial.seed.wrapping_add(1);
        let other = if scripts.sources == *self.original.sources {
            AvanorSimulation::clone(&*self.unpatched(other_seed)?)
        } else {
            self.build(&scripts.sources, other_seed).ok()?
        };
        let files = ScriptFiles(&scripts.sources);
        let other = Built { run: &other, lines: &trial.lines };
        Some(write(&Site { built: trial.built(), scripts, files, other }))
    }

    /// The first candidate with no side effect, or else the first of all, if such a one is wanted.
    fn next_to_try(&self, search: &mut Search) -> Option<Candidate> {
        let mut index = 0;
        while let Some(candidate) = search.waiting.get_mut(index) {
            if !candidate.is_screened
                && let Some(verdict) = self.screen(candidate)
            {
                let rejected = search.waiting.remove(index)?;
                self.conclude(search, rejected, verdict);
            } else if candidate.side_effects.is_empty() {
                return search.waiting.remove(index);
            } else {
                index += 1;
            }
        }
        let first = search.waiting.pop_front()?;
        if matches!(search.outcome, Some(Searched::Verified(..))) {
            search.waiting.clear();
            return None;
        }
        if self.wanted == Wanted::Safe {
            search.waiting.clear();
            search.outcome = Some(Searched::Unsafe(Box::new(first)));
            return None;
        }
        Some(first)
    }

    fn conclude(&self, search: &mut Search, mut candidate: Candidate, verdict: Verdict) {
        let why = match verdict {
            Verdict::Verified { seen, side_effects } => {
                candidate.side_effects = listed([candidate.side_effects, side_effects].concat());
                let is_safe = candidate.side_effects.is_empty();
                if is_safe {
                    search.waiting.clear();
                }
                // The search goes on for a safe one, but the first that works is kept meanwhile.
                if is_safe || !matches!(search.outcome, Some(Searched::Verified(..))) {
                    search.outcome = Some(Searched::Verified(Box::new(candidate), seen));
                }
                return;
            }
            Verdict::NoEffect => return,
            Verdict::Failed(why) => why,
            Verdict::LeftStuck { why, trial, stuck } => {
                let stuck = &trial.survey.stuck[stuck];
                let is_same_cause = stuck.diagnosis.cause.key == candidate.target.cause;
                // The same fault in the same world shows that the rewrite was no step forward.
                let is_further = !is_same_cause
                    || trial.seed != candidate.seeds[0]
                    || candidate.kinds.is_empty();
                let cures = (is_further && candidate.steps < MOST_STEPS).then(|| {
                    self.at_site(&trial, |site| site.cures_for(stuck, trial.survey.states()))
                });
                let follow_ups = cures
                    .flatten()
                    .into_iter()
                    .flat_map(|cures| self.extended(&candidate, trial.seed, cures));
                // Finishing a cure comes before other remedies, and mending what it broke comes after.
                let at = if is_same_cause { 0 } else { search.waiting.len() };
                for (offset, next) in follow_ups.take(FOLLOW_UPS).enumerate() {
                    search.waiting.insert(at + offset, next);
                }
                why
            }
        };
        search.outcome.get_or_insert(Searched::None(say![
            "the doctor tried to ",
            candidate.summary,
            ", but ",
            why
        ]));
    }
}

/// A line may also make sound guards in other places, and a patch is not meant for those. Where the
/// dice choose the places, they cannot be told apart from one seed to the next.
fn aim_at_stuck(site: &Site, trial: &Trial, stuck: &[(usize, &str)]) -> Aim {
    let start = |&(index, _): &(usize, &str)| {
        let guard = site.world().find(trial.survey.stuck[index].who.id)?;
        let spawn = guard.nature.spawn.as_ref().filter(|_| site.is_placed_alike(guard))?;
        Some((site.world()[spawn.place.location].id.clone(), spawn.rect))
    };
    Aim::Creatures { starts: stuck.iter().map(start).collect() }
}

/// Building and running a world is the cost, so candidates that have nothing in common share one.
fn in_batches(candidates: Vec<Candidate>) -> Vec<Vec<Candidate>> {
    let mut batches: Vec<(Vec<Patch>, Vec<Candidate>)> = Vec::new();
    for candidate in candidates {
        let joined = batches.iter_mut().position(|(patches, members)| {
            members.iter().all(|member| member.is_apart_from(&candidate))
                && Patch::combine(patches, &candidate.patches)
        });
        match joined {
            Some(index) => batches[index].1.push(candidate),
            None => batches.push((candidate.patches.clone(), vec![candidate])),
        }
    }
    batches.into_iter().map(|(_, members)| members).collect()
}
