//! What else the run showed: errands and script errors.

use watchpost_core::{
    explanation::{Event, Span},
    findings::{Cause, Finding, Severity},
    say,
    simulation::ActorId,
};

use super::{
    diagnoses::post_abandoned, guard_history::STUCK_AFTER_TURNS, observation::Observation,
};
use crate::{Edit, doctor::Placed as _};

const SCRIPT_ERROR: Cause = Cause::new("script-error", "A script failed during the run");
const SHORT_RUN: Cause = Cause::new("short-run", "The run was too short to judge by");

pub(super) fn script_errors(observation: &Observation) -> Vec<Finding<Edit>> {
    observation
        .errors
        .iter()
        .map(|error| of_event(observation, Severity::Error, SCRIPT_ERROR, error))
        .collect()
}

pub(super) fn notes(
    observation: &Observation,
    turns: u64,
    stuck: &[ActorId],
) -> Vec<Finding<Edit>> {
    let mut notes = script_errors(observation);
    for guard in observation.histories.keys().filter(|guard| !stuck.contains(guard)) {
        if let Some(observed) = observation.observed(*guard)
            && let Some((severity, message)) = post_abandoned::remark(&observed)
        {
            notes.push(
                Finding::new(severity, post_abandoned::CAUSE, message)
                    .about(observed.world, observed.guard),
            );
        }
    }
    if turns < STUCK_AFTER_TURNS {
        let message = say![
            "Most causes take ",
            STUCK_AFTER_TURNS,
            " turns to show, and this run had ",
            turns,
            "."
        ];
        notes.push(Finding::new(Severity::Note, SHORT_RUN, message));
    }
    notes
}

fn of_event(
    observation: &Observation,
    severity: Severity,
    cause: Cause,
    event: &Event,
) -> Finding<Edit> {
    let finding = Finding {
        since: Some(event.turn),
        ..Finding::new(severity, cause, say![event.text.clone(), "."])
    };
    event.text.spans().iter().fold(finding, |mut finding, span| match span {
        Span::Spot(spot) => finding.at(observation.world(), (*spot).into()),
        Span::Origin(origin) => {
            finding.origins.push(origin.clone());
            finding
        }
        _ => finding,
    })
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::doctor::test_support::*;

    #[test]
    fn a_peaceful_guard_that_dies_is_a_note_with_its_killer_and_a_monster_is_none() {
        for rules in BOTH {
            let mut room = posted(rules, "###### #Pgv.# ######", 2, 1);
            room.hates('v', 'g').creature('g').hp = 1;
            assert_eq!(outline(&room), []);
            room.creature('g').mind.flags |= crate::sim::AiFlags::PEACEFUL;
            let findings = examine_for(&room, TURNS).findings;
            assert_eq!(outline(&room), [(Severity::Note, "died")]);
            insta::allow_duplicates!(assert_snapshot!(
                findings[0].message,
                @"g #1 is killed by v #2 at (2,1) in LEVEL1. g #1 began it on turn 1, going for v #2: PEACEFUL makes an enemy of any stranger that is not PEACEFUL. v #2 had its own reason: it hates the class rat."
            ));
        }
    }

    #[test]
    fn a_line_that_keeps_failing_is_one_finding() {
        use watchpost_core::{findings::Diagnosable as _, progress::Progress};

        use crate::{AvanorSimulation, lua::Sources};
        let script = "Monster.new('rat'):Register()
            function Fail() Calls = (Calls or 0) + 1 error('call ' .. Calls) end
            function InitWorld()
                CreateLocation('A', '', '', XLocation.CAVE) CreateTimerEvent('Fail', 1000)
            end";
        let run = AvanorSimulation::build(&Sources::from_texts(&[("init.lua", script)]), None, 1)
            .unwrap();
        let report = run.examine(20, &Progress::default()).unwrap();
        let errors: Vec<_> =
            report.findings.iter().filter(|it| it.cause == super::SCRIPT_ERROR).collect();
        assert_eq!(errors.len(), 1);
        assert_snapshot!(errors[0].message, @"Fail failed: world/init.lua:2: call 1.");
    }

    #[test]
    fn a_short_run_says_that_it_proves_little() {
        let report = examine_for(&posted(Rules::V85, "###### #g#P.# ######", 2, 1), 20);
        assert_eq!(
            report.findings.iter().map(|it| it.cause.key).collect::<Vec<_>>(),
            ["short-run"]
        );
    }
}
