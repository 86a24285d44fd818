//! A variable as a row, whose tables unfold and whose creatures are links.

use egui::{Label, Response, RichText, Ui};
use watchpost_core::{
    debugging::{describe, path_to},
    game::Game,
    lua::{Value, sandbox::Variable},
    say,
};

use crate::window::{session::Session, tools::common::phrase::phrase, widgets::Colours};

/// By custom, `_` takes the values that a script has no use for, so it is not shown.
pub(super) fn is_of_use(variable: &Variable) -> bool {
    variable.name.as_str() != "_"
}

/// How a list of variables is drawn.
pub(super) struct VariableRows<'a, G: Game> {
    pub session: &'a Session<G>,
    /// Text is shown without quotes.
    pub holds_words: bool,
    /// Says whether the value with this path has just changed.
    pub has_changed: &'a dyn Fn(&str) -> bool,
    /// Gets each name that is drawn, with its path.
    pub on_name: &'a dyn Fn(Response, &str),
}

impl<G: Game> VariableRows<'_, G> {
    pub(super) fn show(&self, ui: &mut Ui, name: &str, path: &str, value: &Value) {
        let is_a_table = !value.entries().is_empty();
        let mut fold = egui::collapsing_header::CollapsingState::load_with_default_open(
            ui.ctx(),
            ui.make_persistent_id(path),
            false,
        );
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            if is_a_table {
                let button =
                    fold.show_toggle_button(ui, egui::collapsing_header::paint_default_icon);
                button.widget_info(|| {
                    egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Unfold {path}"))
                });
            } else {
                ui.add_space(ui.spacing().indent);
            }
            self.row(ui, name, path, value);
        });
        if is_a_table {
            fold.show_body_unindented(ui, |ui| ui.indent(path, |ui| self.fields(ui, path, value)));
        }
    }

    fn row(&self, ui: &mut Ui, name: &str, path: &str, value: &Value) {
        /// A folded table is shown only this far.
        const FIELDS_SHOWN: usize = 8;
        let (colours, has_changed) = (Colours::of(ui), (self.has_changed)(path));
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        let name = RichText::new(name).monospace().color(if has_changed {
            colours.warning
        } else {
            colours.text
        });
        (self.on_name)(ui.add(Label::new(name).sense(egui::Sense::click())), path);
        let shallow = |(key, value): &(Value, Value)| {
            (key.clone(), if value.entries().is_empty() { value.clone() } else { Value::Elided })
        };
        let brief = match value {
            Value::Table(entries) => {
                let more = (entries.len() > FIELDS_SHOWN).then_some((Value::Elided, Value::Elided));
                Value::Table(entries.iter().take(FIELDS_SHOWN).map(shallow).chain(more).collect())
            }
            other => other.clone(),
        };
        let text = match value.text().filter(|_| self.holds_words) {
            Some(word) => say![&word],
            None => describe(&brief, &|handle| self.session.game().name_handle(handle)),
        };
        phrase(
            ui,
            self.session,
            &say!["= ", text, has_changed.then_some("  (changed)")],
            if has_changed { colours.warning } else { colours.strong },
        );
    }

    fn fields(&self, ui: &mut Ui, path: &str, table: &Value) {
        for (key, value) in table.entries() {
            match key {
                Value::Elided => drop(ui.weak("The rest is left out.")),
                Value::Text(name) => self.show(ui, name, &path_to(path, key), value),
                _ => self.show(ui, &format!("[{key}]"), &path_to(path, key), value),
            }
        }
    }
}
