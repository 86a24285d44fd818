//! Walking the hero to a cell or a creature, through doors and by stairs.
//!
//! The game has no such command. Each action is one that a player could take with one key.

use std::collections::{VecDeque, hash_map::Entry};

use foldhash::HashMap;

use super::{Attempt, Headway, Sim};
use crate::sim::{
    Action, ActionResult, AiFlags, COMPASS, CreatureId, FeatureKind, Ground, Place, World,
};

/// He gives up after this many actions in a row that get him no further.
const PATIENCE: u32 = 50;
/// A route to a creature is kept while the creature stays this near to its end.
const DRIFT: u32 = 4;

impl World {
    /// The shortest way from `start` to a place that `is_goal`, of at most `most` steps. It leaves
    /// out `start`. It goes round those who will not make way, unless it `is_patient`.
    pub(super) fn way_for_hero(
        &self,
        start: Place,
        is_goal: impl Fn(Place) -> bool,
        most: usize,
        is_patient: bool,
    ) -> Option<VecDeque<Place>> {
        let is_open = |place: Place| match self.creature_at(place) {
            Some(other) => is_patient || !other.mind.has(AiFlags::NO_SWAP),
            None => self.is_free(place) || self.ground(place).contains(Ground::SHUT_DOOR),
        };
        let mut came_from = HashMap::default();
        came_from.insert(start, start);
        let mut frontier = VecDeque::from([(start, 0)]);
        while let Some((here, length)) = frontier.pop_front() {
            if is_goal(here) {
                let back = std::iter::successors(Some(here), |place| came_from.get(place).copied());
                let way: Vec<_> = back.take_while(|&place| place != start).collect();
                return Some(way.into_iter().rev().collect());
            }
            let (far_end, is_teleport) = match self.feature(here).map(|feature| &feature.kind) {
                Some(&FeatureKind::Stairs { to, .. }) => (Some(to), false),
                // One who has come out on a teleport, or starts on one, can walk off it.
                Some(&FeatureKind::Teleport { to })
                    if here != start && is_beside(came_from[&here], here) =>
                {
                    (Some(to), true)
                }
                _ => (None, false),
            };
            let beside =
                COMPASS.map(|(_, direction)| here.location.at(here.cell.offset(direction)));
            let on_foot = beside
                .into_iter()
                .filter(|&place| !is_teleport && self.has_place(place) && is_open(place));
            for next in
                on_foot.chain(far_end.filter(|&to| self.has_place(to))).filter(|_| length < most)
            {
                if let Entry::Vacant(entry) = came_from.entry(next) {
                    entry.insert(here);
                    frontier.push_back((next, length + 1));
                }
            }
        }
        None
    }
}

pub(super) fn is_beside(one: Place, other: Place) -> bool {
    one.location == other.location && one.cell.steps_to(other.cell) <= 1
}

impl Sim<'_> {
    pub(super) fn walk_to(&mut self, action: &mut Action, goal: Place) -> Attempt {
        if action.from == goal { Ok(Headway::Needless) } else { self.travel(action, goal, 0) }
    }

    pub(super) fn walk_up_to(&mut self, action: &mut Action, other: CreatureId) -> Attempt {
        self.walk_beside(action, self.world[other].place)
    }

    pub(super) fn walk_beside(&mut self, action: &mut Action, goal: Place) -> Attempt {
        if is_beside(action.from, goal) {
            Ok(Headway::Needless)
        } else {
            self.travel(action, goal, 1)
        }
    }

    /// Takes one action toward any cell within `reach` of `goal`.
    fn travel(&mut self, action: &mut Action, goal: Place, reach: u32) -> Attempt {
        let here = action.from;
        let is_within = |place: Place, steps| {
            place.location == goal.location && place.cell.steps_to(goal.cell) <= steps
        };
        let mut route = std::mem::take(&mut self.world.play_mut().task.route);
        let reached = route.iter().take(2).position(|&place| place == here);
        route.drain(..reached.map_or(0, |index| index + 1));
        let slack = if route.len() > 3 * DRIFT as usize { reach * DRIFT } else { reach };
        let stairs = match self.world.feature(here).map(|feature| &feature.kind) {
            Some(&FeatureKind::Stairs { to, .. }) => Some(to),
            _ => None,
        };
        let leads_on =
            route.front().is_some_and(|&next| is_beside(here, next) || Some(next) == stairs);
        let is_hindered = self.world.play_mut().task.hindered > 0;
        if is_hindered || !leads_on || !route.back().is_some_and(|&end| is_within(end, slack)) {
            let plan = |is_patient| {
                self.world.way_for_hero(
                    here,
                    |place| is_within(place, reach),
                    usize::MAX,
                    is_patient,
                )
            };
            route = plan(false).or_else(|| plan(true)).ok_or_else(|| {
                format!(
                    "there is no way from {} to {}",
                    self.world.name_place(here),
                    self.world.name_place(goal)
                )
            })?;
        }
        let Some(&next) = route.front() else { return Ok(Headway::Needless) };
        let goes_on = if is_beside(here, next) {
            let is_passable = self.world.is_free(next)
                || self.world.creature_at(next).is_some()
                || self.world.ground(next).contains(Ground::SHUT_DOOR);
            is_passable && self.move_hero(action, next, false)
        } else {
            self.take_stairs(action);
            action.outcome == ActionResult::TookStairs
        };
        let task = &mut self.world.play_mut().task;
        task.route = route;
        task.hindered = if goes_on { 0 } else { task.hindered + 1 };
        if task.hindered < PATIENCE {
            return Ok(Headway::Continues);
        }
        Err(match action.blocked_by {
            Some(other) => format!(
                "{} has NO_SWAP, and bars the only way at {}",
                self.world.who(other),
                self.world.name_place(next)
            ),
            None => format!("he cannot move on from {}", self.world.name_place(here)),
        })
    }
}

impl World {
    pub(crate) fn name_place(&self, place: Place) -> String {
        format!("{} {}", self[place.location].id, place.cell)
    }
}
