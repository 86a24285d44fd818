//! The selection: who it is, what it decided, and whatever its game shows of it.

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;

use crate::window::{
    games::GameView,
    session::{Game, Session},
    tools::{Tool, ladder},
    widgets::{Colours, callout, empty, section},
};

#[derive(Default)]
pub struct Inspector {
    /// Show the decision to come, and not the one just made. `None` until the user chooses.
    looks_ahead: Option<bool>,
}

impl Inspector {
    pub fn show<G: Game>(
        &mut self,
        ui: &mut Ui,
        session: &Session<G>,
        view: &mut impl GameView<G>,
        tools: &mut [Box<dyn Tool<G>>],
    ) {
        let Some(who) = session.selected_who() else {
            return empty(
                ui,
                "Click a creature on the map or in the table\nto see why it does what it does.",
            );
        };
        let alive = session.game().vitals(who.id).is_some();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if alive {
                view.identity(ui, who.id, session);
            } else {
                ui.heading(who.to_string());
                callout(ui, Icon::Skull, Colours::of(ui).weak, |ui| {
                    ui.label(session.game().absence(who.id).unwrap_or_else(|| {
                        format!(
                            "It is not alive at this {}. Move through time to where it is.",
                            G::TURN
                        )
                    }));
                });
            }
            for tool in tools {
                tool.inspect(ui, session);
            }
            self.decision(ui, session);
            if alive {
                view.details(ui, who.id, session);
            }
        });
    }

    fn decision<G: Game>(&mut self, ui: &mut Ui, session: &Session<G>) {
        let last = session.decision.as_ref();
        let next = session.peek.decision.as_ref();
        let turn = session.game().turn();
        let is_at_onset =
            last.is_some_and(|last| last.turn < turn && session.onset == Some((last.who.id, turn)));
        let ahead = next.is_some() && (self.looks_ahead.unwrap_or(is_at_onset) || last.is_none());
        let Some(shown) = (if ahead { next } else { last }) else { return };
        section(ui, "Decision", "", |ui| {
            ui.horizontal(|ui| {
                for (label, is_next, decision) in
                    [("Last action", false, last), ("Next action", true, next)]
                {
                    if ui
                        .add_enabled(
                            decision.is_some(),
                            egui::Button::selectable(ahead == is_next, label),
                        )
                        .clicked()
                    {
                        self.looks_ahead = Some(is_next);
                    }
                }
                ui.weak(format!(
                    "{} on {} {}",
                    if ahead { "to come" } else { "made" },
                    G::TURN,
                    shown.turn
                ));
            });
            ladder(ui, session, &shown.lines);
        });
    }
}
