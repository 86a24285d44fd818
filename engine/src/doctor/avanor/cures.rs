//! Switching each engine rule alone, and counting the guards that it frees.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::{
    States, Stuck,
    chart::PATIENCE,
    diagnoses::post_abandoned,
    trial::{Job, Verdict, try_out},
};
use crate::{
    avanor::{self, Switch},
    doctor::{Cancelled, Cure, Fault, Progress},
    scripting::{Edit, Run},
    simulation::Simulation,
};

pub fn try_switches(
    states: States,
    stuck: &[Stuck],
    progress: &Progress,
) -> Result<Vec<Cure<Edit>>, Cancelled> {
    if stuck.is_empty() {
        return Ok(Vec::new());
    }
    let tried =
        Switch::ALL.into_par_iter().map(|switch| try_switch(states, stuck, switch, progress));
    let mut cures = tried.collect::<Result<Vec<_>, _>>()?;
    cures.sort_by_key(|cure| Reverse((cure.cured.len(), cure.eased.len(), cure.too_late.len())));
    Ok(cures)
}

fn try_switch(
    states: States,
    stuck: &[Stuck],
    switch: Switch,
    progress: &Progress,
) -> Result<Cure<Edit>, Cancelled> {
    let rules = states.start.world().rules;
    let (on, text) = (!rules.has(switch), switch.text());
    let rules = rules.with(switch, on);
    let (mut cured, mut eased) = (Vec::new(), Vec::new());
    let mut try_on = |run: &Run, guards: &[&Stuck], least| {
        let jobs: Vec<_> = guards.iter().map(|it| Job::of(run.world(), it.who.id)).collect();
        let mut fork = run.fork();
        fork.world_mut().set_rules(rules);
        let verdicts = try_out(fork, &jobs, least, progress)?;
        for (guard, verdict) in guards.iter().zip(verdicts) {
            match verdict {
                Verdict::Done(_) => cured.push(guard.who.clone()),
                Verdict::Stuck(next) if next.cause != guard.diagnosis.cause => {
                    eased.push((guard.who.clone(), next.cause));
                }
                Verdict::Stuck(_) | Verdict::Failed(_) => {}
            }
        }
        Ok(())
    };

    // No rule gives a lost flag back, so such a guard is only saved by a switch made beforehand.
    let (lost, held): (Vec<_>, Vec<_>) =
        stuck.iter().partition(|it| it.diagnosis.cause == post_abandoned::CAUSE);
    let to_this_rule = lost.into_iter().filter(|it| it.diagnosis.fault == Fault::Rule(text.off));
    let (too_late, preventable): (Vec<_>, Vec<_>) = to_this_rule.partition(|it| it.from_start);

    try_on(states.end, &held, PATIENCE)?;
    try_on(states.start, &preventable, states.end.turn().since(states.start.turn()))?;
    Ok(Cure {
        key: text.key,
        rule: if on { text.on } else { text.off },
        edit: avanor::Edit::Rules(rules).into(),
        cured,
        eased,
        too_late: too_late.into_iter().map(|it| it.who.clone()).collect(),
    })
}
