//! The empty window.

use std::path::{Path, PathBuf};

use egui::{RichText, Ui};
use lucide_icons::Icon;
use watchpost_core::game::{Game as _, Options};
use watchpost_games::for_each_game;

use crate::window::{
    session::{Command, SAMPLES, ShellRequest, title_of},
    system::takes_dropped_files,
    widgets::{heading, with_icon},
};

/// Returns what was picked.
pub(super) fn show(ui: &mut Ui, recent: &[PathBuf], options: &Options) -> Option<ShellRequest> {
    let mut picked = None;
    let room = ui.max_rect();
    let column =
        egui::Rect::from_center_size(room.center(), egui::vec2(520.0, room.height().min(540.0)));
    ui.scope_builder(egui::UiBuilder::new().max_rect(column), |ui| {
        ui.label(RichText::new("Watchpost").size(34.0).strong());
        ui.label(RichText::new("Why is this creature doing that?").size(16.0).weak());
        ui.add_space(14.0);
        ui.horizontal(|ui| {
            for command in [Command::Open, Command::OpenFolder] {
                if ui.button(with_icon(command.about().icon, command.about().label)).clicked() {
                    picked = Some(ShellRequest::Command(command));
                }
            }
        });
        ui.weak(if takes_dropped_files() {
            "Or drop an Avanor save, a world folder, a Quake 2 map or a Watchpost save here."
        } else {
            "It opens Avanor saves, world folders, Quake 2 maps and Watchpost saves."
        });

        heading(ui, "Samples");
        for sample in SAMPLES {
            if ui.link(with_icon(sample.icon, sample.title)).clicked() {
                picked = Some(ShellRequest::OpenSample(sample));
            }
            ui.weak(sample.summary);
        }

        let own_saves: Vec<_> =
            for_each_game!(G => G::own_save(recent)).into_iter().flatten().collect();
        if cfg!(windows) && own_saves.is_empty() {
            heading(ui, "The game's save");
            ui.weak("It is avanor.svg.zst, in the folder that the game runs in.");
        }
        for (title, paths) in [("The game's save", &own_saves[..]), ("Recent", recent)] {
            if !paths.is_empty() {
                heading(ui, title);
            }
            for path in paths {
                if file_link(ui, path) {
                    picked = Some(ShellRequest::Open(path.clone(), options.clone()));
                }
            }
        }
    });
    picked
}

fn file_link(ui: &mut Ui, path: &Path) -> bool {
    let row = ui.horizontal(|ui| {
        let clicked = ui.link(with_icon(Icon::File, &title_of(path))).clicked();
        let folder = path.parent().map(|folder| folder.display().to_string()).unwrap_or_default();
        ui.add(egui::Label::new(RichText::new(folder).weak()).truncate());
        clicked
    });
    row.inner
}
