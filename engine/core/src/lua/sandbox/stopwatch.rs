//! The processor time that a call has used. Unlike the clock, it stands still while other programs run.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

#[derive(Debug)]
pub struct Stopwatch {
    clock_at_start: Instant,
    /// This thread's time at the start, and whatever has been left out since.
    uncounted: Duration,
}

/// The processor time that this thread has used in all.
pub fn thread_time() -> Duration {
    ThreadTime::try_now().map_or(Duration::ZERO, |time| time.as_duration())
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { clock_at_start: Instant::now(), uncounted: thread_time() }
    }

    pub fn leave_out(&mut self, time: Duration) {
        self.uncounted += time;
    }

    pub fn is_past(&self, limit: Duration) -> bool {
        // The clock is far cheaper to read, and a thread cannot have had more than it shows.
        self.clock_at_start.elapsed() > limit
            && thread_time().saturating_sub(self.uncounted) > limit
    }
}
