//! A value for each cell of a map that is being made.

use crate::sim::{Cell, Rect};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CellMap<T> {
    /// Its corner is (0,0).
    bounds: Rect,
    values: Vec<T>,
}

/// Which cells have been dug out.
pub(super) type Floor = CellMap<bool>;

impl<T: Copy> CellMap<T> {
    pub(crate) fn from_fn(bounds: Rect, value: impl FnMut(Cell) -> T) -> Self {
        Self { bounds, values: bounds.cells().map(value).collect() }
    }

    pub(crate) fn filled(bounds: Rect, value: T) -> Self {
        let [width, height] =
            [bounds.width(), bounds.height()].map(|side| usize::try_from(side).unwrap_or(0));
        Self { bounds, values: vec![value; width * height] }
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.bounds
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        if !self.bounds.contains(cell) {
            return None;
        }
        usize::try_from(cell.y * self.bounds.right + cell.x).ok()
    }

    pub(crate) fn get(&self, cell: Cell) -> Option<T> {
        Some(self.values[self.index(cell)?])
    }

    /// Nothing happens off the map.
    pub(crate) fn set(&mut self, cell: Cell, value: T) {
        if let Some(index) = self.index(cell) {
            self.values[index] = value;
        }
    }

    /// Goes through the cells row by row.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (Cell, T)> {
        self.bounds.cells().zip(self.values.iter().copied())
    }
}

impl Floor {
    pub(crate) fn has(&self, cell: Cell) -> bool {
        self.get(cell) == Some(true)
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.entries().filter_map(|(cell, is_floor)| is_floor.then_some(cell))
    }

    /// The cells that may be dug: all but the border.
    pub(crate) fn inside(&self) -> Rect {
        super::inset(self.bounds, 1)
    }

    /// The border stays wall.
    pub(crate) fn dig(&mut self, cell: Cell) {
        if self.inside().contains(cell) {
            self.set(cell, true);
        }
    }

    /// How many of the eight cells around `cell` are floor.
    pub(crate) fn count_around(&self, cell: Cell) -> usize {
        cell.neighbours().filter(|&next| self.has(next)).count()
    }
}
