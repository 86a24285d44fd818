//! The `wiki` search: the cheapest route, found by A*.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{NoRoute, Scratch};
use crate::sim::{Cell, Grid, Ground};

const STEP: u32 = 10;
const DIAGONAL_EXTRA: u32 = 4;
const THROUGH_DOOR: u32 = 20;
const THROUGH_FRIEND: u32 = 30;
const MOST_CELLS: usize = 4000;

pub(super) fn search(
    grid: &Grid,
    walls: Ground,
    holds_friend: &dyn Fn(Cell) -> bool,
    scratch: &mut Scratch,
    [mover, target]: [Cell; 2],
    visit: &mut dyn FnMut(Cell),
) -> Result<(), NoRoute> {
    // A blocked goal is served by any neighbour.
    let slack = u32::from(grid.at(target).intersects(walls | Ground::OCCUPIED));
    let estimate = |cell: Cell| {
        let [dx, dy] = [cell.x.abs_diff(target.x), cell.y.abs_diff(target.y)]
            .map(|it| it.saturating_sub(slack));
        STEP * dx.max(dy) + DIAGONAL_EXTRA * dx.min(dy)
    };
    scratch.begin(grid.cell_count());
    let start = grid.index(mover).ok_or(NoRoute::Blocked)?;
    scratch.mark(start, mover, 0);
    let mut open = BinaryHeap::from([(Reverse(estimate(mover)), 0, mover, start)]);
    let mut expanded = 0;
    while let Some((_, cost, cell, index)) = open.pop() {
        if cost > scratch.reached[index].1 {
            continue;
        }
        if cell.steps_to(target) <= slack {
            let back =
                std::iter::successors(Some(cell), |&it| Some(scratch.reached[grid.index(it)?].0));
            back.take_while(|&it| it != mover)
                .collect::<Vec<_>>()
                .into_iter()
                .rev()
                .for_each(visit);
            return Ok(());
        }
        expanded += 1;
        if expanded > MOST_CELLS {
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
