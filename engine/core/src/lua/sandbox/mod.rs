//! Lua 5.1, with `LuaJIT`'s additions, in a box: it knows no game, and reaches its host only through [`Request`]s.
//!
//! What a script does depends on nothing but its calls and the host's replies.

mod chunk;
mod convert;
mod first_key;
#[cfg(test)]
mod limit_tests;
mod luajit;
mod memo;
mod memory;
mod meter;
mod native;
mod patterns;
mod problem;
mod purity;
mod stopwatch;
#[cfg(test)]
mod tests;
mod undo;

use std::{
    cell::RefCell,
    sync::{Arc, Mutex},
};

use convert::Functions;
use memo::Memo;
pub use meter::Budget;
use meter::{Meter, Watch};
use mlua::{Function, Lua, LuaOptions, MultiValue, StdLib, Value as Raw};
use purity::{Effects, Writes};
use stopwatch::thread_time;

use super::{Call, Callee, HandleKind, Outcome, Reply, Request, ScriptError, Value};
use crate::name::Name;

const LIBRARY_CHUNK: &str = "=sandbox";
/// The file name of typed code.
pub(crate) const CONSOLE: &str = "console";
/// How deep a script and its host may call each other.
pub const MAX_NESTING: usize = 24;
const STEPS_PER_REQUEST: u64 = 50;

type Answer<'a> = dyn Fn(&Name, MultiValue) -> mlua::Result<MultiValue> + 'a;

// What answers the requests of the innermost call. Lua's own way to borrow a function for one call
// would send each request through Lua twice.
scoped_tls_hkt::scoped_thread_local!(static HOST: for<'a> &'a Answer<'a>);

/// What the sandbox must know of a game's API.
#[derive(Clone, Copy, Debug, Default)]
pub struct HostApi {
    /// Trusted Lua that defines the host's globals. Its arguments are the table of native functions,
    /// whose `bind(name)` makes a function that sends a [`Request`], and the host's constants.
    /// It adds to the list `hidden_tables` any table that it hands out other than as a global.
    pub setup: &'static str,
    pub handle_kinds: &'static [HandleKind],
    /// A call to one of these is credited to the line that wrote its first text argument, which may
    /// lie outside the helper function that made the call.
    pub credited_by_name: &'static [&'static str],
    /// A call to one of these is credited to no line, which would cost more than the call.
    pub uncredited: &'static [&'static str],
    /// The host answers these without calling a script. A hook that asks nothing else may be remembered.
    pub never_call_back: &'static [&'static str],
}

/// Clones are the same interpreter.
#[derive(Clone, Debug)]
pub struct Sandbox {
    lua: Lua,
    enter: Function,
    api: HostApi,
    untimed: &'static [&'static str],
    memo: Arc<Mutex<Memo>>,
}

impl Sandbox {
    pub fn new(api: HostApi, constants: &Value) -> Result<Self, ScriptError> {
        let build = || -> mlua::Result<Self> {
            // Dropping the first handle collects the garbage, to no purpose, so only a clone is kept.
            let libraries = StdLib::STRING | StdLib::TABLE | StdLib::MATH;
            let lua = Lua::new_with(libraries, LuaOptions::new())?.clone();
            lua.set_app_data(Meter::new());
            lua.set_app_data(api);
            lua.set_memory_limit(memory::MAX_BYTES)?;
            lua.gc_stop();
            let native = native::table(&lua)?;
            let enter =
                lua.load(include_str!("library.lua")).set_name(LIBRARY_CHUNK).call(&native)?;
            lua.load(api.setup)
                .set_name(LIBRARY_CHUNK)
                .call::<()>((native, convert::to_lua(&lua, constants)?))?;
            Ok(Self { lua, enter, api, untimed: &[], memo: Arc::default() })
        };
        build().map_err(|error| format!("Lua could not start: {error}").into())
    }

