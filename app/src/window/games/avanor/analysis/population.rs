//! Plots of the creatures that pass the filter.

use std::collections::BTreeSet;

use egui::Ui;
use strum::IntoEnumIterator as _;
use watchpost_avanor::{
    AvanorSimulation,
    analysis::{self, Histogram, Measure, Split, Summary},
    sim::{AiFlags, Creature, Stat},
};
use watchpost_core::simulation::ActorId;

use super::{
    narrowing::{self, creatures, pick},
    plot_data::{Marker, PlotData, Pointer, Series, Shape},
    table,
};
use crate::window::{
    session::Session,
    widgets::{axis::Scale, choose, drop_down},
};

/// How near, in points, the pointer must be to a dot.
const REACH: f32 = 9.0;

pub(super) struct Population {
    measure: Measure,
    against: Measure,
    split: Split,
    /// The width that was chosen, and the figure that it was chosen for.
    bins: Option<(Measure, i64)>,
    scale: Scale,
}

impl Default for Population {
    fn default() -> Self {
        Self {
            measure: Measure::MaxHp,
            against: Measure::Stat(Stat::Toughness),
            split: Split::Class,
            bins: None,
            scale: Scale::Linear,
        }
    }
}

impl Population {
    fn bin_width(&self, creatures: &[&Creature]) -> i64 {
        match self.bins {
            Some((measure, width)) if measure == self.measure => width,
            _ => Histogram::usual_width(creatures, self.measure),
        }
    }

    fn choose_bins(&mut self, ui: &mut Ui, creatures: &[&Creature]) {
        let shown = format!("bins of {}", self.bin_width(creatures));
        drop_down(ui, "Bin width", shown, |ui| {
            ui.selectable_value(&mut self.bins, None, "automatic");
            for width in Histogram::widths(creatures, self.measure) {
                ui.selectable_value(
                    &mut self.bins,
                    Some((self.measure, width)),
                    format!("bins of {width}"),
                );
            }
        });
        let mut is_log = self.scale == Scale::Log;
        ui.checkbox(&mut is_log, "Log scale")
            .on_hover_text("Of the counts, so that a lone creature shows beside a crowd");
        self.scale = if is_log { Scale::Log } else { Scale::Linear };
    }

    pub(super) fn histogram(&mut self, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        let creatures = creatures(session);
        ui.horizontal_wrapped(|ui| {
            choose(ui, "Figure", &mut self.measure, Measure::all(), Measure::name);
            choose(ui, "split by", &mut self.split, Split::iter(), Split::name);
            self.choose_bins(ui, &creatures);
        });
        narrowing::show(ui, session);
        let measure = self.measure;
        let Some(Summary { count, min, median, mean, max }) = Summary::of(&creatures, measure)
        else {
            ui.weak("No creature passes the filter.");
            return;
        };
        ui.weak(format!("{count} counted: from {min} to {max}, median {median}, mean {mean:.1}. Click a bar to list its creatures."));
        let parts = self.split.apply(session.game().world(), &creatures, PlotData::MOST_SERIES);
        let mut histogram = Histogram::with_width(&parts, measure, self.bin_width(&creatures));
        let series = histogram.series.iter().map(|series| {
            let counts = series.bins.iter().map(|(&low, members)| (low, members.len() as f64));
            Series::new(&series.name, Shape::Bars(histogram.bin_width), counts)
        });
        let plot = PlotData {
            title: format!("Creatures by {measure}"),
            x: measure.name(),
            y: "creatures",
            series: series.collect(),
            marker: session.selected_creature().map(|creature| Marker {
                name: creature.who().to_string(),
                x: measure.of(creature),
                y: None,
            }),
            scale: self.scale,
        };
        if let Some(Pointer { at, hidden, .. }) = plot
            .show(ui, session, ui.available_height())
            .filter(|pointer| pointer.response.clicked())
        {
            histogram.series.retain(|series| !hidden.contains(&series.name));
            pick(session, bar_at(&histogram, at.x, self.scale.count(at.y)));
        }
    }

    pub(super) fn scatter(&mut self, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        ui.horizontal_wrapped(|ui| {
            choose(ui, "Figure", &mut self.measure, Measure::all(), Measure::name);
            choose(ui, "against", &mut self.against, Measure::all(), Measure::name);
            choose(ui, "split by", &mut self.split, Split::iter(), Split::name);
        });
        narrowing::show(ui, session);
        let creatures = creatures(session);
        let x = self.against;
        let y = self.measure;
        let parts = self.split.apply(session.game().world(), &creatures, PlotData::MOST_SERIES);
        let series = parts.iter().map(|(name, members)| {
            Series::new(
                name,
                Shape::Dots,
                members.iter().map(|creature| (x.of(creature), y.of(creature) as f64)),
            )
        });
        let marker = |creature: &Creature| Marker {
            name: creature.who().to_string(),
            x: x.of(creature),
            y: Some(y.of(creature)),
        };
        let plot = PlotData {
            title: format!("Each creature's {y} against {x}"),
            x: x.name(),
            y: y.name(),
            series: series.collect(),
            marker: session.selected_creature().map(marker),
            scale: Scale::Linear,
        };
        let Some(Pointer { at, transform, response, hidden }) =
            plot.show(ui, session, ui.available_height())
        else {
            return;
        };
        if response.clicked() {
            let drawn = parts.iter().filter(|(name, _)| !hidden.contains(name));
            let creatures: Vec<_> =
                drawn.flat_map(|(_, members)| members.iter().copied()).collect();
            let distance = |creature: &Creature| {
                let dot = egui_plot::PlotPoint::new(x.of(creature) as f64, y.of(creature) as f64);
                transform.position_from_point(&dot).distance(transform.position_from_point(&at))
            };
            let nearest = creatures.iter().map(|creature| distance(creature)).fold(REACH, f32::min);
            let picked = creatures
                .iter()
                .filter(|creature| distance(creature) <= nearest)
                .map(|creature| creature.id.guid)
                .collect();
            pick(session, picked);
        }
    }

    pub(super) fn flags(ui: &mut Ui, session: &Session<AvanorSimulation>) {
        narrowing::show(ui, session);
        let creatures = creatures(session);
        let mut usage = analysis::flag_usage(session.game().world(), &creatures);
        usage.columns.push("what_it_does");
        for row in &mut usage.rows {
            let entry = AiFlags::glossary(session.game().world().rules)
                .find(|&(_, name, _)| row[0] == name.into());
            row.push(entry.map_or("", |(.., does)| does).into());
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            table::show(
                ui,
                session,
                &format!("Flags of {} creatures", creatures.len()),
                &usage,
                None,
            );
        });
    }
}

/// The creatures of the piece of a stacked bar at this point; just above a bar, of the whole bar.
pub(super) fn bar_at(histogram: &Histogram, x: f64, y: f64) -> BTreeSet<ActorId> {
    let is_under = |low: i64| (0.0..histogram.bin_width as f64).contains(&(x + 0.5 - low as f64));
    let pieces =
        histogram.series.iter().flat_map(|series| &series.bins).filter(|(low, _)| is_under(**low));
    let mut whole = BTreeSet::new();
    for (_, members) in pieces {
        whole.extend(members);
        if (0.0..=whole.len() as f64).contains(&y) {
            return members.iter().copied().collect();
        }
    }
    whole
}
