//! The parts into which walls and shut doors divide a location.

use std::collections::BTreeSet;

use crate::sim::{Cell, Ground, LocationId, Place, World};

pub(super) struct Rooms {
    /// Each cell has an index into `all`.
    labels: Vec<Option<usize>>,
    pub all: Vec<Room>,
    pub floor: usize,
}

#[derive(Default)]
pub(super) struct Room {
    pub cells: usize,
    pub doors: BTreeSet<Cell>,
}

impl Rooms {
    pub(super) fn of(world: &World, location: LocationId) -> Self {
        let grid = world.grid(location);
        let (mut labels, mut rooms) = (vec![None; grid.cell_count()], Vec::new());
        for first in world[location].window().cells() {
            let (mut room, mut open) = (Room::default(), vec![first]);
            while let Some(cell) = open.pop() {
                let Some(index) = grid.index(cell).filter(|&index| labels[index].is_none()) else {
                    continue;
                };
                if grid.at(cell).contains(Ground::SHUT_DOOR) {
                    room.doors.insert(cell);
                } else if !grid.at(cell).contains(Ground::UNWALKABLE) {
                    labels[index] = Some(rooms.len());
                    room.cells += 1;
                    open.extend(cell.neighbours());
                }
            }
            if room.cells > 0 {
                rooms.push(room);
            }
        }
        Self { labels, floor: rooms.iter().map(|room| room.cells).sum(), all: rooms }
    }

    pub(super) fn label(&self, world: &World, place: Place) -> Option<usize> {
        self.labels[world.grid(place.location).index(place.cell)?]
    }
}
