//! The Lua console. A question changes nothing; anything else is an edit, and can be undone.

use egui::{
    Key, Modifiers, RichText, ScrollArea, TextEdit, Ui,
    text::{CCursor, CCursorRange},
};
use watchpost_avanor::{AvanorSimulation, DryRun, Edit, lua::TypedCode};
use watchpost_core::{
    name::Name,
    simulation::{Simulation as _, Turn},
};

use super::commands;
use crate::window::{
    session::{Command, Panel, Request, Session},
    system::Job,
    tools::Tool,
    widgets::{Colours, set_accessible_name},
};

const EXAMPLES: [(&str, &str); 4] = [
    ("help()", "lists the usual calls"),
    ("GetStats(ID, XStats.PER)", "reads a stat"),
    ("SetAIFlag(ID, XStandardAI.COWARD)", "adds a flag"),
    ("ID.xai:SetGuardArea(10, 4, 6, 3, \"MAP\")", "moves a post"),
];

struct Exchange {
    turn: Turn,
    code: String,
    /// The code, with the location that was on screen.
    located: Name,
    trial: DryRun,
}

#[derive(Default)]
pub(super) struct Console {
    input: String,
    exchanges: Vec<Exchange>,
    /// How far back the arrow keys have gone; 0 is the line being typed.
    recalled: usize,
    /// The line that is being tried comes back with the revision of the world that it ran on.
    trying: Option<Job<(Exchange, u64)>>,
    wants_focus: bool,
}

impl Console {
    fn submit(&mut self, ctx: &egui::Context, session: &Session<AvanorSimulation>) {
        session.send(Request::Stop);
        let code = std::mem::take(&mut self.input);
        let location = session.map(session.camera.map).map(|map| map.name.as_str());
        let located = TypedCode { location, code: &code }.write();
        let run = session.game().clone();
        let revision = session.revision();
        self.recalled = 0;
        self.trying = Some(Job::spawn(ctx, "The console", move |_| {
            (Exchange { turn: run.turn(), trial: run.try_code(&located), code, located }, revision)
        }));
    }

    /// Returns whether the line was replaced.
    fn recall(&mut self, ui: &Ui) -> bool {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let recalled = match (pressed(Key::ArrowUp), pressed(Key::ArrowDown)) {
            (true, _) => (self.recalled + 1).min(self.exchanges.len()),
            (_, true) => self.recalled.saturating_sub(1),
            _ => return false,
        };
        let earlier = self.exchanges.get(self.exchanges.len() - recalled);
        (self.recalled, self.input) =
            (recalled, earlier.map(|exchange| exchange.code.clone()).unwrap_or_default());
        true
    }

    fn prompt(&mut self, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        let id = egui::Id::unique("console prompt");
        let is_replaced = ui.memory(|memory| memory.has_focus(id)) && self.recall(ui);
        let location = session.map(session.camera.map).map_or("this world", |map| &map.name);
        let hint = format!("Lua, in {location}: an expression, some statements, or help()");
        let mut field = TextEdit::singleline(&mut self.input)
            .id(id)
            .font(egui::TextStyle::Monospace)
            .hint_text(hint)
            .desired_width(f32::INFINITY)
            .show(ui);
        set_accessible_name(&field.response, "Lua");
        let entered =
            field.response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let takes_focus = std::mem::take(&mut self.wants_focus) || entered;
        if takes_focus {
            field.response.request_focus();
        }
        if is_replaced || takes_focus {
            let end = CCursor::new(self.input.chars().count());
            field.state.cursor.set_char_range(Some(CCursorRange::one(end)));
            field.state.store(ui.ctx(), id);
        }
        if entered && self.trying.is_none() && !self.input.trim().is_empty() {
            self.submit(ui.ctx(), session);
        }
    }

    fn introduce(&mut self, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        ui.weak("Ask the paused world a question, or change it. A change starts a branch, and can be undone.");
        let world = session.game().world();
        let Some(creature) = session.selected_creature().or(world.living().next()) else { return };
        for (example, effect) in EXAMPLES {
            let code = example
                .replace("ID", &format!("AsCreature({})", creature.id.guid.0))
                .replace("MAP", &world[creature.place.location].id);
            ui.horizontal(|ui| {
                if ui.link(RichText::new(&code).monospace()).clicked() {
                    (self.input, self.wants_focus) = (code, true);
                }
                ui.weak(effect);
            });
        }
    }
}

fn show_exchange(ui: &mut Ui, Exchange { turn, code, trial, .. }: &Exchange) {
    let colours = Colours::of(ui);
    let line = |ui: &mut Ui, text: &str, colour| {
        ui.label(RichText::new(text).monospace().color(colour));
    };
    ui.horizontal_wrapped(|ui| {
        line(ui, &format!("> {code}"), colours.accent);
        let effect = if trial.changes_something && trial.result.is_ok() { ", an edit" } else { "" };
        ui.weak(format!("turn {turn}{effect}"));
    });
    trial.printed.iter().for_each(|text| line(ui, text, colours.text));
    match &trial.result {
        Ok(values) if values.is_empty() => {}
        Ok(values) => {
            line(
                ui,
                &values.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "),
                colours.strong,
            );
        }
        Err(error) => line(ui, &format!("error: {error}"), colours.bad),
    }
}

impl Tool<AvanorSimulation> for Console {
    fn has_panel(&self, panel: Panel, _: &Session<AvanorSimulation>) -> bool {
        panel == Panel::Console
    }

    fn tick(&mut self, _: &egui::Context, session: &Session<AvanorSimulation>) {
        let Some((mut exchange, revision)) = session.take_result(&mut self.trying) else { return };
        if exchange.trial.changes_something && exchange.trial.result.is_ok() {
            if revision == session.revision() {
                session.send(Request::Edit(vec![Edit::Console(exchange.located.clone())]));
            } else {
                exchange.trial.result =
                    Err("the world moved on meanwhile, so nothing was changed".into());
            }
        }
        self.exchanges.push(exchange);
    }

    fn is_busy(&self) -> bool {
        self.trying.is_some()
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        egui::Panel::bottom("console prompt panel")
            .frame(egui::Frame::new().inner_margin(egui::Margin { top: 4, ..egui::Margin::ZERO }))
            .show_separator_line(false)
            .show(ui, |ui| self.prompt(ui, session));
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            if self.exchanges.is_empty() {
                self.introduce(ui, session);
            }
            self.exchanges.iter().for_each(|exchange| show_exchange(ui, exchange));
            Job::show_progress(&mut self.trying, ui, "Running…");
        });
    }

    fn offers(&self, command: Command, _: &Session<AvanorSimulation>) -> bool {
        command == commands::CONSOLE
    }

    fn run(&mut self, _: Command, _: &egui::Context, session: &Session<AvanorSimulation>) {
        session.reveal(Panel::Console);
        self.wants_focus = true;
    }
}
