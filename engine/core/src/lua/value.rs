//! What passes between a script and its host, in a form that owes nothing to Lua.

use std::{fmt, sync::Arc};

use super::ScriptError;
use crate::name::{Name, Origin};

/// A float that is compared by its bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Number(pub u64);

impl Number {
    pub fn new(value: f64) -> Self {
        Self(if value.is_nan() { f64::NAN } else { value }.to_bits())
    }

    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }

    #[expect(clippy::cast_possible_truncation, reason = "the game drops the fraction too")]
    pub fn whole(self) -> i64 {
        self.get() as i64
    }
}

/// One of the kinds of object that a host has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HandleKind {
    /// This is from 1 to 7. It settles the order of handles that are keys of one table.
    pub tag: u8,
    pub name: &'static str,
}

/// Something of the host's, which a script can hold and hand back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Handle {
    pub kind: HandleKind,
    pub id: u32,
}

/// A Lua function, numbered in the order that the host first met it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FunctionId(pub u32);

/// A Lua value, copied out of the interpreter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Value {
    #[default]
    Nil,
    Bool(bool),
    Number(Number),
    Text(Name),
    /// A string that is not UTF-8.
    Bytes(Arc<[u8]>),
    /// The entries are in the order of `pairs`: numbers rising, then text.
    Table(Arc<[(Value, Value)]>),
    Handle(Handle),
    Function(FunctionId),
    /// A table inside itself, or nested too deep to follow.
    Elided,
}

impl Value {
    /// One of Lua's strings, which may hold any bytes.
    pub fn string(bytes: &[u8]) -> Self {
        str::from_utf8(bytes).map_or_else(|_| Self::Bytes(bytes.into()), Self::from)
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::Table((1_i64..).map(Self::from).zip(items).collect())
    }

    pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Self::Table(fields.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }

    pub fn handle(kind: HandleKind, id: impl Into<u32>) -> Self {
        Self::Handle(Handle { kind, id: id.into() })
    }

    pub fn is_true(&self) -> bool {
        !matches!(self, Self::Nil | Self::Bool(false))
    }

    /// A string, for display or as a name.
    pub fn text(&self) -> Option<Name> {
        match self {
            Self::Text(text) => Some(text.clone()),
            Self::Bytes(bytes) => Some(Name::from_bytes(bytes)),
            _ => None,
        }
    }

    /// A string, as Lua has it.
    pub fn bytes(&self) -> Option<&[u8]> {
        match self {
            Self::Text(text) => Some(text.as_bytes()),
            Self::Bytes(bytes) => Some(bytes),
            _ => None,
        }
    }

    /// Gives a table's entries. Any other value has none.
    pub fn entries(&self) -> &[(Self, Self)] {
        match self {
            Self::Table(entries) => entries,
            _ => &[],
        }
    }

    /// The values that have numbers for keys.
    pub fn items(&self) -> impl Iterator<Item = &Self> {
        self.entries()
            .iter()
            .filter(|(key, _)| matches!(key, Self::Number(_)))
            .map(|(_, value)| value)
    }

    pub fn field(&self, name: &str) -> &Self {
        let is_wanted = |key: &Self| matches!(key, Self::Text(key) if key.as_str() == name);
        self.entries().iter().find(|(key, _)| is_wanted(key)).map_or(&Self::Nil, |(_, value)| value)
    }

    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Nil => "nil",
            Self::Bool(_) => "boolean",
            Self::Number(_) => "number",
            Self::Text(_) | Self::Bytes(_) => "string",
            Self::Table(_) | Self::Elided => "table",
            Self::Handle(handle) => handle.kind.name,
            Self::Function(_) => "function",
        }
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<i64> for Value {
    fn from(value: i64) -> Self {
        Self::Number(Number::new(value as f64))
    }
}

impl From<i32> for Value {
    fn from(value: i32) -> Self {
        i64::from(value).into()
    }
}

impl From<u32> for Value {
    fn from(value: u32) -> Self {
        i64::from(value).into()
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<Name> for Value {
    fn from(text: Name) -> Self {
        Self::Text(text)
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nil, Into::into)
    }
}

/// A value is shown as it would be written in Lua.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nil => f.write_str("nil"),
            Self::Bool(value) => value.fmt(f),
            Self::Number(number) => number.get().fmt(f),
            Self::Text(text) => write!(f, "\"{}\"", text.escape_debug()),
            Self::Bytes(bytes) => Self::Text(Name::from_bytes(bytes)).fmt(f),
            Self::Handle(Handle { kind, id }) => write!(f, "{} #{id}", kind.name),
            Self::Function(_) => f.write_str("function"),
            Self::Elided => f.write_str("{…}"),
            Self::Table(entries) => {
                f.write_str("{")?;
                for (position, (key, value)) in (1_i64..).zip(entries.iter()) {
                    f.write_str(if position > 1 { ", " } else { "" })?;
                    match key {
                        Self::Text(name) => write!(f, "{name} = {value}")?,
                        _ if *key == position.into() => write!(f, "{value}")?,
                        _ => write!(f, "[{key}] = {value}")?,
                    }
                }
                f.write_str("}")
            }
        }
    }
}

/// The Lua code that a call runs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    /// Source text, and the file name that its errors give.
    Chunk {
        name: Name,
        text: Name,
    },
    /// What was typed: an expression if it reads as one, else statements.
    Typed(Name),
    Global(Name),
    /// A function in a global table.
    Member {
        table: Name,
        name: Name,
    },
    Function(FunctionId),
}

/// The host calls a script.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    pub callee: Callee,
    pub args: Vec<Value>,
}

/// What a [`Call`] returned; `None` if there is no such function.
pub type Returned = Result<Option<Vec<Value>>, ScriptError>;

/// A script calls the host.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Request {
    pub function: Name,
    pub args: Vec<Value>,
    pub origin: Option<Origin>,
}

/// What the host answers to a script's request.
pub type Reply = Result<Vec<Value>, ScriptError>;
