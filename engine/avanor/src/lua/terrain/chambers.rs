//! Rounded rooms joined by gaps. They are grown in blocks, which are then scaled up and worn down.

use std::ops::RangeInclusive;

use watchpost_core::rng::Rng;

use super::{Floor, inset, noise, regions, sides};
use crate::sim::{Cell, Rect};

/// With fewer blocks to a side, the map is one open room.
const MIN_BLOCKS: i32 = 5;
const TRIES_PER_ROOM: usize = 500;

#[derive(Clone, Debug)]
pub(crate) struct Chambers {
    pub rooms: RangeInclusive<i32>,
    pub blocks_per_room: RangeInclusive<i32>,
    /// Cells to the side of a block.
    pub scale: i32,
    /// Above 0 rooms grow round, and below it they send out arms.
    pub roundness: i32,
    /// The rooms that are only passages, and how much of a room's size those have.
    pub passage_percent: i32,
    pub passage_size_percent: i32,
    /// The gaps that are opened though there is another way round.
    pub loop_percent: i32,
    /// How much of the walls bulges or is bitten into, and over how many cells at a time.
    pub rough_percent: i32,
    pub rough_grain: i32,
    pub smoothing_passes: i32,
}

impl Chambers {
    pub(crate) fn dig(&self, bounds: Rect, rng: &mut Rng) -> Floor {
        let inside = inset(bounds, 1);
        let scale = self.scale.max(1);
        let grid = Rect::sized(0, 0, inside.width() / scale, inside.height() / scale);
        if grid.width().min(grid.height()) < MIN_BLOCKS {
            return Floor::from_fn(bounds, |cell| inside.contains(cell));
        }
        let blocks = self.lay_out(grid, rng);
        let left = (bounds.width() - grid.width() * scale) / 2;
        let top = (bounds.height() - grid.height() * scale) / 2;
        let mut floor = Floor::from_fn(bounds, |cell| {
            blocks
                .has(Cell::new((cell.x - left).div_euclid(scale), (cell.y - top).div_euclid(scale)))
        });
        if self.rough_percent > 0 {
            floor = self.roughen(&floor, rng);
        }
        for _ in 0..self.smoothing_passes {
            floor = Floor::from_fn(bounds, |cell| {
                floor.has(cell) || (inside.contains(cell) && floor.count_around(cell) >= 5)
            });
        }
        regions::join(&mut floor, |_| true);
        floor
    }

    fn lay_out(&self, grid: Rect, rng: &mut Rng) -> Floor {
        let mut blocks = Floor::filled(grid, false);
        let count = rng.between(*self.rooms.start(), *self.rooms.end()).max(1);
        for index in 0..count {
            let size = rng.between(*self.blocks_per_room.start(), *self.blocks_per_room.end());
            let room = if index < count * self.passage_percent / 100 {
                grow_room(&blocks, size * self.passage_size_percent / 100, -2, rng)
            } else {
                grow_room(&blocks, size, self.roundness, rng)
            };
            for block in room {
                blocks.dig(block);
            }
        }
        regions::join_with_loops(
            &mut blocks,
            |_| true,
            || rng.chance(self.loop_percent.into(), 100),
        );
        blocks
    }

    /// Floor beside a wall closes where the noise is low, and wall beside floor opens where it is high.
    fn roughen(&self, floor: &Floor, rng: &mut Rng) -> Floor {
        let heights = noise::hills(floor.bounds(), self.rough_grain, rng);
        let margin = noise::HIGHEST / 100 * self.rough_percent;
        let rough = Floor::from_fn(floor.bounds(), |cell| {
            let height = heights.get(cell).unwrap_or(0);
            if floor.has(cell) {
                height >= margin || floor.count_around(cell) == 8
            } else {
                height > noise::HIGHEST - margin
                    && floor.inside().contains(cell)
                    && sides(cell).any(|side| floor.has(side))
            }
        });
        if rough.cells().next().is_some() { rough } else { floor.clone() }
    }
}

/// A room that touches none of `others`, even at a corner. It is empty if there is no space.
fn grow_room(others: &Floor, size: i32, roundness: i32, rng: &mut Rng) -> Vec<Cell> {
    let inside = others.inside();
    let is_free = |block: &Cell| {
        inside.contains(*block) && !others.has(*block) && others.count_around(*block) == 0
    };
    let guess = || Cell::new(rng.between(1, inside.right - 1), rng.between(1, inside.bottom - 1));
    let mut next = std::iter::repeat_with(guess).take(TRIES_PER_ROOM).find(is_free);
    let mut room = Vec::new();
    // Each block that could be added, with how many of the room's it touches.
    let mut edge: Vec<(Cell, i32)> = Vec::new();
    for _ in 0..size.max(1) {
        let Some(block) = next else { break };
        edge.retain(|(other, _)| *other != block);
        for side in sides(block).filter(is_free) {
            if !room.contains(&side) && edge.iter().all(|(other, _)| *other != side) {
                let touching = room.iter().map(|own: &Cell| i32::from(own.steps_to(side) == 1));
                edge.push((side, touching.sum()));
            }
        }
        room.push(block);
        for (other, touching) in &mut edge {
            *touching += i32::from(other.steps_to(block) == 1);
        }
        next = pick_block(&edge, roundness, rng);
    }
    room
}

/// A block's weight is how many it touches, to the power of `roundness`.
fn pick_block(edge: &[(Cell, i32)], roundness: i32, rng: &mut Rng) -> Option<Cell> {
    let weight = |touching: i32| {
        let base = if roundness < 0 { 24 / touching } else { touching };
        i64::from(base).pow(roundness.unsigned_abs().min(8))
    };
    let mut ticket = rng.below(edge.iter().map(|&(_, touching)| weight(touching)).sum());
    edge.iter().find_map(|&(block, touching)| {
        ticket -= weight(touching);
        (ticket < 0).then_some(block)
    })
}
