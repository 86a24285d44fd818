//! A Quake 2 level in format version 1. It holds the brushes and the classes, and needs no other file.
//!
//! Frozen: the order and the types here are the format, and never change.

use serde::{Deserialize, Serialize};
use watchpost_core::wpsave::v1::{ActorId, Text, Turn};

/// A breakpoint holds a position in this list.
pub const CHOICES: &[&str] = &["IDLE", "SEARCH", "COMBAT", "PAIN", "DEATH"];

pub type AiFlags = u32;
pub type Contents = u32;
pub type Marks = u8;
pub type Skill = u8;
pub type Traits = u8;
pub type Vec3 = Vec<f64>;
pub type Yaw = u16;

#[derive(Serialize, Deserialize)]
pub struct World {
    pub level: Level,
    pub skill: Skill,
    pub classes: Vec<Class>,
    pub state: State,
}

#[derive(Serialize, Deserialize)]
pub struct Brush {
    pub planes: Vec<Plane>,
    pub contents: Contents,
    pub source: BrushSource,
}

#[derive(Serialize, Deserialize)]
pub struct Level {
    pub file: Text,
    pub entities: Vec<Entity>,
    pub geometry: Option<Geometry>,
    pub notes: Vec<Text>,
}

#[derive(Serialize, Deserialize)]
pub struct Entity {
    pub pairs: Vec<(Text, Text)>,
    pub line: u32,
    pub omitted: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Geometry {
    pub file: Text,
    pub brushes: Vec<Brush>,
    pub models: Vec<Model>,
}

#[derive(Serialize, Deserialize)]
pub struct Model {
    pub brushes: (u64, u64),
    pub anchor: Vec3,
}

#[derive(Serialize, Deserialize)]
pub struct Plane {
    pub normal: Vec3,
    pub distance: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

#[derive(Serialize, Deserialize)]
pub struct Class {
    pub name: Text,
    pub health: i32,
    pub gib_health: i32,
    pub hull: Bounds,
    pub view_height: f64,
    pub yaw_speed: f64,
    pub scale: f64,
    pub locomotion: Locomotion,
    pub flags: AiFlags,
    pub traits: Traits,
    pub own_check: Option<OwnAttackCheck>,
    pub muzzle: Vec3,
    pub bolt_damage: i32,
    pub bolt_speed: f64,
    pub melee_damage: i32,
    pub moves: Vec<Vec<Move>>,
}

#[derive(Serialize, Deserialize)]
pub struct OwnAttackCheck {
    pub within: f64,
    pub percent: i64,
}

#[derive(Serialize, Deserialize)]
pub struct Move {
    pub frames: Vec<Frame>,
    pub ending: Ending,
    pub loop_from: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Frame {
    pub ai: Ai,
    pub distance: f64,
    pub action: Option<Action>,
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
}

#[derive(Serialize, Deserialize)]
pub struct Rules {
    pub rulings: Rulings,
    pub visibility_cache: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Monster {
    pub id: ActorId,
    pub life: Life,
    pub origin: Vec3,
    pub yaw: Yaw,
    pub ideal_yaw: Yaw,
    pub fall_speed: u16,
    pub health: i32,
    pub flags: AiFlags,
    pub attack_state: AttackState,
    pub animation: Animation,
    pub enemy: Option<Enemy>,
    pub move_target: Option<ActorId>,
    pub has_combat_target: bool,
    pub last_sighting: Option<Vec3>,
    pub alerted_by: Option<ActorId>,
    pub timers: Timers,
    pub transition: Transition,
    pub obstacle: Option<Obstacle>,
    pub last_moved: Turn,
}

#[derive(Serialize, Deserialize)]
pub struct Animation {
    pub activity: Activity,
    pub variant: u64,
    pub frame: Option<u64>,
    pub next_frame: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub struct Timers {
    pub pause: Option<Turn>,
    pub search: Turn,
    pub trail: Turn,
    pub pain_debounce: Turn,
    pub attack_ready: Turn,
    pub next_look: Turn,
    pub burst_end: Turn,
}

#[derive(Serialize, Deserialize)]
pub struct Transition {
    pub from: Mode,
    pub to: Mode,
    pub at: Turn,
    pub cause: Cause,
    pub other: Option<ActorId>,
}

#[derive(Serialize, Deserialize)]
pub struct Noise {
    pub at: Vec3,
    pub made: Turn,
    pub by: Option<ActorId>,
}

#[derive(Serialize, Deserialize)]
pub struct Player {
    pub id: ActorId,
    pub origin: Vec3,
    pub yaw: Yaw,
    pub fall_speed: u16,
    pub health: i32,
    pub notarget: bool,
    pub disguised: bool,
    pub walking_to: Option<Vec3>,
    pub last_moved: Turn,
}

#[derive(Serialize, Deserialize)]
pub struct Bolt {
    pub shooter: ActorId,
    pub origin: Vec3,
    pub velocity: Vec3,
    pub damage: i32,
    pub expires: Turn,
}

#[derive(Serialize, Deserialize)]
pub struct DoorState {
    pub progress: u64,
    pub opening: bool,
    pub closes: Option<Turn>,
}

#[derive(Serialize, Deserialize)]
pub struct Firing {
    pub due: Turn,
    pub source: ActorId,
    pub on_arrival: bool,
    pub activator: Option<ActorId>,
}

#[derive(Serialize, Deserialize)]
pub enum BrushSource {
    Map { entity: u32, index: u32, line: u32 },
    Bsp { index: u32 },
}

#[derive(Serialize, Deserialize)]
pub enum Activity {
    Stand,
    Walk,
    Run,
    Attack,
    Melee,
    Pain,
    Die,
}

#[derive(Serialize, Deserialize)]
pub enum Ai {
    Stand,
    Walk,
    Run,
    Charge,
    Move,
}

#[derive(Serialize, Deserialize)]
pub enum Action {
    Fire,
    Burst,
    Strike,
    FireOrStrike,
    MostlyRestart,
    Duck,
    Rise,
}

#[derive(Serialize, Deserialize)]
pub enum Locomotion {
    Walk,
    Fly,
    Swim,
    Fixed,
}

#[derive(Serialize, Deserialize)]
pub enum Ending {
    Loop,
    Resume,
    Corpse,
}

#[derive(Serialize, Deserialize)]
pub enum Rulings {
    Page,
}

#[derive(Serialize, Deserialize)]
pub enum Life {
    Unspawned,
    Arriving,
    Alive,
    Dying,
    Corpse,
    Gibbed,
    Removed,
}

#[derive(Serialize, Deserialize)]
pub enum Mode {
    Idle,
    Search,
    Combat,
    Pain,
    Death,
}

#[derive(Serialize, Deserialize)]
pub enum AttackState {
    Straight,
    Sliding,
    Melee,
    Missile,
}

#[derive(Serialize, Deserialize)]
pub enum Enemy {
    Actor(ActorId),
    Noise(Noise),
}

#[derive(Serialize, Deserialize)]
pub enum Cause {
    Spawned,
    Saw,
    Heard,
    Alerted,
    Triggered,
    Hurt,
    LostSight,
    SawAgain,
    GaveUp,
    EnemyGone,
    NoiseFaded,
    Recovered,
    Killed,
    Gibbed,
    Edited,
}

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
}

#[derive(Serialize, Deserialize)]
pub enum Obstacle {
    Solid(Blocker),
    Embedded(Blocker),
    Ledge,
    BadFooting,
    Liquid,
    Dry,
    MidAir,
}

#[derive(Serialize, Deserialize)]
pub enum Blocker {
    Brush { index: u32, owner: ActorId },
    Body(ActorId),
}
