//! Doing numbered jobs on all cores, with their results taken in order.

use std::{
    collections::BTreeMap,
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread,
};

use super::Halt;
use crate::progress::{Cancelled, Progress};

/// How many finished jobs each thread may have waiting for an earlier one.
const LEAD: u64 = 16;
/// Scripts nest deeply, so a worker has as much stack as a main thread on Linux.
const STACK_BYTES: usize = 8 << 20;

struct Queue<T, F> {
    /// The job whose result is taken next.
    next: u64,
    waiting: BTreeMap<u64, Result<T, String>>,
    take: F,
    is_stopped: bool,
}

/// Stops the other threads when one leaves early, so that none waits for its job.
struct StopOnExit<'a, T, F> {
    queue: &'a Mutex<Queue<T, F>>,
    moved: &'a Condvar,
    is_early: bool,
}

impl<T, F> Drop for StopOnExit<'_, T, F> {
    fn drop(&mut self) {
        if self.is_early {
            lock(self.queue).is_stopped = true;
            self.moved.notify_all();
        }
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A panic is one job's failure.
pub(super) fn guarded<T>(work: impl FnOnce() -> Result<T, Halt>) -> Result<T, Halt> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default();
        Err(Halt::Failed(format!("a bug in Watchpost: {message}")))
    })
}

/// Gives `take` the result of each job, in order, so that nothing depends on the threads. When it
/// is cancelled, `take` has had the first jobs and no others, and so no bias towards quick ones.
///
/// The threads are its own, so a long experiment does not hold up other work in rayon's pool.
pub(crate) fn in_order<T: Send>(
    jobs: Range<u64>,
    progress: &Progress,
    work: impl Fn(u64) -> Result<T, Halt> + Sync,
    take: impl FnMut(u64, Result<T, String>) + Send,
) -> Result<(), Cancelled> {
    let threads = (rayon::current_num_threads() as u64).min(jobs.end.saturating_sub(jobs.start));
    let handed_out = AtomicU64::new(0);
    let queue =
        Mutex::new(Queue { next: jobs.start, waiting: BTreeMap::new(), take, is_stopped: false });
    let moved = Condvar::new();
    let worker = || {
        let mut exit = StopOnExit { queue: &queue, moved: &moved, is_early: true };
        while let Some(job) = jobs.start.checked_add(handed_out.fetch_add(1, Relaxed))
            && job < jobs.end
        {
            let is_too_far =
                |queue: &mut Queue<T, _>| !queue.is_stopped && job - queue.next > LEAD * threads;
            let waited = moved.wait_while(lock(&queue), is_too_far);
            if waited.map_or(true, |queue| queue.is_stopped) || progress.advance(0).is_err() {
                return;
            }
            let result = match guarded(|| work(job)) {
                Ok(done) => Ok(done),
                Err(Halt::Failed(reason)) => Err(reason),
                Err(Halt::Cancelled) => return,
            };
            let queue = &mut *lock(&queue);
            queue.waiting.insert(job, result);
            while let Some(result) = queue.waiting.remove(&queue.next) {
                (queue.take)(queue.next, result);
                queue.next += 1;
            }
            moved.notify_all();
        }
        exit.is_early = false;
    };
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker);
        if (0..threads).flat_map(spawn).count() == 0 {
            worker();
        }
    });
    if lock(&queue).next >= jobs.end { Ok(()) } else { Err(Cancelled) }
}
