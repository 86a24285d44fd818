//! Following a call line by line, and reading its variables, without changing what it does.

use std::{cell::RefCell, ops::ControlFlow};

use mlua::{Function, Lua, Table, Value as Raw};

use super::{
    Sandbox,
    copying::{Detail, copy},
    library::Library,
    meter::Meter,
};
use crate::{
    lua::{Reply, Request, Value},
    name::{Name, Origin},
};

/// A coroutine has a stack of its own, which counts as this much deeper than the one that resumed it.
const DEPTH_OF_A_COROUTINE: usize = 100_000;

/// Hears what a script does.
pub trait Follower {
    /// The call is about to begin.
    fn begin(&mut self, _scripts: &Globals) {}

    /// A line is about to run. After a break, the follower hears of no more lines or requests.
    fn line(&mut self, pause: &Pause) -> ControlFlow<()>;

    /// The host has answered a request, which this line made.
    fn request(&mut self, _line: &Origin, _request: &Request, _reply: &Reply) {}

    /// The call has ended.
    fn end(&mut self, _scripts: &Globals) {}
}

/// A name with its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: Name,
    pub value: Value,
}

/// One function on the stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// Lua knows a function's name only if a script called it by one.
    pub function: Option<Name>,
    pub at: Origin,
    /// The function begins on this line. It is 0 for a whole file.
    pub first_line: u32,
    pub locals: Vec<Variable>,
    pub upvalues: Vec<Variable>,
}

/// The scripts' own variables: their globals, and the locals of each file that its functions keep.
/// One of the latter is named as in `wilds.lua:raids`.
#[derive(Clone, Copy)]
pub struct Globals<'a>(&'a Lua);

/// Reads one of [`Globals`] again and again, without looking for it each time.
#[derive(Clone, Debug)]
pub struct Watched {
    name: Name,
    reader: Option<Function>,
}

/// A script that is about to run a line.
pub struct Pause<'a> {
    pub at: Origin,
    /// This grows with each function that is called. Only its order means anything.
    pub depth: usize,
    pub globals: Globals<'a>,
}

/// The meter keeps this while a call is followed.
#[derive(Debug, Default)]
pub(super) struct Following {
    pub line: Option<Origin>,
    /// The library's own Lua has run since that line began. Lua reports the line again after that.
    was_interrupted: bool,
    stack_depth: usize,
}

enum Sight<'a> {
    Line(&'a Pause<'a>),
    Request(&'a Origin, &'a Request, &'a Reply),
}

type Listener<'a> = dyn Fn(Sight<'_>) -> ControlFlow<()> + 'a;

scoped_tls_hkt::scoped_thread_local!(static LISTENER: for<'a> &'a Listener<'a>);

impl Sandbox {
    /// Tells `follower` of all that the scripts do during `work`.
    pub fn follow<T>(&self, follower: &mut dyn Follower, work: impl FnOnce() -> T) -> T {
        self.read_globals(|globals| follower.begin(globals));
        Meter::of(&self.lua).following = Some(Following::default());
        let shared = RefCell::new(&mut *follower);
        let listener = |sight: Sight<'_>| match sight {
            Sight::Line(pause) => shared.borrow_mut().line(pause),
            Sight::Request(line, request, reply) => {
                shared.borrow_mut().request(line, request, reply);
                ControlFlow::Continue(())
            }
        };
        let result = LISTENER.set(&listener, work);
        Meter::of(&self.lua).following = None;
        self.read_globals(|globals| follower.end(globals));
        result
    }

    /// No call may be running.
    pub fn read_globals<T>(&self, read: impl FnOnce(&Globals) -> T) -> T {
        self.lua.remove_global_hook();
        read(&Globals(&self.lua))
    }
}

/// `at` is `None` for a line that is not a script's. Whether the call is still followed.
pub(super) fn on_line(lua: &Lua, at: Option<Origin>) -> bool {
    let mut meter = Meter::of(lua);
    let coroutines = meter.native_depth as usize;
    let Some(following) = &mut meter.following else { return false };
    let was_interrupted = std::mem::replace(&mut following.was_interrupted, at.is_none());
    let Some(at) = at.filter(|at| !was_interrupted || following.line.as_ref() != Some(at)) else {
        return true;
    };
    following.line = Some(at.clone());
    let has_level = |level| lua.inspect_stack(level, |_| ()).is_some();
    while following.stack_depth > 0 && !has_level(following.stack_depth) {
        following.stack_depth -= 1;
    }
    while has_level(following.stack_depth + 1) {
        following.stack_depth += 1;
    }
    let depth = following.stack_depth + coroutines * DEPTH_OF_A_COROUTINE;
    drop(meter);
    let pause = Pause { at, depth, globals: Globals(lua) };
    let goes_on = LISTENER.with(|listener| listener(Sight::Line(&pause))).is_continue();
    if !goes_on {
        Meter::of(lua).following = None;
    }
    goes_on
}

