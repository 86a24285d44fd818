//! Where to write a file: typed, or picked in the system's dialog.

use std::path::{Path, PathBuf};

use egui::{TextEdit, Ui};
use lucide_icons::Icon;

use super::callout;
use crate::window::{job::Job, theme::Colours};

pub struct Destination {
    text: String,
    browsing: Option<Job<Option<PathBuf>>>,
}

impl Destination {
    /// Beside `source`, under a name with this ending that no file has yet.
    pub fn beside(source: Option<&Path>, ending: &str) -> Self {
        let source = source.and_then(|path| std::path::absolute(path).ok());
        let source =
            source.or_else(|| Some(std::env::home_dir()?.join("sample"))).unwrap_or_default();
        let stem = source.file_prefix().unwrap_or_default().to_string_lossy();
        let numbers =
            std::iter::once(String::new()).chain((2..1000).map(|number| format!("-{number}")));
        let mut names =
            numbers.map(|number| source.with_file_name(format!("{stem}{number}{ending}")));
        Self::at(&names.find(|path| !path.exists()).unwrap_or_default())
    }

    pub fn at(path: &Path) -> Self {
        Self { text: path.display().to_string(), browsing: None }
    }

    pub fn path(&self) -> PathBuf {
        let home = self.text.strip_prefix("~/").zip(std::env::home_dir());
        home.map_or_else(|| self.text.trim().into(), |(rest, home)| home.join(rest.trim()))
    }

    /// What the button that writes it should say.
    pub fn verb<'a>(&self, usual: &'a str) -> &'a str {
        if self.path().is_file() { "Replace" } else { usual }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if let Some(path) = Job::take_result(&mut self.browsing).flatten() {
            *self = Self::at(&path);
        }
        ui.horizontal(|ui| {
            let label = ui.label("File name");
            ui.add(TextEdit::singleline(&mut self.text).desired_width(ui.available_width() - 84.0))
                .labelled_by(label.id);
            if ui.add_enabled(self.browsing.is_none(), egui::Button::new("Browse…")).clicked() {
                let path = self.path();
                self.browsing = Some(Job::spawn(ui.ctx(), move |_| {
                    let dialog =
                        rfd::FileDialog::new().set_directory(path.parent().unwrap_or(&path));
                    dialog
                        .set_file_name(path.file_name().unwrap_or_default().to_string_lossy())
                        .save_file()
                }));
            }
        });
        if self.path().is_file() {
            callout(ui, Icon::TriangleAlert, Colours::of(ui).warning, |ui| {
                ui.label("There already is a file of that name, and it would be replaced.");
            });
        }
    }
}
