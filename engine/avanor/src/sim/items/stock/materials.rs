//! What version 85's weapons and armour are made of.

use std::collections::BTreeMap;

use watchpost_core::{dice::Dice, name::Name};

use super::{NONE, Skewed, grants, skewed, spaced};
use crate::sim::{Colour, Figures, Material};

/// Id; colour; chance, density and price; DV, PV, to-hit and damage; dice and sides added; resistances.
type Row = (&'static str, i64, [i32; 3], [Skewed; 4], (i64, i64), &'static str);

#[rustfmt::skip]
const MATERIALS: &[Row] = &[
    ("cloth", 15, [200, 4, 8], [(0, 1), (0, 1), NONE, NONE], (0, 0), ""),
    ("leather", 6, [200, 6, 10], [(0, 2), (0, 1), NONE, NONE], (0, 0), ""),
    ("studded_leather", 6, [100, 8, 12], [(0, 3), (0, 2), NONE, NONE], (0, 0), ""),
    ("wooden", 6, [200, 8, 7], [(-1, 2), (0, 3), (-1, 2), (-1, 2)], (0, 0), ""),
    ("stone", 7, [200, 20, 5], [(-2, 3), (1, 4), (-1, 3), (-1, 2)], (0, 0), "earth:0d0+10"),
    ("iron", 8, [120, 30, 15], [(-2, 3), (1, 5), (-1, 2), (0, 3)], (0, 0), ""),
    ("bronze", 6, [60, 26, 17], [(-1, 3), (1, 5), (-1, 4), (0, 3)], (0, 0), "stun:0d0+5"),
    ("brass", 6, [60, 30, 30], [(-1, 3), (1, 5), (-2, 3), (0, 3)], (0, 0), "stun:0d0+10"),
    ("silver", 7, [30, 20, 30], [(0, 3), (2, 5), (0, 4), (0, 4)], (0, 0), "acid:0d0+10"),
    ("golden", 14, [15, 22, 50], [(1, 3), (2, 5), (-1, 5), (0, 5)], (0, 0), "acid:0d0+20"),
    ("crystal", 13, [50, 25, 14], [(3, 3), (2, 5), (1, 5), (1, 5)], (0, 0), "water:0d0+10"),
    ("steel", 9, [50, 15, 20], [(3, 3), (2, 5), (1, 6), (1, 5)], (0, 0), "stun:0d0+15"),
    ("obsidian", 8, [50, 13, 20], [(3, 3), (2, 6), (1, 6), (1, 6)], (0, 0), "fire:0d0+15"),
    ("mithril", 11, [5, 11, 100], [(6, 3), (3, 6), (4, 8), (3, 8)], (0, 1), "poison:0d0+10 stun:0d0+10 confuse:0d0+20"),
    ("adamantium", 10, [2, 9, 300], [(12, 3), (5, 8), (6, 12), (3, 12)], (1, 0), "paralyse:0d0+20 stun:0d0+15 confuse:0d0+30 blind:0d0+30"),
];

#[rustfmt::skip]
const SETS: &[(&str, &str)] = &[
    ("soft", "cloth leather studded_leather"),
    ("hide", "leather studded_leather"),
    ("hard", "steel mithril adamantium"),
    ("edge", "steel mithril adamantium obsidian"),
    ("metal", "iron bronze brass silver golden steel mithril adamantium obsidian"),
    ("plain", "iron bronze brass silver golden"),
    ("crude", "wooden stone crystal obsidian"),
    ("knap", "stone crystal obsidian steel mithril adamantium"),
    ("ferrous", "iron steel"),
    ("board", "leather studded_leather iron bronze brass silver golden steel mithril adamantium obsidian wooden"),
    ("shot", "iron bronze brass silver golden steel mithril adamantium obsidian wooden stone"),
];

pub(crate) fn materials() -> Vec<Material> {
    let material =
        |&(id, colour, [chance, density, price], figures, (count, sides), resists): &Row| {
            let [dv, pv, to_hit, damage] = figures.map(skewed);
            Material {
                id: id.into(),
                name: spaced(id),
                colour: Colour::new(colour),
                chance,
                density,
                price,
                figures: Figures {
                    dv,
                    pv,
                    to_hit,
                    damage,
                    dice: Dice::new(count, sides, 0),
                    ..Figures::default()
                },
                grants: grants("", resists),
            }
        };
    MATERIALS.iter().map(material).collect()
}

pub(super) fn sets() -> BTreeMap<Name, Vec<Name>> {
    SETS.iter()
        .map(|&(id, members)| (id.into(), members.split(' ').map(Name::from).collect()))
        .collect()
}
