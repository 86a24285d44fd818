//! Collects a script's garbage, often enough that only what it keeps counts against it.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use mlua::{Lua, Table};

use super::{
    library::Library,
    meter::{self, Meter},
};
use crate::lua::ScriptError;

/// What a script may keep.
pub(super) const MAX_LIVE_BYTES: usize = 64 << 20;
/// What it may hold between two collections, garbage included.
const MAX_BYTES: usize = 4 * MAX_LIVE_BYTES;
/// The least room for new garbage that is left when a collection is not yet due.
const HEADROOM: usize = MAX_BYTES - MAX_LIVE_BYTES - MAX_LIVE_BYTES / 2;
const LEAST_GARBAGE: usize = 8 << 20;

#[derive(Debug)]
pub(super) struct Heap {
    collect_at: usize,
    last_seen: usize,
    /// No string is longer than this, since each was made between two looks at the memory.
    longest_string: usize,
    /// What the interpreter's snapshots take, which is not the scripts' doing.
    pub snapshot_bytes: Arc<AtomicUsize>,
}

impl Heap {
    pub(super) fn new() -> Self {
        Self {
            collect_at: LEAST_GARBAGE,
            last_seen: 0,
            longest_string: 0,
            snapshot_bytes: Arc::default(),
        }
    }

    /// The scripts' share of the bytes that the interpreter has in use.
    fn scripts_share(&self, used: usize) -> usize {
        used.saturating_sub(self.snapshot_bytes.load(Ordering::Relaxed))
    }

    /// How many instructions may run before the next look, if each copies the longest string.
    pub(crate) fn safe_instructions(&self) -> u32 {
        u32::try_from(HEADROOM / self.longest_string.max(1)).unwrap_or(u32::MAX).max(1)
    }

    /// Notes how much is in use, and says whether a collection is due.
    pub(super) fn look(&mut self, used: usize) -> bool {
        let used = self.scripts_share(used);
        self.longest_string = self.longest_string.max(used.saturating_sub(self.last_seen));
        self.last_seen = used;
        used >= self.collect_at
    }

    fn note_collection(&mut self, live: usize) {
        self.collect_at = live + (live / 2).max(LEAST_GARBAGE);
        self.last_seen = live;
        self.longest_string = self.longest_string.min(live);
    }
}

/// Makes an allocation fail if the scripts would then hold too much.
pub(super) fn set_limit(lua: &Lua) -> mlua::Result<()> {
    let snapshot_bytes = Meter::of(lua).heap.snapshot_bytes.load(Ordering::Relaxed);
    lua.set_memory_limit(MAX_BYTES + snapshot_bytes).map(drop)
}

pub(super) fn exhausted() -> ScriptError {
    ScriptError::limit(format!("the script needs more than {} MB of memory", MAX_LIVE_BYTES >> 20))
}

/// Garbage is collected only here, with every weak table made strong, so that no script can tell when.
pub(super) fn collect_if_due(lua: &Lua) -> mlua::Result<()> {
    let used = lua.used_memory();
    if !Meter::of(lua).heap.look(used) {
        return Ok(());
    }
    let mut weak = Vec::new();
    Library::of(lua).metatables.for_each(|metatable: Table, _: bool| {
        if let mode @ mlua::Value::String(_) = metatable.raw_get("__mode")? {
            metatable.raw_set("__mode", false)?;
            weak.push((metatable, mode));
        }
        Ok(())
    })?;
    let live = collect(lua)?;
    weak.into_iter().try_for_each(|(metatable, mode)| metatable.raw_set("__mode", mode))?;
    Meter::of(lua).heap.note_collection(live);
    if live > MAX_LIVE_BYTES { Err(meter::raise(lua, exhausted())) } else { Ok(()) }
}

/// Returns the bytes that the scripts still use.
fn collect(lua: &Lua) -> mlua::Result<usize> {
    // Each pass only halves the buffer in which Lua joins strings.
    const MOST_PASSES: usize = 4;
    let live = || {
        let used = lua.used_memory();
        Meter::of(lua).heap.scripts_share(used)
    };
    for _ in 0..MOST_PASSES {
        lua.gc_collect()?;
        if live() <= MAX_LIVE_BYTES {
            break;
        }
    }
    lua.gc_stop();
    Ok(live())
}
