//! Cells, rectangles and the game's idea of distance.

use std::fmt;

use watchpost_core::{
    explanation::{Part, Phrase},
    rng::Rng,
    simulation::Spot,
};

/// A column and a row of a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

/// The eight steps, in the order that the game's path search tries them.
pub const DIRECTIONS: [(i32, i32); 8] =
    [(-1, -1), (0, -1), (1, -1), (1, 0), (-1, 0), (-1, 1), (0, 1), (1, 1)];

impl Cell {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn offset(self, (dx, dy): (i32, i32)) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        DIRECTIONS.into_iter().map(move |direction| self.offset(direction))
    }

    /// The one step that goes straight at `other`.
    pub(crate) fn direction_to(self, other: Self) -> (i32, i32) {
        (other.x.cmp(&self.x) as i32, other.y.cmp(&self.y) as i32)
    }

    /// Moves needed over open ground.
    pub fn steps_to(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// Euclidean, rounded to the nearest whole number.
    pub(crate) fn distance_to(self, other: Self) -> i64 {
        let square = |a: i32, b: i32| i64::from(a.abs_diff(b).min(1 << 28)).pow(2);
        ((4 * (square(self.x, other.x) + square(self.y, other.y))).isqrt() + 1) >> 1
    }

    /// Euclidean, rounded down.
    pub(crate) fn whole_distance_to(self, other: Self) -> i64 {
        let square = |from: i32, to: i32| u128::from(from.abs_diff(to)).pow(2);
        (square(self.x, other.x) + square(self.y, other.y)).isqrt().try_into().unwrap_or(i64::MAX)
    }

    pub(super) fn random_step(self, rng: &mut Rng) -> Self {
        self.offset((rng.between(-1, 1), rng.between(-1, 1)))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

/// Excludes its right and bottom edges. A file may hold an inverted one, which contains nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub const fn sized(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { left: x, top: y, right: x.saturating_add(width), bottom: y.saturating_add(height) }
    }

    /// Reaches this many cells to each side of `centre`, and this many above and below it.
    pub const fn around(centre: Cell, across: i32, down: i32) -> Self {
        Self::sized(centre.x - across, centre.y - down, 2 * across + 1, 2 * down + 1)
    }

    pub fn width(self) -> i32 {
        self.right.saturating_sub(self.left)
    }

    pub fn height(self) -> i32 {
        self.bottom.saturating_sub(self.top)
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.left..self.right).contains(&cell.x) && (self.top..self.bottom).contains(&cell.y)
    }

    pub fn centre(self) -> Cell {
        Cell::new(self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// Goes through the cells row by row. Intersect with a map first, as a rectangle from a file can be
    /// any size.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.top..self.bottom)
            .flat_map(move |y| (self.left..self.right).map(move |x| Cell::new(x, y)))
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{} at ({},{})", self.width(), self.height(), self.left, self.top)
    }
}

/// An index into a world's locations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocationId(pub u16);

impl LocationId {
    /// The location with the empty name, which every world has and nobody is in.
    pub(crate) const NOWHERE: Self = Self(0);

    pub fn at(self, cell: Cell) -> Place {
        Place { location: self, cell }
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A cell of a location.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub location: LocationId,
    pub cell: Cell,
}

impl From<Place> for Spot {
    fn from(place: Place) -> Self {
        Self { map: place.location.0, x: place.cell.x, y: place.cell.y }
    }
}

impl From<Spot> for Place {
    fn from(spot: Spot) -> Self {
        LocationId(spot.map).at(Cell::new(spot.x, spot.y))
    }
}

impl Part for Place {
    fn append_to(self, phrase: &mut Phrase) {
        Spot::from(self).append_to(phrase);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distance_rounds_to_the_nearest_whole_number() {
        let distances = [(0, 0), (1, 1), (2, 1), (2, 2), (3, 2), (4, 4)]
            .map(|(x, y)| Cell::default().distance_to(Cell::new(x, y)));
        assert_eq!(distances, [0, 1, 2, 3, 4, 6]);
    }

    #[test]
    fn a_rectangle_excludes_its_right_and_bottom_edges() {
        let rect = Rect::sized(1, 1, 3, 2);
        assert!(rect.contains(Cell::new(3, 2)));
        assert!(!rect.contains(Cell::new(4, 2)) && !rect.contains(Cell::new(3, 3)));
        assert_eq!(rect.centre(), Cell::new(2, 2));
    }

    #[test]
    fn extreme_coordinates_do_not_overflow() {
        let inverted = Rect { left: i32::MAX, top: i32::MAX, right: i32::MIN, bottom: i32::MAX };
        assert!(!inverted.contains(inverted.centre()));
        assert!(Cell::new(i32::MIN, i32::MIN).distance_to(Cell::new(i32::MAX, i32::MAX)) > 0);
    }
}
