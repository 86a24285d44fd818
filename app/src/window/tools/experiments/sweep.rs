//! The experiment that asks how often each spawn line gives a stuck guard.

use std::sync::Arc;

use egui::{Context, Grid, RichText, ScrollArea, Ui};
use watchpost_core::{
    experiment::{Estimate, Halt, Setup, SetupError, Unit, Variant},
    explanation::Log,
    findings::{Surveys, Sweep, SweepRow},
    game::Game,
    progress::Progress,
    table::Table,
    timeline::{BranchId, Moment, Recording, Timeline},
};

use super::{opened_run::Opening, plot::as_title};
use crate::window::{
    session::{OpenedRun, Session},
    system::Job,
    tools::common::export_heading::export_heading,
    widgets::{Colours, cell, empty, share_bar},
};

const FAILURES_SHOWN: usize = 20;

pub(super) struct Swept<G: Game> {
    sweep: Sweep,
    /// It makes the world of any seed.
    recipe: Arc<G::Recipe>,
}

impl<G: Game> Swept<G> {
    pub(super) fn spawn(
        ctx: &Context,
        session: &Session<G>,
        setup: Setup,
    ) -> Job<Result<Self, SetupError>> {
        let timeline = &session.timeline;
        let original =
            timeline.recording_of(BranchId::ORIGINAL).unwrap_or_else(|| timeline.recording());
        Job::spawn(ctx, "The sweep", move |progress| Self::run(original, &setup, progress))
    }

    fn run(
        mut original: Recording<G>,
        setup: &Setup,
        progress: &Progress,
    ) -> Result<Self, SetupError> {
        original.go_to(Moment(0), progress).map_err(|stop| stop.to_string())?;
        // Only the first variant must have something to measure, and a sweep measures nothing.
        let unchanged = Variant { against: Some(0), ..Variant::default() };
        let recipe = Arc::new(original.sim().recipe(setup, &unchanged, false)?);
        let turns = setup.turns.unwrap_or(Sweep::USUAL_TURNS);
        let mut surveys = Surveys::new(setup.first_seed, turns);
        let start = |seed| Ok(G::start(&recipe, seed)?);
        surveys.extend(setup.seeds, start, progress).map_err(|stop| stop.to_string())?;
        Ok(Self { sweep: surveys.into_sweep(), recipe })
    }

    /// Returns the opening of a seed that was clicked.
    pub(super) fn show(&self, ui: &mut Ui, session: &Session<G>) -> Option<Opening<G>> {
        let sweep = &self.sweep;
        ui.label(RichText::new(sweep.summary()).strong().size(16.0));
        ui.separator();
        if sweep.rows.is_empty() && sweep.failures.is_empty() {
            empty(ui, "Nobody was stuck in any of these seeds.");
            return None;
        }
        export_heading(ui, session, "Spawn lines that gave a stuck guard", None, || {
            let rows = sweep.rows.iter().map(|row| sweep.cells(row).map(Into::into));
            Table::new(Sweep::COLUMNS, rows)
        });
        let mut clicked = None;
        ScrollArea::both().id_salt("sweep").auto_shrink(false).show(ui, |ui| {
            clicked = self.table(ui);
            let warning = Colours::of(ui).warning;
            for (seed, why) in sweep.failures.iter().take(FAILURES_SHOWN) {
                ui.colored_label(warning, format!("Seed {seed} gives no world: {why}"));
            }
            if sweep.failures.len() > FAILURES_SHOWN {
                ui.colored_label(
                    warning,
                    format!("In all, {} seeds give no world.", sweep.failures.len()),
                );
            }
        });
        clicked.map(|row| self.open(ui.ctx(), row))
    }

    fn table(&self, ui: &mut Ui) -> Option<&SweepRow> {
        let sweep = &self.sweep;
        let mut clicked = None;
        Grid::new("sweep").striped(true).spacing([14.0, 5.0]).show(ui, |ui| {
            let [_, middle @ .., shown_by] = Sweep::COLUMNS;
            for title in ["seeds (95% interval)", "", shown_by].iter().chain(&middle) {
                ui.weak(as_title(title));
            }
            ui.end_row();
            for row in &sweep.rows {
                let [_, middle @ .., example] = sweep.cells(row);
                let rate = Estimate::of_share(sweep.rate(row), sweep.built as u64);
                ui.strong(rate.text(Unit::Share)).on_hover_text(format!(
                    "{} of {} seeds",
                    row.seeds.len(),
                    sweep.built
                ));
                cell(ui, 70.0, |ui| share_bar(ui, rate.mean, Colours::of(ui).bad));
                if ui.link(example).on_hover_text("Open the world with this seed").clicked() {
                    clicked = Some(row);
                }
                for words in middle {
                    ui.label(words);
                }
                ui.end_row();
            }
        });
        clicked
    }

    fn open(&self, ctx: &Context, row: &SweepRow) -> Opening<G> {
        let (seed, who) = row.example.clone();
        let recipe = Arc::clone(&self.recipe);
        let ending = format!("{who} was found stuck within {} {}s.", self.sweep.turns, G::TURN);
        Job::spawn(ctx, "Opening the run", move |_| {
            let timeline = Timeline::new(G::start(&recipe, seed).map_err(Halt::Failed)?);
            Ok(OpenedRun {
                from: crate::window::session::Panel::Experiments,
                timeline,
                log: Log::default(),
                title: format!("Seed {seed}"),
                ending,
                selected: Some(who.id),
            })
        })
    }
}
