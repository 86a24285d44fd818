//! The tables of items in format version 3.

use serde::{Deserialize, Serialize};
use watchpost_core::wpsave::v2::Text;

use super::{
    Base, Design, Enchantment, Grants, ItemKind, ItemSpec, ItemType, Material, Plant, TrapLoad,
};

/// The stored tables that new items are rolled from.
#[derive(Default, Serialize, Deserialize)]
pub struct ItemTables {
    pub type_ids: Vec<(Text, ItemType)>,
    pub materials: Vec<Material>,
    pub material_sets: Vec<(Text, Vec<Text>)>,
    pub designs: Vec<Design>,
    pub ring_enchantments: Vec<Enchantment>,
    pub armour_enchantments: Vec<Enchantment>,
    pub fixed: Vec<FixedItem>,
    pub plants: Vec<Plant>,
    pub kind_rules: Vec<(ItemKind, u8)>,
    pub trap_loads: Vec<TrapLoad>,
}

/// A stored item that a world declared whole.
#[derive(Serialize, Deserialize)]
pub struct FixedItem {
    pub spec: ItemSpec,
    pub base: Base,
    pub grants: Grants,
    pub effect: Option<Text>,
    pub chance: i32,
}
