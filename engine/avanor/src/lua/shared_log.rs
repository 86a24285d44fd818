//! A call log that the clones of a run share, with the interpreters that stand somewhere along it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use watchpost_core::{
    lua::{ScriptError, sandbox::Sandbox},
    progress::Progress,
};

use super::{call_log::CallLog, catch_up::catch_up};

/// One interpreter serves the present, and one serves looks at the past.
const MAX_INTERPRETERS: usize = 2;

/// An interpreter that has been through the call log up to `position`.
#[derive(Debug)]
struct Interpreter {
    sandbox: Sandbox,
    position: usize,
}

#[derive(Debug, Default)]
pub struct LockedLog {
    pub call_log: CallLog,
    interpreters: Vec<Interpreter>,
}

#[derive(Debug, Default)]
pub struct SharedCallLog {
    locked: Mutex<LockedLog>,
    /// The logs that this one was cut from, and how many entries it shares with each.
    ancestors: Vec<(Weak<SharedCallLog>, usize)>,
}

impl SharedCallLog {
    pub fn new(call_log: CallLog) -> Arc<Self> {
        Arc::new(Self {
            locked: Mutex::new(LockedLog { call_log, interpreters: Vec::new() }),
            ancestors: Vec::new(),
        })
    }

    pub fn lock(&self) -> MutexGuard<'_, LockedLog> {
        self.locked.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn cut(self: &Arc<Self>, position: usize) -> Arc<Self> {
        let older = self.ancestors.iter().filter(|(shared_log, _)| shared_log.strong_count() > 0);
        let older = older.map(|(shared_log, shared)| (shared_log.clone(), position.min(*shared)));
        Arc::new(Self {
            locked: Mutex::new(LockedLog {
                call_log: self.lock().call_log.cut(position),
                interpreters: Vec::new(),
            }),
            ancestors: std::iter::once((Arc::downgrade(self), position)).chain(older).collect(),
        })
    }

    /// Whether the first `position` entries of `other` are this one's too.
    pub(crate) fn shares_past(self: &Arc<Self>, other: &Arc<Self>, position: usize) -> bool {
        Arc::ptr_eq(self, other)
            || self.ancestors.iter().any(|(shared_log, shared)| {
                shared_log.as_ptr() == Arc::as_ptr(other) && position <= *shared
            })
    }

    /// An interpreter in the state that the call log has it in at `position`. `locked` is this one's.
    pub(crate) fn sandbox_at(
        &self,
        locked: &mut LockedLog,
        position: usize,
        progress: Option<&Progress>,
        fresh: impl FnOnce() -> Result<Sandbox, ScriptError>,
    ) -> Result<Sandbox, ScriptError> {
        let inherited = || {
            self.ancestors.iter().find_map(|(shared_log, shared)| {
                shared_log.upgrade()?.locked.try_lock().ok()?.take(position.min(*shared))
            })
        };
        let Interpreter { sandbox, position: reached } =
            match locked.take(position).or_else(inherited) {
                Some(interpreter) => interpreter,
                None => Interpreter { sandbox: fresh()?, position: 0 },
            };
        catch_up(&sandbox, &locked.call_log, reached, position, progress)?;
        Ok(sandbox)
    }
}

impl LockedLog {
    /// The interpreter that has least to catch up on.
    fn take(&mut self, position: usize) -> Option<Interpreter> {
        let behind = self
            .interpreters
            .iter()
            .enumerate()
            .filter(|(_, interpreter)| interpreter.position <= position);
        let (index, _) = behind.max_by_key(|(_, interpreter)| interpreter.position)?;
        Some(self.interpreters.swap_remove(index))
    }

    pub fn keep(&mut self, sandbox: Sandbox, position: usize) {
        self.interpreters.push(Interpreter { sandbox, position });
        if self.interpreters.len() > MAX_INTERPRETERS {
            self.interpreters.sort_by_key(|interpreter| interpreter.position);
            self.interpreters.remove(0);
        }
    }
}
