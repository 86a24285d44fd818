//! The keys, clicks and commands that play the hero.

use egui::{Context, Key, Modifiers};
use watchpost_avanor::{AvanorSimulation, sim::Creature};
use watchpost_core::lua::Value;

use super::{choosing::Choosing, question};
use crate::window::{
    games::avanor::{cells::place_at, commands},
    session::{Command, Panel, Request, Session, ToolMessage},
    tools::{Canvas, Tool},
};

/// Each key of the number pad and its direction, as in the game. The rows are as they lie on the pad.
pub(super) const PAD: [[(Key, &str); 3]; 3] = [
    [(Key::Num7, "NW"), (Key::Num8, "N"), (Key::Num9, "NE")],
    [(Key::Num4, "W"), (Key::Num5, ""), (Key::Num6, "E")],
    [(Key::Num1, "SW"), (Key::Num2, "S"), (Key::Num3, "SE")],
];

/// The step for a key of the pad. The middle one waits.
pub(super) fn pad_step(direction: &str, attacks: bool) -> Value {
    Value::record([match direction {
        "" => ("wait", 1.into()),
        _ if attacks => ("attack", direction.into()),
        _ => ("step", direction.into()),
    }])
}

#[derive(Default)]
pub(crate) struct HeroTool {
    choosing: Option<Choosing>,
}

/// The step that a command gives, if it is one that gives a step.
fn step_for(
    command: Command,
    session: &Session<AvanorSimulation>,
    hero: &Creature,
) -> Option<Value> {
    let verbs = [
        (commands::PICK_UP, "pick_up"),
        (commands::TAKE_STAIRS, "stairs"),
        (commands::PAY, "pay"),
        (commands::FIGHT, "fight"),
        (commands::SAVE_AND_LOAD, "save_and_load"),
    ];
    if command == commands::TALK {
        return session.game().world().talk_step(hero, session.selected_creature());
    }
    verbs
        .into_iter()
        .find(|(own, _)| *own == command)
        .map(|(_, verb)| Value::record([(verb, true.into())]))
}

impl Tool<AvanorSimulation> for HeroTool {
    fn tick(&mut self, ctx: &Context, session: &Session<AvanorSimulation>) {
        if self.choosing.as_mut().is_some_and(|choosing| !choosing.show(ctx, session)) {
            self.choosing = None;
        }
        question::show(ctx, session);
        let is_free = !ctx.egui_wants_keyboard_input()
            && ctx.memory(|memory| memory.top_modal_layer().is_none());
        if !is_free || session.is_going_somewhere() || session.game().world().hero().is_none() {
            return;
        }
        for (key, direction) in PAD.into_iter().flatten() {
            for (modifiers, attacks) in [(Modifiers::COMMAND, true), (Modifiers::NONE, false)] {
                if ctx.input_mut(|input| input.consume_key(modifiers, key)) {
                    return session.send(Request::Order(pad_step(direction, attacks)));
                }
            }
        }
    }

    /// While he is selected, a click on an empty cell walks there.
    fn use_map(&mut self, canvas: &Canvas, session: &Session<AvanorSimulation>) -> bool {
        let world = session.game().world();
        let clicked = canvas.response.interact_pointer_pos().filter(|_| canvas.response.clicked());
        let place = clicked.map(|at| place_at(canvas.to_map(at), canvas));
        let goal = place.filter(|&place| world.has_place(place) && world.is_free(place));
        let goal = goal.filter(|_| session.selected_creature().is_some_and(Creature::is_hero));
        if let Some(goal) = goal {
            session.send(Request::Order(Value::record([("walk", world.site_of(goal))])));
        }
        goal.is_some()
    }

    fn offers(&self, command: Command, session: &Session<AvanorSimulation>) -> bool {
        command == commands::CHOOSE_HERO
            || session
                .game()
                .world()
                .hero()
                .is_some_and(|hero| step_for(command, session, hero).is_some())
    }

    fn run(&mut self, command: Command, _: &Context, session: &Session<AvanorSimulation>) {
        match session.game().world().hero().and_then(|hero| step_for(command, session, hero)) {
            Some(step) => {
                session.send(Request::Order(step));
                session.reveal(Panel::Scenario);
            }
            None => self.choosing = Some(Choosing::new(session, None)),
        }
    }

    fn receive(&mut self, message: &ToolMessage, _: &Context, session: &Session<AvanorSimulation>) {
        if let ToolMessage::ChoosePlayer(spot) = message {
            self.choosing = Some(Choosing::new(session, spot.map(Into::into)));
        }
    }
}
