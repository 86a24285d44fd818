//! Creatures in format version 3.

use serde::{Deserialize, Serialize};
use watchpost_core::wpsave::v2::{Origin, Turn};

use super::{
    AiFlags, Ailment, Cell, Classes, Controller, CreatureId, Errand, Exploring, FlagChange, Gear,
    Nature, Place, Post, Proficiency, SpellRef, Stats, Tactic,
};

/// A stored creature.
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

/// A creature's stored skills and spells.
#[derive(Serialize, Deserialize)]
pub struct Training {
    pub skills: Vec<Option<i32>>,
    pub weapons: Vec<Proficiency>,
    pub schools: Vec<i32>,
    pub spells: Vec<KnownSpell>,
    pub school_casts: Vec<(u8, i32)>,
}

/// A stored spell that a creature knows.
#[derive(Serialize, Deserialize)]
pub struct KnownSpell {
    pub spell: SpellRef,
    pub effectivity: i32,
    pub casts: i32,
}

/// A creature's stored flags, post and memories.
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
    pub route: Option<KeptRoute>,
}

/// A stored route that a creature is following.
#[derive(Serialize, Deserialize)]
pub struct KeptRoute {
    pub goal: Place,
    pub cells: Vec<Cell>,
}
