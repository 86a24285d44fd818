//! The values of a creature that can be changed from the inspector, and where they came from.

use egui::Ui;
use watchpost_avanor::{
    AvanorSimulation,
    sim::{AiFlags, Creature, Edit, Tactic},
};
use watchpost_core::{explanation::Phrase, timeline::Field};

use crate::window::{
    session::Session,
    widgets::{drop_down, number_field},
};

pub fn values(ui: &mut Ui, session: &Session<AvanorSimulation>, creature: &Creature) {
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

pub fn enemy_classes(ui: &mut Ui, session: &Session<AvanorSimulation>, creature: &Creature) {
    drop_down(ui, "Enemy classes", "Change", |ui| {
        let enemies = creature.mind.enemy_classes;
        for class in session.game().world().content.all_classes() {
            if ui.checkbox(&mut enemies.contains(class.bit), class.to_string()).clicked() {
                session.change(Edit::EnemyClasses(creature.id.guid, enemies ^ class.bit));
            }
        }
    });
}

/// The script line or template that last gave the creature this value.
pub fn provenance(creature: &Creature, field: Field) -> Option<Phrase> {
    let flag_history = &creature.mind.flag_history;
    let (subject, flags, change) = match field {
        Field::Area => {
            let origin = creature.mind.post_origin.clone()?;
            return Some(Phrase::default().and("Its post was set at ").and(origin).and("."));
        }
        Field::Flag(bit) => {
            let flag = AiFlags::from_bits_retain(1 << bit);
            (flag.to_string(), flag, flag_history.of(flag).next_back()?)
        }
        Field::Flags => {
            let change = flag_history.0.iter().rfind(|change| change.before != change.after)?;
            let added = change.after - change.before;
            let flags = if added.is_empty() { change.before - change.after } else { added };
            (flags.to_string(), flags, change)
        }
        _ => return None,
    };
    Some(
        Phrase::default()
            .and(subject)
            .and(": ")
            .and(change.describe(flags, &creature.nature.template))
            .and("."),
    )
}
