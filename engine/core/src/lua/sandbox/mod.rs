//! `LuaJIT` in a box: it knows no game, and reaches its host only through [`Request`]s.
//!
//! What a script does depends on nothing but its calls and the host's replies.

mod chunk;
mod convert;
mod copying;
mod following;
mod keys;
mod library;
#[cfg(test)]
mod limit_tests;
#[cfg(test)]
mod luajit_tests;
mod memory;
mod meter;
mod native;
mod patterns;
mod problem;
mod snapshot;
mod stopwatch;
#[cfg(test)]
mod tests;

use std::{cell::RefCell, sync::Arc};

use convert::Functions;
pub use copying::Detail;
pub use following::{Follower, Frame, Globals, Pause, Variable, Watched};
use library::Library;
pub use meter::Budget;
use meter::Meter;
use mlua::{Function, Lua, MultiValue, Value as Raw};
pub use snapshot::{Restored, Snapshot};
use stopwatch::thread_time;

use super::{Call, Callee, HandleKind, Reply, Request, Returned, ScriptError, Value};
use crate::name::Name;

const LIBRARY_CHUNK: &str = "=sandbox";
/// The file name of typed code.
pub const CONSOLE: &str = "console";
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
    /// It keeps in the first whatever it hands out other than through the globals, for snapshots to find.
    pub setup: &'static str,
    pub handle_kinds: &'static [HandleKind],
    /// A call to one of these is credited to the line that wrote its first text argument, which may
    /// lie outside the helper function that made the call.
    pub credited_by_name: &'static [&'static str],
    /// A call to one of these is credited to no line, so that a log has to keep fewer different ones.
    pub uncredited: &'static [&'static str],
}

/// Clones are the same interpreter.
#[derive(Clone, Debug)]
pub struct Sandbox {
    lua: Lua,
    library: Arc<Library>,
    api: HostApi,
    untimed: &'static [&'static str],
}

impl Sandbox {
    pub fn new(api: HostApi, constants: &Value) -> Result<Self, ScriptError> {
        let build = || -> mlua::Result<Self> {
            let lua = library::new_interpreter();
            lua.set_app_data(Meter::new());
            lua.set_app_data(api);
            memory::set_limit(&lua)?;
            lua.gc_stop();
            let library = Arc::new(Library::install(&lua)?);
            lua.load(api.setup)
                .set_name(LIBRARY_CHUNK)
                .call::<()>((&library.native, convert::to_lua(&lua, constants)?))?;
            library.native.raw_get::<Function>("note_given")?.call::<()>(())?;
            Ok(Self { lua, library, api, untimed: &[] })
        };
        build().map_err(|error| format!("Lua could not start: {error}").into())
    }

    /// An interpreter with no host.
    pub(crate) fn bare() -> Result<Self, ScriptError> {
        Self::new(HostApi::default(), &Value::Nil)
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
        let outcome = Self::bare()?.call(&call, Budget::LOAD, &mut |_| Ok(Vec::new()));
        outcome.map(Option::unwrap_or_default)
    }

    /// `host` may call again, in which case the outer call's budget still applies.
    pub fn call(
        &self,
        call: &Call,
        budget: Budget,
        host: &mut dyn FnMut(Request) -> Reply,
    ) -> Returned {
        let lua = &self.lua;
        let mut meter = Meter::of(lua);
        let depth = meter.depth;
        meter.depth += 1;
        drop(meter);
        let result = match depth {
            0 => self.start(budget),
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

    fn start(&self, budget: Budget) -> mlua::Result<()> {
        self.library.scratch.raw_set(1, Raw::Nil)?;
        meter::start(&self.lua, budget)?;
        memory::collect_if_due(&self.lua)
    }

    fn call_with_host(
        &self,
        call: &Call,
        host: &mut dyn FnMut(Request) -> Reply,
    ) -> mlua::Result<Returned> {
        let lua = &self.lua;
        let Raw::Function(function) = self.find(&call.callee)? else { return Ok(Ok(None)) };
        let args = call
            .args
            .iter()
            .map(|arg| convert::to_lua(lua, arg))
            .collect::<mlua::Result<MultiValue>>()?;
        let host = RefCell::new(host);
        let answer = |function: &Name, args| self.answer(function, args, *host.borrow_mut());
        HOST.set(&answer, || {
            Ok(match self.library.call(&function, args)? {
                Ok(values) => Ok(Some(convert::from_lua(lua, values, Functions::Nameless)?)),
                Err(thrown) => Err(self.problem(thrown).at(meter::origin_of_function(&function))),
            })
        })
    }

    /// The error for whatever a script has thrown. An object is shown as `tostring` shows it.
    fn problem(&self, mut thrown: Raw) -> ScriptError {
        let lua = &self.lua;
        let line = Meter::of(lua).last_line.clone();
        if (thrown.is_table() || thrown.is_function())
            && let Ok(show) = self.library.native.raw_get::<Function>("tostring")
            && let Ok(Ok(mut shown)) = self.library.call(&show, &thrown)
        {
            thrown = shown.pop_front().unwrap_or(thrown);
        }
        Meter::of(lua).last_line = line;
        problem::from_value(lua, &thrown)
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
        let line = meter::current_origin(lua);
        let mut request = Request { function: function.clone(), args, origin: None };
        if !self.api.uncredited.contains(&function.as_str()) {
            let named =
                self.name_to_credit(&request).and_then(|name| meter::origin_naming(lua, name));
            request.origin = named.or_else(|| line.clone());
        }
        let began = self.untimed.contains(&function.as_str()).then(thread_time);
        let followed =
            Meter::of(lua).following.as_ref().and_then(|following| following.line.clone());
        let followed = followed.map(|line| (line, request.clone()));
        let reply = host(request);
        if let Some((line, request)) = followed {
            following::on_request(lua, &line, &request, &reply);
        }
        // The host may have called other scripts in the meantime.
        Meter::of(lua).last_line = line;
        let reply = reply.map_err(|problem| meter::raise(lua, problem))?;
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
            Callee::Global(name) => self.library.globals.raw_get(name.as_str()),
            Callee::Member { table, name } => match self.library.globals.raw_get(table.as_str())? {
                // The member may be inherited, through a script's own `__index`.
                Raw::Table(table) if table.metatable().is_some() => {
                    let index = self.library.native.raw_get("index")?;
                    let found = self.library.call(&index, (table, name.as_str()))?;
                    let found = found.map_err(|thrown| meter::raise(lua, self.problem(thrown)))?;
                    Ok(found.into_iter().next().unwrap_or(Raw::Nil))
                }
                Raw::Table(table) => table.raw_get(name.as_str()),
                _ => Ok(Raw::Nil),
            },
            Callee::Function(id) => convert::to_lua(lua, &Value::Function(*id)),
        }
    }
}
