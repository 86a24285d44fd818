//! The rows of the item tables. Each is what one of today's Lua builders declares.

use std::collections::BTreeMap;

use watchpost_core::{dice::Dice, name::Name};

use crate::sim::{Brands, Colour, ItemKind, ItemSpec, ItemType, ResistanceId, Stat};

/// The tables that new items are rolled from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ItemTables {
    /// The item types that scripts have named by a string, as they spelt them.
    pub type_ids: Vec<(Name, ItemType)>,
    pub materials: Vec<Material>,
    /// The ids of each set's materials.
    pub material_sets: BTreeMap<Name, Vec<Name>>,
    pub designs: Vec<Design>,
    /// These are for rings and amulets.
    pub ring_enchantments: Vec<Enchantment>,
    pub armour_enchantments: Vec<Enchantment>,
    pub fixed: Vec<FixedItem>,
    pub plants: Vec<Plant>,
    pub kind_rules: Vec<(ItemKind, KindRules)>,
    pub trap_loads: Vec<TrapLoad>,
}

/// The dice for an item's figures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Figures {
    pub dv: Dice,
    pub pv: Dice,
    pub to_hit: Dice,
    /// These dice are never thrown here: their count and sides become the item's own.
    pub dice: Dice,
    pub damage: Dice,
    pub range: Dice,
}

/// The dice for what an item gives its wearer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grants {
    pub stats: Vec<(Stat, Dice)>,
    pub resistances: Vec<(ResistanceId, Dice)>,
}

/// What `Material.new` declares.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Material {
    pub id: Name,
    pub name: Name,
    pub colour: Colour,
    pub chance: i32,
    pub density: i32,
    /// This is in tenths, so 10 leaves a design's price as it is.
    pub price: i32,
    pub figures: Figures,
    pub grants: Grants,
}

/// Who has the last word on an item.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Handler {
    #[default]
    Nobody,
    /// What version 85 does for its own missiles and launchers.
    BuiltIn,
    Script(Name),
}

/// What `Template.new` declares: a sort of weapon or armour, to be made of some material.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Design {
    pub kind: ItemKind,
    pub sort: ItemType,
    pub name: Name,
    pub glyph: char,
    /// A set of materials, or a single one.
    pub made_of: Name,
    pub chance: i32,
    pub bulk: i32,
    pub price: i32,
    pub figures: Figures,
    pub skill: Option<Name>,
    /// A missile is shot by the launchers of this skill.
    pub launcher: Option<Name>,
    pub on_create: Handler,
    pub on_outfit: Handler,
}

/// What `Enchantment.new` or `ArmourEnchantment.new` declares.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Enchantment {
    pub id: Name,
    /// The enchanted item's name, with `{}` for its plain one.
    pub name: Name,
    pub chance: i32,
    /// Once drawn, it takes only if a roll from 0 to 100 is above this.
    pub rarity: i32,
    pub fits: ItemKind,
    pub worth: i32,
    pub figures: Figures,
    pub grants: Grants,
    pub brands: Brands,
}

/// What a [`FixedItem`] does not say for itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Base {
    #[default]
    Nothing,
    /// It trains this design's skill.
    Design(ItemType),
    /// It has the worth, PV, to-hit and damage of a random ring.
    Ring,
}

/// What `Item.new`, `Food.new`, `Potion.new`, `Scroll.new` or `Book.new` declares.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FixedItem {
    pub spec: ItemSpec,
    pub base: Base,
    pub grants: Grants,
    /// The id of a potion's effect, or of that of a scroll which is read in combat.
    pub effect: Option<Name>,
    /// Among those of its kind. At 0 it is made only by name.
    pub chance: i32,
}

/// What `Plant.new` declares.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plant {
    pub id: Name,
    pub kind: Name,
    pub name: Name,
    pub growing_name: Name,
    pub colour: Colour,
}

bitflags::bitflags! {
    /// What `ItemKindRules.new` declares.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct KindRules: u8 {
        const TAKES_TO_HIT = 1;
        const PRICED_BY_DICE = 2;
        const PRICED_BY_ARMOUR = 4;
        const PRICED_BY_DAMAGE = 8;
    }
}

impl KindRules {
    /// Gives a kind's rules as version 85 has them.
    pub fn stock(kind: ItemKind) -> Self {
        let protective = ItemKind::ARMOUR | ItemKind::WEAPON;
        let rows = [
            (protective | ItemKind::NECK | ItemKind::RING, Self::TAKES_TO_HIT),
            (ItemKind::HAS_DICE, Self::PRICED_BY_DICE),
            (protective, Self::PRICED_BY_ARMOUR),
            (protective - ItemKind::SHIELD, Self::PRICED_BY_DAMAGE),
        ];
        Self::among(&rows, kind)
    }

    pub(super) fn among(rows: &[(ItemKind, Self)], kind: ItemKind) -> Self {
        rows.iter().filter(|(kinds, _)| kinds.intersects(kind)).map(|&(_, rules)| rules).collect()
    }
}

/// The `Loads` and `Fills` of a `TrapRecipe.new`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct TrapLoad {
    pub trap_type: Name,
    pub kind: ItemKind,
    pub sorts: Vec<ItemType>,
    /// The least and the most.
    pub count: (i32, i32),
}
