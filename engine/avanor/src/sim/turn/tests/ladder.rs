//! The order of the rungs, the checks after them, and the trace.

use watchpost_core::explanation::{Log, Verdict};

use super::{BOTH, said, sword};
use crate::sim::{
    ActionResult, AiFlags, Answer, Area, AreaKind, BodyPart, Callee, Cell, Classes, Hook, Hooks,
    ItemKind, ItemSpec, Leash, NoScripts, Rect, Room, Rules, Rung, ScriptStep, Sim, StockSpell,
    Switch, World,
};

fn give_errand(room: &mut Room, steps: Vec<ScriptStep>) {
    let id = room.id('a');
    Sim::new(&mut room.world, &mut NoScripts, &mut Log::default()).start_errand(id, steps, None);
}

#[test]
fn each_rung_gives_way_to_the_next_once_its_reason_is_gone() {
    let mut room = Room::with_levels(Rules::WIKI, &["c..a..b ..!.>.d", "<"]);
    room.flags(
        'a',
        AiFlags::all()
            - AiFlags::GUARD_AREA
            - AiFlags::PROTECT_AREA
            - AiFlags::COWARD
            - AiFlags::PEACEFUL,
    );
    room.give('a', sword(900)).hates('a', 'b');
    let (companion, last_enemy) = (room.id('c'), room.id('d'));
    let creature = room.creature('a');
    (creature.mind.companion, creature.mind.last_enemy) = (Some(companion), Some(last_enemy));
    creature.mind.hunting = Some(Cell::new(0, 1));

    let rules = room.world.rules;
    for rung in Rung::ladder(rules) {
        let mut trial = room.clone();
        if rung == Rung::Heal {
            // Healing needs peace, so it is tried apart.
            let creature = trial.creature('a');
            creature.training_mut().learn_spell(StockSpell::CureLight.spell());
            (creature.hp, creature.pp, creature.mind.sleep_well) = (1, 5, 1);
        }
        let decision = trial.explain('a');
        let verdicts: Vec<_> = decision
            .lines
            .iter()
            .filter_map(|line| Some((line.stage.number?, line.verdict)))
            .collect();
        let expected = Rung::ladder(rules).zip(1..).map(|(other, number)| match other.cmp(&rung) {
            std::cmp::Ordering::Less => (number, Verdict::Skipped),
            std::cmp::Ordering::Equal => (number, Verdict::Taken),
            std::cmp::Ordering::Greater => (number, Verdict::NotReached),
        });
        assert_eq!(verdicts, expected.collect::<Vec<_>>(), "{rung:?}");
        let mind = &mut room.creature('a').mind;
        match rung {
            Rung::Wear => mind.flags -= AiFlags::ALLOW_WEAR_ITEM,
            Rung::Attack => mind.enemy_classes = Classes::empty(),
            Rung::Hunt => mind.hunting = None,
            Rung::Follow => mind.companion = None,
            Rung::Pursue => mind.last_enemy = None,
            Rung::Script => mind.flags -= AiFlags::EXECUTE_SCRIPT,
            Rung::PickUp => mind.flags -= AiFlags::ALLOW_PICK_UP,
            Rung::Stairs => mind.flags -= AiFlags::STAIRS,
            Rung::Pack => mind.flags -= AiFlags::ALLOW_PACK,
            Rung::Heal | Rung::Explore | Rung::Wander => {}
        }
    }
}

#[test]
fn an_idle_creature_is_blind_three_turns_in_four_until_it_gains_an_enemy() {
    let mut room = Room::new(Rules::V85, "ab");
    assert_eq!(
        [(); 6].map(|()| room.act('a').noticed.looked),
        [true, false, false, false, true, false]
    );
    room.hates('b', 'a').act('b');
    assert!(room.act('a').noticed.looked);
}

