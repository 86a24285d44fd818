//! Choosing an attack, starting it, and what its frames do.

use watchpost_core::{
    explanation::{Topic, Verdict},
    say,
};

use super::{Slot, Tick};
use crate::sim::{
    AiFlags, Body, Deed,
    class::{Action, Activity, Locomotion},
    monster::{AttackState, Cause},
    rules::{Range, Skill, TICKS_PER_SECOND, seconds},
    space::{Blocker, Contents, MovingBox, Vec3, whole},
    state::Bolt,
};

/// An attack starts once the monster faces this near to its enemy.
const FACING_DEGREES: f64 = 45.0;
const LONGEST_COOLDOWN_TICKS: i32 = 20;
const BOLT_LIFE_TICKS: u64 = 10 * TICKS_PER_SECOND;

impl Tick<'_> {
    /// `ai_checkattack`.
    pub(super) fn check_attack(&mut self, me: Slot) {
        let Some(id) = self[me].foe() else { return };
        self.line("ai_checkattack", Verdict::Skipped, |world| say!["against ", world.name(id)]);
        let seen = self.seen_foe(me);
        self.test("In sight?", seen.is_some(), |_| {
            say![if seen.is_some() { "it sees its enemy" } else { "LOST_SIGHT" }]
        });
        let Some(foe) = seen else {
            if self.is_retail() {
                return;
            }
            let ends = self[me].timers.search_end();
            if self.test("Search over?", self.now() > ends, |_| say!["it lasts until ", ends]) {
                self.log.revise(Verdict::Taken);
                self.drop_enemy(me, Cause::GaveUp);
            }
            return;
        };
        if let Some(chosen) = self.choose_attack(me, &foe) {
            self.log.revise(Verdict::Taken);
            self.detail(|_| say!["It chooses ", chosen.name(), "."]);
            self[me].attack_state = chosen;
        }
    }

    fn choose_attack(&mut self, me: Slot, foe: &Body) -> Option<AttackState> {
        let (class, distance) = (self.class(me), foe.origin.distance(self[me].origin));
        let range = Range::of(distance);
        let how_far = |_: &_| say![whole(distance), " is ", range.name()];
        let missile = class.can(Activity::Attack).then_some(AttackState::Missile);
        let melee = class.can(Activity::Melee).then_some(AttackState::Melee);
        if !self.test(format_args!("Under {}?", Range::FAR_FROM), range != Range::Far, how_far) {
            return None;
        }
        if self.is_retail() && !self.has_clear_shot(me, foe) {
            return None;
        }
        if let Some(own) = class.own_check.filter(|own| distance < own.within)
            && self.roll("Its class's own check?", own.percent)
        {
            return missile.or(melee);
        }
        if self.test(format_args!("Under {}?", Range::NEAR_FROM), range == Range::Melee, how_far) {
            let hesitates = self.is_retail()
                && self.scene.skill == Skill::Easy
                && !self.roll("Bold, on easy?", 25);
            return if hesitates { None } else { melee.or(missile) };
        }
        let percent =
            self.world.rulings().attack_percent(range, self.is_stationary(me), self.scene.skill);
        let wait = self[me].timers.attack_ready.since(self.now());
        let may_fire = self.test("Armed?", missile.is_some(), |_| {
            say![if missile.is_some() {
                "it has a ranged attack"
            } else {
                "it has no ranged attack"
            }]
        }) && (wait == 0
            || self.test("Ready?", false, |_| {
                say!["it has only just attacked or started to run; ", seconds(wait), " to go"]
            }));
        if !may_fire {
            return None;
        }
        let fires = self.roll("Chance to fire?", percent);
        if self.is_retail() && fires {
            let rest = self.state().rng.between(0, LONGEST_COOLDOWN_TICKS).unsigned_abs();
            self[me].timers.attack_ready = self.now() + u64::from(rest);
        } else if self.is_retail() && class.locomotion == Locomotion::Fly {
            let strafes = self.roll("Strafe?", 30);
            self[me].attack_state =
                if strafes { AttackState::Sliding } else { self.chasing_state(me) };
        }
        if fires { missile } else { None }
    }

    /// Unlike sight, a shot is stopped by glass and by other monsters.
    fn has_clear_shot(&mut self, me: Slot, foe: &Body) -> bool {
        let shot = MovingBox::ray(self.body(me).eye(), foe.eye());
        let hit = self.world.trace(&shot, Contents::STOPS_SHOTS, Some(self[me].id)).hit;
        let between = hit.filter(|hit| *hit != Blocker::Body(foe.id));
        self.test("Clear shot?", between.is_none(), |world| match between {
            Some(blocker) => say![world.describe_blocker(blocker), " is between them"],
            None => say!["nothing is between them"],
        })
    }

    fn roll(&mut self, question: &str, percent: i64) -> bool {
        let roll = self.state().rng.below(100);
        self.test(question, roll < percent, |_| {
            say!["rolled ", roll, ", and needs under ", percent, " in 100"]
        })
    }

    /// Turns to carry out a chosen attack. False if none is chosen.
    pub(super) fn launch_attack(&mut self, me: Slot) -> bool {
        let chosen = self[me].attack_state;
        let activity = match chosen {
            AttackState::Melee => Activity::Melee,
            AttackState::Missile => Activity::Attack,
            AttackState::Straight | AttackState::Sliding => return false,
        };
        self.line("attack", Verdict::Skipped, |_| {
            say!["it has chosen ", chosen.name(), ", and turns to its enemy"]
        });
        self.aim_at_goal(me);
        self.change_yaw(me);
        let off = self[me].yaw.degrees_to(self[me].ideal_yaw).abs();
        if self.test(
            format_args!("Facing within {FACING_DEGREES}°?"),
            off <= FACING_DEGREES,
            |_| say![whole(off), "° off"],
        ) {
            self.log.revise(Verdict::Taken);
            self[me].attack_state = self.chasing_state(me);
            self.start(me, activity);
            self.record(Deed::Attacked);
        }
        true
    }

    /// Runs the action of a frame of `during`, even if its AI function has just changed the move.
    pub(super) fn perform(&mut self, me: Slot, action: Action, during: Activity) {
        let foe = self[me].foe().and_then(|id| self.world.body(id));
        let close =
            foe.is_some_and(|foe| Range::of(foe.origin.distance(self[me].origin)) == Range::Melee);
        let same_move = self[me].animation.activity == during;
        match (action, foe) {
            (Action::Duck, _) => self[me].flags.insert(AiFlags::DUCKED),
            (Action::Rise, _) => self[me].flags.remove(AiFlags::DUCKED),
            (Action::MostlyRestart, _) => {
                if same_move && self.state().rng.chance(9, 10) {
                    self[me].animation.next_frame = Some(0);
                }
            }
            (_, None) => {}
            (Action::Strike | Action::FireOrStrike, Some(foe)) if close => {
                self.line("action", Verdict::Taken, |world| {
                    say!["it strikes ", world.name(foe.id)]
                });
                self.damage(foe.id, Some(self[me].id), self.class(me).melee_damage);
                self.record(Deed::Attacked);
            }
            (Action::Strike, _) => self.line("action", Verdict::Skipped, |_| {
                say!["it strikes, but its enemy is out of reach"]
            }),
            (Action::Fire | Action::FireOrStrike, Some(foe)) => self.fire(me, &foe),
            (Action::Burst, Some(foe)) => {
                self.fire(me, &foe);
                let now = self.now();
                if !self[me].flags.contains(AiFlags::HOLD_FRAME) {
                    self[me].timers.burst_end =
                        now + u64::from(self.state().rng.between(3, 10).unsigned_abs());
                }
                let goes_on = same_move && now < self[me].timers.burst_end;
                self[me].flags.set(AiFlags::HOLD_FRAME, goes_on);
            }
        }
    }

    fn fire(&mut self, me: Slot, foe: &Body) {
        let (class, shooter, yaw) = (self.class(me), self[me].id, self[me].yaw);
        let muzzle = class.muzzle;
        let origin = self[me].origin
            + yaw.forward() * muzzle.x
            + yaw.right() * muzzle.y
            + Vec3::up(muzzle.z);
        let velocity = (foe.eye() - origin).unit().unwrap_or(yaw.forward()) * class.bolt_speed;
        let expires = self.now() + BOLT_LIFE_TICKS;
        self.state().bolts.push(Bolt {
            shooter,
            origin,
            velocity,
            damage: class.bolt_damage,
            expires,
        });
        self.record(Deed::Attacked);
        self.event(Topic::Shooting, shooter, |world| say!["fires at ", world.name(foe.id)]);
        self.line("action", Verdict::Taken, |world| {
            let hit = world
                .trace(&MovingBox::ray(origin, foe.eye()), Contents::STOPS_SHOTS, Some(shooter))
                .hit;
            let between = hit.filter(|hit| *hit != Blocker::Body(foe.id));
            let warning = between.map(|it| {
                say![", but has no clear shot: ", world.describe_blocker(it), " is between them"]
            });
            say!["it fires at ", world.name(foe.id), warning]
        });
    }
}
