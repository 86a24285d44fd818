//! Sending a hero round: he talks to everyone, gives, steps on every place and uses every object.
//! Then the game is saved and loaded, and he goes round again.

mod after_load;
#[cfg(test)]
mod tests;
mod trip;
mod visit;

use std::collections::BTreeMap;

use watchpost_core::{
    explanation::Phrase,
    findings::{Cause, Finding, Severity},
    lua::Value,
    progress::{Cancelled, Progress},
    say,
    scenario::Step,
    simulation::Simulation as _,
};

use self::{
    trip::{Mishap, Visitor},
    visit::Visit,
};
use super::{Placed as _, script_calls::lines_in};
use crate::{AvanorSimulation, Edit};

const FAILS: Cause = Cause::new("fails-for-hero", "A script fails when the hero comes");

/// Every mishap at one line of the scripts.
struct Failure {
    visit: Visit,
    mishaps: Vec<Mishap>,
}

/// The failures of a whole round, by their line, or else by their message.
fn go_round(
    run: &AvanorSimulation,
    progress: &Progress,
) -> Result<BTreeMap<String, Failure>, Cancelled> {
    let mut failures = BTreeMap::new();
    for visit in visit::all_in(run.world()) {
        for mishap in trip::mishaps(run, &visit, progress)? {
            let key = lines_in(&mishap.error)
                .next()
                .map_or_else(|| mishap.error.to_string(), ToString::to_string);
            let failure = failures
                .entry(key)
                .or_insert_with(|| Failure { visit: visit.clone(), mishaps: Vec::new() });
            if failure.visit == visit {
                failure.mishaps.push(mishap);
            }
        }
    }
    Ok(failures)
}

impl Failure {
    /// What every visitor who met it had in common.
    fn circumstances(&self) -> Phrase {
        let all =
            |test: fn(Visitor) -> bool| self.mishaps.iter().all(|mishap| test(mishap.visitor));
        let answers = &self.mishaps[0].answers;
        let shared = [
            all(|visitor| visitor.has_empty_hands).then(|| say!["with an empty hand"]),
            all(|visitor| !visitor.has_empty_hands).then(|| say!["with both hands full"]),
            all(|visitor| visitor.is_rich).then(|| say!["with gold"]),
            all(|visitor| !visitor.is_rich).then(|| say!["with no gold"]),
            (!answers.is_empty()).then(|| {
                say![
                    "answering \"",
                    Phrase::joined(answers.iter().map(|answer| say![answer]), "\", \""),
                    "\""
                ]
            }),
        ];
        let shared = Phrase::joined(shared.into_iter().flatten(), " and ");
        say![(!shared.is_empty()).then_some(" "), shared]
    }

    fn finding(
        &self,
        run: &AvanorSimulation,
        (severity, cause): (Severity, Cause),
        is_after_load: bool,
    ) -> Finding<Edit> {
        let (first, world) = (&self.mishaps[0], run.world());
        let lead = if is_after_load {
            "After a save and a load, when the hero "
        } else {
            "When the hero "
        };
        let message = say![
            lead,
            self.visit.describe(world),
            self.circumstances(),
            ", ",
            first.error.clone(),
            "."
        ];
        let mut scenario = first.scenario.clone();
        if is_after_load {
            scenario.steps.insert(
                0,
                Step { fields: Value::record([("save_and_load", true.into())]), line: None },
            );
        }
        Finding {
            actor: self.visit.who.clone(),
            origins: lines_in(&first.error).cloned().collect(),
            subject: Some(self.visit.function.to_string()),
            scenario: Some(scenario),
            ..Finding::new(severity, cause, message).at(world, self.visit.place)
        }
    }
}

/// A scenario starts where the world does, so one that has been run is built again for this. `known`
/// are the failures that the plain run has met already.
pub(super) fn findings(
    start: &AvanorSimulation,
    known: &[Finding<Edit>],
    progress: &Progress,
) -> Result<Vec<Finding<Edit>>, Cancelled> {
    let Some(scripts) = start.script_state() else { return Ok(Vec::new()) };
    let has_been_run = start.actions() > 0 || start.world().play.is_some();
    let rebuilt = start.making().filter(|_| has_been_run).and_then(|making| {
        AvanorSimulation::build(&scripts.sources, Some(start.world().rules), making.seed).ok()
    });
    let run = rebuilt.as_ref().unwrap_or(start);
    let failures = go_round(run, progress)?;
    let mut found: Vec<_> = failures
        .values()
        .map(|failure| failure.finding(run, (Severity::Error, FAILS), false))
        .collect();
    // A save of the game's has been through a load already, and scripts that build their world as
    // they are read would build it again.
    let has_init_world =
        || run.evaluate("type(InitWorld)").is_ok_and(|kind| kind == [Value::from("function")]);
    if run.making().is_some() && has_init_world() {
        found.extend(after_load::findings(run, &failures, progress)?);
    }
    found.retain(|finding| {
        finding.origins.is_empty() || known.iter().all(|other| other.origins != finding.origins)
    });
    Ok(found.into_iter().map(|finding| Finding { is_seedless: true, ..finding }).collect())
}
