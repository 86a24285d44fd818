//! Version 85's potions, scrolls, books and rations.

use super::spaced;
use crate::sim::{FixedItem, ItemKind, ItemSpec, ItemType};

/// Id, chance and worth, in the order of the game's numbers.
#[rustfmt::skip]
const POTIONS: &[(&str, i32, i32)] = &[
    ("water", 100, 1), ("apple_juice", 95, 2), ("orange_juice", 95, 3), ("healing", 10, 200),
    ("cure_light_wounds", 80, 15), ("cure_serious_wounds", 70, 40), ("cure_critical_wounds", 40, 60),
    ("cure_mortal_wounds", 20, 100), ("power", 80, 15), ("restoration", 5, 400),
    ("gain_strength", 10, 1000), ("gain_willpower", 10, 1000), ("gain_mana", 10, 1000),
    ("gain_toughness", 10, 1000), ("gain_dexterity", 10, 1000), ("cure_poison", 80, 25),
    ("poison", 150, 5), ("bleeding", 300, 1), ("disease", 200, 1), ("cure_disease", 50, 50),
    ("heroism", 75, 20), ("see_invisible", 30, 30), ("weakness", 70, 5), ("clumsiness", 70, 5),
    ("death", 1, 5), ("satiation", 50, 15), ("starvation", 40, 15), ("boost_speed", 30, 100),
    ("slowness", 150, 2), ("acid_resistance", 35, 70), ("fire_resistance", 45, 50),
    ("cold_resistance", 45, 50), ("poison_resistance", 40, 50),
];

/// Those that the AI reads in a fight.
#[rustfmt::skip]
const ATTACK_SCROLLS: &[(&str, i32, i32)] = &[
    ("magic_arrow", 200, 15), ("fire_bolt", 60, 50), ("ice_bolt", 60, 50),
    ("lightning_bolt", 20, 100), ("acid_bolt", 15, 150),
];

#[rustfmt::skip]
const OTHER_SCROLLS: &[(&str, i32, i32)] = &[
    ("healing", 10, 200), ("burning_hands", 100, 20), ("ice_touch", 100, 20), ("heroism", 100, 25),
    ("power", 100, 15), ("identify", 30, 100), ("summon_monster", 100, 10), ("create_item", 25, 200),
    ("cure_disease", 100, 40), ("cure_poison", 100, 40), ("blink", 30, 70),
    ("self_knowledge", 10, 150), ("see_invisible", 50, 40), ("recipe", 25, 30),
];

/// Spell and chance.
#[rustfmt::skip]
const BOOKS: &[(&str, i32)] = &[
    ("burning_hands", 100), ("ice_touch", 100), ("cure_light_wounds", 150), ("drain_life", 70),
    ("identify", 20), ("magic_arrow", 200), ("fire_bolt", 50), ("ice_bolt", 50),
    ("lightning_bolt", 20), ("acid_bolt", 10), ("cure_disease", 60), ("cure_poison", 80),
    ("blink", 15), ("self_knowledge", 5),
];

/// Id, chance, worth and weight.
#[rustfmt::skip]
const FOODS: &[(&str, i32, i32, i32)] = &[
    ("large_ration", 1, 5, 100), ("ration", 1, 3, 70), ("small_ration", 1, 1, 40),
    ("elvish_waybread", 1, 15, 15), ("bone", 0, 1, 5), ("rat_tail", 0, 100, 3), ("bat_wing", 0, 100, 2),
];

impl FixedItem {
    fn of(
        kind: ItemKind,
        sort: ItemType,
        weight: i32,
        (id, chance, base_worth): (&str, i32, i32),
    ) -> Self {
        let spec = ItemSpec {
            content_id: id.into(),
            sort,
            weight,
            base_worth,
            ..ItemSpec::plain(kind, &spaced(id))
        };
        Self { spec, chance, ..Self::default() }
    }

    pub(crate) fn potion(id: &str, chance: i32, worth: i32) -> Self {
        Self::of(ItemKind::POTION, ItemType::POTION, 3, (id, chance, worth))
    }

    pub fn scroll(id: &str, chance: i32, worth: i32) -> Self {
        Self::of(ItemKind::SCROLL, ItemType::SCROLL, 2, (id, chance, worth))
    }

    /// The rarer a book is, the more it is worth.
    pub(crate) fn book(spell: &str, chance: i32) -> Self {
        Self::of(ItemKind::BOOK, ItemType::BOOK, 100, (spell, chance, 20_000 / chance.max(1)))
    }
}

pub(super) fn goods() -> impl Iterator<Item = FixedItem> {
    let potions = POTIONS.iter().map(|&(id, chance, worth)| FixedItem {
        effect: Some(if id == "healing" { "heal" } else { id }.into()),
        ..FixedItem::potion(id, chance, worth)
    });
    let attacks = ATTACK_SCROLLS.iter().map(|&(id, chance, worth)| FixedItem {
        effect: Some(id.into()),
        ..FixedItem::scroll(id, chance, worth)
    });
    let scrolls =
        OTHER_SCROLLS.iter().map(|&(id, chance, worth)| FixedItem::scroll(id, chance, worth));
    let books = BOOKS.iter().map(|&(spell, chance)| FixedItem::book(spell, chance));
    let foods = FOODS.iter().map(|&(id, chance, worth, weight)| {
        FixedItem::of(
            ItemKind::FOOD,
            ItemType::from_name(id).unwrap_or_default(),
            weight,
            (id, chance, worth),
        )
    });
    potions.chain(attacks).chain(scrolls).chain(books).chain(foods)
}
