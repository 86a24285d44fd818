//! The cells that can be walked to from some others.

use crate::sim::{Creature, Ground, LocationId, Place, World};

/// What stops one who cannot open a door.
pub(super) const BARRIERS: Ground = Ground::UNWALKABLE.union(Ground::SHUT_DOOR);

pub(super) struct Region<'a> {
    world: &'a World,
    location: LocationId,
    /// The cells are row by row.
    is_inside: Vec<bool>,
}

impl<'a> Region<'a> {
    /// `starts` are all in `location`. Creatures are no barrier, since they move.
    pub(super) fn around(
        world: &'a World,
        location: LocationId,
        starts: &[Place],
        barriers: Ground,
    ) -> Self {
        let grid = world.grid(location);
        let mut is_inside = vec![false; grid.cell_count()];
        let mut waiting: Vec<_> = starts.iter().map(|start| start.cell).collect();
        while let Some(cell) = waiting.pop() {
            if let Some(index) = grid.index(cell)
                && !is_inside[index]
                && !grid.at(cell).intersects(barriers)
            {
                is_inside[index] = true;
                waiting.extend(cell.neighbours());
            }
        }
        Self { world, location, is_inside }
    }

    /// Finds where a creature can go without taking any stairs.
    pub(super) fn of(world: &'a World, creature: &Creature) -> Self {
        let barriers = if world.opens_doors(creature) { Ground::UNWALKABLE } else { BARRIERS };
        Self::around(world, creature.place.location, &[creature.place], barriers)
    }

    pub(super) fn contains(&self, place: Place) -> bool {
        place.location == self.location
            && self.world.grid(self.location).index(place.cell).is_some_and(|at| self.is_inside[at])
    }

    /// Whether the creature starts here, or could under another seed.
    pub(crate) fn may_hold(&self, creature: &Creature) -> bool {
        let spawn = creature.nature.spawn.as_ref();
        self.contains(creature.place)
            || spawn.filter(|spawn| spawn.place.location == self.location).is_some_and(|spawn| {
                let mut cells = spawn.rect.intersection(self.world[self.location].bounds()).cells();
                cells.any(|cell| self.contains(self.location.at(cell)))
            })
    }
}
