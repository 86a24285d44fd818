//! The height at which the plan is cut. The controls choose it, and everything that draws reads it.

use egui::{Color32, Pos2};
use watchpost_quake::sim::{
    World,
    space::{Bounds, Vec3},
    state::Player,
};

use super::projection::at_height;
use crate::window::{session::Session, tools::Canvas};

/// Something this far above or below the cut is on another storey.
const STOREY: f64 = 96.0;
/// A floor further down than this is only background.
pub(super) const DEPTH: f64 = 512.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Slice {
    pub z: f64,
}

impl Slice {
    pub(super) fn of(canvas: &Canvas) -> Self {
        Self { z: canvas.slice_height.unwrap_or_default() }
    }

    pub(super) fn of_session(session: &Session<World>) -> Self {
        Self { z: session.camera.slice_height.unwrap_or_default() }
    }

    pub(super) fn holds(self, z: f64) -> bool {
        (z - self.z).abs() <= STOREY
    }

    pub(super) fn cuts(self, bounds: Bounds) -> bool {
        (bounds.min.z..=bounds.max.z).contains(&self.z)
    }

    /// Fades what is on another storey.
    pub(super) fn shade(self, colour: Color32, z: f64) -> Color32 {
        if self.holds(z) { colour } else { colour.gamma_multiply(0.3) }
    }

    /// Where a body stands if it is put down at a point of the plan.
    pub(super) fn footing(self, world: &World, hull: Bounds, at: Pos2) -> Option<Vec3> {
        let at = at.round();
        if !world.scene().has_geometry() {
            return Some(at_height(at, self.z));
        }
        let mut heights = [0.0, 16.0, 32.0, 64.0]
            .into_iter()
            .map(|lift| self.z + lift + Player::HULL.min.z - hull.min.z);
        heights.find_map(|z| world.floor_below(hull, at_height(at, z), DEPTH))
    }
}
