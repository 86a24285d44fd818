//! A copy of all that scripts can change: each table, upvalue and environment that they can reach.
//!
//! It is written back in place, so it belongs to the interpreter that it was taken from. Two things
//! are beyond it. A coroutine's stack cannot be copied, so a snapshot is lost once a coroutine in it
//! is resumed. And a table keeps the room that it has grown to, which `#` can show if the table has
//! holes. So an interpreter that has been restored can answer questions, but must not carry a run on.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use mlua::Table;

use super::{Sandbox, memory, meter::Meter};

/// Lua's state between two calls.
#[derive(Debug)]
pub struct Snapshot {
    copies: Table,
    bytes: usize,
    /// The bytes of all the interpreter's snapshots, which are not held against its scripts.
    total_bytes: Arc<AtomicUsize>,
}

/// What came of going back to a [`Snapshot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restored {
    /// The scripts had changed nothing.
    Unchanged,
    /// What they had changed is as it was.
    Undone,
    /// The state cannot be brought back, and the interpreter is of no more use.
    Lost,
}

impl Snapshot {
    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Drop for Snapshot {
    fn drop(&mut self) {
        self.total_bytes.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

impl Sandbox {
    /// Copies Lua's state. No call may be running.
    pub fn snapshot(&self) -> Result<Snapshot, crate::lua::ScriptError> {
        let before = self.lua.used_memory();
        self.unmetered(|| {
            let copies = self.library.take_snapshot.call(())?;
            let bytes = self.lua.used_memory().saturating_sub(before);
            let total_bytes = Arc::clone(&Meter::of(&self.lua).heap.snapshot_bytes);
            total_bytes.fetch_add(bytes, Ordering::Relaxed);
            Ok(Snapshot { copies, bytes, total_bytes })
        })
        .map_err(|error| format!("Lua's state could not be copied: {error}").into())
    }

    /// Goes back to a snapshot of this interpreter. Any that was taken after it must be dropped.
    pub fn restore(&self, snapshot: &Snapshot) -> Restored {
        match self.unmetered(|| self.library.restore_snapshot.call(&snapshot.copies)) {
            Ok(Some(false)) => Restored::Unchanged,
            Ok(Some(true)) => Restored::Undone,
            Ok(None) | Err(_) => Restored::Lost,
        }
    }

    /// Runs trusted Lua, whose work and memory are in proportion to what the scripts keep.
    fn unmetered<T>(&self, work: impl FnOnce() -> mlua::Result<T>) -> mlua::Result<T> {
        self.lua.remove_global_hook();
        self.lua.set_memory_limit(0)?;
        let result = work();
        memory::set_limit(&self.lua)?;
        result
    }
}

#[cfg(test)]
mod tests {
    use super::{super::tests::run, *};

    const START: &str = "
        count, stats, list, zero, nan = 1, { deep = { n = 1 } }, { 1, 2 }, 0, 0 / 0
        setmetatable(stats, { __index = { inherited = 1 } })
        local outer, held = 1, { n = 1 }
        function bump() outer, held.n = outer + 1, held.n + 1 end
        function peek() return outer + held.n, tostring(held) end
        function read() return count end
        letters, proxy = ('abcdef'):gmatch('.'), newproxy(true)
        ticker = coroutine.wrap(function() for tick = 1, 9 do coroutine.yield(tick) end end)";
    const STATE: &str = "count, fresh, stats, list, 1 / zero, stats.inherited, peek(), read(),
        letters(), ('').shout, getmetatable(proxy), getmetatable(list), tostring({}), getfenv(0) == _G";

    #[test]
    fn whatever_a_call_changes_is_noticed_and_taken_back() {
        let started = || {
            let sandbox = Sandbox::bare().unwrap();
            run(&sandbox, START).unwrap();
            sandbox
        };
        let expected = run(&started(), STATE).unwrap();
        for (code, restored) in [
            ("peek(), #list, tostring(stats)", Restored::Unchanged),
            ("for _ in pairs({ [list] = 1, [stats] = 2 }) do end", Restored::Unchanged),
            ("count = count", Restored::Unchanged),
            ("coroutine.wrap(read)()", Restored::Unchanged),
            ("count, fresh = nil, {}", Restored::Undone),
            ("zero = -zero", Restored::Undone),
            ("stats.deep.n, list[2], list[3] = 7, nil, 9", Restored::Undone),
            ("getmetatable(stats).__index.inherited = 2", Restored::Undone),
            ("setmetatable(list, {})", Restored::Undone),
            ("pcall(bump)", Restored::Undone),
            ("letters()", Restored::Undone),
            ("setfenv(read, {})", Restored::Undone),
            ("setfenv(0, {})", Restored::Undone),
            ("getmetatable('').__index = { shout = 1 }", Restored::Undone),
            ("getmetatable(proxy).x = 1", Restored::Undone),
            ("bump() while true do end", Restored::Undone),
            ("ticker()", Restored::Lost),
        ] {
            let sandbox = started();
            let snapshot = sandbox.snapshot().unwrap();
            for _ in 0..2 {
                assert_eq!(run(&sandbox, code).is_err(), code.contains("while"), "{code}");
                assert_eq!(sandbox.restore(&snapshot), restored, "{code}");
            }
            if restored != Restored::Lost {
                assert_eq!(run(&sandbox, STATE).unwrap(), expected, "{code}");
            }
        }
    }

    #[test]
    fn a_snapshot_is_not_held_against_a_script() {
        let sandbox = Sandbox::bare().unwrap();
        run(&sandbox, "kept = {} for i = 1, 1e6 do kept[i] = i end").unwrap();
        let snapshots: Vec<_> = (0..10).map(|_| sandbox.snapshot().unwrap()).collect();
        assert!(snapshots.iter().map(Snapshot::bytes).sum::<usize>() > memory::MAX_LIVE_BYTES);
        run(&sandbox, "for i = 1, 30 do local garbage = ('x'):rep(1e6) .. i end").unwrap();
    }
}
