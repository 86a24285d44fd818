//! The processor time that a call has used. Unlike the clock, it stands still while other programs run.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

/// Asking for a thread's time costs more than a short hook does, so it waits this long.
const GRACE: Duration = Duration::from_millis(5);

#[derive(Debug)]
pub(super) struct Stopwatch {
    clock_at_start: Instant,
    /// This thread's time when the grace ended, and whatever has been left out since.
    uncounted: Option<Duration>,
}

/// The processor time that this thread has used in all.
pub(super) fn thread_time() -> Duration {
    ThreadTime::try_now().map_or(Duration::ZERO, |time| time.as_duration())
}

impl Stopwatch {
    pub(super) fn start() -> Self {
        Self { clock_at_start: Instant::now(), uncounted: None }
    }

    pub(crate) fn leave_out(&mut self, time: Duration) {
        if let Some(uncounted) = &mut self.uncounted {
            *uncounted += time;
        }
    }

    pub(crate) fn is_past(&mut self, limit: Duration) -> bool {
        // The clock is far cheaper to read, and a thread cannot have had more than it shows.
        let elapsed = self.clock_at_start.elapsed();
        if elapsed < GRACE {
            return false;
        }
        let uncounted = *self.uncounted.get_or_insert_with(thread_time);
        elapsed > limit && thread_time().saturating_sub(uncounted) > limit
    }
}
