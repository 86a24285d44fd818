//! A call log that the clones of a run share, with the interpreters that stand somewhere along it.

use std::{
    mem,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use watchpost_core::{
    lua::{ScriptError, sandbox::Sandbox},
    progress::Progress,
};

use super::{call_log::CallLog, catch_up::catch_up, spare::Spare};

/// An interpreter that has been through the call log up to `position`, and has done nothing else.
#[derive(Clone, Debug)]
pub(crate) struct Interpreter {
    pub sandbox: Sandbox,
    pub position: usize,
}

/// An interpreter is taken out of this while it is in use.
#[derive(Debug, Default)]
pub(crate) struct LockedLog {
    pub call_log: CallLog,
    /// The one that carries the run on.
    pub runner: Option<Interpreter>,
    /// The one that answers questions.
    pub spare: Option<Spare>,
}

#[derive(Debug, Default)]
pub(crate) struct SharedCallLog {
    locked: Mutex<LockedLog>,
    /// The logs that this one was cut from, and how many entries it shares with each.
    ancestors: Vec<(Weak<SharedCallLog>, usize)>,
}

impl SharedCallLog {
    pub(crate) fn new(call_log: CallLog) -> Arc<Self> {
        Arc::new(Self {
            locked: Mutex::new(LockedLog { call_log, ..LockedLog::default() }),
            ancestors: Vec::new(),
        })
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, LockedLog> {
        self.locked.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn cut(self: &Arc<Self>, position: usize) -> Arc<Self> {
        let older = self.ancestors.iter().filter(|(shared_log, _)| shared_log.strong_count() > 0);
        let older = older.map(|(shared_log, shared)| (shared_log.clone(), position.min(*shared)));
        Arc::new(Self {
            locked: Mutex::new(LockedLog {
                call_log: self.lock().call_log.cut(position),
                ..LockedLog::default()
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

    /// The run's interpreter, as the call log has it at `position`. `locked` is this one's.
    pub(crate) fn runner_at(
        &self,
        locked: &mut LockedLog,
        position: usize,
        progress: &Progress,
        fresh: impl FnOnce() -> Result<Sandbox, ScriptError>,
    ) -> Result<Sandbox, ScriptError> {
        let runner = self.runner_before(locked, position, fresh)?;
        progress.plan((position - runner.position) as u64);
        let mut reached = runner.position;
        catch_up(&runner.sandbox, &locked.call_log, runner.position..position, |end| {
            let advanced = progress.advance((end - mem::replace(&mut reached, end)) as u64);
            advanced.map_err(|cancelled| ScriptError::limit(cancelled.to_string()))
        })?;
        Ok(runner.sandbox)
    }

    /// An interpreter for questions about `position`. If there is no spare, the run's own becomes
    /// one: the run may never need another, and making one later costs no more than it would now.
    pub(crate) fn spare_at(
        &self,
        locked: &mut LockedLog,
        position: usize,
        slack: usize,
        fresh: impl FnOnce() -> Result<Sandbox, ScriptError>,
    ) -> Result<Spare, ScriptError> {
        let found = self.take(locked, position, |log, position| {
            log.spare.take_if(|spare| spare.can_go_back_to(position))?.back_to(position)
        });
        if let Some(spare) =
            found.and_then(|spare| spare.on_to(&locked.call_log, position, slack).ok())
        {
            return Ok(spare);
        }
        Spare::new(self.runner_before(locked, position, fresh)?).on_to(
            &locked.call_log,
            position,
            slack,
        )
    }

    fn runner_before(
        &self,
        locked: &mut LockedLog,
        position: usize,
        fresh: impl FnOnce() -> Result<Sandbox, ScriptError>,
    ) -> Result<Interpreter, ScriptError> {
        let found = self.take(locked, position, |log, position| {
            log.runner.take_if(|runner| runner.position <= position)
        });
        found.map_or_else(|| Ok(Interpreter { sandbox: fresh()?, position: 0 }), Ok)
    }

    /// Takes an interpreter from this log or else from an ancestor. `take` is told the last position
    /// at which one from that log is of use.
    fn take<T>(
        &self,
        locked: &mut LockedLog,
        position: usize,
        take: impl Fn(&mut LockedLog, usize) -> Option<T>,
    ) -> Option<T> {
        take(locked, position).or_else(|| {
            self.ancestors.iter().find_map(|(ancestor, shared)| {
                take(&mut *ancestor.upgrade()?.locked.try_lock().ok()?, position.min(*shared))
            })
        })
    }
}
