//! Points and boxes in map units. Z is up.

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::{Add, Mul, Neg, Sub},
};

use watchpost_core::{
    explanation::{Part, Phrase},
    simulation::Spot,
};

/// No coordinate may be larger. The game's own limit is 4096.
pub const WORLD_EXTENT: f64 = 1_048_576.0;

/// The nearest integer.
#[expect(clippy::cast_possible_truncation, reason = "the cast saturates, which is what is wanted")]
pub fn whole(value: f64) -> i32 {
    value.round() as i32
}

/// A point or a direction, in the game's units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl Vec3 {
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);
    pub(crate) const AXES: [Self; 3] =
        [Self::new(1.0, 0.0, 0.0), Self::new(0.0, 1.0, 0.0), Self::new(0.0, 0.0, 1.0)];

    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    pub const fn splat(value: f64) -> Self {
        Self::new(value, value, value)
    }

    pub const fn up(z: f64) -> Self {
        Self::new(0.0, 0.0, z)
    }

    pub(crate) fn with_z(self, z: f64) -> Self {
        Self { z, ..self }
    }

    pub fn to_array(self) -> [f64; 3] {
        [self.x, self.y, self.z]
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    /// The distance as seen from above.
    pub(crate) fn level_distance(self, other: Self) -> f64 {
        (self - other).with_z(0.0).length()
    }

    /// `None` for a vector too short to have a direction.
    pub fn unit(self) -> Option<Self> {
        let length = self.length();
        (length > 1e-9).then(|| Self::new(self.x / length, self.y / length, self.z / length))
    }

    pub fn zip(self, other: Self, with: impl Fn(f64, f64) -> f64) -> Self {
        Self::new(with(self.x, other.x), with(self.y, other.y), with(self.z, other.z))
    }

    /// Returns false for NaN and infinities too.
    pub(crate) fn is_in_world(self) -> bool {
        self.to_array().iter().all(|value| value.abs() <= WORLD_EXTENT)
    }

    pub fn spot(self) -> Spot {
        Spot { map: 0, x: whole(self.x), y: whole(self.y) }
    }
}

impl From<[f64; 3]> for Vec3 {
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

impl Add for Vec3 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vec3 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f64> for Vec3 {
    type Output = Self;

    fn mul(self, scale: f64) -> Self {
        Self::new(self.x * scale, self.y * scale, self.z * scale)
    }
}

impl Neg for Vec3 {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Hash for Vec3 {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for value in self.to_array() {
            value.to_bits().hash(hasher);
        }
    }
}

/// A point is shown as a map file writes an origin.
impl fmt::Display for Vec3 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", whole(self.x), whole(self.y), whole(self.z))
    }
}

impl Part for Vec3 {
    fn append_to(self, phrase: &mut Phrase) {
        self.spot().append_to(phrase);
        format!(" z {}", whole(self.z)).append_to(phrase);
    }
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub(crate) const POINT: Self = Self { min: Vec3::ZERO, max: Vec3::ZERO };

    /// A square column about the origin.
    pub const fn column(half_width: f64, bottom: f64, top: f64) -> Self {
        Self {
            min: Vec3::new(-half_width, -half_width, bottom),
            max: Vec3::new(half_width, half_width, top),
        }
    }

    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.zip(other.min, f64::min), max: self.max.zip(other.max, f64::max) }
    }

    pub fn at(self, origin: Vec3) -> Self {
        Self { min: self.min + origin, max: self.max + origin }
    }

    pub(crate) fn grown(self, by: Vec3) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    /// Exact contact counts.
    pub(crate) fn touches(self, other: Self) -> bool {
        self.touches_from_above(other) && self.min.z <= other.max.z && self.max.z >= other.min.z
    }

    pub(crate) fn touches_from_above(self, other: Self) -> bool {
        self.min.x <= other.max.x
            && self.max.x >= other.min.x
            && self.min.y <= other.max.y
            && self.max.y >= other.min.y
    }
}
