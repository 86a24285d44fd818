//! The start of a tick: the clock, the sight client, and everything that is not a thinking monster.

use super::Tick;
use crate::sim::{
    Body,
    monster::Life,
    rules::{FRAME_SECONDS, STEP_HEIGHT},
    space::{Blocker, Contents, MovingBox, Vec3, Yaw},
    state::Player,
};

/// Players walk at 300 units a second.
const PLAYER_STRIDE: f64 = 30.0;

impl Tick<'_> {
    pub(in crate::sim) fn advance(&mut self) {
        let state = self.state();
        let now = state.now + 1;
        (state.now, state.cursor) = (now, 0);
        state.noises.retain(|noise| now.since(noise.made) <= 1);
        state.finder.take_if(|finder| now.since(finder.at) > 1);
        self.rotate_sight_client();
        self.play();
        for index in 0..self.world.state.players.len() {
            self.move_player(index);
        }
        for me in self.slots() {
            match self[me].life {
                Life::Arriving => self.materialise(me),
                Life::Corpse => self.fall(me),
                _ => {}
            }
        }
        for index in 0..self.scene.doors.len() {
            self.move_door(index);
        }
        for index in 0..self.scene.trains.len() {
            self.move_train(index);
        }
        self.move_bolts();
        self.shine_lasers();
        self.run_timers();
        let due = self.state().firings.extract_if(.., |firing| firing.due <= now).collect();
        self.run_chain(due);
    }

    pub(in crate::sim) fn rotate_sight_client(&mut self) {
        let state = self.state();
        let targetable =
            || state.players.iter().filter(|it| it.health > 0 && !it.notarget).map(|it| it.id);
        let next =
            targetable().find(|id| Some(*id) > state.sight_client).or_else(|| targetable().next());
        state.sight_client = next;
    }

    fn move_player(&mut self, index: usize) {
        let mut player = self.world.state.players[index].clone();
        let start = player.origin;
        if let Some(goal) = player.walking_to.take().filter(|_| player.health > 0) {
            let way = (goal - start).with_z(0.0);
            let stride = way * (PLAYER_STRIDE / way.length()).min(1.0);
            player.yaw = Yaw::along(way);
            player.origin = self.walked(&player, stride);
            let goes_on = way.length() > PLAYER_STRIDE && player.origin.level_distance(start) > 1.0;
            player.walking_to = goes_on.then_some(goal);
        }
        (player.origin, player.fall_speed) =
            self.world.fallen(&Body::of_player(&player), player.fall_speed);
        if player.origin != start {
            player.last_moved = self.now();
        }
        let (body, yaw) = (Body::of_player(&player), player.yaw);
        self.state().players[index] = player;
        if index == 0 && self.is_retail() {
            self.extend_trail(&body, start);
        }
        self.touch_triggers(&body, yaw);
        if body.health > 0 {
            self.touch_as_player(&body);
        }
    }

    /// Moves the player up a step, along as far as the walls let it slide, and down again.
    fn walked(&self, player: &Player, stride: Vec3) -> Vec3 {
        let body = Body::of_player(player);
        (0..3).fold(player.origin, |from, _| {
            let (raised, part) =
                (self.world.slide(&body, from, Vec3::up(STEP_HEIGHT)).end, stride * (1.0 / 3.0));
            let ahead = self.world.slide(&body, raised, part);
            let rest = part * (1.0 - ahead.fraction);
            let along = self.world.slide(
                &body,
                ahead.end,
                (rest - ahead.normal * rest.dot(ahead.normal)).with_z(0.0),
            );
            self.world.slide(&body, along.end, Vec3::up(from.z - raised.z)).end
        })
    }

    fn move_bolts(&mut self) {
        for mut bolt in std::mem::take(&mut self.state().bolts) {
            let flight = MovingBox::ray(bolt.origin, bolt.origin + bolt.velocity * FRAME_SECONDS);
            let trace =
                self.world.trace(&flight, Contents::HARD | Contents::MONSTER, Some(bolt.shooter));
            match trace.obstruction() {
                Some(Blocker::Body(target)) => self.damage(target, Some(bolt.shooter), bolt.damage),
                None if self.now() < bolt.expires => {
                    bolt.origin = trace.end;
                    self.state().bolts.push(bolt);
                }
                _ => {}
            }
        }
    }
}
