//! Version 85's sorts of weapon and armour.

use watchpost_core::{dice::Dice, name::Name};

use super::{NONE, Skewed, skewed, spaced};
use crate::sim::{Design, Figures, Handler, ItemKind as K, ItemSpec, ItemType};

/// Kind; type; materials; chance, bulk and price; dice and sides; to-hit, damage and range; skill.
/// A missile's skill is that of its launcher.
type WeaponRow = (K, &'static str, &'static str, [i32; 3], (i64, i64), [Skewed; 3], &'static str);

#[rustfmt::skip]
const WEAPONS: &[WeaponRow] = &[
    (K::WEAPON, "club", "crude", [200, 10, 1], (1, 3), [NONE, NONE, NONE], "club"),
    (K::WEAPON, "war_hammer", "hard", [50, 10, 12], (1, 7), [(-1, 2), (0, 4), NONE], "club"),
    (K::WEAPON, "dagger", "knap", [150, 3, 2], (1, 4), [NONE, NONE, NONE], "dagger"),
    (K::WEAPON, "knife", "ferrous", [200, 2, 1], (1, 3), [(-2, 2), NONE, NONE], "dagger"),
    (K::WEAPON, "orcish_dagger", "steel", [70, 3, 3], (1, 3), [(1, 2), (2, 2), NONE], "dagger"),
    (K::WEAPON, "long_dagger", "steel", [50, 3, 4], (1, 4), [(0, 3), (1, 2), NONE], "dagger"),
    (K::WEAPON, "short_sword", "edge", [150, 5, 6], (1, 5), [NONE, NONE, NONE], "sword"),
    (K::WEAPON, "long_sword", "edge", [60, 10, 18], (2, 4), [NONE, NONE, NONE], "sword"),
    (K::WEAPON, "broad_sword", "edge", [30, 12, 20], (2, 5), [NONE, NONE, NONE], "sword"),
    (K::WEAPON, "rapier", "hard", [80, 5, 7], (1, 6), [(2, 3), NONE, NONE], "sword"),
    (K::WEAPON, "scimitar", "hard", [80, 6, 7], (1, 6), [(-1, 4), (0, 3), NONE], "sword"),
    (K::WEAPON, "katana", "hard", [50, 1, 50], (4, 2), [(5, 5), (2, 3), NONE], "sword"),
    (K::WEAPON, "wakizashi", "hard", [80, 1, 45], (3, 2), [(3, 5), (1, 3), NONE], "sword"),
    (K::WEAPON, "small_axe", "edge", [120, 6, 10], (1, 6), [NONE, NONE, NONE], "axe"),
    (K::WEAPON, "war_axe", "edge", [90, 7, 15], (2, 3), [(1, 3), NONE, NONE], "axe"),
    (K::WEAPON, "battle_axe", "hard", [70, 12, 25], (2, 5), [(2, 3), (1, 3), NONE], "axe"),
    (K::WEAPON, "great_axe", "hard", [20, 20, 30], (3, 4), [(-4, 5), (3, 4), NONE], "axe"),
    (K::WEAPON, "orcish_axe", "edge", [90, 10, 10], (2, 4), [(1, 3), (2, 2), NONE], "axe"),
    (K::WEAPON, "mace", "edge", [100, 7, 10], (1, 6), [NONE, NONE, NONE], "mace"),
    (K::WEAPON, "flail", "hard", [80, 7, 15], (1, 7), [NONE, NONE, NONE], "mace"),
    (K::WEAPON, "short_spear", "crude", [300, 4, 3], (1, 5), [NONE, NONE, NONE], "polearm"),
    (K::WEAPON, "long_spear", "steel", [150, 6, 8], (1, 9), [NONE, NONE, NONE], "polearm"),
    (K::WEAPON, "pitchfork", "ferrous", [300, 3, 1], (1, 3), [(-2, 2), NONE, NONE], "polearm"),
    (K::WEAPON, "pike", "ferrous", [80, 3, 1], (1, 10), [(-2, 3), (2, 4), NONE], "polearm"),
    (K::WEAPON, "halberd", "hard", [30, 3, 1], (1, 12), [(-3, 3), (3, 4), NONE], "polearm"),
    (K::WEAPON, "staff", "wooden", [100, 3, 8], (1, 10), [(-1, 2), (0, 2), NONE], "stave"),
    (K::MISSILEW, "short_bow", "wooden", [150, 5, 10], (1, 4), [(0, 2), (0, 2), (0, 2)], "bow"),
    (K::MISSILEW, "long_bow", "wooden", [30, 10, 20], (1, 6), [(2, 3), (2, 3), (2, 1)], "bow"),
    (K::MISSILEW, "light_crossbow", "wooden", [120, 5, 10], (1, 5), [(0, 2), (0, 3), (0, 2)], "crossbow"),
    (K::MISSILEW, "crossbow", "wooden", [70, 5, 15], (1, 6), [(0, 4), (1, 3), (0, 2)], "crossbow"),
    (K::MISSILEW, "heavy_crossbow", "wooden", [10, 30, 35], (1, 8), [(-1, 3), (2, 4), (1, 2)], "crossbow"),
    (K::MISSILEW, "sling", "hide", [200, 2, 5], (1, 3), [(0, 2), (0, 3), (1, 1)], "sling"),
    (K::MISSILE, "arrow", "shot", [100, 1, 1], (1, 4), [(0, 2), (0, 3), (3, 2)], "bow"),
    (K::MISSILE, "quarrel", "shot", [100, 1, 1], (1, 6), [(0, 2), (0, 3), (3, 2)], "crossbow"),
    (K::MISSILE, "sling_bullet", "shot", [30, 1, 1], (1, 5), [(0, 2), (0, 2), (3, 2)], "sling"),
    (K::MISSILE, "rock", "stone", [300, 1, 1], (1, 5), [NONE, NONE, NONE], "sling"),
    (K::MISSILE, "shuriken", "plain", [50, 1, 1], (1, 6), [(0, 2), (0, 4), (2, 2)], ""),
];

/// Kind; type; materials; chance, bulk and price; DV, PV and to-hit.
type ArmourRow = (K, &'static str, &'static str, [i32; 3], [Skewed; 3]);

#[rustfmt::skip]
const ARMOUR: &[ArmourRow] = &[
    (K::SHIELD, "small_shield", "board", [200, 3, 3], [(2, 0), NONE, NONE]),
    (K::SHIELD, "medium_shield", "board", [100, 5, 5], [(3, 0), NONE, NONE]),
    (K::SHIELD, "large_shield", "board", [50, 8, 10], [(4, 0), NONE, NONE]),
    (K::SHIELD, "tower_shield", "board", [10, 15, 15], [(6, 0), NONE, NONE]),
    (K::BODY, "clothes", "soft", [100, 5, 3], [(0, 2), (0, 1), NONE]),
    (K::BODY, "dress", "soft", [100, 5, 3], [(0, 2), (0, 1), NONE]),
    (K::BODY, "robe", "soft", [150, 9, 5], [(0, 2), (0, 1), NONE]),
    (K::BODY, "light_mail", "hide", [70, 15, 15], [(1, 3), (0, 2), NONE]),
    (K::BODY, "scale_mail", "metal", [20, 30, 30], [(0, 3), (2, 2), NONE]),
    (K::BODY, "plate_mail", "metal", [15, 30, 45], [(-1, 3), (3, 2), NONE]),
    (K::BODY, "chain_mail", "metal", [10, 30, 45], [(-1, 3), (4, 2), NONE]),
    (K::BODY, "ring_mail", "metal", [10, 30, 50], [(-1, 3), (4, 2), NONE]),
    (K::HAT, "hat", "soft", [100, 1, 1], [(0, 1), NONE, NONE]),
    (K::HAT, "cap", "hide", [50, 2, 2], [(1, 2), (0, 2), NONE]),
    (K::HAT, "helmet", "hard", [10, 3, 3], [(2, 3), (1, 3), NONE]),
    (K::CLOAK, "light_cloak", "hide", [100, 2, 1], [(1, 2), (0, 2), NONE]),
    (K::CLOAK, "cloak", "hide", [60, 3, 2], [(0, 2), (1, 2), NONE]),
    (K::CLOAK, "shadow_cloak", "hide", [10, 8, 15], [(2, 2), (3, 5), NONE]),
    (K::CLOAK, "cape", "soft", [120, 2, 2], [(0, 2), (0, 1), NONE]),
    (K::GLOVES, "gloves", "hide", [100, 1, 2], [(0, 2), (0, 2), (0, 3)]),
    (K::GLOVES, "gauntlets", "metal", [10, 1, 3], [(1, 3), (1, 3), (1, 3)]),
    (K::GLOVES, "knuckles", "hard", [10, 1, 4], [(1, 2), (1, 2), (-1, 2)]),
    (K::BOOTS, "sandals", "hide", [150, 1, 1], [(-1, 2), NONE, NONE]),
    (K::BOOTS, "light_boots", "hide", [80, 2, 2], [(0, 3), (0, 1), NONE]),
    (K::BOOTS, "soft_boots", "hide", [40, 3, 3], [(0, 4), (0, 2), NONE]),
    (K::BOOTS, "hard_boots", "edge", [10, 5, 5], [(0, 3), (1, 2), NONE]),
];

fn design(kind: K, id: &str, made_of: &str, [chance, bulk, price]: [i32; 3]) -> Design {
    Design {
        kind,
        sort: ItemType::from_name(id).unwrap_or_default(),
        name: spaced(id),
        glyph: ItemSpec::plain(kind, id).look.glyph,
        made_of: made_of.into(),
        chance,
        bulk,
        price,
        ..Design::default()
    }
}

fn weapon(&(kind, id, made_of, numbers, (count, sides), figures, skill): &WeaponRow) -> Design {
    let [to_hit, damage, range] = figures.map(skewed);
    let figures =
        Figures { to_hit, damage, range, dice: Dice::new(count, sides, 0), ..Figures::default() };
    let skill = (!skill.is_empty()).then(|| skill.into());
    let design = Design { figures, ..design(kind, id, made_of, numbers) };
    match kind {
        K::MISSILE => Design { launcher: skill, on_create: Handler::BuiltIn, ..design },
        K::MISSILEW => Design { skill, on_outfit: Handler::BuiltIn, ..design },
        _ => Design { skill, ..design },
    }
}

fn armour(&(kind, id, made_of, numbers, figures): &ArmourRow) -> Design {
    let [dv, pv, to_hit] = figures.map(skewed);
    Design {
        figures: Figures { dv, pv, to_hit, ..Figures::default() },
        ..design(kind, id, made_of, numbers)
    }
}

pub(crate) fn designs() -> Vec<Design> {
    WEAPONS.iter().map(weapon).chain(ARMOUR.iter().map(armour)).collect()
}

pub(crate) fn type_ids() -> Vec<(Name, ItemType)> {
    let ids = WEAPONS.iter().map(|row| row.1).chain(ARMOUR.iter().map(|row| row.1));
    ids.filter_map(|id| Some((id.into(), ItemType::from_name(id)?))).collect()
}
