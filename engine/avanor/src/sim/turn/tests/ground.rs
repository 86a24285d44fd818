//! `stays_on` and hot ground, on both sides of their switches.

use std::{collections::BTreeSet, sync::Arc};

use insta::assert_snapshot;

use super::{duel, said};
use crate::sim::{
    ActionResult, AiFlags, BodyPart, Brands, Effect, EffectStep, Harm, Hazard, ItemKind, ItemSpec,
    PowerDice, Room, Rules, Slot, Switch, Tile,
};

/// `a` stays on the marks named, which become grass.
fn grazing(mut room: Room, marks: &str) -> Room {
    let grass = room.world.define_tile(Tile::stock("GREEN_GRASS").unwrap()).unwrap();
    for mark in marks.chars() {
        room.world.set_tile(room.at(mark), grass);
    }
    room.creature('a').nature_mut().stays_on = vec![grass];
    room
}

#[test]
fn a_wanderer_keeps_to_its_tiles() {
    let mut room = grazing(Room::new(Rules::V137, ".... .a1. ...."), "a1");
    room.flags('a', AiFlags::RANDOM_MOVE);
    let cells_visited = room
        .off_and_on(Switch::StaysOn)
        .map(|mut room| (0..200).map(|_| room.act('a').to).collect::<BTreeSet<_>>().len());
    assert_eq!(cells_visited, [12, 2]);
}

#[test]
fn it_strikes_across_the_edge_but_does_not_chase_and_says_that_this_is_inferred() {
    let on = |drawing, marks| {
        let [_, room] = grazing(duel(drawing), marks).off_and_on(Switch::StaysOn);
        room
    };
    assert!(matches!(on("ab", "a").act('a').outcome, ActionResult::Melee(_)));
    assert_snapshot!(
        said(&on("a.b", "a").explain('a'), "stays on"),
        @"taken: (1,0) is stone floor, which it does not stay on, so the step is cancelled (an inferred rule);"
    );
    assert_eq!(on("a.b", "a").act('a').outcome, ActionResult::Stayed);
    assert_eq!(
        on("1a.b", "1").act('a').outcome,
        ActionResult::Moved,
        "it was off its tiles already"
    );
}

/// `1` is lava, whose heat does 1d(power), and whose spray does 100.
fn beside_lava(drawing: &str, spit_one_in: i32) -> Room {
    let mut room = Room::new(Rules::V137, drawing);
    for (id, count, bonus) in [("heat", 1, 0), ("spray", 0, 100)] {
        let dice = PowerDice { count, divisor: 1, bonus };
        let steps =
            vec![EffectStep::Harms(Harm { dice, brands: Brands::empty(), name: id.into() })];
        let effect = Effect { id: id.into(), steps, ..Effect::default() };
        room.world.change_content(|content| content.effects.insert(id.into(), Arc::new(effect)));
    }
    let (radiates, spits) = (Some("heat".into()), Some("spray".into()));
    let hazard = Hazard { radiates, reach: 2, power: 30, spits, spit_one_in, spit_range: 3 };
    let lava = Tile { hazard: Some(hazard), ..Tile::stock("LAVA").unwrap() };
    let lava = room.world.define_tile(lava).unwrap();
    room.world.set_tile(room.at('1'), lava);
    (room.creature('a').hp, room.creature('a').rolled_hp) = (300, 200);
    room
}

#[test]
fn hot_ground_burns_less_with_distance() {
    for (drawing, power) in [("1a", 20), ("1.a", 10)] {
        let [mut off, mut on] = beside_lava(drawing, 0).off_and_on(Switch::HotGround);
        off.act('a');
        assert!(said(&on.explain('a'), "result").contains(&format!("at power {power}")));
        assert!(off.creature('a').hp == 300 && on.creature('a').hp < 300);
    }
    let mut out_of_reach = beside_lava("1..a", 0);
    out_of_reach.act('a');
    assert_eq!(out_of_reach.creature('a').hp, 300);
}

fn is_sprayed(room: &mut Room) -> bool {
    room.act('a');
    room.world.get(room.id('a')).is_none_or(|creature| creature.hp <= 200)
}

#[test]
fn hot_ground_spits_in_one_of_eight_directions_and_at_one_of_three_distances() {
    let [on_a_line, at_a_cell] = beside_lava("1.a", 2)
        .off_and_on(Switch::SpitAtCell)
        .map(|room| room.count(4800, is_sprayed));
    assert!((250..350).contains(&on_a_line), "{on_a_line}");
    assert!((70..130).contains(&at_a_cell), "{at_a_cell}");
}

#[test]
fn a_farther_tile_spits_as_often_as_the_nearest() {
    // Nothing that is thrown from `2`, a knight's move away, can land on `a`.
    let mut room = beside_lava("a1. ..2", 1);
    room.world.set_tile(room.at('2'), room.world.tile_id(room.at('1')).unwrap());
    let sprayed = room.count(4800, is_sprayed);
    assert!((70..130).contains(&sprayed), "{sprayed}");
}

#[test]
fn heat_of_power_zero_does_nothing() {
    let mut room = beside_lava("1a", 0);
    let lava = room.world.tile(room.at('1')).unwrap().clone();
    let (radiates, power) = (Some("spray".into()), 1);
    let hazard = lava.hazard.clone().map(|hazard| Hazard { radiates, power, ..hazard });
    let embers = room.world.define_tile(Tile { id: "EMBERS".into(), hazard, ..lava }).unwrap();
    room.world.set_tile(room.at('1'), embers);
    assert_eq!(
        room.off_and_on(Switch::SpitAtCell).map(|mut room| is_sprayed(&mut room)),
        [true, false]
    );
}

#[test]
fn heat_passes_armour() {
    let mut room = beside_lava("1a", 0);
    room.world.gear_mut(room.id('a')).slots = vec![Slot { part: BodyPart::Body, item: None }];
    room.equip('a', ItemSpec { pv: 30, ..ItemSpec::plain(ItemKind::BODY, "plate") }, 1);
    let burnt = room.off_and_on(Switch::HarmPierces).map(|room| {
        room.count(50, |room| {
            room.act('a');
            room.creature('a').hp < 300
        })
    });
    assert_eq!(burnt, [0, 50]);
}
