//! The tables that a world declares in format version 3.

use serde::{Deserialize, Serialize};
use watchpost_core::wpsave::v2::{Dice, Text};

use super::{
    Brand, ClassRule, CombatSkillsRef, Harm, ItemTables, ModifierRef, ObjectKind, PowerDice, Reach,
    SpellUse,
};

/// The stored classes, spells and other things that a world declares.
#[derive(Serialize, Deserialize)]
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
    pub schools: Vec<Text>,
}

/// A stored effect, which is either a stock spell's or written out.
#[derive(Serialize, Deserialize)]
pub enum EffectRef {
    OfStockSpell(u8),
    Declared(Effect),
}

/// A stored spell, which is either a stock one or written out.
#[derive(Serialize, Deserialize)]
pub enum SpellRef {
    Stock(u8),
    Declared(Spell),
}

/// A stored effect of a spell, potion, scroll or trap.
#[derive(Serialize, Deserialize)]
pub struct Effect {
    pub id: Text,
    pub steps: Vec<EffectStep>,
    pub reach: Reach,
}

/// One stored part of an effect.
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
    Blinks,
}

/// A stored spell that a world declared.
#[derive(Serialize, Deserialize)]
pub struct Spell {
    pub id: Text,
    pub name: Text,
    pub effect: EffectRef,
    pub base_cost: i32,
    pub school: u8,
    pub used_for: SpellUse,
}

/// A stored kind of trap that a world declared.
#[derive(Serialize, Deserialize)]
pub struct TrapType {
    pub id: Text,
    pub harm: TrapHarm,
    pub is_pit: bool,
}

/// What a stored kind of trap does.
#[derive(Serialize, Deserialize)]
pub enum TrapHarm {
    Casts(EffectRef),
    Fires { to_hit: i32 },
    Impales { to_hit: i32 },
    Hurts { dice: Dice, to_hit: i32 },
}
