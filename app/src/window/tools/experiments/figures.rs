//! Every figure of one variant: a row for each side, and then the measures.

use egui::{Button, Grid, Label, RichText, ScrollArea, Ui};
use watchpost_core::experiment::{Metric, Quantity, Significance};

use super::{
    comparison::verdict,
    focus::{Focus, Page},
    plot::as_title,
    snapshot::Snapshot,
};
use crate::window::widgets::{Colours, axis::short, heading};

pub fn show(ui: &mut Ui, snapshot: &Snapshot, focus: &mut Focus) {
    let results = &snapshot.results.variants[focus.variant];
    let is_given =
        |metric: &Metric| results.sides.values().any(|side| side.metrics.contains_key(metric));
    let metrics: Vec<_> = Metric::ALL.into_iter().filter(is_given).collect();
    ScrollArea::both().id_salt("figures").auto_shrink(false).show(ui, |ui| {
        if !results.measures.is_empty() {
            heading(ui, "Measures");
            Grid::new("measures").striped(true).spacing([14.0, 5.0]).show(ui, |ui| {
                for name in results.measures.keys() {
                    ui.label(name.as_str());
                    figure(ui, snapshot, &Quantity::Measure(name.clone()), focus);
                    ui.end_row();
                }
            });
            heading(ui, "Sides");
        }
        Grid::new("sides").striped(true).spacing([10.0, 5.0]).show(ui, |ui| {
            let titles = metrics.iter().map(|&metric| snapshot.results.title(metric));
            for title in ["side", "started"].into_iter().chain(titles) {
                ui.weak(as_title(title));
            }
            ui.end_row();
            for (name, side) in &results.sides {
                ui.label(snapshot.side_title(name));
                ui.label(short((results.started(side) * 10.0).round() / 10.0));
                for &metric in &metrics {
                    figure(ui, snapshot, &Quantity::Side(name.clone(), metric), focus);
                }
                ui.end_row();
            }
        });
    });
}

/// Its estimate, over how it differs. A click plots it.
fn figure(ui: &mut Ui, snapshot: &Snapshot, quantity: &Quantity, focus: &mut Focus) {
    let sample = snapshot.results.variants[focus.variant].sample(quantity);
    let Some(sample) = sample.filter(|sample| sample.values.runs() > 0) else {
        ui.weak("none");
        return;
    };
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().button_padding.x = 0.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let button = ui.add(Button::new(sample.text()).frame_when_inactive(false));
        if button.on_hover_text(format!("Plot the {}", snapshot.title(quantity))).clicked() {
            focus.choose(quantity.clone());
            focus.page = Page::Overview;
        }
        if let Some(difference) = snapshot.difference(focus.variant, quantity) {
            if difference.significance != Significance::Identical {
                ui.add(Label::new(RichText::new(difference.size()).small().weak()));
            }
            ui.label(verdict(difference, Colours::of(ui)).small());
        }
    });
}
