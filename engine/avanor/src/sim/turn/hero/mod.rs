//! The hero's turn: one action toward the step in hand, or else waiting.

mod autopilot;
mod belongings;
mod dealings;
mod effects;
mod travel;

use std::sync::Arc;

use watchpost_core::{
    explanation::{Stage, Topic, Verdict},
    game::ActorName,
    say,
    scenario::{StepState, to_lua},
};

use super::{Sim, detail, report};
use crate::sim::{
    Action, ActionResult, AiFlags, AilmentKind, Creature, CreatureId, Death, DeathCause,
    FeatureKind, Goal, Ground, Order, Place, Skill, Stat, Target, Trap, World,
};

const ORDER: Stage = Stage::named("order");
/// How much nutrition each move or pause uses up. Fighting uses none.
const APPETITE: i32 = 5;
/// A step that is not a wait stops after this many actions, so that a scenario always ends.
const MOST_ACTIONS: u32 = 5000;

/// What one action did for the step in hand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Headway {
    Continues,
    Finished,
    /// The step needed no action, so the hero still has his turn.
    Needless,
}

/// The error says why the step cannot be done.
type Attempt = Result<Headway, String>;

impl World {
    /// The creatures that a name could mean.
    pub fn creatures_called(&self, name: &str) -> Vec<&Creature> {
        let others = self.creatures.iter().filter(|creature| creature.alive && !creature.is_hero());
        ActorName::best_matches(name, others, |creature| {
            [&creature.nature.name, &creature.nature.template].map(|name| Some(name.clone()))
        })
    }

    /// The living creature of this name that is nearest to the hero. It is `None` if all are dead, and
    /// an error if there never was one, so that a misspelt name is not taken for a death.
    pub(crate) fn creature_named(&self, name: &str) -> Result<Option<CreatureId>, String> {
        match self.nearest_called(name, self.hero().map(|hero| hero.place)) {
            None if self.last_death_of(name).is_none() => {
                Err(format!("no creature is called `{name}`"))
            }
            found => Ok(found),
        }
    }

    pub(crate) fn nearest_called(&self, name: &str, from: Option<Place>) -> Option<CreatureId> {
        let remoteness = |other: &&Creature| {
            let away = |from: Place| {
                (other.place.location != from.location, from.cell.distance_to(other.place.cell))
            };
            (from.map(away), other.id)
        };
        self.creatures_called(name).into_iter().min_by_key(remoteness).map(|creature| creature.id)
    }

    fn last_death_of(&self, name: &str) -> Option<&Death> {
        let mut dead = ActorName::best_matches(name, self.deaths.iter(), |death| {
            [Some(death.who.name.clone()), Some(death.template.clone())]
        });
        dead.pop().map(AsRef::as_ref)
    }

    fn find_target(&self, hero: CreatureId, target: &Target) -> Result<CreatureId, String> {
        let from = target.near.as_ref().map_or(Ok(self[hero].place), |site| site.find(self))?;
        self.nearest_called(&target.name, Some(from)).ok_or_else(|| {
            match self.last_death_of(&target.name) {
                Some(death) => format!("{}{} on turn {}", death.who, death.describe(), death.turn),
                None => format!("no creature is called `{}`", target.name),
            }
        })
    }
}

