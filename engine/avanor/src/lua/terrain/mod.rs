//! Watchpost's own maps and roads: the game's kinds, in its proportions, but not its cells.

mod cave;
mod cell_map;
mod chambers;
mod delve;
mod dungeon;
mod lakes;
mod noise;
mod plain;
mod regions;
pub(super) mod roads;
#[cfg(test)]
mod tests;

pub(super) use cave::Cave;
use cell_map::{CellMap, Floor};
pub(super) use chambers::Chambers;
pub(super) use delve::{Chances, Delve, Pull, Store};
pub(super) use dungeon::{Dungeon, Vault};
pub(super) use lakes::{Lakes, Water};
pub(super) use plain::Plain;

use crate::sim::{Cell, Rect, TileId};

/// About how many cells the making of one map may visit.
pub(super) const MAX_WORK: i64 = 50_000_000;

/// A map before it is part of a world.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub tiles: CellMap<TileId>,
    /// Each door comes with whether it stands open.
    pub doors: Vec<(Cell, bool)>,
    pub traps: Vec<Cell>,
    /// The space left for a hand-drawn room.
    pub vault: Option<Rect>,
}

impl From<CellMap<TileId>> for Plan {
    fn from(tiles: CellMap<TileId>) -> Self {
        Self { tiles, doors: Vec::new(), traps: Vec::new(), vault: None }
    }
}

/// What a dug map is made of.
#[derive(Clone, Copy, Debug)]
pub(super) struct Surfaces {
    pub wall: TileId,
    pub floor: TileId,
}

impl Surfaces {
    pub(super) fn cover(self, floor: &Floor) -> Plan {
        let tile = |cell| if floor.has(cell) { self.floor } else { self.wall };
        CellMap::from_fn(floor.bounds(), tile).into()
    }
}

/// `rect` less a margin on every side; a negative margin widens it.
pub(super) fn inset(rect: Rect, margin: i32) -> Rect {
    Rect {
        left: rect.left.saturating_add(margin),
        top: rect.top.saturating_add(margin),
        right: rect.right.saturating_sub(margin),
        bottom: rect.bottom.saturating_sub(margin),
    }
}

fn area(rect: Rect) -> i64 {
    i64::from(rect.width()) * i64::from(rect.height())
}

/// The four cells that share a side with `cell`.
fn sides(cell: Cell) -> impl Iterator<Item = Cell> {
    [(0, 1), (0, -1), (1, 0), (-1, 0)].into_iter().map(move |step| cell.offset(step))
}

/// How often a map that came out badly is made again: the game's 100 times, or fewer if it is costly.
fn attempts(bounds: Rect, work: i64) -> i64 {
    (MAX_WORK / (8 * area(bounds) + work).max(1)).clamp(1, 100)
}
