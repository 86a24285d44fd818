//! An exact distribution as a plot, for the bestiary and the dice box.

use egui::Ui;
use watchpost_avanor::{
    AvanorSimulation,
    analysis::{self, Distribution, Measure, NoForecast},
    sim::Template,
};

use super::plot_data::{PlotData, Series, Shape};
use crate::window::session::Session;

/// A wider distribution is drawn as a line.
const MOST_BARS: usize = 150;

pub(super) fn series(name: &str, odds: &Distribution, shape: Shape) -> Series {
    let shape = if odds.iter().len() > MOST_BARS { Shape::Line } else { shape };
    Series::new(name, shape, odds.iter().map(|(value, chance)| (value, 100.0 * chance)))
}

pub(super) fn plot(
    name: &str,
    template: &Template,
    measure: Measure,
    levels: u32,
) -> Result<PlotData, NoForecast> {
    let odds = analysis::forecast(template, measure, levels)?;
    Ok(PlotData {
        title: format!("{measure}: {} to {}, mean {:.1}", odds.min(), odds.max(), odds.mean()),
        x: measure.name(),
        y: "chance (%)",
        series: vec![series(name, &odds, Shape::Bars(1))],
        ..PlotData::default()
    })
}

pub(super) fn show(
    ui: &mut Ui,
    session: &Session<AvanorSimulation>,
    plot: &Result<PlotData, NoForecast>,
    height: f32,
) {
    match plot {
        Ok(plot) => drop(plot.show(ui, session, height)),
        Err(why) => drop(ui.colored_label(ui.visuals().warn_fg_color, format!("No plot: {why}."))),
    }
}

pub(super) fn levels(ui: &mut Ui, levels: &mut u32) {
    let label = ui.weak("levels gained");
    ui.add(egui::DragValue::new(levels).range(0..=200).speed(0.1)).labelled_by(label.id);
}
