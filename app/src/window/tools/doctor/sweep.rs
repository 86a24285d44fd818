//! The Sweep panel: how often each spawn line gives a stuck guard, over many seeds.

use std::sync::Arc;

use egui::{Context, DragValue, Grid, ProgressBar, ScrollArea, Ui};
use lucide_icons::Icon;
use watchpost_core::{findings::Sweep, progress::Cancelled, simulation::ActorId};
use watchpost_engine::open::{self, Options};

use crate::window::{
    session::{Command, Game, Panel, Request, Session, ShellRequest, ToolMessage},
    system::Job,
    tools::tool::Tool,
    widgets::{Colours, empty, with_icon},
};

const FIRST_SEED: u64 = 1;

pub struct SweepPanel {
    seeds: u64,
    turns: u64,
    job: Option<Job<Result<Sweep, Cancelled>>>,
    sweep: Option<Arc<Sweep>>,
}

impl Default for SweepPanel {
    fn default() -> Self {
        Self { seeds: Sweep::USUAL_SEEDS, turns: Sweep::USUAL_TURNS, job: None, sweep: None }
    }
}

/// Opens the world with this seed, and with the options that the document was opened with.
fn open_seed<G: Game>(session: &Session<G>, sweep: &Arc<Sweep>, seed: u64, actor: ActorId) {
    let Some(path) = session.source.path.clone() else { return };
    let options = Options { seed: Some(seed), ..session.source.options.clone() };
    // The new document has its own tools, so the results go along to them.
    let message = ToolMessage::OpenedFromSweep(Arc::clone(sweep), actor);
    session.send(Request::Shell(ShellRequest::OpenAndTell(path, options, message)));
}

fn table<G: Game>(ui: &mut Ui, session: &Session<G>, sweep: &Arc<Sweep>) {
    let colours = Colours::of(ui);
    Grid::new("sweep").striped(true).spacing([14.0, 4.0]).show(ui, |ui| {
        let [seeds, middle @ .., shown_by] = Sweep::COLUMNS;
        for title in [seeds, shown_by].iter().chain(&middle) {
            ui.weak(*title);
        }
        ui.end_row();
        for row in &sweep.rows {
            let [rate, middle @ .., example] = sweep.cells(row);
            let share = row.seeds.len() as f32 / sweep.built as f32;
            let fill = colours.panel.lerp_to_gamma(colours.bad, 0.5);
            ui.add(
                ProgressBar::new(share).text(rate).fill(fill).desired_width(90.0).corner_radius(3),
            )
            .on_hover_text(format!("{} of {} seeds", row.seeds.len(), sweep.built));
            if ui.link(example).on_hover_text("Open the world with this seed").clicked() {
                open_seed(session, sweep, row.example.0, row.example.1.id);
            }
            for cell in middle {
                ui.label(cell);
            }
            ui.end_row();
        }
    });
}

impl<G: Game> Tool<G> for SweepPanel {
    fn has_panel(&self, panel: Panel, _: &Session<G>) -> bool {
        panel == Panel::Sweep
    }

    fn show(&mut self, _: Panel, ui: &mut Ui, session: &Session<G>) {
        if session.source.path.is_none() {
            return empty(
                ui,
                "A sweep builds a world from its files, once for each seed. Open a world folder to run one.",
            );
        }
        ui.horizontal(|ui| {
            if self.job.is_some() {
                return Job::show_progress(&mut self.job, ui, "Sweeping…");
            }
            if ui.button(with_icon(Icon::Dices, "Run the sweep")).clicked() {
                session.command(Command::Sweep);
            }
            ui.add(DragValue::new(&mut self.seeds).range(1..=Sweep::MOST_SEEDS).suffix(" seeds"));
            ui.add(
                DragValue::new(&mut self.turns)
                    .range(1..=1_000_000)
                    .speed(10)
                    .suffix(format!(" {}s", G::TURN)),
            );
            if let Some(sweep) = &self.sweep {
                ui.add(egui::Label::new(sweep.summary()).truncate());
            }
        });
        ui.separator();
        let Some(sweep) = &self.sweep else {
            return empty(
                ui,
                "Builds the world on disk from many seeds, on all cores,\nand counts how often each spawn line gives a stuck guard.",
            );
        };
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            if !sweep.rows.is_empty() {
                table(ui, session, sweep);
            }
            for (seed, why) in sweep.failures.iter().take(20) {
                ui.colored_label(
                    Colours::of(ui).warning,
                    format!("Seed {seed} gives no world: {why}"),
                );
            }
        });
    }

    fn tick(&mut self, _: &Context, session: &Session<G>) {
        if let Some(Ok(sweep)) = session.take_result(&mut self.job) {
            self.sweep = Some(Arc::new(sweep));
        }
    }

    fn receive(&mut self, message: &ToolMessage, _: &Context, session: &Session<G>) {
        if let ToolMessage::OpenedFromSweep(sweep, actor) = message {
            session.send(Request::Select(*actor));
            self.sweep = Some(Arc::clone(sweep));
        }
    }

    fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    fn offers(&self, command: Command, session: &Session<G>) -> bool {
        command == Command::Sweep && session.source.path.is_some()
    }

    fn run(&mut self, _: Command, ctx: &Context, session: &Session<G>) {
        let Some(path) = session.source.path.clone() else { return };
        let options = session.source.options.clone();
        let seeds = FIRST_SEED..FIRST_SEED + self.seeds;
        let turns = self.turns;
        self.job = Some(Job::spawn(ctx, "The sweep", move |progress| {
            open::sweep(&path, &options, seeds, turns, progress)
        }));
        session.reveal(Panel::Sweep);
    }
}
