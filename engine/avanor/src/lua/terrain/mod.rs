//! Watchpost's own caves, dungeons and plains: the game's kinds of map, but not its cells.

mod cave;
mod dungeon;
mod plain;

pub use cave::Cave;
pub use dungeon::{Dungeon, Vault};
pub use plain::Plain;

use crate::sim::{Cell, Rect, TileId};

/// A map before it is part of a world.
#[derive(Clone, Debug)]
pub struct Plan {
    pub bounds: Rect,
    /// Row by row.
    pub tiles: Vec<TileId>,
    /// Each with whether it stands open.
    pub doors: Vec<(Cell, bool)>,
    pub traps: Vec<Cell>,
    /// The space left for a hand-drawn room.
    pub vault: Option<Rect>,
}

impl Plan {
    fn filled(bounds: Rect, tile: TileId) -> Self {
        Self {
            bounds,
            tiles: bounds.cells().map(|_| tile).collect(),
            doors: Vec::new(),
            traps: Vec::new(),
            vault: None,
        }
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        usize::try_from(cell.y * self.bounds.right + cell.x)
            .ok()
            .filter(|_| self.bounds.contains(cell))
    }

    fn set(&mut self, cell: Cell, tile: TileId) {
        if let Some(index) = self.index(cell) {
            self.tiles[index] = tile;
        }
    }
}

/// `rect` less a margin on every side; a negative margin widens it.
pub fn inset(rect: Rect, margin: i32) -> Rect {
    Rect {
        left: rect.left.saturating_add(margin),
        top: rect.top.saturating_add(margin),
        right: rect.right.saturating_sub(margin),
        bottom: rect.bottom.saturating_sub(margin),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use watchpost_core::rng::Rng;

    use super::*;

    const WALL: TileId = TileId(0);
    const FLOOR: TileId = TileId(1);
    const BOUNDS: Rect = Rect::sized(0, 0, 80, 20);

    fn dungeon() -> Dungeon {
        Dungeon {
            wall: WALL,
            floor: FLOOR,
            cells_per_room: 200,
            door_odds: 3,
            widths: (4, 10),
            heights: (4, 6),
            exits: (2, 3),
            trap_odds: 10,
            max_traps: 5,
            vault: None,
        }
    }

    fn assert_one_walled_space(plan: &Plan) {
        let mut floor: BTreeSet<_> = plan
            .bounds
            .cells()
            .zip(&plan.tiles)
            .filter(|(_, tile)| **tile == FLOOR)
            .map(|(cell, _)| cell)
            .collect();
        assert!(
            floor.len() > 150 && floor.iter().all(|&cell| inset(plan.bounds, 1).contains(cell))
        );
        let mut frontier = Vec::from_iter(floor.pop_first());
        while let Some(cell) = frontier.pop() {
            frontier.extend(cell.neighbours().filter(|next| floor.remove(next)));
        }
        assert!(floor.is_empty(), "cut off: {floor:?}");
    }

    #[test]
    fn caves_and_dungeons_are_connected_and_closed() {
        for seed in 0..40 {
            let rng = &mut Rng::new(seed);
            assert_one_walled_space(
                &Cave { wall: WALL, floor: FLOOR, blobs: 150, radius: 3 }.dig(BOUNDS, rng),
            );
            assert_one_walled_space(&dungeon().dig(BOUNDS, rng));
        }
    }

    #[test]
    fn a_plain_is_ringed_by_its_highest_slope() {
        let valley = Plain {
            ground: FLOOR,
            cover: TileId(2),
            slopes: vec![TileId(3), WALL],
            cover_odds: 3,
            border_depth: 4,
            erosion: 2,
        };
        let plan = valley.grow(BOUNDS, &mut Rng::new(1));
        assert!(
            BOUNDS
                .cells()
                .zip(&plan.tiles)
                .all(|(cell, &tile)| inset(BOUNDS, 1).contains(cell) || tile == WALL)
        );
        assert!((0..4).all(|tile| plan.tiles.contains(&TileId(tile))));
    }

    #[test]
    fn a_map_too_small_for_its_options_is_still_made() {
        for side in 1..9 {
            let (bounds, rng) = (Rect::sized(0, 0, side, side), &mut Rng::new(1));
            assert_eq!(dungeon().dig(bounds, rng).tiles.len(), bounds.cells().count());
            assert_eq!(
                Cave { wall: WALL, floor: FLOOR, blobs: 9, radius: 20 }.dig(bounds, rng).tiles[0],
                WALL
            );
        }
    }
}
