//! Taking a branch's first steps on another thread.
//!
//! Lua's state cannot be copied, so a new branch has to run every earlier script call again before its
//! first step. Late in a run that takes seconds. A copy of the branch shares the outcome with it.

use std::time::Duration;

use watchpost_core::{explanation::Log, game::Game};

use super::{goal::Preparation, state::Session};
use crate::window::system::Job;

/// The session usually looks this far ahead.
const TURNS_AHEAD: u64 = 4;
/// Most branches are ready within this, and so are never seen to wait.
const PATIENCE: Duration = Duration::from_millis(30);

impl<G: Game> Session<G> {
    pub(super) fn prepare(&mut self, ctx: &egui::Context) {
        if !self.is_preparing() {
            return;
        }
        let lineage = self.timeline.lineage();
        let mut patience = Duration::ZERO;
        if self.preparation.lineage != lineage {
            let mut copy = self.timeline.recording();
            let job = Job::spawn(ctx, "Looking ahead", move |_| {
                let end = copy.now().turn + TURNS_AHEAD;
                while copy.now().turn < end {
                    copy.step(&mut Log::default());
                }
            });
            self.preparation = Preparation { lineage, job: Some(job) };
            patience = PATIENCE;
        }
        if Job::take_outcome_within(&mut self.preparation.job, patience).is_some() {
            self.look_ahead();
            ctx.request_repaint();
        }
    }
}