impl Sim<'_> {
    pub(super) fn play_turn(&mut self, action: &mut Action) {
        let (id, turn) = (action.creature, self.world.turn());
        if self.world.play_mut().task.work == 0 {
            self.search_for_traps(id);
        }
        if self.world[id]
            .ailments
            .iter()
            .any(|ailment| ailment.modifier.id.as_str() == AilmentKind::Paralysis.id())
        {
            self.log.line(ORDER, Verdict::Skipped, || say!["he is paralysed"]);
            return self.pass_time();
        }
        loop {
            let play = self.world.play_mut();
            let Some(step) = play.current().filter(|step| !step.order.is_instant()).cloned() else {
                self.log.line(ORDER, Verdict::Skipped, || say!["he has no order, so he waits"]);
                return self.pass_time();
            };
            let index = play.results.len();
            if play.task.began.is_none() {
                (play.task.began, play.answering) = (Some(turn), Some((index, 0)));
            }
            play.task.actions += 1;
            let is_endless =
                play.task.actions > MOST_ACTIONS && !matches!(step.order, Order::Wait(_));
            self.log.line(ORDER, Verdict::Taken, || {
                say!["step ", index + 1, ": ", to_lua(&step.fields)]
            });
            let attempt = if is_endless {
                Err(format!("it is not over after {MOST_ACTIONS} actions"))
            } else {
                self.obey(action, &step.order)
            };
            // A script may have ended the step already, by killing him or by asking too much.
            if self.world.play_mut().results.len() != index {
                return;
            }
            match attempt {
                Ok(Headway::Continues) => return,
                Ok(headway) => {
                    self.world.play_mut().finish(StepState::Done, turn);
                    if headway == Headway::Finished {
                        return;
                    }
                }
                Err(why) => return self.stop_step(index, &why),
            }
        }
    }

    /// Counts an action in which he has nothing to do, so that it is recorded as a wait.
    fn pass_time(&mut self) {
        let turn = self.world.turn();
        let play = self.world.play_mut();
        if play.current().is_none() {
            (play.idle, play.answering, play.task.began) =
                (play.idle.saturating_add(1), None, Some(turn));
        } else {
            play.task.hindered = 0;
        }
    }

    /// Ends a walk or a fight with the action that completes it, so that it costs no more.
    pub(super) fn review_step(&mut self, action: &Action) {
        let (id, here) = (action.creature, self.world[action.creature].place);
        let play = self.world.play_mut();
        let Some(step) = play.current().filter(|_| play.task.actions > 0).cloned() else { return };
        let target = play.task.target.map(|guid| self.world.find(guid).map(|other| other.place));
        let is_over = match &step.order {
            // A teleport moves him on as he arrives.
            Order::Walk(Goal::Cell(site)) => site.find(self.world).is_ok_and(|goal| {
                goal == here || goal == action.chosen && action.outcome == ActionResult::Moved
            }),
            Order::Walk(Goal::Beside(_)) => {
                target.flatten().is_some_and(|other| travel::is_beside(here, other))
            }
            Order::Fight(Some(_)) => target == Some(None),
            Order::Fight(None) => self.nearest_enemy_in_reach(id).is_none(),
            _ => false,
        };
        if is_over {
            let turn = self.world.turn();
            self.world.play_mut().finish(StepState::Done, turn);
        }
    }

    /// Stops the scenario at the step with this index, and says why.
    pub(crate) fn stop_step(&mut self, index: usize, why: &str) {
        let turn = self.world.turn();
        detail!(self, "that cannot be done: ", why);
        let hero = self.world.hero().map(|hero| (hero.place.location.0, hero.id.guid));
        self.log.event_on(hero.map(|it| it.0), turn, Topic::Script, hero.map(|it| it.1), || {
            say!["Step ", index + 1, " cannot be done: ", why]
        });
        self.world.play_mut().stop_at(index, why.to_owned(), turn);
    }

    fn obey(&mut self, action: &mut Action, order: &Order) -> Attempt {
        let (id, here) = (action.creature, action.from);
        let beside = |direction| here.location.at(here.cell.offset(direction));
        match order {
            Order::Step(direction) => _ = self.move_hero(action, beside(*direction), false),
            Order::Attack(direction) => _ = self.move_hero(action, beside(*direction), true),
            Order::Shut(direction) => self.shut_door(action, beside(*direction)),
            Order::Stairs => self.take_stairs(action),
            Order::PickUp(name) => self.pick_up_as_hero(action, name.as_deref())?,
            Order::Pay => self.pay_here(action),
            Order::Wait(actions) => {
                let is_over = self.world.play_mut().task.actions >= *actions;
                return Ok(if is_over { Headway::Finished } else { Headway::Continues });
            }
            Order::Walk(Goal::Cell(site)) => return self.walk_to(action, site.find(self.world)?),
            Order::Walk(Goal::Beside(target)) => {
                let other = self.target(id, target)?;
                return self.walk_up_to(action, other);
            }
            Order::Talk(target) => return self.talk(action, target),
            Order::Give { item, to } => return self.give(action, item, to),
            Order::Handle { how, item, at } => return self.handle(action, *how, item, at.as_ref()),
            Order::UseObject(site) => return self.use_object(action, site.find(self.world)?),
            Order::Shoot(target) => {
                let other = self.target(id, target)?;
                self.shoot_as_hero(action, other)?;
            }
            Order::Cast { spell, at } => self.cast_as_hero(action, spell, at.as_ref())?,
            Order::Fight(target) => return self.autopilot(action, target.as_ref()),
            Order::Wear(_)
            | Order::TakeOff(_)
            | Order::Lua(_)
            | Order::SaveAndLoad
            | Order::Expect(_) => return Ok(Headway::Continues),
        }
        Ok(Headway::Finished)
    }

    /// The creature that the step in hand is about. It is chosen once, when the step begins.
    fn target(&mut self, hero: CreatureId, target: &Target) -> Result<CreatureId, String> {
        if let Some(guid) = self.world.play_mut().task.target {
            let found = self.world.find(guid).map(|creature| creature.id);
            return found.ok_or_else(|| format!("{} has died", target.name));
        }
        let found = self.world.find_target(hero, target)?;
        self.world.play_mut().task.target = Some(found.guid);
        Ok(found)
    }

    /// Does what a direction key does, with `attacks` as the answer if the game asks whether he
    /// really means to. Whether he was let go there.
    fn move_hero(&mut self, action: &mut Action, to: Place, attacks: bool) -> bool {
        let id = action.creature;
        let (load, strength) =
            (i64::from(self.world[id].gear.load), self.world[id].stat(Stat::Strength));
        if (280 * strength..360 * strength).contains(&load) {
            report!(self, Travel, id, " is too burdened to move");
            return false;
        }
        match self.world.creature_at(to).map(|other| other.id) {
            None if self.world.ground(to).contains(Ground::SHUT_DOOR) => {
                report!(self, Travel, id, " opens the door at ", to);
                self.world.set_door(to, true);
                action.outcome = ActionResult::OpenedDoor;
                return true;
            }
            Some(other) if !attacks && !self.hostility(other, id).is_enemy() => {
                if self.world[other].mind.has(AiFlags::NO_SWAP) {
                    detail!(self, self.world.who(other), " has NO_SWAP, and will not make way");
                    action.blocked_by = Some(other);
                    return false;
                }
                self.world.swap_places(id, other);
                action.outcome = ActionResult::Swapped(other);
            }
            _ => {}
        }
        action.chosen = to;
        true
    }

    fn shut_door(&mut self, action: &mut Action, door: Place) {
        if self.world.feature(door).is_some_and(|it| it.kind == FeatureKind::Door { open: true }) {
            report!(self, Travel, action.creature, " shuts the door at ", door);
            self.world.set_door(door, false);
            action.outcome = ActionResult::Did("shuts a door");
        }
    }

    /// Before each action, he may notice each hidden trap that is beside him.
    fn search_for_traps(&mut self, id: CreatureId) {
        let hero = &self.world[id];
        let (here, skill) = (
            hero.place,
            10 * hero.stat(Stat::Perception) + 50 * hero.training.level(Skill::DetectTrap),
        );
        for place in here.cell.neighbours().chain([here.cell]).map(|cell| here.location.at(cell)) {
            if let Some(trap) = self.world.trap(place).filter(|trap| !trap.seen_by_hero).cloned()
                && self.world.rng().chance(skill - 100 * i64::from(trap.level), 1000)
            {
                report!(self, Travel, id, " finds a ", &trap.name(), " at ", place);
                self.world.set_trap(place, Some(Trap { seen_by_hero: true, ..trap }));
            }
        }
    }

    /// Makes the hero hungrier. Whether he lives.
    pub(super) fn digest(&mut self, id: CreatureId) -> bool {
        let nature = Arc::make_mut(&mut self.world[id].nature);
        nature.nutrition = nature.nutrition.saturating_sub(APPETITE);
        if nature.nutrition < 0 {
            self.die(id, None, DeathCause::Ailment("of hunger".into()));
        }
        self.world[id].alive
    }
}
