//! Version 85's artifacts and tools, which scripts make by name.

use watchpost_core::dice::Dice;

use super::{grants, spaced};
use crate::sim::{Base, Brands, FixedItem, ItemKind as K, ItemSpec, ItemType};

const FIVE_WARDS: &str = "poison:0d0+100 stun:0d0+100 confuse:0d0+100 fire:0d0+100 cold:0d0+100";
const ROYAL_WARDS: &str =
    "stun:0d0+100 confuse:0d0+100 fire:0d0+100 cold:0d0+100 acid:0d0+100 see_invisible:0d0+20";
const CROWN_STATS: &str = "St:0d0+5 Dx:0d0+5 To:0d0+5 Wi:0d0+5 Ma:0d0+5";
const HOLY: Brands = Brands::FIRE.union(Brands::COLD).union(Brands::DEMONSLAYER);
const PLAIN: Brands = Brands::empty();

/// Id, kind and type; weight, worth, DV, PV and to-hit; dice; brands; stats; resistances.
type Row = (&'static str, K, &'static str, [i32; 5], [i64; 3], Brands, &'static str, &'static str);

#[rustfmt::skip]
const ROWS: &[Row] = &[
    ("glamdring", K::WEAPON, "broad_sword", [700, 2000, 0, 0, 12], [4, 5, 10], HOLY, "St:0d0+10 Dx:0d0+10 To:0d0+10", FIVE_WARDS),
    ("death_hack", K::WEAPON, "long_dagger", [70, 500, 0, 0, 6], [2, 3, 12], HOLY.difference(Brands::FIRE), "", ""),
    ("avanor_defender", K::WEAPON, "long_sword", [110, 3000, 0, 0, 18], [4, 4, 15], HOLY, "St:0d0+10 To:0d0+10", FIVE_WARDS),
    ("avanor_scepter", K::WEAPON, "club", [400, 12_000, 0, 0, 8], [1, 12, 10], HOLY, "St:0d0+16",
        "stun:0d0+100 confuse:0d0+100 fire:0d0+100 cold:0d0+100 see_invisible:0d0+20"),
    ("torin_axe", K::WEAPON, "great_axe", [1200, 12_000, 0, 0, 8], [2, 8, 5], Brands::COLD, "To:0d0+11",
        "stun:0d0+100 confuse:0d0+100 see_invisible:0d0+20"),
    ("black_club", K::WEAPON, "club", [8000, 10_000, -10, 0, -15], [2, 20, 0], Brands::FIRE, "", "fire:0d0+50"),
    ("torin_shield", K::SHIELD, "medium_shield", [100, 8000, 12, 2, 0], [0; 3], PLAIN, "To:0d0+5", ROYAL_WARDS),
    ("avanor_crown", K::HAT, "cap", [100, 8000, 2, 2, 0], [0; 3], PLAIN, CROWN_STATS, ROYAL_WARDS),
    ("dwarf_crown", K::HAT, "cap", [100, 8000, 2, 2, 0], [0; 3], PLAIN, CROWN_STATS, ROYAL_WARDS),
    ("avanor_mitre", K::HAT, "cap", [100, 8000, 3, 2, 0], [0; 3], PLAIN, "Wi:0d0+10", ROYAL_WARDS),
    ("forest_brother_cloak", K::CLOAK, "forest_brother_cloak", [20, 100, 3, 1, 0], [0; 3], PLAIN, "", "poison:0d0+20 stun:0d0+20"),
    ("great_elemental_ring", K::RING, "ring", [3, 0, 0, 0, 0], [0; 3], PLAIN, "Wi:0d0+5",
        "fire:0d0+80 cold:0d0+80 acid:0d0+80 see_invisible:0d0+20"),
    ("ancient_machine_part", K::TOOL, "ancient_machine_part", [15, 1000, 0, 0, 0], [0; 3], PLAIN, "", ""),
    ("cooking_set", K::TOOL, "cooking_set", [100, 150, 0, 0, 0], [0; 3], PLAIN, "", ""),
    ("alchemy_set", K::TOOL, "alchemy_set", [100, 150, 0, 0, 0], [0; 3], PLAIN, "", ""),
    ("pickaxe", K::TOOL, "pickaxe", [100, 150, 0, 0, 0], [1, 10, 0], PLAIN, "", ""),
    ("eye_of_raa", K::TOOL, "eye_of_raa", [100, 150, 0, 0, 0], [1, 10, 0], PLAIN, "Ma:0d0+10 Wi:0d0+10", "air:0d0+100"),
];

pub(super) fn named() -> impl Iterator<Item = FixedItem> {
    ROWS.iter().map(
        |&(id, kind, sort, figures, [count, sides, bonus], brands, stats, resistances)| {
            let [weight, base_worth, dv, pv, to_hit] = figures;
            let sort = ItemType::from_name(sort).unwrap_or_default();
            let plain = ItemSpec::plain(kind, &spaced(id));
            let part = if id == "ancient_machine_part" { None } else { plain.part };
            let spec = ItemSpec {
                content_id: id.into(),
                sort,
                part,
                weight,
                base_worth,
                dv,
                pv,
                to_hit,
                dice: Dice::new(count, sides, bonus),
                brands,
                is_unique: kind != K::TOOL,
                ..plain
            };
            let base = if kind == K::RING { Base::Ring } else { Base::Design(sort) };
            FixedItem { spec, base, grants: grants(stats, resistances), ..FixedItem::default() }
        },
    )
}
