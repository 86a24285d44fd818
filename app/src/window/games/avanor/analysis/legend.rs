//! How each series of a plot looks, and the row above the plot that names them.

use egui::{Color32, RichText, Sense, Shape as Outline, Stroke, Ui, vec2};
use egui_plot::{LineStyle, MarkerShape};

use crate::window::widgets::Colours;

pub fn colour(colours: Colours, index: usize) -> Color32 {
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

/// With the character that stands for it in the legend.
pub fn marker(index: usize) -> (MarkerShape, char) {
    const MARKERS: [(MarkerShape, char); 5] = [
        (MarkerShape::Circle, '●'),
        (MarkerShape::Square, '■'),
        (MarkerShape::Diamond, '◆'),
        (MarkerShape::Up, '▲'),
        (MarkerShape::Down, '▼'),
    ];
    MARKERS[index % MARKERS.len()]
}

pub fn dash_length(index: usize) -> Option<f32> {
    [None, Some(9.0), Some(4.0)][index % 3]
}

pub fn line_style(index: usize) -> LineStyle {
    dash_length(index).map_or(LineStyle::Solid, |length| LineStyle::Dashed { length })
}

/// It stands outside the plot, where it can hide no data.
pub fn show(ui: &mut Ui, entries: &[(Swatch, Color32, &str)]) {
    if entries.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.spacing_mut().item_spacing = vec2(10.0, 0.0);
        for &(swatch, colour, name) in entries {
            entry(ui, swatch, colour, name);
        }
    });
}

#[derive(Clone, Copy)]
pub enum Swatch {
    Sign(char),
    /// With the length of its dashes.
    Line(Option<f32>),
}

fn entry(ui: &mut Ui, swatch: Swatch, colour: Color32, name: &str) {
    let width = if matches!(swatch, Swatch::Line(_)) { 26.0 } else { 13.0 };
    let text = egui::WidgetText::from(RichText::new(name).small());
    let galley = text.into_galley(
        ui,
        Some(egui::TextWrapMode::Extend),
        f32::INFINITY,
        egui::TextStyle::Small,
    );
    let (rect, response) = ui.allocate_exact_size(galley.size() + vec2(width, 0.0), Sense::hover());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Label, true, format!("Legend: {name}"))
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
}
