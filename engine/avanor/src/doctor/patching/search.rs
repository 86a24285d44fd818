//! Looking, for each stuck spawn line and each lint, for the first patch that can be proven.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use rayon::prelude::*;
use watchpost_core::{explanation::Phrase, findings::Patch, progress::Cancelled, say};

use super::{
    candidate::{Candidate, Surroundings, Target},
    lint_cures::cure_for,
    proof::{Prover, Trial, Verdict},
    remedies::Cures,
    rewrite::{Built, Site},
    script_file::ScriptFiles,
    standing::Standing,
};

const MOST_ROUNDS: usize = 12;
const MOST_STEPS: usize = 5;
/// Of the rewrites for what a patch left, only the likeliest are tried.
const FOLLOW_UPS: usize = 2;

pub enum Outcome {
    Verified(Box<Candidate>, Phrase),
    /// Why there is no patch.
    None(Phrase),
}

struct Search {
    waiting: VecDeque<Candidate>,
    outcome: Option<Outcome>,
    /// Why some remedy could not be written, in case none can.
    obstacle: Option<&'static str>,
}

impl Prover<'_> {
    /// Each target comes with the seeds that showed it. One that its first seed does not show again
    /// is left out, as it owes something to a save or an edit.
    pub fn search(
        &self,
        targets: BTreeMap<Target, Vec<u64>>,
    ) -> Result<BTreeMap<Target, Outcome>, Cancelled> {
        let mut by_seed = BTreeMap::<_, Vec<_>>::new();
        for (target, seeds) in targets {
            by_seed.entry(seeds[0]).or_default().push((target, seeds));
        }
        let begun = by_seed.into_par_iter().map(|(seed, targets)| self.begin(seed, targets));
        let mut searches: BTreeMap<_, _> =
            begun.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
        for _ in 0..MOST_ROUNDS {
            let next = searches.values_mut().filter_map(|search| search.waiting.pop_front());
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
            search.outcome.unwrap_or(Outcome::None(say![search.obstacle.unwrap_or(unwritten)]))
        };
        Ok(searches.into_iter().map(|(target, search)| (target, outcome(search))).collect())
    }

    fn begin(
        &self,
        seed: u64,
        targets: Vec<(Target, Vec<u64>)>,
    ) -> Result<Vec<(Target, Search)>, Cancelled> {
        let Ok(start) = self.build(self.original.sources, seed) else { return Ok(Vec::new()) };
        let trial = self.run(start, seed, &Arc::default())?;
        let begin = |site: &Site, (target, seeds): (Target, Vec<u64>)| {
            let mut surroundings = Surroundings::default();
            let cures = if target.is_stuck {
                surroundings = Surroundings::of(site.world(), site.built.made_by(&target.line));
                let stuck = Standing::of(&trial, &target.line).stuck;
                let (index, _) = stuck.into_iter().find(|(_, cause)| *cause == target.cause)?;
                site.cures_for(&trial.survey.stuck[index], trial.survey.states())
            } else {
                trial.symptoms().find(|(symptom, _)| *symptom == target.symptom())?;
                let rewrites = cure_for(target.cause)?(site, &target.line).into_iter();
                Cures {
                    rewrites: rewrites.map(|rewrite| (rewrite, Vec::new())).collect(),
                    obstacle: None,
                }
            };
            let empty = Candidate::empty(target.clone(), seeds, surroundings);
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
        let other = self.build(&scripts.sources, trial.seed.wrapping_add(1)).ok()?;
        let files = ScriptFiles(&scripts.sources);
        let other = Built { run: &other, lines: &trial.lines };
        Some(write(&Site { built: trial.built(), scripts, files, other }))
    }

    fn conclude(&self, search: &mut Search, candidate: Candidate, verdict: Verdict) {
        let why = match verdict {
            Verdict::Verified(seen) => {
                search.waiting.clear();
                search.outcome = Some(Outcome::Verified(Box::new(candidate), seen));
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
        search.outcome.get_or_insert(Outcome::None(say![
            "the doctor tried to ",
            candidate.summary,
            ", but ",
            why
        ]));
    }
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
