//! What each flag does, beside a twin without it.

use insta::assert_snapshot;
use watchpost_core::explanation::Log;

use super::{BOTH, said, sword};
use crate::sim::{
    ActionResult, AiFlags, FlagCause, Leash, LocationId, NoRoute, NoScripts, Room, Rules, Rung,
    ScriptStep, Sim,
};

/// The rung that `a` takes with `flags`, checking that without them it takes none.
fn rung_with(rules: Rules, levels: &[&str], flags: AiFlags) -> Option<Rung> {
    let mut room = Room::with_levels(rules, levels);
    assert_eq!(room.clone().act('a').rung, None);
    room.flags('a', flags).act('a').rung
}

#[test]
fn allow_pick_up_walks_to_the_nearest_item_and_lifts_it() {
    for rules in BOTH {
        let mut room = Room::new(rules, "!...a!");
        assert_eq!(room.clone().act('a').rung, None);
        assert_eq!(room.flags('a', AiFlags::ALLOW_PICK_UP).act('a').to, room.at('!'));
        assert_eq!(room.act('a').outcome, ActionResult::PickedUp);
        assert_eq!(room.creature('a').gear.inventory.len(), 1);
        assert!(room.world.pile(room.at('!')).is_empty());
    }
}

#[test]
fn each_stairs_flag_allows_only_its_direction() {
    for rules in BOTH {
        let (down, up) = (&["a>", "<"], &[">", "a<"]);
        assert_eq!(rung_with(rules, down, AiFlags::ALLOW_MOVE_WAY_DOWN), Some(Rung::Stairs));
        assert_eq!(rung_with(rules, down, AiFlags::ALLOW_MOVE_WAY_UP), None);
        assert_eq!(rung_with(rules, up, AiFlags::ALLOW_MOVE_WAY_UP), Some(Rung::Stairs));
        assert_eq!(rung_with(rules, up, AiFlags::ALLOW_MOVE_WAY_DOWN), None);
    }
}

#[test]
fn allow_move_out_opens_a_location_closed_to_wanderers() {
    let mut room = Room::with_levels(Rules::V85, &["a>", "<"]);
    room.world.set_open_to_wanderers(LocationId(2), false);
    room.flags('a', AiFlags::STAIRS);
    assert_eq!(room.clone().act('a').rung, None);
    assert_eq!(room.flags('a', AiFlags::ALLOW_MOVE_OUT).act('a').rung, Some(Rung::Stairs));
}

#[test]
fn find_way_follows_an_enemy_down_a_chain_of_stairs() {
    for rules in BOTH {
        let mut room = Room::with_levels(rules, &["a.>", "<.>", "<..b"]);
        room.creature('a').mind.last_enemy = Some(room.id('b'));
        let mut lost = room.clone();
        assert_eq!(lost.act('a').heading.unwrap().failure, Some(NoRoute::CannotFindWay));
        assert_eq!(lost.creature('a').mind.last_enemy, None);
        room.flags('a', AiFlags::FIND_WAY).run(8);
        assert_eq!(room.creature('a').place.location, LocationId(3));
    }
}

#[test]
fn peaceful_fights_back_but_never_pursues() {
    for (flags, pursues) in [(AiFlags::empty(), true), (AiFlags::PEACEFUL, false)] {
        let mut room = Room::new(Rules::V85, "ab");
        room.flags('a', flags).flags('b', AiFlags::PEACEFUL).hates('b', 'a').taps('b');
        assert_eq!(room.act('a').outcome, ActionResult::Melee(room.id('b')));
        assert_eq!(room.creature('a').mind.last_enemy.is_some(), pursues);
    }
}

#[test]
fn a_coward_runs_when_outmatched_or_at_a_fifth_of_its_hp() {
    let flees = |flags, hp, enemy_exp| {
        let mut room = Room::new(Rules::V85, "..ab");
        room.flags('a', flags).hates('a', 'b').creature('a').hp = hp;
        room.creature('b').nature_mut().base_exp = enemy_exp;
        room.act('a').fled
    };
    // It has 30 HP and 100 exp.
    assert!(flees(AiFlags::COWARD, 6, 100) && !flees(AiFlags::COWARD, 7, 100));
    assert!(flees(AiFlags::COWARD, 30, 1010) && !flees(AiFlags::COWARD, 30, 1009));
    assert!(!flees(AiFlags::empty(), 1, 5000));
}

#[test]
fn friends_give_courage_only_to_a_pack() {
    for (flags, flees) in [(AiFlags::empty(), true), (AiFlags::ALLOW_PACK, false)] {
        let mut room = Room::new(Rules::V85, "c.ab");
        room.flags('a', flags | AiFlags::COWARD)
            .hates('a', 'b')
            .creature('b')
            .nature_mut()
            .base_exp = 1500;
        assert_eq!(room.act('a').fled, flees);
    }
}

