//! Lua 5.1, with `LuaJIT`'s additions, in a box: it knows no game, and reaches its host only through [`Request`]s.
//!
//! What a script does depends on nothing but its calls and the host's replies.

mod convert;
mod luajit;
mod meter;
mod native;
mod patterns;
mod problem;
mod purity;
#[cfg(test)]
mod tests;

use convert::Functions;
pub use meter::Budget;
use meter::Meter;
use mlua::{Function, Lua, LuaOptions, LuaString, MultiValue, StdLib, Value as Raw};

use super::{Call, Callee, HandleKind, Outcome, Reply, Request, ScriptError, Value};
use crate::name::Name;

const LIBRARY_CHUNK: &str = "=sandbox";
/// The file name of typed code.
pub(crate) const CONSOLE: &str = "console";
/// The registry slot of the function that answers requests.
const HOST: &str = "host";
/// How deep a script and its host may call each other.
pub const MAX_NESTING: usize = 24;
const STEPS_PER_REQUEST: u64 = 50;

/// What the sandbox must know of a game's API.
#[derive(Clone, Copy, Debug, Default)]
pub struct HostApi {
    /// Trusted Lua that defines the host's globals. Its arguments are the table of native functions,
    /// whose `bind(name)` makes a function that sends a [`Request`], and the host's constants.
    pub setup: &'static str,
    pub handle_kinds: &'static [HandleKind],
    /// A call to one of these is credited to the line that wrote its first text argument, which may
    /// lie outside the helper function that made the call.
    pub credited_by_name: &'static [&'static str],
}

/// Clones are the same interpreter.
#[derive(Clone, Debug)]
pub struct Sandbox {
    lua: Lua,
    enter: Function,
    api: HostApi,
}

impl Sandbox {
    pub fn new(api: HostApi, constants: &Value) -> Result<Self, ScriptError> {
        let build = || -> mlua::Result<Self> {
            let lua =
                Lua::new_with(StdLib::STRING | StdLib::TABLE | StdLib::MATH, LuaOptions::new())?;
            lua.set_app_data(Meter::new());
            lua.set_app_data(api);
            lua.set_memory_limit(meter::MAX_BYTES)?;
            lua.gc_stop();
            let native = native::table(&lua)?;
            let enter =
                lua.load(include_str!("library.lua")).set_name(LIBRARY_CHUNK).call(&native)?;
            lua.load(api.setup)
                .set_name(LIBRARY_CHUNK)
                .call::<()>((native, convert::to_lua(&lua, constants)?))?;
            Ok(Self { lua, enter, api })
        };
        build().map_err(|error| format!("Lua could not start: {error}").into())
    }

    /// Runs a script that needs no host, and gives what it returns.
    pub fn evaluate(name: &str, text: &str) -> Reply {
        let call = Call {
            callee: Callee::Chunk { name: name.into(), text: text.into() },
            args: Vec::new(),
        };
        let outcome =
            Self::new(HostApi::default(), &Value::Nil)?
                .call(&call, Budget::LOAD, &mut |_| Ok(Vec::new()));
        outcome.map(Option::unwrap_or_default)
    }

    /// `host` may call again, in which case the outer call's budget still applies.
    pub fn call(
        &self,
        call: &Call,
        budget: Budget,
        host: &mut dyn FnMut(Request) -> Reply,
    ) -> Outcome {
        let lua = &self.lua;
        let depth = Meter::of(lua).depth;
        Meter::of(lua).depth += 1;
        let result = match depth {
            0 => meter::start(lua, budget).and_then(|()| meter::collect_if_due(lua)),
            MAX_NESTING.. => Err(meter::raise(
                lua,
                ScriptError::limit("calls are nested too deep; is this endless recursion?"),
            )),
            _ => Ok(()),
        };
        let result = result.and_then(|()| self.call_with_host(call, host));
        Meter::of(lua).depth = depth;
        let outcome = result.unwrap_or_else(|error| Err(problem::from_error(lua, &error)));
        let halted = Meter::of(lua).halted.clone();
        halted.map_or(outcome, Err)
    }

    /// Starts to watch for anything that may change Lua's own state.
    pub fn watch(&self) {
        let mut meter = Meter::of(&self.lua);
        (meter.watching, meter.touched) = (true, false);
    }

    /// Stops watching, and says whether the state is sure to be as it was.
    pub fn is_untouched(&self) -> bool {
        let mut meter = Meter::of(&self.lua);
        meter.watching = false;
        !meter.touched
    }

    fn call_with_host(
        &self,
        call: &Call,
        host: &mut dyn FnMut(Request) -> Reply,
    ) -> mlua::Result<Outcome> {
        let lua = &self.lua;
        let Raw::Function(function) = self.find(&call.callee)? else { return Ok(Ok(None)) };
        let args = call
            .args
            .iter()
            .map(|arg| convert::to_lua(lua, arg))
            .collect::<mlua::Result<MultiValue>>()?;
        let outer: Raw = lua.named_registry_value(HOST)?;
        let returned = lua.scope(|scope| {
            let answer =
                scope.create_function_mut(|lua, (name, args): (LuaString, MultiValue)| {
                    meter::spend(lua, STEPS_PER_REQUEST)?;
                    let function = Name::from_bytes(&name.as_bytes());
                    let args = convert::from_lua(lua, args, Functions::Numbered)?;
                    let mut request = Request { function, args, origin: None };
                    let named = self
                        .name_to_credit(&request)
                        .map(|name| meter::origin_naming(lua, name))
                        .transpose()?;
                    request.origin = named.flatten().or_else(|| meter::current_origin(lua));
                    let reply = host(request).map_err(|problem| meter::raise(lua, problem))?;
                    reply
                        .iter()
                        .map(|value| convert::to_lua(lua, value))
                        .collect::<mlua::Result<MultiValue>>()
                })?;
            lua.set_named_registry_value(HOST, answer)?;
            self.enter.call::<(bool, MultiValue)>((function, args))
        });
        lua.set_named_registry_value(HOST, outer)?;
        Ok(match returned? {
            (true, values) => Ok(Some(convert::from_lua(lua, values, Functions::Nameless)?)),
            (false, error) => Err(problem::from_value(lua, error.front().unwrap_or(&Raw::Nil))),
        })
    }

    fn name_to_credit<'a>(&self, request: &'a Request) -> Option<&'a str> {
        if !self.api.credited_by_name.contains(&request.function.as_str()) {
            return None;
        }
        request.args.iter().find_map(|arg| match arg {
            Value::Text(name) => Some(name.as_str()),
            _ => None,
        })
    }

    fn find(&self, callee: &Callee) -> mlua::Result<Raw> {
        let lua = &self.lua;
        match callee {
            Callee::Chunk { name, text } => native::compile(lua, name, text).map(Raw::Function),
            Callee::Typed(text) => {
                native::compile(lua, &CONSOLE.into(), &format!("return {text}").into())
                    .or_else(|_| native::compile(lua, &CONSOLE.into(), text))
                    .map(Raw::Function)
            }
            Callee::Global(name) => lua.globals().raw_get(name.as_str()),
            Callee::Member { table, name } => match lua.globals().raw_get(table.as_str())? {
                Raw::Table(table) => table.get(name.as_str()),
                _ => Ok(Raw::Nil),
            },
            Callee::Function(id) => convert::to_lua(lua, &Value::Function(*id)),
        }
    }
}
