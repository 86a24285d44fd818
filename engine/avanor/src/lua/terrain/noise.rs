//! A random height for each cell, which changes gently from one to the next.

use watchpost_core::rng::Rng;

use super::CellMap;
use crate::sim::{Cell, Rect};

pub(super) const HIGHEST: i32 = 10_000;

/// Heights from 0 to [`HIGHEST`], in hills about `grain` cells across, with smaller ones on them.
pub(super) fn hills(bounds: Rect, grain: i32, rng: &mut Rng) -> CellMap<i32> {
    let [large, small] =
        [grain.max(2), (grain / 3).max(1)].map(|step| Lattice::new(bounds, step, rng));
    CellMap::from_fn(bounds, |cell| (2 * large.height(cell) + small.height(cell)) / 3)
}

/// Random heights, `step` cells apart.
struct Lattice {
    step: i32,
    heights: CellMap<i32>,
}

impl Lattice {
    fn new(bounds: Rect, step: i32, rng: &mut Rng) -> Self {
        let points = Rect::sized(0, 0, bounds.width() / step + 2, bounds.height() / step + 2);
        Self { step, heights: CellMap::from_fn(points, |_| rng.between(0, HIGHEST)) }
    }

    fn height(&self, cell: Cell) -> i32 {
        let corner = Cell::new(cell.x / self.step, cell.y / self.step);
        let at = |offset| self.heights.get(corner.offset(offset)).unwrap_or(0);
        let blend =
            |from: i32, to: i32, along: i32| from + (to - from) * (along % self.step) / self.step;
        let [top, bottom] = [0, 1].map(|row| blend(at((0, row)), at((1, row)), cell.x));
        blend(top, bottom, cell.y)
    }
}
