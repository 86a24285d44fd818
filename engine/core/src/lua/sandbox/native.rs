//! The Rust half of the library: what `library.lua` and a host's set-up are handed.

use std::borrow::Cow;

use mlua::{
    Function, IntoLua, LightUserData, Lua, LuaString, MultiValue, Table, Value as Raw,
    chunk::ChunkMode,
};

use super::{
    HOST,
    chunk::Chunk,
    convert,
    first_key::first_key,
    luajit, memory,
    meter::{self, Meter},
    patterns::{Capture, Failure, Search},
    problem, undo,
};
use crate::{
    lua::{ScriptError, Token, TokenKind, Value, tokens},
    name::{Name, Origin, decode_text},
};

pub fn table(lua: &Lua) -> mlua::Result<Table> {
    let native = lua.create_table()?;
    let metatables: Table = lua.load("return setmetatable({}, { __mode = 'k' })").eval()?;
    lua.set_named_registry_value(memory::METATABLES, &metatables)?;
    lua.set_named_registry_value(convert::FUNCTIONS, lua.create_table()?)?;
    native.set("metatables", metatables)?;
    let hidden_tables = lua.create_table()?;
    lua.set_named_registry_value(undo::HIDDEN_TABLES, &hidden_tables)?;
    native.set("hidden_tables", hidden_tables)?;
    native.set("bind", lua.create_function(bind)?)?;
    native.set("caught", lua.create_function(caught)?)?;
    native.set("note_line", lua.create_function(note_line)?)?;
    native.set("reserve", lua.create_function(reserve)?)?;
    native.set("search", lua.create_function(search)?)?;
    native.set("show", lua.create_function(show)?)?;
    native.set("usage", lua.create_function(|lua, name: String| Ok(usage(lua, &name)))?)?;
    native.set("first_key", lua.create_function(|lua, table: Table| first_key(lua, &table))?)?;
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
            compile(lua, &name.into(), &text.as_bytes())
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

pub fn compile(lua: &Lua, name: &Name, code: &[u8]) -> mlua::Result<Function> {
    meter::spend(lua, code.len() as u64)?;
    Meter::of(lua).chunks.insert(name.clone(), Chunk::new(Name::from_bytes(code)));
    // The rewrite sees a character for each byte, so that strings keep their bytes.
    let widened: Cow<str> = match str::from_utf8(code) {
        Ok(text) if text.is_ascii() => text.into(),
        _ => code.iter().copied().map(char::from).collect(),
    };
    let narrowed = |text: &str| -> Vec<u8> {
        if text.is_ascii() {
            return text.into();
        }
        text.chars().filter_map(|letter| u8::try_from(letter).ok()).collect()
    };
    let code = luajit::to_lua_51(&widened).map_err(|luajit::SyntaxError { line, message }| {
        let problem = ScriptError::new(decode_text(&narrowed(&message)));
        mlua::Error::external(problem.at(Some(Origin { file: name.clone(), line })))
    })?;
    lua.load(narrowed(&code)).set_name(format!("@{name}")).set_mode(ChunkMode::Text).into_function()
}

/// A function that asks the host. It is native, so that a tail call to it keeps the caller's line.
fn bind(lua: &Lua, name: String) -> mlua::Result<Function> {
    let name = Name::from(name);
    lua.create_function(move |_, args: MultiValue| {
        if !HOST.is_set() {
            return Err(mlua::Error::runtime(format!("{name} was called outside any script")));
        }
        HOST.with(|answer| answer(&name, args))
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
    /// One tick's copies of a longer string could fill the memory.
    const LONG_STRING_BYTES: f64 = 500_000.0;
    if bytes > memory::MAX_LIVE_BYTES as f64 {
        return Err(meter::raise(lua, memory::exhausted()));
    }
    if bytes > LONG_STRING_BYTES {
        meter::trace_again(lua)?;
    }
    meter::spend(lua, crate::lua::Number::new(bytes / 8.0).whole().unsigned_abs())?;
    memory::collect_if_due(lua)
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
        // It is an error only if the caller uses it.
        Capture::Open(_) => Ok(Raw::Boolean(false)),
    });
    [(first + 1).into_lua(lua), end.into_lua(lua)].into_iter().chain(captures).collect()
}

/// `"called"` or `"indexed"` if the running line does nothing else with the global `name`, and so
/// could not go on if it were nil.
fn usage(lua: &Lua, name: &str) -> Option<&'static str> {
    let origin = meter::current_origin(lua)?;
    let meter = Meter::of(lua);
    let line = meter.chunks.get(&origin.file)?.line(origin.line)?;
    let code: Vec<_> = tokens(line).filter(Token::is_code).collect();
    let is_field =
        |at: usize| code[..at].last().is_some_and(|token| matches!(token.text, "." | ":"));
    let mut uses = (0..code.len()).filter(|&at| code[at].text == name && !is_field(at)).map(|at| {
        match code.get(at + 1)? {
            Token { text: "(" | "{", .. } | Token { kind: TokenKind::Text, .. } => Some("called"),
            Token { text: "." | ":" | "[", .. } => Some("indexed"),
            _ => None,
        }
    });
    let first = uses.next()??;
    uses.all(|usage| usage.is_some()).then_some(first)
}
