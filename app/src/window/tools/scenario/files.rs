//! Opening the scenarios that go with a world, and saving one among them.

use std::path::{Path, PathBuf};

use egui::{Context, TextEdit, Ui};
use watchpost_core::{
    files::write_atomically,
    game::Game,
    lua::{Script, ScriptError, has_lua_extension},
    scenario::{FOLDER, Scenario, scenarios_for},
};
use watchpost_games::OutputKind;

use crate::window::{
    session::{Notice, Panel, Request, Session, title_of},
    widgets::{Destination, FilePicker, Pick, dialog},
};

#[derive(Default)]
pub(super) struct Files {
    picker: FilePicker,
    /// While the dialog for saving is open, this is the scenario's name and where it goes.
    saving: Option<(String, Destination)>,
}

/// The folder of the document's scenarios, and those that are in it.
fn own_scenarios<G: Game>(session: &Session<G>) -> (PathBuf, Vec<PathBuf>) {
    match session.source.original_path().map(std::path::absolute) {
        Some(Ok(path)) => scenarios_for(&path),
        _ => (std::env::home_dir().unwrap_or_default().join(FOLDER), Vec::new()),
    }
}

pub(super) fn play<G: Game>(session: &Session<G>, read: Result<Scenario, ScriptError>) {
    match read {
        Ok(scenario) => session.send(Request::Play(Box::new(scenario))),
        Err(error) => session.notify(Notice::Error(error.to_string())),
    }
    session.reveal(Panel::Scenario);
}

impl Files {
    pub(super) fn menu<G: Game>(&mut self, ui: &mut Ui, session: &Session<G>) {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        if let Some(text) = session.source.sample_scenario
            && ui.button("The sample's quest").clicked()
        {
            let read = Scenario::read(Path::new("sample.lua"), &Script::new(text.as_bytes()));
            play(session, read.map(|scenario| Scenario { path: None, ..scenario }));
        }
        let (folder, files) = own_scenarios(session);
        egui::ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
            for file in files {
                if ui.button(title_of(&file)).clicked() {
                    play(session, Scenario::open(&file));
                }
            }
        });
        if ui.button("Another file…").clicked() {
            self.picker.ask(ui.ctx(), Pick::File, "Open a scenario", &folder);
        }
    }

    pub(super) fn ask_to_save<G: Game>(&mut self, session: &Session<G>) {
        let name = session.playing.name.to_string();
        let words: Vec<_> = name
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let suggested = || own_scenarios(session).0.join(words.join("-").to_lowercase() + ".lua");
        let path = session.playing.path.clone().unwrap_or_else(suggested);
        self.saving = Some((name, Destination::at(&path, OutputKind::Unmarked)));
    }

    pub(super) fn tick<G: Game>(&mut self, ctx: &Context, session: &Session<G>) {
        match self.picker.show(ctx) {
            Some(Ok(file)) => play(session, Scenario::open(&file)),
            Some(Err(panic)) => session.notify(Notice::Error(panic.to_string())),
            None => {}
        }
        let Some((name, destination)) = &mut self.saving else { return };
        let is_lua = has_lua_extension(destination.path());
        let buttons = [(destination.verb("Save"), (), is_lua && !name.trim().is_empty())];
        let answer = dialog(ctx, "Save the scenario", &buttons, |ui| {
            ui.weak("`watchpost test` plays every scenario in this folder under many seeds.");
            ui.add_space(8.0);
            ui.horizontal(|ui| {
                let label = ui.label("What it shows");
                ui.add(TextEdit::singleline(name).desired_width(f32::INFINITY))
                    .labelled_by(label.id);
            });
            let is_entered = destination.show(ui);
            if !is_lua {
                ui.colored_label(ui.visuals().error_fg_color, "Its name must end in .lua.");
            }
            is_entered
        });
        let Some(answer) = answer else { return };
        if let Some(scenario) = answer.chosen().and_then(|()| session.scenario()) {
            save(session, &Scenario { name: name.trim().into(), ..scenario }, destination);
        }
        self.saving = None;
    }
}

fn save<G: Game>(session: &Session<G>, scenario: &Scenario, destination: &Destination) {
    let written = destination.approve().write(|path| {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        write_atomically(path, scenario.to_string().as_bytes())
    });
    session.notify(match written {
        Ok(file) => {
            session
                .send(Request::NameScenario(scenario.name.clone(), Some(file.path().to_owned())));
            Notice::Done(format!("Saved {}.", file.path().display()))
        }
        Err(error) => Notice::Error(error),
    });
}