    /// Leaves these requests out of a script's time when they succeed. The host must limit their work.
    pub fn with_untimed(self, untimed: &'static [&'static str]) -> Self {
        Self { untimed, ..self }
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
        let meter = Meter::of(&self.lua);
        let is_plain_hook = budget == Budget::HOOK && meter.depth == 0 && meter.watch.is_none();
        drop(meter);
        if is_plain_hook {
            return self.call_hook(call, host);
        }
        self.forget_calls();
        self.run(call, budget, host)
    }

    fn run(&self, call: &Call, budget: Budget, host: &mut dyn FnMut(Request) -> Reply) -> Outcome {
        let lua = &self.lua;
        let mut meter = Meter::of(lua);
        let depth = meter.depth;
        meter.depth += 1;
        drop(meter);
        let result = match depth {
            0 => meter::start(lua, budget).and_then(|()| memory::collect_if_due(lua)),
            MAX_NESTING.. => Err(meter::raise(
                lua,
                ScriptError::limit("calls are nested too deep; is this endless recursion?"),
            )),
            _ => Ok(()),
        };
        let result = result.and_then(|()| self.call_with_host(call, host));
        let outcome = result.unwrap_or_else(|error| Err(problem::from_error(lua, &error)));
        let mut meter = Meter::of(lua);
        meter.depth = depth;
        meter.halted.clone().map_or(outcome, Err)
    }

    /// Starts to watch for anything that may change Lua's own state.
    pub fn watch(&self) {
        self.start_watch(Watch::Writes);
    }

    /// As [`Self::watch`], and keeps what [`Self::undo`] needs.
    pub fn watch_to_undo(&self) {
        self.start_watch(Watch::ToUndo);
        Meter::of(&self.lua).touched = undo::forget(&self.lua).is_err();
    }

    fn start_watch(&self, watch: Watch) {
        let mut meter = Meter::of(&self.lua);
        (meter.watch, meter.touched, meter.effects) = (Some(watch), false, Effects::default());
    }

    /// Stops watching, and says whether the state is sure to be as it was.
    pub fn is_untouched(&self) -> bool {
        let mut meter = Meter::of(&self.lua);
        meter.watch = None;
        !meter.touched && meter.effects.writes == Writes::Nothing
    }

    /// Takes back what was written since [`Self::watch_to_undo`]. If it cannot, it gives false, and
    /// the interpreter is of no more use.
    pub fn undo(&self) -> bool {
        let is_lost = Meter::of(&self.lua).touched;
        !is_lost && undo::restore(&self.lua).unwrap_or(false)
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
        let host = RefCell::new(host);
        let answer = |function: &Name, args| self.answer(function, args, *host.borrow_mut());
        let returned =
            HOST.set(&answer, || self.enter.call::<(bool, MultiValue)>((&function, args)));
        Ok(match returned? {
            (true, values) => Ok(Some(convert::from_lua(lua, values, Functions::Nameless)?)),
            (false, error) => {
                let problem = problem::from_value(lua, error.front().unwrap_or(&Raw::Nil));
                Err(problem.at(meter::origin_of_function(&function)))
            }
        })
    }

    fn answer(
        &self,
        function: &Name,
        args: MultiValue,
        host: &mut dyn FnMut(Request) -> Reply,
    ) -> mlua::Result<MultiValue> {
        let lua = &self.lua;
        meter::spend(lua, STEPS_PER_REQUEST)?;
        let args = convert::from_lua(lua, args, Functions::Numbered)?;
        let mut request = Request { function: function.clone(), args, origin: None };
        if !self.api.uncredited.contains(&function.as_str()) {
            let named =
                self.name_to_credit(&request).and_then(|name| meter::origin_naming(lua, name));
            request.origin = named.or_else(|| meter::origin_of_request(lua));
        }
        let began = self.untimed.contains(&function.as_str()).then(thread_time);
        let reply = host(request).map_err(|problem| meter::raise(lua, problem))?;
        if let Some(began) = began {
            Meter::of(lua).stopwatch.leave_out(thread_time().saturating_sub(began));
        }
        let mut values = MultiValue::with_capacity(reply.len());
        for value in &reply {
            values.push_back(convert::to_lua(lua, value)?);
        }
        Ok(values)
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
            Callee::Chunk { name, text } => {
                native::compile(lua, name, text.as_bytes()).map(Raw::Function)
            }
            Callee::Typed(text) => {
                native::compile(lua, &CONSOLE.into(), format!("return {text}").as_bytes())
                    .or_else(|_| native::compile(lua, &CONSOLE.into(), text.as_bytes()))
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
