//! Ways from one cell to another, in which each cell touches the last.

use watchpost_core::rng::Rng;

use crate::sim::{Cell, Rect};

const CELLS_PER_BEND: i32 = 5;

/// Strays from the straight line, more so for a greater `wander`. It is empty unless both ends
/// are `inside`, which it never leaves.
pub(crate) fn winding(
    start: Cell,
    end: Cell,
    wander: i32,
    inside: Rect,
    rng: &mut Rng,
) -> Vec<Cell> {
    if !inside.contains(start) || !inside.contains(end) {
        return Vec::new();
    }
    let stretches = (start.steps_to(end).cast_signed() / CELLS_PER_BEND).max(1);
    let is_level = start.x.abs_diff(end.x) >= start.y.abs_diff(end.y);
    let mut road = vec![start];
    let mut from = start;
    let mut stray = 0;
    for stretch in 1..=stretches {
        // It has to be back on the line by the end.
        let farthest = (wander.max(0).isqrt() * 2 / 3).min(2 * (stretches - stretch));
        stray = (stray + rng.between(-2, 2)).clamp(-farthest, farthest);
        let bend = part_way(start, end, stretch, stretches).offset(if is_level {
            (0, stray)
        } else {
            (stray, 0)
        });
        let bend = Cell::new(
            bend.x.clamp(inside.left, inside.right - 1),
            bend.y.clamp(inside.top, inside.bottom - 1),
        );
        let steps = from.steps_to(bend).cast_signed();
        road.extend((1..=steps).map(|step| part_way(from, bend, step, steps)));
        from = bend;
    }
    without_corners(&road)
}

fn part_way(start: Cell, end: Cell, part: i32, whole: i32) -> Cell {
    let along = |from: i32, to: i32| from + (2 * (to - from) * part + whole).div_euclid(2 * whole);
    Cell::new(along(start.x, end.x), along(start.y, end.y))
}

/// Straight runs, every step of which is toward the end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Zigzag {
    /// The chance that a run ends at any cell, and that the next may be diagonal.
    pub turn_percent: i32,
    pub diagonal_percent: i32,
}

impl Zigzag {
    pub(crate) fn lay(self, start: Cell, end: Cell, rng: &mut Rng) -> Vec<Cell> {
        let mut road = vec![start];
        let mut cell = start;
        let mut run = None;
        while cell != end {
            let (dx, dy) = cell.direction_to(end);
            let goes_on = |&(x, y): &(i32, i32)| {
                [0, dx].contains(&x)
                    && [0, dy].contains(&y)
                    && !rng.chance(self.turn_percent.into(), 100)
            };
            let step = run.filter(goes_on).unwrap_or_else(|| self.turn(cell, end, rng));
            run = Some(step);
            cell = cell.offset(step);
            road.push(cell);
        }
        road
    }

    /// The axis with farther to go is the likelier.
    fn turn(self, cell: Cell, end: Cell, rng: &mut Rng) -> (i32, i32) {
        let (dx, dy) = cell.direction_to(end);
        let across = i64::from(cell.x.abs_diff(end.x));
        let down = i64::from(cell.y.abs_diff(end.y));
        if rng.chance(self.diagonal_percent.into(), 100)
            && rng.chance(across.min(down), across.max(down))
        {
            (dx, dy)
        } else if rng.chance(across, across + down) {
            (dx, 0)
        } else {
            (0, dy)
        }
    }
}

/// Leaves out each cell whose neighbours on the road touch each other.
pub(crate) fn without_corners(road: &[Cell]) -> Vec<Cell> {
    let mut kept: Vec<Cell> = Vec::new();
    for &cell in road {
        if kept.iter().nth_back(1).is_some_and(|before| before.steps_to(cell) == 1) {
            kept.pop();
        }
        kept.push(cell);
    }
    kept
}
