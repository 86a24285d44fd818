//! A creature's sixteen bits: as a strip, by name, and each with what it does and where it came from.

use egui::{
    Align, Align2, FontId, Layout, Rect, Response, RichText, Role, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, vec2,
};
use lucide_icons::Icon;
use watchpost_avanor::{
    AvanorSimulation,
    sim::{AiFlags, Creature, Edit},
};
use watchpost_core::{explanation::Phrase, timeline::Field};

use super::source::NOT_KEPT;
use crate::window::{
    session::{Highlight, Session},
    tools::{lit_row, phrase},
    widgets::{Colours, icon_button},
};

const GAP: f32 = 2.0;

/// One of the sixteen, as the rules in force describe it.
#[derive(Clone, Copy)]
struct Bit {
    number: usize,
    flag: AiFlags,
    name: &'static str,
    does: &'static str,
    is_set: bool,
}

fn bits(session: &Session<AvanorSimulation>, creature: &Creature) -> Vec<Bit> {
    let describe =
        |(number, (flag, name, does)): (usize, (AiFlags, &'static str, &'static str))| Bit {
            number,
            flag,
            name: if name.is_empty() { "unassigned" } else { name },
            does,
            is_set: creature.mind.flags.contains(flag),
        };
    AiFlags::glossary(session.game().world().rules).enumerate().map(describe).collect()
}

impl Bit {
    /// Tells how the flag was set and cleared. The phrase is empty if it was never set.
    fn history(self, session: &Session<AvanorSimulation>, creature: &Creature) -> Phrase {
        let changes = creature.mind.flag_history.of(self.flag);
        let changes = Phrase::joined(
            changes.map(|change| change.describe(self.flag, &creature.nature.template)),
            "; then ",
        );
        match () {
            () if !changes.is_empty() => Phrase::default().and("It was ").and(changes).and("."),
            () if self.is_set && session.is_from_a_save(creature) => {
                Phrase::default().and("Its origin is ").and(NOT_KEPT).and(".")
            }
            () => changes,
        }
    }

    /// A set bit is filled and a clear one hollow, so that colour is not all that tells them apart.
    fn paint(
        self,
        ui: &Ui,
        session: &Session<AvanorSimulation>,
        creature: &Creature,
        rect: Rect,
        text: &str,
        font: FontId,
    ) {
        let colours = Colours::of(ui);
        let is_selected = session.selected() == Some(creature.id.guid);
        let has_changed = is_selected && session.just_changed(self.name, &self.is_set.to_string());
        let outline = match () {
            () if session.highlights.is_lit(Highlight::Flag(self.number)) => {
                Stroke::new(1.5, colours.sight)
            }
            () if has_changed => Stroke::new(1.5, colours.warning),
            () if self.is_set => Stroke::NONE,
            () => Stroke::new(1.0, colours.line),
        };
        let (fill, colour) = if self.is_set {
            (colours.accent, colours.panel)
        } else {
            (colours.panel, colours.weak)
        };
        ui.painter().rect(rect, 3.0, fill, outline, StrokeKind::Inside);
        let colour = if self.is_set && colours.dark { egui::Color32::BLACK } else { colour };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, font, colour);
    }

    fn respond(self, cell: Response, session: &Session<AvanorSimulation>, creature: &Creature) {
        session.highlights.follow(&cell, Highlight::Flag(self.number));
        let cell = cell.on_hover_ui(|ui| {
            ui.strong(format!("{} {}", self.flag.hex(), self.name));
            ui.label(self.does);
            let history = self.history(session, creature);
            if !history.is_empty() {
                // A link here would hold the hint open, over the names below.
                ui.weak(history.to_string());
            }
            ui.weak("Click to flip it and see what follows. The old future is kept.");
        });
        if cell.clicked() {
            session.change(Edit::Flags(creature.id.guid, creature.mind.flags ^ self.flag));
        }
    }
}

