//! A finding's evidence, drawn on the map.

use std::collections::BTreeMap;

use egui::{Mesh, Rect, Stroke, StrokeKind, Vec2};
use lucide_icons::Icon;
use watchpost_core::{
    findings::{Finding, Role},
    simulation::Spot,
};

use crate::window::tools::canvas::{Canvas, Layer};

pub(super) const LAYER: Layer = Layer {
    name: "Evidence",
    explanation: "For the chosen finding. Outlined: where it can go. Crossed: what is in the way. Dashed: the way it would go, to the ring.",
    icon: Icon::Stethoscope,
    colour: |colours| colours.bad,
    starts_on: true,
};

/// A region can be most of a map, so it has a faint shade and a strong border.
fn paint_region(canvas: &Canvas, region: &[Spot]) {
    const BORDER: f32 = 2.0;
    let size = canvas.actor_size;
    let colour = canvas.colours.violet;
    let view = canvas.response.rect.expand(2.0 * size);
    let in_view = region.iter().filter_map(|&spot| {
        Some(((spot.x, spot.y), canvas.spot(spot).filter(|at| view.contains(*at))?))
    });
    let cells: BTreeMap<_, _> = in_view.collect();
    let mut mesh = Mesh::default();
    for (&(x, y), &at) in &cells {
        let square = Rect::from_center_size(at, Vec2::splat(size));
        mesh.add_colored_rect(square, colour.gamma_multiply(0.1));
        let sides = [
            ((x - 1, y), square.with_max_x(square.left() + BORDER)),
            ((x + 1, y), square.with_min_x(square.right() - BORDER)),
            ((x, y - 1), square.with_max_y(square.top() + BORDER)),
            ((x, y + 1), square.with_min_y(square.bottom() - BORDER)),
        ];
        for (_, border) in sides.into_iter().filter(|(beside, _)| !cells.contains_key(beside)) {
            mesh.add_colored_rect(border, colour.gamma_multiply(0.7));
        }
    }
    canvas.painter.add(mesh);
}

pub(super) fn paint<E>(canvas: &Canvas, finding: &Finding<E>) {
    if !canvas.shows(&LAYER) {
        return;
    }
    let evidence = &finding.evidence;
    let colours = canvas.colours;
    paint_region(canvas, &evidence.region);

    let path: Vec<_> = evidence.path.iter().filter_map(|&spot| canvas.spot(spot)).collect();
    canvas.dashed(&path, Stroke::new(2.0, colours.warning));

    let size = canvas.actor_size.max(7.0);
    for &(spot, role) in &evidence.spots {
        let Some(at) = canvas.spot(spot) else { continue };
        let square = Rect::from_center_size(at, Vec2::splat(size));
        let stroke = Stroke::new(1.5, colours.bad);
        match role {
            Role::Goal => drop(canvas.painter.circle_stroke(
                at,
                size * 0.6,
                Stroke::new(2.0, colours.warning),
            )),
            Role::Blocker => {
                let inner = square.shrink(size * 0.12);
                let faint = Stroke::new(1.5, colours.bad.gamma_multiply(0.6));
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
