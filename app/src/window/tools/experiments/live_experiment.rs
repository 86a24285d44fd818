//! An experiment on other threads, with the latest snapshot of its results.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use egui::Context;
use watchpost_core::{experiment::Experiment, game::Game, progress::Cancelled, timeline::Lineage};

use super::snapshot::{Differences, Snapshot};
use crate::window::{
    session::{ExportOffer, Request, Session, ShellRequest},
    system::Job,
};

/// How often the plots take in the runs that have finished.
const REFRESH: Duration = Duration::from_millis(200);
/// This titles the picture of the whole page, and the files that are suggested.
pub(super) const EXPORT_TITLE: &str = "Experiment";

pub(super) struct LiveExperiment<G: Game> {
    pub experiment: Arc<Experiment<G>>,
    pub snapshot: Option<Snapshot>,
    /// The first branch of the timeline that it was prepared from. A rebuild changes it.
    pub build: Option<Lineage>,
    running: Option<Job<()>>,
    reading: Option<Job<Result<Snapshot, Cancelled>>>,
    /// What the latest snapshot was asked to hold, and when. `None` once the last run has come in since.
    asked: Option<(Differences, Instant)>,
    exporting: Option<Job<ExportOffer>>,
}

impl<G: Game> LiveExperiment<G> {
    pub(super) fn start(ctx: &Context, experiment: Experiment<G>, build: Option<Lineage>) -> Self {
        let mut live = Self {
            experiment: Arc::new(experiment),
            snapshot: None,
            build,
            running: None,
            reading: None,
            asked: None,
            exporting: None,
        };
        live.go_on(ctx);
        live
    }

    /// Makes the runs that are still to be made.
    pub(super) fn go_on(&mut self, ctx: &Context) {
        let experiment = Arc::clone(&self.experiment);
        let run = move |progress: &_| _ = experiment.run(progress);
        self.running = Some(Job::spawn(ctx, "The experiment", run));
    }

    /// The runs that have finished are kept.
    pub(super) fn cancel(&self) {
        self.running.iter().for_each(Job::cancel);
    }

    pub(super) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.is_running() || self.reading.is_some() || self.exporting.is_some()
    }

    pub(super) fn collect(&mut self, session: &Session<G>) {
        if session.take_outcome(&mut self.running).is_some() {
            self.asked = None;
        }
        if let Some(Ok(snapshot)) = session.take_result(&mut self.reading) {
            self.snapshot = Some(snapshot);
        }
        if let Some(offer) = session.take_result(&mut self.exporting) {
            session.send(Request::Shell(ShellRequest::Export(offer)));
        }
    }

    /// Asks for a new snapshot if the last is out of date. It is called only while the tab is in view.
    pub(super) fn refresh(&mut self, ctx: &Context, wanted: Differences) {
        if self.is_running() {
            ctx.request_repaint_after(REFRESH);
        }
        let is_current = self.asked.as_ref().is_some_and(|(asked, at)| {
            let may_lag = !self.is_running() || self.reading.is_some() || at.elapsed() < REFRESH;
            *asked == wanted && may_lag
        });
        if !is_current {
            self.asked = Some((wanted.clone(), Instant::now()));
            let experiment = Arc::clone(&self.experiment);
            self.reading = Some(Job::spawn(ctx, "Summing up the runs", move |progress| {
                Snapshot::of(experiment.results(), &wanted, progress)
            }));
        }
    }

    /// Opens the export dialog once every difference has been worked out.
    pub(super) fn export(&mut self, ctx: &Context) {
        let experiment = Arc::clone(&self.experiment);
        self.exporting = Some(Job::spawn(ctx, "Exporting the results", move |_| {
            let results = experiment.results();
            ExportOffer {
                markdown: None,
                title: EXPORT_TITLE.to_owned(),
                table: Some(results.figure_table()),
                json: serde_json::to_string_pretty(&results.json()).ok(),
                has_picture: true,
            }
        }));
    }
}
