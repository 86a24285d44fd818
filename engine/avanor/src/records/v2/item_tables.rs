//! The item tables that a world declares.

use serde::{Deserialize, Serialize};
use watchpost_core::wpsave::v2::{Dice, Text};

use super::{Brands, ItemKind, ItemSpec, ItemType};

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

#[derive(Serialize, Deserialize)]
pub struct Figures {
    pub dv: Dice,
    pub pv: Dice,
    pub to_hit: Dice,
    pub dice: Dice,
    pub damage: Dice,
    pub range: Dice,
}

#[derive(Serialize, Deserialize)]
pub struct Grants {
    pub stats: Vec<(u8, Dice)>,
    pub resistances: Vec<(u8, Dice)>,
}

#[derive(Serialize, Deserialize)]
pub struct Material {
    pub id: Text,
    pub name: Text,
    pub colour: u8,
    pub chance: i32,
    pub density: i32,
    pub price: i32,
    pub figures: Figures,
    pub grants: Grants,
}

#[derive(Serialize, Deserialize)]
pub enum Handler {
    Nobody,
    BuiltIn,
    Script(Text),
}

#[derive(Serialize, Deserialize)]
pub struct Design {
    pub kind: ItemKind,
    pub sort: ItemType,
    pub name: Text,
    pub glyph: char,
    pub made_of: Text,
    pub chance: i32,
    pub bulk: i32,
    pub price: i32,
    pub figures: Figures,
    pub skill: Option<Text>,
    pub launcher: Option<Text>,
    pub on_create: Handler,
    pub on_outfit: Handler,
}

#[derive(Serialize, Deserialize)]
pub struct Enchantment {
    pub id: Text,
    pub name: Text,
    pub chance: i32,
    pub rarity: i32,
    pub fits: ItemKind,
    pub worth: i32,
    pub figures: Figures,
    pub grants: Grants,
    pub brands: Brands,
}

#[derive(Serialize, Deserialize)]
pub enum Base {
    Nothing,
    Design(ItemType),
    Ring,
}

#[derive(Serialize, Deserialize)]
pub struct FixedItem {
    pub spec: ItemSpec,
    pub base: Base,
    pub grants: Grants,
    pub effect: Option<Text>,
    pub chance: i32,
}

#[derive(Serialize, Deserialize)]
pub struct Plant {
    pub id: Text,
    pub kind: Text,
    pub name: Text,
    pub growing_name: Text,
    pub colour: u8,
}

#[derive(Serialize, Deserialize)]
pub struct TrapLoad {
    pub trap_type: Text,
    pub kind: ItemKind,
    pub sorts: Vec<ItemType>,
    pub count: (i32, i32),
}
