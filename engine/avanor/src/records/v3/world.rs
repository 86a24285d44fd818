//! A world and its maps in format version 3.

use serde::{Deserialize, Serialize};
use watchpost_core::wpsave::v2::{ActorId, Origin, Text};

use super::{
    Area, Below, Cell, Content, Corpse, Crafts, Creature, Death, Generator, Item, Look,
    ObjectScript, Place, Play, Rules, Schedule, Slope, Template, Tile, TileId, Timer, TrapKind,
    TrapType, Uses,
};

/// The stored state of a world.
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
    pub play: Option<Play>,
    pub content: Content,
    pub deaths: Vec<Death>,
    pub corpses: Vec<Corpse>,
    pub uses: Uses,
    pub crafts: Crafts,
}

/// A stored location.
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

/// A stored object on a map.
#[derive(Serialize, Deserialize)]
pub struct Feature {
    pub kind: FeatureKind,
    pub name: Text,
    pub look: Look,
    pub origin: Option<Origin>,
    pub script: Option<ObjectScript>,
}

/// A stored trap.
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

/// What sort of object a stored one is.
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
