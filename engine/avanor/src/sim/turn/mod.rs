//! Running the world. Each decision is made once, here, and reports its tests to the [`Log`] as it goes.

mod act;
mod ailments;
mod damage;
mod death;
mod errand;
mod explore;
mod fight;
mod ground;
mod hero;
mod hostility;
mod ladder;
mod leash;
mod look;
mod magic;
mod missiles;
mod routes;
mod shops;
#[cfg(test)]
mod tests;
mod traps;
mod upkeep;
mod wear;

pub use hostility::Hostility;
use watchpost_core::{
    explanation::{Log, Phrase, Topic, Who},
    name::Origin,
    say,
    simulation::Step,
};

use super::{
    Action, ActionResult, AiFlags, Answer, Controller, Creature, CreatureId, FlagCause, FlagChange,
    Heading, Hook, Hooks, LuaEvent, NoRoute, Place, Runner, Switch, World, formulas, narrow,
};

/// A world in motion: with the scripts that it calls, and the log that it reports to.
pub struct Sim<'a> {
    pub world: &'a mut World,
    pub hooks: &'a mut dyn Hooks,
    pub log: &'a mut Log,
}

/// Reports an event that happened to `$subject`. The sentence starts with its name.
macro_rules! report {
    ($sim:expr, $topic:ident, $subject:expr, $($part:expr),+ $(,)?) => {{
        let subject = &$sim.world[$subject];
        $sim.log.event_on(Some(subject.place.location.0), $sim.world.turn(), watchpost_core::explanation::Topic::$topic, Some(subject.id.guid), || {
            watchpost_core::say![subject.who(), $($part),+]
        });
    }};
}
use report;

/// Adds a smaller test to the latest line of the trace.
macro_rules! detail {
    ($sim:expr, $($part:expr),+ $(,)?) => {
        $sim.log.detail(|| watchpost_core::say![$($part),+])
    };
}
use detail;

impl<'a> Sim<'a> {
    pub fn new(world: &'a mut World, hooks: &'a mut dyn Hooks, log: &'a mut Log) -> Self {
        Self { world, hooks, log }
    }

    /// Runs whoever is due next, or moves the clock on to the next turn. An action is large, so
    /// only what `keep` takes of it is returned.
    #[inline]
    pub fn step<T>(&mut self, keep: impl FnOnce(&Action) -> T) -> Step<T> {
        loop {
            let Some(due) = self.world.state.schedule.next() else {
                self.world.rot_corpses();
                return Step::NewTurn;
            };
            match due.runner {
                Runner::Creature(id) if self.world.get(id).is_none() => {}
                Runner::Creature(id) => {
                    let mut action = Action::new(id, self.world[id].place);
                    self.take_turn(&mut action);
                    self.world.state.actions += 1;
                    if let Some(length) = self.world.get(id).map(formulas::turn_length::<i64>) {
                        self.world
                            .state
                            .schedule
                            .add(due.runner, narrow(i64::from(due.wait) + length));
                    }
                    return Step::Acted(keep(&action));
                }
                Runner::Generator(index) => {
                    self.run_generator(index);
                    return Step::Upkeep;
                }
                Runner::Object(place) => {
                    self.run_object(place);
                    return Step::Upkeep;
                }
                Runner::Timer(location) => {
                    self.run_timer(location);
                    return Step::Upkeep;
                }
            }
        }
    }

    /// Gives a living creature one turn, whether or not it is due.
    pub fn act(&mut self, id: CreatureId) -> Action {
        let mut action = Action::new(id, self.world[id].place);
        self.take_turn(&mut action);
        action
    }

    fn take_turn(&mut self, action: &mut Action) {
        let id = action.creature;
        self.log.begin(id.guid, self.world.turn(), || self.world[id].who());
        let dice = self.world.rng.state();
        self.call_move_handler(id, LuaEvent::AiTurn);
        match self.world[id].mind.controller {
            _ if !self.world[id].alive => {}
            Controller::Hero => self.play_turn(action),
            Controller::Shopkeeper { .. } => {
                self.stock_shop(id);
                if !self.bar_the_door(action) {
                    self.settle_by_the_door(id);
                    self.decide(action);
                    self.charge_interest(id);
                }
            }
            Controller::Standard | Controller::Lua(_) => self.decide(action),
        }
        action.used_dice = self.world.rng.state() != dice;
        self.carry_out(action);
        if self.world[id].is_hero() && self.world[id].alive {
            self.review_step(action);
        }
        action.to = self.world[id].place;
        self.log.end();
    }

