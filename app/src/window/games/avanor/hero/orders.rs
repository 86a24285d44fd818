//! The buttons and menus that give the hero a step.

use egui::{ScrollArea, Ui};
use lucide_icons::Icon;
use watchpost_avanor::{
    AvanorSimulation, Choice,
    sim::{Creature, Place},
};

use super::{
    super::commands,
    tool::{PAD, pad_step},
};
use crate::window::{
    session::{Panel, Request, Session, ToolMessage},
    tools::command_button,
    widgets::{icon_button, section},
};

const ARROWS: [[Icon; 3]; 3] = [
    [Icon::ArrowUpLeft, Icon::ArrowUp, Icon::ArrowUpRight],
    [Icon::ArrowLeft, Icon::Hourglass, Icon::ArrowRight],
    [Icon::ArrowDownLeft, Icon::ArrowDown, Icon::ArrowDownRight],
];

fn buttons(ui: &mut Ui, session: &Session<AvanorSimulation>, choices: Vec<Choice>) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    for Choice { label, step } in choices {
        if ui.button(label).clicked() {
            session.send(Request::Order(step));
            session.reveal(Panel::Scenario);
        }
    }
}

/// Adds a menu of orders, unless there are no choices.
fn submenu(ui: &mut Ui, session: &Session<AvanorSimulation>, title: &str, choices: Vec<Choice>) {
    if !choices.is_empty() {
        ui.menu_button(title, |ui| {
            ScrollArea::vertical().max_height(420.0).show(ui, |ui| buttons(ui, session, choices));
        });
    }
}

/// The hero's part of a cell's menu.
pub(crate) fn cell_menu(ui: &mut Ui, session: &Session<AvanorSimulation>, place: Place) {
    let world = session.game().world();
    let Some(hero) = world.hero() else {
        if ui.add_enabled(world.is_free(place), egui::Button::new("Place a hero here…")).clicked()
        {
            session.tell_tools(ToolMessage::ChoosePlayer(Some(place.into())));
        }
        return;
    };
    buttons(ui, session, world.choices_at(hero, place));
    if let Some(other) = world.creature_at(place).filter(|other| !other.is_hero()) {
        for (title, choices) in world.choices_for(hero, other) {
            submenu(ui, session, title, choices);
        }
    }
}

/// The hero's part of the inspector.
pub(crate) fn show(ui: &mut Ui, session: &Session<AvanorSimulation>, hero: &Creature) {
    section(ui, "Orders", "left alone, he waits", |ui| {
        ui.horizontal(|ui| {
            pad(ui, session);
            ui.vertical(|ui| {
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    for command in commands::FOR_THE_HERO {
                        command_button(ui, session, command, true);
                    }
                });
                ui.weak("The number keys step, and with Ctrl attack. A click on the map walks, and a right click offers more.");
            });
        });
        ui.horizontal_wrapped(|ui| {
            submenu(ui, session, "Cast a spell", hero.spell_choices());
            for item in &hero.gear.inventory {
                submenu(ui, session, &item.to_string(), hero.choices_with(item));
            }
        });
    });
}

fn pad(ui: &mut Ui, session: &Session<AvanorSimulation>) {
    let attacks = ui.input(|input| input.modifiers.command);
    egui::Grid::new("hero pad").spacing([2.0, 2.0]).min_col_width(0.0).show(ui, |ui| {
        for (keys, arrows) in PAD.into_iter().zip(ARROWS) {
            for ((key, direction), arrow) in keys.into_iter().zip(arrows) {
                let name = if direction.is_empty() {
                    "Wait".to_owned()
                } else {
                    format!("Step {direction}")
                };
                let button = icon_button(ui, arrow, &name, false);
                if button.on_hover_text(format!("{name}  ({})", key.name())).clicked() {
                    session.send(Request::Order(pad_step(direction, attacks)));
                }
            }
            ui.end_row();
        }
    });
}
