//! A small table, with its title and its export menu.

use egui::{Align, Layout, RichText, Ui};
use watchpost_avanor::{AvanorSimulation, analysis::Measure};
use watchpost_core::table::{Datum, Table};

use crate::window::{session::Session, tools::export_heading};

/// The row whose first cell is `marked` stands out. The last column wraps.
pub(super) fn show(
    ui: &mut Ui,
    session: &Session<AvanorSimulation>,
    title: &str,
    table: &Table,
    marked: Option<&str>,
) {
    export_heading(ui, session, title, None, || table.clone());
    let is_number = |column: usize| {
        table.rows.first().is_some_and(|row| !matches!(row[column], Datum::Text(_)))
    };
    let cell = |ui: &mut Ui, column: usize, text: RichText| {
        if is_number(column) {
            // Wide enough for its title.
            let width = (title_of(table.columns[column]).len() as f32 * 7.0).max(36.0);
            let size = egui::vec2(width, ui.spacing().interact_size.y);
            ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                ui.set_min_width(size.x);
                ui.add(egui::Label::new(text).extend());
            });
        } else if column + 1 == table.columns.len() {
            ui.add(egui::Label::new(text).wrap());
        } else {
            ui.label(text);
        }
    };
    egui::Grid::new(title)
        .num_columns(table.columns.len())
        .striped(true)
        .spacing([14.0, 3.0])
        .show(ui, |ui| {
            for (column, name) in table.columns.iter().enumerate() {
                cell(ui, column, RichText::new(title_of(name)).weak());
            }
            ui.end_row();
            for row in &table.rows {
                let is_marked = marked.is_some_and(|name| row[0].to_string() == name);
                for (column, datum) in row.iter().enumerate() {
                    let now = if is_marked && column == 0 { " (now)" } else { "" };
                    let text = RichText::new(format!("{datum}{now}"));
                    cell(ui, column, if is_marked { text.strong() } else { text });
                }
                ui.end_row();
            }
        });
}

fn title_of(column: &str) -> String {
    column
        .parse::<Measure>()
        .map_or_else(|_| column.replace('_', " "), |measure| measure.to_string())
}
