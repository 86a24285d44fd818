//! Finding the next step toward a cell: by a new search, or along a route that is kept.

use std::{cell::RefCell, collections::BTreeMap, sync::Arc};

use super::Sim;
use crate::sim::{
    Action, Cell, Controller, CreatureId, KeptRoute, NoRoute, Place, RouteUse, Switch, World,
    path::{EnemyTest, FARTHEST, STANDARD_TEST},
};

impl Action {
    /// What a trace adds after the next step, if that comes from a kept route.
    pub(super) fn route_note(&self) -> Option<&'static str> {
        (self.route == Some(RouteUse::Kept)).then_some(", on the route that it planned earlier")
    }
}

impl Sim<'_> {
    /// The next step toward a cell of the creature's own location.
    #[inline]
    pub(super) fn step_toward(
        &mut self,
        action: &mut Action,
        target: Cell,
    ) -> Result<Cell, NoRoute> {
        let (id, here) = (action.creature, self.world[action.creature].place);
        let keeps_route = self.world.rules.has(Switch::KeptRoute)
            && (2..=FARTHEST).contains(&here.cell.steps_to(target));
        if !keeps_route {
            return self.search_for(id, |world, is_enemy| world.next_step(id, target, is_enemy));
        }
        if let Some(step) = self.follow_kept_route(action, target) {
            return Ok(step);
        }
        let way = self.search_for(id, |world, is_enemy| {
            let mut cells = Vec::new();
            world.visit_way(id, target, is_enemy, &mut |cell| cells.push(cell)).map(|()| cells)
        });
        self.keep_route(action, here.location.at(target), way.as_deref().unwrap_or_default());
        way.map(|cells| cells.first().copied().unwrap_or(target))
    }

    /// The next step of the route that it keeps, if that still serves for `target`.
    pub(super) fn follow_kept_route(&mut self, action: &mut Action, target: Cell) -> Option<Cell> {
        let step = self.world.kept_way(&self.world[action.creature], target)?.next()?;
        let route = self.world[action.creature].mind.route.as_mut()?;
        let walked = route.cells.iter().take_while(|&&cell| cell != step).count();
        if walked > 0 {
            Arc::make_mut(route).cells.drain(..walked);
        }
        action.route = Some(RouteUse::Kept);
        Some(step)
    }

    /// Puts the result of a search in the place of the route that it kept.
    pub(super) fn keep_route(&mut self, action: &mut Action, goal: Place, cells: &[Cell]) {
        let route = || Arc::new(KeptRoute { goal, cells: cells.iter().copied().collect() });
        *self.world[action.creature].mind.route = (!cells.is_empty()).then(route);
        action.route = Some(RouteUse::Planned);
    }

    /// A creature lets its route go at the end of a decision that had no use for one.
    #[inline]
    pub(super) fn forget_unused_route(&mut self, action: &Action) {
        if action.route.is_none() && self.world[action.creature].mind.route.is_some() {
            *self.world[action.creature].mind.route = None;
        }
    }

    /// Runs a search with the enemy test that this creature's routes use.
    #[inline]
    pub(super) fn search_for<R>(
        &mut self,
        id: CreatureId,
        search: impl Fn(&mut World, EnemyTest) -> R,
    ) -> R {
        let asks_hook = self.world.rules.has(Switch::RouteAsksHook)
            && matches!(self.world[id].mind.controller, Controller::Lua(_));
        if asks_hook {
            self.search_asking_hook(id, &search)
        } else {
            search(self.world, STANDARD_TEST)
        }
    }

    /// A script may change the world, so it cannot be called in the middle of a search. Instead,
    /// the search takes the standard answer for anyone new, and the hook is asked afterwards about
    /// those that it met. If the hook disagrees, the search is made again.
    #[cold]
    fn search_asking_hook<R>(
        &mut self,
        id: CreatureId,
        search: &dyn Fn(&mut World, EnemyTest) -> R,
    ) -> R {
        let mut answers = BTreeMap::new();
        loop {
            let assumed = RefCell::new(BTreeMap::new());
            let found = search(self.world, &|world, creature, other| {
                answers.get(&other.id).copied().unwrap_or_else(|| {
                    let is_enemy = STANDARD_TEST(world, creature, other);
                    if other.id != id {
                        assumed.borrow_mut().insert(other.id, is_enemy);
                    }
                    is_enemy
                })
            });
            let mut was_right = true;
            for (other, assumption) in assumed.into_inner() {
                if self.world[id].alive && self.world.get(other).is_some() {
                    let is_enemy = self.hostility(id, other).is_enemy();
                    answers.insert(other, is_enemy);
                    was_right &= is_enemy == assumption;
                }
            }
            if was_right {
                return found;
            }
        }
    }
}
