//! Paths, doors, stairs, teleports, traps and pits.

use super::BOTH;
use crate::sim::{ActionResult, AiFlags, FeatureKind, NoRoute, Room, Rules, TrapKind};

/// A room in which `a` is posted on `P`.
fn posted(rules: Rules, drawing: &str) -> Room {
    let mut room = Room::new(rules, drawing);
    room.guard('a', 'P', 1, 1);
    room
}

#[test]
fn the_flood_and_the_cheapest_route_part_ways() {
    let drawing = ".X... aY..P .....";
    let (mut v85, mut wiki) = (posted(Rules::V85, drawing), posted(Rules::WIKI, drawing));
    assert_eq!(v85.act('a').to, v85.at('X'), "the flood tries north-west first");
    assert_eq!(wiki.act('a').to, wiki.at('Y'), "diagonals cost more");
}

#[test]
fn moves_may_cut_corners() {
    for rules in BOTH {
        let mut room = posted(rules, "a## #X# ##P");
        assert_eq!(room.act('a').to, room.at('X'));
    }
}

#[test]
fn with_no_route_v85_freezes_and_the_wiki_keeps_its_own_step() {
    for (rules, moves) in [(Rules::V85, false), (Rules::WIKI, true)] {
        let mut room = posted(rules, ".a.=P");
        room.flags('a', AiFlags::RANDOM_MOVE);
        assert_eq!(room.act('a').heading.unwrap().failure, Some(NoRoute::Blocked));
        assert_eq!((0..30).any(|_| room.act('a').outcome == ActionResult::Moved), moves);
    }
}

#[test]
fn with_no_route_only_the_wiki_forgets_its_last_enemy() {
    for (rules, remembers) in [(Rules::V85, true), (Rules::WIKI, false)] {
        let mut room = Room::new(rules, "a.#.b");
        room.creature('a').mind.last_enemy = Some(room.id('b'));
        room.act('a');
        assert_eq!(room.creature('a').mind.last_enemy.is_some(), remembers);
    }
}

#[test]
fn only_a_hand_under_the_wiki_opens_a_door_and_it_takes_a_turn() {
    let first_two = |rules, hands: bool| {
        let mut room = posted(rules, "a+.P");
        room.world.gear_mut(room.id('a')).slots.retain(|_| hands);
        [(); 2].map(|()| room.act('a').outcome)
    };
    assert_eq!(first_two(Rules::WIKI, true), [ActionResult::OpenedDoor, ActionResult::Moved]);
    assert_eq!(first_two(Rules::WIKI, false), [ActionResult::Stayed; 2]);
    assert_eq!(first_two(Rules::V85, true), [ActionResult::Stayed; 2]);
}

#[test]
fn a_friend_is_a_wall_to_the_flood_and_a_toll_to_the_cheapest_route() {
    assert_eq!(
        posted(Rules::V85, "ab.P").act('a').heading.unwrap().failure,
        Some(NoRoute::Blocked)
    );
    let mut corridor = posted(Rules::WIKI, "ab.P");
    assert_eq!(corridor.act('a').blocked_by, Some(corridor.id('b')));
    let mut hall = posted(Rules::WIKI, "ab.P .X..");
    assert_eq!(hall.act('a').to, hall.at('X'));
}

#[test]
fn both_searches_give_up_on_a_goal_too_far_away() {
    let (long, wall) = (".".repeat(100), "#".repeat(100));
    let winding = format!("a{long} {wall}. .{long} .{wall} {long}P");
    assert_eq!(
        posted(Rules::V85, &winding).act('a').heading.unwrap().failure,
        Some(NoRoute::TooFar)
    );
    assert_eq!(posted(Rules::WIKI, &winding).act('a').outcome, ActionResult::Moved);
    let field = format!("a{long} {} {wall}# {long}P", vec![format!("{long}."); 45].join(" "));
    assert_eq!(
        posted(Rules::WIKI, &field).act('a').heading.unwrap().failure,
        Some(NoRoute::TooFar)
    );
    for rules in BOTH {
        assert_eq!(
            posted(rules, &format!("a{long}{long}P")).act('a').heading.unwrap().failure,
            Some(NoRoute::TooFar)
        );
    }
}

#[test]
fn a_wanderer_ignores_the_stairs_that_it_came_by() {
    let mut room = Room::with_levels(Rules::V85, &["a>", "<."]);
    room.flags('a', AiFlags::STAIRS);
    let journeys = (0..40).filter(|_| room.act('a').outcome == ActionResult::TookStairs).count();
    assert_eq!((journeys, room.creature('a').place), (1, room.at('<')));
}

#[test]
fn teleports_move_only_the_hero() {
    let mut room = Room::new(Rules::V85, "@PaX");
    room.put(room.at('P'), FeatureKind::Teleport { to: room.at('X') });
    assert_eq!(room.clone().guard('a', 'P', 1, 1).act('a').to, room.at('P'));
    room.order("step = 'E'");
    assert_eq!(room.act('@').to, room.at('X'));
}

#[test]
fn every_trap_fires_on_a_stranger_and_none_on_a_guard_who_knows_it() {
    for kind in TrapKind::ALL {
        let mut room = Room::new(Rules::V85, "aP......");
        let trap = room.at('P');
        room.put_trap(trap, kind);
        room.guard('a', 'P', 1, 1);
        let harmed = |room: &mut Room| room.act('a').to != trap || room.creature('a').hp < 30;
        assert_eq!(room.count(20, harmed), 0, "{kind:?}");
        room.creature('a').mind.known_traps.clear();
        assert!(room.count(20, harmed) >= 10, "{kind:?}");
    }
}

#[test]
fn a_pit_holds_its_victim_until_it_passes_the_climbing_roll() {
    let mut room = posted(Rules::V85, "a^P");
    (room.creature('a').hp, room.creature('a').rolled_hp) = (1500, 1000);
    room.act('a');
    assert!((2..=31).contains(&(1500 - room.creature('a').hp)));
    room.creature('a').ailments.clear();
    assert!(room.world.is_in_pit(&room.world[room.id('a')]));
    // 30 + 2 × Dexterity 10 per cent.
    assert!(
        (170..230)
            .contains(&room.count(400, |room| room.act('a').outcome == ActionResult::HeldInPit))
    );
}
