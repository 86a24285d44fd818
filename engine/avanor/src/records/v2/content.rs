//! The tables that a world declares in format version 2.

use serde::{Deserialize, Serialize};
use watchpost_core::wpsave::v2::{Dice, Text};

use super::{Bonuses, ItemTables, Look};

pub type Classes = u128;
pub type Brands = u64;

#[derive(Serialize, Deserialize, Default)]
pub struct Content {
    pub classes: Vec<ClassRule>,
    pub resistances: Vec<Text>,
    pub brands: Vec<Brand>,
    pub modifiers: Vec<(Text, ModifierRef)>,
    pub effects: Vec<(Text, EffectRef)>,
    pub spells: Vec<(Text, SpellRef)>,
    pub combat_skills: CombatSkillsRef,
    pub trap_types: Vec<TrapType>,
    pub object_kinds: Vec<(Text, ObjectKind)>,
    pub items: ItemTables,
}

/// An empty name stands for the stock one.
#[derive(Serialize, Deserialize)]
pub struct Class {
    pub bit: Classes,
    pub name: Text,
}

#[derive(Serialize, Deserialize)]
pub struct ClassRule {
    pub class: Class,
    pub is_enemy: bool,
    pub is_folk: bool,
    pub has_no_corpse: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Brand {
    pub id: Text,
    pub bit: Brands,
    pub element: Option<u8>,
    pub slays: Classes,
    pub inflicts: Option<Text>,
    pub worth: i32,
}

/// What is built in is stored by name or by the game's number, so that it takes later corrections.
#[derive(Serialize, Deserialize)]
pub enum ModifierRef {
    Stock(Text),
    Declared(Box<Modifier>),
}

#[derive(Serialize, Deserialize)]
pub enum EffectRef {
    OfStockSpell(u8),
    Declared(Effect),
}

#[derive(Serialize, Deserialize)]
pub enum SpellRef {
    Stock(u8),
    Declared(Spell),
}

#[derive(Serialize, Deserialize)]
pub struct Modifier {
    pub id: Text,
    pub called: Text,
    pub bonuses: Bonuses,
    pub slower: i32,
    pub scale: i32,
    pub resisted_by: Option<u8>,
    pub each_turn: EachTurn,
    pub staggers: bool,
    pub holds: bool,
}

#[derive(Serialize, Deserialize)]
pub enum EachTurn {
    Nothing,
    Bleeds,
    Poisons,
    RotsBody,
    RotsStrength,
    Calls(Text),
}

#[derive(Serialize, Deserialize)]
pub struct Effect {
    pub id: Text,
    pub steps: Vec<EffectStep>,
    pub reach: Reach,
}

#[derive(Serialize, Deserialize)]
pub enum EffectStep {
    Heals(PowerDice),
    Cures(PowerDice),
    Restores(PowerDice),
    Inflicts(Text, PowerDice),
    Relieves(Text, PowerDice),
    Sustains(Text),
    Harms(Harm),
    Touches(Harm),
    Throws(Harm),
    Teleports,
}

#[derive(Serialize, Deserialize)]
pub struct PowerDice {
    pub count: i32,
    pub divisor: i32,
    pub bonus: i32,
}

#[derive(Serialize, Deserialize)]
pub struct Reach {
    pub divisor: i32,
    pub bonus: i32,
}

#[derive(Serialize, Deserialize)]
pub struct Harm {
    pub dice: PowerDice,
    pub brands: Brands,
    pub name: Text,
}

#[derive(Serialize, Deserialize)]
pub struct Spell {
    pub id: Text,
    pub name: Text,
    pub effect: EffectRef,
    pub base_cost: i32,
    pub school: u8,
    pub used_for: SpellUse,
}

#[derive(Serialize, Deserialize)]
pub enum SpellUse {
    Healing,
    Attack,
    Other,
}

#[derive(Serialize, Deserialize)]
pub struct CombatSkills {
    pub rows: Vec<CombatSkill>,
    pub unarmed: u8,
    pub shield: u8,
    pub throwing: u8,
}

#[derive(Serialize, Deserialize)]
pub struct CombatSkill {
    pub id: Text,
    pub by_level: Vec<SkillBonus>,
}

#[derive(Serialize, Deserialize)]
pub struct SkillBonus {
    pub to_hit: i64,
    pub damage: i64,
    pub reach: i64,
}

#[derive(Serialize, Deserialize)]
pub struct TrapType {
    pub id: Text,
    pub harm: TrapHarm,
    pub is_pit: bool,
}

#[derive(Serialize, Deserialize)]
pub enum TrapHarm {
    Casts(EffectRef),
    Fires { to_hit: i32 },
    Impales { to_hit: i32 },
    Hurts { dice: Dice, to_hit: i32 },
}

#[derive(Serialize, Deserialize)]
pub struct ObjectKind {
    pub name: Text,
    pub look: Look,
    pub on_run: Option<Text>,
    pub first_delay: (i32, i32),
}

#[derive(Serialize, Deserialize, Default)]
pub enum CombatSkillsRef {
    #[default]
    Stock,
    Declared(CombatSkills),
}
