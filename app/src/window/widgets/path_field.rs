//! A path that can be typed, or chosen in the system's dialog where there is one.

use std::path::{Path, PathBuf};

use egui::{Align, Key, Layout, TextEdit, Ui};

use crate::window::job::Job;

/// Returns whether a path was entered or chosen this frame.
pub fn path_field(
    ui: &mut Ui,
    label: &str,
    path: &mut String,
    browsing: &mut Option<Job<Option<PathBuf>>>,
    browse: fn(rfd::FileDialog) -> Option<PathBuf>,
) -> bool {
    let chosen = Job::take_result(browsing).flatten();
    if let Some(chosen) = &chosen {
        *path = chosen.display().to_string();
    }
    let row = ui.horizontal(|ui| {
        let label = ui.weak(label);
        let right = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.add_enabled(browsing.is_none(), egui::Button::new("Browse…")).clicked() {
                let typed = Path::new(path);
                let dialog = rfd::FileDialog::new()
                    .set_directory(typed.parent().unwrap_or(typed))
                    .set_file_name(typed.file_name().unwrap_or_default().to_string_lossy());
                *browsing = Some(Job::spawn(ui.ctx(), move |_| browse(dialog)));
            }
            ui.add(TextEdit::singleline(path).desired_width(f32::INFINITY)).labelled_by(label.id)
        });
        right.inner.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    });
    row.inner || chosen.is_some()
}
