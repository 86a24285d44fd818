//! Taking on, keeping and losing an enemy.

use watchpost_core::{
    explanation::{Topic, Verdict},
    say,
    simulation::ActorId,
};

use super::{Slot, Tick};
use crate::sim::{
    AiFlags, Body,
    class::Traits,
    monster::{AttackState, Cause, Enemy, Life},
    rules::{
        NOISE_INTEREST_TICKS, Range, SEARCH_AHEAD_TICKS, TICKS_PER_SECOND, VISIBILITY_CACHE_TICKS,
        seconds,
    },
    space::{Vec3, Yaw, whole},
    state::{Finder, Marks},
};

const JUST_LOST: AiFlags = AiFlags::LOST_SIGHT.union(AiFlags::PURSUIT_LAST_SEEN);
const UNSEEN: AiFlags = JUST_LOST.union(AiFlags::PURSUE_NEXT).union(AiFlags::PURSUE_TEMP);
/// To a brutal monster, an enemy is alive above this health.
const BRUTAL_HEALTH: i32 = -80;

impl Tick<'_> {
    /// The first two steps of a think: is the enemy still valid, and can it be seen?
    pub(super) fn perceive(&mut self, me: Slot) {
        match self[me].enemy {
            Some(Enemy::Noise(noise)) if self.now().since(noise.made) > NOISE_INTEREST_TICKS => {
                self.line("enemy", Verdict::Skipped, |_| {
                    say!["the noise is over ", seconds(NOISE_INTEREST_TICKS), " old"]
                });
                self.drop_enemy(me, Cause::NoiseFaded);
            }
            None | Some(Enemy::Noise(_)) => {}
            Some(Enemy::Actor(id)) => {
                let dead_at =
                    if self[me].flags.contains(AiFlags::BRUTAL) { BRUTAL_HEALTH } else { 0 };
                match self.world.body(id).filter(|foe| foe.health > dead_at) {
                    None => {
                        self.line("enemy", Verdict::Skipped, |world| {
                            say![world.name(id), " is dead or gone"]
                        });
                        self.drop_enemy(me, Cause::EnemyGone);
                    }
                    Some(_) if self[me].flags.contains(AiFlags::COMBAT_POINT) => {}
                    Some(foe) => self.look_at(me, &foe),
                }
            }
        }
    }

    fn look_at(&mut self, me: Slot, foe: &Body) {
        let (now, distance) = (self.now(), foe.origin.distance(self[me].origin));
        self.line("enemy", Verdict::Fact, |world| {
            say![world.name(foe.id), " is ", whole(distance), " away: ", Range::of(distance).name()]
        });
        if self.world.state.rules.visibility_cache && now < self[me].timers.next_look {
            let (seen, until) = (self.seen_foe(me).is_some(), self[me].timers.next_look);
            self.test("Visible?", seen, |_| say!["cached until ", until]);
        } else {
            self[me].timers.next_look = now + VISIBILITY_CACHE_TICKS;
            if self.can_see(me, foe.eye()) {
                self[me].flags.remove(UNSEEN);
                self[me].last_sighting = Some(foe.origin);
                self.settle(me, Cause::SawAgain, Some(foe.id));
                if self.is_retail() {
                    self[me].timers.trail = now;
                }
            } else if !self.is_retail() || !self[me].flags.contains(AiFlags::LOST_SIGHT) {
                self[me].flags.insert(JUST_LOST);
                self.settle(me, Cause::LostSight, Some(foe.id));
                if self.is_retail() {
                    self.consider_detour(me);
                }
            }
        }
        if self.seen_foe(me).is_some() {
            self[me].timers.search = now + SEARCH_AHEAD_TICKS;
        }
    }

    /// Its enemy, if that was visible when it last looked.
    pub(super) fn seen_foe(&self, me: Slot) -> Option<Body> {
        self.world.body(self[me].foe()?).filter(|_| !self[me].flags.contains(AiFlags::LOST_SIGHT))
    }

    pub(super) fn can_see(&mut self, me: Slot, eye: Vec3) -> bool {
        let blocker = self.world.sight_blocker(self.body(me).eye(), eye);
        self.test("Visible?", blocker.is_none(), |world| match blocker {
            Some(blocker) => {
                say![world.describe_blocker(blocker), " blocks the line from eye to eye"]
            }
            None => say!["nothing blocks the line from eye to eye"],
        })
    }

    pub(super) fn drop_enemy(&mut self, me: Slot, cause: Cause) {
        let monster = &mut self[me];
        let former = monster.foe();
        if monster.flags.contains(AiFlags::TEMP_STAND_GROUND) {
            monster.flags.remove(AiFlags::ROOTED);
        }
        if monster.flags.contains(AiFlags::COMBAT_POINT) {
            monster.move_target = None;
        }
        monster.flags.remove(UNSEEN | AiFlags::SOUND_TARGET | AiFlags::COMBAT_POINT);
        (monster.enemy, monster.alerted_by, monster.attack_state) =
            (None, None, AttackState::Straight);
        self.resume(me);
        self.settle(me, cause, former);
    }

    pub(super) fn found_target(&mut self, me: Slot, enemy: Enemy, cause: Cause) {
        self.found_target_by(me, enemy, cause, None);
    }

    /// `FoundTarget`.
    pub(super) fn found_target_by(
        &mut self,
        me: Slot,
        enemy: Enemy,
        cause: Cause,
        caller: Option<ActorId>,
    ) {
        self[me].alerted_by = caller;
        self.take_on(me, enemy);
        self.settle(me, cause, caller.or(self[me].foe()));
        self.line("FoundTarget", Verdict::Taken, |world| {
            say![
                world.name(world.state.monsters[me.0].id),
                " takes on ",
                world.describe_enemy(enemy)
            ]
        });
        if let Some(radius) = self.world.rulings().alert_radius() {
            self.alert_allies(me, enemy, radius);
        } else if self[me].foe().is_some_and(|id| self.world.player(id).is_some()) {
            self.state().finder = Some(Finder { monster: self[me].id, at: self.now() });
        }
    }

    /// The page's `AlertAllies`, with its recursion unrolled so that a crowd cannot overflow the stack.
    fn alert_allies(&mut self, me: Slot, enemy: Enemy, radius: f64) {
        let mut callers = vec![(me, self.slots())];
        while let Some((caller, others)) = callers.last_mut() {
            let caller = *caller;
            let Some(ally) = others.find(|ally| self.answers_alert(*ally, caller, enemy, radius))
            else {
                callers.pop();
                continue;
            };
            let (by, id) = (self[caller].id, self[ally].id);
            self.detail(|world| say![world.name(by), " alerts ", world.name(id)]);
            self[ally].alerted_by = Some(by);
            self.take_on(ally, enemy);
            self.settle(ally, Cause::Alerted, Some(by));
            callers.push((ally, self.slots()));
        }
    }

    fn answers_alert(&self, ally: Slot, caller: Slot, enemy: Enemy, radius: f64) -> bool {
        let monster = &self[ally];
        monster.life == Life::Alive
            && monster.enemy.is_none()
            && enemy != Enemy::Actor(monster.id)
            && !monster.flags.contains(AiFlags::GOOD_GUY)
            && !self.scene.spawns[ally.0].ambush
            && monster.origin.distance(self[caller].origin) <= radius
    }

    /// Sets the enemy and what is known of it, and nothing else.
    pub(super) fn remember_enemy(&mut self, me: Slot, enemy: Enemy) {
        let now = self.now();
        let place = match enemy {
            Enemy::Actor(id) => self.world.body(id).map(|body| body.origin),
            Enemy::Noise(noise) => Some(noise.at),
        };
        let monster = &mut self[me];
        (monster.enemy, monster.last_sighting) = (Some(enemy), place);
        monster.flags.remove(UNSEEN);
        monster.flags.set(AiFlags::SOUND_TARGET, matches!(enemy, Enemy::Noise(_)));
        (monster.timers.trail, monster.timers.next_look) = (now, now);
        (monster.timers.search, monster.timers.pause) = (now + SEARCH_AHEAD_TICKS, None);
    }

    fn take_on(&mut self, me: Slot, enemy: Enemy) {
        self.remember_enemy(me, enemy);
        if self[me]
            .foe()
            .and_then(|id| self.world.player(id))
            .is_some_and(|player| !player.disguised)
        {
            self.event(Topic::Combat, self[me].id, |_| say!["plays its sight sound"]);
        }
        if self[me].flags.contains(AiFlags::TEMP_STAND_GROUND | AiFlags::SOUND_TARGET) {
            self[me].flags.remove(AiFlags::ROOTED);
        }
        let point =
            self.scene.spawns[me.0].combat_target.as_ref().filter(|_| self[me].has_combat_target);
        if let Some(point) = point.and_then(|name| self.pick_target(name)) {
            self.state().marks_mut(point).insert(Marks::NAME_USED);
            (self[me].move_target, self[me].has_combat_target) = (Some(point), false);
            self[me].flags.insert(AiFlags::COMBAT_POINT);
        }
        if self.is_stationary(me) {
            self[me].flags.remove(AiFlags::COMBAT_POINT);
        } else {
            self[me].timers.attack_ready = self.now() + TICKS_PER_SECOND;
        }
        self[me].attack_state = self.chasing_state(me);
        self.aim_at_goal(me);
        self.resume(me);
    }

    pub(super) fn chasing_state(&self, me: Slot) -> AttackState {
        if self.class(me).traits.contains(Traits::SLIDES) {
            AttackState::Sliding
        } else {
            AttackState::Straight
        }
    }

    pub(super) fn aim_at_goal(&mut self, me: Slot) {
        if let Some(goal) = self.world.goal_of(&self[me]) {
            self[me].ideal_yaw = Yaw::along(goal - self[me].origin);
        }
    }
}
