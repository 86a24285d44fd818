//! A Quake 2 level in format version 3.
//!
//! A record that is declared here takes the place of its namesake in version 2.
//! They are frozen: their order and their types are the format, and never change.

use serde::{Deserialize, Serialize};
use watchpost_core::wpsave::v1::{ActorId, Text, Turn};

pub use super::v2::*;

/// A stored level, with its classes and its state.
#[derive(Serialize, Deserialize)]
pub struct World {
    pub level: Level,
    pub skill: Skill,
    pub classes: Vec<Class>,
    pub state: State,
    /// An older version had no state for lifts, trains or the monsters of spawners.
    pub is_migrated: bool,
}

/// The stored state of a level.
#[derive(Serialize, Deserialize)]
pub struct State {
    pub now: Turn,
    pub cursor: u64,
    pub actions: u64,
    pub rng: u128,
    pub rules: Rules,
    pub monsters: Vec<Monster>,
    pub players: Vec<Player>,
    pub next_player: ActorId,
    pub sight_client: Option<ActorId>,
    pub noises: Vec<Noise>,
    pub bolts: Vec<Bolt>,
    pub doors: Vec<DoorState>,
    pub firings: Vec<Firing>,
    pub marks: Vec<(ActorId, Marks)>,
    pub rearm: Vec<(ActorId, Turn)>,
    pub counts: Vec<(ActorId, u32)>,
    pub finder: Option<Finder>,
    pub trail: Vec<TrailPoint>,
    pub trains: Vec<TrainState>,
    pub play: Option<Play>,
}

/// The stored rules of a run.
#[derive(Serialize, Deserialize)]
pub struct Rules {
    pub rulings: Rulings,
    pub visibility_cache: bool,
}

/// A stored choice of rule set.
#[derive(Serialize, Deserialize)]
pub enum Rulings {
    Page,
    Retail,
    Packs,
    Rerelease,
}

/// The stored position of a lift or a train.
#[derive(Serialize, Deserialize)]
pub struct TrainState {
    pub shift: Vec3,
    pub corner: ActorId,
    pub has_arrived: bool,
    pub is_on: bool,
    pub leaves: Turn,
}

/// A table of a scenario, as Lua.
pub type Table = String;

/// A stored scenario in progress.
#[derive(Serialize, Deserialize)]
pub struct Play {
    pub player: Option<Table>,
    pub steps: Vec<Table>,
    pub results: Vec<(StepState, Turn)>,
    pub began: Option<Turn>,
}

/// What came of one stored step.
#[derive(Serialize, Deserialize)]
pub enum StepState {
    Pending,
    Done,
    Failed(Text),
    Stopped(Text),
}

/// A stored scenario's player and steps.
#[derive(Serialize, Deserialize)]
pub struct Casting {
    pub player: Option<Table>,
    pub steps: Vec<Table>,
}

/// A stored edit of a level's run.
#[derive(Serialize, Deserialize)]
pub enum Edit {
    AddPlayer { at: Vec3 },
    RemovePlayer { player: ActorId },
    Place { actor: ActorId, at: Vec3 },
    Walk { player: ActorId, to: Vec3 },
    Notarget { player: ActorId, on: bool },
    Disguise { player: ActorId, on: bool },
    Noise { at: Vec3, by: Option<ActorId> },
    Damage { target: ActorId, amount: i32, by: Option<ActorId> },
    Health { actor: ActorId, health: i32 },
    Flags { monster: ActorId, flags: AiFlags },
    Fire { entity: ActorId, by: Option<ActorId> },
    VisibilityCache { on: bool },
    Play(Casting),
}
