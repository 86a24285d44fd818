//! The think cycle: frame stepping, and the AI functions that frames run.

use watchpost_core::{explanation::Verdict, say};

use super::{Slot, Tick};
use crate::sim::{
    AiFlags, Body,
    class::{Activity, Ai, Ending, Frame, Locomotion, Move, Traits},
    monster::{Animation, AttackState, Cause, Enemy, Life},
    rules::{NOISE_REACHED, Range},
    space::Yaw,
};

impl<'a> Tick<'a> {
    pub(in crate::sim) fn think(&mut self, me: Slot) {
        let (id, now) = (self[me].id, self.now());
        self.log.begin(id, now, || self.world.name(id));
        self.fall(me);
        if self[me].life == Life::Alive {
            self.perceive(me);
        }
        if let Some(frame) = self.next_frame(me) {
            let distance = self.stride(me, frame);
            let Animation { activity, frame: index, .. } = self[me].animation;
            self.line("frame", Verdict::Fact, |_| {
                say![format!(
                    "{} frame {}: {}({})",
                    activity.name(),
                    index.unwrap_or(0),
                    frame.ai.name(),
                    (distance * 100.0).round() / 100.0
                )]
            });
            match frame.ai {
                Ai::Move => self.ai_move(me, distance),
                _ if self[me].life != Life::Alive => {}
                Ai::Stand => self.ai_stand(me, distance),
                Ai::Walk => self.ai_walk(me, distance),
                Ai::Run => self.ai_run(me, distance),
                Ai::Charge => self.ai_charge(me, distance),
            }
            if let Some(action) = frame.action {
                self.perform(me, action, activity);
            }
        }
        self.feel_liquids(me);
        self.log.end();
    }

