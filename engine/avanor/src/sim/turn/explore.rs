//! The explore rung, and the record of what a band of explorers has seen.

use std::sync::Arc;

use watchpost_core::name::Name;

use super::{
    Sim, detail,
    ladder::{skip, take},
};
use crate::sim::{
    Action, AiFlags, Cell, Creature, CreatureId, Ground, Location, Rung, Switch, World,
    path::{EnemyTest, STANDARD_TEST},
};

/// After a search that finds nothing, the rung is passed over this many times.
const PAUSE: u8 = 50;

impl Creature {
    /// A group shares one record.
    fn explorer_key(&self) -> Name {
        if self.nature.group.is_empty() {
            self.id.guid.to_string().into()
        } else {
            self.nature.group.clone()
        }
    }
}

impl Location {
    fn is_unexplored(&self, key: &Name, cell: Cell) -> bool {
        let Some(index) = self.index_of(cell) else { return false };
        let is_marked = |seen: &Vec<u64>| seen[index / 64] >> (index % 64) & 1 == 1;
        self.seen_through(cell).is_none() && !self.explored.get(key).is_some_and(is_marked)
    }
}

impl World {
    /// The share of the walkable cells of its location that it has seen, from 0 to 1.
    pub(crate) fn explored_share(&self, creature: &Creature) -> f64 {
        let (here, key) = (creature.place.location, creature.explorer_key());
        let is_walkable = |&cell: &Cell| !self.ground(here.at(cell)).contains(Ground::UNWALKABLE);
        let walkable: Vec<_> = self[here].window().cells().filter(is_walkable).collect();
        let seen = walkable.iter().filter(|&&cell| !self[here].is_unexplored(&key, cell)).count();
        seen as f64 / walkable.len().max(1) as f64
    }

    /// Whether it has seen every cell that it could go and look at, as `ExplorationDone` judges.
    pub(crate) fn has_explored_all(&mut self, id: CreatureId) -> bool {
        let walls = if self.rules.has(Switch::DoorsEndExploring) {
            Ground::OBSTRUCTED
        } else {
            self.walls_for(&self[id])
        };
        self.way_to_unexplored(id, walls, STANDARD_TEST).is_none()
    }

    /// The way to the nearest cell that it has not seen, if it can reach one.
    fn way_to_unexplored(
        &mut self,
        id: CreatureId,
        walls: Ground,
        is_enemy: EnemyTest,
    ) -> Option<Vec<Cell>> {
        let (here, key) = (self[id].place.location, self[id].explorer_key());
        self.way_to_nearest(id, walls, is_enemy, |world, cell| {
            world[here].is_unexplored(&key, cell)
        })
    }
}

impl Sim<'_> {
    pub(super) fn note_explored(&mut self, id: CreatureId) {
        let creature = &self.world[id];
        if !creature.mind.has(AiFlags::EXPLORER_MOVE) || !self.world.rules.has(Switch::Explore) {
            return;
        }
        let (here, key) = (creature.place.location, creature.explorer_key());
        let (view, location) = (self.world.view(creature), &self.world[here]);
        let new = view.seen_cells().filter(|&cell| location.is_unexplored(&key, cell));
        let new: Vec<_> = new.filter_map(|cell| location.index_of(cell)).collect();
        if new.is_empty() {
            return;
        }
        let location = self.world.location_mut(here);
        let words = location.tiles.len().div_ceil(64);
        let seen =
            Arc::make_mut(&mut location.explored).entry(key).or_insert_with(|| vec![0; words]);
        for index in new {
            seen[index / 64] |= 1 << (index % 64);
        }
    }

    #[inline]
    pub(super) fn try_explore(&mut self, action: &mut Action) -> bool {
        if !self.world.rules.has(Switch::Explore) {
            return false;
        }
        let id = action.creature;
        let creature = &self.world[id];
        let (here, exploring) = (creature.place, creature.mind.exploring);
        if !creature.mind.has(AiFlags::EXPLORER_MOVE) {
            return skip!(self, Explore, "no EXPLORER_MOVE");
        }
        if exploring.pause > 0 {
            self.world[id].mind.exploring.pause -= 1;
            return skip!(
                self,
                Explore,
                "it found nowhere new, and waits ",
                exploring.pause,
                " more turns to search again"
            );
        }
        let key = creature.explorer_key();
        let still_new = exploring.goal.filter(|goal| {
            *goal != here
                && goal.location == here.location
                && self.world[here.location].is_unexplored(&key, goal.cell)
        });
        let keeps_route = self.world.rules.has(Switch::KeptRoute);
        let kept = still_new.and_then(|goal| {
            let step = if keeps_route {
                self.follow_kept_route(action, goal.cell)?
            } else {
                self.step_toward(action, goal.cell).ok()?
            };
            Some((step, goal.cell))
        });
        let found = kept.or_else(|| {
            let walls = self.world.walls_for(&self.world[id]);
            let way = self
                .search_for(id, |world, is_enemy| world.way_to_unexplored(id, walls, is_enemy))?;
            let (&step, &goal) = (way.first()?, way.last()?);
            if keeps_route {
                self.keep_route(action, here.location.at(goal), &way);
            }
            Some((step, goal))
        });
        let Some((step, goal)) = found else {
            let exploring = &mut self.world[id].mind.exploring;
            (exploring.goal, exploring.pause) = (None, PAUSE);
            return skip!(self, Explore, "it has seen every cell that it can reach");
        };
        let goal = here.location.at(goal);
        self.world[id].mind.exploring.goal = Some(goal);
        take!(self, Explore, "it has not yet seen ", goal);
        action.chosen = here.location.at(step);
        action.heading = Some(crate::sim::Heading { goal, failure: None });
        detail!(self, "the next step is ", action.chosen, action.route_note());
        true
    }
}
