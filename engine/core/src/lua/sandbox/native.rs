//! The Rust half of the library: what the files in `library/` and a host's set-up are handed.

use mlua::{
    Function, IntoLua, LightUserData, Lua, LuaString, MultiValue, Table, Value as Raw,
    chunk::ChunkMode,
};

use super::{
    HOST,
    chunk::Chunk,
    convert, keys, memory,
    meter::{self, Meter},
    patterns::{Capture, Failure, Search},
    problem,
};
use crate::{
    lua::{Number, Script, Value, syntax::Usage},
    name::Name,
};

pub(super) fn table(lua: &Lua) -> mlua::Result<Table> {
    let fail = |lua: &Lua, message: String| Err::<(), _>(meter::raise(lua, message));
    let compile =
        |lua: &Lua, (name, text): (String, LuaString)| compile(lua, &name.into(), &text.as_bytes());
    lua.create_table_from([
        ("ascend", infallible(lua, meter::ascend)?),
        ("bind", lua.create_function(bind)?),
        ("caught", lua.create_function(caught)?),
        ("compile", lua.create_function(compile)?),
        ("descend", lua.create_function(|lua, ()| meter::descend(lua))?),
        ("fail", lua.create_function(fail)?),
        ("first_key", lua.create_function(|lua, table| keys::first(lua, &table))?),
        ("kind", lua.create_function(|lua, value| Ok(kind_of_handle(lua, &value)))?),
        ("note_line", infallible(lua, meter::note_line)?),
        ("number_of", lua.create_function(keys::number_of)?),
        ("reserve", lua.create_function(reserve)?),
        ("search", lua.create_function(search)?),
        ("set_metatables", lua.create_function(set_metatables)?),
        ("show", lua.create_function(show)?),
        ("sorted_keys", lua.create_function(|lua, table| keys::sorted(lua, &table))?),
        ("spend", lua.create_function(meter::spend)?),
        ("split_keys", lua.create_function(|lua, table| keys::split(lua, &table))?),
        ("usage", lua.create_function(|lua, name: String| Ok(usage(lua, &name)))?),
    ])
}

fn infallible(lua: &Lua, work: fn(&Lua)) -> mlua::Result<Function> {
    lua.create_function(move |lua, ()| {
        work(lua);
        Ok(())
    })
}

pub(super) fn compile(lua: &Lua, name: &Name, code: &[u8]) -> mlua::Result<Function> {
    meter::spend(lua, code.len() as u64)?;
    Meter::of(lua).chunks.insert(name.clone(), Chunk::new(Script::new(code)));
    lua.load(code).set_name(format!("@{name}")).set_mode(ChunkMode::Text).into_function()
}

fn kind_of_handle(lua: &Lua, value: &Raw) -> Option<&'static str> {
    Some(convert::unpack(lua, value.as_light_userdata()?)?.kind.name)
}

/// Sets the metatables that all handles and all functions share.
#[expect(clippy::unnecessary_wraps, reason = "Lua calls it")]
fn set_metatables(lua: &Lua, (handles, functions): (Table, Option<Table>)) -> mlua::Result<()> {
    lua.set_type_metatable::<LightUserData>(Some(handles));
    lua.set_type_metatable::<Function>(functions);
    Ok(())
}

/// A function that asks the host.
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
    let problem = problem::from_value(lua, &error);
    // Lua's own stack is whole again by now, so an overflow may be caught, as in the game.
    if problem.is_limit && problem.message != problem::OVERFLOW {
        return Err(meter::raise(lua, problem));
    }
    match &error {
        Raw::String(text) => problem::without_library_line(&text.as_bytes()).map_or_else(
            || Ok(error.clone()),
            |message| lua.create_string(message).map(Raw::String),
        ),
        _ => problem.to_string().into_lua(lua),
    }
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
    meter::spend(lua, Number::new(bytes / 8.0).whole().unsigned_abs())?;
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
    (text, pattern, from, plain): (LuaString, LuaString, Option<f64>, bool),
) -> mlua::Result<MultiValue> {
    const STEPS_PER_SEARCH: u64 = 30;
    let text = text.as_bytes();
    let distance = |position: i64| usize::try_from(position.unsigned_abs()).unwrap_or(usize::MAX);
    let from = match from.map_or(1, |from| Number::new(from).whole()) {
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
    match meter.chunks.get(&origin.file)?.usage(origin.line, name) {
        Usage::Called => Some("called"),
        Usage::Indexed => Some("indexed"),
        Usage::Other => None,
    }
}
