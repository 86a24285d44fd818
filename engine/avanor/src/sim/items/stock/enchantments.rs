//! The powers of version 85's rings, amulets and armour.

use watchpost_core::dice::Dice;

use super::grants;
use crate::sim::{Enchantment, Figures, ItemKind};

pub(crate) fn of_rings() -> Vec<Enchantment> {
    let ring = |power: &str, worth, figures, stats, resistances| Enchantment {
        id: power.into(),
        name: format!("{{}} of {power}").into(),
        worth,
        figures,
        grants: grants(stats, resistances),
        ..Enchantment::default()
    };
    let plain = Figures::default();
    let small = Dice::new(1, 6, -2);
    vec![
        ring("protection", 150, Figures { pv: small, ..plain }, "", ""),
        ring("damage", 150, Figures { damage: small, ..plain }, "", ""),
        ring("slaying", 300, Figures { to_hit: small, damage: small, ..plain }, "", ""),
        ring("free action", 200, plain, "", "stun:8d5+50 confuse:8d5+50"),
        ring("invisibility", 500, plain, "", "invisible:0d0+10"),
        ring("see invisible", 300, plain, "", "see_invisible:0d0+10"),
        ring("fire resistance", 250, plain, "", "fire:8d5+30"),
        // In the game these two resist fire, whatever their names say.
        ring("acid resistance", 300, plain, "", "fire:8d5+25"),
        ring("poison resistance", 300, plain, "", "fire:8d5+25"),
        ring("strength", 400, plain, "St:1d4", ""),
        ring("power", 400, plain, "Wi:1d4", ""),
    ]
}

/// Power, chance, rarity, stats and resistances.
#[rustfmt::skip]
const OF_ARMOUR: &[(&str, i32, i32, &str, &str)] = &[
    ("fire resistance", 1, 1, "", "fire:5d5+25"),
    ("cold resistance", 1, 1, "", "cold:5d5+25"),
    ("air resistance", 1, 1, "", "air:5d5+25"),
    ("acid resistance", 1, 5, "", "acid:5d5+25"),
    ("poison resistance", 1, 2, "", "poison:5d5+25"),
    ("strength", 1, 1, "St:1d4", ""),
    ("dexterity", 1, 1, "Dx:1d4", ""),
    ("toughness", 1, 1, "To:1d4", ""),
    ("charisma", 1, 1, "Ch:1d6", ""),
    ("slow digestion", 1, 1, "", ""),
    ("great strength", 1, 30, "St:1d5+5", ""),
    ("magic", 1, 50, "Le:1d5 Wi:1d5 Ma:1d5", "fire:5d5+25 cold:5d5+25"),
    ("free action", 1, 50, "", "stun:5d5+25 confuse:5d5+25"),
    ("huge strength", 1, 60, "St:1d10+10", ""),
    ("resistance", 1, 80, "", "poison:5d5+25 fire:5d5+25 cold:5d5+25 water:5d5+25 acid:5d5+25 earth:5d5+25"),
    ("supreme strength", 2, 90, "St:0d0+25", ""),
    ("supreme toughness", 1, 90, "To:0d0+25", ""),
    ("supreme dexterity", 1, 90, "Dx:0d0+25", ""),
    ("supreme learning", 1, 90, "Le:0d0+25", ""),
];

pub(crate) fn of_armour() -> Vec<Enchantment> {
    let enchantment =
        |&(power, chance, rarity, stats, resistances): &(&str, _, _, _, _)| Enchantment {
            id: power.into(),
            name: format!("{{}} of {power}").into(),
            chance,
            rarity,
            fits: ItemKind::SHIELD | ItemKind::GLOVES | ItemKind::BOOTS,
            grants: grants(stats, resistances),
            ..Enchantment::default()
        };
    OF_ARMOUR.iter().map(enchantment).collect()
}
