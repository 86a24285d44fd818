//! The item tables of version 85, which has them built in. These are its figures.

mod designs;
mod enchantments;
mod goods;
mod materials;
mod named;

use std::sync::LazyLock;

use watchpost_core::{dice::Dice, name::Name};

use super::{Grants, ItemTables, TrapLoad};
use crate::sim::{ItemKind, ItemType, Resistance, Stat};

pub(super) static STOCK: LazyLock<ItemTables> = LazyLock::new(|| {
    let load = |trap_type: &str, kind, sort, count| TrapLoad {
        trap_type: trap_type.into(),
        kind,
        sorts: ItemType::from_name(sort).into_iter().collect(),
        count,
    };
    ItemTables {
        type_ids: designs::type_ids(),
        materials: materials::materials(),
        material_sets: materials::sets(),
        designs: designs::designs(),
        ring_enchantments: enchantments::of_rings(),
        armour_enchantments: enchantments::of_armour(),
        fixed: goods::goods().chain(named::named()).collect(),
        trap_loads: vec![
            load("arrow", ItemKind::MISSILE, "arrow", (5, 9)),
            load("spear_pit", ItemKind::WEAPON, "short_spear", (2, 4)),
        ],
        ..ItemTables::default()
    }
});

/// A base, and the most that the skewed roll adds to it.
type Skewed = (i64, i64);

const NONE: Skewed = (0, 0);

fn skewed((base, most): Skewed) -> Dice {
    Dice::new(1, most, base)
}

fn spaced(id: &str) -> Name {
    id.replace('_', " ").into()
}

fn grants(stats: &str, resistances: &str) -> Grants {
    let problem = "the stock tables are well formed, as every test that makes an item shows";
    let resistances = Dice::parse_list(resistances, &Resistance::KEYWORDS).expect(problem);
    Grants {
        stats: Dice::parse_list(stats, &Stat::KEYWORDS).expect(problem),
        resistances: resistances
            .into_iter()
            .map(|(resistance, dice)| (resistance.into(), dice))
            .collect(),
    }
}
