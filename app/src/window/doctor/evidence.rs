//! A finding's evidence, drawn on the map.

use egui::{Mesh, Rect, Stroke, StrokeKind, Vec2};
use lucide_icons::Icon;
use watchpost_engine::doctor::{Finding, Role};

use crate::window::map::{Canvas, Layer};

pub const LAYER: Layer = Layer {
    name: "Evidence",
    explanation: "For the chosen finding. Shaded: where it can go. Crossed: what is in the way. Dashed: the way it would go, to the ring.",
    icon: Icon::Stethoscope,
    colour: |colours| colours.bad,
    starts_on: true,
};

pub fn paint<E>(canvas: &Canvas, finding: &Finding<E>) {
    if !canvas.shows(&LAYER) {
        return;
    }
    let (evidence, colours) = (&finding.evidence, canvas.colours);
    let mut region = Mesh::default();
    let squares = evidence.region.iter().filter_map(|&spot| canvas.spot(spot));
    for square in squares.map(|at| Rect::from_center_size(at, Vec2::splat(canvas.actor_size))) {
        if square.intersects(canvas.response.rect) {
            region.add_colored_rect(square, colours.violet.gamma_multiply(0.28));
        }
    }
    canvas.painter.add(region);

    let path: Vec<_> = evidence.path.iter().filter_map(|&spot| canvas.spot(spot)).collect();
    canvas.dashed(&path, Stroke::new(2.0, colours.warning));

    let size = canvas.actor_size.max(7.0);
    for &(spot, role) in &evidence.spots {
        let Some(at) = canvas.spot(spot) else { continue };
        let (square, stroke) =
            (Rect::from_center_size(at, Vec2::splat(size)), Stroke::new(1.5, colours.bad));
        match role {
            Role::Goal => drop(canvas.painter.circle_stroke(
                at,
                size * 0.6,
                Stroke::new(2.0, colours.warning),
            )),
            Role::Blocker => {
                let (inner, faint) =
                    (square.shrink(size * 0.12), Stroke::new(1.5, colours.bad.gamma_multiply(0.6)));
                canvas.painter.rect(
                    square,
                    2.0,
                    colours.bad.gamma_multiply(0.18),
                    stroke,
                    StrokeKind::Inside,
                );
                canvas.painter.line_segment([inner.left_top(), inner.right_bottom()], faint);
                canvas.painter.line_segment([inner.right_top(), inner.left_bottom()], faint);
            }
        }
    }
}
