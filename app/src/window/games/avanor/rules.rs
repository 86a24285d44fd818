//! The rule set in force, and switching it.

use egui::Ui;
use lucide_icons::Icon;
use watchpost_avanor::{
    AvanorSimulation,
    sim::{Edit, Rules, Switch},
};

use crate::window::{session::Session, widgets::with_icon};

pub fn menu(ui: &mut Ui, session: &Session<AvanorSimulation>) {
    let rules = session.game().world().rules;
    let (set, differences) = rules.nearest_set();
    let title = if differences.is_empty() {
        format!("rules: {set}")
    } else {
        format!("rules: {set}, {} switched", differences.len())
    };
    let mut chosen = rules;
    ui.menu_button(with_icon(Icon::Scale, &title), |ui| {
        for set in Rules::SETS {
            ui.radio_value(&mut chosen, set.rules, format!("{}: {}", set.name, set.description));
        }
        ui.separator();
        for switch in Switch::ALL {
            let text = switch.text();
            let mut on = rules.has(switch);
            if ui
                .checkbox(&mut on, text.title)
                .on_hover_text(format!("Off: {}.\nOn: {}.", text.off, text.on))
                .changed()
            {
                chosen = rules.with(switch, on);
            }
        }
    });
    if chosen != rules {
        session.change(Edit::Rules(chosen));
    }
}
