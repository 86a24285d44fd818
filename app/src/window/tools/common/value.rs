//! A value that is highlighted when it changes.

use std::fmt::Display;

use egui::{Response, RichText, Ui};
use watchpost_core::game::Game;

use crate::window::{session::Session, widgets::Colours};

/// A value of the selection, highlighted if it has just changed.
pub(crate) fn value<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    key: &str,
    value: impl Display,
) -> Response {
    let colours = Colours::of(ui);
    let text = value.to_string();
    let changed = session.just_changed(key, &text);
    let text = RichText::new(text).strong();
    ui.label(if changed {
        text.background_color(colours.tint(colours.warning)).underline()
    } else {
        text
    })
}
