//! Where to write a file, with a warning if that would replace one.

use std::{
    io,
    path::{Path, PathBuf},
};

use egui::Ui;
use lucide_icons::Icon;
use watchpost_core::files::is_same_file;
use watchpost_games::{Loss, OutputKind, loss};

use super::{basic::callout, file_picker::Pick, path_field::PathField, theme::Colours};
use crate::window::system::OutputFile;

const TAKEN: &str = "There already is a file of that name";

/// Its Replace button is the window's `--force`.
pub(crate) struct Destination {
    field: PathField,
    kind: OutputKind,
    /// The file that holds an earlier state of what is to be written.
    own: Option<OutputFile>,
    /// The last path that was looked into, and what would be lost. Looking reads the whole file.
    examined: Option<(PathBuf, io::Result<Option<Loss>>)>,
}

impl Destination {
    /// Beside `source`, under a name with this ending that no file has yet.
    pub(crate) fn beside(source: Option<&Path>, ending: &str, kind: OutputKind) -> Self {
        let source = source.and_then(|path| std::path::absolute(path).ok());
        let source =
            source.or_else(|| Some(std::env::home_dir()?.join("sample"))).unwrap_or_default();
        let stem = source.file_prefix().unwrap_or_default().to_string_lossy();
        let numbers =
            std::iter::once(String::new()).chain((2..1000).map(|number| format!("-{number}")));
        let mut names =
            numbers.map(|number| source.with_file_name(format!("{stem}{number}{ending}")));
        Self::at(&names.find(|path| !path.exists()).unwrap_or_default(), kind)
    }

    pub(crate) fn at(path: &Path, kind: OutputKind) -> Self {
        Self { field: PathField::focused(path), kind, own: None, examined: None }
    }

    /// Starts at the file that the same timeline was opened from or saved to.
    pub(crate) fn own(file: &OutputFile) -> Self {
        Self { own: Some(file.clone()), ..Self::at(file.path(), OutputKind::WatchpostSave) }
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.field.path()
    }

    /// Gives the file to write, once the user has pressed the button.
    pub(crate) fn approve(&self) -> OutputFile {
        OutputFile::approved(self.path())
    }

    /// What the button that writes it should say.
    pub(crate) fn verb<'a>(&self, usual: &'a str) -> &'a str {
        if self.path().is_file() { "Replace" } else { usual }
    }

    /// Returns whether a new name was entered. Replacing a file always takes the button.
    pub(crate) fn show(&mut self, ui: &mut Ui) -> bool {
        let before = self.path();
        let is_entered = self.field.show(ui, "File name", Pick::NewFile);
        let is_taken = self.path().is_file();
        if is_taken {
            self.warn(ui);
        }
        // The caller has checked only the name that this frame began with.
        is_entered && !is_taken && self.path() == before
    }

    fn warn(&mut self, ui: &mut Ui) {
        let path = self.path();
        let colours = Colours::of(ui);
        let is_own = self
            .own
            .as_ref()
            .is_some_and(|own| is_same_file(own.path(), &path) && own.is_still_approved());
        self.examined.take_if(|(examined, _)| *examined != path);
        let (_, contents) = self.examined.get_or_insert_with(|| {
            (path.clone(), if is_own { Ok(None) } else { loss(&path, &self.kind) })
        });
        let (colour, what) = match contents {
            Ok(None) => (colours.warning, TAKEN.to_owned()),
            Ok(Some(Loss::Other)) => (colours.bad, format!("{TAKEN}, which may hold other work")),
            Ok(Some(held)) => (colours.bad, format!("That file is {held}")),
            Err(error) => (colours.bad, format!("That file cannot be read ({error})")),
        };
        callout(ui, Icon::TriangleAlert, colour, |ui| {
            ui.label(format!("{what}, and it would be replaced."));
        });
    }
}
