//! Trains going from corner to corner, with whoever rides on them or stands in their way.

use watchpost_core::{explanation::Topic, say};

use super::Tick;
use crate::sim::{
    State,
    door::Pose,
    monster::Harm,
    rules::{TICKS_PER_SECOND, ticks},
    state::Marks,
    train::TrainState,
};

impl Tick<'_> {
    fn train(&mut self, index: usize) -> &mut TrainState {
        &mut self.world.state.trains.0[index]
    }

    /// What firing a train does.
    pub(super) fn switch_train(&mut self, index: usize) {
        let toggles = self.scene.trains[index].toggles;
        let state = self.train(index);
        state.is_on = !(state.is_on && toggles);
    }

    pub(super) fn move_train(&mut self, index: usize) {
        let (scene, now, state) = (self.scene, self.now(), *self.train(index));
        let train = &scene.trains[index];
        if !state.is_on
            || state.leaves > now
            || self.world.state.is_marked(train.id, Marks::REMOVED)
        {
            return;
        }
        let place_of = |corner| scene.origin(corner) - scene.origin(train.first_corner);
        if state.has_arrived {
            // A train with no choice to make leaves the monsters' dice alone.
            let next = match scene.branches(state.corner) {
                [only] => Some(*only).filter(|it| !self.world.state.is_marked(*it, Marks::REMOVED)),
                _ => self.pick_next(state.corner),
            };
            let Some(next) = next else { return };
            self.train(index).corner = next;
            // A corner with this spawnflag is jumped to, and left at once.
            if scene.entity(next).has_spawnflag(1) {
                self.train(index).shift = place_of(next);
                return;
            }
            self.train(index).has_arrived = false;
        }
        let (corner, before) = (self.train(index).corner, state.shift);
        let way = place_of(corner) - before;
        let arrives = way.length() <= train.stride;
        let after =
            if arrives { place_of(corner) } else { before + way * (train.stride / way.length()) };
        let set = |state: &mut State, is_moved| {
            state.trains.0[index].shift = if is_moved { after } else { before };
        };
        match self.push(train.id, [before, after].map(|offset| Pose { offset, swing: None }), set) {
            Ok(()) if arrives => self.arrive(index),
            Ok(()) => {}
            Err(victim) => {
                if self.take_turn(train.id, now + TICKS_PER_SECOND / 2) {
                    self.harm(victim, Harm::Entity(train.id), train.damage);
                }
            }
        }
    }

    fn arrive(&mut self, index: usize) {
        let (train, now) = (&self.scene.trains[index], self.now());
        let corner = self.train(index).corner;
        let wait = self.scene.entity(corner).number("wait");
        let state = self.train(index);
        (state.has_arrived, state.leaves) = (true, now + ticks(wait));
        if wait < 0.0 && train.toggles {
            state.is_on = false;
        } else if wait < 0.0 {
            state.leaves = super::triggers::NEVER;
        }
        self.event(Topic::Ambient, train.id, |world| say!["reaches ", world.title(corner)]);
        if self.scene.entity(corner).text("pathtarget").is_some() {
            self.fire_targets(corner, true, None);
        }
    }
}
