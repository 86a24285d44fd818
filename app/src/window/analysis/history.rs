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
    chart::{Chart, Marker, Series, Shape},
    population,
};
use crate::window::{
    game::Game as _,
    job::Job,
    session::{Filter, Request, Session},
    widgets,
};

/// A long run is counted at about this many turns.
const SAMPLES: u64 = 400;

#[derive(Default)]
pub struct History {
    /// What the samples are of.
    subject: Option<(Lineage, Filter)>,
    samples: Vec<Census>,
    job: Option<Job<Vec<Census>>>,
    is_cancelled: bool,
}

impl History {
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn collect(&mut self) {
        self.samples.extend(Job::take_result(&mut self.job).into_iter().flatten());
        if self.samples.len() as u64 > 4 * SAMPLES {
            let span = self.samples[self.samples.len() - 1].turn.since(self.samples[0].turn);
            self.samples.dedup_by_key(|sample| sample.turn.0 / (span / SAMPLES).max(1));
        }
    }

    fn refresh(&mut self, ctx: &egui::Context, session: &Session<AvanorSimulation>) {
        let (timeline, filter) = (&session.timeline, population::plotted(session));
        let subject = Some((timeline.lineage(), filter.clone()));
        if self.subject != subject {
            *self = Self { subject, ..Self::default() };
        }
        let (first, last) = (timeline.first_turn(), timeline.last_turn());
        let from = self.samples.last().map_or(first, |sample| sample.turn + 1);
        if self.job.is_none() && from <= last && !self.is_cancelled {
            let (recording, stride) = (timeline.recording(), last.since(first) / SAMPLES + 1);
            let turns = (0..)
                .map(|index| from + index * stride)
                .take_while(|&turn| turn < last)
                .chain([last]);
            let turns: Vec<_> = turns.collect();
            self.job =
                Some(Job::spawn(ctx, move |progress| count(recording, &turns, &filter, progress)));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        if session.timeline.first_turn() == session.timeline.last_turn() {
            return widgets::empty(ui, "Step or play some turns to see the population change.");
        }
        self.refresh(ui.ctx(), session);
        ui.horizontal(|ui| {
            if self.is_cancelled {
                self.is_cancelled = !ui.button("Count again").clicked();
            } else if self.job.is_some() && !session.is_running() {
                Job::show_progress(&mut self.job, ui, "Replaying");
                self.is_cancelled = self.job.is_none();
            } else {
                ui.weak("The creatures that pass the filter. Click a plot to go to that turn.");
            }
        });
        let height = (ui.available_height() - ui.spacing().item_spacing.y) / 2.0;
        for chart in self.charts(session.game().turn()) {
            if let Some(pointer) =
                chart.show(ui, height).filter(|pointer| pointer.response.clicked())
            {
                let distance = |sample: &&Census| (sample.turn.0 as f64 - pointer.at.x).abs();
                if let Some(sample) =
                    self.samples.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
                {
                    session.send(Request::Seek(sample.turn.into()));
                }
            }
        }
    }

    fn charts(&self, now: Turn) -> [Chart; 2] {
        let line = |name, value: fn(&Census) -> f64| {
            Series::new(
                name,
                Shape::Line,
                self.samples.iter().map(|it| (it.turn.0.cast_signed(), value(it))),
            )
        };
        let marker = Some(Marker { name: "now".to_owned(), x: now.0.cast_signed(), y: None });
        let chart = |title: &str, y, series| Chart {
            title: title.to_owned(),
            x: "turn",
            y,
            series,
            marker: marker.clone(),
        };
        [
            chart("Population", "creatures", vec![line("alive", |it| it.creatures as f64)]),
            chart(
                "Total HP",
                "HP",
                vec![line("HP", |it| it.hp as f64), line("max HP", |it| it.max_hp as f64)],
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
    let mut samples = Vec::new();
    progress.plan(turns.len() as u64);
    for &turn in turns {
        if progress.advance(1).is_err() || recording.go_to(turn, &Progress::default()).is_err() {
            break;
        }
        let run = recording.sim();
        let passing: BTreeSet<_> =
            run.rows().iter().filter(|row| filter.accepts(row)).map(|row| row.who.id).collect();
        samples.push(Census::of(
            turn,
            run.world().living().filter(|it| passing.contains(&it.id.guid)),
        ));
    }
    samples
}
