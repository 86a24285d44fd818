//! A creature's stats, and every figure derived from them with its working.

use egui::{RichText, Ui};
use watchpost_avanor::{
    AvanorSimulation,
    sim::{Creature, Edit, Stat, formulas},
};

use crate::window::{
    session::Session,
    tools::value,
    widgets::{fixed_width, number_field, section},
};

pub fn stats(ui: &mut Ui, session: &Session<AvanorSimulation>, creature: &Creature) {
    section(ui, "Stats", "", |ui| {
        let grid = egui::Grid::new("stats")
            .striped(true)
            .min_row_height(17.0)
            .min_col_width(ui.available_width() / 4.0 - 8.0);
        grid.spacing([8.0, 1.0]).show(ui, |ui| {
            ui.label("");
            ui.weak("stored").on_hover_text("In hundredths, as the game keeps it");
            ui.weak("base");
            ui.weak("with gear");
            ui.end_row();
            for stat in Stat::ALL {
                ui.label(stat.name()).on_hover_text(format!(
                    "{} feeds {}.",
                    stat.keyword(),
                    stat.feeds()
                ));
                ui.weak(creature.stats.stored(stat).to_string());
                let name = format!("Set {}", stat.name());
                let base = creature.stats.get(stat);
                if let Some(points) = number_field(ui, &name, "", base, 0..=Edit::LARGEST_STAT) {
                    session.change(Edit::Stat(creature.id.guid, stat, points));
                }
                value(ui, session, stat.keyword(), creature.stat(stat));
                ui.end_row();
            }
        });
    });
}

pub fn derived(ui: &mut Ui, session: &Session<AvanorSimulation>, creature: &Creature) {
    section(
        ui,
        "Figures",
        &format!("{} tactic; division rounds down", creature.tactic.keyword()),
        |ui| {
            for (name, figure) in formulas::sheet(creature, session.game().world().rules) {
                ui.horizontal_top(|ui| {
                    fixed_width(ui, 92.0, |ui| ui.add(egui::Label::new(&name).wrap()));
                    ui.vertical(|ui| {
                        ui.spacing_mut().item_spacing = egui::vec2(4.0, 0.0);
                        ui.spacing_mut().interact_size.y = 0.0;
                        ui.horizontal_wrapped(|ui| {
                            value(ui, session, &name, figure.value);
                            if figure.working != figure.value.to_string() {
                                ui.label(format!("= {}", figure.working));
                            }
                        });
                        let explained: Vec<_> =
                            std::iter::once(figure.formula).chain(figure.reasons).collect();
                        ui.label(RichText::new(explained.join("; ")).small().weak());
                    });
                });
            }
        },
    );
}
