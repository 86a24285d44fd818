//! The list of steps. A step that is changed plays the whole scenario again.

use egui::{Key, Label, RichText, ScrollArea, Sense, Sides, TextEdit, TextStyle, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    game::Game,
    lua::Value,
    scenario::{PlayedStep, Playthrough, Scenario, Step, StepState, to_lua},
};

use crate::window::{
    session::{Request, Session},
    widgets::{Colours, cell, icon_button, icon_text, set_accessible_name},
};

const ROW_HEIGHT: f32 = 20.0;

/// A line of the list.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    /// One of the scenario's named fields, such as `hero`.
    Cast(usize),
    Step(usize),
}

#[derive(Default)]
pub(super) struct Steps {
    /// The row that is being typed in, with its text, and whether it has yet to take the keyboard.
    editing: Option<(Row, String, bool)>,
    new_step: String,
    /// Why what was typed last is no step.
    refusal: Option<String>,
    /// How many steps had ended when the list was last scrolled to the one in hand.
    followed: Option<usize>,
}

impl Steps {
    pub(super) fn show_list<G: Game>(
        &mut self,
        ui: &mut Ui,
        session: &Session<G>,
        played: &Playthrough,
    ) {
        let cast = played.cast.len();
        let ended = played.steps.iter().take_while(|step| step.state != StepState::Pending).count();
        let mut list = ScrollArea::vertical()
            .id_salt("steps")
            .auto_shrink(false)
            .min_scrolled_height(ROW_HEIGHT);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        ui.spacing_mut().button_padding.y = 0.0;
        if self.followed.replace(ended) != Some(ended) {
            let bottom = (cast + ended + 1).min(cast + played.steps.len()) as f32 * ROW_HEIGHT;
            list = list.vertical_scroll_offset((bottom - ui.available_height()).max(0.0));
        }
        list.show_rows(ui, ROW_HEIGHT, cast + played.steps.len(), |ui, rows| {
            for row in rows {
                ui.horizontal(|ui| match row.checked_sub(cast) {
                    None => {
                        cell(ui, 44.0, |ui| ui.label(icon_text(Icon::UserRound).weak()));
                        let (key, value) = &played.cast[row];
                        self.text(
                            ui,
                            session,
                            Row::Cast(row),
                            &format!("{key} = {}", to_lua(value)),
                        );
                    }
                    Some(index) => self.step(ui, session, index, &played.steps[index]),
                });
            }
        });
    }

