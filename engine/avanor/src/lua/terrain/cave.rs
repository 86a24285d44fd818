//! Round hollows, each overlapping the last.

use watchpost_core::rng::Rng;

use super::{Plan, inset};
use crate::sim::{Cell, Rect, TileId};

#[derive(Clone, Copy, Debug)]
pub struct Cave {
    pub wall: TileId,
    pub floor: TileId,
    pub blobs: i32,
    pub radius: i32,
}

impl Cave {
    pub fn dig(self, bounds: Rect, rng: &mut Rng) -> Plan {
        let (mut plan, inside) = (Plan::filled(bounds, self.wall), inset(bounds, 1));
        let anywhere = |rng: &mut Rng| {
            Cell::new(rng.between(1, inside.right - 1), rng.between(1, inside.bottom - 1))
        };
        let (mut centre, mut goal) = (anywhere(rng), anywhere(rng));
        for _ in 0..self.blobs {
            let radius = rng.between(1, self.radius.max(1));
            let around = inset(Rect::sized(centre.x, centre.y, 1, 1), -radius).intersection(inside);
            for cell in around.cells().filter(|cell| cell.distance_to(centre) <= radius.into()) {
                plan.set(cell, self.floor);
            }
            // Drifting toward far goals spreads the cave over the map.
            for _ in 0..radius {
                let stray = (rng.between(-1, 1), rng.between(-1, 1));
                let next =
                    centre.offset(if rng.chance(1, 3) { stray } else { centre.direction_to(goal) });
                if inside.contains(next) {
                    centre = next;
                    plan.set(centre, self.floor);
                }
                if centre == goal {
                    goal = anywhere(rng);
                }
            }
        }
        plan
    }
}
