//! Fights, and recovering from them.

use insta::assert_snapshot;
use watchpost_core::dice::Dice;

use super::{dealt, duel, said, sword, usually_deals};
use crate::sim::{
    ActionResult, Ailment, AilmentKind, BodyPart, Brands, Classes, ItemKind, ItemSpec, ItemType,
    Resistance, Room, Rules, Skill, Slot, Stat, StockSpell,
};

#[test]
fn a_blow_lands_by_to_hit_against_dv() {
    let mut room = duel("ab");
    // To-hit 2 against DV 6 lands on 0 to 6; to-hit -8 on 0 to 1.
    for (rolled, per_thousand) in [(0, 300..400), (-10, 70..130)] {
        room.creature('a').nature_mut().to_hit = rolled;
        assert!(per_thousand.contains(&room.count(1000, |room| dealt(room) > 0)));
    }
}

#[test]
fn melee_is_doubled_and_now_and_then_tripled() {
    let mut room = duel("ab");
    assert!(usually_deals(&room, 12));
    room.creature('a').training_mut().skills[Skill::FindWeakness as usize] = Some(15);
    assert!((130..210).contains(&room.count(1000, |room| dealt(room) == 36)));
}

#[test]
fn rolled_pv_and_armour_reduce_a_blow_but_toughness_does_not() {
    let mut room = duel("ab");
    room.creature('b').stats.set(Stat::Toughness, 90);
    room.creature('b').nature_mut().pv = 2;
    assert!(usually_deals(&room, 10));
    room.world
        .gear_mut(room.id('b'))
        .slots
        .extend([BodyPart::Body, BodyPart::Cloak].map(|part| Slot { part, item: None }));
    let armour = |kind, pv| ItemSpec { pv, ..ItemSpec::plain(kind, "armour") };
    room.equip('b', armour(ItemKind::BODY, 3), 1).equip('b', armour(ItemKind::CLOAK, 1), 1);
    assert!(usually_deals(&room, 6));
}

#[test]
fn a_brand_replaces_the_second_half_and_each_held_weapon_strikes() {
    let armed = |brands| {
        let mut room = duel("ab");
        room.equip('a', ItemSpec { dice: Dice::fixed(9), brands, ..sword(1) }, 1);
        room.creature('b').nature_mut().class.bit |= Classes::ORC;
        room.creature('b').nature_mut().resistances[Resistance::Fire] = 50;
        room
    };
    assert!(
        usually_deals(&armed(Brands::FIRE), 15) && usually_deals(&armed(Brands::ORCSLAYER), 40)
    );
    assert!(usually_deals(
        armed(Brands::empty()).equip('a', ItemSpec { dice: Dice::fixed(2), ..sword(2) }, 1),
        26
    ));
}

#[test]
fn a_fighter_casts_then_shoots_then_reads_then_drinks_then_closes_in() {
    let mut room = duel("a..b");
    let with_spell = |kind, spell: StockSpell| ItemSpec {
        effect: Some(spell.effect()),
        ..ItemSpec::plain(kind, "magic")
    };
    room.world.gear_mut(room.id('a')).slots.push(Slot { part: BodyPart::Missile, item: None });
    room.equip(
        'a',
        ItemSpec { sort: ItemType::ROCK, ..ItemSpec::plain(ItemKind::MISSILE, "rock") },
        1,
    );
    room.give('a', with_spell(ItemKind::SCROLL, StockSpell::FireBolt))
        .give('a', with_spell(ItemKind::POTION, StockSpell::Heal));
    room.creature('a').training_mut().learn_spell(StockSpell::MagicArrow.spell());
    (room.creature('a').pp, room.creature('a').hp) = (5, 2);
    let outcomes = [(); 5].map(|()| room.act('a').outcome);
    assert_eq!(
        outcomes,
        [
            ActionResult::Cast,
            ActionResult::Shot,
            ActionResult::Read,
            ActionResult::Drank,
            ActionResult::Moved
        ]
    );
    assert!(room.creature('a').gear.inventory.is_empty() && room.creature('a').hp >= 27);
    assert!(room.creature('b').hp < 300);
    assert_eq!(room.world[Room::FIRST].piles.len(), 1, "the rock lies where it fell");
}

#[test]
fn healing_in_a_fight_is_for_under_a_third_of_hp() {
    for (hp, heals) in [(9, true), (10, false)] {
        let mut room = duel("a.b");
        room.creature('a').training_mut().learn_spell(StockSpell::CureSerious.spell());
        (room.creature('a').pp, room.creature('a').hp) = (10, hp);
        assert_eq!(room.act('a').outcome == ActionResult::Cast, heals);
        assert_eq!(room.creature('a').pp, if heals { 0 } else { 10 });
    }
}

#[test]
fn a_bolt_is_cast_even_when_it_must_fall_short() {
    let mut room = duel("a....b");
    room.creature('a').training_mut().learn_spell(StockSpell::FireBolt.spell());
    room.creature('a').pp = 12;
    assert_snapshot!(
        said(&room.explain('a'), "attack"),
        @"taken: b #2 is 5 away; casts fire bolt at power 11 for 12 of its 12 PP; the bolt, of range 3, ends at (3,0)"
    );
}

#[test]
fn a_kill_gives_exp_and_levels_and_leaves_the_gear() {
    let mut room = duel("ab");
    room.give('b', sword(1)).creature('b').hp = 1;
    (room.creature('b').nature_mut().base_exp, room.creature('b').experience) = (1100, 400);
    room.act('a');
    assert!(room.world.get(room.id('b')).is_none() && room.world.is_free(room.at('b')));
    assert_eq!(room.world.pile(room.at('b')).len(), 1);
    // The levels come at 200 and 1131; each adds 1 to 3 HP and 1 to 6 PP.
    let killer = room.creature('a');
    assert_eq!((killer.experience, killer.level, killer.exp()), (1140, 3, 214));
    assert!((22..=26).contains(&killer.rolled_hp) && (2..=12).contains(&killer.rolled_pp));
}

#[test]
fn standing_regenerates_one_turn_in_twenty_and_more_with_the_skill() {
    let mut room = Room::new(Rules::V85, "a");
    (room.creature('a').hp, room.creature('a').rolled_pp) = (1, 250);
    let after = |room: &mut Room| {
        room.act('a');
        (room.creature('a').hp, room.creature('a').pp)
    };
    assert!((30..75).contains(&room.count(1000, |room| after(room).0 == 2)));
    room.creature('a').training_mut().skills[Skill::Concentration as usize] = Some(9);
    assert!((450..550).contains(&room.count(1000, |room| after(room).1 == 3 * 3)));
}

#[test]
fn a_wound_bleeds_and_can_kill_for_whoever_made_it() {
    let mut room = Room::new(Rules::V85, "ab");
    let cause = Some(room.id('b'));
    room.creature('a').ailments.push(Ailment {
        modifier: AilmentKind::Wound.modifier().clone(),
        strength: 17,
        cause,
    });
    assert_eq!([(); 2].map(|()| room.act('a').outcome), [ActionResult::Stayed, ActionResult::Died]);
    assert_eq!(room.creature('b').experience, 100);
}
