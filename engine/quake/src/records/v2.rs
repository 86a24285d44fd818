//! A Quake 2 level in format version 2.
//!
//! A record that is declared here takes the place of its namesake in version 1.

use serde::{Deserialize, Serialize};
use watchpost_core::wpsave::v1::{ActorId, Turn};

pub use super::v1::*;

#[derive(Serialize, Deserialize)]
pub struct World {
    pub level: Level,
    pub skill: Skill,
    pub classes: Vec<Class>,
    pub state: State,
}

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
}

#[derive(Serialize, Deserialize)]
pub struct Rules {
    pub rulings: Rulings,
    pub visibility_cache: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Rulings {
    Page,
    Retail,
}

#[derive(Serialize, Deserialize)]
pub struct Monster {
    pub id: ActorId,
    pub life: Life,
    pub origin: Vec3,
    pub yaw: Yaw,
    pub ideal_yaw: Yaw,
    pub physics: Physics,
    pub health: i32,
    pub flags: AiFlags,
    pub attack_state: AttackState,
    pub animation: Animation,
    pub enemy: Option<Enemy>,
    pub move_target: Option<ActorId>,
    pub has_combat_target: bool,
    pub last_sighting: Option<Vec3>,
    pub detour_goal: Option<Vec3>,
    pub strafes_left: bool,
    pub alerted_by: Option<ActorId>,
    pub timers: Timers,
    pub transition: Transition,
    pub obstacle: Option<Obstacle>,
    pub last_moved: Turn,
}

#[derive(Serialize, Deserialize)]
pub struct Physics {
    pub velocity: Vec3,
    pub on_ground: bool,
    pub may_step_off: bool,
    pub depth: Depth,
    pub breath_ends: Turn,
    pub next_gasp: Turn,
    pub next_burn: Turn,
    pub last_harm: Option<Harm>,
}

#[derive(Serialize, Deserialize)]
pub enum Depth {
    Dry,
    Feet,
    Waist,
    Head,
}

#[derive(Serialize, Deserialize)]
pub enum Harm {
    Drowning,
    Stranding,
    Slime,
    Lava,
    Entity(ActorId),
}

#[derive(Serialize, Deserialize)]
pub struct Finder {
    pub monster: ActorId,
    pub at: Turn,
}

#[derive(Serialize, Deserialize)]
pub struct TrailPoint {
    pub at: Vec3,
    pub made: Turn,
}
