//! How each series of a plot looks, and the row above the plot that names them.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Color32, RichText, Sense, Shape as Outline, Stroke, Ui, vec2};
use egui_plot::{LineStyle, MarkerShape};

use super::theme::Colours;

pub(crate) fn colour(colours: Colours, index: usize) -> Color32 {
    let Colours { accent, warning, good, violet, bad, weak, .. } = colours;
    let teal =
        if colours.dark { Color32::from_rgb(64, 224, 224) } else { Color32::from_rgb(0, 150, 160) };
    let pink = if colours.dark {
        Color32::from_rgb(255, 190, 225)
    } else {
        Color32::from_rgb(225, 90, 170)
    };
    let colours = [accent, warning, good, violet, bad, teal, pink, weak];
    colours[index % colours.len()]
}

/// Gives a series' marker, and the character that stands for it in the legend.
pub(crate) fn marker(index: usize) -> (MarkerShape, char) {
    const MARKERS: [(MarkerShape, char); 5] = [
        (MarkerShape::Circle, '●'),
        (MarkerShape::Square, '■'),
        (MarkerShape::Diamond, '◆'),
        (MarkerShape::Up, '▲'),
        (MarkerShape::Down, '▼'),
    ];
    MARKERS[index % MARKERS.len()]
}

pub(crate) fn dash_length(index: usize) -> Option<f32> {
    [None, Some(9.0), Some(4.0)][index % 3]
}

pub(crate) fn line_style(index: usize) -> LineStyle {
    dash_length(index).map_or(LineStyle::Solid, |length| LineStyle::Dashed { length })
}

pub(crate) struct Entry<'a> {
    pub swatch: Swatch,
    pub colour: Color32,
    pub name: &'a str,
    /// The series is hidden until the user clicks it.
    pub is_hidden: bool,
}

impl<'a> Entry<'a> {
    pub(crate) fn new(swatch: Swatch, colour: Color32, name: &'a str) -> Self {
        Self { swatch, colour, name, is_hidden: false }
    }
}

/// It stands outside the plot, where it can hide no data. A click on an entry hides or shows its
/// series, and the names of the hidden are returned.
pub(crate) fn show(ui: &mut Ui, plot: &str, entries: &[Entry]) -> BTreeSet<String> {
    let mut hidden = BTreeSet::new();
    if entries.is_empty() {
        return hidden;
    }
    let id = ui.scope_id().with(("legend", plot));
    let mut chosen: BTreeMap<String, bool> = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.spacing_mut().item_spacing = vec2(10.0, 0.0);
        for entry in entries {
            let is_hidden = chosen.get(entry.name).copied().unwrap_or(entry.is_hidden);
            if draw(ui, entry, is_hidden).clicked() {
                chosen.insert(entry.name.to_owned(), !is_hidden);
                ui.ctx().request_repaint();
            }
            hidden.extend(is_hidden.then(|| entry.name.to_owned()));
        }
    });
    ui.data_mut(|data| data.insert_temp(id, chosen));
    hidden
}

#[derive(Clone, Copy)]
pub(crate) enum Swatch {
    Sign(char),
    /// A line, with the length of its dashes if it has any.
    Line(Option<f32>),
}

fn draw(ui: &mut Ui, entry: &Entry, is_hidden: bool) -> egui::Response {
    let Entry { swatch, name, .. } = *entry;
    let colour = if is_hidden { entry.colour.gamma_multiply(0.35) } else { entry.colour };
    let width = if matches!(swatch, Swatch::Line(_)) { 26.0 } else { 13.0 };
    let text = RichText::new(name).small();
    let text = egui::WidgetText::from(if is_hidden { text.weak().strikethrough() } else { text });
    let galley = text.into_galley(
        ui,
        Some(egui::TextWrapMode::Extend),
        f32::INFINITY,
        egui::TextStyle::Small,
    );
    let (rect, response) = ui.allocate_exact_size(galley.size() + vec2(width, 0.0), Sense::click());
    response.widget_info(|| {
        let state = if is_hidden { ", hidden" } else { "" };
        egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Legend: {name}{state}"))
    });
    let painter = ui.painter();
    let ends = [rect.left_center(), rect.left_center() + vec2(width - 4.0, 0.0)];
    let stroke = Stroke::new(1.8, colour);
    match swatch {
        Swatch::Sign(sign) => {
            painter.text(
                ends[0],
                egui::Align2::LEFT_CENTER,
                sign,
                egui::FontId::monospace(14.0),
                colour,
            );
        }
        Swatch::Line(None) => {
            painter.line_segment(ends, stroke);
        }
        Swatch::Line(Some(dash)) => {
            painter.extend(Outline::dashed_line(&ends, stroke, dash, dash * 0.5));
        }
    }
    painter.galley(rect.min + vec2(width, 0.0), galley, ui.visuals().text_color());
    let hint = if is_hidden { "Click to show it" } else { "Click to hide it" };
    response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(hint)
}
