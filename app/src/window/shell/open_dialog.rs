//! Asking which file or folder to open.

use std::path::PathBuf;

use egui::Context;

use crate::window::{
    system::{DialogOutcome, Job},
    widgets::{PathField, dialog},
};

#[derive(Clone, Copy, Default)]
pub enum Wanted {
    #[default]
    File,
    Folder,
}

impl Wanted {
    fn title(self) -> &'static str {
        match self {
            Self::File => "Open a save, a script or a map",
            Self::Folder => "Open a world folder",
        }
    }

    fn picker(self) -> fn(rfd::FileDialog) -> Option<PathBuf> {
        match self {
            Self::File => rfd::FileDialog::pick_file,
            Self::Folder => rfd::FileDialog::pick_folder,
        }
    }
}

#[derive(Default)]
pub struct OpenDialog {
    wanted: Wanted,
    system: Option<Job<DialogOutcome>>,
    /// It stands in where the system has no dialog.
    own: Option<PathField>,
}

impl OpenDialog {
    pub fn ask(&mut self, ctx: &Context, wanted: Wanted) {
        self.wanted = wanted;
        self.system.get_or_insert_with(|| {
            Job::spawn(ctx, "The file dialog", move |_| {
                DialogOutcome::of(|| {
                    wanted.picker()(rfd::FileDialog::new().set_title(wanted.title()))
                })
            })
        });
    }

    /// Returns what was chosen in this frame.
    pub fn show(&mut self, ctx: &Context) -> Option<Result<PathBuf, String>> {
        match Job::take_outcome(&mut self.system) {
            Some(Ok(DialogOutcome::Chosen(path))) => return Some(Ok(path)),
            Some(Err(panic)) => return Some(Err(panic.to_string())),
            Some(Ok(DialogOutcome::Missing)) => {
                self.own = Some(PathField::listing(&std::env::current_dir().unwrap_or_default()));
            }
            Some(Ok(DialogOutcome::Cancelled)) | None => {}
        }
        let field = self.own.as_mut()?;
        let answer = dialog(ctx, self.wanted.title(), &[("Open", (), true)], |ui| {
            field.show(ui, "Path", self.wanted.picker())
        })?;
        let path = self.own.take()?.path();
        answer.chosen().map(|()| Ok(path))
    }
}
