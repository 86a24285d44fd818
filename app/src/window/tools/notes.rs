//! What to know about the open file, and what Watchpost does not simulate.

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;
use watchpost_core::game::Game;

use super::{common::phrase::phrase, tool::Tool};
use crate::window::{
    session::{Panel, Session},
    widgets::{Colours, callout, heading, property, with_icon},
};

pub(super) struct Notes;

impl<G: Game> Tool<G> for Notes {
    fn has_panel(&self, panel: Panel, _: &Session<G>) -> bool {
        panel == Panel::Notes
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &Session<G>) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for note in &session.source.notes {
                callout(ui, Icon::Info, Colours::of(ui).accent, |ui| {
                    drop(phrase(ui, session, note, Colours::of(ui).text));
                });
            }
            heading(ui, "Where Watchpost differs from the game");
            for &(topic, difference) in G::NOT_SIMULATED {
                property(ui, topic, |ui| drop(ui.label(difference)));
            }
        });
    }

    fn toolbar(&mut self, ui: &mut Ui, session: &Session<G>) {
        let count = session.source.notes.len();
        let label =
            with_icon(Icon::Info, &format!("{count} note{}", if count == 1 { "" } else { "s" }));
        if count > 0 && ui.button(label).on_hover_text("What to know about this file").clicked() {
            session.reveal(Panel::Notes);
        }
    }
}
