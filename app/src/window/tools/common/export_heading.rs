//! The title of a table or a plot, with its export button.

use egui::{Rect, RichText, Ui};
use lucide_icons::Icon;
use watchpost_core::{game::Game, table::Table};

use crate::window::{
    session::{ExportOffer, Request, Session, ShellRequest},
    widgets::icon_button,
};

/// A title with an export button. `picture` is the place of the plot under it, with the title.
pub(crate) fn export_heading<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    title: &str,
    picture: Option<Rect>,
    table: impl FnOnce() -> Table,
) {
    let size = egui::vec2(ui.available_width(), ui.spacing().interact_size.y);
    ui.allocate_ui_with_layout(size, egui::Layout::right_to_left(egui::Align::Center), |ui| {
        let button = icon_button(ui, Icon::Download, &format!("Export {title}"), false);
        if button.on_hover_text("Export…").clicked() {
            let offer = ExportOffer {
                markdown: None,
                title: title.to_owned(),
                table: Some(table()),
                json: None,
                has_picture: picture.is_some(),
            };
            session.send(Request::Shell(ShellRequest::Export(offer)));
        }
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.add(egui::Label::new(RichText::new(title).strong()).truncate());
        });
    });
    if let Some(rect) = picture {
        session.place_picture(ui, title, rect);
    }
}
