//! A world's scripts in format version 1: their text, what they set up, and the log of their calls.
//!
//! Frozen: the order and the types here are the format, and never change.

use serde::{Deserialize, Serialize};
use watchpost_core::wpsave::v1::{ActorId, Origin, Text};

use super::{Item, ItemId, LocationId, Place, Rect, Template, TileId};

pub type FunctionId = u32;
/// The bits of a 64-bit float.
pub type Number = u64;

#[derive(Serialize, Deserialize)]
pub struct Sources {
    pub entry: Text,
    pub files: Vec<(Text, Text)>,
}

#[derive(Serialize, Deserialize)]
pub struct CallLog {
    /// Each different entry, once.
    pub distinct: Vec<Entry>,
    /// Indices into `distinct`.
    pub order: Vec<u64>,
}

/// It is flat, so that reading one cannot recurse without end. A table's token gives the number of
/// keys that follow it, each with its value.
#[derive(Serialize, Deserialize)]
pub struct Value(pub Vec<Token>);

#[derive(Serialize, Deserialize)]
pub struct ScriptState {
    pub sources: Sources,
    pub preset_rules: Text,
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
pub struct Pattern {
    pub width: i32,
    pub height: i32,
    pub text: Text,
    pub palette: Vec<(char, Translation)>,
}

#[derive(Serialize, Deserialize)]
pub struct RoomDesign {
    pub weight: i32,
    pub pattern: Pattern,
    pub on_drawn: Option<FunctionId>,
}

#[derive(Serialize, Deserialize)]
pub struct Quests {
    pub statuses: Vec<(Text, i32)>,
    pub flags: Vec<(Text, i32)>,
    pub creatures: Vec<(Text, ActorId)>,
    pub stored: Vec<i32>,
}

#[derive(Serialize, Deserialize)]
pub struct Remark {
    pub kind: RemarkKind,
    pub subject: Text,
    pub origin: Option<Origin>,
}

#[derive(Serialize, Deserialize)]
pub struct SpawnLine {
    pub function: Text,
    pub origin: Option<Origin>,
    pub what: Text,
    pub location: LocationId,
    pub rect: Rect,
    pub made: u32,
    pub failed: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Handle {
    pub kind: HandleKind,
    pub id: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Call {
    pub callee: Callee,
    pub args: Vec<Value>,
}

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub function: Text,
    pub args: Vec<Value>,
    pub origin: Option<Origin>,
}

#[derive(Serialize, Deserialize)]
pub struct ScriptError {
    pub origin: Option<Origin>,
    pub message: Text,
    pub is_limit: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Dialect {
    Older,
    Later,
}

#[derive(Serialize, Deserialize)]
pub enum Translation {
    Tile(TileId),
    Function(FunctionId),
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
}

#[derive(Serialize, Deserialize)]
pub enum Entry {
    Call(Call),
    Request(Request),
    Reply(Result<Vec<Value>, ScriptError>),
    Return(Result<Option<Vec<Value>>, ScriptError>),
    Edit(u64),
}

#[derive(Serialize, Deserialize)]
pub enum Callee {
    Chunk { name: Text, text: Text },
    Typed(Text),
    Global(Text),
    Member { table: Text, name: Text },
    Function(FunctionId),
}

#[derive(Serialize, Deserialize)]
pub enum HandleKind {
    Creature,
    Mind,
    Item,
    Location,
    Object,
    Draft,
}

#[derive(Serialize, Deserialize)]
pub enum Token {
    Nil,
    Bool(bool),
    Number(Number),
    Text(Text),
    Table(u64),
    Handle(Handle),
    Function(FunctionId),
    Elided,
}
