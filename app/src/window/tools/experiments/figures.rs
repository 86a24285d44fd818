//! Every figure: a row for each measure, and for each side in each variant.

use egui::{Button, Grid, Label, RichText, ScrollArea, Ui};
use strum::IntoEnumIterator as _;
use watchpost_core::experiment::{Metric, Quantity, Significance};

use super::{
    comparison::verdict,
    focus::{Focus, Page},
    plot::as_title,
    snapshot::{Snapshot, side_of},
};
use crate::window::widgets::{Colours, axis::short, heading};

const SPACING: [f32; 2] = [12.0, 6.0];

pub(super) fn show(ui: &mut Ui, snapshot: &Snapshot, focus: &mut Focus) {
    ScrollArea::both().id_salt("figures").auto_shrink(false).show(ui, |ui| {
        if snapshot.quantities.iter().any(|quantity| side_of(quantity).is_none()) {
            heading(ui, "Measures");
            let grid = Grid::new("measures").striped(true).spacing(SPACING);
            grid.show(ui, |ui| measures(ui, snapshot, focus));
            heading(ui, "Sides");
        }
        Grid::new("sides").striped(true).spacing(SPACING).show(ui, |ui| sides(ui, snapshot, focus));
    });
}

fn measures(ui: &mut Ui, snapshot: &Snapshot, focus: &mut Focus) {
    for quantity in snapshot.quantities.iter().filter(|quantity| side_of(quantity).is_none()) {
        for variant in focus.listed_variants(snapshot) {
            name(ui, snapshot, &snapshot.figure_title(quantity), variant);
            figure(ui, snapshot, variant, quantity, focus);
            ui.end_row();
        }
    }
}

fn sides(ui: &mut Ui, snapshot: &Snapshot, focus: &mut Focus) {
    let metrics: Vec<_> = Metric::iter().filter(|&metric| snapshot.has_metric(metric)).collect();
    let titles = metrics.iter().map(|&metric| snapshot.results.title(metric));
    for title in ["side", "started"].into_iter().chain(titles) {
        ui.weak(as_title(title));
    }
    ui.end_row();
    for side in snapshot.sides() {
        for variant in focus.listed_variants(snapshot) {
            let results = &snapshot.results.variants[variant];
            let Some(seen) = results.sides.get(side) else { continue };
            name(ui, snapshot, &snapshot.side_title(side), variant);
            ui.vertical(|ui| ui.label(short((results.started(seen) * 10.0).round() / 10.0)));
            for &metric in &metrics {
                figure(ui, snapshot, variant, &Quantity::Side(side.clone(), metric), focus);
            }
            ui.end_row();
        }
    }
}

/// Lines that stand close together in one cell.
fn lines(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().button_padding = egui::Vec2::ZERO;
        ui.spacing_mut().interact_size.y = 0.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        contents(ui);
    });
}

fn name(ui: &mut Ui, snapshot: &Snapshot, title: &str, variant: usize) {
    let variants = &snapshot.results.variants;
    lines(ui, |ui| {
        ui.strong(title);
        if variants.len() > 1 {
            ui.label(RichText::new(&variants[variant].variant.name).small().weak());
        }
    });
}

/// Its estimate, over how it differs. A click plots it.
fn figure(
    ui: &mut Ui,
    snapshot: &Snapshot,
    variant: usize,
    quantity: &Quantity,
    focus: &mut Focus,
) {
    let sample = snapshot.results.variants[variant].sample(quantity);
    let Some(sample) = sample.filter(|sample| sample.values.runs() > 0) else {
        return lines(ui, |ui| drop(ui.weak("none")));
    };
    lines(ui, |ui| {
        let button = ui.add(Button::new(sample.text()).frame_when_inactive(false));
        if button.on_hover_text("Plot this figure").clicked() {
            focus.choose(quantity.clone());
            focus.page = Page::Overview;
        }
        if let Some(difference) = snapshot.difference(variant, quantity) {
            let words = ui.add(Label::new(verdict(difference, Colours::of(ui)).small()));
            if difference.significance != Significance::Identical {
                words.on_hover_text(difference.size());
            }
        }
    });
}
