//! Turning and stepping.

use std::fmt::Display;

use watchpost_core::{explanation::Verdict, say};

use super::{Slot, Tick};
use crate::sim::{
    AiFlags, Attempt, Deed,
    class::Locomotion,
    monster::Obstacle,
    rules::SIDESTEP_DEGREES,
    space::{Vec3, Yaw, whole},
    stepping::Footing,
};

impl Tick<'_> {
    pub(in crate::sim) fn relocate(&mut self, me: Slot, origin: Vec3) {
        if origin != self[me].origin && origin.is_in_world() {
            (self[me].origin, self[me].last_moved) = (origin, self.now());
        }
    }

    pub(super) fn change_yaw(&mut self, me: Slot) {
        self[me].yaw = self[me].yaw.turned_toward(self[me].ideal_yaw, self.class(me).yaw_speed);
    }

    /// `M_MoveToGoal`. By the page's rules it aims at the goal, turns, and steps that way.
    pub(super) fn move_to_goal(&mut self, me: Slot, distance: f64) {
        let Some(goal) = self.world.goal_of(&self[me]) else {
            if self.is_retail() {
                self.line("M_MoveToGoal", Verdict::Taken, |_| say!["it has no goal"]);
                self.find_a_way(me, None, distance);
            }
            return;
        };
        let (origin, flags) = (self[me].origin, self[me].flags);
        let marker = self[me]
            .move_target
            .filter(|_| self[me].enemy.is_none() || flags.contains(AiFlags::COMBAT_POINT));
        let left = origin.level_distance(goal);
        self.line("M_MoveToGoal", Verdict::Taken, |world| {
            say![marker.map(|it| say![world.title(it), " at "]), goal, " is ", whole(left), " away"]
        });
        if self.is_retail() {
            return self.find_a_way(me, Some(goal), distance);
        }
        if marker.is_none() && flags.contains(AiFlags::LOST_SIGHT) && left <= distance.abs() {
            return self.detail(|_| say!["It is where it last saw its enemy, and waits."]);
        }
        self.aim_at_goal(me);
        self.change_yaw(me);
        if !(marker.is_none() && self.is_at_its_enemy(me, distance)) && distance != 0.0 {
            self.walkmove(me, self[me].ideal_yaw, distance);
        }
    }

    pub(super) fn is_at_its_enemy(&mut self, me: Slot, distance: f64) -> bool {
        let reach = self.body(me).bounds().grown(Vec3::splat(distance.abs()));
        let is_there = self.seen_foe(me).is_some_and(|foe| foe.bounds().touches(reach));
        if is_there {
            self.detail(|_| say!["Its enemy is within one step, so it goes no nearer."]);
        }
        is_there
    }

    /// `M_walkmove`: straight on. The page adds a sidestep to one side and then the other, half the time.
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
            Some(_) if self.is_retail() => false,
            Some(_) if self.state().rng.chance(1, 2) => {
                [('−', -SIDESTEP_DEGREES), ('+', SIDESTEP_DEGREES)].into_iter().any(
                    |(sign, turn)| {
                        let label = format_args!("Sidestep at {sign}{SIDESTEP_DEGREES}°");
                        self.step(me, yaw.plus(turn), distance, label).is_ok()
                    },
                ) || {
                    self.detail(|_| say!["All three directions are blocked."]);
                    false
                }
            }
            Some(_) => {
                self.detail(|_| say!["It did not try a sidestep: it does so only half the time."]);
                false
            }
        };
        if moved {
            self.record(Deed::Stepped);
        } else {
            self.log.revise(Verdict::Skipped);
        }
        self.touch(me, yaw);
    }

    /// Sets off the triggers and the marker that it overlaps.
    pub(super) fn touch(&mut self, me: Slot, facing: Yaw) {
        self.touch_triggers(&self.body(me), facing);
        self.touch_marker(me);
    }

    /// Why a walker cannot step from where it is, if it cannot.
    pub(super) fn groundless(&self, me: Slot) -> Option<Obstacle> {
        let walks = matches!(self.class(me).locomotion, Locomotion::Walk | Locomotion::Fixed);
        if !walks || !self.scene.has_geometry() || (self.is_retail() && self[me].physics.on_ground)
        {
            return None;
        }
        let lack = self.world.lacks_ground(&self.body(me));
        if self.is_retail() { lack.or(Some(Obstacle::MidAir)) } else { lack }
    }

    pub(super) fn step(
        &mut self,
        me: Slot,
        heading: Yaw,
        distance: f64,
        label: impl Display,
    ) -> Result<(), Obstacle> {
        let class = self.class(me);
        let floats = matches!(class.locomotion, Locomotion::Fly | Locomotion::Swim);
        let rise = if floats { self.climb(me) } else { 0.0 };
        let landing = match self.groundless(me) {
            Some(obstacle) => Err(obstacle),
            None => self.world.landing(&self[me], class, heading.forward() * distance, rise),
        };
        self.detail(|world| match landing {
            Ok(landing) => say![label.to_string(), ": to ", landing.origin],
            Err(obstacle) => say![label.to_string(), ": ", world.describe_obstacle(obstacle)],
        });
        if self.log.is_tracing() {
            self.attempts.push(Attempt { from: self[me].origin, heading, refusal: landing.err() });
        }
        let landing = landing?;
        self.relocate(me, landing.origin);
        let physics = &mut self[me].physics;
        match landing.footing {
            Footing::Good => physics.may_step_off = false,
            Footing::Overhanging => {}
            Footing::InTheAir => physics.on_ground = false,
        }
        Ok(())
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
