//! The `v85` search: rings spread from the target until one touches the mover.

use super::{NoRoute, Scratch};
use crate::sim::{Cell, Grid, Ground, Rect};

const RINGS: u32 = 200;

pub(super) fn search(
    grid: &Grid,
    walls: Ground,
    scratch: &mut Scratch,
    [mover, target]: [Cell; 2],
    visit: &mut dyn FnMut(Cell),
) -> Result<(), NoRoute> {
    // The game searches a 200-cell square, a little off the midpoint of the two.
    let middle = Cell::new(mover.x.midpoint(target.x), mover.y.midpoint(target.y));
    let window = Rect::sized(middle.x - 98, middle.y - 98, 200, 200);
    let mut flood = Flood { grid, walls, window, scratch, mover, target };
    if !window.contains(mover) {
        return Err(NoRoute::TooFar);
    }
    let mut cell = match flood.shortcut() {
        Some(step) => step,
        None if flood.is_walled_in() => return Err(NoRoute::Blocked),
        None => flood.spread()?,
    };
    while let Some(index) = grid.index(cell).filter(|_| cell != target) {
        visit(cell);
        cell = flood.scratch.reached[index].0;
    }
    visit(target);
    Ok(())
}

struct Flood<'a> {
    grid: &'a Grid,
    walls: Ground,
    window: Rect,
    scratch: &'a mut Scratch,
    mover: Cell,
    target: Cell,
}

impl Flood<'_> {
    fn begin(&mut self, start: Cell) {
        self.scratch.begin(self.grid.cell_count());
        if let Some(index) = self.grid.index(start) {
            self.scratch.mark(index, start, 0);
        }
    }

    /// Marks `cell` as reached, if it is open and new.
    #[inline]
    fn enter(&mut self, cell: Cell, from: Cell) -> bool {
        let Some(index) = self.grid.index(cell) else { return false };
        let open = !self.scratch.has(index)
            && !self.grid.at(cell).intersects(self.walls)
            && self.window.contains(cell);
        if open {
            self.scratch.mark(index, from, 0);
        }
        open
    }

    /// The flood arrives by whichever shortest path comes first in direction order. Where a path
    /// with no detour exists, a depth-first walk in that order finds the same one far sooner.
    fn shortcut(&mut self) -> Option<Cell> {
        self.begin(self.target);
        self.descend(self.target)
    }

    fn descend(&mut self, cell: Cell) -> Option<Cell> {
        let left = cell.steps_to(self.mover);
        if left == 1 {
            return Some(cell);
        }
        cell.neighbours().find_map(|next| {
            (next.steps_to(self.mover) < left && self.enter(next, cell))
                .then(|| self.descend(next))?
        })
    }

    /// Spares a flood of the whole map when the mover is shut in a small room.
    fn is_walled_in(&mut self) -> bool {
        const SMALL_ROOM: usize = 48;
        self.begin(self.mover);
        self.scratch.queue.push(self.mover);
        for next in 0..SMALL_ROOM {
            let Some(&cell) = self.scratch.queue.get(next) else { return true };
            if cell.steps_to(self.target) <= 1 {
                break;
            }
            self.enqueue_around(cell);
        }
        false
    }

    #[inline]
    fn enqueue_around(&mut self, cell: Cell) {
        for next in cell.neighbours() {
            if self.enter(next, cell) {
                self.scratch.queue.push(next);
            }
        }
    }

    fn spread(&mut self) -> Result<Cell, NoRoute> {
        self.begin(self.target);
        self.scratch.queue.push(self.target);
        let mut ring = 0..1;
        for _ in 0..RINGS {
            for index in ring.clone() {
                let cell = self.scratch.queue[index];
                if cell.steps_to(self.mover) == 1 {
                    return Ok(cell);
                }
                self.enqueue_around(cell);
            }
            ring = ring.end..self.scratch.queue.len();
            if ring.is_empty() {
                return Err(NoRoute::Blocked);
            }
        }
        Err(NoRoute::TooFar)
    }
}

#[cfg(test)]
mod tests {
    use watchpost_core::rng::Rng;

    use super::*;
    use crate::sim::{Room, Rules};

    #[test]
    fn the_shortcuts_never_change_the_answer() {
        let mut rng = Rng::new(1);
        let (mut shortcuts, mut walled_in) = (0, 0);
        for round in 0..400 {
            let mut row = || {
                (0..14)
                    .map(|_| if rng.chance(round % 7, 10) { '#' } else { '.' })
                    .collect::<String>()
            };
            let room = Room::new(Rules::V85, &[(); 10].map(|()| row()).join("\n"));
            let [mover, target] =
                [(); 2].map(|()| Cell::new(rng.between(0, 13), rng.between(0, 9)));
            if mover.steps_to(target) < 2 {
                continue;
            }
            let (grid, window) = (room.world.grid(Room::FIRST), Rect::sized(0, 0, 200, 200));
            let scratch = &mut Scratch::default();
            let mut flood =
                Flood { grid, walls: Ground::OBSTRUCTED, window, scratch, mover, target };
            let plain = flood.spread();
            if let Some(step) = flood.shortcut() {
                shortcuts += 1;
                assert_eq!(plain, Ok(step));
            } else if flood.is_walled_in() {
                walled_in += 1;
                assert_eq!(plain, Err(NoRoute::Blocked));
            }
        }
        assert!(shortcuts > 100 && walled_in > 10, "{shortcuts} {walled_in}");
    }
}