    /// Sets a creature's flags, and remembers why.
    pub(crate) fn set_flags(
        &mut self,
        id: CreatureId,
        after: AiFlags,
        cause: FlagCause,
        origin: Option<Origin>,
    ) {
        let (before, turn) = (self.world[id].mind.flags, self.world.turn());
        if before == after {
            return;
        }
        let change = FlagChange { before, after, cause, turn: Some(turn), origin };
        self.log.event_on(
            Some(self.world[id].place.location.0),
            turn,
            Topic::Mind,
            Some(id.guid),
            || {
                let (creature, undated) =
                    (&self.world[id], FlagChange { turn: None, ..change.clone() });
                let changed =
                    [after - before, before - after].into_iter().filter(|flags| !flags.is_empty());
                let told = changed.map(|flags| {
                    say![flags.to_string(), " ", undated.describe(flags, &creature.nature.template)]
                });
                say![creature.who(), ": ", Phrase::joined(told, "; ")]
            },
        );
        let mind = &mut self.world[id].mind;
        mind.flags = after;
        mind.flag_history.push(change);
    }

    /// Calls a creature's event handler, if it has one.
    pub(crate) fn call_handler(
        &mut self,
        creature: CreatureId,
        event: LuaEvent,
        other: Option<CreatureId>,
    ) -> Answer {
        match self.world[creature].nature.handler.clone() {
            Some(function) => self.call(Hook::Event { function, event, creature, other }),
            None => Answer::Unanswered,
        }
    }

    #[inline]
    fn call_move_handler(&mut self, id: CreatureId, event: LuaEvent) {
        if self.world[id].nature.handles_moves {
            self.call_handler(id, event, None);
        }
    }

    fn call(&mut self, hook: Hook) -> Answer {
        // Every death is announced, whether or not the world has a function for it.
        if !matches!(hook, Hook::Died { .. }) {
            self.need_scripts(|world| hook.describe(world));
        }
        self.hooks.call(self.world, self.log, hook)
    }

    /// Tells the log that `what` cannot run, if there are no scripts and it is the first such thing.
    fn need_scripts(&mut self, what: impl FnOnce(&World) -> Phrase) {
        if self.log.unrun.is_none() && !self.hooks.has_scripts() {
            self.log.unrun = Some(say![what(self.world), ", due on turn ", self.world.turn().0]);
        }
    }

    /// Chooses the next step toward `goal`, or takes the stairs toward it. False if the move fails.
    fn head_for(&mut self, action: &mut Action, goal: Place) -> bool {
        let (id, here) = (action.creature, self.world[action.creature].place);
        let elsewhere = goal.location != here.location && self.world[goal.location].exists();
        let step = self
            .world
            .waypoint(&self.world[id], goal)
            .and_then(|cell| self.step_toward(action, cell));
        action.heading = Some(Heading { goal, failure: step.err() });
        match step {
            Ok(cell) if elsewhere && cell == here.cell => self.take_stairs(action),
            Ok(cell) => {
                action.chosen = here.location.at(cell);
                detail!(
                    self,
                    "the next step",
                    elsewhere.then_some(" toward the stairs"),
                    " is ",
                    action.chosen,
                    action.route_note()
                );
            }
            Err(why @ (NoRoute::Blocked | NoRoute::TooFar))
                if !self.world.rules.has(Switch::NoRouteFails) =>
            {
                action.chosen = here;
                detail!(
                    self,
                    "no route: ",
                    why.describe(),
                    ". That counts as a move of no cells, so it freezes"
                );
            }
            Err(why) => {
                detail!(self, "the move fails: ", why.describe());
                return false;
            }
        }
        true
    }
}

impl World {
    fn who(&self, id: CreatureId) -> Who {
        self[id].who()
    }

    /// A place, with its location's name unless `viewer` is there.
    fn describe_place(&self, place: Place, viewer: &Creature) -> Phrase {
        let location = &self[place.location];
        match () {
            () if place.location == viewer.place.location => say![place],
            () if location.exists() => say![place, " in ", &location.id],
            () => say![viewer.place.location.at(place.cell)],
        }
    }
}

impl ActionResult {
    /// Whether deciding has already used the turn, leaving nothing to do but stand.
    fn is_done(self) -> bool {
        self != Self::Stayed
    }
}
