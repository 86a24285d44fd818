//! It shuttles without getting anywhere.

use std::collections::BTreeSet;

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
    sim::{ActionResult, AiFlags, Rung},
};

const CAUSE: Cause = Cause::new("oscillating", "Shuttling without getting anywhere");

pub(super) fn diagnose(observed: &ObservedGuard) -> Option<Diagnosis> {
    let history = observed.history;
    if observed.symptom()? != Symptom::Away {
        return None;
    }
    let cells: BTreeSet<_> = history.recent.iter().map(|entry| entry.action.to).collect();
    let moves = history.count(TimedAction::moved);
    if moves < 2 * cells.len() {
        return None;
    }
    let rival = history
        .recent
        .iter()
        .rev()
        .find(|entry| entry.moved() && !entry.leashed())
        .map(|it| it.action);
    let lure = rival.and_then(|action| action.heading).map(|heading| heading.goal);
    let why = match rival.and_then(|action| action.rung) {
        Some(rung) => say![
            "the leash and the ",
            rung.name(),
            " rung",
            lure.map(|goal| say![", which draws it to ", goal, ","]),
            " undo each other's steps"
        ],
        None if history.ever(|entry| entry.action.outcome == ActionResult::TookStairs) => {
            say!["the stairs that it picks on each level lead back to the other"]
        }
        None => say!["its route home keeps changing"],
    };
    let message = say![
        "It made ",
        moves,
        " moves among ",
        cells.len(),
        " cells and got no nearer: ",
        why,
        "."
    ];
    let mut found = lure
        .into_iter()
        .fold(observed.diagnosis(CAUSE, message), |it, at| it.marking(at, Role::Blocker));
    found.evidence.region = cells.into_iter().map(Into::into).collect();
    let collects = rival.is_some_and(|action| action.rung == Some(Rung::PickUp));
    let stop_collecting =
        collects.then(|| Remedy::clear_flags(observed.guard, AiFlags::ALLOW_PICK_UP));
    Some(found.trying(stop_collecting).trying(Remedy::move_home(observed)))
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::doctor::test_support::*;

    /// The way to the rat leads back along the shore, and out of sight of it.
    const SHORE: &str = "
        ########################
        #...........v###########
        #.=====================#
        #g....................P#
        ########################";

    #[test]
    fn an_enemy_glimpsed_on_the_way_home_draws_it_back_again_and_again() {
        for rules in BOTH {
            let mut room = posted(rules, SHORE, 1, 1);
            assert_quiet(&room);
            let finding = cured(room.hates('g', 'v'), "oscillating");
            insta::allow_duplicates!(assert_snapshot!(
                finding.message,
                @"It made 100 moves among 5 cells and got no nearer: the leash and the attack rung, which draws it to (12,1), undo each other's steps."
            ));
        }
    }
}
