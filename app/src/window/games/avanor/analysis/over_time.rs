//! Population and HP over the turns run so far, replayed on another thread.

use std::collections::BTreeSet;

use egui::Ui;
use strum::IntoEnumIterator as _;
use watchpost_avanor::{
    AvanorSimulation,
    analysis::{Census, Split, SplitCensus},
};
use watchpost_core::{
    game::Game as _,
    progress::Progress,
    simulation::{Simulation as _, Turn},
    timeline::{Lineage, Recording},
};

use super::{
    narrowing,
    plot_data::{Marker, PlotData, Series, Shape},
};
use crate::window::{
    session::{Filter, Request, Session},
    system::Job,
    widgets::{choose, empty},
};

/// A long run is counted at about this many turns.
const TURNS_COUNTED: u64 = 400;
/// The line of those in no group starts out hidden if it is over this many times as high as the next.
const DWARFING: i64 = 3;

#[derive(Clone, Copy, PartialEq, Eq, strum::EnumIter)]
enum Total {
    Population,
    Hp,
    MaxHp,
}

impl Total {
    fn name(self) -> &'static str {
        match self {
            Self::Population => "Population",
            Self::Hp => "Total HP",
            Self::MaxHp => "Total max HP",
        }
    }
}

pub(super) struct OverTime {
    total: Total,
    split: Split,
    /// What was counted.
    subject: Option<(Lineage, Filter, Split)>,
    censuses: Vec<SplitCensus>,
    job: Option<Job<Vec<SplitCensus>>>,
    is_stopped: bool,
}

impl Default for OverTime {
    fn default() -> Self {
        Self {
            total: Total::Population,
            split: Split::Group,
            subject: None,
            censuses: Vec::new(),
            job: None,
            is_stopped: false,
        }
    }
}

impl OverTime {
    pub(super) fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub(super) fn collect(&mut self, session: &Session<AvanorSimulation>) {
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
        let filter = narrowing::plotted(session);
        let split = self.split;
        let subject = Some((timeline.lineage(), filter.clone(), split));
        if self.subject != subject {
            *self = Self { total: self.total, split, subject, ..Self::default() };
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
                count(recording, &turns, &filter, split, progress)
            }));
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        if session.timeline.first_turn() == session.timeline.last_turn() {
            return empty(ui, "Step or play some turns to see the population change.");
        }
        self.refresh(ui.ctx(), session);
        ui.horizontal_wrapped(|ui| {
            choose(ui, "Figure", &mut self.total, Total::iter(), Total::name);
            choose(ui, "split by", &mut self.split, Split::iter(), Split::name);
            if self.is_stopped {
                self.is_stopped = !ui.button("Count again").clicked();
            } else if self.job.is_some() && !session.is_running() {
                Job::show_progress(&mut self.job, ui, "Replaying");
                self.is_stopped = self.job.is_none();
            } else {
                ui.weak("Click to go to a turn.");
            }
        });
        narrowing::show(ui, session);
        let pointer = self.plot(session.game().turn()).show(ui, session, ui.available_height());
        if let Some(pointer) = pointer.filter(|pointer| pointer.response.clicked()) {
            let distance = |census: &&SplitCensus| (census.turn.0 as f64 - pointer.at.x).abs();
            if let Some(census) =
                self.censuses.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
            {
                session.send(Request::Seek(census.turn.into()));
            }
        }
    }

    fn plot(&self, now: Turn) -> PlotData {
        let (y, figure): (_, fn(&Census) -> i64) = match self.total {
            Total::Population => {
                ("creatures", |census| census.creatures.try_into().unwrap_or(i64::MAX))
            }
            Total::Hp => ("HP", |census| census.hp),
            Total::MaxHp => ("max HP", |census| census.max_hp),
        };
        let line = |(name, values): (String, Vec<i64>)| {
            let turns = self.censuses.iter().map(|census| census.turn.0.cast_signed());
            Series::new(name, Shape::Line, turns.zip(values.into_iter().map(|value| value as f64)))
        };
        let parts = SplitCensus::series(&self.censuses, figure, PlotData::MOST_SERIES);
        let peak =
            |index: usize| parts.get(index).and_then(|(_, values)| values.iter().max().copied());
        let dwarfs_the_rest =
            peak(1).zip(peak(0)).is_some_and(|(second, first)| first / DWARFING > second);
        let mut series: Vec<_> = parts.into_iter().map(line).collect();
        if let Some(largest) = series.first_mut() {
            largest.is_hidden = dwarfs_the_rest && largest.name == self.split.label_for_none();
        }
        PlotData {
            title: self.total.name().to_owned(),
            x: "turn",
            y,
            series,
            marker: Some(Marker { name: "now".to_owned(), x: now.0.cast_signed(), y: None }),
            ..PlotData::default()
        }
    }
}

fn count(
    mut recording: Recording<AvanorSimulation>,
    turns: &[Turn],
    filter: &Filter,
    split: Split,
    progress: &Progress,
) -> Vec<SplitCensus> {
    let mut censuses = Vec::new();
    progress.plan(turns.len() as u64);
    for &turn in turns {
        if progress.advance(1).is_err() || recording.go_to(turn, &Progress::default()).is_err() {
            break;
        }
        let run = recording.sim();
        let passing: BTreeSet<_> =
            run.rows().iter().filter(|row| filter.accepts(row)).map(|row| row.who.id).collect();
        let counted: Vec<_> =
            run.world().living().filter(|creature| passing.contains(&creature.id.guid)).collect();
        censuses.push(SplitCensus { turn, ..SplitCensus::of(run.world(), &counted, split) });
    }
    censuses
}
