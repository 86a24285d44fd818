//! The damage rules of today's game, on both sides of each switch.

use watchpost_core::dice::Dice;

use super::{dealt, duel, sword, usually_deals};
use crate::sim::{
    Brands, Classes, FeatureKind, ItemSpec, Resistance, Room, Rules, Skill, StockSpell, Switch,
    Trap, TrapKind,
};

/// `a` rolls 10 with a sword of these brands.
fn armed(brands: Brands) -> Room {
    let mut room = duel("ab");
    room.equip('a', ItemSpec { dice: Dice::fixed(9), brands, ..sword(1) }, 1);
    room
}

#[test]
fn a_melee_blow_does_its_roll_once() {
    let [doubled, single] = duel("ab").off_and_on(Switch::SingleMelee);
    assert!(usually_deals(&doubled, 12) && usually_deals(&single, 6));
}

#[test]
fn an_element_adds_the_roll_less_resistance_and_a_slayer_three_times_the_roll() {
    for (brands, fire_resistance, damages) in [
        (Brands::FIRE, 50, [15, 15]),
        (Brands::FIRE, 100, [20, 10]),
        (Brands::ORCSLAYER, 0, [40, 40]),
        (Brands::DEMONSLAYER, 0, [20, 10]),
    ] {
        let mut room = armed(brands);
        let victim = room.creature('b').nature_mut();
        victim.class = Classes::ORC.into();
        victim.resistances[Resistance::Fire] = fire_resistance;
        room.creature('a').mind.enemy_classes = Classes::ORC;
        for (room, damage) in room.off_and_on(Switch::SingleMelee).iter().zip(damages) {
            assert!(usually_deals(room, damage), "{brands:?} should deal {damage}");
        }
    }
}

#[test]
fn a_wholly_resisted_bolt_does_nothing() {
    let mut room = duel("a.b");
    room.creature('a').training_mut().learn_spell(StockSpell::FireBolt.spell());
    room.creature('a').pp = 12;
    room.creature('b').nature_mut().resistances[Resistance::Fire] = 100;
    let [plain, replaced] =
        room.off_and_on(Switch::BrandsReplace).map(|room| room.count(100, |room| dealt(room) > 0));
    assert!(plain >= 90 && replaced == 0, "{plain} {replaced}");
}

#[test]
fn a_backstab_needs_a_weapon_the_skill_and_an_unwary_victim() {
    let tripled = |room: &Room| room.count(1000, |room| dealt(room) >= 18);
    let skilled = |mut room: Room| {
        room.creature('a').training_mut().skills[Skill::Backstabbing as usize] = Some(9);
        room
    };
    let [off, mut on] = skilled(armed(Brands::empty())).off_and_on(Switch::Backstab);
    // Two blows in a hundred are critical, and so are tripled anyway.
    assert!(tripled(&off) < 50);
    assert!((450..570).contains(&tripled(&on)));
    on.creature('b').mind.enemy_classes = Classes::HUMAN;
    assert!(tripled(&on) < 50);
    for lacking in [skilled(duel("ab")), armed(Brands::empty())] {
        assert!(tripled(&lacking.off_and_on(Switch::Backstab)[1]) < 50);
    }
}

#[test]
fn draining_life_heals_half_the_damage_rounded_up() {
    let mut room = armed(Brands::DRAIN_LIFE);
    room.creature('b').nature_mut().pv = 3;
    room.creature('a').hp = 20;
    for (room, hp) in room.off_and_on(Switch::DrainLife).iter().zip([20, 24]) {
        assert!(room.count(100, |room| dealt(room) == 7 && room.creature('a').hp == hp) >= 90);
    }
}

#[test]
fn dodge_counts_only_against_an_attacker_that_is_seen() {
    let mut room = duel("ab");
    room.creature('a').nature_mut().to_hit = 0;
    room.creature('b').training_mut().skills[Skill::Dodge as usize] = Some(15);
    let hits = |room: &Room| room.count(1000, |room| dealt(room) > 0);
    let [off, mut on] = room.off_and_on(Switch::Dodge);
    // To-hit 2 lands on 0 to 6 of 20 against DV 6, and on 0 to 2 against DV 21.
    assert!((300..400).contains(&hits(&off)) && (115..185).contains(&hits(&on)));
    on.creature('a').nature_mut().resistances[Resistance::Invisible] = 10;
    assert!((300..400).contains(&hits(&on)));
}

#[test]
fn a_loaded_magic_trap_uses_a_charge_and_does_nothing() {
    for (kind, was_loaded, has_bug, hurts) in [
        (TrapKind::Fire, true, true, false),
        (TrapKind::Fire, true, false, true),
        (TrapKind::Fire, false, true, true),
        (TrapKind::Pit, true, true, true),
    ] {
        let mut room = Room::new(Rules::V85.with(Switch::TrapsDieOnLoad, has_bug), "a1.b");
        let trap = Trap { was_loaded, ..Trap::new(kind, 0, 9) };
        room.put(room.at('1'), FeatureKind::Trap(trap));
        (room.creature('a').hp, room.creature('a').rolled_hp) = (300, 200);
        room.hates('a', 'b').act('a');
        assert_eq!(room.creature('a').hp < 300, hurts, "{kind:?} {was_loaded} {has_bug}");
        let left = &room.world.feature(room.at('1')).unwrap().kind;
        assert!(matches!(left, FeatureKind::Trap(trap) if trap.uses_left == 8));
    }
}
