//! Work on another thread, with progress. Dropping a job cancels it.

use std::{
    fmt,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::mpsc::{Receiver, RecvTimeoutError, channel},
    time::Duration,
};

use watchpost_core::progress::Progress;

/// A job ended in a panic, which is a bug in Watchpost.
#[derive(Clone, Debug)]
pub(crate) struct JobPanic {
    task: &'static str,
    message: String,
}

impl fmt::Display for JobPanic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} failed because of a bug in Watchpost: {}", self.task, self.message)
    }
}

pub(crate) struct Job<T> {
    result: Receiver<Result<T, JobPanic>>,
    progress: Progress,
}

impl<T: Send + 'static> Job<T> {
    /// `task` begins the message if the work panics: "Saving", say.
    pub(crate) fn spawn(
        ctx: &egui::Context,
        task: &'static str,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Self {
        let (sender, result) = channel();
        let job = Self { result, progress: Progress::default() };
        let progress = job.progress.clone();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&progress))).map_err(|payload| {
                let formatted = payload.downcast_ref::<String>().map(String::as_str);
                let message = formatted.or(payload.downcast_ref::<&str>().copied());
                JobPanic { task, message: message.unwrap_or("it gave no reason").to_owned() }
            });
            if sender.send(outcome).is_ok() {
                ctx.request_repaint();
            }
        });
        job
    }

    /// Asks the work to stop, and to give what it has.
    pub(crate) fn cancel(&self) {
        self.progress.cancel();
    }

    pub(crate) fn fraction(&self) -> f32 {
        self.progress.fraction()
    }

    /// Blocks until the work is done.
    pub(crate) fn wait(self) -> Option<Result<T, JobPanic>> {
        self.result.recv().ok()
    }

    /// How the job in `slot` ended, once. A finished job leaves the slot empty.
    pub(crate) fn take_outcome(slot: &mut Option<Self>) -> Option<Result<T, JobPanic>> {
        Self::take_outcome_within(slot, Duration::ZERO)
    }

    /// Works like [`Self::take_outcome`], but waits this long for the job to end.
    pub(crate) fn take_outcome_within(
        slot: &mut Option<Self>,
        patience: Duration,
    ) -> Option<Result<T, JobPanic>> {
        let result = slot.as_ref()?.result.recv_timeout(patience);
        if !matches!(result, Err(RecvTimeoutError::Timeout)) {
            *slot = None;
        }
        result.ok()
    }

    /// Draws the progress of the job in `slot`, if there is one, with a button that cancels it.
    pub(crate) fn show_progress(slot: &mut Option<Self>, ui: &mut egui::Ui, label: &str) {
        let Some(job) = slot else { return };
        if progress_bar(ui, label, job.progress.fraction()) {
            *slot = None;
        }
        ui.ctx().request_repaint_after(Duration::from_millis(100));
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// Whether its Cancel button was clicked.
pub(crate) fn progress_bar(ui: &mut egui::Ui, label: &str, done: f32) -> bool {
    let row = ui.horizontal(|ui| {
        ui.label(label);
        if done > 0.0 {
            ui.add(egui::ProgressBar::new(done).desired_width(110.0).desired_height(8.0));
        }
        ui.button("Cancel").clicked()
    });
    row.inner
}
