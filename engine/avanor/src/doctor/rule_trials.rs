//! Switching each engine rule alone, and counting the guards that it frees.

use std::cmp::Reverse;

use rayon::prelude::*;
use strum::IntoEnumIterator as _;
use watchpost_core::{
    findings::{Fault, RuleTrial},
    progress::{Cancelled, Progress},
    rng::Rng,
    simulation::Simulation,
};

use super::{
    diagnoses::post_abandoned,
    guard_history::STUCK_AFTER_TURNS,
    stuck::Stuck,
    survey::States,
    trial::{Duty, TrialOutcome, try_out},
};
use crate::{
    AvanorSimulation, Edit,
    sim::{self, Switch},
};

pub(super) fn try_switches(
    states: States,
    stuck: &[Stuck],
    progress: &Progress,
) -> Result<Vec<RuleTrial<Edit>>, Cancelled> {
    if stuck.is_empty() {
        return Ok(Vec::new());
    }
    // No rule gives a lost flag back, so such a guard is only saved by a switch made beforehand.
    let (lost, held): (Vec<_>, Vec<_>) =
        stuck.iter().partition(|it| it.diagnosis.cause == post_abandoned::CAUSE);
    let held = held_without_a_switch(states.end, &held, progress)?;
    let tried = Switch::iter()
        .filter(|switch| switch.may_free_a_guard(states.start.world().rules))
        .collect::<Vec<_>>()
        .into_par_iter()
        .map(|switch| try_switch(states, &held, &lost, switch, progress));
    let mut rule_trials = tried.collect::<Result<Vec<_>, _>>()?;
    rule_trials.sort_by_key(|rule_trial| {
        Reverse((rule_trial.cured.len(), rule_trial.eased.len(), rule_trial.too_late.len()))
    });
    Ok(rule_trials)
}

/// One in a crowd gets free now and then under any rules, and no switch may take the credit for that.
fn held_without_a_switch<'a>(
    end: &AvanorSimulation,
    stuck: &[&'a Stuck],
    progress: &Progress,
) -> Result<Vec<&'a Stuck>, Cancelled> {
    let duties: Vec<_> = stuck.iter().map(|it| Duty::of(end.world(), it.who.id)).collect();
    let unswitched = [None, Some(1), Some(2), Some(3)].into_par_iter().map(|seed| {
        let mut fork = end.fork();
        if let Some(seed) = seed {
            *fork.world_mut().rng() = Rng::new(seed);
        }
        try_out(fork, &duties, STUCK_AFTER_TURNS, progress)
    });
    let runs = unswitched.collect::<Result<Vec<_>, _>>()?;
    let is_held =
        |index: usize| runs.iter().all(|run| !matches!(run[index], TrialOutcome::Done(_)));
    Ok((0..stuck.len()).filter(|&index| is_held(index)).map(|index| stuck[index]).collect())
}

fn try_switch(
    states: States,
    held: &[&Stuck],
    lost: &[&Stuck],
    switch: Switch,
    progress: &Progress,
) -> Result<RuleTrial<Edit>, Cancelled> {
    let rules = states.start.world().rules;
    let (on, text) = (!rules.has(switch), switch.text());
    let rules = rules.with(switch, on);
    let (mut cured, mut eased) = (Vec::new(), Vec::new());
    let mut try_on = |run: &AvanorSimulation, guards: &[&Stuck], least| {
        let duties: Vec<_> = guards.iter().map(|it| Duty::of(run.world(), it.who.id)).collect();
        let mut fork = run.fork();
        fork.world_mut().set_rules(rules);
        let outcomes = try_out(fork, &duties, least, progress)?;
        for (guard, outcome) in guards.iter().zip(outcomes) {
            match outcome {
                TrialOutcome::Done(_) => cured.push(guard.who.clone()),
                TrialOutcome::Stuck(next) if next.cause != guard.diagnosis.cause => {
                    eased.push((guard.who.clone(), next.cause));
                }
                TrialOutcome::Stuck(_) | TrialOutcome::Failed(_) => {}
            }
        }
        Ok(())
    };

    let to_this_rule =
        lost.iter().copied().filter(|it| it.diagnosis.fault == Fault::Rule(text.off));
    let (too_late, preventable): (Vec<_>, Vec<_>) = to_this_rule.partition(|it| it.from_start);

    try_on(states.end, held, STUCK_AFTER_TURNS)?;
    try_on(states.start, &preventable, states.end.turn().since(states.start.turn()))?;
    Ok(RuleTrial {
        key: text.key,
        rule: if on { text.on } else { text.off },
        edit: sim::Edit::Rules(rules).into(),
        cured,
        eased,
        too_late: too_late.into_iter().map(|it| it.who.clone()).collect(),
    })
}
