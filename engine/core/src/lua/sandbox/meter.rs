//! Counts a script's work and memory, and stops it when either runs out.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use mlua::{
    AppDataRefMut, HookTriggers, Lua, Table, VmState,
    debug::{Debug, DebugEvent},
};

use super::{LIBRARY_CHUNK, purity};
use crate::{
    lua::ScriptError,
    name::{Name, Origin},
};

/// How many Lua instructions one call may run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget(pub u64);

impl Budget {
    pub const LOAD: Self = Self(100_000_000);
    pub const HOOK: Self = Self(5_000_000);
}

/// What a script may keep.
pub(crate) const MAX_LIVE_BYTES: usize = 64 << 20;
/// What it may hold between two collections, garbage included.
pub const MAX_BYTES: usize = 4 * MAX_LIVE_BYTES;
/// One instruction can copy megabytes, so the count alone does not bound the time.
const MAX_TIME: Duration = Duration::from_secs(8);
const TICK: u32 = 200;
/// A failed allocation has no line of its own, so a call is followed line by line for this long.
/// Anything longer is a loop, in which a tick falls often enough.
const TRACED_LINES: u32 = 50_000;
pub(crate) const METATABLES: &str = "metatables";

#[derive(Debug)]
pub struct Meter {
    budget: Budget,
    pub left: u64,
    started: Instant,
    lines_traced: u32,
    collect_at: usize,
    /// The last line of a script that is known to have run.
    pub last_line: Option<Origin>,
    pub halted: Option<ScriptError>,
    pub depth: usize,
    /// The text of every chunk compiled so far.
    pub chunks: BTreeMap<Name, Name>,
    pub watching: bool,
    /// A watched call may have changed something in Lua.
    pub touched: bool,
}

impl Meter {
    pub fn new() -> Self {
        Self {
            budget: Budget::LOAD,
            left: Budget::LOAD.0,
            started: Instant::now(),
            lines_traced: 0,
            collect_at: 8 << 20,
            last_line: None,
            halted: None,
            depth: 0,
            chunks: BTreeMap::new(),
            watching: false,
            touched: false,
        }
    }

    pub fn of(lua: &Lua) -> AppDataRefMut<'_, Self> {
        lua.app_data_mut().expect("every sandbox has a meter")
    }
}

pub fn start(lua: &Lua, budget: Budget) -> mlua::Result<()> {
    let mut meter = Meter::of(lua);
    (meter.budget, meter.left, meter.started) = (budget, budget.0, Instant::now());
    (meter.lines_traced, meter.last_line, meter.halted) = (0, None, None);
    drop(meter);
    set_hook(lua, true)
}

fn set_hook(lua: &Lua, every_line: bool) -> mlua::Result<()> {
    let on_calls = Meter::of(lua).watching;
    let triggers =
        HookTriggers { on_calls, on_returns: false, every_line, every_nth_instruction: Some(TICK) };
    lua.set_hook(triggers, |lua, frame| on_event(lua, frame).map(|()| VmState::Continue))
}

fn on_event(lua: &Lua, frame: &Debug) -> mlua::Result<()> {
    match frame.event() {
        DebugEvent::Count => {
            if Meter::of(lua).lines_traced >= TRACED_LINES {
                note_line(lua, frame);
            }
            spend(lua, TICK.into())?;
            collect_if_due(lua)
        }
        DebugEvent::Line => {
            note_line(lua, frame);
            Meter::of(lua).lines_traced += 1;
            if Meter::of(lua).lines_traced == TRACED_LINES { set_hook(lua, false) } else { Ok(()) }
        }
        _ => {
            if !Meter::of(lua).touched
                && is_script(frame)
                && purity::may_write(&frame.function().dump(true))
            {
                Meter::of(lua).touched = true;
            }
            Ok(())
        }
    }
}

fn is_script(frame: &Debug) -> bool {
    let source = frame.source();
    matches!(source.what, "Lua" | "main") && source.source.as_deref() != Some(LIBRARY_CHUNK)
}

