//! The later search: the cheapest route, found by A*.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{NoRoute, Scratch};
use crate::sim::{Cell, Grid, Ground};

const STEP: u32 = 10;
const DIAGONAL_EXTRA: u32 = 4;
const THROUGH_DOOR: u32 = 20;
const THROUGH_FRIEND: u32 = 30;
const MOST_CELLS: usize = 4000;

/// What the ground costs one creature.
pub(super) struct Costs<'a> {
    pub grid: &'a Grid,
    pub walls: Ground,
    pub holds_friend: &'a dyn Fn(Cell) -> bool,
}

/// Visits the cells of the way to `target`, nearest first.
pub(super) fn search(
    costs: &Costs,
    scratch: &mut Scratch,
    [mover, target]: [Cell; 2],
    visit: &mut dyn FnMut(Cell),
) -> Result<(), NoRoute> {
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

/// The way to whichever wanted cell is cheapest to reach, however far.
pub(super) fn nearest(
    costs: &Costs,
    scratch: &mut Scratch,
    mover: Cell,
    is_wanted: impl Fn(Cell) -> bool,
) -> Option<Vec<Cell>> {
    find(costs, scratch, mover, (|cell| cell != mover && is_wanted(cell), |_| 0), usize::MAX).ok()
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
    let mut open = BinaryHeap::from([(Reverse(estimate(mover)), 0, mover, start)]);
    let mut expanded = 0;
    while let Some((_, cost, cell, index)) = open.pop() {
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
        expanded += 1;
        if expanded > most_cells {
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
                open.push((Reverse(cost + estimate(next)), cost, next, index));
            }
        }
    }
    Err(NoRoute::Blocked)
}
