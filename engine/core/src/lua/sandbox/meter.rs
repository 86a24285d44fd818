//! Counts a script's work, and stops it when that runs out.

use std::{collections::BTreeMap, time::Duration};

use mlua::{
    AppDataRefMut, Function, HookTriggers, Lua, VmState,
    debug::{Debug, DebugEvent},
};

use super::{
    LIBRARY_CHUNK,
    chunk::Chunk,
    memory::{self, Heap},
    purity::{Effects, Writes},
    stopwatch::Stopwatch,
    undo,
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
    /// A failed allocation has no line of its own, so a call is followed line by line for this
    /// long. That is slow, so after it only ticks and requests say where the call is.
    pub traced_lines: u32,
}

impl Budget {
    pub const LOAD: Self = Self {
        steps: 100_000_000,
        processor_time: Duration::from_secs(8),
        traced_lines: TRACED_LINES,
    };
    pub const HOOK: Self = Self { steps: 5_000_000, traced_lines: 0, ..Self::LOAD };
}

/// Instructions are paid for this many at a time.
const TICK: u32 = 200;
const TRACED_LINES: u32 = 500;
const STEPS_BETWEEN_CLOCK_READINGS: u64 = 1000;

/// What is watched for, besides work and memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watch {
    Writes,
    /// As `ToUndo`, but it gives up on any write that is not to a global.
    Globals,
    ToUndo,
}

#[derive(Debug)]
pub struct Meter {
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
    pub depth: usize,
    /// The text of every chunk compiled so far.
    pub chunks: BTreeMap<Name, Chunk>,
    pub watch: Option<Watch>,
    /// Those of the scripts' functions that have run while watched.
    pub effects: Effects,
    /// A watched call may have changed something in Lua that cannot be taken back.
    pub touched: bool,
}

impl Meter {
    pub fn new() -> Self {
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
            chunks: BTreeMap::new(),
            watch: None,
            effects: Effects::default(),
            touched: false,
        }
    }

    pub fn of(lua: &Lua) -> AppDataRefMut<'_, Self> {
        lua.app_data_mut().expect("every sandbox has a meter")
    }

    pub fn is_tracing(&self) -> bool {
        self.lines_to_trace > 0
    }

    fn is_out_of_time(&mut self) -> bool {
        if self.left_when_timed - self.left < STEPS_BETWEEN_CLOCK_READINGS {
            return false;
        }
        self.left_when_timed = self.left;
        self.stopwatch.is_past(self.budget.processor_time)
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

pub fn start(lua: &Lua, budget: Budget) -> mlua::Result<()> {
    let mut meter = Meter::of(lua);
    (meter.budget, meter.left, meter.stopwatch) = (budget, budget.steps, Stopwatch::start());
    (meter.lines_to_trace, meter.last_line, meter.halted) = (budget.traced_lines, None, None);
    (meter.until_tick, meter.left_when_timed) = (TICK, budget.steps);
    drop(meter);
    set_hook(lua)
}

/// Follows the call line by line again, since it is about to use much memory.
pub fn trace_again(lua: &Lua) -> mlua::Result<()> {
    let was_traced = std::mem::replace(&mut Meter::of(lua).lines_to_trace, TRACED_LINES) > 0;
    if was_traced { Ok(()) } else { set_hook(lua) }
}

fn set_hook(lua: &Lua) -> mlua::Result<()> {
    let mut meter = Meter::of(lua);
    meter.stride = meter.next_stride();
    let triggers = HookTriggers {
        on_calls: meter.watch.is_some(),
        on_returns: false,
        every_line: meter.is_tracing(),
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
        DebugEvent::Count => on_count(lua, frame),
        DebugEvent::Line => on_line(lua, frame),
        _ => on_call(lua, frame),
    }
}

fn on_line(lua: &Lua, frame: &Debug) -> mlua::Result<()> {
    let used = lua.used_memory();
    let mut meter = Meter::of(lua);
    meter.note_line(frame);
    meter.lines_to_trace = meter.lines_to_trace.saturating_sub(1);
    let (is_due, is_last) = (meter.heap.look(used), !meter.is_tracing());
    drop(meter);
    if is_due {
        memory::collect_if_due(lua)?;
    }
    if is_last { set_hook(lua) } else { Ok(()) }
}

fn on_call(lua: &Lua, frame: &Debug) -> mlua::Result<()> {
    let meter = Meter::of(lua);
    let (before, watch) = (meter.effects, meter.watch);
    let is_to_undo = matches!(watch, Some(Watch::Globals | Watch::ToUndo));
    let is_settled = meter.touched || !is_to_undo && before.writes != Writes::Nothing;
    drop(meter);
    if is_settled || !is_script(frame) {
        return Ok(());
    }
    let effects = before.and(Effects::of(&frame.function().dump(true)));
    let is_too_wide = watch == Some(Watch::Globals) && effects.writes > Writes::Globals;
    let is_lost = is_too_wide
        || is_to_undo && effects.writes > before.writes && !undo::prepare(lua, effects.writes)?;
    let mut meter = Meter::of(lua);
    (meter.effects, meter.touched) = (effects, is_lost);
    Ok(())
}

fn is_script(frame: &Debug) -> bool {
    let source = frame.source();
    matches!(source.what, "Lua" | "main") && source.source.as_deref() != Some(LIBRARY_CHUNK)
}

/// Innermost first, from this level of the stack.
fn running_lines(lua: &Lua, level: usize) -> impl Iterator<Item = Origin> {
    let origin_at = |level| lua.inspect_stack(level, |frame| Meter::of(lua).origin_of(frame));
    (level..16).map_while(origin_at).flatten()
}

/// The innermost line of a script that is running.
pub(crate) fn current_origin(lua: &Lua) -> Option<Origin> {
    running_lines(lua, 0).next().or_else(|| Meter::of(lua).last_line.clone())
}

/// As [`current_origin`], from inside a function that asks the host. The line is noted.
pub(crate) fn origin_of_request(lua: &Lua) -> Option<Origin> {
    let running = running_lines(lua, 1).next();
    let last_line = &mut Meter::of(lua).last_line;
    if running.is_some() {
        *last_line = running;
    }
    last_line.clone()
}

/// The line on which a script's function begins.
pub(crate) fn origin_of_function(function: &Function) -> Option<Origin> {
    let info = function.info();
    let file = info.source?.strip_prefix('@')?.into();
    Some(Origin { file, line: info.line_defined?.max(1).try_into().ok()? })
}

/// The innermost running line that has `literal` in quotes: of a helper's caller, and not the helper's own.
pub(crate) fn origin_naming(lua: &Lua, literal: &str) -> Option<Origin> {
    running_lines(lua, 1).find(|origin| {
        Meter::of(lua)
            .chunks
            .get(&origin.file)
            .is_some_and(|chunk| chunk.quotes(origin.line, literal))
    })
}

pub fn spend(lua: &Lua, steps: u64) -> mlua::Result<()> {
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
pub fn raise(lua: &Lua, problem: impl Into<ScriptError>) -> mlua::Error {
    let problem = problem.into().at(current_origin(lua));
    if problem.is_limit {
        Meter::of(lua).halted.get_or_insert_with(|| problem.clone());
    }
    mlua::Error::external(problem)
}
