//! Items and templates in format version 3.

use serde::{Deserialize, Serialize};
use watchpost_core::wpsave::v2::{Dice, Origin, Text};

use super::{
    AiFlags, BodyPart, Bonuses, Brands, Class, EffectRef, Equipment, FlagChange, ItemId, ItemKind,
    ItemTerms, ItemType, Look, Rank, Resistances, Skill, Slot, SourcedDice, SpellRef, Stats,
    WeaponSkill,
};

/// A stored stack of like items.
#[derive(Serialize, Deserialize)]
pub struct Item {
    pub id: ItemId,
    pub quantity: i32,
    pub spec: ItemSpec,
}

/// The stored properties of an item.
#[derive(Serialize, Deserialize)]
pub struct ItemSpec {
    pub name: Text,
    pub look: Look,
    pub kind: ItemKind,
    pub sort: ItemType,
    pub part: Option<BodyPart>,
    pub skill: Option<WeaponSkill>,
    pub base_worth: i32,
    pub weight: i32,
    pub dv: i32,
    pub pv: i32,
    pub to_hit: i32,
    pub range: i32,
    pub dice: Dice,
    pub brands: Brands,
    pub stats: Stats,
    pub resistances: Resistances,
    pub effect: Option<EffectRef>,
    pub launcher: Option<u8>,
    pub is_artifact: bool,
    pub is_unique: bool,
    pub content_id: Text,
    pub terms: Option<ItemTerms>,
}

/// The stored items that a creature wears and carries.
#[derive(Serialize, Deserialize)]
pub struct Gear {
    pub slots: Vec<Slot>,
    pub inventory: Vec<Item>,
    pub bonuses: Bonuses,
    pub load: i32,
    pub empty_at_birth: Vec<u64>,
    pub empty_slots_are_dead: bool,
}

/// A stored template for creatures.
#[derive(Serialize, Deserialize)]
pub struct Template {
    pub id: Text,
    pub parent: Option<Text>,
    pub origin: Option<Origin>,
    pub name: Text,
    pub look: Look,
    pub class: Class,
    pub rank: Rank,
    pub unique: bool,
    pub turn_length: Dice,
    pub speed: Option<Dice>,
    pub body: Vec<BodyPart>,
    pub equip_chance: i32,
    pub never_equip: ItemKind,
    pub flags: AiFlags,
    pub flag_history: Vec<FlagChange>,
    pub stats: Vec<SourcedDice>,
    pub resistances: Vec<Dice>,
    pub to_hit: SourcedDice,
    pub damage: SourcedDice,
    pub dv: SourcedDice,
    pub pv: SourcedDice,
    pub hp: SourcedDice,
    pub pp: SourcedDice,
    pub melee_brands: Vec<(Brands, i32)>,
    pub skills: Vec<(Skill, i32)>,
    pub spells: Vec<SpellRef>,
    pub equipment: Vec<Equipment>,
    pub never_resists: Vec<u8>,
    pub always_resists: Vec<u8>,
    pub ring_sees_invisible: bool,
    pub weight: Dice,
    pub corpse_keeps_for: Option<i32>,
    pub number: u32,
}
