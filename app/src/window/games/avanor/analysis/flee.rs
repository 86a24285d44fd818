//! Why a coward will or will not flee.

use egui::Ui;
use watchpost_avanor::{
    AvanorSimulation,
    analysis::{self, FleeOutlook, Threshold},
    sim::{AiFlags, Creature},
};
use watchpost_core::simulation::ActorId;

use crate::window::{
    session::Session,
    tools::{export_heading, phrase},
    widgets::{Cache, Colours},
};

#[derive(Default)]
pub(super) struct FleePage(Cache<(u64, ActorId), FleeOutlook>);

impl FleePage {
    fn analysis_of(
        &mut self,
        creature: &Creature,
        session: &Session<AvanorSimulation>,
    ) -> &FleeOutlook {
        self.0.get((session.revision(), creature.id.guid), || {
            let enemy = analysis::present_enemy(session.game(), creature.id.guid);
            FleeOutlook::of(creature, enemy.and_then(|enemy| session.game().world().find(enemy)))
        })
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        creature: &Creature,
        session: &Session<AvanorSimulation>,
    ) {
        let flee = self.analysis_of(creature, session);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            export_heading(ui, session, &creature.who().to_string(), None, || flee.table());
            explain(ui, flee, session);
            ui.add_space(8.0);
            ui.weak(FleeOutlook::RULE);
        });
    }

    /// Shows nothing unless the creature is a coward that has an enemy.
    pub(super) fn inspect(
        &mut self,
        ui: &mut Ui,
        creature: &Creature,
        session: &Session<AvanorSimulation>,
    ) {
        if !creature.mind.has(AiFlags::COWARD) || session.is_running() {
            return;
        }
        let flee = self.analysis_of(creature, session);
        if flee.thresholds.len() > 1 {
            let flees = flee.thresholds.iter().any(|threshold| threshold.is_met);
            egui::CollapsingHeader::new(if flees {
                "Why it flees"
            } else {
                "Why it will not flee"
            })
            .id_salt("flee")
            .show(ui, |ui| explain(ui, flee, session));
        }
    }
}

fn explain(ui: &mut Ui, flee: &FleeOutlook, session: &Session<AvanorSimulation>) {
    let colours = Colours::of(ui);
    phrase(ui, session, &flee.verdict, colours.text);
    for Threshold { name, is_met, nearness, text } in &flee.thresholds {
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            ui.visuals_mut().extreme_bg_color = colours.raised;
            let fill = if *is_met { colours.bad } else { colours.accent };
            ui.add(
                egui::ProgressBar::new(*nearness)
                    .desired_width(140.0)
                    .desired_height(8.0)
                    .fill(fill),
            );
            ui.strong(format!("{}{name}", if *is_met { "It is " } else { "Not " }));
        });
        phrase(ui, session, text, colours.text);
    }
}