#[test]
fn only_the_wiki_heals_with_no_enemy_and_it_picks_the_weakest_ally() {
    for (rules, healed) in [(Rules::V85, false), (Rules::WIKI, true)] {
        let mut room = Room::new(rules, "bac");
        (room.creature('b').hp, room.creature('c').hp, room.creature('a').pp) = (5, 2, 5);
        room.creature('a').training_mut().learn_spell(StockSpell::CureLight.spell());
        room.act('a');
        assert_eq!((room.creature('b').hp, room.creature('c').hp > 2), (5, healed));
    }
}

#[test]
fn a_chest_or_a_heavy_thing_holds_a_collector_for_ever() {
    let anvil = ItemSpec { weight: 3600, ..ItemSpec::plain(ItemKind::TOOL, "anvil") };
    for (spec, why) in [(ItemSpec::plain(ItemKind::CHEST, "chest"), "chest"), (anvil, "too heavy")]
    {
        for (rules, stuck) in [
            (Rules::V85, true),
            (Rules::WIKI, true),
            (Rules::V85.with(Switch::PickUpFallsThrough, true), false),
        ] {
            let mut room = Room::new(rules, "... .a. ...");
            room.drop(room.at('a'), spec.clone());
            room.flags('a', AiFlags::ALLOW_PICK_UP | AiFlags::RANDOM_MOVE);
            assert_eq!(said(&room.explain('a'), "pick up").contains(why), stuck);
            assert_eq!((0..20).all(|_| room.act('a').to == room.at('a')), stuck);
        }
    }
}

#[test]
fn items_in_a_shop_are_left_alone() {
    let mut room = Room::new(Rules::V85, "a!");
    let shop = Area {
        rect: Rect::sized(1, 0, 1, 1),
        kind: AreaKind::Shop { keeper: None, stock: ItemKind::FOOD, worth: None, handler: None },
    };
    room.world.add_area(Room::FIRST, shop);
    assert_eq!(room.flags('a', AiFlags::ALLOW_PICK_UP).act('a').rung, None);
}

#[test]
fn under_v85_one_sword_fills_both_hands_and_counts_twice() {
    for (rules, hands) in [(Rules::V85, 2), (Rules::WIKI, 1)] {
        let mut room = Room::new(rules, "a");
        room.give('a', ItemSpec { to_hit: 3, ..sword(100) })
            .flags('a', AiFlags::ALLOW_WEAR_ITEM)
            .run(6);
        let gear = &room.creature('a').gear;
        assert_eq!(
            (gear.worn_on(BodyPart::Hand).count(), gear.bonuses.to_hit),
            (hands, if hands == 2 { 6 } else { 3 })
        );
    }
}

#[test]
fn cheap_unworn_things_are_given_away_at_no_cost_in_time() {
    let mut room = Room::new(Rules::V85, "a");
    let gem = |base_worth| ItemSpec { base_worth, ..ItemSpec::plain(ItemKind::GEM, "gem") };
    room.give('a', gem(800)).give('a', gem(801)).give('a', ItemSpec::plain(ItemKind::FOOD, "loaf"));
    assert_eq!(
        room.flags('a', AiFlags::ALLOW_WEAR_ITEM | AiFlags::RANDOM_MOVE).act('a').rung,
        Some(Rung::Wander)
    );
    room.run(5);
    assert_eq!(
        room.creature('a').gear.inventory.iter().map(|item| item.base_worth).collect::<Vec<_>>(),
        [1, 801]
    );
}

#[test]
fn the_leash_spares_attacks_items_and_companions_but_not_flight_or_pursuit() {
    let leash = |prepare: fn(&mut Room)| {
        let mut room = Room::new(Rules::V85, "!.a.b");
        prepare(room.guard('a', 'a', 1, 1));
        room.act('a').leash
    };
    assert_eq!(leash(|_| ()), Leash::Slack);
    assert_eq!(leash(|room| _ = room.hates('a', 'b')), Leash::Excused);
    assert_eq!(leash(|room| _ = room.flags('a', AiFlags::ALLOW_PICK_UP)), Leash::Excused);
    assert_eq!(
        leash(|room| room.creature('a').mind.companion = Some(room.id('b'))),
        Leash::Excused
    );
    assert_eq!(leash(|room| room.creature('a').mind.last_enemy = Some(room.id('b'))), Leash::Fired);
    assert_eq!(
        leash(|room| room.hates('a', 'b').flags('a', AiFlags::COWARD).creature('a').hp = 1),
        Leash::Fired
    );
}

