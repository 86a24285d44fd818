//! Scripts, edits and the whole simulation in format version 2.

use serde::{Deserialize, Serialize};
use watchpost_core::wpsave::v2::{ActorId, Origin, Text};

use super::{
    AiFlags, CallLog, Classes, HeroOrder, Item, ItemId, LocationId, LuaEvent, Pattern, Place, Post,
    Quests, Rect, RoomDesign, Rules, ScriptError, SpawnLine, Stat, State, Tactic, Template, TileId,
    Translation,
};

pub type NamedBytes = Vec<(Text, Vec<u8>)>;

#[derive(Serialize, Deserialize)]
pub struct Sources {
    pub entry: Text,
    pub files: NamedBytes,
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
    pub spellings: NamedBytes,
    pub scenarios: Vec<Scenario>,
    pub scenario_run: Option<ScenarioRun>,
}

#[derive(Serialize, Deserialize)]
pub struct Scenario {
    pub id: Text,
    pub question: Text,
    pub setup: Text,
    pub finished: Option<Text>,
    pub report: Option<Text>,
    pub most_actions: u32,
    pub ask_every: u32,
}

#[derive(Serialize, Deserialize)]
pub struct ScenarioRun {
    pub scenario: Scenario,
    pub actions: u32,
    pub first_error: Option<ScriptError>,
    pub ending: Option<Ending>,
}

#[derive(Serialize, Deserialize)]
pub struct Ending {
    pub reason: EndReason,
    pub actions: u32,
    pub report: Option<Text>,
}

#[derive(Serialize, Deserialize)]
pub enum EndReason {
    Finished,
    OutOfActions,
    NobodyLeft,
}

#[derive(Serialize, Deserialize)]
pub struct Remark {
    pub kind: RemarkKind,
    pub subject: Text,
    pub origin: Option<Origin>,
}

#[derive(Serialize, Deserialize)]
pub enum Dialect {
    Older,
    Later,
    Current,
}

#[derive(Serialize, Deserialize)]
pub enum RemarkKind {
    Undefined,
    Unknown,
    NotSimulated,
    NotInGame,
    UnknownName,
    OffMap,
    CellTaken,
    Strayed,
    PatternOverrun,
    MissingFunction,
    NoLocation,
    MissingMember,
    UndeclaredClass,
    TooHeavy,
    RefusedScenario,
    NotATable,
    BareHandle,
    EmptyClass,
    CellTakenByChance,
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

#[derive(Serialize, Deserialize)]
pub struct Simulation {
    pub state: State,
    pub scripts: Option<(ScriptState, CallLog)>,
}
