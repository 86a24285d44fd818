//! Counts a script's work, and stops it when that runs out.

use std::{collections::BTreeMap, time::Duration};

use mlua::{
    AppDataRefMut, Function, HookTriggers, Lua, VmState,
    debug::{Debug, DebugEvent},
};

use super::{
    chunk::Chunk,
    following::{self, Following},
    memory::{self, Heap},
    problem,
    stopwatch::Stopwatch,
};
use crate::{
    lua::ScriptError,
    name::{Name, Origin},
};

/// How much work one call may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// Lua's instructions, and the library's work in about the same units.
    pub steps: u64,
    /// One instruction can copy or compare megabytes, so the steps alone do not bound the time.
    pub processor_time: Duration,
    /// A call is followed line by line for this long, since the stack does not always say where it
    /// is: `return f()` leaves the stack before `f` runs, and a failed allocation unwinds it unread.
    /// Following is slow, so after this only the stack is asked.
    pub traced_lines: u32,
}

impl Budget {
    pub const LOAD: Self = Self {
        steps: 100_000_000,
        processor_time: Duration::from_secs(8),
        traced_lines: 1_000_000,
    };
    pub const HOOK: Self = Self { steps: 5_000_000, traced_lines: TRACED_LINES, ..Self::LOAD };
}

/// Instructions are paid for this many at a time.
const TICK: u32 = 200;
const TRACED_LINES: u32 = 2000;
/// How deep sorts and coroutines may run inside each other.
const MAX_NATIVE_DEPTH: u32 = 100;
/// A call that is followed has this many times as long.
const FOLLOWING_SLOWDOWN: u32 = 10;
const STEPS_BETWEEN_CLOCK_READINGS: u64 = 1000;

#[derive(Debug)]
pub(super) struct Meter {
    budget: Budget,
    pub left: u64,
    pub stopwatch: Stopwatch,
    /// What was left when the clock was last read.
    left_when_timed: u64,
    pub heap: Heap,
    /// The instructions from one count to the next. It is less than a tick only among long strings.
    stride: u32,
    until_tick: u32,
    lines_to_trace: u32,
    /// The last line of a script that is known to have run.
    pub last_line: Option<Origin>,
    pub halted: Option<ScriptError>,
    /// How many of the host's calls are running.
    pub depth: usize,
    pub native_depth: u32,
    /// This is set while a debugger follows the call.
    pub following: Option<Following>,
    /// The text of every chunk compiled so far.
    pub chunks: BTreeMap<Name, Chunk>,
}

impl Meter {
    pub(super) fn new() -> Self {
        Self {
            budget: Budget::LOAD,
            left: Budget::LOAD.steps,
            stopwatch: Stopwatch::start(),
            heap: Heap::new(),
            stride: TICK,
            until_tick: TICK,
            lines_to_trace: 0,
            left_when_timed: Budget::LOAD.steps,
            last_line: None,
            halted: None,
            depth: 0,
            native_depth: 0,
            following: None,
            chunks: BTreeMap::new(),
        }
    }

    pub(super) fn of(lua: &Lua) -> AppDataRefMut<'_, Self> {
        lua.app_data_mut().expect("every sandbox has a meter")
    }

    pub(super) fn is_tracing(&self) -> bool {
        self.lines_to_trace > 0
    }

    fn is_out_of_time(&mut self) -> bool {
        if self.left_when_timed - self.left < STEPS_BETWEEN_CLOCK_READINGS {
            return false;
        }
        self.left_when_timed = self.left;
        let slowdown = if self.following.is_some() { FOLLOWING_SLOWDOWN } else { 1 };
        self.stopwatch.is_past(self.budget.processor_time * slowdown)
    }

    /// `None` unless the frame is a script's.
    fn origin_of(&self, frame: &Debug) -> Option<Origin> {
        let source = frame.source().source?;
        let name = source.strip_prefix('@')?;
        let file = match &self.last_line {
            Some(last) if last.file.as_str() == name => &last.file,
            _ => self.chunks.get_key_value(name)?.0,
        };
        Some(Origin { file: file.clone(), line: frame.current_line()?.try_into().ok()? })
    }

    fn note_line(&mut self, frame: &Debug) {
        if let Some(origin) = self.origin_of(frame) {
            self.last_line = Some(origin);
        }
    }

    fn next_stride(&self) -> u32 {
        self.until_tick.min(self.heap.safe_instructions())
    }
}

pub(super) fn start(lua: &Lua, budget: Budget) -> mlua::Result<()> {
    let mut meter = Meter::of(lua);
    (meter.budget, meter.left, meter.stopwatch) = (budget, budget.steps, Stopwatch::start());
    (meter.lines_to_trace, meter.last_line, meter.halted) = (budget.traced_lines, None, None);
    (meter.until_tick, meter.left_when_timed, meter.native_depth) = (TICK, budget.steps, 0);
    drop(meter);
    set_hook(lua)
}

/// Follows the call line by line again, since it is about to use much memory.
pub(super) fn trace_again(lua: &Lua) -> mlua::Result<()> {
    if Meter::of(lua).is_tracing() {
        return Ok(());
    }
    note_line(lua);
    Meter::of(lua).lines_to_trace = TRACED_LINES;
    set_hook(lua)
}

