//! The five states, with the way that the monster came into its present one.

use egui::{
    Align2, FontId, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};
use strum::IntoEnumIterator as _;
use watchpost_quake::sim::monster::{Mode, Transition};

use super::look::mode_colour;
use crate::window::widgets::Colours;

const NODE: Vec2 = vec2(66.0, 20.0);

pub(super) fn show(ui: &mut Ui, transition: &Transition) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 104.0), Sense::hover());
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Label, true, format!("State {}", transition.to.name()))
    });
    let painter = ui.painter();
    let colours = Colours::of(ui);
    let room = Rect::from_center_size(
        rect.center(),
        vec2(rect.width().min(340.0), rect.height()) - NODE - Vec2::splat(4.0),
    );
    let centre = |mode| {
        room.lerp_inside(match mode {
            Mode::Combat => vec2(0.5, 0.0),
            Mode::Idle => vec2(0.0, 0.45),
            Mode::Search => vec2(1.0, 0.45),
            Mode::Pain => vec2(0.25, 1.0),
            Mode::Death => vec2(0.75, 1.0),
        })
    };
    // Where the line toward another node leaves this one.
    let rim = |from: Pos2, to: Pos2| {
        from + (to - from) * ((NODE / 2.0 + Vec2::splat(2.0)) / (to - from).abs()).min_elem()
    };
    let arrow = |from, to, stroke: Stroke| {
        let tail = rim(centre(from), centre(to));
        let tip = rim(centre(to), centre(from));
        let along = (tip - tail).normalized() * (3.0 + 2.5 * stroke.width);
        painter.line_segment([tail, tip - along], stroke);
        let head = vec![tip, tip - along - along.rot90() / 2.0, tip - along + along.rot90() / 2.0];
        painter.add(Shape::convex_polygon(head, stroke.color, Stroke::NONE));
    };
    for from in Mode::iter() {
        for to in Mode::iter().filter(|&to| from.leads_to(to)) {
            arrow(from, to, Stroke::new(1.0, colours.line));
        }
    }
    if transition.from != transition.to {
        arrow(
            transition.from,
            transition.to,
            Stroke::new(2.0, mode_colour(transition.to, colours)),
        );
    }
    for mode in Mode::iter() {
        let node = Rect::from_center_size(centre(mode), NODE);
        let colour = mode_colour(mode, colours);
        let (fill, stroke, text) = if mode == transition.to {
            (colours.tint(colour), Stroke::new(2.0, colour), colours.strong)
        } else {
            (colours.raised, Stroke::NONE, colours.weak)
        };
        painter.rect(node, 10.0, fill, stroke, StrokeKind::Inside);
        painter.text(
            node.center(),
            Align2::CENTER_CENTER,
            mode.name(),
            FontId::proportional(11.5),
            text,
        );
    }
}
