//! The log of the scripts' calls in format version 3.

use serde::{Deserialize, Serialize};
use watchpost_core::wpsave::v2::{Origin, Text};

use super::{Callee, FunctionId, Number, ScriptError};

#[derive(Serialize, Deserialize)]
pub struct CallLog {
    /// Each different entry, once.
    pub distinct: Vec<Entry>,
    /// Indices into `distinct`.
    pub order: Vec<u64>,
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

/// Flat, as in version 1.
#[derive(Serialize, Deserialize)]
pub struct Value(pub Vec<Token>);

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

#[derive(Serialize, Deserialize)]
pub struct Handle {
    pub kind: HandleKind,
    pub id: u32,
}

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
