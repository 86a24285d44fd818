//! Lua's values to the host's, and back.

use std::{ffi::c_void, ptr};

use mlua::{LightUserData, Lua, Table, Value as Raw};

use super::{HostApi, keys, library::Library, meter};
use crate::lua::{FunctionId, Handle, Number, Value};

const MAX_DEPTH: usize = 6;
const KIND_BITS: u32 = 3;

/// A handle is a pointer to nowhere, so equal handles are equal to Lua and need no memory.
fn pack(handle: Handle) -> LightUserData {
    LightUserData(ptr::without_provenance_mut(
        (handle.id as usize) << KIND_BITS | usize::from(handle.kind.tag),
    ))
}

pub(crate) fn unpack(lua: &Lua, pointer: LightUserData) -> Option<Handle> {
    let bits = pointer.0.addr();
    let kinds = lua.app_data_ref::<HostApi>()?.handle_kinds;
    let kind = *kinds.iter().find(|kind| usize::from(kind.tag) == bits % (1 << KIND_BITS))?;
    Some(Handle { kind, id: (bits >> KIND_BITS).try_into().ok()? })
}

pub(crate) fn to_lua(lua: &Lua, value: &Value) -> mlua::Result<Raw> {
    Ok(match value {
        Value::Nil | Value::Elided => Raw::Nil,
        Value::Bool(value) => Raw::Boolean(*value),
        Value::Number(number) => Raw::Number(number.get()),
        Value::Text(text) => Raw::String(lua.create_string(text.as_str())?),
        Value::Bytes(bytes) => Raw::String(lua.create_string(&**bytes)?),
        Value::Handle(handle) => Raw::LightUserData(pack(*handle)),
        Value::Function(id) => Library::of(lua).functions.raw_get(id.0)?,
        Value::Table(entries) => {
            let table = lua.create_table()?;
            entries.iter().try_for_each(|(key, value)| {
                table.raw_set(to_lua(lua, key)?, to_lua(lua, value)?)
            })?;
            Raw::Table(table)
        }
    })
}

/// Whether the host may call the functions among some values, or only show them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Functions {
    Numbered,
    Nameless,
}

pub(crate) fn from_lua(
    lua: &Lua,
    values: impl IntoIterator<Item = Raw>,
    functions: Functions,
) -> mlua::Result<Vec<Value>> {
    let values = values.into_iter();
    let mut lifted = Vec::with_capacity(values.size_hint().0);
    for value in values {
        lifted.push(lift(lua, &value, functions, &mut Vec::new())?);
    }
    Ok(lifted)
}

fn lift(
    lua: &Lua,
    value: &Raw,
    functions: Functions,
    inside: &mut Vec<*const c_void>,
) -> mlua::Result<Value> {
    Ok(match value {
        Raw::Boolean(value) => Value::Bool(*value),
        Raw::Integer(number) => Value::Number(Number::new(*number as f64)),
        Raw::Number(number) => Value::Number(Number::new(*number)),
        Raw::String(text) => {
            meter::spend(lua, text.as_bytes().len() as u64)?;
            Value::string(&text.as_bytes())
        }
        Raw::LightUserData(pointer) => unpack(lua, *pointer).map_or(Value::Nil, Value::Handle),
        Raw::Function(_) if functions == Functions::Nameless => Value::Function(FunctionId(0)),
        Raw::Function(function) => {
            let functions = &Library::of(lua).functions;
            if !functions.contains_key(function)? {
                functions.raw_push(function)?;
                functions.raw_set(function, functions.raw_len())?;
            }
            Value::Function(FunctionId(functions.raw_get(function)?))
        }
        Raw::Table(table) if stands_for_nothing(table) => Value::Nil,
        Raw::Table(table) if inside.len() == MAX_DEPTH || inside.contains(&table.to_pointer()) => {
            Value::Elided
        }
        Raw::Table(table) => {
            inside.push(table.to_pointer());
            let mut entries = Vec::new();
            for key in keys::sorted(lua, table)?.sequence_values::<Raw>() {
                let key = key?;
                entries.push((
                    lift(lua, &key, functions, inside)?,
                    lift(lua, &table.raw_get(key)?, functions, inside)?,
                ));
            }
            inside.pop();
            Value::Table(entries.into())
        }
        _ => Value::Nil,
    })
}

/// A host may let a placeholder stand in for a name that it does not know.
pub(super) fn stands_for_nothing(table: &Table) -> bool {
    table.metatable().is_some_and(|metatable| metatable.raw_get("__placeholder").unwrap_or(false))
}
