//! Asking for a file or a folder: in the system's dialog, or inside the window if there is none.

use std::path::{Path, PathBuf};

use egui::{Align2, Context, Id, Key, Modifiers};
use egui_file::{FileDialog, State};

use crate::window::system::{Job, JobPanic, has_file_dialog};

/// What a [`FilePicker`] asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pick {
    File,
    Folder,
    /// A name to write to, which need not exist.
    NewFile,
}

/// Makes the system's file dialogs belong to the window, so that they stay in front of it.
pub(crate) fn give_dialogs_a_parent(window: &eframe::CreationContext) {
    let blank = rfd::FileDialog::new().set_parent(window);
    window.egui_ctx.data_mut(|data| data.insert_temp(Id::NULL, blank));
}

/// How the system's dialog ended.
enum Ending {
    Chosen(PathBuf),
    Cancelled,
    /// There is none, so this one is to be shown in its place.
    Missing(Question),
}

struct Question {
    pick: Pick,
    title: &'static str,
    folder: PathBuf,
    name: String,
}

impl Question {
    /// Blocks while the dialog is open.
    fn ask_the_system(self, blank: rfd::FileDialog) -> Ending {
        if !has_file_dialog() {
            return Ending::Missing(self);
        }
        let dialog =
            blank.set_title(self.title).set_directory(self.folder).set_file_name(self.name);
        let chosen = match self.pick {
            Pick::File => dialog.pick_file(),
            Pick::Folder => dialog.pick_folder(),
            Pick::NewFile => dialog.save_file(),
        };
        chosen.map_or(Ending::Cancelled, Ending::Chosen)
    }

    fn in_the_window(self) -> FileDialog {
        let dialog = match self.pick {
            Pick::File => FileDialog::open_file(),
            Pick::Folder => FileDialog::select_folder(),
            Pick::NewFile => FileDialog::save_file().default_filename(self.name),
        };
        let mut dialog = dialog
            .title(self.title)
            .initial_path(self.folder)
            .show_rename(false)
            .show_new_folder(self.pick == Pick::NewFile)
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .default_size([600.0, 380.0])
            .keep_on_top(true);
        dialog.open();
        dialog
    }
}

/// A file dialog, which is closed until it is asked.
#[derive(Default)]
pub(crate) struct FilePicker {
    system: Option<Job<Ending>>,
    own: Option<FileDialog>,
}

impl FilePicker {
    pub(crate) fn is_open(&self) -> bool {
        self.system.is_some() || self.own.is_some()
    }

    /// Opens it in the nearest folder to `start` that exists, unless it is open already.
    pub(crate) fn ask(&mut self, ctx: &Context, pick: Pick, title: &'static str, start: &Path) {
        if self.is_open() {
            return;
        }
        let start = std::path::absolute(Path::new(".").join(start)).unwrap_or_default();
        let folder = start.ancestors().find(|folder| folder.is_dir()).unwrap_or(&start).to_owned();
        let name = if folder == start { None } else { start.file_name() };
        let question = Question {
            pick,
            title,
            folder,
            name: name.unwrap_or_default().to_string_lossy().into_owned(),
        };
        let blank = ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default();
        self.system = Some(Job::spawn(ctx, "The file dialog", |_| question.ask_the_system(blank)));
    }

    /// Returns what was chosen in this frame.
    pub(crate) fn show(&mut self, ctx: &Context) -> Option<Result<PathBuf, JobPanic>> {
        match Job::take_outcome(&mut self.system) {
            Some(Ok(Ending::Chosen(path))) => return Some(Ok(path)),
            Some(Err(panic)) => return Some(Err(panic)),
            Some(Ok(Ending::Missing(question))) => self.own = Some(question.in_the_window()),
            Some(Ok(Ending::Cancelled)) | None => {}
        }
        if self.own.as_mut()?.show(ctx).state() == State::Open {
            return None;
        }
        // Escape closes this dialog, and not the one that it was opened from as well.
        ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        let closed = self.own.take().filter(FileDialog::selected)?;
        Some(Ok(closed.path()?.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use egui_kittest::{Harness, kittest::Queryable as _};

    use super::*;

    #[test]
    fn with_no_system_dialog_a_file_is_picked_inside_the_window() {
        let root = tempfile::tempdir().unwrap();
        let save = root.path().join("old.svg");
        std::fs::write(&save, "").unwrap();
        let question = Question {
            pick: Pick::File,
            title: "Choose",
            folder: root.path().to_owned(),
            name: String::new(),
        };
        let picker = FilePicker { system: None, own: Some(question.in_the_window()) };
        let show = |ui: &mut egui::Ui, (picker, chosen): &mut (FilePicker, Vec<PathBuf>)| {
            chosen.extend(picker.show(ui.ctx()).and_then(Result::ok));
        };
        // The dialog's two text fields have no labels.
        let harness = Harness::builder().with_accessibility_check(false);
        let mut harness = harness.build_ui_state(show, (picker, Vec::new()));
        for label in ["old.svg", "Open"] {
            harness.run_steps(3);
            harness.get_by_label_contains(label).click();
        }
        harness.run_steps(3);
        assert_eq!(harness.state().1, [save]);
        assert!(!harness.state().0.is_open());
    }
}
