//! Fixes as patches: each is written into a copy of the scripts, and proven in worlds built from it.

mod candidate;
mod counted_loops;
mod ground;
mod helpers;
mod lint_cures;
mod minds;
mod patterns;
mod posts;
mod proof;
mod remedies;
mod rewrite;
mod script_file;
mod search;
mod standing;
mod statements;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, mem::discriminant, sync::Mutex};

use watchpost_core::{
    explanation::Phrase,
    findings::{
        Diagnosable as _, Fault, Finding, Fix, OriginalLines, Patch, Proof, Report, RuleTrial,
        Severity, Written,
    },
    progress::{Cancelled, Progress},
    say,
    simulation::Turn,
};

use self::{
    candidate::{Candidate, Original, Symptom, Target},
    proof::Prover,
    search::Outcome,
};
use crate::{
    AvanorSimulation, Edit,
    sim::{self, Rules, Switch},
};

/// A save does not say which seed built its world, and this is the likeliest.
const USUAL_SEED: u64 = 1;
/// How many of the seeds that showed a finding its patch is tried on.
const SHOWING_SEEDS: usize = 4;

fn targets_of(finding: &Finding<Edit>) -> impl Iterator<Item = Target> {
    let (cause, is_stuck) = (finding.cause.key, finding.severity == Severity::Stuck);
    let is_curable =
        is_stuck || finding.severity < Severity::Note && lint_cures::cure_for(cause).is_some();
    let lines = finding.origins.iter().filter(move |_| is_curable);
    lines.map(move |line| Target { cause, line: line.clone(), is_stuck })
}

pub fn add_patches(
    run: &AvanorSimulation,
    report: &mut Report<Edit>,
    progress: &Progress,
) -> Result<(), Cancelled> {
    let Some(scripts) = run.script_state() else { return Ok(()) };
    let first_seed = run.making().map_or(USUAL_SEED, |making| making.seed);
    let singles = || report.findings.iter().flat_map(Finding::singles);
    let mut targets = BTreeMap::<_, Vec<u64>>::new();
    for finding in singles() {
        let showing = if finding.seeds.is_empty() { &[first_seed][..] } else { &finding.seeds };
        for target in targets_of(finding) {
            let seeds = targets.entry(target).or_default();
            seeds.extend(showing);
            seeds.sort_unstable();
            seeds.dedup();
            seeds.truncate(SHOWING_SEEDS);
        }
    }
    let (rules, unpatched) = (run.world().rules, OriginalLines::default());
    let prover = Prover {
        original: Original::new(&scripts.sources),
        rules,
        first_seed,
        turns: report.to.since(report.from).max(AvanorSimulation::USUAL_TURNS),
        progress,
        reported: singles().flat_map(|finding| Symptom::all_of(finding, &unpatched)).collect(),
        unpatched: Mutex::default(),
    };
    let outcomes = prover.search(targets)?;
    let (from, rule_trials) = (report.from, report.rule_trials.clone());
    report.with_singles(|findings| {
        for finding in findings {
            let own: Vec<_> =
                targets_of(finding).filter_map(|target| outcomes.get(&target)).collect();
            for outcome in own {
                match outcome {
                    Outcome::Verified(candidate, seen) => {
                        give_patch(finding, candidate, seen, from);
                    }
                    Outcome::None(why) if finding.severity == Severity::Stuck => {
                        name_rule(finding, why, rules, &rule_trials, from);
                    }
                    Outcome::None(_) => {}
                }
            }
        }
    });
    Ok(())
}

fn give_patch(finding: &mut Finding<Edit>, candidate: &Candidate, seen: &Phrase, from: Turn) {
    let mut patches = finding.patches().to_vec();
    if !Patch::combine(&mut patches, &candidate.patches) {
        return;
    }
    // The edit that does the same to the running world stays on offer, to see it at once.
    let does_the_same = |fix: &Fix<Edit>| {
        let kinds = fix.edits.iter().filter_map(|edit| match edit {
            Edit::World(edit) => Some(discriminant(edit)),
            _ => None,
        });
        fix.is_verified() && kinds.eq(candidate.kinds.iter().copied())
    };
    let same = finding.fix.take().filter(does_the_same);
    let (edits, at) = same.map_or((Vec::new(), from), |fix| (fix.edits, fix.at));
    finding.fix = Some(Fix {
        summary: candidate.summary.clone(),
        edits,
        at,
        written: Written::AsPatches(patches),
        side_effects: Vec::new(),
        proof: Proof::Verified(seen.clone()),
    });
}

/// With no patch, what is left is a change to the game's engine, if any would do.
fn name_rule(
    finding: &mut Finding<Edit>,
    why: &Phrase,
    rules: Rules,
    tried: &[RuleTrial<Edit>],
    from: Turn,
) {
    let curing = tried
        .iter()
        .find(|trial| finding.actor.as_ref().is_some_and(|who| trial.cured.contains(who)));
    let blamed =
        Switch::ALL.into_iter().find(|switch| finding.fault == Fault::Rule(switch.text().off));
    let switch = blamed.or_else(|| Switch::from_key(curing?.key));
    let mut fix = Fix {
        proof: Proof::Failed(say!["there is no patch, as ", why.clone()]),
        ..Fix::advice(say!["none that can be proven"], from)
    };
    if let Some(switch) = switch {
        let (text, is_on) = (switch.text(), rules.has(switch));
        let (now, then) = if is_on { (text.on, text.off) } else { (text.off, text.on) };
        finding.fault = Fault::Rule(now);
        fix.summary = say!["change the engine's rule ", text.key, ", so that ", then];
        fix.edits.push(sim::Edit::Rules(rules.with(switch, !is_on)).into());
    }
    finding.fix = Some(fix);
}
