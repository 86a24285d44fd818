//! Building worlds from patched scripts, and seeing whether the patches cure what they are for.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex, PoisonError},
};

use rayon::prelude::*;
use watchpost_core::{
    explanation::Phrase,
    findings::{Finding, OriginalLines, Patch, Severity},
    progress::{Cancelled, Progress},
    say,
};

use super::{
    candidate::{Candidate, Original, Symptom},
    rewrite::Built,
    standing::Standing,
};
use crate::{AvanorSimulation, Edit, doctor::survey::Survey, lua::Sources, sim::Rules};

/// Every patch is tried on these many seeds, besides those that showed its finding.
const COMMON_SEEDS: u64 = 6;

pub enum Verdict {
    Verified(Phrase),
    Failed(Phrase),
    /// The text was not what it seemed.
    NoEffect,
    /// A guard of its line, with this index among the survey's stuck, needs another rewrite.
    LeftStuck {
        why: Phrase,
        trial: Arc<Trial>,
        stuck: usize,
    },
}

/// One seed's world, run.
pub struct Trial {
    pub seed: u64,
    pub survey: Survey,
    pub findings: Vec<Finding<Edit>>,
    pub lines: Arc<OriginalLines>,
}

impl Trial {
    pub fn built(&self) -> Built<'_> {
        Built { run: &self.survey.start, lines: &self.lines }
    }

    pub fn symptoms(&self) -> impl Iterator<Item = (Symptom, &Finding<Edit>)> {
        let faults = self.findings.iter().filter(|finding| finding.severity < Severity::Note);
        faults.flat_map(|finding| {
            Symptom::all_of(finding, &self.lines).into_iter().map(move |symptom| (symptom, finding))
        })
    }
}

/// What came of trying several candidates in one set of worlds.
enum Attempt {
    /// Those with no verdict have to be tried again, without the others.
    Judged(Vec<Option<Verdict>>),
    /// One of them broke something, and only trying fewer can tell which.
    Spoilt(Phrase),
}

pub struct Prover<'a> {
    pub original: Original<'a>,
    pub rules: Rules,
    pub first_seed: u64,
    pub turns: u64,
    pub progress: &'a Progress,
    /// What the examination found.
    pub reported: BTreeSet<Symptom>,
    /// What each seed shows with no patch, found when it is first needed.
    pub unpatched: Mutex<BTreeMap<u64, Arc<BTreeSet<Symptom>>>>,
}

