//! All eight stats as small distributions, with the selection marked in each.

use egui::{Label, RichText, Ui};
use watchpost_avanor::{
    AvanorSimulation,
    analysis::{self, Histogram, Measure, Summary},
    sim::{Creature, Stat},
};

use super::{
    narrowing,
    plot_data::{Marker, PlotData, Series, Shape},
    population::bar_at,
};
use crate::window::{session::Session, tools::export_heading, widgets::empty};

/// A plot's name and the line under it are this tall.
const CAPTION_HEIGHT: f32 = 42.0;
const LEAST_PLOT_HEIGHT: f32 = 70.0;

pub(super) fn show(ui: &mut Ui, session: &Session<AvanorSimulation>) {
    narrowing::show(ui, session);
    let parts = [("all".to_owned(), narrowing::creatures(session))];
    let count = parts[0].1.len();
    if count == 0 {
        return empty(ui, "No creature passes the filter.");
    }
    let marked = session
        .selected_creature()
        .map(|creature| format!("; the dashed line is {}", creature.who()));
    let title = format!("Stats of {count} creatures, with gear{}", marked.unwrap_or_default());
    let table = || analysis::summary_table(&parts, &Stat::ALL.map(Measure::Stat));
    export_heading(ui, session, &title, Some(ui.available_rect_before_wrap()), table);
    let across = if ui.available_width() > ui.available_height() { 4 } else { 2 };
    let height = (ui.available_height() / (Stat::COUNT / across) as f32 - CAPTION_HEIGHT)
        .max(LEAST_PLOT_HEIGHT);
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for row in Stat::ALL.chunks(across) {
            ui.columns(across, |columns| {
                for (&stat, ui) in row.iter().zip(columns) {
                    ui.vertical(|ui| one_stat(ui, session, &parts, stat, height));
                }
            });
        }
    });
}

fn one_stat(
    ui: &mut Ui,
    session: &Session<AvanorSimulation>,
    parts: &[(String, Vec<&Creature>); 1],
    stat: Stat,
    height: f32,
) {
    let measure = Measure::Stat(stat);
    let creatures = &parts[0].1;
    let Some(Summary { count, min, median, max, .. }) = Summary::of(creatures, measure) else {
        return;
    };
    let marker = session.selected_creature().map(|creature| Marker {
        name: creature.who().to_string(),
        x: measure.of(creature),
        y: None,
    });
    let (name, caption) = match &marker {
        Some(marker) => {
            let lower = creatures.iter().filter(|creature| measure.of(creature) < marker.x).count();
            (
                format!("{} {}", stat.name(), marker.x),
                format!("above {}%; median {median}", 100 * lower / count),
            )
        }
        None => (stat.name().to_owned(), format!("{min} to {max}; median {median}")),
    };
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.add(Label::new(RichText::new(name).strong()).truncate());
    ui.add(Label::new(RichText::new(caption).small().weak()).truncate());
    // A bar needs a few points of width to be seen.
    let most_bins = f64::from(ui.available_width() / 6.0);
    let widths = Histogram::widths(creatures, measure);
    let width = widths
        .into_iter()
        .find(|&width| (max - min) as f64 / (width as f64) < most_bins)
        .unwrap_or(1);
    let histogram = Histogram::with_width(parts, measure, width);
    let counts = histogram
        .series
        .iter()
        .flat_map(|series| &series.bins)
        .map(|(&low, members)| (low, members.len() as f64));
    let series = vec![Series::new(stat.name(), Shape::Bars(width), counts)];
    let plot = PlotData {
        title: stat.name().to_owned(),
        x: stat.name(),
        y: "creatures",
        series,
        marker,
        ..PlotData::default()
    };
    if let Some(pointer) = plot.show_small(ui, height).filter(|pointer| pointer.response.clicked())
    {
        narrowing::pick(session, bar_at(&histogram, pointer.at.x, pointer.at.y));
    }
}