    fn current_move(&self, me: Slot) -> &'a Move {
        let animation = self[me].animation;
        &self.class(me).moves(animation.activity)[animation.variant]
    }

    /// `None` once the death animation is over.
    fn next_frame(&mut self, me: Slot) -> Option<Frame> {
        let Animation { frame, next_frame, activity, .. } = self[me].animation;
        let current = self.current_move(me);
        let index = match (next_frame, frame) {
            (Some(pending), _) => pending,
            (None, None) => 0,
            (None, Some(frame)) if self[me].flags.contains(AiFlags::HOLD_FRAME) => frame,
            (None, Some(frame)) if frame + 1 < current.frames.len() => frame + 1,
            (None, Some(_)) => match current.ending {
                Ending::Loop => current.loop_from,
                Ending::Resume => {
                    self.start(me, self.usual_activity(me));
                    if activity == Activity::Pain {
                        self.settle(me, Cause::Recovered, None);
                    }
                    0
                }
                Ending::Corpse => {
                    self[me].life = Life::Corpse;
                    self.line("frame", Verdict::Fact, |_| say!["its death animation is over"]);
                    return None;
                }
            },
        };
        (self[me].animation.frame, self[me].animation.next_frame) = (Some(index), None);
        Some(self.current_move(me).frames[index])
    }

    fn stride(&self, me: Slot, frame: Frame) -> f64 {
        let class = self.class(me);
        if self[me].flags.contains(AiFlags::HOLD_FRAME) {
            0.0
        } else if class.traits.contains(Traits::CONSTANT_SPEED)
            && matches!(frame.ai, Ai::Walk | Ai::Run)
        {
            let far = |foe: Body| Range::of(foe.origin.distance(self[me].origin)) == Range::Far;
            if self.seen_foe(me).is_some_and(far) { 10.0 } else { 8.0 }
        } else {
            frame.distance * class.scale
        }
    }

    /// Starts one of an activity's moves from its first frame.
    pub(in crate::sim) fn start(&mut self, me: Slot, activity: Activity) {
        let variants: Vec<_> = (0..self.class(me).moves(activity).len()).collect();
        if let Some(&variant) = self.state().rng.pick(&variants) {
            self[me].animation = Animation { activity, variant, frame: None, next_frame: None };
            self[me].flags.remove(AiFlags::HOLD_FRAME);
        }
    }

    /// `M_SetActivity`: the move it is already playing is not restarted.
    pub(super) fn set_activity(&mut self, me: Slot, activity: Activity) {
        if self[me].animation.activity != activity {
            self.start(me, activity);
        }
    }

    pub(super) fn is_stationary(&self, me: Slot) -> bool {
        self[me].is_rooted() || self.class(me).locomotion == Locomotion::Fixed
    }

    fn usual_activity(&self, me: Slot) -> Activity {
        let monster = &self[me];
        let waiting = monster.timers.pause.is_some_and(|until| self.now() <= until);
        // In the game, holding ground does not stop a walk, and any wait ends in one, goal or no goal.
        let walks_on = self.is_retail()
            && monster.enemy.is_none()
            && monster.animation.activity == Activity::Walk;
        let has_waited = self.is_retail() && monster.timers.pause.is_some() && !waiting;
        match (monster.enemy, monster.move_target) {
            _ if self.is_stationary(me) && !walks_on => Activity::Stand,
            (None, None) if has_waited => Activity::Walk,
            (Some(_), _) => Activity::Run,
            (None, Some(_)) if !waiting => Activity::Walk,
            (None, _) => Activity::Stand,
        }
    }

    /// Takes up what its situation calls for, unless it is busy flinching or dying.
    pub(in crate::sim) fn resume(&mut self, me: Slot) {
        if !matches!(self[me].animation.activity, Activity::Pain | Activity::Die) {
            self.set_activity(me, self.usual_activity(me));
        }
    }

    fn ai_move(&mut self, me: Slot, distance: f64) {
        if distance != 0.0 {
            self.walkmove(me, self[me].yaw, distance);
        }
    }

    fn ai_stand(&mut self, me: Slot, distance: f64) {
        self.ai_move(me, distance);
        if self[me].foe().is_some() && self.is_stationary(me) {
            return self.hold_ground(me);
        }
        if self.find_target(me) && self.is_stationary(me) {
            return;
        }
        if self[me].enemy.is_some() && self.is_stationary(me) {
            return self.hold_ground(me);
        }
        self.line("ai_stand", Verdict::Taken, |world| world.status(&world.state.monsters[me.0]));
        self.resume(me);
    }

    /// Turns and attacks from where it stands.
    fn hold_ground(&mut self, me: Slot) {
        self.line("ai_stand", Verdict::Taken, |_| say!["it holds its ground, and only turns"]);
        self.aim_at_goal(me);
        if self[me].flags.contains(AiFlags::TEMP_STAND_GROUND)
            && self[me].foe().is_some()
            && self[me].yaw != self[me].ideal_yaw
        {
            self.detail(|_| say!["it has to turn, which ends a temporary stand"]);
            self[me].flags.remove(AiFlags::ROOTED);
            self.resume(me);
        }
        if !self.launch_attack(me) {
            self.change_yaw(me);
            self.check_attack(me);
        }
    }

    fn ai_walk(&mut self, me: Slot, distance: f64) {
        self.move_to_goal(me, distance);
        self.find_target(me);
        self.resume(me);
    }

    fn ai_run(&mut self, me: Slot, distance: f64) {
        match self[me].enemy {
            None => {
                self.line("ai_run", Verdict::Skipped, |_| say!["it has no enemy"]);
                self.resume(me);
            }
            Some(_) if self[me].flags.contains(AiFlags::COMBAT_POINT) => {
                self.line("ai_run", Verdict::Taken, |_| {
                    say!["it neither looks nor attacks until it reaches its combat point"]
                });
                self.move_to_goal(me, distance);
            }
            Some(Enemy::Noise(noise)) => {
                if self[me].origin.distance(noise.at) < NOISE_REACHED && !self.is_stationary(me) {
                    self.line("ai_run", Verdict::Taken, |_| {
                        say![format!("it is within {NOISE_REACHED} of the noise, and stands")]
                    });
                    self[me].flags.insert(AiFlags::ROOTED);
                    self.resume(me);
                } else {
                    self.move_to_goal(me, distance);
                }
                self.find_target(me);
            }
            Some(Enemy::Actor(_)) if self.is_retail() => self.hunt(me, distance),
            Some(Enemy::Actor(_)) => {
                if !self.launch_attack(me) {
                    self.chase(me, distance);
                    self.check_attack(me);
                }
            }
        }
    }

    pub(super) fn chase(&mut self, me: Slot, distance: f64) {
        if self[me].attack_state == AttackState::Sliding && !self.is_stationary(me) {
            self.line("ai_run", Verdict::Taken, |_| {
                say!["AS_SLIDING: it goes straight on without steering"]
            });
            self.change_yaw(me);
            self.walkmove(me, self[me].ideal_yaw, distance);
        } else {
            self.move_to_goal(me, distance);
        }
    }

    fn ai_charge(&mut self, me: Slot, distance: f64) {
        // In the game it faces its enemy even through a wall.
        let known = self[me].foe().and_then(|id| self.world.body(id));
        if let Some(foe) = if self.is_retail() { known } else { self.seen_foe(me) } {
            self.line("ai_charge", Verdict::Taken, |world| {
                say!["it turns toward ", world.name(foe.id)]
            });
            self[me].ideal_yaw = Yaw::along(foe.origin - self[me].origin);
            self.change_yaw(me);
            if distance != 0.0 {
                let heading = if self.is_retail() { self[me].yaw } else { self[me].ideal_yaw };
                self.walkmove(me, heading, distance);
            }
        } else if self.is_retail() {
            self.ai_move(me, distance);
        } else {
            self.line("ai_charge", Verdict::Skipped, |_| {
                say!["no enemy in sight: it moves as in ai_run, but starts no new attack"]
            });
            self.chase(me, distance);
        }
    }
}
