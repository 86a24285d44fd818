//! Firing a creature's event handler by hand, as a chat with the hero would.

use egui::Ui;
use watchpost_avanor::{
    AvanorSimulation, Edit, event_name,
    sim::{Creature, LuaEvent},
};
use watchpost_core::simulation::ActorId;

use super::source::attach_button;
use crate::window::{
    session::{Request, Session},
    widgets::{drop_down, property, section},
};

const EVENTS: [(LuaEvent, &str); 4] = [
    (LuaEvent::Chat, "As when it is spoken to. This is how errands start."),
    (LuaEvent::AiTurn, "As at the start of its turn."),
    (LuaEvent::PreMove, "As just before it moves."),
    (LuaEvent::Die, "As when it is killed. It stays alive."),
];
const CALLERS_LISTED: usize = 12;

#[derive(Default)]
pub(super) struct Handler {
    /// Who does the chatting or the killing.
    caller: Option<ActorId>,
}

impl Handler {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session<AvanorSimulation>,
        creature: &Creature,
    ) {
        let Some(function) = &creature.nature.handler else { return };
        section(ui, "Event handler", function, |ui| {
            if session.game().script_state().is_none() {
                ui.weak("It is in the game's scripts, which a save does not hold.");
                return attach_button(ui, session);
            }
            let other = self.choose_caller(ui, session, creature);
            property(ui, "Fire", |ui| {
                ui.horizontal_wrapped(|ui| {
                    for (event, when) in EVENTS {
                        if ui.button(event_name(event)).on_hover_text(when).clicked() {
                            let creature = creature.id.guid;
                            session.send(Request::Edit(vec![Edit::Fire {
                                creature,
                                event,
                                other,
                            }]));
                        }
                    }
                });
            });
        });
    }

    /// The hero comes first, and then whoever is nearest.
    fn choose_caller(
        &mut self,
        ui: &mut Ui,
        session: &Session<AvanorSimulation>,
        creature: &Creature,
    ) -> Option<ActorId> {
        let here = creature.place;
        let mut callers: Vec<_> =
            session.game().world().living().filter(|other| other.id != creature.id).collect();
        callers.sort_by_key(|other| {
            (
                !other.is_hero(),
                other.place.location != here.location,
                other.place.cell.steps_to(here.cell),
            )
        });
        callers.truncate(CALLERS_LISTED);
        let chosen =
            callers.iter().find(|other| Some(other.id.guid) == self.caller).or(callers.first())?;
        property(ui, "By", |ui| {
            drop_down(ui, "Fired by", chosen.who().to_string(), |ui| {
                for caller in &callers {
                    ui.selectable_value(
                        &mut self.caller,
                        Some(caller.id.guid),
                        caller.who().to_string(),
                    );
                }
            });
        });
        Some(chosen.id.guid)
    }
}
