//! A decision, rung by rung.

use egui::{Color32, Frame, Label, Margin, RichText, TextStyle, Ui};
use lucide_icons::Icon;
use watchpost_core::{
    explanation::{Line, Verdict},
    game::Game,
};

use super::phrase::phrase;
use crate::window::{
    session::Session,
    widgets::{Colours, fixed_width, icon_text},
};

const NUMBER_WIDTH: f32 = 16.0;

pub(crate) fn ladder<G: Game>(ui: &mut Ui, session: &Session<G>, lines: &[Line]) {
    let unreached = |line: &Line| line.verdict == Verdict::NotReached;
    let font = TextStyle::Body.resolve(ui.style());
    let measure = |line: &Line| {
        ui.painter()
            .layout_no_wrap(line.stage.name.to_owned(), font.clone(), Color32::WHITE)
            .size()
            .x
    };
    let columns = Columns {
        has_numbers: lines.iter().any(|line| line.stage.number.is_some()),
        name_width: lines.iter().map(measure).fold(0.0, f32::max) + 6.0,
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 0.0);
        ui.spacing_mut().interact_size.y = 0.0;
        for lines in lines.chunk_by(|first, second| unreached(first) && unreached(second)) {
            match lines {
                [line] if !unreached(line) => line_row(ui, session, line, columns),
                _ => not_reached(ui, lines),
            }
        }
    });
}

#[derive(Clone, Copy)]
struct Columns {
    has_numbers: bool,
    name_width: f32,
}

fn line_row<G: Game>(ui: &mut Ui, session: &Session<G>, line: &Line, columns: Columns) {
    let colours = Colours::of(ui);
    let (icon, colour, text) = match line.verdict {
        Verdict::Taken if line.stage.number.is_some() => {
            (Icon::Check, colours.good, colours.strong)
        }
        Verdict::Taken => (Icon::CornerDownRight, colours.warning, colours.strong),
        Verdict::Fact => (Icon::Dot, colours.text, colours.text),
        Verdict::Skipped | Verdict::NotReached => (Icon::Minus, colours.weak, colours.weak),
    };
    let is_taken = line.verdict == Verdict::Taken;
    let fill = if is_taken { colours.tint(colour) } else { Color32::TRANSPARENT };
    Frame::new()
        .fill(fill)
        .corner_radius(4)
        .inner_margin(Margin::symmetric(3, if is_taken { 3 } else { 1 }))
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_top(|ui| {
                ui.label(icon_text(icon).color(colour)).on_hover_text(line.verdict.name());
                let number = line.stage.number.map(|number| number.to_string()).unwrap_or_default();
                if columns.has_numbers {
                    let number = RichText::new(number).color(colours.weak);
                    fixed_width(ui, NUMBER_WIDTH, |ui| ui.label(number));
                }
                let name = RichText::new(line.stage.name).color(text);
                fixed_width(ui, columns.name_width, |ui| ui.add(Label::new(name).extend()));
                ui.vertical(|ui| {
                    phrase(ui, session, &line.reason, text);
                    for detail in &line.details {
                        phrase(
                            ui,
                            session,
                            detail,
                            if is_taken { colours.text } else { colours.weak },
                        );
                    }
                });
            });
        });
}

fn not_reached(ui: &mut Ui, lines: &[Line]) {
    let name = |line: &Line| match line.stage.number {
        Some(number) => format!("{number}\u{A0}{}", line.stage.name),
        None => line.stage.name.to_owned(),
    };
    let names: Vec<_> = lines.iter().map(name).collect();
    Frame::new().inner_margin(Margin { left: 21, right: 3, top: 1, bottom: 1 }).show(ui, |ui| {
        ui.label(RichText::new(format!("not reached: {}", names.join(", "))).weak().italics());
    });
}
