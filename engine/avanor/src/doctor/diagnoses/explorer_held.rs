//! The explore rung wins every turn, and its step is always undone.

use watchpost_core::{
    findings::{Cause, Role},
    say,
};

use crate::{
    doctor::{
        guard_history::TimedAction,
        observed_guard::{Diagnosis, ObservedGuard, Symptom},
        remedy::Remedy,
    },
    sim::{AiFlags, Rung},
};

const CAUSE: Cause =
    Cause::new("explorer-held", "An explorer that never gets to what it has not seen");

pub(super) fn diagnose(observed: &ObservedGuard) -> Option<Diagnosis> {
    let history = observed.history;
    let explores = history.mostly(|entry| entry.action.rung == Some(Rung::Explore));
    if observed.symptom()? != Symptom::Still || !explores {
        return None;
    }
    let why = if history.mostly(TimedAction::leashed) {
        say!["the first step is out of its post, so the leash undoes it"]
    } else {
        let friend = observed.world.get(history.latest(|action| action.blocked_by)?)?;
        say![friend.who(), " stands in its way"]
    };
    let goal = observed.end.get(history.id)?.mind.exploring.goal?;
    let message = say!["Every turn it sets out to explore ", goal, ", but ", why, "."];
    let found = observed.diagnosis(CAUSE, message).marking(goal, Role::Goal);
    Some(found.trying([Remedy::clear_flags(observed.guard, AiFlags::EXPLORER_MOVE)]))
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::doctor::test_support::*;

    fn explorer(rules: Rules, width: i32) -> Room {
        let corridor = ".".repeat(30);
        let wall = "#".repeat(34);
        let mut room = posted(rules, &format!("{wall} #Pg{corridor}# {wall}"), width, 1);
        room.flags('g', AiFlags::EXPLORER_MOVE);
        room
    }

    #[test]
    fn the_leash_holds_an_explorer_whose_centre_is_at_the_edge_of_its_post() {
        assert_snapshot!(
            cured(&explorer(Rules::V137, 2), "explorer-held").message,
            @"Every turn it sets out to explore (8,1), but the first step is out of its post, so the leash undoes it."
        );
        assert_eq!(outline(&explorer(Rules::V137, 5)), []);
        assert_eq!(outline(&explorer(Rules::WIKI, 2)), [(Severity::Warning, "explorer-move")]);
    }
}
