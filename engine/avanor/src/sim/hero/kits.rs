//! What a new hero wears and carries, as in version 85.

use std::ops::RangeInclusive;

use watchpost_core::rng::Rng;

use super::{Profession, Race};
use crate::sim::ItemKind;

/// The types of item that he wears besides his clothes. A weapon goes in the first hand.
pub(super) fn worn(race: Race, profession: Profession) -> &'static str {
    use Profession::{Alchemist, Archer, Bard, Cleric, Paladin, Ranger, Warrior, Wizard};
    use Race::{Dwarf, Gnome, HalfElf, HalfOrc, Halfling, HighElf, Human};
    match (profession, race) {
        (Warrior, Human) => "long_sword small_shield",
        (Warrior, HalfElf) => "rapier sandals",
        (Warrior, HighElf) => "rapier light_cloak sandals",
        (Warrior, Halfling) => "short_sword light_cloak light_boots",
        (Warrior, HalfOrc) => "orcish_axe medium_shield",
        (Warrior, Dwarf) => "battle_axe medium_shield",
        (Warrior, Gnome) => "war_axe small_shield",
        (Archer | Ranger, Human) => "crossbow quarrel dagger",
        (Archer | Ranger, HalfElf) => "long_bow arrow dagger sandals",
        (Archer | Ranger, HighElf) => "long_bow arrow rapier light_cloak sandals",
        (Archer, Halfling) => "sling sling_bullet light_cloak light_boots",
        (Ranger, Halfling) => "sling sling_bullet long_dagger light_cloak light_boots",
        (Archer | Ranger, HalfOrc) => "heavy_crossbow quarrel orcish_dagger",
        (Archer | Ranger, Dwarf) => "heavy_crossbow quarrel war_axe",
        (Archer | Ranger, Gnome) => "light_crossbow quarrel war_axe",
        (Wizard, _) => "staff",
        (Cleric, _) => "mace small_shield",
        (Paladin, _) => "mace large_shield",
        (Alchemist, _) => "dagger",
        (Bard, _) => "club",
    }
}

/// What an item of the kit may be worth.
pub(super) fn worth(profession: Profession, id: &str) -> RangeInclusive<i64> {
    use Profession::{Alchemist, Bard, Cleric, Paladin};
    match (id, profession) {
        ("sandals", _) => 1..=20,
        ("light_boots", _) => 1..=40,
        ("light_cloak", _) => 1..=50,
        ("clothes" | "robe", _) => 1..=100,
        (_, Cleric | Paladin | Alchemist | Bard) => 10..=150,
        _ => 1..=100,
    }
}

/// The kind and the id of each thing in his pack. An empty id stands for any of its kind.
pub(super) fn carried(profession: Profession, rng: &mut Rng) -> Vec<(ItemKind, &'static str)> {
    let [potion, scroll, book] = [ItemKind::POTION, ItemKind::SCROLL, ItemKind::BOOK];
    let cure = (potion, "cure_light_wounds");
    let mut bolt = |kind| (kind, if rng.chance(1, 2) { "fire_bolt" } else { "ice_bolt" });
    let mut pack = match profession {
        Profession::Warrior => vec![cure, (potion, "heroism")],
        Profession::Wizard => {
            vec![(potion, "power"), bolt(scroll), bolt(scroll), bolt(book), (book, "")]
        }
        Profession::Archer | Profession::Bard => vec![cure],
        Profession::Ranger => vec![cure, (book, "magic_arrow")],
        Profession::Cleric | Profession::Paladin => {
            vec![cure, (scroll, "blink"), (scroll, "heroism")]
        }
        Profession::Alchemist => vec![
            cure,
            (scroll, "blink"),
            (scroll, "recipe"),
            (scroll, "recipe"),
            (potion, "orange_juice"),
            (potion, "apple_juice"),
            (potion, "water"),
            (ItemKind::TOOL, "alchemy_set"),
        ],
    };
    pack.push((ItemKind::FOOD, "ration"));
    pack
}
