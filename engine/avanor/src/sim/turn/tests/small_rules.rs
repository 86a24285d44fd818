//! Small rules of version 85, each of which was measured in the game or read in its source.

use super::{duel, usually_deals};
use crate::sim::{
    ActionResult, BodyPart, Cell, ItemKind, ItemSpec, ItemType, Room, Rules, Skill, Slot, Stat,
    StockSpell, formulas::Shot,
};

#[test]
fn the_range_of_a_shot_is_tested_against_the_distance_rounded_down() {
    let outcomes = ["a... .... ...b", "a...b"].map(|drawing| {
        let mut room = duel(drawing);
        room.world.gear_mut(room.id('a')).slots.push(Slot { part: BodyPart::Missile, item: None });
        let rock = ItemSpec { sort: ItemType::ROCK, ..ItemSpec::plain(ItemKind::MISSILE, "rock") };
        room.equip('a', rock, 5).creature('a').stats.set(Stat::Strength, 10);
        let range = Shot::of(room.creature('a'), Rules::V85).unwrap().range;
        room.world.gear_mut(room.id('a')).bonuses.range += 3 - i32::try_from(range).unwrap();
        room.act('a').outcome
    });
    assert_eq!(outcomes, [ActionResult::Shot, ActionResult::Moved]);
}

#[test]
fn a_scroll_is_wasted_on_an_unseen_attacker() {
    let mut room = Room::new(Rules::V85, "a.b");
    let effect = Some(StockSpell::FireBolt.effect());
    room.give('a', ItemSpec { effect, ..ItemSpec::plain(ItemKind::SCROLL, "scroll") });
    room.creature('a').mind.hunting = Some(Cell::new(2, 0));
    assert_eq!(room.act('a').outcome, ActionResult::Read);
    assert!(room.creature('a').gear.inventory.is_empty() && room.creature('b').hp == 30);
}

#[test]
fn a_skill_outside_its_levels_has_the_least_mastery() {
    let mut room = Room::new(Rules::V85, "a");
    let masteries = [0, 3, 4, 14, 15, 16].map(|level| {
        let training = room.creature('a').training_mut();
        training.skills[Skill::Concentration as usize] = Some(level);
        training.mastery(Skill::Concentration).unwrap()
    });
    assert_eq!(masteries, [1, 1, 2, 4, 5, 1]);
}

#[test]
fn a_stat_at_zero_falls_no_further() {
    let mut room = Room::new(Rules::V85, "a");
    let creature = room.creature('a');
    creature.stats.set(Stat::Strength, 0);
    creature.change_stat(Stat::Strength, -1);
    assert_eq!(creature.stats.stored(Stat::Strength), 0);
}

#[test]
fn the_first_part_is_struck_when_no_part_has_a_size() {
    let mut room = duel("ab");
    room.world.gear_mut(room.id('b')).slots = vec![Slot { part: BodyPart::Ring, item: None }];
    room.equip('b', ItemSpec { pv: 5, ..ItemSpec::plain(ItemKind::RING, "ring") }, 1);
    assert!(usually_deals(&room, 7));
}
