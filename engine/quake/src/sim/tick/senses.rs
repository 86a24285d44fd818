//! Finding, keeping and losing an enemy.

use watchpost_core::{
    explanation::{Topic, Verdict},
    say,
    simulation::ActorId,
};

use super::{Slot, Tick};
use crate::sim::{
    AiFlags, Body,
    class::Traits,
    monster::{AttackState, Cause, Enemy, Life, Noise},
    rules::{
        ALERT_RADIUS, HEARING_RADIUS, NOISE_INTEREST_TICKS, Range, SEARCH_AHEAD_TICKS,
        TICKS_PER_SECOND, VISIBILITY_CACHE_TICKS,
    },
    space::{Vec3, Yaw, whole},
    state::Marks,
};

const UNSEEN: AiFlags = AiFlags::LOST_SIGHT.union(AiFlags::PURSUIT_LAST_SEEN);
/// To a brutal monster, an enemy is alive above this health.
const BRUTAL_HEALTH: i32 = -80;

impl Tick<'_> {
    /// The first two steps of a think: is the enemy still valid, and can it be seen?
    pub(super) fn perceive(&mut self, me: Slot) {
        match self[me].enemy {
            Some(Enemy::Noise(noise)) if self.now().since(noise.made) > NOISE_INTEREST_TICKS => {
                self.line("enemy", Verdict::Skipped, |_| say!["the noise is over 5 s old"]);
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
            } else {
                self[me].flags.insert(UNSEEN);
                self.settle(me, Cause::LostSight, Some(foe.id));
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

    /// `FindTarget`: one candidate a tick.
    pub(super) fn find_target(&mut self, me: Slot) -> bool {
        if self[me].foe().is_some() {
            return true;
        }
        if self[me].flags.contains(AiFlags::GOOD_GUY) {
            self.line("FindTarget", Verdict::Skipped, |_| say!["GOOD_GUY: it looks for nobody"]);
            return false;
        }
        let found = match self.fresh_noise(me) {
            Some(noise) => self.hears(me, noise).then_some((Enemy::Noise(noise), Cause::Heard)),
            None => self.spots(me).map(|player| (Enemy::Actor(player), Cause::Saw)),
        };
        if let Some((enemy, cause)) = found {
            self.log.revise(Verdict::Taken);
            self.found_target(me, enemy, cause);
        }
        found.is_some()
    }

    /// A noise of this tick or the last, a player's own before an impact.
    fn fresh_noise(&self, me: Slot) -> Option<Noise> {
        let ambush = self.scene.spawns[me.0].ambush;
        let noises = self.world.state.noises.iter().filter(|noise| noise.by.is_some() || !ambush);
        let noise = *noises.max_by_key(|noise| noise.by.is_some())?;
        (self[me].enemy != Some(Enemy::Noise(noise))).then_some(noise)
    }

    fn hears(&mut self, me: Slot, noise: Noise) -> bool {
        self.line("FindTarget", Verdict::Skipped, |_| {
            say!["the candidate is a noise at ", noise.at]
        });
        let distance = self[me].origin.distance(noise.at);
        self.test("Within 1000?", distance <= HEARING_RADIUS, |_| say![whole(distance), " away"])
            && (!self.scene.spawns[me.0].ambush || {
                self.detail(|_| say!["It lies in ambush, so it must see where the noise is."]);
                self.can_see(me, noise.at)
            })
    }

    fn spots(&mut self, me: Slot) -> Option<ActorId> {
        let Some(player) = self.world.state.sight_client.and_then(|id| self.world.player(id))
        else {
            self.line("FindTarget", Verdict::Skipped, |world| match world.state.players.len() {
                0 => say!["no sight client: there is no player"],
                _ => say!["no sight client: every player is dead or notarget"],
            });
            return None;
        };
        let (body, notarget) = (Body::of_player(player), player.notarget);
        self.line("FindTarget", Verdict::Skipped, |world| {
            say!["the sight client is ", world.name(body.id)]
        });
        let cosine =
            (body.origin - self[me].origin).unit().unwrap_or_default().dot(self[me].yaw.forward());
        let in_front = cosine > self.world.state.rules.rulings.front_cosine();
        let spotted = self.test("Targetable?", !notarget && body.health > 0, |_| {
            say!["health ", body.health, ", notarget ", if notarget { "on" } else { "off" }]
        }) && self.can_see(me, body.eye())
            && self.test("In front?", in_front, |_| {
                say![
                    whole(libm::acos(cosine.clamp(-1.0, 1.0)).to_degrees()),
                    "° off its facing; the limit is 90°"
                ]
            });
        spotted.then_some(body.id)
    }

    /// `FoundTarget`, with the recursion through `AlertAllies` unrolled so that a crowd cannot overflow the stack.
    pub(super) fn found_target(&mut self, me: Slot, enemy: Enemy, cause: Cause) {
        self[me].alerted_by = None;
        self.take_on(me, enemy);
        self.settle(me, cause, self[me].foe());
        self.line("FoundTarget", Verdict::Taken, |world| {
            say![
                world.name(world.state.monsters[me.0].id),
                " takes on ",
                world.describe_enemy(enemy)
            ]
        });
        let mut callers = vec![(me, self.slots())];
        while let Some((caller, others)) = callers.last_mut() {
            let caller = *caller;
            let Some(ally) = others.find(|ally| self.answers_alert(*ally, caller, enemy)) else {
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

    fn answers_alert(&self, ally: Slot, caller: Slot, enemy: Enemy) -> bool {
        let monster = &self[ally];
        monster.life == Life::Alive
            && monster.enemy.is_none()
            && enemy != Enemy::Actor(monster.id)
            && !monster.flags.contains(AiFlags::GOOD_GUY)
            && !self.scene.spawns[ally.0].ambush
            && monster.origin.distance(self[caller].origin) <= ALERT_RADIUS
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
