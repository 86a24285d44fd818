//! What the three plots share: their frame, their bands and their targets for a click.

use std::collections::BTreeSet;

use egui::{Color32, CursorIcon, Rect, Response, Sense, Ui};
use egui_plot::{FilledArea, Line, Plot, PlotUi};
use watchpost_core::{
    experiment::{Estimate, Unit},
    game::Game,
    table::Table,
};

use crate::window::{
    session::Session,
    tools::common::export_heading::export_heading,
    widgets::{
        Colours,
        axis::{round_marks, short, whole_marks},
        legend::{self, Entry},
    },
};

/// A line of estimates, each at its x.
pub(super) struct Band {
    pub name: String,
    /// It sets the dashes and the markers.
    pub slot: usize,
    pub colour: Color32,
    pub points: Vec<(f64, Estimate)>,
}

/// Shares are plotted in per cent.
pub(super) fn scaled(estimate: Estimate, unit: Unit) -> Estimate {
    let factor = if unit == Unit::Share { 100.0 } else { 1.0 };
    let Estimate { mean, low, high } = estimate;
    Estimate { mean: mean * factor, low: low * factor, high: high * factor }
}

impl Band {
    pub(super) fn entry(&self) -> Entry<'_> {
        let swatch = legend::Swatch::Line(legend::dash_length(self.slot));
        Entry::new(swatch, self.colour, &self.name)
    }

    pub(super) fn draw(&self, plot: &mut PlotUi) {
        let colour = self.colour;
        let column = |value: fn(&(f64, Estimate)) -> f64| -> Vec<_> {
            self.points.iter().map(value).collect()
        };
        if self.points.len() > 1 {
            let [xs, lows, highs] = [
                column(|(x, _)| *x),
                column(|(_, estimate)| estimate.low),
                column(|(_, estimate)| estimate.high),
            ];
            let area = FilledArea::new("", &xs, &lows, &highs).allow_hover(false);
            plot.add(
                area.fill_color(colour.gamma_multiply(0.22)).stroke((0.0, Color32::TRANSPARENT)),
            );
        }
        let means: Vec<_> = self.points.iter().map(|(x, estimate)| [*x, estimate.mean]).collect();
        let line = Line::new("", means).color(colour).width(2.0).allow_band(false);
        plot.line(line.style(legend::line_style(self.slot)).allow_hover(false));
    }

    pub(super) fn table(bands: &[Self], x: &'static str) -> Table {
        let rows = bands.iter().flat_map(|band| {
            band.points.iter().map(|&(x, Estimate { mean, low, high })| {
                [band.name.as_str().into(), x.into(), mean.into(), low.into(), high.into()]
            })
        });
        Table::new(["series", x, "mean", "low", "high"], rows)
    }
}

/// Draws a title with its export button and a legend. Gives a plot that fills the rest of `ui`, and
/// the names of the hidden series.
pub(super) fn begin<'a, G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    title: &str,
    entries: &[Entry],
    table: impl FnOnce() -> Table,
) -> (Plot<'a>, BTreeSet<String>) {
    let frame = ui.available_rect_before_wrap();
    export_heading(ui, session, title, Some(frame), table);
    let hidden = legend::show(ui, title, entries);
    // The bounds follow the runs as they come in, and a click is left free to open one.
    let plot = Plot::new(title)
        .height((frame.bottom() - ui.cursor().top()).max(60.0))
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_x(false)
        .show_y(false)
        .show_crosshair(false)
        .grid_color(Colours::of(ui).line)
        .y_axis_min_width(28.0)
        .x_grid_spacer(|input| whole_marks(&input))
        .y_grid_spacer(|input| round_marks(&input))
        .y_axis_formatter(|mark, _| short(mark.value))
        .set_margin_fraction(egui::vec2(0.04, 0.06));
    (plot, hidden)
}

pub(super) fn describe(plot: &Response, title: &str) {
    plot.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Figure, true, format!("Plot: {title}"))
    });
}

/// A part of a plot that opens a run. `what` is told on hover, and to a screen reader.
pub(super) fn target(ui: &Ui, id: egui::Id, rect: Rect, what: &str, seed: u64) -> Response {
    let response = ui.interact(rect, id, Sense::CLICK);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, what));
    response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui_at_pointer(|ui| {
        ui.label(what);
        ui.weak(format!("Click to open seed {seed}."));
    })
}

/// Gives the words a capital first letter.
pub(super) fn as_title(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
