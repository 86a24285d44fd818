//! The log of the scripts' calls in format version 3.

use serde::{Deserialize, Serialize};
use watchpost_core::wpsave::v2::{Origin, Text};

use super::{Callee, FunctionId, Number, ScriptError};

/// The stored calls between the scripts and the world.
#[derive(Serialize, Deserialize)]
pub struct CallLog {
    /// Each different entry, once.
    pub distinct: Vec<Entry>,
    /// Indices into `distinct`.
    pub order: Vec<u64>,
}

/// One stored message of the call log.
#[derive(Serialize, Deserialize)]
pub enum Entry {
    Call(Call),
    Request(Request),
    Reply(Result<Vec<Value>, ScriptError>),
    Return(Result<Option<Vec<Value>>, ScriptError>),
    Edit(u64),
}

/// A stored call from the world to a script.
#[derive(Serialize, Deserialize)]
pub struct Call {
    pub callee: Callee,
    pub args: Vec<Value>,
}

/// A stored call from a script to the world.
#[derive(Serialize, Deserialize)]
pub struct Request {
    pub function: Text,
    pub args: Vec<Value>,
    pub origin: Option<Origin>,
}

/// Flat, as in version 1.
#[derive(Serialize, Deserialize)]
pub struct Value(pub Vec<Token>);

/// One piece of a stored Lua value.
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
    Bytes(Vec<u8>),
}

/// A stored reference from Lua to something in the world.
#[derive(Serialize, Deserialize)]
pub struct Handle {
    pub kind: HandleKind,
    pub id: u32,
}

/// What a stored handle refers to.
#[derive(Serialize, Deserialize)]
pub enum HandleKind {
    Creature,
    Mind,
    Item,
    Location,
    Object,
    Draft,
    NullPointer,
}
