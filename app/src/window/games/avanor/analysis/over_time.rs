//! Population and HP over the turns run so far, replayed on another thread.

use std::collections::BTreeSet;

use egui::Ui;
use watchpost_avanor::{AvanorSimulation, analysis::Census};
use watchpost_core::{
    progress::Progress,
    simulation::{Simulation as _, Turn},
    timeline::{Lineage, Recording},
};

use super::{
    plot_data::{Marker, PlotData, Series, Shape},
    population,
};
use crate::window::{
    session::{Filter, Game as _, Request, Session},
    system::Job,
    widgets::empty,
};

/// A long run is counted at about this many turns.
const TURNS_COUNTED: u64 = 400;

#[derive(Default)]
pub struct OverTime {
    /// The branch and the filter that were counted.
    subject: Option<(Lineage, Filter)>,
    censuses: Vec<Census>,
    job: Option<Job<Vec<Census>>>,
    is_stopped: bool,
}

impl OverTime {
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn collect(&mut self, session: &Session<AvanorSimulation>) {
        match session.take_outcome(&mut self.job) {
            Some(Ok(counted)) => self.censuses.extend(counted),
            Some(Err(_)) => self.is_stopped = true,
            None => {}
        }
        if self.censuses.len() as u64 > 4 * TURNS_COUNTED {
            let span = self.censuses[self.censuses.len() - 1].turn.since(self.censuses[0].turn);
            self.censuses.dedup_by_key(|census| census.turn.0 / (span / TURNS_COUNTED).max(1));
        }
    }

    fn refresh(&mut self, ctx: &egui::Context, session: &Session<AvanorSimulation>) {
        let timeline = &session.timeline;
        let filter = population::plotted(session);
        let subject = Some((timeline.lineage(), filter.clone()));
        if self.subject != subject {
            *self = Self { subject, ..Self::default() };
        }
        let first = timeline.first_turn();
        let last = timeline.last_turn();
        let from = self.censuses.last().map_or(first, |census| census.turn + 1);
        if self.job.is_none() && from <= last && !self.is_stopped {
            let recording = timeline.recording();
            let stride = last.since(first) / TURNS_COUNTED + 1;
            let turns = (0..)
                .map(|index| from + index * stride)
                .take_while(|&turn| turn < last)
                .chain([last]);
            let turns: Vec<_> = turns.collect();
            self.job = Some(Job::spawn(ctx, "Counting the population", move |progress| {
                count(recording, &turns, &filter, progress)
            }));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        if session.timeline.first_turn() == session.timeline.last_turn() {
            return empty(ui, "Step or play some turns to see the population change.");
        }
        self.refresh(ui.ctx(), session);
        ui.horizontal(|ui| {
            if self.is_stopped {
                self.is_stopped = !ui.button("Count again").clicked();
            } else if self.job.is_some() && !session.is_running() {
                Job::show_progress(&mut self.job, ui, "Replaying");
                self.is_stopped = self.job.is_none();
            } else {
                ui.weak("The creatures that pass the filter. Click a plot to go to that turn.");
            }
        });
        let height = (ui.available_height() - ui.spacing().item_spacing.y) / 2.0;
        for plot in self.plots(session.game().turn()) {
            if let Some(pointer) =
                plot.show(ui, session, height).filter(|pointer| pointer.response.clicked())
            {
                let distance = |census: &&Census| (census.turn.0 as f64 - pointer.at.x).abs();
                if let Some(census) =
                    self.censuses.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
                {
                    session.send(Request::Seek(census.turn.into()));
                }
            }
        }
    }

    fn plots(&self, now: Turn) -> [PlotData; 2] {
        let line = |name, value: fn(&Census) -> f64| {
            Series::new(
                name,
                Shape::Line,
                self.censuses.iter().map(|census| (census.turn.0.cast_signed(), value(census))),
            )
        };
        let marker = Some(Marker { name: "now".to_owned(), x: now.0.cast_signed(), y: None });
        let plot = |title: &str, y, series| PlotData {
            title: title.to_owned(),
            x: "turn",
            y,
            series,
            marker: marker.clone(),
        };
        [
            plot("Population", "creatures", vec![line("alive", |census| census.creatures as f64)]),
            plot(
                "Total HP",
                "HP",
                vec![
                    line("HP", |census| census.hp as f64),
                    line("max HP", |census| census.max_hp as f64),
                ],
            ),
        ]
    }
}

fn count(
    mut recording: Recording<AvanorSimulation>,
    turns: &[Turn],
    filter: &Filter,
    progress: &Progress,
) -> Vec<Census> {
    let mut censuses = Vec::new();
    progress.plan(turns.len() as u64);
    for &turn in turns {
        if progress.advance(1).is_err() || recording.go_to(turn, &Progress::default()).is_err() {
            break;
        }
        let run = recording.sim();
        let passing: BTreeSet<_> =
            run.rows().iter().filter(|row| filter.accepts(row)).map(|row| row.who.id).collect();
        censuses.push(Census::of(
            turn,
            run.world().living().filter(|creature| passing.contains(&creature.id.guid)),
        ));
    }
    censuses
}
