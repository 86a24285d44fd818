//! Scripts' errors, in the top bar and on the card of a creature whose hook has failed.

use egui::{RichText, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    debugging::{Aim, ScriptCall},
    game::Game,
    say,
};

use crate::window::{
    session::Session,
    tools::{common::phrase::phrase, tool::Tool},
    widgets::{Cache, Colours, callout, with_icon},
};

/// The count of failed calls and the latest of them, by the session's revision.
#[derive(Default)]
pub(crate) struct Failures(Cache<u64, (usize, Vec<ScriptCall>)>);

impl Failures {
    fn get<G: Game>(&mut self, session: &Session<G>) -> &(usize, Vec<ScriptCall>) {
        // While the scripts are being made ready, their log is in use.
        let key = if session.is_preparing() { 0 } else { session.revision() };
        self.0.get(key, || if key == 0 { (0, Vec::new()) } else { session.game().failed_calls() })
    }
}

impl<G: Game> Tool<G> for Failures {
    fn toolbar(&mut self, ui: &mut Ui, session: &Session<G>) {
        let (count, latest) = self.get(session);
        let Some(call) = latest.first() else { return };
        let label = with_icon(
            Icon::Bug,
            &format!("{count} script error{}", if *count == 1 { "" } else { "s" }),
        );
        let hint = format!(
            "{} {}",
            call.function,
            call.outcome(&|handle| session.game().name_handle(handle))
        );
        if ui.button(RichText::new(label).color(Colours::of(ui).bad)).on_hover_text(hint).clicked()
        {
            session.show_call(call, Aim::usual(call));
        }
    }

    fn verdict(&mut self, ui: &mut Ui, session: &Session<G>) {
        let is_its_own = |call: &&ScriptCall| {
            session.selected().is_some() && call.actors.first().copied() == session.selected()
        };
        let Some(call) = self.get(session).1.iter().find(is_its_own) else { return };
        let colours = Colours::of(ui);
        callout(ui, Icon::Bug, colours.bad, |ui| {
            let message = call.error.as_ref().map(|error| error.message.as_str());
            let words = |ui: &mut Ui| {
                drop(phrase(
                    ui,
                    session,
                    &say![&call.function, " has failed: ", message],
                    colours.text,
                ));
            };
            if egui::Sides::new()
                .shrink_left()
                .truncate()
                .show(ui, words, |ui| ui.button("Show the error").clicked())
                .1
            {
                session.show_call(call, Aim::usual(call));
            }
        });
    }
}