fn set_hook(lua: &Lua) -> mlua::Result<()> {
    let mut meter = Meter::of(lua);
    meter.stride = meter.next_stride();
    let triggers = HookTriggers {
        on_calls: false,
        on_returns: false,
        every_line: meter.is_tracing() || meter.following.is_some(),
        every_nth_instruction: Some(meter.stride),
    };
    drop(meter);
    lua.set_global_hook(triggers, |lua, frame| on_event(lua, frame).map(|()| VmState::Continue))
}

fn on_count(lua: &Lua, frame: &Debug) -> mlua::Result<()> {
    let mut meter = Meter::of(lua);
    meter.until_tick = meter.until_tick.saturating_sub(meter.stride);
    let is_tick = meter.until_tick == 0;
    if is_tick {
        meter.until_tick = TICK;
    }
    if is_tick && !meter.is_tracing() {
        meter.note_line(frame);
    }
    drop(meter);
    if is_tick {
        spend(lua, TICK.into())?;
    }
    memory::collect_if_due(lua)?;
    let meter = Meter::of(lua);
    let is_same_stride = meter.stride == meter.next_stride();
    drop(meter);
    if is_same_stride { Ok(()) } else { set_hook(lua) }
}

fn on_event(lua: &Lua, frame: &Debug) -> mlua::Result<()> {
    match frame.event() {
        DebugEvent::Line => on_line(lua, frame),
        _ => on_count(lua, frame),
    }
}

fn on_line(lua: &Lua, frame: &Debug) -> mlua::Result<()> {
    let used = lua.used_memory();
    let mut meter = Meter::of(lua);
    if meter.following.is_some() {
        let (at, is_tracing) = (meter.origin_of(frame), meter.is_tracing());
        drop(meter);
        let is_still_followed = following::on_line(lua, at);
        if !is_tracing {
            return if is_still_followed { Ok(()) } else { set_hook(lua) };
        }
        meter = Meter::of(lua);
    }
    meter.note_line(frame);
    meter.lines_to_trace = meter.lines_to_trace.saturating_sub(1);
    let (is_due, is_last) = (meter.heap.look(used), !meter.is_tracing());
    drop(meter);
    if is_due {
        memory::collect_if_due(lua)?;
    }
    if is_last { set_hook(lua) } else { Ok(()) }
}

/// The scripts' lines that are on the stack, innermost first.
fn running_lines(lua: &Lua) -> impl Iterator<Item = Origin> {
    let origin_at = |level| lua.inspect_stack(level, |frame| Meter::of(lua).origin_of(frame));
    (0..16).map_while(origin_at).flatten()
}

/// The innermost line of a script that is running.
pub(crate) fn current_origin(lua: &Lua) -> Option<Origin> {
    let meter = Meter::of(lua);
    let (last_line, is_exact) = (meter.last_line.clone(), meter.is_tracing());
    drop(meter);
    if is_exact { last_line } else { running_lines(lua).next().or(last_line) }
}

/// Notes [`current_origin`], for an error that comes after the stack has lost it.
pub(crate) fn note_line(lua: &Lua) {
    let origin = current_origin(lua);
    Meter::of(lua).last_line = origin;
}

/// The line on which a script's function begins.
pub(crate) fn origin_of_function(function: &Function) -> Option<Origin> {
    let info = function.info();
    let file = info.source?.strip_prefix('@')?.into();
    Some(Origin { file, line: info.line_defined?.max(1).try_into().ok()? })
}

/// The innermost running line that has `literal` in quotes: of a helper's caller, and not the helper's own.
pub(crate) fn origin_naming(lua: &Lua, literal: &str) -> Option<Origin> {
    current_origin(lua).into_iter().chain(running_lines(lua)).find(|origin| {
        Meter::of(lua)
            .chunks
            .get(&origin.file)
            .is_some_and(|chunk| chunk.quotes(origin.line, literal))
    })
}

/// Counts one more of the library's calls that run scripts on the processor's own stack.
pub(super) fn descend(lua: &Lua) -> mlua::Result<()> {
    if Meter::of(lua).native_depth == MAX_NATIVE_DEPTH {
        return Err(raise(lua, ScriptError::limit(problem::OVERFLOW)));
    }
    Meter::of(lua).native_depth += 1;
    Ok(())
}

/// Counts the end of such a call.
pub(super) fn ascend(lua: &Lua) {
    let mut meter = Meter::of(lua);
    meter.native_depth = meter.native_depth.saturating_sub(1);
}

pub(super) fn spend(lua: &Lua, steps: u64) -> mlua::Result<()> {
    let mut meter = Meter::of(lua);
    meter.left = meter.left.saturating_sub(steps);
    let is_out_of_time = meter.is_out_of_time();
    let problem = match &meter.halted {
        Some(halted) => halted.clone(),
        None if meter.left == 0 => ScriptError::limit(format!(
            "the script was stopped after {} million steps; is this an endless loop?",
            meter.budget.steps / 1_000_000
        )),
        None if is_out_of_time => ScriptError::limit(format!(
            "the script was stopped after {} seconds of processor time; is this an endless loop?",
            meter.budget.processor_time.as_secs()
        )),
        None => return Ok(()),
    };
    drop(meter);
    Err(raise(lua, problem))
}

/// Places `problem` at the running line, and halts the call if it is a limit.
pub(super) fn raise(lua: &Lua, problem: impl Into<ScriptError>) -> mlua::Error {
    let problem = problem.into().at(current_origin(lua));
    if problem.is_limit {
        Meter::of(lua).halted.get_or_insert_with(|| problem.clone());
    }
    mlua::Error::external(problem)
}
