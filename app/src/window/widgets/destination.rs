//! Where to write a file, with a warning if that would replace one.

use std::path::{Path, PathBuf};

use egui::Ui;
use lucide_icons::Icon;

use super::{basic::callout, path_field::PathField, theme::Colours};
use crate::window::system::OutputFile;

pub struct Destination(PathField);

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
        Self(PathField::focused(path))
    }

    pub fn path(&self) -> PathBuf {
        self.0.path()
    }

    /// For when the user has pressed the button.
    pub fn approve(&self) -> OutputFile {
        OutputFile::approved(self.path())
    }

    /// What the button that writes it should say.
    pub fn verb<'a>(&self, usual: &'a str) -> &'a str {
        if self.path().is_file() { "Replace" } else { usual }
    }

    /// Returns whether a new name was entered. Replacing a file always takes the button.
    pub fn show(&mut self, ui: &mut Ui) -> bool {
        let before = self.path();
        let is_entered = self.0.show(ui, "File name", rfd::FileDialog::save_file);
        let is_taken = self.path().is_file();
        if is_taken {
            callout(ui, Icon::TriangleAlert, Colours::of(ui).warning, |ui| {
                ui.label("There already is a file of that name, and it would be replaced.");
            });
        }
        // The caller has checked only the name that this frame began with.
        is_entered && !is_taken && self.path() == before
    }
}