impl Prover<'_> {
    pub fn build(&self, sources: &Sources, seed: u64) -> Result<AvanorSimulation, Phrase> {
        AvanorSimulation::build(sources, Some(self.rules), seed).map_err(|error| {
            say!["with seed ", seed, " the scripts then fail: ", error.to_string()]
        })
    }

    pub fn run(
        &self,
        start: AvanorSimulation,
        seed: u64,
        lines: &Arc<OriginalLines>,
    ) -> Result<Trial, Cancelled> {
        let survey = Survey::of(start, self.turns, self.progress)?;
        Ok(Trial { seed, findings: survey.findings(), survey, lines: Arc::clone(lines) })
    }

    /// Whether the scripts had this fault before any patch.
    fn is_old(&self, symptom: &Symptom, seeds: &[u64]) -> Result<bool, Cancelled> {
        if self.reported.contains(symptom) {
            return Ok(true);
        }
        let known = || self.unpatched.lock().unwrap_or_else(PoisonError::into_inner);
        for &seed in seeds {
            let cached = known().get(&seed).cloned();
            let symptoms = if let Some(symptoms) = cached {
                symptoms
            } else {
                let Ok(start) = self.build(self.original.sources, seed) else { continue };
                let trial = self.run(start, seed, &Arc::default())?;
                Arc::new(trial.symptoms().map(|(symptom, _)| symptom).collect())
            };
            known().insert(seed, Arc::clone(&symptoms));
            if symptoms.contains(symptom) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A verdict on each, in order. Their patches must not clash.
    pub fn try_batch(&self, batch: &[&Candidate]) -> Result<Vec<Verdict>, Cancelled> {
        let verdicts = match self.attempt(batch)? {
            Attempt::Judged(verdicts) => verdicts,
            Attempt::Spoilt(why) if batch.len() == 1 => return Ok(vec![Verdict::Failed(why)]),
            Attempt::Spoilt(_) => {
                let (first, second) = batch.split_at(batch.len() / 2);
                let (first, second) =
                    rayon::join(|| self.try_batch(first), || self.try_batch(second));
                return Ok(first?.into_iter().chain(second?).collect());
            }
        };
        let open = batch.iter().zip(&verdicts).filter(|(_, verdict)| verdict.is_none());
        let open: Vec<_> = open.map(|(candidate, _)| *candidate).collect();
        let mut later =
            if open.is_empty() { Vec::new() } else { self.try_batch(&open)? }.into_iter();
        let mut all = Vec::new();
        for (candidate, verdict) in batch.iter().zip(verdicts) {
            match verdict {
                // Its next rewrite has to be written against its own scripts alone.
                Some(Verdict::LeftStuck { .. }) if batch.len() > 1 => {
                    all.extend(self.try_batch(&[candidate])?);
                }
                verdict => all.extend(verdict.or_else(|| later.next())),
            }
        }
        Ok(all)
    }

    fn attempt(&self, batch: &[&Candidate]) -> Result<Attempt, Cancelled> {
        let mut patches = Vec::new();
        for candidate in batch {
            Patch::combine(&mut patches, &candidate.patches);
        }
        let sources = self.original.patched(&patches);
        let lines = Arc::new(OriginalLines::of(&patches));
        let own: BTreeSet<_> = batch.iter().map(|candidate| candidate.seeds[0]).collect();
        let common = (0..COMMON_SEEDS).map(|later| self.first_seed.wrapping_add(later));
        let all: BTreeSet<_> =
            batch.iter().flat_map(|candidate| candidate.seeds.clone()).chain(common).collect();
        let seeds: Vec<_> = all.iter().copied().collect();

        // Most that fail do so in the seed that showed the fault, so that one goes first.
        let mut trials = Vec::new();
        for stage in [own.clone(), &all - &own] {
            let built = stage.par_iter().map(|&seed| Ok((seed, self.build(&sources, seed)?)));
            let built: Vec<_> =
                match built.collect::<Vec<Result<_, Phrase>>>().into_iter().collect() {
                    Ok(built) => built,
                    Err(why) => return Ok(Attempt::Spoilt(why)),
                };
            let lacks_effect = |candidate: &&Candidate| {
                let (_, run) = built.iter().find(|(seed, _)| *seed == candidate.seeds[0])?;
                let built = Built { run, lines: &lines };
                candidate.effects.iter().any(|effect| !effect(built)).then_some(Verdict::NoEffect)
            };
            let mut verdicts: Vec<_> = batch.iter().map(lacks_effect).collect();
            if verdicts.iter().all(Option::is_none) {
                let runs = built
                    .into_par_iter()
                    .map(|(seed, start)| self.run(start, seed, &lines).map(Arc::new));
                trials.extend(runs.collect::<Result<Vec<_>, _>>()?);
                let failures =
                    batch.iter().map(|candidate| self.failure(candidate, &trials, &seeds));
                verdicts = failures.collect::<Result<_, _>>()?;
            }
            if verdicts.iter().any(Option::is_some) {
                return Ok(Attempt::Judged(verdicts));
            }
        }
        if let Some(why) = self.new_finding(batch, &trials, &seeds)? {
            return Ok(Attempt::Spoilt(why));
        }
        let verified =
            |candidate: &&Candidate| Some(Verdict::Verified(self.describe(candidate, &trials)));
        Ok(Attempt::Judged(batch.iter().map(verified).collect()))
    }

    fn failure(
        &self,
        candidate: &Candidate,
        trials: &[Arc<Trial>],
        seeds: &[u64],
    ) -> Result<Option<Verdict>, Cancelled> {
        let target = &candidate.target;
        for trial in trials {
            let with_seed = |what: Phrase| say!["with seed ", trial.seed, ", ", what];
            if !target.is_stuck {
                if trial.symptoms().any(|(symptom, _)| symptom == target.symptom()) {
                    return Ok(Some(Verdict::Failed(with_seed(say!["it is found again"]))));
                }
                continue;
            }
            let standing = Standing::of(trial, &target.line);
            for &(stuck, cause) in &standing.stuck {
                let symptom = Symptom::OnLine { cause, line: target.line.clone() };
                // Among many guards, one with a fault that the line had before is another finding.
                if cause == target.cause
                    || !standing.is_at_work()
                    || !self.is_old(&symptom, seeds)?
                {
                    let why = with_seed(say!["a guard of that line is then stuck as ", cause]);
                    return Ok(Some(Verdict::LeftStuck { why, trial: Arc::clone(trial), stuck }));
                }
            }
            if !standing.is_at_work() {
                return Ok(Some(Verdict::Failed(with_seed(standing.shortfall()))));
            }
        }
        if target.is_stuck && trials.len() == seeds.len() {
            let (at_work, made) = Standing::overall(trials, &target.line);
            if made > 0 && 2 * at_work <= made {
                let why =
                    say!["only ", at_work, " of that line's ", made, " guards ended at their job"];
                return Ok(Some(Verdict::Failed(why)));
            }
        }
        Ok(None)
    }

    /// Any patch changes the dice, so a finding far from it counts only if half of the seeds show it.
    fn new_finding(
        &self,
        batch: &[&Candidate],
        trials: &[Arc<Trial>],
        seeds: &[u64],
    ) -> Result<Option<Phrase>, Cancelled> {
        let mut shown = BTreeMap::<_, (BTreeSet<u64>, bool, &Finding<Edit>)>::new();
        for trial in trials {
            for (symptom, finding) in trial.symptoms() {
                let (seeds, is_near, _) =
                    shown.entry(symptom).or_insert((BTreeSet::new(), false, finding));
                seeds.insert(trial.seed);
                *is_near |= finding.severity == Severity::Error
                    || batch.iter().any(|candidate| {
                        candidate.surroundings.hold(finding, trial.survey.states())
                    });
            }
        }
        for (symptom, (showing, is_near, finding)) in shown {
            let likeliest_first: Vec<_> = showing.iter().chain(seeds).copied().collect();
            if (is_near || 2 * showing.len() >= trials.len())
                && !self.is_old(&symptom, &likeliest_first)?
            {
                return Ok(Some(say!["it brings a new finding, ", finding.cause.key]));
            }
        }
        Ok(None)
    }

    fn describe(&self, candidate: &Candidate, trials: &[Arc<Trial>]) -> Phrase {
        let worlds = say![
            "in ",
            trials.len(),
            " worlds built from the patched scripts and run for ",
            self.turns,
            " turns, "
        ];
        if !candidate.target.is_stuck {
            return say![worlds, "it was gone, and nothing new was found"];
        }
        let standings: Vec<_> =
            trials.iter().map(|trial| Standing::of(trial, &candidate.target.line)).collect();
        let stuck = standings.iter().flat_map(|standing| &standing.stuck);
        let causes: BTreeSet<_> = stuck.map(|&(_, cause)| cause).collect();
        let others = (!causes.is_empty()).then(|| {
            let count = standings.iter().map(|standing| standing.stuck.len()).sum::<usize>();
            say![
                ". As before the patch, ",
                count,
                " had another fault: ",
                Phrase::joined(causes, ", ")
            ]
        });
        let (at_work, made) = Standing::overall(trials, &candidate.target.line);
        let at_work = if at_work == made && made == trials.len() {
            say!["the guard ended at its job every time"]
        } else {
            say![at_work, " of the ", made, " guards that the line made ended at their job"]
        };
        say![worlds, at_work, ", and nothing new was found", others]
    }
}
