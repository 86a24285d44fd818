//! Watchpost's own items, for worlds built from scripts. The game's are in its C++ code; these are
//! of the same kinds and about as heavy and strong, but they are not the same items.

use watchpost_core::{dice::Dice, rng::Rng};

use super::{BodyPart, Item, ItemKind, ItemSpec, ItemType, Look, StockSpell, WeaponSkill, World};

#[derive(Clone, Copy)]
enum Use {
    /// Dice count and sides.
    Strikes(WeaponSkill, i64, i64),
    Launches(WeaponSkill, i32),
    /// DV and PV.
    Protects(i32, i32),
    Casts(StockSpell),
    Nothing,
}

struct Entry {
    kind: ItemKind,
    sort: &'static str,
    name: &'static str,
    weight: i32,
    worth: i32,
    purpose: Use,
}

const fn entry(
    kind: ItemKind,
    sort: &'static str,
    name: &'static str,
    (weight, worth): (i32, i32),
    purpose: Use,
) -> Entry {
    Entry { kind, sort, name, weight, worth, purpose }
}

#[rustfmt::skip]
const ENTRIES: &[Entry] = {
    use {ItemKind as K, Use::{Casts, Launches, Nothing, Protects, Strikes}, WeaponSkill as W};
    &[
        entry(K::WEAPON, "DAGGER", "dirk", (25, 12), Strikes(W::Dagger, 1, 5)),
        entry(K::WEAPON, "CLUB", "cudgel", (70, 6), Strikes(W::Club, 1, 6)),
        entry(K::WEAPON, "SHORTSWORD", "hanger", (75, 35), Strikes(W::Sword, 1, 7)),
        entry(K::WEAPON, "LONGSWORD", "arming sword", (120, 70), Strikes(W::Sword, 2, 4)),
        entry(K::WEAPON, "WARAXE", "bearded axe", (140, 55), Strikes(W::Axe, 1, 9)),
        entry(K::WEAPON, "MACE", "flanged mace", (160, 45), Strikes(W::Mace, 2, 3)),
        entry(K::WEAPON, "SHORTSPEAR", "boar spear", (110, 30), Strikes(W::Polearm, 1, 8)),
        entry(K::WEAPON, "STAFF", "ash staff", (60, 8), Strikes(W::Stave, 1, 5)),
        entry(K::MISSILEW, "SHORTBOW", "hunting bow", (35, 40), Launches(W::Bow, 5)),
        entry(K::MISSILE, "ARROW", "arrow", (1, 7), Strikes(W::Throw, 1, 4)),
        entry(K::SHIELD, "SMALLSHIELD", "buckler", (70, 20), Protects(2, 0)),
        entry(K::SHIELD, "LARGESHIELD", "kite shield", (170, 50), Protects(4, 0)),
        entry(K::HAT, "CAP", "felt cap", (8, 4), Protects(1, 0)),
        entry(K::HAT, "HELMET", "kettle helm", (60, 30), Protects(0, 2)),
        entry(K::BODY, "CLOTHES", "smock", (90, 5), Protects(0, 1)),
        entry(K::BODY, "LIGHTMAIL", "padded jack", (220, 40), Protects(0, 2)),
        entry(K::BODY, "CHAINMAIL", "hauberk", (520, 140), Protects(-1, 4)),
        entry(K::CLOAK, "CLOAK", "wool mantle", (30, 10), Protects(1, 0)),
        entry(K::GLOVES, "GLOVES", "mitts", (10, 5), Protects(0, 1)),
        entry(K::BOOTS, "SOFTBOOTS", "turnshoes", (25, 8), Protects(0, 1)),
        entry(K::NECK, "AMULET", "lucky charm", (3, 60), Protects(1, 0)),
        entry(K::RING, "RING", "signet", (1, 50), Nothing),
        entry(K::LIGHTSOURCE, "TORCH", "rushlight", (10, 2), Nothing),
        entry(K::TOOL, "PICKAXE", "mattock", (110, 20), Nothing),
        entry(K::POTION, "POTION", "cure light wounds", (3, 20), Casts(StockSpell::CureLight)),
        entry(K::POTION, "POTION", "cure serious wounds", (3, 45), Casts(StockSpell::CureSerious)),
        entry(K::POTION, "POTION", "small beer", (3, 2), Nothing),
        entry(K::SCROLL, "SCROLL", "magic arrow", (2, 25), Casts(StockSpell::MagicArrow)),
        entry(K::SCROLL, "SCROLL", "accounts", (2, 3), Nothing),
        entry(K::BOOK, "BOOK", "hours", (40, 150), Nothing),
        entry(K::FOOD, "RATION", "loaf", (15, 3), Nothing),
        entry(K::FOOD, "HERB", "herb", (1, 2), Nothing),
        entry(K::GEM, "GEM", "garnet", (1, 200), Nothing),
        entry(K::MONEY, "MONEY", "gold", (0, 1), Nothing),
        entry(K::CHEST, "CHEST", "chest", (900, 50), Nothing),
    ]
};

