//! Every way home leads through a door that it cannot open.

use watchpost_core::{findings::Cause, say};

use crate::{
    doctor::{
        observed_guard::{Diagnosis, ObservedGuard},
        remedy::Remedy,
        way::Obstacle,
    },
    sim::Switch,
};

const CAUSE: Cause = Cause::new("shut-door", "Kept from its post by a shut door");

pub(super) fn diagnose(observed: &ObservedGuard) -> Option<Diagnosis> {
    let way = observed.way_home()?;
    let Obstacle::Door(door) = way.barrier? else { return None };
    let has_hand = observed.guard.gear.has_hand();
    let why = if has_hand { ", which these rules treat as a wall" } else { ", and it has no hand" };
    let message =
        say!["The shut door at ", door, " bars its way home", why, observed.consequence(), "."];
    let found = observed.diagnosis(CAUSE, message).showing(way);
    let found = if has_hand { found.blaming(Switch::OpenDoors) } else { found };
    Some(found.trying(Remedy::clear_or(observed, way, Remedy::move_home(observed))))
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use crate::doctor::test_support::*;

    const ROOMS: &str = "
        ############
        #g...#..P..#
        #....+.....#
        #....#.....#
        ############";

    fn handless(rules: Rules, drawing: &str) -> Room {
        let mut room = posted(rules, drawing, 3, 3);
        let guard = room.id('g');
        room.world.gear_mut(guard).slots.clear();
        room
    }

    #[test]
    fn a_guard_without_hands_is_kept_out_under_both_rule_sets() {
        for rules in BOTH {
            let room = handless(rules, ROOMS);
            let finding = cured(&room, "shut-door");
            assert_snapshot!(finding.message);
            assert_eq!(finding.fault, Fault::Content);
            assert_eq!(finding.evidence.region.len(), 12);
            assert_eq!(edits(&finding), [Edit::Door(room.at('+'), true)]);
            assert_quiet(&handless(rules, &ROOMS.replace('+', "/")));
        }
    }

    #[test]
    fn hands_help_only_under_the_wiki() {
        let room = posted(Rules::V85, ROOMS, 3, 3);
        assert!(matches!(cured(&room, "shut-door").fault, Fault::Rule(_)));
        assert_eq!(curing_switches(&room), ["open-doors"]);
        assert_quiet(&posted(Rules::WIKI, ROOMS, 3, 3));
    }

    #[test]
    fn every_door_on_the_way_is_opened() {
        let room = posted(Rules::V85, "######### #g.+.+.P# #########", 1, 1);
        assert_eq!(edits(&cured(&room, "shut-door")).len(), 2);
    }
}
