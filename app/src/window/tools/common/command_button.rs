//! A button that sends a command.

use egui::Ui;
use watchpost_core::game::Game;

use crate::window::{
    session::{Command, Session},
    widgets::icon_button,
};

/// A command's icon, which runs it.
pub(crate) fn command_button<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    command: Command,
    enabled: bool,
) {
    let about = command.about();
    let button =
        ui.add_enabled_ui(enabled, |ui| icon_button(ui, about.icon, about.label, false)).inner;
    if button.on_hover_text(format!("{}  ({})", about.label, command.keys(ui.ctx()))).clicked() {
        session.command(command);
    }
}
