//! Type dice, and see their distributions at once.

use egui::{Stroke, TextFormat, TextStyle, Ui, text::LayoutJob};
use watchpost_avanor::{
    AvanorSimulation,
    analysis::{self, NoForecast},
};

use super::{distribution, plot_data::PlotData};
use crate::window::{session::Session, widgets::Cache};

const PLOT_HEIGHT: f32 = 170.0;
const PLOT_WIDTH: f32 = 230.0;

pub(super) struct DiceBox {
    pub text: String,
    /// The latest text without a mistake, so that the plots stay while a word is half typed.
    last_valid: String,
    levels: u32,
    plots: Cache<(String, u32), Vec<Result<PlotData, NoForecast>>>,
}

impl Default for DiceBox {
    fn default() -> Self {
        let text = "To 1d3+22 Pe 2d4 HP 2d6".to_owned();
        Self { text, last_valid: String::new(), levels: 0, plots: Cache::default() }
    }
}

/// The text, with its mistake underlined.
fn marked(ui: &Ui, text: &str) -> LayoutJob {
    let plain =
        TextFormat::simple(TextStyle::Monospace.resolve(ui.style()), ui.visuals().text_color());
    let color = ui.visuals().error_fg_color;
    let wrong = TextFormat { color, underline: Stroke::new(1.5, color), ..plain.clone() };
    let mistake = analysis::dice_template(text).err().map_or(0..0, |error| error.span);
    let mut layout = LayoutJob::default();
    layout.append(&text[..mistake.start], 0.0, plain.clone());
    layout.append(&text[mistake.clone()], 0.0, wrong);
    layout.append(&text[mistake.end..], 0.0, plain);
    layout
}

/// How many plots go in a row, and how high they are, to make each as large as it can be.
fn arrange(count: usize, room: egui::Vec2) -> (usize, f32) {
    let height = |across: usize| room.y / count.div_ceil(across).max(1) as f32 - 6.0;
    let scale = |across| (room.x / across as f32 / PLOT_WIDTH).min(height(across) / PLOT_HEIGHT);
    let possible = (1..=4).filter(|&across| across as f32 * PLOT_WIDTH <= room.x);
    let across = possible.max_by(|&a, &b| scale(a).total_cmp(&scale(b))).unwrap_or(1);
    (across, height(across).max(PLOT_HEIGHT))
}

impl DiceBox {
    pub(super) fn show(&mut self, ui: &mut Ui, session: &Session<AvanorSimulation>) {
        ui.horizontal(|ui| {
            let label = ui.weak("Dice");
            let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _| {
                let layout = marked(ui, text.as_str());
                ui.fonts_mut(|fonts| fonts.layout_job(layout))
            };
            let field = egui::TextEdit::singleline(&mut self.text).hint_text("St 1d3+20 To:1d3+22");
            ui.add(field.layouter(&mut layouter).desired_width(ui.available_width() - 140.0))
                .labelled_by(label.id);
            distribution::levels(ui, &mut self.levels);
        });
        match analysis::dice_template(&self.text) {
            Ok(_) => {
                self.last_valid.clone_from(&self.text);
                ui.weak("St Dx To Le Wi Ma Pe Ch, as in :Stats(). HP with To gives max HP, and PP with Ma max PP.");
            }
            Err(mistake) => drop(ui.colored_label(ui.visuals().error_fg_color, mistake.reason)),
        }
        let plots = self.plots.get((self.last_valid.clone(), self.levels), || {
            let (template, settled) = analysis::dice_template(&self.last_valid).unwrap_or_default();
            settled
                .into_iter()
                .map(|measure| distribution::plot("exact", &template, measure, self.levels))
                .collect()
        });
        let room = ui.available_size();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_width(ui.available_width() - 10.0);
            let (across, height) = arrange(plots.len(), room);
            for row in plots.chunks(across) {
                ui.columns(across, |columns| {
                    row.iter()
                        .zip(columns)
                        .for_each(|(plot, ui)| distribution::show(ui, session, plot, height));
                });
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_mistake_is_underlined() {
        egui::__run_test_ui(|ui| {
            let layout = marked(ui, "St 1d3 Tö 2d4");
            let underlined =
                layout.sections.iter().filter(|section| !section.format.underline.is_empty());
            let spans: Vec<_> = underlined
                .map(|section| &layout.text[section.byte_range.start.0..section.byte_range.end.0])
                .collect();
            assert_eq!(spans, ["Tö"]);
        });
    }
}
