//! The banner that says that changes on disk are not being noticed.

use egui::Ui;
use lucide_icons::Icon;

use crate::window::{
    session::Command,
    system::Watcher,
    widgets::{Colours, callout},
};

/// `consequence` begins the sentence.
pub(crate) fn watch_stopped(ui: &mut Ui, watcher: Option<&Watcher>, consequence: &str) {
    let Some(cause) = watcher.and_then(Watcher::stopped) else { return };
    let keys = Command::Reopen.keys(ui.ctx());
    callout(ui, Icon::EyeOff, Colours::of(ui).warning, |ui| {
        ui.label(format!("{consequence}: {cause}."));
        ui.weak(format!(
            "It goes on by itself when it can. Until then, {keys} reads the files again."
        ));
    });
}
