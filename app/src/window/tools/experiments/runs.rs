//! Every run of one variant, the failed ones too.

use egui::{Label, RichText, ScrollArea, Ui};
use lucide_icons::Icon;
use watchpost_core::game::Game;

use super::{focus::Focus, opened_run::WantedRun, plot::as_title, snapshot::Snapshot};
use crate::window::{
    session::Session,
    tools::common::export_heading::export_heading,
    widgets::{Colours, cell, with_icon},
};

const SEED_WIDTH: f32 = 110.0;
const LENGTH_WIDTH: f32 = 60.0;

pub(super) fn show<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    snapshot: &Snapshot,
    focus: &mut Focus,
) -> Option<WantedRun> {
    let results = &snapshot.results.variants[focus.variant];
    export_heading(ui, session, "Runs", None, || snapshot.results.run_table());
    let failed = results.runs.len() as u64 - results.sound_runs();
    if failed > 0 {
        ui.checkbox(&mut focus.only_failures, format!("Only the {failed} that failed"));
    }
    let only_failures = focus.only_failures && failed > 0;
    let runs = results.runs.iter().filter(|run| !only_failures || run.error.is_some());
    ui.horizontal(|ui| {
        let length = as_title(&format!("{}s", G::TURN));
        for (title, width) in
            [("Run", SEED_WIDTH), (&length, LENGTH_WIDTH), ("How it ended", 200.0)]
        {
            cell(ui, width, |ui| ui.label(RichText::new(title).small().weak()));
        }
    });
    let mut wanted = None;
    let height = ui.spacing().interact_size.y;
    let list = ScrollArea::vertical().id_salt("runs").auto_shrink(false);
    list.show_rows(ui, height, runs.clone().count(), |ui, rows| {
        for run in runs.skip(rows.start).take(rows.len()) {
            ui.horizontal(|ui| {
                cell(ui, SEED_WIDTH, |ui| {
                    if ui
                        .link(format!("seed {}", run.seed))
                        .on_hover_text("Open this run")
                        .clicked()
                    {
                        wanted =
                            Some(WantedRun::new(focus.variant, run.seed, focus.quantity(snapshot)));
                    }
                });
                cell(ui, LENGTH_WIDTH, |ui| {
                    run.error.is_none().then(|| ui.label(run.turns.to_string()))
                });
                let ending = match (&run.error, &run.report, &run.winner) {
                    (Some(error), ..) => {
                        RichText::new(with_icon(Icon::TriangleAlert, &format!("Failed: {error}")))
                            .color(Colours::of(ui).bad)
                    }
                    (_, Some(report), _) => RichText::new(report.as_str()),
                    (.., Some(winner)) if G::SIDES_FIGHT => RichText::new(format!("{winner} won")),
                    _ if G::SIDES_FIGHT => RichText::new("no single winner").weak(),
                    _ => RichText::new("it ran to its end").weak(),
                };
                ui.add(Label::new(ending).truncate());
            });
        }
    });
    wanted
}
