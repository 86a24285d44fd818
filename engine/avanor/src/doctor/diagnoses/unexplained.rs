//! It is stuck, and no other diagnosis fits.

use strum::IntoEnumIterator as _;
use watchpost_core::{
    findings::{Cause, Fault},
    say,
};

use super::script_stalled::can_reach_a_plant;
use crate::{
    doctor::{
        guard_history::TimedAction,
        observed_guard::{Diagnosis, ObservedGuard, Symptom},
        remedy::Remedy,
    },
    sim::{Errand, Rung, ScriptStep},
};

pub(crate) const CAUSE: Cause =
    Cause::new("unexplained", "Stuck for a reason the doctor does not know");

pub(crate) fn diagnose(observed: &ObservedGuard) -> Option<Diagnosis> {
    let gathers = || {
        observed.guard.mind.errand.as_ref().and_then(Errand::step)
            == Some(&ScriptStep::CollectMushroom)
    };
    let (what, remedy) = match observed.symptom()? {
        // A guard that has been fighting had a reason to be away.
        _ if observed.history.ever(TimedAction::struck) => return None,
        Symptom::Stalled if gathers() && can_reach_a_plant(observed) => return None,
        Symptom::Away => ("It gets no nearer its post", Remedy::move_home(observed)),
        Symptom::Still => ("It stands still though its flags tell it to move", None),
        Symptom::Stalled => ("Its errand makes no headway", None),
    };
    let usual = Rung::iter()
        .into_iter()
        .find(|&rung| observed.history.mostly(|it| it.action.rung == Some(rung)));
    let message = say![what, usual.map(|rung| say![", mostly on the ", rung.name(), " rung"]), "."];
    Some(Diagnosis {
        fault: Fault::Unassigned,
        ..observed.diagnosis(CAUSE, message).trying(remedy)
    })
}

#[cfg(test)]
mod tests {
    use crate::doctor::test_support::*;

    #[test]
    fn what_no_diagnosis_covers_comes_with_its_trace() {
        for rules in BOTH {
            let mut room = posted(rules, "##### #Pg.# #...# #####", 3, 2);
            let paralysis = Ailment {
                modifier: AilmentKind::Paralysis.modifier().clone(),
                strength: 10_000,
                cause: None,
            };
            room.creature('g').ailments.push(paralysis);
            assert_eq!(stuck(&room, "unexplained").trace.unwrap().who.id, room.id('g').guid);
        }
    }
}
