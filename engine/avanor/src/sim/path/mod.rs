//! Heading somewhere: the next step toward a cell, and the stairs toward another location.

mod cheapest;
mod flood;
mod regions;
mod stairs;
#[cfg(test)]
mod tests;

pub(super) use regions::{LazyRegions, Regions};
pub(super) use stairs::StairMap;

use super::{AiFlags, Cell, Creature, CreatureId, Ground, Place, Switch, World};

/// Neither search looks farther than this along an axis.
pub(super) const FARTHEST: u32 = 200;

/// Says whether the first creature takes the second for an enemy. A route goes through an enemy
/// as through a free cell, and shuns anyone else.
pub(super) type EnemyTest<'a> = &'a dyn Fn(&World, &Creature, &Creature) -> bool;

/// The test that asks no script.
pub(super) const STANDARD_TEST: EnemyTest<'static> =
    &|world, creature, other| world.hostility(creature, other).is_enemy();

/// Why a creature has no way to its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoRoute {
    /// The search tried every cell that it could reach.
    Blocked,
    /// The search reached its limit.
    TooFar,
    /// The goal is in another location, and the creature lacks `FIND_WAY`.
    CannotFindWay,
    /// No chain of stairs leads to the goal's location.
    NoStairs,
}

impl NoRoute {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Blocked => "every way there is blocked",
            Self::TooFar => "the path search gave up before it found a way",
            Self::CannotFindWay => "that is in another location, and it lacks FIND_WAY",
            Self::NoStairs => "no chain of stairs leads there",
        }
    }
}

/// The way that a creature would go, within its present location.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The cells run from its next step to the goal, or to the stairs that lead on.
    pub cells: Vec<Cell>,
}

/// Memory that searches reuse. It is not state, so a copy starts empty.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// A cell belongs to the present search when its stamp is `stamp`.
    stamps: Vec<u32>,
    stamp: u32,
    /// Each stamped cell has the cell that it was reached from, and the cost.
    reached: Vec<(Cell, u32)>,
    queue: Vec<Cell>,
    open: std::collections::BinaryHeap<cheapest::Candidate>,
    /// How many cells the latest search for the cheapest route tried.
    cells_searched: usize,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Scratch {
    fn begin(&mut self, cells: usize) {
        if self.stamp == u32::MAX {
            *self = Self::default();
        }
        self.stamp += 1;
        self.queue.clear();
        if self.stamps.len() < cells {
            self.stamps.resize(cells, 0);
            self.reached.resize(cells, (Cell::default(), 0));
        }
    }

    #[inline]
    fn has(&self, index: usize) -> bool {
        self.stamps[index] == self.stamp
    }

    #[inline]
    fn mark(&mut self, index: usize, from: Cell, cost: u32) {
        self.stamps[index] = self.stamp;
        self.reached[index] = (from, cost);
    }
}

impl World {
    pub(crate) fn opens_doors(&self, creature: &Creature) -> bool {
        self.rules.has(Switch::OpenDoors) && creature.gear.has_hand()
    }

    /// The cell of the creature's own location to make for: the goal, or the stairs toward it.
    /// The game takes a goal in a location that does not exist to be in this one.
    pub(crate) fn waypoint(&self, creature: &Creature, goal: Place) -> Result<Cell, NoRoute> {
        let here = creature.place.location;
        if goal.location == here || !self[goal.location].exists() {
            Ok(goal.cell)
        } else if creature.mind.has(AiFlags::FIND_WAY) {
            self.stairs_toward(here, goal.location).ok_or(NoRoute::NoStairs)
        } else {
            Err(NoRoute::CannotFindWay)
        }
    }

    /// The whole way that the creature would take: the one that it keeps, or else a new one.
    pub fn route(&self, creature: &Creature, goal: Place) -> Result<Route, NoRoute> {
        match self.kept_way(creature, self.waypoint(creature, goal)?) {
            Some(cells) => Ok(Route { cells: cells.collect() }),
            None => self.fresh_route(creature, goal),
        }
    }

    /// The whole way that a search would find now.
    pub(crate) fn fresh_route(&self, creature: &Creature, goal: Place) -> Result<Route, NoRoute> {
        let (target, mut cells) = (self.waypoint(creature, goal)?, Vec::new());
        let scratch = &mut Scratch::default();
        self.search(scratch, creature, target, STANDARD_TEST, &mut |cell| cells.push(cell))?;
        Ok(Route { cells })
    }

