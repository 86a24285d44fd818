//! Which lines and functions have never run, in this run or in the world's scenarios.

use std::{collections::BTreeMap, path::PathBuf};

use egui::{Context, ScrollArea, Ui};
use watchpost_core::{
    debugging::{Coverage, FileCoverage},
    experiment::Basis,
    game::{DEFAULT_SEED, Game},
    name::{Name, Origin},
    progress::Progress,
    scenario::{self, Scenario, USUAL_SEEDS, scenarios_for},
};

use crate::window::{
    session::{Notice, Session},
    system::Job,
};

pub(super) struct Covered {
    /// What was run, in words that follow "in".
    of: String,
    pub files: BTreeMap<Name, FileCoverage>,
}

#[derive(Default)]
pub(super) struct CoverageView {
    pub covered: Option<Covered>,
    pub measuring: Option<Job<Result<Covered, String>>>,
}

fn by_file<G: Game>(of: String, coverage: &Coverage, game: &G) -> Covered {
    let of_file =
        |name: Name| Some((name.clone(), coverage.of_file(&name, &game.source_file(&name)?.text)));
    Covered { of, files: game.script_files().into_iter().filter_map(of_file).collect() }
}

fn of_scenarios<G: Game>(
    basis: &Basis<G>,
    files: &[PathBuf],
    progress: &Progress,
) -> Result<Covered, String> {
    let (origin, mut coverage) =
        (basis.origin(progress).map_err(|cancelled| cancelled.to_string())?, Coverage::default());
    progress.plan(USUAL_SEEDS * files.len() as u64);
    for file in files {
        let scenario = Scenario::open(file).map_err(|error| error.to_string())?;
        let edit = origin.scenario_edit(&scenario).map_err(|error| error.to_string())?;
        let seeds = DEFAULT_SEED..DEFAULT_SEED + USUAL_SEEDS;
        scenario::test(&origin, &scenario, &edit, seeds, Some(&mut coverage), progress)
            .map_err(|cancelled| cancelled.to_string())?;
    }
    Ok(by_file("the scenarios".to_owned(), &coverage, &origin))
}

impl CoverageView {
    pub(super) fn menu<G: Game>(&mut self, ui: &mut Ui, session: &Session<G>) {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        if ui.button("Of this run so far").clicked() {
            self.measure_run(ui.ctx(), session);
        }
        let files =
            session.source.original_path().map(|path| scenarios_for(path).1).unwrap_or_default();
        if ui.add_enabled(!files.is_empty(), egui::Button::new("Of every saved scenario")).clicked()
        {
            let basis = Basis::of(&session.timeline);
            self.measuring =
                Some(Job::spawn(ui.ctx(), "Measuring the coverage", move |progress| {
                    of_scenarios(&basis, &files, progress)
                }));
        }
        if self.covered.is_some() && ui.button("Back to the call").clicked() {
            self.covered = None;
        }
    }

    fn measure_run<G: Game>(&mut self, ctx: &Context, session: &Session<G>) {
        let (mut recording, basis) = (session.timeline.recording(), Basis::of(&session.timeline));
        let of = format!("this run, up to {} {}", G::TURN, session.game().turn());
        self.measuring = Some(Job::spawn(ctx, "Measuring the coverage", move |progress| {
            let (origin, mut coverage) = (
                basis.origin(progress).map_err(|cancelled| cancelled.to_string())?,
                Coverage::default(),
            );
            coverage.follow(origin.building_calls()).map_err(|error| error.to_string())?;
            recording.cover(&mut coverage, progress)?;
            Ok(by_file(of, &coverage, &origin))
        }));
    }

    pub(super) fn tick<G: Game>(&mut self, session: &Session<G>) {
        match session.take_result(&mut self.measuring) {
            Some(Ok(covered)) => self.covered = Some(covered),
            Some(Err(why)) => session.notify(Notice::Error(why)),
            None => {}
        }
    }
}

impl Covered {
    /// Lists each file with what never ran in it. Returns the line that was clicked.
    pub(super) fn show(&self, ui: &mut Ui) -> Option<Origin> {
        let (ran, all) = self
            .files
            .values()
            .map(FileCoverage::tally)
            .fold((0, 0), |sum, file| (sum.0 + file.0, sum.1 + file.1));
        ui.strong(format!("{ran} of {all} lines ran in {}.", self.of));
        let mut clicked = None;
        ScrollArea::vertical()
            .id_salt("coverage")
            .auto_shrink(false)
            .min_scrolled_height(20.0)
            .show(ui, |ui| {
                for (name, file) in &self.files {
                    let Some(first) = file.lines().into_iter().find(|&(_, runs)| runs == 0) else {
                        continue;
                    };
                    ui.horizontal_wrapped(|ui| {
                        let mut link = |ui: &mut Ui, text: &str, line| {
                            if ui.link(text).clicked() {
                                clicked = Some(Origin { file: name.clone(), line });
                            }
                        };
                        link(ui, name, first.0);
                        let idle: Vec<_> =
                            file.functions.iter().filter(|function| function.runs == 0).collect();
                        let (ran, all) = file.tally();
                        ui.weak(format!(
                            "{ran} of {all}{}",
                            if idle.is_empty() { "" } else { "; never called:" }
                        ));
                        for function in idle {
                            link(ui, &function.name, function.line);
                        }
                    });
                }
            });
        clicked
    }
}
