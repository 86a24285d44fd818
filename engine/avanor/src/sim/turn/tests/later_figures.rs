//! Today's formulas for shots, heavy weapons and Dodge, on both sides of each switch.

use watchpost_core::dice::Dice;

use super::{duel, said, sword, usually_deals};
use crate::sim::{
    BodyPart, ItemKind, ItemSpec, ItemType, Room, Rules, Skill, Slot, Switch, TrapKind,
    WeaponSkill,
    formulas::{self, Shot},
};

/// `a` has a to-hit of 30 + Dx 10 / 4, a bow of +5 and arrows of +1.
fn archer(drawing: &str) -> Room {
    let mut room = duel(drawing);
    room.creature('a').nature_mut().to_hit = 30;
    let slots = [BodyPart::Launcher, BodyPart::Missile].map(|part| Slot { part, item: None });
    room.world.gear_mut(room.id('a')).slots.extend(slots);
    let skill = Some(WeaponSkill::Bow.into());
    let bow = ItemSpec { skill, to_hit: 5, range: 6, ..ItemSpec::plain(ItemKind::MISSILEW, "bow") };
    let arrow = ItemSpec {
        sort: ItemType::ARROW,
        to_hit: 1,
        ..ItemSpec::plain(ItemKind::MISSILE, "arrow")
    };
    room.equip('a', bow, 1).equip('a', arrow, 10);
    room
}

fn learn_dodge(room: &mut Room, mark: char, level: i32) {
    room.creature(mark).training_mut().skills[Skill::Dodge as usize] = Some(level);
}

#[test]
fn a_shot_is_aimed_with_the_melee_to_hit_and_the_launcher_s() {
    let aims = archer("a.b").off_and_on(Switch::ShotsUseToHit).map(|room| {
        let archer = &room.world[room.id('a')];
        let trained = archer.training.bonus(WeaponSkill::Bow).to_hit;
        Shot::of(archer, room.world.rules).unwrap().to_hit - trained
    });
    assert_eq!(aims, [10 / 2 + 1, 32 + 5 + 1]);
}

#[test]
fn a_weapon_that_is_too_heavy_loses_half_its_penalty_in_damage() {
    let mut room = duel("ab");
    room.equip('a', ItemSpec { weight: 3000, dice: Dice::fixed(20), ..sword(1) }, 1);
    let attacker = &room.world[room.id('a')];
    assert_eq!(formulas::unwieldy::<i64>(attacker, 3000), -11);
    let full =
        20 + formulas::damage::<i64>(attacker) + attacker.training.bonus(WeaponSkill::Sword).damage;
    let [off, on] = room.off_and_on(Switch::UnwieldyDamage);
    assert!(usually_deals(&off, full) && usually_deals(&on, full - 5));
}

#[test]
fn dodge_counts_in_the_dv_shown_and_against_a_trap() {
    let mut room = Room::new(Rules::V137, "a1P");
    learn_dodge(&mut room, 'a', 10);
    room.put_trap(room.at('1'), TrapKind::Arrow);
    room.guard('a', 'P', 1, 1);
    for (mut room, dv) in room.off_and_on(Switch::DodgeAlways).into_iter().zip([6, 16]) {
        let sheet = formulas::sheet(&room.world[room.id('a')], room.world.rules);
        assert_eq!(sheet.iter().find(|(name, _)| name == "DV").unwrap().1.value, dv);
        let result = said(&room.explain('a'), "result");
        assert!(result.contains(&format!("against DV {dv} ")), "{result}");
    }
}

#[test]
fn dodge_counts_against_a_missile_in_flight() {
    let mut room = archer("a.b");
    learn_dodge(&mut room, 'b', 60);
    let [off, on] = room.off_and_on(Switch::DodgeAlways).map(|room| {
        // An arrow that is not dodged in flight makes its victim hunt the archer.
        room.count(400, |room| {
            room.act('a');
            room.creature('b').mind.hunting.is_some()
        })
    });
    assert!((300..360).contains(&off) && (90..150).contains(&on), "{off} {on}");
}
