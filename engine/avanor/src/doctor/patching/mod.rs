//! Fixes as patches: each is written into a copy of the scripts, and proven in worlds built from it.

mod candidate;
mod controls;
mod counted_loops;
mod ground;
mod helpers;
mod lint_cures;
mod minds;
mod own_copy;
mod patterns;
mod posts;
mod proof;
mod remedies;
mod rewrite;
mod script_file;
mod search;
mod side_effects;
mod standing;
mod statements;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, mem::discriminant};

use strum::IntoEnumIterator as _;
use watchpost_core::{
    explanation::Phrase,
    findings::{
        Diagnosable as _, Fault, Finding, Fix, OriginalLines, Patch, Proof, Report, RuleTrial,
        Severity, Wanted, Written,
    },
    progress::{Cancelled, Progress},
    say,
    simulation::Turn,
};

use self::{
    candidate::{Candidate, Original, Symptom, Target},
    controls::Controls,
    proof::Prover,
    search::Searched,
    side_effects::{Aim, listed},
};
use crate::{
    AvanorSimulation, Edit,
    doctor::faults,
    sim::{self, Rules, Switch},
};

/// A save does not say which seed built its world, and this is the likeliest.
const USUAL_SEED: u64 = 1;
/// How many of the seeds that showed a finding its patch is tried on.
const SHOWING_SEEDS: usize = 4;

/// Whether a patch is sought for it, so far as its cause goes. A guess at what the author meant is
/// never safe, so it is made only when every patch is wanted.
fn is_curable(finding: &Finding<Edit>, wanted: Wanted) -> bool {
    let cure =
        lint_cures::cure_for(finding.cause.key).filter(|_| finding.severity < Severity::Note);
    finding.severity == Severity::Stuck && !faults::is_advised(finding.cause)
        || cure.is_some_and(|(_, aim)| aim != Aim::Guess || wanted == Wanted::All)
}

fn targets_of(finding: &Finding<Edit>) -> impl Iterator<Item = Target> {
    let (cause, is_stuck) = (finding.cause.key, finding.severity == Severity::Stuck);
    // One patch defines every constant, on whichever line it is read.
    let lines = if cause == "undefined-constants" { 1 } else { usize::MAX };
    finding.origins.iter().take(lines).map(move |line| Target {
        cause,
        line: line.clone(),
        is_stuck,
    })
}

/// The world that the same seed builds from patched scripts.
pub(super) fn with_patches(
    run: &AvanorSimulation,
    patches: &[Patch],
) -> Result<AvanorSimulation, Phrase> {
    let Some((scripts, making)) = run.script_state().zip(run.making()) else {
        return Err(say!["a save cannot be built again"]);
    };
    let sources = candidate::patched(&scripts.sources, patches);
    AvanorSimulation::build(&sources, Some(run.world().rules), making.seed)
        .map_err(|error| say![error.to_string()])
}

pub(super) fn add_patches(
    run: &AvanorSimulation,
    report: &mut Report<Edit>,
    wanted: Wanted,
    progress: &Progress,
) -> Result<(), Cancelled> {
    let Some(scripts) = run.script_state() else { return Ok(()) };
    let first_seed = run.making().map_or(USUAL_SEED, |making| making.seed);
    let mut targets = BTreeMap::<_, Vec<u64>>::new();
    let is_sought = |finding: &&Finding<Edit>| {
        is_curable(finding, wanted) && (wanted == Wanted::All || finding.is_common())
    };
    for finding in report.singles().filter(is_sought) {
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
    // A save may have been given the scripts of a folder, but it was not built from them.
    let is_on_disk = scripts.sources.folder.is_some() && run.making().is_some();
    let prover = Prover {
        original: Original::new(&scripts.sources, is_on_disk),
        rules,
        first_seed,
        turns: report.to.since(report.from).max(AvanorSimulation::USUAL_TURNS),
        progress,
        reported: report
            .singles()
            .flat_map(|finding| Symptom::all_of(finding, &unpatched))
            .collect(),
        wanted,
        controls: Controls::default(),
    };
    let outcomes = prover.search(targets)?;
    let (from, rule_trials) = (report.from, report.rule_trials.clone());
    report.with_singles(|findings| {
        for finding in findings.iter_mut().filter(|finding| is_curable(finding, wanted)) {
            let own: Vec<_> =
                targets_of(finding).filter_map(|target| outcomes.get(&target)).collect();
            if own.is_empty() && !is_sought(&&*finding) && !finding.origins.is_empty() {
                say_it_is_rare(finding, from);
            }
            for outcome in own {
                match outcome {
                    Searched::Verified(candidate, seen) => {
                        give_patch(finding, candidate, seen, from);
                    }
                    _ if !finding.patches().is_empty() => {}
                    Searched::Unsafe(candidate) => {
                        finding.fix = Some(Fix {
                            side_effects: candidate.side_effects.clone(),
                            ..Fix::advice(candidate.summary.clone(), from)
                        });
                    }
                    Searched::None(why) if finding.severity == Severity::Stuck => {
                        name_rule(finding, why, rules, &rule_trials, from);
                    }
                    Searched::None(_) => {}
                }
            }
        }
    });
    Ok(())
}

fn say_it_is_rare(finding: &mut Finding<Edit>, from: Turn) {
    let fix = finding.fix.get_or_insert_with(|| Fix::advice(Phrase::default(), from));
    fix.summary = say![
        fix.summary.clone(),
        (!fix.summary.is_empty()).then_some("; "),
        "no patch was sought, as it shows in under a quarter of the seeds (--unsafe-fixes seeks one)"
    ];
}

fn give_patch(finding: &mut Finding<Edit>, candidate: &Candidate, seen: &Phrase, from: Turn) {
    let mut patches = finding.patches().to_vec();
    if !Patch::combine(&mut patches, &candidate.patches) {
        return;
    }
    // A finding with several lines has a candidate for each.
    let earlier = finding.fix.iter().filter(|fix| !fix.patches().is_empty());
    let side_effects = earlier.flat_map(|fix| &fix.side_effects).chain(&candidate.side_effects);
    let side_effects = listed(side_effects.cloned().collect());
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
        side_effects,
        proof: Proof::Verified(seen.clone()),
    });
}

/// Names a change to the game's engine that would cure a finding with no patch, if any would.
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
    let blamed = Switch::iter().find(|switch| finding.fault == Fault::Rule(switch.text().off));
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
