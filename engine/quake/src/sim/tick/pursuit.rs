//! The retail game's chase: straight at an enemy in view, and along its trail when it is not.

use watchpost_core::{explanation::Verdict, say};

use super::{Slot, Tick};
use crate::sim::{
    AiFlags, Body,
    class::Traits,
    monster::AttackState,
    space::{Vec3, Yaw},
    state::TrailPoint,
};

const TRAIL_LENGTH: usize = 8;
/// How far to each side a monster looks for a way round a corner.
const DETOUR_OFFSET: f64 = 16.0;

impl Tick<'_> {
    /// The player drops a point where it has just been, whenever the last one goes out of its view.
    pub(super) fn extend_trail(&mut self, player: &Body, was_at: Vec3) {
        let is_in_view =
            |point: &TrailPoint| self.world.sight_blocker(player.eye(), point.at).is_none();
        if self.world.state.trail.last().is_some_and(is_in_view) {
            return;
        }
        let state = self.state();
        state.trail.push(TrailPoint { at: was_at, made: state.now });
        if state.trail.len() > TRAIL_LENGTH {
            state.trail.remove(0);
        }
    }

    /// `ai_run` with an enemy: an attack comes before a step, and takes its place.
    pub(super) fn hunt(&mut self, me: Slot, distance: f64) {
        if self.launch_attack(me) {
            return;
        }
        self.check_attack(me);
        let strafes = !self.class(me).traits.contains(Traits::SLIDES);
        match self[me].attack_state {
            AttackState::Melee | AttackState::Missile => {}
            _ if self.seen_foe(me).is_none() => self.pursue(me, distance),
            AttackState::Sliding if strafes => self.strafe(me, distance),
            AttackState::Sliding | AttackState::Straight => self.chase(me, distance),
        }
    }

    fn strafe(&mut self, me: Slot, distance: f64) {
        self.line("ai_run", Verdict::Taken, |_| {
            say!["AS_SLIDING: it faces its enemy, and goes sideways"]
        });
        self.aim_at_goal(me);
        self.change_yaw(me);
        for _ in 0..2 {
            let turn = if self[me].strafes_left { 90.0 } else { -90.0 };
            self.walkmove(me, self[me].ideal_yaw.plus(turn), distance);
            if self[me].obstacle.is_none() {
                return;
            }
            self[me].strafes_left ^= true;
        }
    }

    fn pursue(&mut self, me: Slot, distance: f64) {
        if self[me].flags.contains(AiFlags::PURSUE_NEXT) {
            self.begin_next_leg(me);
        }
        let left = self[me].last_sighting.map_or(0.0, |goal| goal.distance(self[me].origin));
        self[me].flags.set(AiFlags::PURSUE_NEXT, left <= distance);
        self.move_to_goal(me, distance.min(left));
    }

    fn begin_next_leg(&mut self, me: Slot) {
        if self[me].flags.contains(AiFlags::PURSUE_TEMP) {
            self.line("pursuit", Verdict::Taken, |_| say!["its detour is over"]);
            self[me].flags.remove(AiFlags::PURSUE_TEMP);
            self[me].last_sighting = self[me].detour_goal.take().or(self[me].last_sighting);
        } else {
            self[me].flags.remove(AiFlags::PURSUIT_LAST_SEEN);
            let followed = self[me].timers.trail;
            let Some(&point) = self.world.state.trail.iter().find(|point| point.made > followed)
            else {
                return self.line("pursuit", Verdict::Skipped, |_| say!["the trail ends here"]);
            };
            self.line("pursuit", Verdict::Taken, |_| say!["the trail goes on to ", point.at]);
            self[me].last_sighting = Some(point.at);
            self[me].timers.trail = point.made;
            self.aim_at_goal(me);
        }
        self.consider_detour(me);
    }

    /// If the straight way to a new leg's end is blocked, it goes first to whichever side is clearer.
    pub(super) fn consider_detour(&mut self, me: Slot) {
        let Some(goal) = self[me].last_sighting else { return };
        let body = self.body(me);
        let way = goal - body.origin;
        let clear = self.world.slide(&body, body.origin, way).fraction;
        if clear >= 1.0 {
            return;
        }
        let heading = Yaw::along(way);
        let ahead = way.length() * clear.midpoint(1.0);
        let aside = |side: f64, ahead: f64| heading.forward() * ahead + heading.right() * side;
        let [left, right] = [-DETOUR_OFFSET, DETOUR_OFFSET]
            .map(|side| (side, self.world.slide(&body, body.origin, aside(side, ahead)).fraction));
        let ((side, best), (_, worst)) =
            if left.1 > right.1 { (left, right) } else { (right, left) };
        if best <= worst || best * ahead < clear * way.length() {
            return;
        }
        let detour = body.origin + aside(side, if best < 1.0 { ahead * best / 2.0 } else { ahead });
        self.line("pursuit", Verdict::Taken, |_| {
            say!["the way is blocked, so it goes by ", detour]
        });
        self[me].flags.insert(AiFlags::PURSUE_TEMP);
        self[me].detour_goal = self[me].last_sighting.replace(detour);
        self.aim_at_goal(me);
    }
}
