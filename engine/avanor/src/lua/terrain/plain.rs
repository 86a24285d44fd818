//! Wooded ground inside a ring of slopes that rise toward the edge.

use watchpost_core::rng::Rng;

use super::{CellMap, Plan};
use crate::sim::{Rect, TileId};

#[derive(Clone, Debug)]
pub(crate) struct Plain {
    pub ground: TileId,
    pub cover: TileId,
    /// Lowest first.
    pub slopes: Vec<TileId>,
    pub cover_odds: i32,
    pub border_depth: i32,
    pub erosion: i32,
}

impl Plain {
    pub(crate) fn grow(&self, bounds: Rect, rng: &mut Rng) -> Plan {
        let mut ridge = |length: i32| -> Vec<i32> {
            let mut depth = self.border_depth;
            let wander = |_| {
                depth = (depth + rng.between(-1, 1))
                    .min(self.border_depth + self.erosion)
                    .max(self.border_depth - self.erosion)
                    .max(1);
                depth
            };
            (0..length).map(wander).collect()
        };
        let [north, south, west, east] =
            [bounds.right, bounds.right, bounds.bottom, bounds.bottom].map(&mut ridge);
        let mut tiles = CellMap::filled(bounds, self.ground);
        for cell in bounds.cells() {
            let (x, y) = (cell.x.unsigned_abs() as usize, cell.y.unsigned_abs() as usize);
            let edges = [
                (cell.y, north[x]),
                (bounds.bottom - 1 - cell.y, south[x]),
                (cell.x, west[y]),
                (bounds.right - 1 - cell.x, east[y]),
            ];
            let steps_down = edges
                .iter()
                .filter(|(distance, depth)| distance < depth)
                .map(|&(distance, depth)| {
                    distance.unsigned_abs() as usize * self.slopes.len()
                        / depth.unsigned_abs() as usize
                })
                .min();
            match steps_down.and_then(|steps| self.slopes.iter().rev().nth(steps)) {
                Some(&slope) => tiles.set(cell, slope),
                None if self.cover_odds > 0 && rng.chance(1, self.cover_odds.into()) => {
                    tiles.set(cell, self.cover);
                }
                None => {}
            }
        }
        tiles.into()
    }
}