fn origin_of(lua: &Lua, frame: &Debug) -> Option<Origin> {
    let source = frame.source().source?;
    let file = Meter::of(lua).chunks.get_key_value(source.strip_prefix('@')?)?.0.clone();
    Some(Origin { file, line: frame.current_line()?.try_into().ok()? })
}

fn note_line(lua: &Lua, frame: &Debug) {
    if let Some(origin) = origin_of(lua, frame) {
        Meter::of(lua).last_line = Some(origin);
    }
}

/// Innermost first.
fn running_lines(lua: &Lua) -> impl Iterator<Item = Origin> {
    (0..16).map_while(|level| lua.inspect_stack(level, |frame| origin_of(lua, frame))).flatten()
}

/// The innermost line of a script that is running.
pub(crate) fn current_origin(lua: &Lua) -> Option<Origin> {
    running_lines(lua).next().or_else(|| Meter::of(lua).last_line.clone())
}

/// The innermost running line that has `literal` in quotes: of a helper's caller, and not the helper's own.
pub(crate) fn origin_naming(lua: &Lua, literal: &str) -> mlua::Result<Option<Origin>> {
    const BYTES_PER_STEP: usize = 64;
    for origin in running_lines(lua) {
        let Some(text) = Meter::of(lua).chunks.get(&origin.file).cloned() else { continue };
        spend(lua, (text.len() / BYTES_PER_STEP) as u64)?;
        let mut quoted =
            origin.line_of(&text).unwrap_or_default().split(['"', '\'']).skip(1).step_by(2);
        if quoted.any(|it| it == literal) {
            return Ok(Some(origin));
        }
    }
    Ok(None)
}

pub fn spend(lua: &Lua, steps: u64) -> mlua::Result<()> {
    let mut meter = Meter::of(lua);
    meter.left = meter.left.saturating_sub(steps);
    let problem = match &meter.halted {
        Some(halted) => halted.clone(),
        None if meter.left == 0 => ScriptError::limit(format!(
            "the script was stopped after {} million steps; is this an endless loop?",
            meter.budget.0 / 1_000_000
        )),
        None if meter.started.elapsed() > MAX_TIME => ScriptError::limit(format!(
            "the script was stopped after {} seconds; is this an endless loop?",
            MAX_TIME.as_secs()
        )),
        None => return Ok(()),
    };
    drop(meter);
    Err(raise(lua, problem))
}

pub(crate) fn out_of_memory() -> ScriptError {
    ScriptError::limit(format!("the script needs more than {} MB of memory", MAX_LIVE_BYTES >> 20))
}

/// Places `problem` at the running line, and halts the call if it is a limit.
pub fn raise(lua: &Lua, problem: impl Into<ScriptError>) -> mlua::Error {
    let problem = problem.into().at(current_origin(lua));
    if problem.is_limit {
        Meter::of(lua).halted.get_or_insert_with(|| problem.clone());
    }
    mlua::Error::external(problem)
}

/// Garbage is collected only here, with every weak table made strong, so that no script can tell when.
pub(crate) fn collect_if_due(lua: &Lua) -> mlua::Result<()> {
    if lua.used_memory() < Meter::of(lua).collect_at {
        return Ok(());
    }
    let mut weak = Vec::new();
    lua.named_registry_value::<Table>(METATABLES)?.for_each(|metatable: Table, _: bool| {
        if let mode @ mlua::Value::String(_) = metatable.raw_get("__mode")? {
            metatable.raw_set("__mode", false)?;
            weak.push((metatable, mode));
        }
        Ok(())
    })?;
    lua.gc_collect()?;
    lua.gc_stop();
    weak.into_iter().try_for_each(|(metatable, mode)| metatable.raw_set("__mode", mode))?;
    let live = lua.used_memory();
    Meter::of(lua).collect_at = live + (live / 2).max(8 << 20);
    if live > MAX_LIVE_BYTES { Err(raise(lua, out_of_memory())) } else { Ok(()) }
}