#[test]
fn a_cornered_coward_fights_an_adjacent_enemy_and_stands_before_a_distant_one() {
    for (drawing, fights) in [("ab", true), ("a=b", false)] {
        let mut room = Room::new(Rules::V85, drawing);
        room.flags('a', AiFlags::COWARD).hates('a', 'b').creature('a').hp = 1;
        assert_eq!(
            room.act('a').outcome,
            if fights { ActionResult::Melee(room.id('b')) } else { ActionResult::Stayed }
        );
    }
}

#[test]
fn allow_pack_drifts_toward_friends_and_alone_wanders() {
    let mut room = Room::new(Rules::V85, "aX..b");
    assert_eq!(
        room.flags('a', AiFlags::ALLOW_PACK | AiFlags::RANDOM_MOVE).act('a').to,
        room.at('X')
    );
    let mut alone = Room::new(Rules::V85, "... .a. ...");
    alone.flags('a', AiFlags::ALLOW_PACK);
    assert!(
        (70..100).contains(&alone.count(100, |room| room.act('a').outcome == ActionResult::Moved))
    );
}

#[test]
fn allow_wear_item_spends_a_turn_unless_an_enemy_is_adjacent() {
    for (drawing, wears) in [("a.b", true), ("ab", false)] {
        let mut room = Room::new(Rules::V85, drawing);
        room.give('a', sword(900)).hates('a', 'b');
        assert_eq!(room.clone().act('a').rung, Some(Rung::Attack));
        assert_eq!(
            room.flags('a', AiFlags::ALLOW_WEAR_ITEM).act('a').outcome == ActionResult::Wore,
            wears
        );
    }
}

#[test]
fn guard_area_keeps_a_wanderer_in_and_off_the_stairs() {
    for rules in BOTH {
        let mut room = Room::with_levels(rules, &["....... .P>.... ..a.... ....... .......", "<"]);
        room.flags('a', AiFlags::RANDOM_MOVE | AiFlags::STAIRS).guard('a', 'P', 3, 3);
        let post = room.creature('a').mind.post;
        let actions: Vec<_> = (0..200).map(|_| room.act('a')).collect();
        assert!(actions.iter().all(|action| post.contains(action.to)));
        assert!(actions.iter().any(|action| action.leash == Leash::Fired));
    }
}

#[test]
fn protect_area_makes_an_enemy_of_a_stranger_inside_the_post() {
    for (width, flags, attacks) in [
        (4, AiFlags::PROTECT_AREA, true),
        (3, AiFlags::PROTECT_AREA, false),
        (4, AiFlags::empty(), false),
    ] {
        let mut room = Room::new(Rules::V85, "Pa.b");
        assert_eq!(
            room.guard('a', 'P', width, 1).flags('a', flags).act('a').rung == Some(Rung::Attack),
            attacks
        );
    }
}

#[test]
fn random_move_picks_each_of_nine_cells() {
    let mut room = Room::new(Rules::V85, "... .a. ...");
    room.flags('a', AiFlags::RANDOM_MOVE);
    for cell in room.world[Room::FIRST].bounds().cells() {
        assert!(
            (25..80).contains(&room.count(450, |room| room.act('a').to.cell == cell)),
            "{cell}"
        );
    }
}

#[test]
fn explorer_move_does_nothing_and_says_so() {
    assert_eq!(rung_with(Rules::WIKI, &[".a."], AiFlags::EXPLORER_MOVE), None);
    let decision = Room::new(Rules::V85, ".a.").flags('a', AiFlags::EXPLORER_MOVE).explain('a');
    assert_snapshot!(
        said(&decision, "wander"),
        @"skipped: no RANDOM_MOVE, and EXPLORER_MOVE does nothing;"
    );
}

#[test]
fn an_errand_sets_execute_script_and_clears_guard_area() {
    let mut room = Room::new(Rules::V85, "a..X");
    let (id, goal) = (room.guard('a', 'a', 1, 1).id('a'), room.at('X'));
    Sim::new(&mut room.world, &mut NoScripts, &mut Log::default()).start_errand(
        id,
        vec![ScriptStep::MovePoint(goal)],
        None,
    );
    room.run(6);
    let creature = room.creature('a');
    assert_eq!((creature.place, creature.mind.flags), (goal, AiFlags::EXECUTE_SCRIPT));
    assert_eq!(
        creature.mind.flag_history.of(AiFlags::GUARD_AREA).last().unwrap().cause,
        FlagCause::Errand
    );
}

#[test]
fn the_hero_waits_swaps_or_attacks_and_no_swap_refuses() {
    let outcome = |order: Option<&str>, flags| {
        let mut room = Room::new(Rules::V85, "@a");
        room.flags('a', flags);
        if let Some(order) = order {
            room.order(order);
        }
        (room.act('@').did(), room.creature('@').place.cell.x, room.creature('a').place.cell.x)
    };
    assert_eq!(outcome(None, AiFlags::empty()), ("stay", 0, 1));
    assert_eq!(outcome(Some("step = 'E'"), AiFlags::empty()), ("swap", 1, 0));
    assert_eq!(outcome(Some("step = 'E'"), AiFlags::NO_SWAP), ("stay", 0, 1));
    assert_eq!(outcome(Some("attack = 'E'"), AiFlags::NO_SWAP), ("melee", 0, 1));
}
