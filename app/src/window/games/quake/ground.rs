//! The brushes: floors below the cut, shaded by depth, and walls where it passes through them.

use egui::{Color32, Mesh, Pos2, Rect, Shape, Stroke};
use lucide_icons::Icon;
use watchpost_quake::sim::{
    Scene, World,
    brush_entity::Motion,
    scene::Solid,
    space::{Bounds, Contents, Vec3},
};

use super::{
    projection::{at_height, from_above, on_screen, rect_from_above, to_f32},
    slice::Slice,
};
use crate::window::{
    tools::{Canvas, Layer},
    widgets::Colours,
};

pub(super) const CLIP: Layer = Layer {
    name: "Clip",
    explanation: "Monster clip brushes: unseen in the game, and solid to monsters",
    icon: Icon::SquareSlash,
    colour: |colours| colours.violet,
    starts_on: true,
};

pub(super) const TRIGGERS: Layer = Layer {
    name: "Triggers",
    explanation: "Trigger brushes at this height",
    icon: Icon::SquareDashed,
    colour: |colours| colours.warning,
    starts_on: true,
};

/// One polygon of the plan, where its file gives it.
struct Polygon {
    solid: Solid,
    points: Vec<Pos2>,
    area: Rect,
    z: f64,
}

impl Polygon {
    fn new(solid: Solid, polygon: &[Vec3]) -> Option<Self> {
        let bounds = Bounds::around(polygon.iter().copied()).filter(|_| polygon.len() >= 3)?;
        Some(Self {
            solid,
            points: polygon.iter().copied().map(from_above).collect(),
            area: rect_from_above(bounds),
            z: bounds.min.z,
        })
    }
}

#[derive(Default)]
pub(super) struct Ground {
    /// Every upward face, lowest first.
    tops: Option<Vec<Polygon>>,
    /// The world's walls at one height. Fixtures move, and are cut afresh each frame.
    walls: Option<(Slice, Vec<Polygon>)>,
}

fn section(scene: &Scene, solid: Solid, z: f64) -> Option<Polygon> {
    let brush = &scene.level.brushes()[solid.brush as usize];
    // Just above, so that a floor exactly at the cut is a floor.
    let z = z + 0.01;
    Slice { z }.cuts(brush.bounds).then(|| Polygon::new(solid, &brush.section(z)))?
}

fn tops(scene: &Scene) -> Vec<Polygon> {
    let faces = |solid: Solid| {
        scene.level.brushes()[solid.brush as usize]
            .tops()
            .filter_map(move |top| Polygon::new(solid, &top))
    };
    let mut tops: Vec<_> = scene.solids().flat_map(faces).collect();
    let height = |face: &Polygon| {
        face.z + face.solid.brush_entity.map_or(0.0, |index| scene.brush_entities[index].offset.z)
    };
    tops.sort_by(|a, b| height(a).total_cmp(&height(b)));
    tops
}

/// `depth` is how far below the cut a floor is, or `None` for a wall.
fn fill(scene: &Scene, solid: Solid, depth: Option<f64>, colours: Colours) -> Option<Color32> {
    let contents = scene.level.brushes()[solid.brush as usize].contents;
    let motion = solid.brush_entity.map(|index| scene.brush_entities[index].motion);
    let toward = |colour, share| colours.backdrop.lerp_to_gamma(colour, share);
    Some(match depth {
        _ if contents.intersects(Contents::LAVA) => colours.bad.gamma_multiply(0.3),
        _ if contents.intersects(Contents::SLIME) => colours.good.gamma_multiply(0.3),
        _ if contents.intersects(Contents::WATER) => colours.accent.gamma_multiply(0.3),
        _ if !contents.intersects(Contents::HARD) => {
            return contents
                .contains(Contents::MONSTERCLIP)
                .then(|| colours.violet.gamma_multiply(0.35))
                .filter(|_| depth.is_none());
        }
        // The floor that a monster at the cut stands on is 24 down; steps up from it are lighter.
        Some(depth) => {
            let nearness = to_f32(24.0 / (24.0 + depth));
            if colours.dark {
                toward(colours.weak, 0.05 + 0.27 * nearness)
            } else {
                toward(colours.weak, 0.16).lerp_to_gamma(Color32::WHITE, (1.5 * nearness).min(1.0))
            }
        }
        None if matches!(motion, Some(Motion::Door(_))) => toward(colours.warning, 0.75),
        None if contents.contains(Contents::WINDOW) => toward(colours.accent, 0.55),
        None if matches!(motion, Some(Motion::Train(_) | Motion::NotSimulated)) => {
            toward(colours.sight, 0.45)
        }
        None => toward(colours.weak, 0.58),
    })
}

