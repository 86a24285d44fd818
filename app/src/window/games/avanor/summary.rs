//! Avanor's part of the world's summary: the hero, and the scripts.

use egui::Ui;
use watchpost_avanor::AvanorSimulation;
use watchpost_core::say;

use super::source::attach_button;
use crate::window::{
    session::Session,
    tools::phrase,
    widgets::{Colours, heading},
};

pub(super) fn show(ui: &mut Ui, session: &Session<AvanorSimulation>) {
    let world = session.game().world();
    heading(ui, "The hero");
    match world.hero() {
        Some(hero) => {
            let condition =
                format!(", level {}, with {} of {} HP, at ", hero.level, hero.hp, hero.max_hp());
            let text =
                say![hero.who(), condition, hero.place, " in ", &world[hero.place.location].id];
            phrase(ui, session, &text, Colours::of(ui).text);
        }
        None => drop(ui.weak("There is no living hero in this world.")),
    }
    if session.lacks_scripts() {
        heading(ui, "The game's scripts");
        ui.label(
            "A save holds no templates or Lua, so generators, timers and AI hooks do not run.",
        );
        attach_button(ui, session);
    }
}
