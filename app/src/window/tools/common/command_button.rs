//! A button that sends a command.

use egui::Ui;

use crate::window::{
    session::{Command, Game, Session},
    widgets::icon_button,
};

/// A command's icon, which runs it.
pub fn command_button<G: Game>(ui: &mut Ui, session: &Session<G>, command: Command, enabled: bool) {
    let about = command.about();
    let button =
        ui.add_enabled_ui(enabled, |ui| icon_button(ui, about.icon, about.label, false)).inner;
    if button.on_hover_text(format!("{}  ({})", about.label, command.keys(ui.ctx()))).clicked() {
        session.command(command);
    }
}