#[test]
fn guard_area_without_a_post_heads_for_1_2() {
    let mut room = Room::new(Rules::V85, "..... ....a .X...");
    room.flags('a', AiFlags::GUARD_AREA).run(6);
    assert_eq!(room.at('X'), room.creature('a').place);
}

#[test]
fn a_step_onto_a_friend_is_cancelled() {
    for rules in BOTH {
        let mut room = Room::new(rules, "ab");
        let action = room.guard('a', 'b', 1, 1).act('a');
        assert_eq!((action.blocked_by, action.did()), (Some(room.id('b')), "stay"));
        assert!(said(&room.explain('a'), "friend check").starts_with("taken: b #2 is there"));
    }
}

#[test]
fn a_script_loops_and_drops_what_it_is_told_to() {
    let mut room = Room::new(Rules::V85, "a.X");
    let (start, end) = (room.at('a'), room.at('X'));
    room.give('a', ItemSpec::plain(ItemKind::FOOD, "loaf")).give('a', sword(1));
    give_errand(
        &mut room,
        vec![
            ScriptStep::MovePoint(end),
            ScriptStep::DropItem(ItemKind::FOOD),
            ScriptStep::MovePoint(start),
        ],
    );
    assert_eq!([(); 7].map(|()| room.act('a').to.cell.x), [1, 2, 2, 1, 0, 1, 2]);
    assert_eq!((room.world.pile(end).len(), room.creature('a').gear.inventory.len()), (1, 1));
}

#[test]
fn only_v85_collects_mushrooms() {
    for (rules, picked) in [(Rules::V85, 1), (Rules::WIKI, 0)] {
        let mut room = Room::new(rules, "a\"");
        give_errand(&mut room, vec![ScriptStep::CollectMushroom]);
        room.run(100);
        assert_eq!(
            (room.creature('a').gear.inventory.len(), room.world[Room::FIRST].features.len()),
            (picked, 1 - picked)
        );
    }
}

#[test]
fn only_the_wiki_calls_and_it_repeats_until_the_answer_is_true() {
    struct ThirdTime(usize);
    impl Hooks for ThirdTime {
        fn call(&mut self, _: &mut World, _: &mut Log, _: Hook) -> Answer {
            self.0 += 1;
            Answer::Bool(self.0 == 3)
        }
    }
    for (rules, expected) in [(Rules::WIKI, [0, 0, 1]), (Rules::V85, [0, 0, 0])] {
        let (mut room, mut hooks) = (Room::new(rules, "a"), ThirdTime(0));
        give_errand(&mut room, vec![ScriptStep::Call(Callee::Value(1)), ScriptStep::Unknown]);
        let id = room.id('a');
        let steps = [(); 3].map(|()| {
            Sim::new(&mut room.world, &mut hooks, &mut Log::default()).act(id);
            room.world[id].mind.errand.as_ref().unwrap().next
        });
        assert_eq!(steps, expected);
    }
}

#[test]
fn a_call_that_fails_is_skipped_or_tried_again() {
    let mut room = Room::new(Rules::V137, "a");
    give_errand(&mut room, vec![ScriptStep::Call(Callee::Value(1)), ScriptStep::Unknown]);
    let ended = room.off_and_on(Switch::FailedCallSkips).map(|mut room| room.act('a').ended_step);
    assert_eq!(ended, [false, true]);
}

#[test]
fn execute_script_with_no_script_freezes() {
    let action = Room::new(Rules::V85, ".a.")
        .flags('a', AiFlags::EXECUTE_SCRIPT | AiFlags::RANDOM_MOVE)
        .act('a');
    assert_eq!((action.rung, action.outcome), (Some(Rung::Script), ActionResult::Stayed));
}