pub(super) fn on_request(lua: &Lua, line: &Origin, request: &Request, reply: &Reply) {
    let mut meter = Meter::of(lua);
    // The host may have called other scripts in the meantime.
    let Some(following) = &mut meter.following else { return };
    following.line = Some(line.clone());
    drop(meter);
    _ = LISTENER.with(|listener| listener(Sight::Request(line, request, reply)));
}

fn native<T: mlua::FromLuaMulti>(
    lua: &Lua,
    name: &str,
    args: impl mlua::IntoLuaMulti,
) -> mlua::Result<T> {
    let function: Function = Library::of(lua).native.raw_get(name)?;
    function.call(args)
}

impl Pause<'_> {
    /// The innermost frames of the stack, as many as `most`.
    pub fn frames(&self, most: usize, detail: Detail) -> Vec<Frame> {
        let lua = self.globals.0;
        let variables = |list: Table| -> mlua::Result<Vec<Variable>> {
            let read = |index: usize| {
                Ok(Variable {
                    name: list.raw_get::<String>(index)?.into(),
                    value: copy(lua, &list.raw_get(index + 1)?, detail),
                })
            };
            (1..list.raw_get::<usize>("count")?).step_by(2).map(read).collect()
        };
        let read = |frame: Table| -> mlua::Result<Frame> {
            Ok(Frame {
                function: frame.raw_get::<Option<String>>("name")?.map(Name::from),
                at: Origin {
                    file: frame.raw_get::<String>("file")?.into(),
                    line: frame.raw_get("line")?,
                },
                first_line: frame.raw_get("first_line")?,
                locals: variables(frame.raw_get("locals")?)?,
                upvalues: variables(frame.raw_get("upvalues")?)?,
            })
        };
        let frames: Vec<Table> = native(lua, "frames", most).unwrap_or_default();
        frames.into_iter().filter_map(|frame| read(frame).ok()).collect()
    }
}

impl Globals<'_> {
    /// The value of any global, the host's too. One that nothing has set is nil.
    pub fn get(&self, name: &str, detail: Detail) -> Value {
        let value = Library::of(self.0).globals.raw_get(name);
        copy(self.0, &value.unwrap_or(Raw::Nil), detail)
    }

    /// Whether the host made this global.
    pub fn is_given(&self, name: &str) -> bool {
        let given = Library::of(self.0).native.raw_get::<Table>("given");
        given.and_then(|given| given.contains_key(name)).unwrap_or(false)
    }

    fn readers(self) -> Vec<Watched> {
        let read = |entry: Table| -> mlua::Result<Watched> {
            let name: String = entry.raw_get("name")?;
            let name = match entry.raw_get::<Option<String>>("file")? {
                Some(file) => format!("{}:{name}", file.trim_start_matches("world/")),
                None => name,
            };
            Ok(Watched { name: name.into(), reader: entry.raw_get("read")? })
        };
        let entries: Vec<Table> = native(self.0, "variables", ()).unwrap_or_default();
        entries.into_iter().filter_map(|entry| read(entry).ok()).collect()
    }

    /// All of them, by name. Functions, and tables of nothing else, are left out.
    pub fn all(&self, detail: Detail) -> Vec<Variable> {
        let mut all: Vec<_> =
            self.readers().iter().map(|watched| self.read(watched, detail)).collect();
        all.sort_by_key(|variable| {
            (variable.name.contains(':'), variable.name.clone(), variable.value.to_string())
        });
        all
    }

    /// Finds the variable that a path such as `Camp.guards[2]` starts with.
    pub fn watch(&self, path: &str) -> Watched {
        let start = path.find(':').unwrap_or(0);
        let end = path[start..].find(['.', '[']).map_or(path.len(), |end| start + end);
        let name = Name::from(path[..end].trim());
        let of_a_file = || self.readers().into_iter().find(|watched| watched.name == name);
        (start > 0).then(of_a_file).flatten().unwrap_or(Watched { name, reader: None })
    }

    pub fn read(&self, watched: &Watched, detail: Detail) -> Variable {
        let value = match &watched.reader {
            Some(reader) => copy(self.0, &reader.call(()).unwrap_or(Raw::Nil), detail),
            None => self.get(&watched.name, detail),
        };
        Variable { name: watched.name.clone(), value }
    }
}
