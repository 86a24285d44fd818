//! The walls of the other storeys, drawn faintly behind the one that is cut.

use std::collections::BTreeMap;

use egui::{Mesh, Pos2, Rect};
use lucide_icons::Icon;
use watchpost_quake::sim::{
    Scene, World,
    space::{Contents, whole},
};

use super::{
    ground::fan,
    projection::{from_above, rect_from_above},
    slice::Slice,
};
use crate::window::tools::{Canvas, Layer};

pub(super) const LAYER: Layer = Layer {
    name: "Storeys",
    explanation: "The walls at the other heights where monsters stand, faintly",
    icon: Icon::Layers,
    colour: |colours| colours.weak,
    starts_on: true,
};

const HEIGHT: f64 = 192.0;
/// Only the most crowded storeys are drawn.
const MOST: usize = 6;

/// The outline of one wall, with the box around it.
type Wall = (Rect, Vec<Pos2>);

/// Each storey's height, with its walls.
#[derive(Default)]
pub(super) struct Storeys(Option<Vec<(f64, Vec<Wall>)>>);

fn heights(scene: &Scene) -> Vec<f64> {
    let mut storeys = BTreeMap::<_, Vec<f64>>::new();
    for z in scene.spawns.iter().map(|spawn| scene.origin(spawn.id).z) {
        storeys.entry(whole(z / HEIGHT)).or_default().push(z);
    }
    let mut storeys: Vec<_> = storeys.into_values().collect();
    storeys.sort_by_key(|heights| std::cmp::Reverse(heights.len()));
    storeys.iter().take(MOST).map(|heights| heights[heights.len() / 2] + 0.5).collect()
}

fn walls(scene: &Scene, z: f64) -> Vec<Wall> {
    let fixed = scene.solids().filter(|solid| solid.brush_entity.is_none());
    fixed
        .map(|solid| &scene.level.brushes()[solid.brush as usize])
        .filter(|brush| brush.contents.intersects(Contents::HARD) && Slice { z }.cuts(brush.bounds))
        .map(|brush| {
            (rect_from_above(brush.bounds), brush.section(z).into_iter().map(from_above).collect())
        })
        .collect()
}

impl Storeys {
    pub(super) fn paint(&mut self, canvas: &Canvas, world: &World) {
        if !canvas.shows(&LAYER) {
            return;
        }
        let (scene, slice, visible) = (world.scene(), Slice::of(canvas), canvas.visible());
        let storeys = self.0.get_or_insert_with(|| {
            heights(scene).into_iter().map(|z| (z, walls(scene, z))).collect()
        });
        let mut mesh = Mesh::default();
        let others = storeys.iter().filter(|(z, _)| !slice.holds(*z)).flat_map(|(_, walls)| walls);
        for (_, outline) in others.filter(|(area, _)| area.intersects(visible)) {
            let points: Vec<_> = outline.iter().map(|point| canvas.to_screen(*point)).collect();
            fan(&mut mesh, &points, canvas.colours.weak.gamma_multiply(0.07));
        }
        canvas.painter.add(mesh);
    }
}
