//! A turn about a hinge.

use super::Vec3;

/// A rotation about an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swing {
    pub pivot: Vec3,
    /// This is of unit length.
    pub axis: Vec3,
    /// Counter-clockwise, as seen from where the axis points.
    pub degrees: f64,
}

impl Swing {
    pub(crate) fn reversed(self) -> Self {
        Self { degrees: -self.degrees, ..self }
    }

    pub fn turn(self, direction: Vec3) -> Vec3 {
        let (sin, cos) = libm::sincos(self.degrees.to_radians());
        let along = self.axis * self.axis.dot(direction);
        along + (direction - along) * cos + self.axis.cross(direction) * sin
    }

    pub fn carry(self, point: Vec3) -> Vec3 {
        self.pivot + self.turn(point - self.pivot)
    }
}