/// Shows the flags in binary, highest bit first, in fours that match the hexadecimal digits.
pub(super) fn bit_strip(ui: &mut Ui, session: &Session<AvanorSimulation>, creature: &Creature) {
    const DIGIT_GAP: f32 = 5.0;
    let size = vec2(ui.available_width().min(340.0) - 1.0, ui.spacing().interact_size.y);
    let (strip, response) = ui.allocate_exact_size(size, Sense::hover());
    let step = (strip.width() - 3.0 * DIGIT_GAP + 1.0) / 16.0;
    for (place, bit) in bits(session, creature).into_iter().rev().enumerate() {
        let left = place as f32 * step + (place / 4) as f32 * DIGIT_GAP;
        let rect =
            Rect::from_min_size(strip.min + vec2(left, 0.0), vec2(step - 1.0, strip.height()));
        bit.paint(
            ui,
            session,
            creature,
            rect,
            if bit.is_set { "1" } else { "0" },
            FontId::proportional(12.0),
        );
        bit.respond(ui.interact(rect, response.id.with(place), Sense::CLICK), session, creature);
    }
}

/// Every name, lowest bit first, in lines that fill the width. A name keeps its place whatever is set.
pub(super) fn names(ui: &mut Ui, session: &Session<AvanorSimulation>, creature: &Creature) {
    const HEIGHT: f32 = 16.0;
    let font = FontId::proportional(10.5);
    let room = ui.available_width() + GAP;
    let mut lines: Vec<Vec<(Bit, f32)>> = Vec::new();
    let used = |line: &[(Bit, f32)]| line.iter().map(|entry| entry.1).sum::<f32>();
    for bit in bits(session, creature) {
        let text =
            ui.painter().layout_no_wrap(bit.name.to_owned(), font.clone(), egui::Color32::WHITE);
        let width = text.size().x + 6.0 + GAP;
        match lines.last_mut() {
            Some(line) if used(line) + width <= room => line.push((bit, width)),
            _ => lines.push(vec![(bit, width)]),
        }
    }
    // A name alone on the last line would be stretched across it.
    if let [.., before, last] = &mut lines[..] {
        while let Some(&entry) = before.last()
            && used(last) + 2.0 * entry.1 <= used(before)
        {
            before.pop();
            last.insert(0, entry);
        }
    }
    let size = vec2(room - GAP, lines.len() as f32 * (HEIGHT + GAP) - GAP);
    let (block, response) = ui.allocate_exact_size(size, Sense::hover());
    for (index, line) in lines.iter().enumerate() {
        let spare = (room - used(line)) / line.len() as f32;
        let mut corner = block.min + vec2(0.0, index as f32 * (HEIGHT + GAP));
        for &(bit, width) in line {
            let rect = Rect::from_min_size(corner, vec2(width + spare - GAP, HEIGHT));
            corner.x += width + spare;
            bit.paint(ui, session, creature, rect, bit.name, font.clone());
            let cell = ui.interact(rect, response.id.with(bit.number), Sense::click());
            cell.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, bit.is_set, bit.name));
            bit.respond(cell, session, creature);
        }
    }
}

pub(super) fn tab(ui: &mut Ui, session: &Session<AvanorSimulation>, creature: &Creature) {
    let colours = Colours::of(ui);
    ui.strong(creature.mind.flags.shorthand(session.game().world().rules));
    let mut bits = bits(session, creature);
    bits.sort_by_key(|bit| (!bit.is_set, bit.history(session, creature).is_empty()));
    for bit in bits {
        lit_row(ui, session, Highlight::Flag(bit.number), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.horizontal(|ui| {
                let icon = if bit.is_set { Icon::SquareCheck } else { Icon::Square };
                let colour = if bit.is_set { colours.accent } else { colours.weak };
                ui.label(RichText::new(format!("{} {}", icon.unicode(), bit.name)).color(colour));
                ui.weak(bit.flag.hex());
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.add_space(8.0);
                    let question = format!("Who changed {}", bit.name);
                    if icon_button(ui, Icon::History, &question, false)
                        .on_hover_text(format!("{question}?"))
                        .clicked()
                        && let Ok(number) = bit.number.try_into()
                    {
                        session.ask_who_changed(Field::Flag(number));
                    }
                });
            });
            ui.colored_label(if bit.is_set { colours.text } else { colours.weak }, bit.does);
            let history = bit.history(session, creature);
            if !history.is_empty() {
                phrase(ui, session, &history, colours.weak);
            }
        });
    }
}
