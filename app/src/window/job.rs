//! Work on another thread, with progress. Dropping a job cancels it.

use std::{
    sync::mpsc::{Receiver, TryRecvError, channel},
    time::Duration,
};

use watchpost_core::progress::Progress;

pub struct Job<T> {
    result: Receiver<T>,
    progress: Progress,
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(ctx: &egui::Context, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let (sender, result) = channel();
        let job = Self { result, progress: Progress::default() };
        let (progress, ctx) = (job.progress.clone(), ctx.clone());
        std::thread::spawn(move || {
            if sender.send(work(&progress)).is_ok() {
                ctx.request_repaint();
            }
        });
        job
    }

    /// The result of the job in `slot`, once. A finished job leaves the slot empty.
    pub fn take_result(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_ref()?.result.try_recv();
        if !matches!(result, Err(TryRecvError::Empty)) {
            *slot = None;
        }
        result.ok()
    }

    /// Draws the progress of the job in `slot`, if there is one, with a button that cancels it.
    pub fn show_progress(slot: &mut Option<Self>, ui: &mut egui::Ui, label: &str) {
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
pub fn progress_bar(ui: &mut egui::Ui, label: &str, done: f32) -> bool {
    let row = ui.horizontal(|ui| {
        ui.label(label);
        if done > 0.0 {
            ui.add(egui::ProgressBar::new(done).desired_width(110.0).desired_height(8.0));
        }
        ui.button("Cancel").clicked()
    });
    row.inner
}
