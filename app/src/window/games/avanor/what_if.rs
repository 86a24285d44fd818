//! The values of a creature that can be changed from the inspector.

use egui::Ui;
use watchpost_avanor::{
    AvanorSimulation,
    sim::{Creature, Edit, Tactic},
};

use crate::window::{
    session::Session,
    widgets::{drop_down, number_field},
};

pub(super) fn values(ui: &mut Ui, session: &Session<AvanorSimulation>, creature: &Creature) {
    let id = creature.id.guid;
    ui.horizontal_wrapped(|ui| {
        ui.weak("What if").on_hover_text("A change starts a branch. The old future is kept.");
        if let Some(hp) = number_field(ui, "Set HP", "HP ", creature.hp, 1..=i32::MAX) {
            session.change(Edit::Hp(id, hp));
        }
        if let Some(pp) = number_field(ui, "Set PP", "PP ", creature.pp, 0..=i32::MAX) {
            session.change(Edit::Pp(id, pp));
        }
        let shown = format!("{} tactic", creature.tactic.keyword());
        drop_down(ui, "Tactic", shown, |ui| {
            for tactic in Tactic::ALL {
                if ui.selectable_label(tactic == creature.tactic, tactic.keyword()).clicked()
                    && tactic != creature.tactic
                {
                    session.change(Edit::Tactic(id, tactic));
                }
            }
        });
    });
}

pub(super) fn enemy_classes(ui: &mut Ui, session: &Session<AvanorSimulation>, creature: &Creature) {
    drop_down(ui, "Enemy classes", "Change", |ui| {
        let enemies = creature.mind.enemy_classes;
        for class in session.game().world().content.all_classes() {
            if ui.checkbox(&mut enemies.contains(class.bit), class.to_string()).clicked() {
                session.change(Edit::EnemyClasses(creature.id.guid, enemies ^ class.bit));
            }
        }
    });
}
