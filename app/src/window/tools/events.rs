//! The event log.

use std::collections::BTreeSet;

use egui::{Color32, RichText, ScrollArea, TextEdit, Ui};
use watchpost_core::{
    explanation::{Event, Span, Topic},
    simulation::ActorId,
};

use super::{common::phrase::phrase, tool::Tool};
use crate::window::{
    session::{Game, Panel, Request, Session},
    widgets::{Colours, empty, fixed_width},
};

#[derive(Clone, Default, PartialEq)]
struct Query {
    search: String,
    hidden: BTreeSet<Topic>,
    about: Option<ActorId>,
}

impl Query {
    fn accepts(&self, event: &Event) -> bool {
        let names = |actor| {
            event
                .text
                .spans()
                .iter()
                .any(|span| matches!(span, Span::Actor(who) if who.id == actor))
        };
        !self.hidden.contains(&event.topic)
            && self.about.is_none_or(|actor| event.subject == Some(actor) || names(actor))
            && (self.search.is_empty()
                || event.text.to_string().to_lowercase().contains(&self.search.to_lowercase()))
    }
}

#[derive(Default)]
pub struct Events {
    query: Query,
    only_selection: bool,
    /// Indices into the log, and the revision and query that they are for.
    found: Vec<usize>,
    found_for: Option<(u64, Query)>,
}

fn colour_of(topic: Topic, colours: Colours) -> Color32 {
    match topic {
        Topic::Death | Topic::Error => colours.bad,
        Topic::Combat | Topic::Flight | Topic::Magic | Topic::Shooting => colours.warning,
        Topic::Mind | Topic::Edit => colours.violet,
        Topic::Spawn | Topic::Script => colours.good,
        Topic::Items | Topic::Travel => colours.weak,
    }
}

impl Events {
    fn show_filters(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.add(
                TextEdit::singleline(&mut self.query.search)
                    .hint_text("Search events")
                    .desired_width(140.0),
            );
            ui.checkbox(&mut self.only_selection, "Selection only");
            ui.separator();
            for topic in Topic::ALL {
                let shown = !self.query.hidden.contains(&topic);
                let name = if shown {
                    RichText::new(topic.name())
                } else {
                    RichText::new(topic.name()).weak().strikethrough()
                };
                let chip = ui
                    .add(egui::Button::new(name).frame_when_inactive(shown))
                    .on_hover_text("Show or hide these");
                if chip.clicked() && !self.query.hidden.remove(&topic) {
                    self.query.hidden.insert(topic);
                }
            }
        });
    }
}

impl<G: Game> Tool<G> for Events {
    fn has_panel(&self, panel: Panel, _: &Session<G>) -> bool {
        panel == Panel::Events
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &Session<G>) {
        self.show_filters(ui);
        self.query.about = session.selected().filter(|_| self.only_selection);
        let key = Some((session.revision(), self.query.clone()));
        if self.found_for != key {
            self.found = (0..session.events.len())
                .filter(|&index| self.query.accepts(&session.events[index]))
                .collect();
            self.found_for = key;
        }
        if self.found.is_empty() {
            let nothing_yet = format!(
                "Nothing has happened since it was opened. Press → to step a {}, or Space to play.",
                G::TURN
            );
            return empty(
                ui,
                if session.events.is_empty() {
                    &nothing_yet
                } else {
                    "No event passes these filters."
                },
            );
        }
        let colours = Colours::of(ui);
        ui.spacing_mut().item_spacing.y = 0.0;
        let log = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
        log.show_rows(ui, ui.spacing().interact_size.y, self.found.len(), |ui, rows| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            for event in self.found[rows].iter().filter_map(|&index| session.events.get(index)) {
                ui.horizontal_top(|ui| {
                    ui.set_height(ui.spacing().interact_size.y);
                    if fixed_width(ui, 46.0, |ui| ui.link(event.turn.to_string())).clicked() {
                        session.send(Request::Seek(event.turn.into()));
                    }
                    fixed_width(ui, 50.0, |ui| {
                        ui.colored_label(colour_of(event.topic, colours), event.topic.name())
                    });
                    phrase(ui, session, &event.text, colours.text);
                });
            }
        });
    }
}
