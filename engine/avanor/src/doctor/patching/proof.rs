//! Building worlds from patched scripts, and seeing whether the patches cure what they are for.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use rayon::prelude::*;
use watchpost_core::{
    explanation::Phrase,
    findings::{Finding, OriginalLines, Patch, Severity, Wanted},
    progress::{Cancelled, Progress},
    say,
};

use super::{
    candidate::{Candidate, Original, Symptom, patched},
    controls::Controls,
    rewrite::Built,
    side_effects::{Comparison, Lives, changed_lives},
    standing::Standing,
};
use crate::{AvanorSimulation, Edit, doctor::survey::Survey, sim::Rules};

/// Every patch is tried on these many seeds, besides those that showed its finding.
const COMMON_SEEDS: u64 = 6;

pub(super) enum Verdict {
    /// The patch holds. It comes with the side effects that were found only now.
    Verified {
        seen: Phrase,
        side_effects: Vec<Phrase>,
    },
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
pub(super) struct Trial {
    pub seed: u64,
    pub survey: Survey,
    pub findings: Vec<Finding<Edit>>,
    pub lines: Arc<OriginalLines>,
}

impl Trial {
    pub(super) fn built(&self) -> Built<'_> {
        Built { run: &self.survey.start, lines: &self.lines }
    }

    pub(crate) fn symptoms(&self) -> impl Iterator<Item = (Symptom, &Finding<Edit>)> {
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

pub(super) struct Prover<'a> {
    pub original: Original<'a>,
    pub rules: Rules,
    pub first_seed: u64,
    pub turns: u64,
    pub progress: &'a Progress,
    /// What the examination found.
    pub reported: BTreeSet<Symptom>,
    pub wanted: Wanted,
    pub controls: Controls,
}

impl Prover<'_> {
    pub(super) fn run(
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
        for &seed in seeds {
            if self.control_run(seed)?.is_some_and(|run| run.symptoms.contains(symptom)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Builds a candidate's world and notes its side effects, without running a turn. Returns a
    /// verdict if that is enough to reject it.
    pub(super) fn screen(&self, candidate: &mut Candidate) -> Option<Verdict> {
        candidate.is_screened = true;
        let seed = candidate.seeds[0];
        let run = match self.build(&patched(self.original.sources, &candidate.patches), seed) {
            Ok(run) => run,
            Err(why) => return Some(Verdict::Failed(why)),
        };
        let built = Built { run: &run, lines: &OriginalLines::of(&candidate.patches) };
        if candidate.effects.iter().any(|effect| !effect(built)) {
            return Some(Verdict::NoEffect);
        }
        let found = self.compare(&[&*candidate], built, seed);
        if !found.is_empty() {
            candidate.side_effects = found;
        }
        None
    }

    /// The side effects that show in one seed's world as it is built.
    fn compare(&self, batch: &[&Candidate], after: Built, seed: u64) -> Vec<Phrase> {
        let Some(before) = self.unpatched(seed) else { return Vec::new() };
        let other_seed = self.first_seed.wrapping_add(u64::from(seed == self.first_seed));
        let other = self.unpatched(other_seed).unwrap_or_else(|| Arc::clone(&before));
        let before = Built { run: &before, lines: &OriginalLines::default() };
        Comparison::new(before, after, other.world(), batch).side_effects()
    }

    /// The side effects that screening could not see: those of other seeds, and those of the run.
    fn later_side_effects(
        &self,
        batch: &[&Candidate],
        trials: &[Arc<Trial>],
    ) -> Result<Vec<Phrase>, Cancelled> {
        let mut found = Vec::new();
        if batch.iter().all(|candidate| candidate.side_effects.is_empty()) {
            let mut each =
                trials.iter().map(|trial| self.compare(batch, trial.built(), trial.seed));
            found = each.find(|effects| !effects.is_empty()).unwrap_or_default();
        }
        let controls = trials.par_iter().map(|trial| self.control_run(trial.seed));
        let controls = controls.collect::<Result<Vec<_>, _>>()?;
        let runs: Vec<_> = controls
            .iter()
            .zip(trials)
            .filter_map(|(control, trial)| Some((&control.as_ref()?.lives, Lives::of(trial))))
            .collect();
        found.extend(changed_lives(&runs, |location| {
            batch.iter().any(|candidate| candidate.surroundings.reach_into(location))
        }));
        Ok(found)
    }

    /// A verdict on each, in order. Their patches must not clash.
    pub(crate) fn try_batch(&self, batch: &[&Candidate]) -> Result<Vec<Verdict>, Cancelled> {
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
        let sources = patched(self.original.sources, &patches);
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
        let side_effects = self.later_side_effects(batch, &trials)?;
        if let Some(effect) = side_effects.first().filter(|_| batch.len() > 1) {
            return Ok(Attempt::Spoilt(effect.clone()));
        }
        let verified = |candidate: &&Candidate| {
            let seen = self.describe(candidate, &trials);
            Some(Verdict::Verified { seen, side_effects: side_effects.clone() })
        };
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
