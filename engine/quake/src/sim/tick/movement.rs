//! Turning, stepping and falling.

use watchpost_core::{explanation::Verdict, say};

use super::{Slot, Tick};
use crate::sim::{
    AiFlags, Body, World,
    class::Locomotion,
    monster::{Life, Obstacle},
    rules::{FRAME_SECONDS, STEP_HEIGHT},
    space::{Vec3, Yaw, whole},
};

/// Gravity is 800 units a second each second.
const GRAVITY_PER_TICK: u16 = 80;
const TERMINAL_SPEED: u16 = 2000;
/// Whatever falls out of the map stops here.
const BOTTOM_OF_THE_WORLD: f64 = -65_536.0;

impl World {
    /// A body's origin and falling speed after a tick of gravity.
    pub(super) fn fallen(&self, body: &Body, speed: u16) -> (Vec3, u16) {
        if self.lacks_ground(body) != Some(Obstacle::MidAir) || body.origin.z < BOTTOM_OF_THE_WORLD
        {
            return (body.origin, 0);
        }
        let speed = speed.saturating_add(GRAVITY_PER_TICK).min(TERMINAL_SPEED);
        let drop = Vec3::up(-f64::from(speed) * FRAME_SECONDS);
        let trace = self.slide(body, body.origin, drop);
        if trace.hit.is_none() {
            (trace.end, speed)
        } else if trace.normal.z >= 0.7 {
            (trace.end, 0)
        } else {
            let rest = drop * (1.0 - trace.fraction);
            let downhill = rest - trace.normal * (rest.dot(trace.normal) * 1.001);
            (self.slide(body, trace.end, downhill).end, speed)
        }
    }
}

impl Tick<'_> {
    pub(super) fn fall(&mut self, me: Slot) {
        if self.class(me).locomotion == Locomotion::Walk || self[me].life != Life::Alive {
            let (origin, speed) = self.world.fallen(&self.body(me), self[me].fall_speed);
            self[me].fall_speed = speed;
            self.relocate(me, origin);
        }
    }

    pub(in crate::sim) fn relocate(&mut self, me: Slot, origin: Vec3) {
        if origin != self[me].origin && origin.is_in_world() {
            (self[me].origin, self[me].last_moved) = (origin, self.now());
        }
    }

    pub(super) fn change_yaw(&mut self, me: Slot) {
        self[me].yaw = self[me].yaw.turned_toward(self[me].ideal_yaw, self.class(me).yaw_speed);
    }

    /// `M_MoveToGoal`: aim at the goal, turn, and step that way.
    pub(super) fn move_to_goal(&mut self, me: Slot, distance: f64) {
        let Some(goal) = self.world.goal_of(&self[me]) else { return };
        let (origin, flags) = (self[me].origin, self[me].flags);
        let marker = self[me]
            .move_target
            .filter(|_| self[me].enemy.is_none() || flags.contains(AiFlags::COMBAT_POINT));
        let left = origin.level_distance(goal);
        self.line("M_MoveToGoal", Verdict::Taken, |world| {
            say![marker.map(|it| say![world.title(it), " at "]), goal, " is ", whole(left), " away"]
        });
        if marker.is_none() && flags.contains(AiFlags::LOST_SIGHT) && left <= distance.abs() {
            return self.detail(|_| say!["It is where it last saw its enemy, and waits."]);
        }
        self.aim_at_goal(me);
        self.change_yaw(me);
        let reach = self.body(me).bounds().grown(Vec3::splat(distance.abs()));
        if marker.is_none() && self.seen_foe(me).is_some_and(|foe| foe.bounds().touches(reach)) {
            self.detail(|_| say!["Its enemy is within one step, so it goes no nearer."]);
        } else if distance != 0.0 {
            self.walkmove(me, self[me].ideal_yaw, distance);
        }
    }

    /// `M_walkmove`: straight on, or else half the time 45° to one side and then the other.
    pub(super) fn walkmove(&mut self, me: Slot, yaw: Yaw, distance: f64) {
        if self.is_stationary(me) {
            return self.line("M_walkmove", Verdict::Skipped, |_| say!["it holds its ground"]);
        }
        self.line("M_walkmove", Verdict::Taken, |_| say![format!("{distance:.1} along {yaw}")]);
        self.intended = Some(self[me].origin + yaw.forward() * distance);
        let obstacle = self.step(me, yaw, distance, "Straight on").err();
        self[me].obstacle = obstacle;
        let moved = match obstacle {
            None => true,
            Some(Obstacle::MidAir | Obstacle::Embedded(_)) => false,
            Some(_) if self.state().rng.chance(1, 2) => {
                self.step(me, yaw.plus(-45.0), distance, "Sidestep at −45°").is_ok()
                    || self.step(me, yaw.plus(45.0), distance, "Sidestep at +45°").is_ok()
                    || {
                        self.detail(|_| say!["All three directions are blocked."]);
                        false
                    }
            }
            Some(_) => {
                self.detail(|_| say!["It did not try a sidestep: it does so only half the time."]);
                false
            }
        };
        if !moved {
            self.log.revise(Verdict::Skipped);
        }
        self.touch_triggers(&self.body(me), yaw);
        self.touch_marker(me);
    }

    fn step(&mut self, me: Slot, yaw: Yaw, distance: f64, label: &str) -> Result<(), Obstacle> {
        let (body, by) = (self.body(me), yaw.forward() * distance);
        let landing = match self.class(me).locomotion {
            Locomotion::Walk | Locomotion::Fixed => {
                let height =
                    if self[me].flags.contains(AiFlags::NOSTEP) { 1.0 } else { STEP_HEIGHT };
                self.world
                    .lacks_ground(&body)
                    .map_or_else(|| self.world.walk_step(&body, by, height), Err)
            }
            floating => self.world.float_step(&body, by, self.climb(me), floating),
        };
        self.detail(|world| match landing {
            Ok(origin) => say![label, ": to ", origin],
            Err(obstacle) => say![label, ": ", world.describe_obstacle(obstacle)],
        });
        landing.map(|origin| self.relocate(me, origin))
    }

    /// How far a flyer or swimmer wants to rise. With no enemy it never changes height.
    fn climb(&self, me: Slot) -> f64 {
        let Some(goal) = self[me].enemy.and(self.world.goal_of(&self[me])) else { return 0.0 };
        let above = self[me].origin.z - goal.z;
        let hunts_player = self[me].foe().is_some_and(|id| self.world.player(id).is_some());
        match above {
            _ if !hunts_player || self[me].flags.contains(AiFlags::COMBAT_POINT) => {
                -above.clamp(-8.0, 8.0)
            }
            ..30.0 => 8.0,
            30.0..=40.0 => 0.0,
            _ => -8.0,
        }
    }
}
