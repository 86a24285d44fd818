//! The Rust half of the library: what `library.lua` and a host's set-up are handed.

use mlua::{
    Function, IntoLua, LightUserData, Lua, LuaString, MultiValue, Table, Value as Raw,
    chunk::ChunkMode,
};

use super::{
    HOST, convert, luajit,
    meter::{self, Meter},
    patterns::{Capture, Failure, Search},
    problem,
};
use crate::{
    lua::{ScriptError, Value},
    name::{Name, Origin},
};

pub fn table(lua: &Lua) -> mlua::Result<Table> {
    let native = lua.create_table()?;
    let metatables: Table = lua.load("return setmetatable({}, { __mode = 'k' })").eval()?;
    lua.set_named_registry_value(meter::METATABLES, &metatables)?;
    lua.set_named_registry_value(convert::FUNCTIONS, lua.create_table()?)?;
    native.set("metatables", metatables)?;
    native.set("bind", lua.create_function(bind)?)?;
    native.set("caught", lua.create_function(caught)?)?;
    native.set("note_line", lua.create_function(note_line)?)?;
    native.set("reserve", lua.create_function(reserve)?)?;
    native.set("search", lua.create_function(search)?)?;
    native.set("show", lua.create_function(show)?)?;
    native.set("usage", lua.create_function(|lua, name: String| Ok(usage(lua, &name)))?)?;
    native.set(
        "sorted_keys",
        lua.create_function(|lua, table: Table| convert::sorted_keys(lua, &table))?,
    )?;
    native.set(
        "kind",
        lua.create_function(|lua, handle| {
            Ok(convert::unpack(lua, handle).map(|handle| handle.kind.name))
        })?,
    )?;
    native.set(
        "compile",
        lua.create_function(|lua, (name, text): (String, LuaString)| {
            compile(lua, &name.into(), &Name::from_bytes(&text.as_bytes()))
        })?,
    )?;
    native.set(
        "touch",
        lua.create_function(|lua, ()| {
            Meter::of(lua).touched = true;
            Ok(())
        })?,
    )?;
    native.set(
        "set_metatables",
        lua.create_function(|lua, (handles, numbers): (Table, Table)| {
            lua.set_type_metatable::<LightUserData>(Some(handles));
            lua.set_type_metatable::<mlua::Number>(Some(numbers));
            Ok(())
        })?,
    )?;
    Ok(native)
}

pub fn compile(lua: &Lua, name: &Name, text: &Name) -> mlua::Result<Function> {
    meter::spend(lua, text.len() as u64)?;
    Meter::of(lua).chunks.insert(name.clone(), text.clone());
    let code = luajit::to_lua_51(text).map_err(|luajit::SyntaxError { line, message }| {
        mlua::Error::external(
            ScriptError::new(message).at(Some(Origin { file: name.clone(), line })),
        )
    })?;
    lua.load(code).set_name(format!("@{name}")).set_mode(ChunkMode::Text).into_function()
}

/// A function that asks the host. It is native, so that a tail call to it keeps the caller's line.
fn bind(lua: &Lua, name: LuaString) -> mlua::Result<Function> {
    lua.create_function(move |lua, args: MultiValue| {
        lua.named_registry_value::<Function>(HOST)?.call::<MultiValue>((&name, args))
    })
}

/// What `pcall` gives for an error, unless it is one that must not be caught.
fn caught(lua: &Lua, error: Raw) -> mlua::Result<Raw> {
    meter::spend(lua, 0)?;
    if !error.is_string() && !error.is_error() {
        return Ok(error);
    }
    match problem::from_value(lua, &error) {
        problem if problem.is_limit => Err(meter::raise(lua, problem)),
        _ if error.is_string() => Ok(error),
        problem => problem.to_string().into_lua(lua),
    }
}

#[expect(clippy::unnecessary_wraps, reason = "Lua calls it")]
fn note_line(lua: &Lua, (): ()) -> mlua::Result<()> {
    let origin = meter::current_origin(lua);
    Meter::of(lua).last_line = origin;
    Ok(())
}

fn reserve(lua: &Lua, bytes: f64) -> mlua::Result<()> {
    if bytes > meter::MAX_LIVE_BYTES as f64 {
        return Err(meter::raise(lua, meter::out_of_memory()));
    }
    meter::spend(lua, crate::lua::Number::new(bytes / 8.0).whole().unsigned_abs())?;
    meter::collect_if_due(lua)
}

fn show(lua: &Lua, value: Raw) -> mlua::Result<String> {
    Ok(convert::from_lua(lua, [value], convert::Functions::Nameless)?
        .iter()
        .map(Value::to_string)
        .collect())
}

fn search(
    lua: &Lua,
    (text, pattern, from, plain): (LuaString, LuaString, Option<i64>, bool),
) -> mlua::Result<MultiValue> {
    const STEPS_PER_SEARCH: u64 = 30;
    let text = text.as_bytes();
    let distance = |position: i64| usize::try_from(position.unsigned_abs()).unwrap_or(usize::MAX);
    let from = match from.unwrap_or(1) {
        back @ ..0 => text.len().saturating_sub(distance(back)),
        position => distance(position).saturating_sub(1).min(text.len()),
    };
    let allowed = Meter::of(lua).left;
    let mut search = Search::new(&text, allowed);
    let found = search.find(&pattern.as_bytes(), from, plain);
    let (first, end) = match found {
        Err(Failure::Malformed(reason)) => return Err(meter::raise(lua, reason)),
        Err(Failure::OutOfSteps) => return meter::spend(lua, allowed).map(|()| MultiValue::new()),
        Ok(found) => {
            meter::spend(lua, allowed - search.steps_left + STEPS_PER_SEARCH)?;
            let Some(found) = found else { return Ok([Raw::Nil].into_iter().collect()) };
            found
        }
    };
    let captures = search.captures.iter().map(|capture| match *capture {
        Capture::Text(from, to) => lua.create_string(&text[from..to]).map(Raw::String),
        Capture::Position(at) => (at + 1).into_lua(lua),
        Capture::Open(_) => Err(meter::raise(lua, "unfinished capture")),
    });
    [(first + 1).into_lua(lua), end.into_lua(lua)].into_iter().chain(captures).collect()
}

/// `"called"` or `"indexed"` if the running line does nothing else with the global `name`, and so
/// could not go on if it were nil.
fn usage(lua: &Lua, name: &str) -> Option<&'static str> {
    let origin = meter::current_origin(lua)?;
    let text = Meter::of(lua).chunks.get(&origin.file)?.clone();
    let line = origin.line_of(&text)?;
    let code: String = line.split(['"', '\'']).step_by(2).collect::<Vec<_>>().join("\"");
    let code = code.split("--").next()?;
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut uses = code.match_indices(name).filter_map(|(at, _)| {
        let (before, after) = (&code[..at], &code[at + name.len()..]);
        let is_field = before.ends_with(['.', ':']) && !before.ends_with("..");
        (!is_field && !before.ends_with(is_word) && !after.starts_with(is_word)).then(
            || match after.trim_start().as_bytes() {
                [b'.', b'.', ..] => None,
                [b'(' | b'{' | b'"', ..] => Some("called"),
                [b'.' | b':' | b'[', ..] => Some("indexed"),
                _ => None,
            },
        )
    });
    let first = uses.next()??;
    uses.all(|usage| usage.is_some()).then_some(first)
}
