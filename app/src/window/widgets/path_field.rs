//! A path that can be typed, or chosen in the system's dialog, or without one from a list.

use std::path::{Path, PathBuf};

use egui::{Align, Key, Layout, TextEdit, Ui};

use super::folder_list::{Entry, FolderList};
use crate::window::system::{DialogOutcome, Job, JobPanic};

#[derive(Default)]
pub struct PathField {
    text: String,
    browsing: Option<Job<DialogOutcome>>,
    /// It is shown once the system turns out to have no dialog.
    list: Option<FolderList>,
    /// Why the system's dialog gave no answer.
    failure: Option<JobPanic>,
    wants_focus: bool,
}

impl PathField {
    pub fn at(path: &Path) -> Self {
        Self { text: path.display().to_string(), ..Self::default() }
    }

    /// It takes the keyboard when it is first shown.
    pub fn focused(path: &Path) -> Self {
        Self { wants_focus: true, ..Self::at(path) }
    }

    /// For when the system is known to have no dialog.
    pub fn listing(path: &Path) -> Self {
        Self { list: Some(FolderList::default()), ..Self::focused(path) }
    }

    pub fn path(&self) -> PathBuf {
        let text = self.text.trim();
        let home = text.strip_prefix("~/").zip(std::env::home_dir());
        home.map_or_else(|| text.into(), |(rest, home)| home.join(rest))
    }

    /// Returns whether a path was entered or chosen this frame.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        label: &str,
        browse: fn(rfd::FileDialog) -> Option<PathBuf>,
    ) -> bool {
        let mut is_chosen = false;
        match Job::take_outcome(&mut self.browsing) {
            Some(Ok(DialogOutcome::Chosen(path))) => {
                self.text = path.display().to_string();
                is_chosen = true;
            }
            Some(Ok(DialogOutcome::Missing)) => self.list = Some(FolderList::default()),
            Some(Err(panic)) => self.failure = Some(panic),
            Some(Ok(DialogOutcome::Cancelled)) | None => {}
        }
        let row = ui.horizontal(|ui| {
            let label = ui.label(label);
            let right = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let button = egui::Button::new("Browse…").selected(self.list.is_some());
                if ui.add_enabled(self.browsing.is_none(), button).clicked()
                    && self.list.take().is_none()
                {
                    let typed = self.path();
                    let dialog = rfd::FileDialog::new()
                        .set_directory(typed.parent().unwrap_or(&typed))
                        .set_file_name(typed.file_name().unwrap_or_default().to_string_lossy());
                    self.browsing = Some(Job::spawn(ui.ctx(), "The file dialog", move |_| {
                        DialogOutcome::of(|| browse(dialog))
                    }));
                }
                ui.add(TextEdit::singleline(&mut self.text).desired_width(f32::INFINITY))
            });
            right.inner.labelled_by(label.id)
        });
        let typed = self.path();
        if let Some(entry) = self.list.as_mut().and_then(|list| list.show(ui, &typed)) {
            is_chosen = matches!(entry, Entry::File(_));
            let (Entry::Folder(path) | Entry::File(path)) = entry;
            // A name that is still to be written goes along into the folder.
            let new_name = if is_chosen || typed.exists() { None } else { typed.file_name() };
            self.text = new_name.map_or(path.clone(), |name| path.join(name)).display().to_string();
            self.wants_focus = true;
        }
        if let Some(failure) = &self.failure {
            ui.colored_label(ui.visuals().error_fg_color, failure.to_string());
        }
        // A dialog is laid out once unseen, and cannot hold the focus then.
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            row.inner.request_focus();
        }
        is_chosen || row.inner.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }
}

#[cfg(test)]
mod tests {
    use egui_kittest::{Harness, kittest::Queryable as _};

    use super::*;

    #[test]
    fn with_no_system_dialog_a_file_is_picked_from_a_list() {
        let root = tempfile::tempdir().unwrap();
        let save = root.path().join("saves/old.svg");
        std::fs::create_dir(root.path().join("saves")).unwrap();
        std::fs::write(&save, "").unwrap();
        let show = |ui: &mut Ui, (field, is_chosen): &mut (PathField, bool)| {
            *is_chosen |= field.show(ui, "Save", |_| None);
        };
        let mut harness = Harness::new_ui_state(show, (PathField::at(root.path()), false));
        crate::window::widgets::theme::install(&harness.ctx);
        harness.step();
        harness.get_by_label("Browse…").click();
        harness.step();
        while harness.state().0.browsing.is_some() {
            harness.step();
        }
        for (name, is_chosen) in [("  saves", false), ("old.svg", true)] {
            harness.run_steps(2);
            harness.get_by_label_contains(name).click();
            harness.run_steps(2);
            assert_eq!(harness.state().1, is_chosen);
        }
        assert_eq!(harness.state().0.path(), save);
    }
}
