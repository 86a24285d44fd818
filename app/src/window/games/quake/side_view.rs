//! A strip below the plan, which shows the level from the south, cut through the selection.

use egui::{Align2, FontId, Mesh, Rect, Stroke, StrokeKind, pos2};
use lucide_icons::Icon;
use watchpost_quake::sim::{
    Body, World,
    space::{Bounds, Contents, Vec3, whole},
};

use super::{
    ground::fan,
    look::actor_colour,
    projection::{on_screen, to_f32},
    slice::Slice,
};
use crate::window::{
    session::Session,
    tools::{Canvas, Layer},
};

pub(super) const LAYER: Layer = Layer {
    name: "Side view",
    explanation: "The level from the south, cut through the selection, to show heights",
    icon: Icon::PanelBottom,
    colour: |colours| colours.text,
    starts_on: false,
};

/// The share of the map's height that the strip takes.
const SHARE: f32 = 0.34;
/// A body this near to the cut is shown.
const DEPTH: f64 = 96.0;

pub(super) fn paint(canvas: &Canvas, session: &Session<World>) {
    if !canvas.shows(&LAYER) {
        return;
    }
    let (world, colours, map) = (session.game(), canvas.colours, canvas.response.rect);
    let (scene, z) = (world.scene(), Slice::of(canvas).z);
    let middle = f64::from(canvas.visible().center().y);
    let y = session.selected().map_or(middle, |id| world.place_of(id).y) + 0.01;
    let strip = map.with_min_y(map.bottom() - map.height() * SHARE);
    let cut = on_screen(Vec3::new(0.0, y, 0.0), canvas).y;
    let thin = Stroke::new(1.0, colours.accent.gamma_multiply(0.6));
    canvas.dashed(&[pos2(map.left(), cut), pos2(map.right(), cut)], thin);
    let painter = canvas.painter.with_clip_rect(strip);
    painter.rect(strip, 0.0, colours.backdrop, Stroke::new(1.0, colours.line), StrokeKind::Inside);
    let height = |at: f64| strip.center().y - to_f32(at - z) * canvas.scale;
    let place = |point: Vec3| pos2(on_screen(point, canvas).x, height(point.z));

    let mut mesh = Mesh::default();
    for solid in scene.solids() {
        let brush = &scene.level.brushes()[solid.brush as usize];
        let Some(pose) = world.pose(solid) else { continue };
        let colour = match brush.contents {
            contents if contents.intersects(Contents::LIQUID) => colours.accent.gamma_multiply(0.3),
            contents if !contents.intersects(Contents::HARD) => continue,
            _ if solid.brush_entity.is_some() => {
                colours.backdrop.lerp_to_gamma(colours.warning, 0.75)
            }
            _ => colours.backdrop.lerp_to_gamma(colours.weak, 0.58),
        };
        let outline = brush.upright_section(y - pose.offset.y);
        let points: Vec<_> = outline.into_iter().map(|point| place(pose.place(point))).collect();
        fan(&mut mesh, &points, colour);
    }
    painter.add(mesh);

    let monsters = world.monsters().filter_map(|(monster, _)| world.body(monster.id));
    let bodies = monsters.chain(world.state().players.iter().map(Body::of_player));
    for body in bodies.filter(|body| (body.origin.y - y).abs() <= DEPTH) {
        let Bounds { min, max } = body.bounds();
        let stroke = Stroke::new(1.5, actor_colour(world, body.id, colours));
        painter.rect_stroke(
            Rect::from_two_pos(place(min), place(max)),
            1.0,
            stroke,
            StrokeKind::Inside,
        );
    }
    for (_, corner) in session.selected().into_iter().flat_map(|id| scene.route(id)) {
        painter.circle_filled(place(scene.origin(corner)), 3.5, colours.accent);
    }

    let font = FontId::monospace(11.0);
    let spacing = f64::from((32.0 / canvas.scale).log2().ceil().exp2());
    for at in (-8..=8).map(|mark| ((z / spacing).round() + f64::from(mark)) * spacing) {
        painter.hline(
            strip.left()..=strip.left() + 6.0,
            height(at),
            Stroke::new(1.0, colours.text),
        );
        painter.text(
            pos2(strip.left() + 9.0, height(at)),
            Align2::LEFT_CENTER,
            whole(at),
            font.clone(),
            colours.strong,
        );
    }
    painter.hline(strip.left() + 48.0..=strip.right(), height(z), thin);
    let title = format!("from the south, at y {}", whole(y));
    painter.text(
        strip.right_top() + egui::vec2(-8.0, 6.0),
        Align2::RIGHT_TOP,
        title,
        font,
        colours.strong,
    );
}