/// An item of this kind that does nothing, with the kind's usual glyph and slot.
pub fn plain(kind: ItemKind, name: &str) -> ItemSpec {
    let (glyph, colour) = match kind {
        ItemKind::WEAPON => ('(', 7),
        ItemKind::MISSILEW | ItemKind::MISSILE => ('}', 6),
        ItemKind::POTION => ('!', 13),
        ItemKind::SCROLL | ItemKind::BOOK => ('?', 15),
        ItemKind::FOOD => ('%', 6),
        ItemKind::MONEY => ('$', 14),
        ItemKind::CHEST => ('~', 6),
        _ if kind.intersects(ItemKind::ARMOUR) => ('[', 7),
        _ => ('*', 11),
    };
    let part = BodyPart::ALL.into_iter().find(|part| part.accepts().intersects(kind));
    ItemSpec {
        name: name.into(),
        look: Look::new(glyph, colour),
        kind,
        part,
        base_worth: 1,
        weight: 1,
        ..ItemSpec::default()
    }
}

impl Entry {
    fn sort(&self) -> ItemType {
        ItemType::from_name(self.sort).unwrap_or_default()
    }

    fn roll(&self, rng: &mut Rng) -> ItemSpec {
        let mut spec = ItemSpec {
            sort: self.sort(),
            weight: self.weight,
            base_worth: self.worth,
            ..plain(self.kind, self.name)
        };
        match self.purpose {
            Use::Strikes(skill, count, sides) => {
                (spec.skill, spec.dice) =
                    (Some(skill.into()), Dice::new(count, sides, rng.below(2)));
                spec.to_hit = rng.between(0, 3);
            }
            Use::Launches(skill, range) => {
                (spec.skill, spec.range, spec.dice) =
                    (Some(skill.into()), range, Dice::new(0, 6, 1));
            }
            Use::Protects(dv, pv) => (spec.dv, spec.pv) = (dv + rng.between(0, 1), pv),
            Use::Casts(spell) => spec.effect = Some(spell.effect()),
            Use::Nothing => {}
        }
        spec
    }
}

/// An item of one of `kinds`. If the catalogue lacks `sort`, another of its kind stands in under that sort.
pub fn random_item(world: &mut World, kinds: ItemKind, sort: Option<ItemType>) -> Option<Item> {
    let mut entries: Vec<_> = ENTRIES.iter().filter(|entry| kinds.contains(entry.kind)).collect();
    if let Some(sort) = sort.filter(|&sort| entries.iter().any(|entry| entry.sort() == sort)) {
        entries.retain(|entry| entry.sort() == sort);
    }
    let entry = *world.rng().pick(&entries)?;
    let spec = ItemSpec { sort: sort.unwrap_or_else(|| entry.sort()), ..entry.roll(world.rng()) };
    let quantity =
        if spec.is(ItemKind::MISSILE | ItemKind::MONEY) { world.rng().between(5, 20) } else { 1 };
    Some(world.new_item(spec, quantity))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_has_a_sort_that_the_game_knows() {
        assert!(ENTRIES.iter().all(|entry| ItemType::from_name(entry.sort).is_some()));
    }
}
