//! A world and its maps in format version 2.

use serde::{Deserialize, Serialize};
use watchpost_core::wpsave::v2::{ActorId, Origin, Text, Turn, Who};

use super::{
    Cell, Classes, Content, Corpse, Creature, CreatureId, HeroOrder, Item, ItemKind, LocationId,
    Look, Movability, Place, Rank, Rect, Slope, Template, TileId, Timer, TrapKind, TrapType,
};

/// A switch that is not listed is off, so one that a later release adds leaves a save as it was.
#[derive(Serialize, Deserialize)]
pub struct Rules {
    pub switches_on: Vec<Text>,
}

#[derive(Serialize, Deserialize)]
pub struct Hazard {
    pub radiates: Option<Text>,
    pub reach: u8,
    pub power: i32,
    pub spits: Option<Text>,
    pub spit_one_in: i32,
    pub spit_range: i32,
}

#[derive(Serialize, Deserialize)]
pub struct Below {
    pub location: LocationId,
    pub window: Rect,
}

#[derive(Serialize, Deserialize)]
pub struct ObjectScript {
    pub kind: Text,
    pub numbers: Vec<(Text, i32)>,
    pub texts: Vec<(Text, Text)>,
}

#[derive(Serialize, Deserialize)]
pub struct Death {
    pub who: Who,
    pub template: Text,
    pub turn: Turn,
    pub place: Place,
    pub killer: Option<Who>,
    pub cause: DeathCause,
}

#[derive(Serialize, Deserialize)]
pub enum DeathCause {
    Melee,
    Missile(Text),
    Trap(Text),
    Ailment(Text),
    Ground(Text),
    Script(Text),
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
    pub untried_save: Option<u16>,
    pub hero_order: Option<HeroOrder>,
    pub content: Content,
    pub deaths: Vec<Death>,
    pub corpses: Vec<Corpse>,
}

#[derive(Serialize, Deserialize)]
pub struct Schedule {
    pub time: u64,
    pub slices: Vec<Vec<Due>>,
}

#[derive(Serialize, Deserialize)]
pub struct Due {
    pub runner: Runner,
    pub wait: i32,
}

#[derive(Serialize, Deserialize)]
pub struct Generator {
    pub location: LocationId,
    pub classes: Classes,
    pub highest_rank: Rank,
    pub cap_per_class: i32,
    pub period: i32,
    pub area: Option<Rect>,
    pub born_on: Vec<TileId>,
    pub stays_on: Vec<TileId>,
    pub origin: Option<Origin>,
}

#[derive(Serialize, Deserialize)]
pub struct Tile {
    pub id: Text,
    pub look: Look,
    pub movability: Movability,
    pub opaque: bool,
    pub is_cover: bool,
    pub is_fertile: bool,
    pub digs_into: Option<Text>,
    pub hazard: Option<Hazard>,
}

#[derive(Serialize, Deserialize)]
pub struct Location {
    pub id: Text,
    pub title: Text,
    pub width: u16,
    pub height: u16,
    pub open_to_wanderers: bool,
    pub tiles: Vec<TileId>,
    pub features: Vec<(Cell, Feature)>,
    pub piles: Vec<(Cell, Vec<Item>)>,
    pub areas: Vec<Area>,
    pub timer: Option<Timer>,
    pub below: Option<Below>,
    pub default_floor: Option<TileId>,
    pub explored: Vec<(Text, Vec<u64>)>,
}

#[derive(Serialize, Deserialize)]
pub struct Feature {
    pub kind: FeatureKind,
    pub name: Text,
    pub look: Look,
    pub origin: Option<Origin>,
    pub script: Option<ObjectScript>,
}

#[derive(Serialize, Deserialize)]
pub struct Trap {
    pub kind: TrapKind,
    pub level: i32,
    pub ammunition: Option<Item>,
    pub seen_by_hero: bool,
    pub victim: Option<ActorId>,
    pub uses_left: i32,
    pub declared: Option<TrapType>,
    pub was_loaded: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Area {
    pub rect: Rect,
    pub kind: AreaKind,
}

#[derive(Serialize, Deserialize)]
pub enum Runner {
    Creature(CreatureId),
    Generator(u32),
    Timer(LocationId),
    Object(Place),
}

#[derive(Serialize, Deserialize)]
#[expect(
    clippy::large_enum_variant,
    reason = "a record lives only while a file is read or written"
)]
pub enum FeatureKind {
    Door { open: bool },
    Stairs { slope: Slope, to: Place },
    Teleport { to: Place },
    Trap(Trap),
    Plant { harvests: i32 },
    Scenery,
}

#[derive(Serialize, Deserialize)]
pub enum AreaKind {
    Shop {
        keeper: Option<ActorId>,
        stock: ItemKind,
        worth: Option<(i32, i32)>,
        handler: Option<Text>,
    },
    Event {
        function: Text,
    },
}
