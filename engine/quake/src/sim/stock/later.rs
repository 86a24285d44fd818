//! The monsters of the mission packs and of the rerelease. Each borrows the frames of a retail class.

use crate::sim::{
    class::{Class, Locomotion, Traits},
    flags::AiFlags,
    rules::Rulings,
    space::Bounds,
};

/// Name, the class that it moves like, health and gib health, box (half width, bottom, top).
type Row = (&'static str, &'static str, [i32; 2], [i16; 3]);

/// The health of the carrier and the widows is that of skill 1.
const PACKS: [Row; 16] = [
    ("monster_soldier_ripper", "monster_soldier", [50, -30], [16, -24, 32]),
    ("monster_soldier_hypergun", "monster_soldier", [60, -30], [16, -24, 32]),
    ("monster_soldier_lasergun", "monster_soldier_ss", [70, -30], [16, -24, 32]),
    ("monster_chick_heat", "monster_chick", [175, -70], [16, 0, 56]),
    ("monster_gladb", "monster_gladiator", [800, -175], [32, -24, 64]),
    ("monster_boss5", "monster_supertank", [1500, -500], [64, 0, 112]),
    ("monster_gekk", "monster_mutant", [125, -30], [24, -24, 24]),
    ("monster_fixbot", "monster_floater", [150, 0], [32, -24, 24]),
    ("monster_daedalus", "monster_hover", [450, -100], [24, -24, 32]),
    ("monster_kamikaze", "monster_flyer", [50, 0], [16, -24, 16]),
    ("monster_carrier", "monster_boss2", [2000, -200], [56, -44, 44]),
    ("monster_medic_commander", "monster_medic", [600, -130], [24, -24, 32]),
    ("monster_stalker", "monster_mutant", [250, -50], [28, -18, 18]),
    ("monster_turret", "monster_gunner", [240, -100], [12, -12, 12]),
    ("monster_widow", "monster_tank", [3000, -5000], [40, 0, 144]),
    ("monster_widow2", "monster_tank", [3800, -900], [70, 0, 144]),
];
/// The gunner commander's box is given before its scale of 1.25.
const RERELEASE: [Row; 4] = [
    ("monster_guncmdr", "monster_gunner", [325, -175], [16, -24, 36]),
    ("monster_shambler", "monster_gladiator", [600, -60], [32, -24, 64]),
    ("monster_arachnid", "monster_gladiator", [1000, -200], [48, -20, 48]),
    ("monster_guardian", "monster_supertank", [2500, -200], [96, -66, 62]),
];
/// The classes whose health or box the rerelease changes.
const RESIZED: [(&str, i32, [i16; 3]); 11] = [
    ("monster_gunner", 175, [16, -24, 36]),
    ("monster_mutant", 300, [18, -24, 30]),
    ("monster_gladiator", 400, [32, -24, 42]),
    ("monster_gladb", 250, [32, -24, 42]),
    ("monster_tank", 750, [32, -16, 64]),
    ("monster_tank_commander", 1000, [32, -16, 64]),
    ("monster_flyer", 50, [16, -24, 16]),
    ("monster_floater", 200, [24, -24, 48]),
    ("monster_flipper", 50, [16, -8, 20]),
    ("monster_gekk", 125, [18, -24, 24]),
    ("monster_turret", 50, [12, -12, 12]),
];

fn hull([half, bottom, top]: [i16; 3]) -> Bounds {
    Bounds::column(half.into(), bottom.into(), top.into())
}

fn rows() -> impl Iterator<Item = (Row, Rulings)> {
    let packs = PACKS.map(|row| (row, Rulings::Packs));
    packs.into_iter().chain(RERELEASE.map(|row| (row, Rulings::Rerelease)))
}

pub(super) fn names() -> impl Iterator<Item = (&'static str, Rulings)> {
    rows().map(|((name, ..), edition)| (name, edition))
}

/// Adds to the retail game's classes those of a later edition, if `rulings` is one.
pub(super) fn apply(rulings: Rulings, classes: &mut Vec<Class>) {
    for ((name, like, [health, gib_health], size), edition) in rows() {
        let like = classes.iter().find(|class| class.name.as_str() == like);
        let Some(like) = like.filter(|_| rulings.includes(edition)) else { continue };
        let mut class =
            Class { name: name.into(), health, gib_health, hull: hull(size), ..like.clone() };
        if name == "monster_turret" {
            (class.locomotion, class.flags) = (Locomotion::Fixed, AiFlags::STAND_GROUND);
            class.traits = Traits::EXPLODES;
        }
        classes.push(class);
    }
    for (name, health, size) in RESIZED.into_iter().filter(|_| rulings == Rulings::Rerelease) {
        if let Some(class) = classes.iter_mut().find(|class| class.name.as_str() == name) {
            (class.health, class.hull) = (health, hull(size));
        }
    }
}
