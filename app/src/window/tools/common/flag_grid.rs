//! Sixteen flag bits, as a grid of switches.

use egui::{Align2, FontId, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;
use watchpost_core::{game::Game, timeline::Field};

use crate::window::{session::Session, widgets::Colours};

/// `each` gets every bit's number and its cell, to explain it and to answer clicks.
pub(crate) fn flag_grid<G: Game>(
    ui: &mut Ui,
    session: &Session<G>,
    flags: u32,
    mut each: impl FnMut(usize, Response),
) {
    const GAP: f32 = 2.0;
    let colours = Colours::of(ui);
    let columns = if ui.available_width() > 700.0 { 4 } else { 2 };
    let size = vec2((ui.available_width() + GAP) / columns as f32 - GAP, 19.0);
    egui::Grid::new("flag grid").spacing([GAP, GAP]).min_row_height(0.0).show(ui, |ui| {
        for index in 0..16 {
            let bit = index % columns * (16 / columns) + index / columns;
            let is_set = flags >> bit & 1 == 1;
            let name = Some(G::FLAGS[bit]).filter(|name| !name.is_empty()).unwrap_or("unassigned");
            let (rect, response) = ui.allocate_exact_size(size, Sense::click());
            response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_set, name));

            let painter = ui.painter().with_clip_rect(rect.intersect(ui.clip_rect()));
            let (icon, fill, text) = if is_set {
                (Icon::SquareCheck, colours.tint(colours.accent), colours.strong)
            } else {
                (Icon::Square, ui.visuals().faint_bg_color, colours.weak)
            };
            let outline = match session.just_changed(&format!("bit {bit}"), &is_set.to_string()) {
                true => Stroke::new(1.5, colours.warning),
                false if response.hovered() => Stroke::new(1.0, colours.weak),
                false => Stroke::NONE,
            };
            painter.rect(rect, 3.0, fill, outline, StrokeKind::Inside);
            let left = rect.left_center();
            let tick = if is_set { colours.accent } else { colours.weak };
            painter.text(
                left + vec2(4.0, 0.0),
                Align2::LEFT_CENTER,
                icon.unicode(),
                FontId::proportional(12.0),
                tick,
            );
            let written = painter.text(
                left + vec2(20.0, 0.0),
                Align2::LEFT_CENTER,
                name,
                FontId::proportional(11.5),
                text,
            );
            let corner = rect.with_min_x(rect.right() - 22.0);
            let who_changed = ui.interact(corner, response.id.with("who changed"), Sense::CLICK);
            who_changed.widget_info(|| {
                WidgetInfo::labeled(egui::Role::Button, true, format!("Who changed {name}"))
            });
            if response.contains_pointer() {
                let colour = if who_changed.hovered() { colours.accent } else { colours.weak };
                painter.rect_filled(corner.shrink(2.0), 3.0, fill);
                painter.text(
                    corner.center(),
                    Align2::CENTER_CENTER,
                    Icon::History.unicode(),
                    FontId::proportional(13.0),
                    colour,
                );
            } else if rect.right() - written.right() > 32.0 {
                let hex = format!("{:04X}", 1 << bit);
                painter.text(
                    rect.right_center() - vec2(4.0, 0.0),
                    Align2::RIGHT_CENTER,
                    hex,
                    FontId::proportional(10.5),
                    colours.weak,
                );
            }
            if who_changed.on_hover_text(format!("Who changed {name}?")).clicked()
                && let Ok(bit) = bit.try_into()
            {
                session.ask_who_changed(Field::Flag(bit));
            }
            each(bit, response);
            if index % columns == columns - 1 {
                ui.end_row();
            }
        }
    });
}
