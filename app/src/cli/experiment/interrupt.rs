//! Letting Ctrl-C stop long work without losing it.

use std::sync::atomic::Ordering;

use signal_hook::{consts::SIGINT, flag};
use watchpost_core::progress::Progress;

/// While `work` runs, the first Ctrl-C cancels it. A second, or a later one, ends the program.
pub(super) fn cancelling<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    let is_cancelled = progress.cancel_flag();
    // If these cannot be set up, Ctrl-C ends the program as it usually does.
    _ = flag::register_conditional_default(SIGINT, is_cancelled.clone())
        .and_then(|_| flag::register(SIGINT, is_cancelled.clone()));
    let result = work();
    is_cancelled.store(true, Ordering::Relaxed);
    result
}
