//! Copying Lua's values to be shown. It runs none of a script's code, and numbers no object.

use std::{cmp::Ordering, ffi::c_void};

use mlua::{Lua, Table, Value as Raw};

use super::convert;
use crate::lua::{FunctionId, Number, Value};

/// How much of a value is copied. A table that has more ends in an entry whose key is
/// [`Value::Elided`], and one that lies too deep is that value itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detail {
    depth: usize,
    /// This is the most entries of one table, and `values` the most of all tables together.
    entries: usize,
    values: usize,
    /// Of a table with more entries than this, only the list at its start is read.
    scanned: usize,
    text_bytes: usize,
}

impl Detail {
    /// This is enough for a glance, and cheap enough for every line.
    pub const BRIEF: Self = Self { depth: 1, entries: 6, values: 6, scanned: 64, text_bytes: 200 };
    /// This is as much as a person would unfold.
    pub const DEEP: Self =
        Self { depth: 6, entries: 200, values: 5000, scanned: 100_000, text_bytes: 2000 };
    /// This is for telling what has changed.
    pub const WHOLE: Self =
        Self { depth: 8, entries: 100_000, values: 100_000, scanned: 100_000, text_bytes: 100_000 };
}

pub(super) fn copy(lua: &Lua, value: &Raw, detail: Detail) -> Value {
    Copier { lua, detail, room: detail.values, inside: Vec::new() }.copy(value)
}

struct Copier<'a> {
    lua: &'a Lua,
    detail: Detail,
    room: usize,
    inside: Vec<*const c_void>,
}

impl Copier<'_> {
    fn copy(&mut self, value: &Raw) -> Value {
        match value {
            Raw::Nil => Value::Nil,
            Raw::Boolean(value) => Value::Bool(*value),
            Raw::Integer(number) => Value::Number(Number::new(*number as f64)),
            Raw::Number(number) => Value::Number(Number::new(*number)),
            Raw::String(text) => match &*text.as_bytes() {
                whole if whole.len() <= self.detail.text_bytes => Value::string(whole),
                long => format!("{}…", String::from_utf8_lossy(&long[..self.detail.text_bytes]))
                    .as_str()
                    .into(),
            },
            Raw::LightUserData(pointer) => {
                convert::unpack(self.lua, *pointer).map_or(Value::Nil, Value::Handle)
            }
            Raw::Function(_) => Value::Function(FunctionId(0)),
            Raw::Table(table) if convert::stands_for_nothing(table) => Value::Nil,
            Raw::Table(table)
                if self.inside.len() < self.detail.depth
                    && !self.inside.contains(&table.to_pointer()) =>
            {
                self.inside.push(table.to_pointer());
                let entries = self.entries(table);
                self.inside.pop();
                Value::Table(entries.into())
            }
            _ => Value::Elided,
        }
    }

    fn entries(&mut self, table: &Table) -> Vec<(Value, Value)> {
        let most = self.detail.entries.min(self.room);
        let mut pairs: Vec<_> =
            table.pairs::<Raw, Raw>().flatten().take(self.detail.scanned + 1).collect();
        let has_more = pairs.len() > most;
        if pairs.len() > self.detail.scanned {
            let listed = table.sequence_values::<Raw>().flatten().take(most);
            pairs = (1..).map(Raw::Integer).zip(listed).collect();
        }
        pairs.sort_by(|(one, _), (other, _)| order(one, other));
        pairs.truncate(most);
        self.room -= pairs.len();
        let mut entries: Vec<_> =
            pairs.iter().map(|(key, value)| (self.key(key), self.copy(value))).collect();
        if has_more {
            entries.push((Value::Elided, Value::Elided));
        }
        entries
    }

    fn key(&mut self, key: &Raw) -> Value {
        if key.is_table() { Value::list([]) } else { self.copy(key) }
    }
}

/// Numbers come first, then text, then handles.
fn order(one: &Raw, other: &Raw) -> Ordering {
    let rank = |key: &Raw| match key {
        Raw::Integer(number) => (0, *number as f64),
        Raw::Number(number) => (0, *number),
        Raw::String(_) => (1, 0.0),
        Raw::LightUserData(pointer) => (2, pointer.0.addr() as f64),
        Raw::Boolean(value) => (3, f64::from(*value)),
        _ => (4, 0.0),
    };
    let ((kind, number), (other_kind, other_number)) = (rank(one), rank(other));
    match (one, other) {
        (Raw::String(one), Raw::String(other)) => (*one.as_bytes()).cmp(&*other.as_bytes()),
        _ => kind.cmp(&other_kind).then(number.total_cmp(&other_number)),
    }
}
