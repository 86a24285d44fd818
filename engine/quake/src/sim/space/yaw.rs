//! Headings: 0 is +X, 90 is +Y.

use std::{f64::consts::PI, fmt};

use super::{Vec3, whole};

const STEPS: f64 = 65536.0;

/// A heading in 65536ths of a turn, as the game keeps it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Yaw(pub u16);

impl Yaw {
    pub(crate) fn from_degrees(degrees: f64) -> Self {
        let steps = whole((degrees % 360.0 * STEPS / 360.0).trunc()).rem_euclid(1 << 16);
        Self(u16::try_from(steps).unwrap_or(0))
    }

    /// The heading that [`vectoyaw`] gives for a direction.
    pub fn along(direction: Vec3) -> Self {
        Self::from_degrees(vectoyaw(direction).into())
    }

    pub fn degrees(self) -> f64 {
        f64::from(self.0) * 360.0 / STEPS
    }

    pub fn plus(self, degrees: f64) -> Self {
        Self(self.0.wrapping_add(Self::from_degrees(degrees).0))
    }

    /// Rounded down to one of the eight compass directions.
    pub(crate) fn octant(self) -> Self {
        Self(self.0 & 0xE000)
    }

    /// The turn to `other` the short way round, counter-clockwise positive.
    pub(crate) fn degrees_to(self, other: Self) -> f64 {
        f64::from(other.0.wrapping_sub(self.0).cast_signed()) * 360.0 / STEPS
    }

    /// `M_ChangeYaw`.
    pub(crate) fn turned_toward(self, ideal: Self, most_degrees: f64) -> Self {
        let turn = self.degrees_to(ideal);
        if turn.abs() <= most_degrees { ideal } else { self.plus(most_degrees.copysign(turn)) }
    }

    /// The direction is exact along the axes, so that a monster walking a corridor stays on its line.
    pub fn forward(self) -> Vec3 {
        let (sin, cos) = libm::sincos(f64::from(self.0 & 0x3FFF) * 2.0 * PI / STEPS);
        match self.0 >> 14 {
            0 => Vec3::new(cos, sin, 0.0),
            1 => Vec3::new(-sin, cos, 0.0),
            2 => Vec3::new(-cos, -sin, 0.0),
            _ => Vec3::new(sin, -cos, 0.0),
        }
    }

    pub fn right(self) -> Vec3 {
        self.plus(-90.0).forward()
    }
}

impl fmt::Display for Yaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}°", whole(self.degrees()) % 360)
    }
}

/// Whole degrees in `0..360`, truncated toward zero before they are made positive.
pub fn vectoyaw(direction: Vec3) -> i32 {
    if direction.x == 0.0 && direction.y == 0.0 {
        return 0;
    }
    whole((libm::atan2(direction.y, direction.x) * 180.0 / PI).trunc()).rem_euclid(360)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vectoyaw_truncates_toward_zero_then_wraps() {
        let cases = [
            ((0.0, 0.0), 0),
            ((1.0, 1.0), 45),
            ((0.0, 1.0), 90),
            ((-1.0, 0.0), 180),
            ((0.0, -1.0), 270),
            ((2.0, 1.0), 26),
            ((2.0, -1.0), 334),
            ((100.0, -1.0), 0),
        ];
        for ((x, y), yaw) in cases {
            assert_eq!(vectoyaw(Vec3::new(x, y, 9.0)), yaw, "{x} {y}");
        }
    }

    #[test]
    fn turning_goes_the_short_way_and_no_faster_than_allowed() {
        let turn = |from, to| {
            Yaw::from_degrees(from).turned_toward(Yaw::from_degrees(to), 20.0).to_string()
        };
        assert_eq!([turn(0.0, 90.0), turn(10.0, 270.0), turn(350.0, 5.0)], ["20°", "350°", "5°"]);
    }

    #[test]
    fn forward_is_exact_on_the_axes_and_pinned_between_them() {
        assert_eq!(Yaw::from_degrees(-90.0).forward(), Vec3::new(0.0, -1.0, 0.0));
        assert_eq!(Yaw::from_degrees(90.0).right(), Vec3::new(1.0, 0.0, 0.0));
        assert_eq!(Yaw::from_degrees(45.0).forward().x.to_bits(), 0x3FE6_A09E_667F_3BCD);
    }
}
