//! Writing the current branch's edits into a copy of the game's save.

use std::sync::Arc;

use egui::{Context, Ui};
use lucide_icons::Icon;
use watchpost_avanor::{
    AvanorSimulation, Edit,
    save::{Packing, Patch},
};
use watchpost_core::{
    explanation::Phrase,
    files::{is_same_file, write_atomically},
    timeline::Timeline,
};
use watchpost_games::OutputKind;

use super::commands;
use crate::window::{
    session::{Command, Notice, Request, Session},
    system::Job,
    tools::Tool,
    widgets::{Colours, Destination, callout, dialog, heading},
};

/// What would be written, and what would not.
struct Plan {
    patch: Arc<Patch>,
    carried: Vec<Phrase>,
    left_out: Vec<String>,
    destination: Destination,
}

impl Plan {
    fn new(
        timeline: &Timeline<AvanorSimulation>,
        mut patch: Patch,
        destination: Destination,
    ) -> Self {
        let mut carried = Vec::new();
        let mut left_out = Vec::new();
        for intervention in timeline.interventions_so_far() {
            let refusals = intervention.edits.iter().filter_map(|edit| match edit {
                Edit::World(edit) => patch.carry(edit, timeline.sim().world()).err(),
                Edit::Console(_) => {
                    Some(intervention.description.clone().and(", other than its changes to quests"))
                }
                Edit::Fire { .. } | Edit::Play(_) => Some(intervention.description.clone()),
            });
            let refusals: Vec<_> = refusals.map(|refusal| refusal.to_string()).collect();
            if refusals.len() < intervention.edits.len() {
                carried.push(intervention.description.clone());
            }
            left_out.extend(refusals);
        }
        let mut edits = timeline.interventions_so_far().iter().flat_map(|made| &made.edits);
        if edits.any(|edit| matches!(edit, Edit::Console(_))) {
            carried.extend(timeline.sim().carry_quests(&mut patch));
        }
        let later =
            timeline.branch().interventions().iter().skip(timeline.interventions_so_far().len());
        left_out.extend(later.map(|edit| {
            format!("{}, which is still to come, on turn {}", edit.description, edit.at.turn)
        }));
        let first = timeline.origin();
        let now = timeline.now();
        if now.moment > first.moment {
            let turns = now.turn.since(first.turn);
            let actions = now.actions - first.actions;
            let plural = |count| if count == 1 { "" } else { "s" };
            left_out.push(format!(
                "the {turns} turn{} and {actions} action{} stepped since loading: the save stays at turn {}",
                plural(turns), plural(actions), first.turn
            ));
        }
        Self { patch: Arc::new(patch), carried, left_out, destination }
    }

    /// Returns whether a new name was entered.
    fn show(&mut self, ui: &mut Ui, session: &Session<AvanorSimulation>) -> bool {
        let colours = Colours::of(ui);
        egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            heading(ui, "Written");
            for change in &self.carried {
                ui.label(format!("• {change}"));
            }
            ui.weak(if self.carried.is_empty() {
                "No edits: the text is the original's, byte for byte."
            } else {
                "Every other byte of the text is the original's."
            });
            if !self.left_out.is_empty() {
                heading(ui, "Left out");
            }
            for line in &self.left_out {
                ui.colored_label(colours.warning, format!("• {line}"));
            }
        });
        ui.add_space(8.0);
        let is_entered = self.destination.show(ui);
        let path = self.destination.path();
        if session.source.path.as_ref().is_some_and(|original| is_same_file(original, &path)) {
            callout(ui, Icon::TriangleAlert, colours.bad, |ui| {
                drop(ui.label("That is the original save."));
            });
        } else if Packing::of(&path).is_none() {
            ui.colored_label(colours.bad, "The name has to end in .svg.zst or .svg.");
        }
        is_entered
    }
}

#[derive(Default)]
pub(super) struct Export {
    plan: Option<Plan>,
    writing: Option<Job<Notice>>,
}

impl Tool<AvanorSimulation> for Export {
    fn offers(&self, command: Command, session: &Session<AvanorSimulation>) -> bool {
        command == commands::EXPORT && session.original.is_some() && self.writing.is_none()
    }

    fn run(&mut self, _: Command, _: &Context, session: &Session<AvanorSimulation>) {
        session.send(Request::Stop);
        let destination = Destination::beside(
            session.source.path.as_deref(),
            "-edited.svg.zst",
            OutputKind::GameSave,
        );
        match session.original.clone().map(Patch::new) {
            Some(Ok(patch)) => self.plan = Some(Plan::new(&session.timeline, patch, destination)),
            Some(Err(refusal)) => {
                session.notify(Notice::Error(format!("Cannot export: {refusal}.")));
            }
            None => {}
        }
    }

    fn banner(&mut self, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        if let Some(notice) = session.game().world().save_notice() {
            callout(ui, Icon::TriangleAlert, Colours::of(ui).warning, |ui| {
                ui.label(notice.to_string());
            });
        }
    }

    fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    fn tick(&mut self, ctx: &Context, session: &Session<AvanorSimulation>) {
        if let Some(notice) = session.take_result(&mut self.writing) {
            session.notify(notice);
        }
        let Some(plan) = &mut self.plan else { return };
        let path = plan.destination.path();
        let verb = plan.destination.verb("Export");
        let packing = Packing::of(&path);
        let buttons = [(verb, packing, packing.is_some())];
        let Some(answer) = dialog(ctx, "Export to the game", &buttons, |ui| plan.show(ui, session))
        else {
            return;
        };
        if let Some(packing) = answer.chosen().flatten() {
            let changes = Arc::clone(&plan.patch);
            let file = plan.destination.approve();
            self.writing = Some(Job::spawn(ctx, "The export", move |_| {
                match file.write(|path| write_atomically(path, &changes.write(packing)?)) {
                    Ok(file) => Notice::Done(format!(
                        "Wrote {}. The game loads it as ~/.avanor/avanor.svg.zst.",
                        file.path().display()
                    )),
                    Err(error) => Notice::Error(error),
                }
            }));
        }
        self.plan = None;
    }
}
