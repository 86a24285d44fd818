//! Creatures in format version 2.

use serde::{Deserialize, Serialize};
use watchpost_core::wpsave::v2::{Dice, Origin, Text, Turn};

use super::{
    AiFlags, Brands, Cell, Class, Classes, Controller, CreatureId, Errand, FlagChange, Gear, Look,
    ModifierRef, Place, Post, Proficiency, Resistances, Spawn, SpellRef, Stats, Tactic, TileId,
};

#[derive(Serialize, Deserialize)]
pub struct Exploring {
    pub goal: Option<Place>,
    pub pause: u8,
}

#[derive(Serialize, Deserialize)]
pub struct Creature {
    pub id: CreatureId,
    pub alive: bool,
    pub place: Place,
    pub last_moved: Turn,
    pub hp: i64,
    pub pp: i64,
    pub rolled_hp: i32,
    pub rolled_pp: i32,
    pub experience: i64,
    pub level: i32,
    pub tactic: Tactic,
    pub stats: Stats,
    pub ailments: Vec<Ailment>,
    pub nature: Nature,
    pub training: Training,
    pub gear: Gear,
    pub mind: Mind,
}

#[derive(Serialize, Deserialize)]
pub struct Ailment {
    pub strength: i32,
    pub cause: Option<CreatureId>,
    pub modifier: ModifierRef,
}

#[derive(Serialize, Deserialize)]
pub struct Nature {
    pub name: Text,
    pub template: Text,
    pub group: Text,
    pub look: Look,
    pub class: Class,
    pub dv: i32,
    pub pv: i32,
    pub to_hit: i32,
    pub throwing_range: i32,
    pub dice: Dice,
    pub melee_brands: Vec<(Brands, i32)>,
    pub resistances: Resistances,
    pub stat_caps: Stats,
    pub turn_length: i32,
    pub stomach: i32,
    pub nutrition: i32,
    pub base_exp: i64,
    pub handler: Option<Text>,
    pub handles_moves: bool,
    pub spawn: Option<Spawn>,
    pub stays_on: Vec<TileId>,
    pub weight: i32,
}

#[derive(Serialize, Deserialize)]
pub struct Training {
    pub skills: Vec<Option<i32>>,
    pub weapons: Vec<Proficiency>,
    pub schools: Vec<i32>,
    pub spells: Vec<KnownSpell>,
}

#[derive(Serialize, Deserialize)]
pub struct KnownSpell {
    pub spell: SpellRef,
    pub effectivity: i32,
    pub casts: i32,
}

#[derive(Serialize, Deserialize)]
pub struct Mind {
    pub controller: Controller,
    pub flags: AiFlags,
    pub flag_history: Vec<FlagChange>,
    pub enemy_classes: Classes,
    pub post: Post,
    pub post_origin: Option<Origin>,
    pub sleep_well: u8,
    pub friends: u16,
    pub pack_centre: Cell,
    pub personal_enemies: Vec<CreatureId>,
    pub last_enemy: Option<CreatureId>,
    pub hunting: Option<Cell>,
    pub companion: Option<CreatureId>,
    pub arrived_by: Option<Place>,
    pub known_traps: Vec<Place>,
    pub errand: Option<Errand>,
    pub heads_group: bool,
    pub is_fleeing: bool,
    pub exploring: Exploring,
}
