//! The rule set in force, and switching it.

use egui::{
    Ui,
    containers::menu::{MenuButton, MenuConfig},
};
use lucide_icons::Icon;
use strum::IntoEnumIterator as _;
use watchpost_avanor::{
    AvanorSimulation,
    sim::{Edit, Rules, Switch},
};

use crate::window::{session::Session, widgets::with_icon};

pub(super) fn menu(ui: &mut Ui, session: &Session<AvanorSimulation>) {
    let rules = session.game().world().rules;
    let (set, differences) = rules.nearest_set();
    let title = if differences.is_empty() {
        format!("rules: {set}")
    } else {
        format!("rules: {set}, {} switched", differences.len())
    };
    let mut chosen = rules;
    let config = MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::new(with_icon(Icon::Scale, &title)).config(config).ui(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for set in Rules::SETS {
            if ui
                .radio_value(&mut chosen, set.rules, format!("{}: {}", set.name, set.description))
                .clicked()
            {
                ui.close();
            }
        }
        ui.separator();
        // Three columns, so that every switch is in view in a small window.
        ui.horizontal_top(|ui| {
            let switches: Vec<_> = Switch::iter().collect();
            for column in switches.chunks(switches.len().div_ceil(3)) {
                ui.vertical(|ui| {
                    for &switch in column {
                        checkbox(ui, &mut chosen, switch);
                    }
                });
            }
        });
    });
    if chosen != rules {
        session.change(Edit::Rules(chosen));
    }
}

fn checkbox(ui: &mut Ui, rules: &mut Rules, switch: Switch) {
    let text = switch.text();
    let mut on = rules.has(switch);
    if ui
        .checkbox(&mut on, text.title)
        .on_hover_text(format!("Off: {}.\nOn: {}.", text.off, text.on))
        .changed()
    {
        *rules = rules.with(switch, on);
    }
}
