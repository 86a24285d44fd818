//! A step of its script never ends.

use watchpost_core::{
    explanation::Phrase,
    findings::{Cause, Role},
    say,
};

use crate::{
    doctor::{
        observed_guard::{Diagnosis, ObservedGuard, Symptom},
        remedy::Remedy,
        way::{around, worst},
    },
    sim::{AiFlags, Edit, FeatureKind, NoRoute, Place, ScriptStep, Switch},
};

const CAUSE: Cause = Cause::new("script-stalled", "A step of its script never ends");

pub(super) fn diagnose(observed: &ObservedGuard) -> Option<Diagnosis> {
    let errand = observed
        .guard
        .mind
        .errand
        .as_ref()
        .filter(|_| observed.symptom() == Some(Symptom::Stalled))?;
    let (world, step) = (observed.world, errand.step()?);
    let found = |why: Phrase| {
        let at = errand.origin.clone().map(|origin| say![" from ", origin]);
        let message = say![
            "Step ",
            errand.next + 1,
            " of its script",
            at,
            ", ",
            step.describe(world),
            ", never ends: ",
            why,
            "."
        ];
        observed.diagnosis(CAUSE, message).since(observed.history.last_progress)
    };
    let has_call = world.rules.has(Switch::ScriptCalls);
    match step {
        ScriptStep::MovePoint(goal) => Some(cannot_arrive(observed, *goal, &found)),
        ScriptStep::CollectMushroom if !has_call => (!can_reach_a_plant(observed))
            .then(|| found(say!["there is no plant that it can reach"])),
        ScriptStep::Call(_) if has_call => Some(found(say!["the function does not return true"])),
        ScriptStep::Call(_) | ScriptStep::CollectMushroom => {
            let other = if has_call { "v85" } else { "wiki" };
            let switch = Remedy::new(
                say!["use the script commands of the ", other, " rules"],
                Edit::Rules(world.rules.with(Switch::ScriptCalls, !has_call)),
            );
            Some(found(say!["these rules have no such command"]).trying([switch]))
        }
        ScriptStep::Unknown => Some(found(say!["the game has no code for it"])),
        ScriptStep::DropItem(_) => None,
    }
}

/// A random walk reaches such a plant in the end, so the errand is slow and not stalled.
pub(super) fn can_reach_a_plant(observed: &ObservedGuard) -> bool {
    let location = observed.guard.place.location;
    let features = observed.world[location].features.iter();
    let plants = features.filter(|(_, it)| matches!(it.kind, FeatureKind::Plant { .. }));
    let mut plants: Vec<_> = plants.map(|(&cell, _)| cell).collect();
    plants.sort_by_key(|cell| cell.steps_to(observed.guard.place.cell));
    let is_open = |cell| {
        observed.way_to(location.at(cell), around(cell)).is_some_and(|way| way.obstacles.is_empty())
    };
    plants.into_iter().take(8).any(is_open)
}

fn cannot_arrive(
    observed: &ObservedGuard,
    goal: Place,
    found: &dyn Fn(Phrase) -> Diagnosis,
) -> Diagnosis {
    let Some(way) = observed.way_to(goal, around(goal.cell)) else {
        return match observed.world.waypoint(observed.guard, goal) {
            Err(why @ NoRoute::CannotFindWay) => found(say![why.describe()])
                .trying([Remedy::add_flags(observed.guard, AiFlags::FIND_WAY)]),
            Err(why) => found(say![why.describe()]),
            Ok(_) => found(say!["that is off the map"]),
        };
    };
    let failure = observed.history.latest(|action| action.heading?.failure);
    let why = match (worst(way.obstacles.iter().copied()), failure) {
        (Some(obstacle), _) => say![obstacle.describe(observed.world), " is in the way"],
        (None, Some(failure)) => say![failure.describe()],
        (None, None) => say!["it gets no nearer"],
    };
    let found = found(why).showing(&way).trying(Remedy::clear_or(observed, &way, None));
    if observed.world.has_place(goal) { found.marking(goal, Role::Goal) } else { found }
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::doctor::test_support::*;

    fn courier(rules: Rules, drawing: &str) -> Room {
        let mut room = Room::new(rules, drawing);
        let steps = ['A', 'B'].map(|mark| ScriptStep::MovePoint(room.at(mark)));
        send(&mut room, &steps);
        room
    }

    #[test]
    fn a_walled_off_point_is_never_reached() {
        for rules in BOTH {
            let finding = cured(&courier(rules, "######### #g.A.#.B# #########"), "script-stalled");
            insta::allow_duplicates!(assert_snapshot!(
                finding.message,
                @"Step 2 of its script, MOVE_POINT to (7,1) in LEVEL1, never ends: stone wall at (5,1) is in the way."
            ));
            assert_quiet(&courier(rules, "######### #g.A...B# #########"));
        }
    }

    #[test]
    fn a_script_of_one_step_that_it_has_done_is_not_stalled() {
        for rules in BOTH {
            let mut room = Room::new(rules, "###### #g..A# ######");
            let step = ScriptStep::MovePoint(room.at('A'));
            send(&mut room, &[step]);
            assert_quiet(&room);
        }
    }

    #[test]
    fn gathering_needs_a_plant_and_the_older_rules() {
        for rules in BOTH {
            let mut room = Room::new(rules, "##### #g..# #####");
            send(&mut room, &[ScriptStep::CollectMushroom]);
            assert_snapshot!(stuck(&room, "script-stalled").message);
        }
    }
}
