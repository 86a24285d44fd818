//! Round hollows, scattered until they happen to connect.

use watchpost_core::rng::Rng;

use super::{Floor, attempts, inset, regions};
use crate::sim::{Cell, Rect};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cave {
    pub blobs: i32,
    pub radius: i32,
}

impl Cave {
    /// About how many cells one scattering writes.
    pub(crate) fn work(self) -> i64 {
        i64::from(self.blobs) * i64::from(2 * self.radius + 1).pow(2)
    }

    pub(crate) fn dig(self, bounds: Rect, rng: &mut Rng) -> Floor {
        let mut floor = self.scatter(bounds, rng);
        for _ in 1..attempts(bounds, self.work()) {
            if regions::is_connected(&floor) {
                break;
            }
            floor = self.scatter(bounds, rng);
        }
        regions::join(&mut floor, |_| true);
        floor
    }

    fn scatter(self, bounds: Rect, rng: &mut Rng) -> Floor {
        let reach = self.radius - 1;
        let blob: Vec<_> = inset(Rect::sized(0, 0, 1, 1), -reach)
            .cells()
            .filter(|cell| cell.x.pow(2) + cell.y.pow(2) <= reach.pow(2))
            .collect();
        let mut floor = Floor::filled(bounds, false);
        for _ in 0..self.blobs {
            // The game's margins are not the same on all sides.
            let centre = Cell::new(
                rng.between(1, bounds.width() - 2 * self.radius - 1),
                rng.between(1, bounds.height() - 2 * self.radius + 1),
            );
            for part in &blob {
                floor.dig(centre.offset((part.x, part.y)));
            }
        }
        floor
    }
}
