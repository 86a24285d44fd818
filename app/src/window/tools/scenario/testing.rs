//! Testing the scenario under many seeds, and opening a run that fails.

use egui::{Context, Label, RichText, Sides, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    experiment::Basis,
    explanation::Log,
    game::{DEFAULT_SEED, Game},
    progress::Progress,
    scenario::{self, Failure, Scenario, TestResult, USUAL_SEEDS},
    timeline::{Lineage, Timeline},
};

use crate::window::{
    session::{Notice, OpenedRun, Panel, Request, Session},
    system::Job,
    widgets::{Colours, callout},
};

/// A test that has been run.
struct Tested<G> {
    origin: G,
    scenario: Scenario,
    result: TestResult,
    /// The result is shown for as long as the branch on screen has this lineage.
    lineage: Lineage,
}

pub(super) struct Testing<G: Game> {
    running: Option<Job<Result<Tested<G>, String>>>,
    tested: Option<Tested<G>>,
    opening: Option<Job<Result<OpenedRun<G>, String>>>,
}

impl<G: Game> Default for Testing<G> {
    fn default() -> Self {
        Self { running: None, tested: None, opening: None }
    }
}

impl<G: Game> Testing<G> {
    pub(super) fn is_busy(&self) -> bool {
        self.running.is_some() || self.opening.is_some()
    }

    pub(super) fn start(&mut self, ctx: &Context, session: &Session<G>, scenario: Scenario) {
        let (basis, lineage) = (Basis::of(&session.timeline), session.timeline.branch().lineage());
        self.tested = None;
        self.running = Some(Job::spawn(ctx, "The test", move |progress| {
            let origin = basis.origin(progress).map_err(|cancelled| cancelled.to_string())?;
            let edit = origin.scenario_edit(&scenario).map_err(|error| error.to_string())?;
            progress.plan(USUAL_SEEDS);
            let seeds = DEFAULT_SEED..DEFAULT_SEED + USUAL_SEEDS;
            let result = scenario::test(&origin, &scenario, &edit, seeds, None, progress);
            Ok(Tested {
                result: result.map_err(|cancelled| cancelled.to_string())?,
                origin,
                scenario,
                lineage,
            })
        }));
    }

    pub(super) fn tick(&mut self, session: &Session<G>) {
        let tested = session
            .take_result(&mut self.running)
            .map(|tested| tested.map(|tested| self.tested = Some(tested)));
        let opened = session
            .take_result(&mut self.opening)
            .map(|run| run.map(|run| session.send(Request::OpenRun(Box::new(run)))));
        if let Some(why) = tested.into_iter().chain(opened).find_map(Result::err) {
            session.notify(Notice::Error(why));
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session<G>) {
        Job::show_progress(&mut self.running, ui, "Testing…");
        Job::show_progress(&mut self.opening, ui, "Making that run again…");
        let is_current =
            |tested: &&Tested<G>| tested.lineage == session.timeline.branch().lineage();
        let Some(tested) = self.tested.as_ref().filter(is_current) else { return };
        let colours = Colours::of(ui);
        let (icon, colour, verdict) = if tested.result.passed {
            (Icon::CheckCheck, colours.good, "passes")
        } else {
            (Icon::TriangleAlert, colours.bad, "fails")
        };
        callout(ui, icon, colour, |ui| {
            ui.strong(format!(
                "The test {verdict}. All goes well in {}.",
                tested.result.tally(USUAL_SEEDS)
            ));
            for (first, count) in tested.result.by_step() {
                let words = |ui: &mut Ui| {
                    drop(ui.add(Label::new(RichText::new(first.describe(count))).wrap()));
                };
                let button = |ui: &mut Ui| ui.button(format!("Open seed {}", first.seed)).clicked();
                if Sides::new().shrink_left().wrap().show(ui, words, button).1 {
                    let (origin, scenario, first) =
                        (tested.origin.clone(), tested.scenario.clone(), first.clone());
                    self.opening = Some(Job::spawn(ui.ctx(), "Opening the run", move |progress| {
                        open(&origin, &scenario, &first, progress)
                    }));
                }
            }
        });
    }
}

fn open<G: Game>(
    origin: &G,
    scenario: &Scenario,
    failure: &Failure,
    progress: &Progress,
) -> Result<OpenedRun<G>, String> {
    let mut log = Log::default().with_events();
    let mut timeline =
        Timeline::new(origin.reseeded(failure.seed).map_err(|error| error.to_string())?);
    scenario::begin(&mut timeline, scenario, &mut log)?;
    scenario::play_out(&mut timeline, &mut log, progress)
        .map_err(|cancelled| cancelled.to_string())?;
    // The user has not edited this run, and the test can make it again.
    timeline.mark_saved(timeline.lineages());
    let (title, selected) =
        (format!("Seed {} of {}", failure.seed, scenario.name), timeline.sim().hero());
    Ok(OpenedRun {
        timeline,
        log,
        title,
        ending: failure.message.clone(),
        selected,
        from: Panel::Scenario,
    })
}
