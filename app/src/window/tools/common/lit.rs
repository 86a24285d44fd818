//! A part of the inspector that lights up, with its shape on the map, while it is pointed at.

use egui::{Response, Shape, Stroke, StrokeKind, Ui, epaint::RectShape, vec2};
use watchpost_core::game::Game;

use crate::window::{
    session::{Highlight, Session},
    widgets::Colours,
};

/// A row across the panel. It comes into view when it is lit from elsewhere.
pub(crate) fn lit_row<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    highlight: Highlight,
    contents: impl FnOnce(&mut Ui),
) -> Response {
    let backing = ui.painter().add(Shape::Noop);
    let row = ui.vertical(|ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    });
    let row = row.response;
    session.highlights.follow(&row, highlight);
    if session.highlights.is_lit(highlight) {
        let colours = Colours::of(ui);
        let outline = Stroke::new(1.0, colours.sight.gamma_multiply(0.6));
        let fill = colours.panel.lerp_to_gamma(colours.sight, 0.12);
        let rect = row.rect.expand2(vec2(0.0, 1.5));
        ui.painter().set(backing, RectShape::new(rect, 4.0, fill, outline, StrokeKind::Inside));
        if !ui.rect_contains_pointer(ui.clip_rect()) {
            row.scroll_to_me(None);
        }
    }
    row
}
