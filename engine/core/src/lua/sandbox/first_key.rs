//! The key that `next(t)` starts from, found without sorting the rest.

use mlua::{Lua, Table, Value as Raw};

use super::meter;

/// The first in the order of [`super::convert::sorted_keys`]. Nil if the table is empty, or if its
/// keys are all tables and functions, which only sorting can tell apart.
pub fn first_key(lua: &Lua, table: &Table) -> mlua::Result<Raw> {
    let mut first = Raw::Nil;
    let mut steps = 0;
    table.for_each(|key: Raw, _: bool| {
        steps += 1;
        if comes_before(&key, &first) {
            first = key;
        }
        Ok(())
    })?;
    meter::spend(lua, steps)?;
    Ok(first)
}

fn comes_before(key: &Raw, other: &Raw) -> bool {
    match (key, other) {
        (Raw::String(key), Raw::String(other)) => key < other,
        _ => place(key).is_some_and(|own| place(other).is_none_or(|others| own < others)),
    }
}

/// Where a key's type comes, and where it comes within its type unless it is a string.
fn place(key: &Raw) -> Option<(u8, f64)> {
    match key {
        Raw::Integer(number) => Some((0, *number as f64)),
        Raw::Number(number) => Some((0, *number)),
        Raw::String(_) => Some((1, 0.0)),
        Raw::Boolean(value) => Some((2, u8::from(*value).into())),
        Raw::LightUserData(handle) => Some((3, handle.0.addr() as f64)),
        _ => None,
    }
}
