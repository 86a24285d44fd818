//! The end of a turn: doing what was decided.

use watchpost_core::{
    explanation::{Phrase, Stage, Verdict},
    say,
};

use super::{Sim, detail, report};
use crate::sim::{
    Action, ActionResult, AreaKind, CreatureId, Feature, FeatureKind, Ground, Hook, LuaEvent,
    Place, Rect, Skill, Stat, Switch, World,
};

const RESULT: Stage = Stage::named("result");

impl Sim<'_> {
    pub(super) fn carry_out(&mut self, action: &mut Action) {
        let id = action.creature;
        self.log.line(RESULT, Verdict::Fact, Phrase::default);
        // A script may have moved it since it chose.
        let here = self.world[id].place;
        if action.chosen.location != here.location || action.chosen.cell.steps_to(here.cell) > 1 {
            action.chosen = here;
        }
        if !self.world[id].ailments.is_empty() {
            self.suffer_ailments(action);
        }
        if self.world[id].alive {
            self.regain_stats(id);
            let outcome = self.step_onto(id, action.chosen);
            if outcome.is_done() {
                action.outcome = outcome;
            }
        }
        if self.world[id].alive {
            self.suffer_hot_ground(id);
        }
        if !self.world[id].alive {
            action.outcome = ActionResult::Died;
        }
        self.log.conclude(|| self.world.describe_outcome(action));
    }

    fn step_onto(&mut self, id: CreatureId, chosen: Place) -> ActionResult {
        let (creature, ground) = (&self.world[id], self.world.ground(chosen));
        if chosen == creature.place || !ground.intersects(Ground::OBSTRUCTED) {
            self.walk(id, chosen)
        } else if let Some(victim) = self.world.creature_at(chosen).map(|it| it.id) {
            self.melee(id, victim);
            ActionResult::Melee(victim)
        } else if ground.contains(Ground::SHUT_DOOR) && self.world.opens_doors(creature) {
            report!(self, Travel, id, " opens the door at ", chosen);
            self.world.set_door(chosen, true);
            ActionResult::OpenedDoor
        } else {
            ActionResult::Bumped
        }
    }

    /// Moves to a free cell, or stands. Either may regenerate.
    fn walk(&mut self, id: CreatureId, chosen: Place) -> ActionResult {
        if self.world[id].is_hero() && !self.digest(id) {
            return ActionResult::Died;
        }
        self.call_move_handler(id, LuaEvent::PreMove);
        let here = self.world[id].place;
        let held = chosen != here && !self.climb_out(id);
        let to = if held { here } else { chosen };
        self.tell_areas(id, here, to);
        if !self.world[id].alive {
            return ActionResult::Died;
        }
        self.regenerate(id);
        if to == here {
            return if held { ActionResult::HeldInPit } else { ActionResult::Stayed };
        }
        self.world.relocate(id, to);
        match self.world.feature(self.world[id].place).map(|feature| &feature.kind) {
            Some(FeatureKind::Trap(_)) => self.enter_trap(id),
            Some(&FeatureKind::Teleport { to })
                if self.world[id].is_hero() && self.world.is_free(to) =>
            {
                report!(
                    self,
                    Travel,
                    id,
                    " is teleported to ",
                    to,
                    " in ",
                    &self.world[to.location].id
                );
                self.world.relocate(id, to);
            }
            _ => {}
        }
        ActionResult::Moved
    }

    fn tell_areas(&mut self, creature: CreatureId, from: Place, to: Place) {
        let location = &self.world[from.location];
        if location.areas.is_empty() {
            return;
        }
        let (area, event) = match (location.area_at(from.cell), location.area_at(to.cell)) {
            (Some(_), Some(area)) => (area, LuaEvent::Move),
            (None, Some(area)) => (area, LuaEvent::MoveIn),
            (Some(area), None) => (area, LuaEvent::MoveOut),
            (None, None) => return,
        };
        let kind = area.kind.clone();
        if let AreaKind::Shop { keeper: Some(keeper), .. } = kind
            && event == LuaEvent::MoveOut
            && self.world[creature].is_hero()
        {
            self.leave_shop(creature, keeper);
        }
        if let AreaKind::Event { function } | AreaKind::Shop { handler: Some(function), .. } = kind
        {
            let hook = Hook::Event { function, event, creature, other: None };
            if self.world[creature].is_hero() && self.hooks.has_scripts() {
                self.call_as_hero_passes(hook);
            } else {
                self.call(hook);
            }
        }
    }

    fn regenerate(&mut self, id: CreatureId) {
        let creature = &self.world[id];
        let (full_health, full_power) = (creature.max_hp(), creature.max_pp());
        if creature.hp < full_health && self.recovers(id, Skill::Healing) {
            let mastery = self.world[id].training.mastery(Skill::Healing);
            let times = mastery.map_or(1, |mastery| self.world.rng().below(mastery + 1));
            let creature = &mut self.world[id];
            creature.hp =
                full_health.min(creature.hp + (i64::from(creature.rolled_hp) / 100 + 1) * times);
            detail!(self, "regenerates, to ", self.world[id].hp, " HP");
        }
        if self.world[id].pp < full_power && self.recovers(id, Skill::Concentration) {
            let creature = &mut self.world[id];
            let times = creature.training.mastery(Skill::Concentration).unwrap_or(1);
            creature.pp =
                full_power.min(creature.pp + (i64::from(creature.rolled_pp) / 100 + 1) * times);
            detail!(self, "regenerates, to ", self.world[id].pp, " PP");
        }
    }

    fn recovers(&mut self, id: CreatureId, skill: Skill) -> bool {
        let level = self.world[id].training.level(skill);
        self.world.rng().chance(1 + level, 20)
    }

    /// Exercise slowly brings Dexterity, or under a heavy load Strength, back up to its cap.
    fn regain_stats(&mut self, id: CreatureId) {
        let creature = &self.world[id];
        if creature.stats == creature.nature.stat_caps {
            return;
        }
        let strained = i64::from(creature.gear.load) >= 200 * creature.stat(Stat::Strength);
        let (stat, odds) = if strained { (Stat::Strength, 3000) } else { (Stat::Dexterity, 6000) };
        let odds = odds / (5 + creature.training.level(Skill::Athletics)).max(1);
        if self.world.rng().chance(1, odds) {
            self.world[id].change_stat(stat, 1);
        }
    }

    /// The cell that stairs to `to` come out on. Those with no partner name no cell of the map.
    fn far_end(&mut self, to: Place) -> Option<Place> {
        if self.world.has_place(to) {
            Some(to)
        } else if self.world.rules.has(Switch::UnpairedStairs) {
            self.world.random_free_place(to.location, self.world[to.location].bounds())
        } else {
            None
        }
    }

    /// Takes the stairs underfoot, if the far end has room.
    pub(super) fn take_stairs(&mut self, action: &mut Action) {
        let (id, here) = (action.creature, self.world[action.creature].place);
        let Some(&FeatureKind::Stairs { to, .. }) = self.world.feature(here).map(|it| &it.kind)
        else {
            return;
        };
        action.chosen = here;
        let Some(to) = self.far_end(to) else {
            return detail!(self, "the stairs lead nowhere");
        };
        let around = Rect::sized(to.cell.x - 1, to.cell.y - 1, 3, 3)
            .cells()
            .map(|cell| to.location.at(cell));
        let beside = || around.filter(|&place| self.world.is_free(place)).max();
        let Some(arrival) = Some(to).filter(|&to| self.world.is_free(to)).or_else(beside) else {
            return detail!(self, "there is no room at the far end of the stairs");
        };
        report!(
            self,
            Travel,
            id,
            " takes the stairs to ",
            arrival,
            " in ",
            &self.world[to.location].id
        );
        self.world.relocate(id, arrival);
        (action.chosen, action.outcome) = (arrival, ActionResult::TookStairs);
    }
}

