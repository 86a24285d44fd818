//! The later search: the cheapest route, found by A*.

use super::{NoRoute, Scratch};
use crate::sim::{Cell, Grid, Ground};

const STEP: u32 = 10;
const DIAGONAL_EXTRA: u32 = 4;
const THROUGH_DOOR: u32 = 20;
const THROUGH_FRIEND: u32 = 30;
pub(super) const MOST_CELLS: usize = 4000;

/// What the ground costs one creature.
pub(super) struct Costs<'a> {
    pub grid: &'a Grid,
    pub walls: Ground,
    pub holds_friend: &'a dyn Fn(Cell) -> bool,
}

/// A cell that waits to be tried. The greatest goes first: the one with the least estimated total,
/// then the greatest cost so far, then the greatest cell. One number compares faster than a tuple.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate(u128);

impl Candidate {
    /// The cell must be on a map.
    #[inline]
    fn new(total: u32, cost: u32, cell: Cell) -> Self {
        let parts = [!total, cost, cell.x.cast_unsigned(), cell.y.cast_unsigned()];
        Self(parts.into_iter().fold(0, |packed, part| packed << 32 | u128::from(part)))
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "each part was 32 bits")]
    fn cost_and_cell(self) -> (u32, Cell) {
        ((self.0 >> 64) as u32, Cell::new((self.0 >> 32) as i32, self.0 as i32))
    }
}

/// Visits the cells of the way to `target`, nearest first.
pub(super) fn search(
    costs: &Costs,
    scratch: &mut Scratch,
    [mover, target]: [Cell; 2],
    visit: &mut dyn FnMut(Cell),
) -> Result<(), NoRoute> {
    let regions = costs.grid.regions(costs.walls);
    // The search would try every cell that the mover can reach, or as many as it may.
    match regions.and_then(|regions| regions.size_if_cut_off(costs.grid, mover, target)) {
        Some(0..=MOST_CELLS) => return Err(NoRoute::Blocked),
        Some(_) => return Err(NoRoute::TooFar),
        None => {}
    }
    // A blocked goal is served by any neighbour.
    let slack = u32::from(costs.grid.at(target).intersects(costs.walls | Ground::OCCUPIED));
    let estimate = |cell: Cell| {
        let [dx, dy] = [cell.x.abs_diff(target.x), cell.y.abs_diff(target.y)]
            .map(|span| span.saturating_sub(slack));
        STEP * dx.max(dy) + DIAGONAL_EXTRA * dx.min(dy)
    };
    let is_goal = |cell: Cell| cell.steps_to(target) <= slack;
    find(costs, scratch, mover, (is_goal, estimate), MOST_CELLS)
        .map(|way| way.into_iter().for_each(visit))
}

/// The way to whichever wanted cell is cheapest to reach, among the `most_cells` cheapest.
pub(super) fn nearest(
    costs: &Costs,
    scratch: &mut Scratch,
    mover: Cell,
    most_cells: usize,
    is_wanted: impl Fn(Cell) -> bool,
) -> Option<Vec<Cell>> {
    find(costs, scratch, mover, (|cell| cell != mover && is_wanted(cell), |_| 0), most_cells).ok()
}

fn find(
    &Costs { grid, walls, holds_friend }: &Costs,
    scratch: &mut Scratch,
    mover: Cell,
    (is_goal, estimate): (impl Fn(Cell) -> bool, impl Fn(Cell) -> u32),
    most_cells: usize,
) -> Result<Vec<Cell>, NoRoute> {
    scratch.begin(grid.cell_count());
    let start = grid.index(mover).ok_or(NoRoute::Blocked)?;
    scratch.mark(start, mover, 0);
    scratch.open.clear();
    scratch.open.push(Candidate::new(estimate(mover), 0, mover));
    scratch.cells_searched = 0;
    while let Some((cost, cell)) = scratch.open.pop().map(Candidate::cost_and_cell) {
        let index = grid.index(cell).ok_or(NoRoute::Blocked)?;
        if cost > scratch.reached[index].1 {
            continue;
        }
        if is_goal(cell) {
            let back =
                std::iter::successors(Some(cell), |&it| Some(scratch.reached[grid.index(it)?].0));
            let mut way: Vec<_> = back.take_while(|&cell| cell != mover).collect();
            way.reverse();
            return Ok(way);
        }
        scratch.cells_searched += 1;
        if scratch.cells_searched > most_cells {
            return Err(NoRoute::TooFar);
        }
        for next in cell.neighbours() {
            let ground = grid.at(next);
            let Some(index) = grid.index(next).filter(|_| !ground.intersects(walls)) else {
                continue;
            };
            let entry = match ground {
                _ if ground.contains(Ground::OCCUPIED) && holds_friend(next) => THROUGH_FRIEND,
                _ if ground.contains(Ground::SHUT_DOOR) => THROUGH_DOOR,
                _ => STEP,
            };
            let cost = cost
                + entry
                + if next.x != cell.x && next.y != cell.y { DIAGONAL_EXTRA } else { 0 };
            if !scratch.has(index) || cost < scratch.reached[index].1 {
                scratch.mark(index, cell, cost);
                scratch.open.push(Candidate::new(cost + estimate(next), cost, next));
            }
        }
    }
    Err(NoRoute::Blocked)
}
