//! Avanor's records in format version 2.
//!
//! A record that is declared here takes the place of its namesake in version 1.

use serde::{Deserialize, Serialize};
use watchpost_core::wpsave::v2::{ActorId, Text, Turn};

pub use super::v1::*;

/// A switch that is not listed is off, so one that a later release adds leaves a save as it was.
#[derive(Serialize, Deserialize)]
pub struct Rules {
    pub switches_on: Vec<Text>,
}

#[derive(Serialize, Deserialize)]
pub enum AilmentKind {
    Wound,
    Poison,
    Confusion,
    Stun,
    Heroism,
    Disease,
    SeeInvisible,
    AcidResistance,
    FireResistance,
    ColdResistance,
    PoisonResistance,
    Paralysis,
}

#[derive(Serialize, Deserialize)]
pub struct Simulation {
    pub state: State,
    pub scripts: Option<(ScriptState, CallLog)>,
}

#[derive(Serialize, Deserialize)]
pub struct State {
    pub rules: Rules,
    pub rng: u128,
    pub schedule: Schedule,
    pub actions: u64,
    pub next_guid: u32,
    pub tiles: Vec<Tile>,
    pub bestiary: Vec<(Text, Template)>,
    pub locations: Vec<Location>,
    pub generators: Vec<Generator>,
    pub creatures: Vec<Creature>,
    pub vacant: Vec<(u16, u64)>,
    pub hero_order: Option<HeroOrder>,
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
    pub kind: AilmentKind,
    pub strength: i32,
    pub cause: Option<CreatureId>,
}

#[derive(Serialize, Deserialize)]
pub struct ScriptState {
    pub sources: Sources,
    pub preset_rules: Rules,
    pub dialect: Dialect,
    pub dialect_seen: Option<Dialect>,
    pub is_loading: bool,
    pub current_location: Option<LocationId>,
    pub start: Option<(LocationId, Option<Rect>)>,
    pub pattern: Pattern,
    pub default_palette: Vec<(char, Translation)>,
    pub floors: Vec<TileId>,
    pub rooms: Vec<RoomDesign>,
    pub ways: Vec<Place>,
    pub objects: Vec<Place>,
    pub drafts: Vec<Template>,
    pub loose_items: Vec<(ItemId, Item)>,
    pub quests: Quests,
    pub switched_off: Vec<Text>,
    pub remarks: Vec<Remark>,
    pub spawn_lines: Vec<SpawnLine>,
}

#[derive(Serialize, Deserialize)]
pub enum Edit {
    World(WorldEdit),
    Console(Text),
    Fire { creature: ActorId, event: LuaEvent, other: Option<ActorId> },
}

#[derive(Serialize, Deserialize)]
pub enum WorldEdit {
    Flags(ActorId, AiFlags),
    EnemyClasses(ActorId, Classes),
    Stat(ActorId, Stat, i32),
    Hp(ActorId, i32),
    Pp(ActorId, i32),
    Tactic(ActorId, Tactic),
    Post(ActorId, Post),
    Move(ActorId, Place),
    Door(Place, bool),
    Tile(Place, TileId),
    RemoveItem(Place, ItemId),
    Rules(Rules),
    Hero(HeroOrder),
}
