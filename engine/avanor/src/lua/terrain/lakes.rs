//! Water on the lowest parts of a floor, which never cuts it in two.

use watchpost_core::rng::Rng;

use super::{Floor, Plan, noise, regions};
use crate::sim::TileId;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Water {
    pub tile: TileId,
    pub is_walkable: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lakes {
    pub shallow: Water,
    pub deep: Water,
    /// The floor that is under water, and the water that is deep.
    pub flooded_percent: i32,
    pub deep_percent: i32,
    /// About how many cells across a lake is.
    pub grain: i32,
}

impl Lakes {
    pub(crate) fn flood(&self, plan: &mut Plan, floor: &Floor, rng: &mut Rng) {
        let heights = noise::hills(floor.bounds(), self.grain, rng);
        let mut lowest: Vec<_> = floor.cells().collect();
        lowest.sort_by_key(|&cell| heights.get(cell));
        let share = |count: usize, percent: i32| count * percent.unsigned_abs() as usize / 100;
        lowest.truncate(share(lowest.len(), self.flooded_percent));
        let deep_count = share(lowest.len(), self.deep_percent);
        let flooded = lowest
            .iter()
            .enumerate()
            .map(|(rank, &cell)| (cell, if rank < deep_count { self.deep } else { self.shallow }));

        let mut walkable = floor.clone();
        flooded.clone().for_each(|(cell, water)| walkable.set(cell, water.is_walkable));
        regions::join(&mut walkable, |cell| floor.has(cell));
        for (cell, water) in flooded {
            // Where a way had to be kept through it, the water is no deeper than can be waded.
            if water.is_walkable || !walkable.has(cell) {
                plan.tiles.set(cell, water.tile);
            } else if self.shallow.is_walkable {
                plan.tiles.set(cell, self.shallow.tile);
            }
        }
    }
}