    /// What is left of the route that it keeps, if that leads to `target` and its next step is
    /// open. A creature on that cell does not close it.
    pub(super) fn kept_way<'a>(
        &self,
        creature: &'a Creature,
        target: Cell,
    ) -> Option<impl Iterator<Item = Cell> + use<'a>> {
        let here = creature.place;
        let route = creature.mind.route.as_ref()?;
        if !self.rules.has(Switch::KeptRoute) || route.goal != here.location.at(target) {
            return None;
        }
        let ahead = route.cells.iter().copied().skip_while(move |&cell| cell == here.cell);
        let next = ahead.clone().next()?;
        let is_blocked = self.ground(here.location.at(next)).intersects(self.walls_for(creature));
        (next.steps_to(here.cell) == 1 && !is_blocked).then_some(ahead)
    }

    pub(super) fn next_step(
        &mut self,
        creature: CreatureId,
        target: Cell,
        is_enemy: EnemyTest,
    ) -> Result<Cell, NoRoute> {
        let mut first = None;
        self.visit_way(creature, target, is_enemy, &mut |cell| first = first.or(Some(cell)))?;
        Ok(first.unwrap_or(target))
    }

    /// Searches for the way to `target`, and visits its cells, nearest first.
    pub(super) fn visit_way(
        &mut self,
        creature: CreatureId,
        target: Cell,
        is_enemy: EnemyTest,
        visit: &mut dyn FnMut(Cell),
    ) -> Result<(), NoRoute> {
        let mut scratch = std::mem::take(&mut self.scratch);
        let found = self.search(&mut scratch, &self[creature], target, is_enemy, visit);
        let cells_searched = std::mem::take(&mut scratch.cells_searched);
        self.scratch = scratch;
        if found.is_err() && cells_searched > 0 {
            let (location, walls) =
                (self[creature].place.location, self.walls_for(&self[creature]));
            self.grid_mut(location).note_failed_search(walls, cells_searched);
        }
        found
    }

    /// The way to the cell of its own location that is cheapest to reach, of those that are wanted.
    pub(super) fn way_to_nearest(
        &mut self,
        creature: CreatureId,
        walls: Ground,
        is_enemy: EnemyTest,
        is_wanted: impl Fn(&Self, Cell) -> bool,
    ) -> Option<Vec<Cell>> {
        let most_cells =
            if self.rules.has(Switch::ExploreLimit) { cheapest::MOST_CELLS } else { usize::MAX };
        let mut scratch = std::mem::take(&mut self.scratch);
        let creature = &self[creature];
        let way = self.with_costs(creature, walls, is_enemy, |costs| {
            cheapest::nearest(costs, &mut scratch, creature.place.cell, most_cells, |cell| {
                is_wanted(self, cell)
            })
        });
        self.scratch = scratch;
        way
    }

    pub(super) fn walls_for(&self, creature: &Creature) -> Ground {
        if self.opens_doors(creature) {
            Ground::UNWALKABLE
        } else {
            Ground::UNWALKABLE | Ground::SHUT_DOOR
        }
    }

    fn with_costs<R>(
        &self,
        creature: &Creature,
        walls: Ground,
        is_enemy: EnemyTest,
        search: impl FnOnce(&cheapest::Costs) -> R,
    ) -> R {
        let location = creature.place.location;
        let holds_friend = |cell| {
            self.creature_at(location.at(cell))
                .is_some_and(|other| !is_enemy(self, creature, other))
        };
        search(&cheapest::Costs { grid: self.grid(location), walls, holds_friend: &holds_friend })
    }

    /// Visits the cells of the way to `target`, nearest first.
    fn search(
        &self,
        scratch: &mut Scratch,
        creature: &Creature,
        target: Cell,
        is_enemy: EnemyTest,
        visit: &mut dyn FnMut(Cell),
    ) -> Result<(), NoRoute> {
        let Place { location, cell: mover } = creature.place;
        match mover.steps_to(target) {
            0 | 1 => visit(target),
            steps if steps > FARTHEST => return Err(NoRoute::TooFar),
            _ if self.rules.has(Switch::CheapestRoute) => {
                self.with_costs(creature, self.walls_for(creature), is_enemy, |costs| {
                    cheapest::search(costs, scratch, [mover, target], visit)
                })?;
            }
            _ => flood::search(
                self.grid(location),
                self.walls_for(creature) | Ground::OCCUPIED,
                scratch,
                [mover, target],
                visit,
            )?,
        }
        Ok(())
    }
}
