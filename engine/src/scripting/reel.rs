//! A tape that the clones of a run share, with the interpreters that stand somewhere along it.

use std::{
    collections::HashSet,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use super::{
    Call, Callee, Reply, ScriptError,
    sandbox::{Budget, Sandbox},
    tape::{Entry, Tape},
};

/// One for the present and one for looking at the past.
const MAX_MACHINES: usize = 2;

/// An interpreter that has been through the tape up to `position`.
#[derive(Debug)]
struct Machine {
    sandbox: Sandbox,
    position: usize,
}

#[derive(Debug, Default)]
pub struct Recording {
    pub tape: Tape,
    machines: Vec<Machine>,
}

#[derive(Debug, Default)]
pub struct Reel {
    recording: Mutex<Recording>,
    /// The reels that this one was cut from, and how many entries it shares with each.
    ancestors: Vec<(Weak<Reel>, usize)>,
}

impl Reel {
    pub fn new(tape: Tape) -> Arc<Self> {
        Arc::new(Self {
            recording: Mutex::new(Recording { tape, machines: Vec::new() }),
            ancestors: Vec::new(),
        })
    }

    pub fn lock(&self) -> MutexGuard<'_, Recording> {
        self.recording.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn cut(self: &Arc<Self>, position: usize) -> Arc<Self> {
        let older = self.ancestors.iter().filter(|(reel, _)| reel.strong_count() > 0);
        let older = older.map(|(reel, shared)| (reel.clone(), position.min(*shared)));
        Arc::new(Self {
            recording: Mutex::new(Recording {
                tape: self.lock().tape.cut(position),
                machines: Vec::new(),
            }),
            ancestors: std::iter::once((Arc::downgrade(self), position)).chain(older).collect(),
        })
    }

    /// Whether the first `position` entries of `other` are this reel's too.
    pub fn shares_past(self: &Arc<Self>, other: &Arc<Self>, position: usize) -> bool {
        Arc::ptr_eq(self, other)
            || self
                .ancestors
                .iter()
                .any(|(reel, shared)| reel.as_ptr() == Arc::as_ptr(other) && position <= *shared)
    }

    /// An interpreter in the state that the tape has it in at `position`. `recording` is this reel's.
    pub fn sandbox_at(
        &self,
        recording: &mut Recording,
        position: usize,
        fresh: impl FnOnce() -> Result<Sandbox, ScriptError>,
    ) -> Result<Sandbox, ScriptError> {
        let inherited = || {
            self.ancestors.iter().find_map(|(reel, shared)| {
                reel.upgrade()?.recording.try_lock().ok()?.take(position.min(*shared))
            })
        };
        let Machine { sandbox, position: reached } =
            match recording.take(position).or_else(inherited) {
                Some(machine) => machine,
                None => Machine { sandbox: fresh()?, position: 0 },
            };
        catch_up(&sandbox, &recording.tape, reached, position)?;
        Ok(sandbox)
    }
}

impl Recording {
    /// The interpreter that has least to catch up on.
    fn take(&mut self, position: usize) -> Option<Machine> {
        let behind =
            self.machines.iter().enumerate().filter(|(_, machine)| machine.position <= position);
        let (index, _) = behind.max_by_key(|(_, machine)| machine.position)?;
        Some(self.machines.swap_remove(index))
    }

    pub fn keep(&mut self, sandbox: Sandbox, position: usize) {
        self.machines.push(Machine { sandbox, position });
        if self.machines.len() > MAX_MACHINES {
            self.machines.sort_by_key(|machine| machine.position);
            self.machines.remove(0);
        }
    }
}

pub const LOAD_SCRIPTS: &str = "LoadScripts";
pub const INIT_WORLD: &str = "InitWorld";

pub fn budget_for(call: &Call) -> Budget {
    match &call.callee {
        Callee::Chunk { .. } | Callee::Typed(_) => Budget::LOAD,
        Callee::Global(name) if [LOAD_SCRIPTS, INIT_WORLD].contains(&name.as_str()) => Budget::LOAD,
        _ => Budget::HOOK,
    }
}

pub fn out_of_step() -> ScriptError {
    ScriptError::limit(
        "the scripts no longer do what was recorded of them; open the world's folder to start afresh",
    )
}

fn catch_up(
    sandbox: &Sandbox,
    tape: &Tape,
    mut position: usize,
    goal: usize,
) -> Result<(), ScriptError> {
    // A call that left Lua as it was will do so again, until some other call changes something.
    let mut harmless = HashSet::new();
    while position < goal {
        position += 1;
        let Some(Entry::Call(call)) = tape.get(position - 1).map(Arc::as_ref) else { continue };
        let end = end_of_call(tape, position).ok_or_else(out_of_step)?;
        let exchange: Vec<_> =
            (position - 1..end).filter_map(|position| tape.get(position)).collect();
        if !harmless.contains(&exchange) {
            sandbox.watch();
            repeat_call(sandbox, tape, &mut position, call)?;
            if sandbox.is_untouched() {
                harmless.insert(exchange);
            } else {
                harmless.clear();
            }
        }
        position = end;
    }
    Ok(())
}

/// The position after the return of the call that `position` is inside.
fn end_of_call(tape: &Tape, mut position: usize) -> Option<usize> {
    let mut open_calls = 1;
    while open_calls > 0 {
        match **tape.get(position)? {
            Entry::Call(_) => open_calls += 1,
            Entry::Return(_) => open_calls -= 1,
            _ => {}
        }
        position += 1;
    }
    Some(position)
}

/// Makes a recorded call again, answering from the tape. `position` moves from after the call to after its return.
fn repeat_call(
    sandbox: &Sandbox,
    tape: &Tape,
    position: &mut usize,
    call: &Call,
) -> Result<(), ScriptError> {
    let next = |position: &mut usize| {
        *position += 1;
        tape.get(*position - 1).map(Arc::as_ref)
    };
    let outcome = sandbox.call(call, budget_for(call), &mut |request| -> Reply {
        // Anything but this request stays on the tape, for the check below.
        if !matches!(tape.get(*position).map(Arc::as_ref), Some(Entry::Request(recorded)) if recorded.function == request.function) {
            return Err(out_of_step());
        }
        *position += 1;
        loop {
            match next(position) {
                Some(Entry::Call(inner)) => repeat_call(sandbox, tape, position, inner)?,
                Some(Entry::Reply(reply)) => return reply.clone(),
                _ => return Err(out_of_step()),
            }
        }
    });
    let asked_all = matches!(tape.get(*position).map(Arc::as_ref), Some(Entry::Return(_)));
    *position = end_of_call(tape, *position).ok_or_else(out_of_step)?;
    match tape.get(*position - 1).map(Arc::as_ref) {
        // A call that ran out of time need not stop at the same place twice.
        Some(Entry::Return(Err(error))) if error.is_limit => Ok(()),
        Some(Entry::Return(recorded)) if asked_all && recorded.is_ok() == outcome.is_ok() => Ok(()),
        _ => Err(out_of_step()),
    }
}
