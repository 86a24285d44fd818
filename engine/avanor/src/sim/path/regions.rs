//! Which cells are walled off from which, so that a search that must fail is not made again.

use std::sync::Arc;

use crate::sim::{Cell, Grid, Ground};

/// A search spends about as long on one cell as numbering spends on this many.
const CELLS_NUMBERED_PER_CELL_SEARCHED: usize = 4;
const WALL: u32 = 0;

/// A grid's cells, numbered alike where one can be walked to from another.
#[derive(Debug)]
pub(crate) struct Regions {
    numbers: Vec<u32>,
    /// A region's number is its index here.
    sizes: Vec<usize>,
}

/// Regions are worked out once failed searches have cost as much, since a door may soon change them.
#[derive(Clone, Debug)]
pub(crate) enum LazyRegions {
    Unknown { cells_searched_in_vain: usize },
    Known(Arc<Regions>),
}

impl Default for LazyRegions {
    fn default() -> Self {
        Self::Unknown { cells_searched_in_vain: 0 }
    }
}

impl LazyRegions {
    pub(crate) fn get(&self) -> Option<&Regions> {
        if let Self::Known(regions) = self { Some(regions) } else { None }
    }

    /// What is known after one more search has failed.
    pub(crate) fn after_failure(&self, grid: &Grid, walls: Ground, cells_searched: usize) -> Self {
        let Self::Unknown { cells_searched_in_vain: before } = self else { return self.clone() };
        let cells_searched_in_vain = before + cells_searched;
        if cells_searched_in_vain * CELLS_NUMBERED_PER_CELL_SEARCHED < grid.cell_count() {
            return Self::Unknown { cells_searched_in_vain };
        }
        Self::Known(Arc::new(Regions::of(grid, walls)))
    }
}

impl Regions {
    pub(crate) fn of(grid: &Grid, walls: Ground) -> Self {
        let (mut numbers, mut sizes) = (vec![WALL; grid.cell_count()], vec![0]);
        let mut pending = Vec::new();
        let mut number = WALL + 1;
        for start in grid.bounds().cells() {
            let mut enter = |cell, pending: &mut Vec<Cell>| {
                if let Some(index) = grid.index(cell)
                    && numbers[index] == WALL
                    && !grid.at(cell).intersects(walls)
                {
                    numbers[index] = number;
                    pending.push(cell);
                }
            };
            enter(start, &mut pending);
            let mut size = 0;
            while let Some(cell) = pending.pop() {
                size += 1;
                cell.neighbours().for_each(|next| enter(next, &mut pending));
            }
            if size > 0 {
                sizes.push(size);
                number += 1;
            }
        }
        Self { numbers, sizes }
    }

    /// How many cells `mover` can reach, if neither `target` nor a cell beside it is among them.
    pub(crate) fn size_if_cut_off(&self, grid: &Grid, mover: Cell, target: Cell) -> Option<usize> {
        let number_at = |cell| grid.index(cell).map_or(WALL, |index| self.numbers[index]);
        // One that stands inside a wall can step into several regions.
        let own = Some(number_at(mover)).filter(|&number| number != WALL)?;
        let is_joined = target.neighbours().chain([target]).any(|cell| number_at(cell) == own);
        (!is_joined).then(|| self.sizes[own as usize])
    }
}
