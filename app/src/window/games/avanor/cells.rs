//! Converting between cells and the map's coordinates.

use egui::{Pos2, pos2};
use watchpost_avanor::{
    sim as avanor,
    sim::{Cell, LocationId, Place},
};

use crate::window::tools::Canvas;

/// A cell's centre lies on its whole coordinates.
pub(super) fn centre(cell: Cell) -> Pos2 {
    pos2(cell.x as f32, cell.y as f32)
}

/// The area that a rectangle of cells covers.
pub(super) fn area(rect: avanor::Rect) -> egui::Rect {
    let corner = |x, y| centre(Cell::new(x, y)) - egui::Vec2::splat(0.5);
    egui::Rect::from_two_pos(corner(rect.left, rect.top), corner(rect.right, rect.bottom))
}

#[expect(clippy::cast_possible_truncation, reason = "it saturates, to a cell off the map")]
pub(super) fn place_at(at: Pos2, canvas: &Canvas) -> Place {
    LocationId(canvas.map).at(Cell::new(at.x.round() as i32, at.y.round() as i32))
}

/// The square of the screen that a cell covers.
pub(super) fn square(cell: Cell, canvas: &Canvas) -> egui::Rect {
    egui::Rect::from_center_size(canvas.to_screen(centre(cell)), egui::Vec2::splat(canvas.scale))
}
