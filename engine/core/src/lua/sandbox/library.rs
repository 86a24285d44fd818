//! Starts an interpreter, and gives it the library that scripts see: the Lua files in `library/`.

use mlua::{
    AppDataRef, Function, IntoLuaMulti, Lua, LuaOptions, MultiValue, StdLib, Table, Value as Raw,
};

use super::{LIBRARY_CHUNK, meter, native, problem};

/// The parts of the library that Rust uses. No script can reach any but `globals`.
#[derive(Clone, Debug)]
pub(super) struct Library {
    /// What the Lua files and a host's set-up are handed, and add to.
    pub native: Table,
    pub globals: Table,
    /// Maps each function that the host has been given to its number, and back.
    pub functions: Table,
    /// Has every metatable that a script has set as a key.
    pub metatables: Table,
    /// Maps objects to their numbers, and `count` to the highest.
    pub numbers: Table,
    /// Its one entry is a cache that lasts for one of the host's calls.
    pub scratch: Table,
    pub take_snapshot: Function,
    pub restore_snapshot: Function,
    xpcall: Function,
    locate: Function,
}

/// An interpreter whose compiler is off, since the `jit` library that would start it is never opened.
#[expect(unsafe_code, reason = "snapshots and the debugger need the debug library")]
pub(super) fn new_interpreter() -> Lua {
    let libraries = StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::DEBUG;
    // SAFETY: The call is unsafe because `debug` can break what mlua relies on: the registry, the
    // metatables of its userdata, and the upvalues of its native functions. Only the files in
    // `library/` use `debug`, and they change none of those. `barred.lua` then takes it out of the
    // globals before any script runs, and a test searches all that a script can reach for it.
    let lua = unsafe { Lua::unsafe_new_with(libraries, LuaOptions::new()) };
    // Dropping the first handle collects the garbage, to no purpose, so only a clone is kept.
    lua.clone()
}

impl Library {
    pub(super) fn install(lua: &Lua) -> mlua::Result<Self> {
        let native = native::table(lua)?;
        // Snapshots leave these tables out, as they hold on to nothing and no script sees them.
        let outside = lua.create_table()?;
        let weak = lua.create_table_from([("__mode", "k")])?;
        let aside = |name: &str| -> mlua::Result<Table> {
            let table = lua.create_table()?;
            table.set_metatable(Some(weak.clone()))?;
            outside.raw_set(&table, true)?;
            native.raw_set(name, &table)?;
            Ok(table)
        };
        let (metatables, numbers, scratch) =
            (aside("metatables")?, aside("numbers")?, aside("scratch")?);
        aside("resumes")?;
        aside("walked")?;
        aside("given")?;
        numbers.raw_set("count", 0)?;
        outside.raw_set(&outside, true)?;
        native.raw_set("outside", &outside)?;
        let functions = lua.create_table()?;
        native.raw_set("functions", &functions)?;

        let globals = lua.globals();
        let xpcall = globals.raw_get("xpcall")?;
        let load = |code: &'static str| lua.load(code).set_name(LIBRARY_CHUNK);
        // The order matters: each file copies those of LuaJIT's functions that later ones replace.
        let (take_snapshot, restore_snapshot) =
            load(include_str!("library/snapshot.lua")).call(&native)?;
        for code in [
            include_str!("library/frames.lua"),
            include_str!("library/alike.lua"),
            include_str!("library/walks.lua"),
            include_str!("library/base.lua"),
            include_str!("library/strings.lua"),
            include_str!("library/barred.lua"),
        ] {
            load(code).call::<()>(&native)?;
        }
        let locate = native.raw_get("locate")?;
        let library = Self {
            native,
            globals,
            functions,
            metatables,
            numbers,
            scratch,
            take_snapshot,
            restore_snapshot,
            xpcall,
            locate,
        };
        lua.set_app_data(library.clone());
        Ok(library)
    }

    pub(super) fn of(lua: &Lua) -> AppDataRef<'_, Self> {
        lua.app_data_ref().expect("every sandbox has its library")
    }

    /// Gives what `function` returns, or the value that it throws.
    ///
    /// Whatever the meter may stop must be called this way. `LuaJIT` calls no hook again after one
    /// has thrown, unless one of its own protected calls catches that.
    pub(super) fn call(
        &self,
        function: &Function,
        args: impl IntoLuaMulti,
    ) -> mlua::Result<Result<MultiValue, Raw>> {
        let (has_returned, mut values): (bool, MultiValue) =
            self.xpcall.call((function, &self.locate, args))?;
        Ok(if has_returned { Ok(values) } else { Err(values.pop_front().unwrap_or(Raw::Nil)) })
    }

    /// Labels that put `keys` in order, which are keys of `table` that may look alike.
    pub(crate) fn tell_apart(lua: &Lua, table: &Table, keys: &Table) -> mlua::Result<Table> {
        let library = Self::of(lua);
        match library.call(&library.native.raw_get("tell_apart")?, (table, keys))? {
            Ok(labels) => lua.unpack_multi(labels),
            Err(thrown) => Err(meter::raise(lua, problem::from_value(lua, &thrown))),
        }
    }
}