impl Ground {
    pub(super) fn paint(&mut self, canvas: &Canvas, world: &World) {
        let scene = &**world.scene();
        let slice = Slice::of(canvas);
        let visible = canvas.visible();
        if !scene.has_geometry() {
            return grid(canvas);
        }
        self.walls.take_if(|(cut, _)| *cut != slice);
        let (_, walls) = self.walls.get_or_insert_with(|| {
            let fixed = scene.solids().filter(|solid| solid.brush_entity.is_none());
            (slice, fixed.filter_map(|solid| section(scene, solid, slice.z)).collect())
        });
        let moving = scene.solids().filter(|solid| solid.brush_entity.is_some());
        let moving: Vec<_> = moving
            .filter_map(|solid| section(scene, solid, slice.z - world.pose(solid)?.offset.z))
            .collect();
        let floors = self.tops.get_or_insert_with(|| tops(scene)).iter().map(|face| (face, false));
        let mut mesh = Mesh::default();
        let mut seams = Vec::new();
        for (face, is_wall) in floors.chain(walls.iter().chain(&moving).map(|face| (face, true))) {
            let Some(pose) = world.pose(face.solid) else { continue };
            let offset = pose.offset;
            let shift = from_above(offset).to_vec2();
            let depth = slice.z - face.z - offset.z;
            let is_clip = !scene.level.brushes()[face.solid.brush as usize]
                .contents
                .intersects(Contents::HARD | Contents::LIQUID);
            let shown = (is_wall || depth >= 0.0)
                && (!is_clip || canvas.shows(&CLIP))
                && (pose.swing.is_some() || face.area.translate(shift).intersects(visible));
            let Some(colour) = fill(scene, face.solid, (!is_wall).then_some(depth), canvas.colours)
                .filter(|_| shown)
            else {
                continue;
            };
            let points: Vec<_> = face
                .points
                .iter()
                .map(|point| on_screen(pose.place(at_height(*point, face.z)), canvas))
                .collect();
            fan(&mut mesh, &points, colour);
            if is_wall && canvas.scale > 0.2 {
                seams.push(Shape::closed_line(
                    points,
                    Stroke::new(1.0, canvas.colours.backdrop.gamma_multiply(0.4)),
                ));
            }
        }
        canvas.painter.add(mesh);
        canvas.painter.extend(seams);
        for (_, bounds) in scene
            .triggers
            .iter()
            .filter(|(_, bounds)| slice.cuts(*bounds) && canvas.shows(&TRIGGERS))
        {
            outline(
                canvas,
                canvas.rect_to_screen(rect_from_above(*bounds)),
                canvas.colours.warning.gamma_multiply(0.6),
            );
        }
    }
}

pub(super) fn outline(canvas: &Canvas, rect: Rect, colour: Color32) {
    if rect.intersects(canvas.response.rect) {
        let corners = [
            rect.left_top(),
            rect.right_top(),
            rect.right_bottom(),
            rect.left_bottom(),
            rect.left_top(),
        ];
        canvas.dashed(&corners, Stroke::new(1.0, colour));
    }
}

/// Fills a polygon all of which can be seen from its first point.
pub(super) fn fan(mesh: &mut Mesh, points: &[Pos2], colour: Color32) {
    let first = u32::try_from(mesh.vertices.len()).unwrap_or(0);
    for (index, point) in (0..).zip(points) {
        mesh.colored_vertex(*point, colour);
        if index >= 2 {
            mesh.add_triangle(first, first + index - 1, first + index);
        }
    }
}

/// The open floor of a level without brushes.
fn grid(canvas: &Canvas) {
    let visible = canvas.visible();
    let screen = canvas.response.rect;
    let spacing = (48.0 / canvas.scale).log2().ceil().exp2();
    let lines = |from: f32, to: f32| {
        (0..512_u16)
            .map(move |index| ((from / spacing).ceil() + f32::from(index)) * spacing)
            .take_while(move |at| *at < to)
    };
    let stroke = Stroke::new(1.0, canvas.colours.line);
    for x in lines(visible.min.x, visible.max.x) {
        canvas.painter.vline(canvas.to_screen(Pos2::new(x, 0.0)).x, screen.y_range(), stroke);
    }
    for y in lines(visible.min.y, visible.max.y) {
        canvas.painter.hline(screen.x_range(), canvas.to_screen(Pos2::new(0.0, y)).y, stroke);
    }
}
