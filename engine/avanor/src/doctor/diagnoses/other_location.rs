//! The post is elsewhere, and it lacks `FIND_WAY` or the stairs do not connect.

use watchpost_core::{
    findings::{Cause, Role},
    say,
};

use crate::{
    doctor::{
        observed_guard::{Diagnosis, ObservedGuard, Symptom},
        remedy::Remedy,
    },
    sim::{AiFlags, FeatureKind, NoRoute},
};

const CAUSE: Cause = Cause::new("other-location", "Its post is in another location");

pub(super) fn diagnose(observed: &ObservedGuard) -> Option<Diagnosis> {
    let (world, here, post) = (observed.world, observed.guard.place, observed.post());
    if here.location == post.location || observed.symptom()? != Symptom::Away {
        return None;
    }
    let stairs =
        world.stairs_toward(here.location, post.location).map(|cell| here.location.at(cell));
    let is_dead_end = |stairs| {
        world.feature(stairs).is_some_and(
            |it| matches!(it.kind, FeatureKind::Stairs { to, .. } if !world.has_place(to)),
        )
    };
    let (why, flag) = match (world.waypoint(observed.guard, post.centre()), stairs) {
        (_, None) => (say!["no chain of stairs leads there"], None),
        (_, Some(stairs)) if is_dead_end(stairs) => {
            (say!["the stairs at ", stairs, " have no far end"], None)
        }
        (Err(NoRoute::CannotFindWay), Some(stairs)) => (
            say!["without FIND_WAY it never makes for the stairs at ", stairs],
            Some(Remedy::add_flags(observed.guard, AiFlags::FIND_WAY)),
        ),
        _ => return None,
    };
    let message = say!["Its post is in ", &world[post.location].id, ", and ", why, "."];
    let found = stairs
        .into_iter()
        .fold(observed.diagnosis(CAUSE, message), |it, at| it.marking(at, Role::Goal));
    Some(found.trying(flag).trying(Remedy::move_home(observed)))
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::doctor::test_support::*;

    fn tower(rules: Rules, cellar: &str) -> Room {
        let mut room = Room::with_levels(rules, &["###### #P...# #...># ######", cellar]);
        room.guard('g', 'P', 2, 2).flags('g', AiFlags::RANDOM_MOVE);
        room
    }

    #[test]
    fn stairs_are_no_use_without_find_way() {
        for rules in BOTH {
            let mut room = tower(rules, "###### #g..<# ######");
            let finding = cured(&room, "other-location");
            assert!(
                matches!(&edits(&finding)[..], [Edit::Flags(_, it)] if it.contains(AiFlags::FIND_WAY))
            );
            assert_quiet(room.flags('g', AiFlags::FIND_WAY));
        }
    }

    #[test]
    fn find_way_is_no_use_without_stairs() {
        for rules in BOTH {
            let mut room = tower(rules, "###### #g...# ######");
            let finding = cured(room.flags('g', AiFlags::FIND_WAY), "other-location");
            insta::allow_duplicates!(assert_snapshot!(
                finding.message,
                @"Its post is in LEVEL1, and no chain of stairs leads there."
            ));
        }
    }

    #[test]
    fn a_fix_that_uncovers_a_second_cause_mends_that_too() {
        let finding = cured(&tower(Rules::V85, "####### #g.+.<# #######"), "other-location");
        assert!(matches!(&edits(&finding)[..], [Edit::Flags(..), Edit::Door(..)]));
    }
}
