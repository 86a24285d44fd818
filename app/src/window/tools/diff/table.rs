//! The rows of a diff.

use egui::{RichText, Ui};
use egui_extras::{Column, TableBuilder};
use watchpost_core::{
    diff::{ActorChange, Aspect},
    explanation::Phrase,
    game::Game,
};

use crate::window::{session::Session, tools::common::phrase::phrase, widgets::Colours};

pub(super) fn show<G: Game>(ui: &mut Ui, changes: &[&ActorChange], session: &Session<G>) {
    let colours = Colours::of(ui);
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    let table = TableBuilder::new(ui)
        .striped(true)
        .auto_shrink(false)
        .cell_layout(egui::Layout::left_to_right(egui::Align::Center))
        .columns(Column::exact(66.0), 1)
        .column(Column::exact(150.0).clip(true))
        .column(Column::exact(76.0))
        .column(Column::remainder().clip(true));
    let table = table.header(19.0, |mut row| {
        for title in ["change", "creature", "field", "before → after"] {
            row.col(|ui| drop(ui.weak(title)));
        }
    });
    table.body(|body| {
        body.rows(19.0, changes.len(), |mut row| {
            let change = changes[row.index()];
            let colour = match change.aspect {
                Aspect::Appeared => colours.good,
                Aspect::Died => colours.bad,
                Aspect::Flags | Aspect::Post => colours.warning,
                _ => colours.weak,
            };
            row.col(|ui| drop(ui.label(RichText::new(change.aspect.name()).color(colour))));
            row.col(|ui| {
                phrase(ui, session, &Phrase::default().and(change.who.clone()), colours.text);
            });
            row.col(|ui| drop(ui.weak(change.field)));
            row.col(|ui| drop(phrase(ui, session, &change.describe(), colours.text)));
        });
    });
}
