//! A creature that will not move holds the only way.

use watchpost_core::{
    findings::{Cause, Role},
    say,
};

use crate::doctor::{
    observed_guard::{Diagnosis, ObservedGuard},
    remedy::Remedy,
    way::Obstacle,
};

const CAUSE: Cause = Cause::new("blocked-by-friend", "Blocked by a creature that will not move");

pub(super) fn diagnose(observed: &ObservedGuard) -> Option<Diagnosis> {
    let way = observed.way_home()?;
    if let Some(Obstacle::Creature(place, other)) = way.barrier {
        let held = if observed.post().contains(place) {
            "The way onto its post"
        } else {
            "Its only way home"
        };
        let by = observed.world[other].who();
        let message = say![held, " is held at ", place, " by ", by, ", which does not make way."];
        let remedies = Remedy::clear_or(observed, way, Remedy::move_home(observed));
        return Some(observed.diagnosis(CAUSE, message).showing(way).trying(remedies));
    }

    // The cheapest route prices a creature at three steps, so it shuns any longer detour.
    let other = observed.world.get(observed.history.latest(|action| action.blocked_by)?)?;
    if !observed.history.mostly(|entry| entry.action.blocked_by.is_some()) {
        return None;
    }
    let message = say![
        "Its route leads through ",
        other.who(),
        " at ",
        other.place,
        ", so every step is cancelled, though there is a way round."
    ];
    let route = observed
        .world
        .route(observed.guard, observed.post().centre())
        .map(|it| it.cells)
        .unwrap_or_default();
    let route: Vec<_> = route.into_iter().map(|cell| other.place.location.at(cell)).collect();
    let aside = Remedy::remove(observed, Obstacle::Creature(other.place, other.id), &route);
    let found = observed.diagnosis(CAUSE, message).showing(way).marking(other.place, Role::Blocker);
    Some(found.trying(aside).trying(Remedy::move_home(observed)))
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::doctor::test_support::*;

    #[test]
    fn a_sentry_in_the_doorway_is_named_and_posted_aside() {
        for rules in BOTH {
            let mut room =
                posted(rules, "########## #g..#.P..# #...f....# #...#....# ##########", 3, 3);
            room.guard('f', 'f', 1, 1);
            let finding = cured(&room, "blocked-by-friend");
            insta::allow_duplicates!(assert_snapshot!(
                finding.message,
                @"Its only way home is held at (4,2) by f #2, which does not make way."
            ));
            let friend = room.id('f').guid;
            assert!(
                matches!(&edits(&finding)[..], [Edit::Move(a, _), Edit::Post(b, _)] if [*a, *b] == [friend; 2])
            );
            assert_quiet(&posted(
                rules,
                "########## #g..#.P..# #...f....# #........# ##########",
                3,
                3,
            ));
        }
    }

    #[test]
    fn two_guards_cannot_share_one_cell() {
        for rules in BOTH {
            let mut room = Room::new(rules, "###### #g..f# #....# ######");
            room.guard('g', 'f', 1, 1).guard('f', 'f', 1, 1);
            insta::allow_duplicates!(assert_snapshot!(
                cured(&room, "blocked-by-friend").message,
                @"The way onto its post is held at (4,1) by f #2, which does not make way."
            ));
        }
    }

    #[test]
    fn a_guard_that_is_only_passing_keeps_its_own_post() {
        let mut room = Room::new(Rules::V85, "########### #Q..###...# #...gf..P.# ###########");
        room.guard('g', 'P', 1, 1).guard('f', 'Q', 1, 1);
        let report = examine_for(&room, TURNS);
        assert_eq!(report.count(Severity::Stuck), 2);
        for finding in report.stuck() {
            assert!(finding.fix.as_ref().is_some_and(watchpost_core::findings::Fix::is_verified));
            assert!(!edits(finding).iter().any(|edit| matches!(edit, Edit::Post(..))));
        }
    }

    #[test]
    fn only_the_wiki_shuns_a_long_way_round() {
        let detour = "####### #g.f.P# #.###.# #.###.# #.###.# #.###.# #.....# #######";
        assert_snapshot!(
            cured(&posted(Rules::WIKI, detour, 1, 1), "blocked-by-friend").message,
            @"Its route leads through f #2 at (3,1), so every step is cancelled, though there is a way round."
        );
        assert_quiet(&posted(Rules::V85, detour, 1, 1));
    }
}
