//! Converting between the level's three dimensions and the map's two.

use egui::{Pos2, Rect, pos2};
use watchpost_quake::sim::space::{Bounds, Vec3};

use crate::window::tools::Canvas;

#[expect(clippy::cast_possible_truncation, reason = "a screen needs no more precision")]
pub(super) fn to_f32(value: f64) -> f32 {
    value as f32
}

/// A point as seen from above.
pub(super) fn from_above(point: Vec3) -> Pos2 {
    pos2(to_f32(point.x), to_f32(point.y))
}

pub(super) fn rect_from_above(bounds: Bounds) -> Rect {
    Rect::from_two_pos(from_above(bounds.min), from_above(bounds.max))
}

pub(super) fn on_screen(point: Vec3, canvas: &Canvas) -> Pos2 {
    canvas.to_screen(from_above(point))
}

pub(super) fn at_height(at: Pos2, z: f64) -> Vec3 {
    Vec3::new(at.x.into(), at.y.into(), z)
}
