//! Lets one thread watch, and stop, long work on others.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

/// The error with which work ends when the user cancels it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

#[derive(Debug, Default)]
struct Counters {
    done: AtomicU64,
    planned: AtomicU64,
    cancelled: Arc<AtomicBool>,
}

/// Clones share their counts. Work is counted in turns, or in the runs of an experiment.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    counters: Arc<Counters>,
    /// Someone else has planned the work that is counted through this handle.
    is_planned: bool,
}

impl Progress {
    /// Adds to the work that is to be done.
    pub fn plan(&self, turns: u64) {
        if !self.is_planned {
            self.counters.planned.fetch_add(turns, Relaxed);
        }
    }

    /// A handle for a part of work that has been planned as a whole.
    pub(crate) fn without_plans(&self) -> Self {
        Self { is_planned: true, ..self.clone() }
    }

    pub fn advance(&self, turns: u64) -> Result<(), Cancelled> {
        self.counters.done.fetch_add(turns, Relaxed);
        if self.counters.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    pub fn cancel(&self) {
        self.counters.cancelled.store(true, Relaxed);
    }

    /// Setting this cancels the work. A signal handler can do no more than that.
    pub fn cancel_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.counters.cancelled)
    }

    /// Done, and planned so far.
    pub fn counts(&self) -> (u64, u64) {
        let done = self.counters.done.load(Relaxed);
        (done, self.counters.planned.load(Relaxed).max(done))
    }

    pub fn fraction(&self) -> f32 {
        let (done, planned) = self.counts();
        done as f32 / planned.max(1) as f32
    }
}
