//! Which stairs lead toward which location.

use std::sync::{Arc, OnceLock};

use crate::sim::{Cell, FeatureKind, LocationId, World};

/// The stairs between a world's locations, as long as none of them changes.
#[derive(Debug)]
pub(crate) struct StairMap {
    /// Each location has its exits, in the order that the game tries them.
    exits: Vec<Vec<(Cell, LocationId)>>,
    /// For each location and goal, this has an index into that location's exits. A row is made when it
    /// is first needed.
    first_exits: Vec<OnceLock<Vec<u32>>>,
}

/// Is past the end of any list of exits.
const NO_EXIT: u32 = u32::MAX;

impl StairMap {
    fn of(world: &World) -> Self {
        let exits_of = |location: LocationId| {
            let exit = |&cell| match world.feature(location.at(cell))?.kind {
                FeatureKind::Stairs { to, .. } => Some((cell, to.location)),
                _ => None,
            };
            world.grid(location).stairs().iter().filter_map(exit).collect()
        };
        let count = world.locations.len();
        Self {
            exits: (0..).map(LocationId).take(count).map(exits_of).collect(),
            first_exits: vec![OnceLock::new(); count],
        }
    }

    /// Finds for each location the first exit of `from` that leads there without coming back.
    fn explore_from(&self, from: LocationId) -> Vec<u32> {
        let mut first_exits = vec![NO_EXIT; self.exits.len()];
        let mut pending = Vec::new();
        for (exit, &(_, start)) in (0..).zip(&self.exits[from.index()]) {
            let mut next = Some(start);
            while let Some(location) = next.take().or_else(|| pending.pop()) {
                if first_exits[location.index()] != NO_EXIT {
                    continue;
                }
                first_exits[location.index()] = exit;
                if location == from {
                    continue;
                }
                for &(_, beyond) in &self.exits[location.index()] {
                    if first_exits[beyond.index()] == NO_EXIT
                        && let Some(other) = next.replace(beyond)
                    {
                        pending.push(other);
                    }
                }
            }
        }
        first_exits
    }
}

impl World {
    /// The first stairs that lead to `goal` by any chain, which need not be the shortest.
    pub(crate) fn stairs_toward(&self, from: LocationId, goal: LocationId) -> Option<Cell> {
        let map = self.stair_map.get_or_init(|| Arc::new(StairMap::of(self)));
        let first_exits = map.first_exits[from.index()].get_or_init(|| map.explore_from(from));
        let (cell, _) = map.exits[from.index()].get(first_exits[goal.index()] as usize)?;
        Some(*cell)
    }
}
