//! Carrying out a scenario's steps, at the start of each tick.

use std::sync::Arc;

use watchpost_core::{
    explanation::{Phrase, Topic},
    say,
    scenario::{StepState, to_lua},
    simulation::{ActorId, Refusal},
};

use super::Tick;
use crate::sim::{
    Body, Edit,
    play::{Casting, Destination, Order, Play},
    space::{Vec3, Yaw},
    state::Player,
};

/// A player who cannot move waits this long, for a door to open, before the walk is given up.
const PATIENCE_TICKS: u64 = 50;
const LONGEST_WALK_TICKS: u64 = 3000;

/// A step that is not over yet has `None`.
type Attempt = Result<Option<StepState>, String>;

const DONE: Attempt = Ok(Some(StepState::Done));

impl Tick<'_> {
    fn play_mut(&mut self) -> &mut Play {
        Arc::make_mut(self.state().play.0.get_or_insert_default())
    }

    /// Places or changes the player, and adds to the steps.
    pub(in crate::sim) fn cast(&mut self, casting: &Casting) -> Result<Phrase, Refusal> {
        let at = casting.player.as_ref().and_then(|plan| plan.at);
        let id = match (self.world.state.players.first(), at) {
            (Some(player), _) => player.id,
            (None, Some(at)) => self.add_player(at, Yaw::default()),
            (None, None) => {
                return Err("the level has no player; give player = { at = { X, Y, Z } }".into());
            }
        };
        if let Some(plan) = &casting.player {
            let edits = [
                plan.at.map(|at| Edit::Place { actor: id, at }),
                plan.health.map(|health| Edit::Health { actor: id, health }),
                plan.notarget.map(|on| Edit::Notarget { player: id, on }),
            ];
            for edit in edits.iter().flatten() {
                self.edit(edit)?;
            }
            self.play_mut().player = Some(plan.clone());
        }
        let play = self.play_mut();
        // New steps take the place of one that stopped, and of all that follow it.
        if play.is_stopped() {
            play.results.pop();
            Arc::make_mut(&mut play.steps).truncate(play.results.len());
        }
        Arc::make_mut(&mut play.steps).extend(casting.steps.iter().cloned());
        Ok(match &casting.steps[..] {
            [] => say![self.world.name(id), " is ready for steps"],
            [step] => say!["The player's next step is ", to_lua(&step.fields)],
            steps => say!["The player has ", steps.len(), " steps to take"],
        })
    }

    /// Takes steps until one needs more time, or goes wrong.
    pub(super) fn play(&mut self) {
        while let Some(order) = self.world.play().and_then(Play::current).map(|it| it.order.clone())
        {
            let now = self.now();
            let spent = now.since(*self.play_mut().began.get_or_insert(now));
            let state = match self.obey(&order, spent) {
                Ok(None) => return,
                Ok(Some(state)) => state,
                Err(why) => StepState::Stopped(why.into()),
            };
            let play = self.play_mut();
            play.began = None;
            play.results.push((state.clone(), now));
            if let StepState::Failed(why) | StepState::Stopped(why) = state {
                let number = play.results.len();
                self.log
                    .event(now, Topic::Script, None, || say!["Step ", number, " fails: ", &why]);
                return;
            }
        }
    }

    /// `spent` is how many ticks the step has had.
    fn obey(&mut self, order: &Order, spent: u64) -> Attempt {
        let player = self.world.state.players.first().filter(|player| player.health > 0).cloned();
        match (order, player) {
            (Order::Expect(expectation), _) => {
                match expectation.check(|code| self.world.evaluate(code)) {
                    Ok(()) => DONE,
                    Err(_) if spent < expectation.within.into() => Ok(None),
                    Err(why) => Ok(Some(StepState::Failed(why.into()))),
                }
            }
            (Order::Wait(ticks), _) => Ok((spent >= (*ticks).into()).then_some(StepState::Done)),
            (_, None) => Err("the player is dead".to_owned()),
            (Order::Walk(destination), Some(player)) => self.walk(&player, destination, spent),
            (Order::Noise(at), Some(player)) => {
                let by = at.is_none().then_some(player.id);
                let noise = Edit::Noise { at: at.unwrap_or(player.origin), by };
                self.edit(&noise).map_err(|refusal| refusal.0).and(DONE)
            }
            (Order::Kill(name), Some(player)) => self.kill(&player, name),
            (Order::Fire(name), Some(player)) => {
                let named = self.scene.named(name);
                if named.is_empty() {
                    return Err(format!("nothing has the targetname \"{name}\" at this skill"));
                }
                for &id in named {
                    self.set_off(id, Some(player.id));
                }
                DONE
            }
        }
    }

    fn nearest(&self, player: &Player, among: impl Iterator<Item = ActorId>) -> Option<ActorId> {
        let away = |id: &ActorId| self.world.place_of(*id).distance(player.origin);
        among.min_by(|a, b| away(a).total_cmp(&away(b)))
    }

    fn kill(&mut self, player: &Player, name: &str) -> Attempt {
        let called = self.world.called(name);
        let living = called.iter().copied().filter(|id| self.world.is_alive(*id));
        let Some(victim) = self.nearest(player, living).and_then(|id| self.world.body(id)) else {
            return Err(match called.iter().find_map(|id| self.world.monster(*id)) {
                Some((it, _)) => format!("{} is {}", self.world.name(it.id), self.world.status(it)),
                None => format!("no monster is called `{name}` at this skill"),
            });
        };
        let is_doubled = self.is_surprised(victim.id, Some(player.id));
        let amount = if is_doubled { (victim.health + 1) / 2 } else { victim.health };
        self.damage(victim.id, Some(player.id), amount);
        DONE
    }

    fn walk(&mut self, player: &Player, destination: &Destination, spent: u64) -> Attempt {
        let body = Body::of_player(player);
        let (goal, has_arrived) = match destination {
            Destination::Point(point) => (*point, player.origin.level_distance(*point) < 1.0),
            Destination::Named(name) => {
                let id = self
                    .nearest(player, self.world.called(name).into_iter())
                    .ok_or_else(|| format!("nothing is called `{name}` at this skill"))?;
                let extent = self.world.body(id).map_or(self.scene.extent(id), |it| it.bounds());
                let is_beside = extent.touches_from_above(body.bounds().grown(Vec3::splat(1.0)));
                (extent.centre(), is_beside)
            }
        };
        let is_held =
            spent >= PATIENCE_TICKS && self.now().since(player.last_moved) >= PATIENCE_TICKS;
        let is_over = has_arrived || is_held || spent >= LONGEST_WALK_TICKS;
        self.state().players[0].walking_to = (!is_over).then_some(goal);
        if has_arrived || !is_over {
            return Ok(has_arrived.then_some(StepState::Done));
        }
        let way = (goal - player.origin).with_z(0.0);
        let ahead = self.world.slide(&body, player.origin, way).obstruction();
        let why = ahead.map(|it| format!(": {} is in the way", self.world.describe_blocker(it)));
        Err(format!("its straight walk ends at {}{}", player.origin, why.unwrap_or_default()))
    }
}
