//! A path that can be typed, or chosen in the system's dialog where there is one.

use std::path::{Path, PathBuf};

use egui::{Align, Key, Layout, TextEdit, Ui};

use crate::window::system::{Job, JobPanic};

#[derive(Default)]
pub struct PathField {
    text: String,
    browsing: Option<Job<Option<PathBuf>>>,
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
        let chosen = Job::take_outcome(&mut self.browsing).and_then(|outcome| {
            self.failure = outcome.as_ref().err().cloned();
            outcome.ok()?
        });
        if let Some(chosen) = &chosen {
            self.text = chosen.display().to_string();
        }
        let row = ui.horizontal(|ui| {
            let label = ui.label(label);
            let right = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.add_enabled(self.browsing.is_none(), egui::Button::new("Browse…")).clicked()
                {
                    let typed = self.path();
                    let dialog = rfd::FileDialog::new()
                        .set_directory(typed.parent().unwrap_or(&typed))
                        .set_file_name(typed.file_name().unwrap_or_default().to_string_lossy());
                    self.browsing =
                        Some(Job::spawn(ui.ctx(), "The file dialog", move |_| browse(dialog)));
                }
                ui.add(TextEdit::singleline(&mut self.text).desired_width(f32::INFINITY))
            });
            right.inner.labelled_by(label.id)
        });
        if let Some(failure) = &self.failure {
            ui.colored_label(ui.visuals().error_fg_color, failure.to_string());
        }
        // A dialog is laid out once unseen, and cannot hold the focus then.
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            row.inner.request_focus();
        }
        chosen.is_some()
            || row.inner.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }
}
