//! Scripts and the whole simulation in format version 3.

use serde::{Deserialize, Serialize};
use watchpost_core::wpsave::v2::{Origin, Text};

use super::{
    CallLog, Dialect, Item, ItemId, LocationId, NamedBytes, Pattern, Place, Quests, Rect,
    RoomDesign, Rules, Scenario, ScenarioRun, Sources, SpawnLine, State, Template, TileId,
    Translation,
};

/// What the scripts have set up outside Lua and the world, as it is stored.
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

/// A stored remark on a script.
#[derive(Serialize, Deserialize)]
pub struct Remark {
    pub kind: RemarkKind,
    pub subject: Text,
    pub origin: Option<Origin>,
}

/// What sort of oddity a stored remark is about.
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
    Undeclared,
    TooManyPlaces,
    PreventsNothing,
    NumberFromTimer,
}

/// A stored world, with its scripts if it has any.
#[derive(Serialize, Deserialize)]
pub struct Simulation {
    pub state: State,
    pub scripts: Option<(ScriptState, CallLog)>,
    /// How many of the first entries of the call log were written in an earlier version.
    pub inherited_entries: u64,
}