    fn step<G: Game>(
        &mut self,
        ui: &mut Ui,
        session: &Session<G>,
        index: usize,
        step: &PlayedStep,
    ) {
        let colours = Colours::of(ui);
        let (icon, colour, state) = match step.state {
            StepState::Pending => (Icon::Circle, colours.weak, "is to come"),
            StepState::Done => (Icon::Check, colours.good, "is done"),
            StepState::Failed(_) => (Icon::X, colours.bad, "has failed"),
            StepState::Stopped(_) => (Icon::OctagonX, colours.bad, "cannot be done"),
        };
        let number = index + 1;
        cell(ui, 44.0, |ui| {
            let mark = ui.label(icon_text(icon).color(colour));
            mark.widget_info(|| {
                egui::WidgetInfo::labeled(egui::Role::Label, true, format!("Step {number} {state}"))
            });
            ui.weak(number.to_string());
        });
        let text = to_lua(&step.fields);
        let words = |ui: &mut Ui| {
            self.text(
                ui,
                session,
                Row::Step(index),
                text.strip_prefix("{ ").and_then(|inner| inner.strip_suffix(" }")).unwrap_or(&text),
            );
        };
        let buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.add_space(10.0);
            let mut button = |icon, what: &str| {
                let name = format!("{what} step {number}");
                icon_button(ui, icon, &name, false).on_hover_text(name).clicked()
            };
            if button(Icon::Trash, "Remove") {
                replay(session, |scenario| drop(scenario.steps.remove(index)));
            }
            if button(Icon::ArrowUp, "Move up") && index > 0 {
                replay(session, |scenario| scenario.steps.swap(index, index - 1));
            }
            if let Some(turn) = step.ended
                && ui.link(format!("{} {turn}", G::TURN)).clicked()
            {
                session.send(Request::Seek(turn.into()));
            }
        };
        Sides::new().shrink_left().truncate().show(ui, words, buttons);
    }

    fn text<G: Game>(&mut self, ui: &mut Ui, session: &Session<G>, row: Row, text: &str) {
        let Some((_, typed, is_new)) = self.editing.as_mut().filter(|(edited, ..)| *edited == row)
        else {
            let label =
                Label::new(RichText::new(text).monospace()).truncate().sense(Sense::click());
            if ui.add(label).on_hover_cursor(egui::CursorIcon::Text).clicked() {
                self.editing = Some((row, text.trim_end().to_owned(), true));
            }
            return;
        };
        let field = ui.add(
            TextEdit::singleline(typed).font(TextStyle::Monospace).desired_width(f32::INFINITY),
        );
        set_accessible_name(&field, "The step's text");
        if std::mem::take(is_new) {
            field.request_focus();
        }
        if !field.lost_focus() {
            return;
        }
        self.refusal = None;
        if ui.input(|input| input.key_pressed(Key::Enter)) {
            let changed =
                Scenario::read_step(typed).and_then(|fields| with_row(session, row, fields));
            match changed {
                Ok(scenario) => session.send(Request::Play(Box::new(scenario))),
                Err(why) => {
                    (*is_new, self.refusal) = (true, Some(why));
                    return;
                }
            }
        }
        self.editing = None;
    }

    pub(super) fn show_new_step<G: Game>(&mut self, ui: &mut Ui, session: &Session<G>) {
        if let Some(why) = &self.refusal {
            ui.colored_label(Colours::of(ui).bad, why);
        }
        let field = TextEdit::singleline(&mut self.new_step).font(TextStyle::Monospace);
        let field =
            ui.add(field.hint_text("Type a step, such as wait = 20").desired_width(f32::INFINITY));
        set_accessible_name(&field, "A new step");
        if field.lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
            && !self.new_step.trim().is_empty()
        {
            let step =
                Scenario::read_step(&self.new_step).and_then(|fields| checked(session, fields));
            self.refusal = step.as_ref().err().cloned();
            if let Ok(step) = step {
                session.send(Request::Order(step));
                self.new_step.clear();
            }
            field.request_focus();
        }
    }
}

/// The game checks a step before it is given, so that a slip leaves the text there to be mended.
fn checked<G: Game>(session: &Session<G>, fields: Value) -> Result<Value, String> {
    let alone = Scenario {
        steps: vec![Step { fields: fields.clone(), line: None }],
        ..Scenario::default()
    };
    let edit = session.game().scenario_edit(&alone);
    edit.map(|_| fields).map_err(|error| error.message.trim_start_matches("step 1: ").to_owned())
}

fn with_row<G: Game>(session: &Session<G>, row: Row, fields: Value) -> Result<Scenario, String> {
    let mut scenario = session.scenario().unwrap_or_default();
    match row {
        Row::Step(index) => {
            let step = scenario.steps.get_mut(index).ok_or("that step is gone")?;
            step.fields = checked(session, fields)?;
        }
        Row::Cast(_) => {
            let named = fields
                .entries()
                .iter()
                .filter_map(|(key, value)| Some((key.text()?, value.clone())));
            scenario.cast = named.collect();
            session.game().scenario_edit(&scenario).map_err(|error| error.message)?;
        }
    }
    Ok(scenario)
}

fn replay<G: Game>(session: &Session<G>, change: impl FnOnce(&mut Scenario)) {
    if let Some(mut scenario) = session.scenario() {
        change(&mut scenario);
        session.send(Request::Play(Box::new(scenario)));
    }
}