impl World {
    /// Opens or shuts the door at `place`, keeping the line that made it.
    pub(crate) fn set_door(&mut self, place: Place, open: bool) {
        let origin = self.feature(place).and_then(|door| door.origin.clone());
        self.set_feature(
            place,
            Some(Feature { origin, ..Feature::new(FeatureKind::Door { open }) }),
        );
    }

    fn describe_outcome(&self, action: &Action) -> Phrase {
        let (chosen, now) = (action.chosen, self[action.creature].place);
        match action.outcome {
            ActionResult::Stayed => say!["stays at ", now],
            ActionResult::Moved => say!["moves to ", now],
            ActionResult::Bumped => {
                let door = self
                    .ground(chosen)
                    .contains(Ground::SHUT_DOOR)
                    .then(|| "a shut door".to_owned());
                let obstacle = door.or_else(|| self.tile(chosen).map(crate::sim::Tile::name));
                say![
                    "gets nowhere: ",
                    chosen,
                    " is ",
                    obstacle.unwrap_or_else(|| "off the map".to_owned())
                ]
            }
            ActionResult::HeldInPit => say!["is still in the pit"],
            ActionResult::OpenedDoor => say!["opens the door at ", chosen],
            ActionResult::TookStairs => {
                say!["takes the stairs to ", now, " in ", &self[now.location].id]
            }
            ActionResult::Wore => say!["puts it on"],
            ActionResult::PickedUp => say!["picks up"],
            ActionResult::Melee(victim) => say!["attacks ", self.who(victim)],
            ActionResult::Cast => say!["casts a spell"],
            ActionResult::Shot => say!["shoots"],
            ActionResult::Read => say!["reads a scroll"],
            ActionResult::Drank => say!["drinks a potion"],
            ActionResult::Swapped(other) => say!["swaps places with ", self.who(other)],
            ActionResult::Did(what) => say![what],
            ActionResult::Died => say!["dies"],
        }
    }
}
