//! It is stuck, and no other diagnosis fits.

use super::script_stalled::can_reach_a_plant;
use crate::{
    avanor::{Errand, Rung, ScriptStep},
    doctor::{
        Cause, Fault,
        avanor::{
            case::{Case, Diagnosis, Symptom},
            chart::Entry,
            remedy::Remedy,
        },
    },
    explanation::say,
};

pub const CAUSE: Cause = Cause::new("unexplained", "Stuck for a reason the doctor does not know");

pub fn diagnose(case: &Case) -> Option<Diagnosis> {
    let gathers = || {
        case.guard.mind.errand.as_ref().and_then(Errand::step) == Some(&ScriptStep::CollectMushroom)
    };
    let (what, remedy) = match case.symptom()? {
        // Whatever else kept it, it has been fighting.
        _ if case.chart.ever(Entry::struck) => return None,
        Symptom::Stalled if gathers() && can_reach_a_plant(case) => return None,
        Symptom::Away => ("It gets no nearer its post", Remedy::move_home(case)),
        Symptom::Still => ("It stands still though its flags tell it to move", None),
        Symptom::Stalled => ("Its errand makes no headway", None),
    };
    let usual =
        Rung::ALL.into_iter().find(|&rung| case.chart.mostly(|it| it.action.rung == Some(rung)));
    let message = say![what, usual.map(|rung| say![", mostly on the ", rung.name(), " rung"]), "."];
    Some(Diagnosis { fault: Fault::Unassigned, ..case.diagnosis(CAUSE, message).trying(remedy) })
}

#[cfg(test)]
mod tests {
    use crate::doctor::avanor::fixture::*;

    #[test]
    fn what_no_diagnosis_covers_comes_with_its_trace() {
        for rules in BOTH {
            let mut room = posted(rules, "##### #Pg.# #...# #####", 3, 2);
            let paralysis = Ailment { kind: AilmentKind::Paralysis, strength: 10_000, cause: None };
            room.creature('g').ailments.push(paralysis);
            assert_eq!(stuck(&room, "unexplained").trace.unwrap().who.id, room.id('g').guid);
        }
    }
}
