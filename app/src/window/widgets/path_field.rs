//! A path that can be typed, or chosen in a file dialog.

use std::path::{Path, PathBuf};

use egui::{Align, Key, Layout, TextEdit, Ui};

use super::file_picker::{FilePicker, Pick};
use crate::window::system::JobPanic;

#[derive(Default)]
pub(crate) struct PathField {
    text: String,
    picker: FilePicker,
    /// Why the system's dialog gave no answer.
    failure: Option<JobPanic>,
    wants_focus: bool,
}

impl PathField {
    pub(crate) fn at(path: &Path) -> Self {
        Self { text: path.display().to_string(), ..Self::default() }
    }

    /// It takes the keyboard when it is first shown.
    pub(crate) fn focused(path: &Path) -> Self {
        Self { wants_focus: true, ..Self::at(path) }
    }

    pub(crate) fn path(&self) -> PathBuf {
        let text = self.text.trim();
        let home = text.strip_prefix("~/").zip(std::env::home_dir());
        home.map_or_else(|| text.into(), |(rest, home)| home.join(rest))
    }

    /// Returns whether a path was entered or chosen this frame.
    pub(crate) fn show(&mut self, ui: &mut Ui, label: &'static str, pick: Pick) -> bool {
        let mut is_chosen = false;
        match self.picker.show(ui.ctx()) {
            Some(Ok(path)) => (self.text, is_chosen) = (path.display().to_string(), true),
            Some(Err(panic)) => self.failure = Some(panic),
            None => {}
        }
        let row = ui.horizontal(|ui| {
            let shown = ui.label(label);
            let right = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.add_enabled(!self.picker.is_open(), egui::Button::new("Browse…")).clicked()
                {
                    let typed = self.path();
                    self.picker.ask(ui.ctx(), pick, label, &typed);
                }
                ui.add(TextEdit::singleline(&mut self.text).desired_width(f32::INFINITY))
            });
            right.inner.labelled_by(shown.id)
        });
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
