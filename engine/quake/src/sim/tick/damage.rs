//! Pain, anger, death and gibs.

use watchpost_core::{explanation::Topic, say, simulation::ActorId};

use super::{Slot, Tick};
use crate::sim::{
    AiFlags, State,
    class::{Activity, Traits},
    monster::{AttackState, Cause, Enemy, Life},
    rules::Skill,
};

impl Tick<'_> {
    pub(in crate::sim) fn damage(
        &mut self,
        target: ActorId,
        attacker: Option<ActorId>,
        mut amount: i32,
    ) {
        let slot = self.world.slot(target).filter(|slot| self[*slot].life.has_body());
        let surprised = self.is_surprised(target, attacker);
        if surprised {
            amount = amount.saturating_mul(2);
        }
        let State { monsters, players, .. } = self.state();
        let player =
            players.iter_mut().find(|player| player.id == target).map(|player| &mut player.health);
        let Some(health) = slot.map(|me| &mut monsters[me.0].health).or(player) else { return };
        let was_alive = *health > 0;
        *health = health.saturating_sub(amount).max(-1_000_000);
        let left = *health;
        self.event(Topic::Combat, target, |world| {
            let from = attacker.map(|id| say![" from ", world.name(id)]);
            say![
                "takes ",
                amount,
                from,
                surprised.then_some(" (doubled, as it had no enemy)"),
                "; health ",
                left
            ]
        });
        if slot.is_some() && was_alive {
            self.fire_rerelease_key(target, "healthtarget", attacker);
        }
        match slot {
            Some(me) if left <= 0 => self.die(me, attacker),
            Some(me) => {
                self.flinch(me, attacker);
                if let Some(attacker) = attacker {
                    self.retaliate(me, attacker);
                }
            }
            None if was_alive && left <= 0 => self.event(Topic::Death, target, |_| say!["dies"]),
            None => {}
        }
    }

    /// Whether a hit would do double damage.
    pub(in crate::sim) fn is_surprised(&self, target: ActorId, attacker: Option<ActorId>) -> bool {
        let is_unaware = |me: Slot| self[me].life == Life::Alive && self[me].enemy.is_none();
        attacker.is_some_and(|id| self.world.player(id).is_some())
            && self.world.slot(target).is_some_and(is_unaware)
    }

    fn flinch(&mut self, me: Slot, attacker: Option<ActorId>) {
        let (now, skill) = (self.now(), self.scene.skill);
        if self[me].flags.contains(AiFlags::DUCKED) || now < self[me].timers.pain_debounce {
            return;
        }
        self[me].timers.pain_debounce = now + skill.pain_cooldown_ticks();
        self.event(Topic::Combat, self[me].id, |_| say!["plays its pain sound"]);
        if skill != Skill::Nightmare
            || !self.class(me).traits.contains(Traits::NO_PAIN_ON_NIGHTMARE)
        {
            self.start(me, Activity::Pain);
            self.settle(me, Cause::Hurt, attacker);
        }
    }

    fn retaliate(&mut self, me: Slot, attacker: ActorId) {
        let (id, flags) = (self[me].id, self[me].flags);
        let Some(enemy) =
            self.culprit(me, attacker).filter(|it| *it != id && Some(*it) != self[me].foe())
        else {
            return;
        };
        if flags.contains(AiFlags::DUCKED) {
            self.remember_enemy(me, Enemy::Actor(enemy));
            self.settle(me, Cause::Hurt, Some(attacker));
        } else {
            self.found_target(me, Enemy::Actor(enemy), Cause::Hurt);
        }
    }

    /// Whom a monster blames for a hit.
    fn culprit(&self, me: Slot, attacker: ActorId) -> Option<ActorId> {
        let friendly = self[me].flags.contains(AiFlags::GOOD_GUY);
        let Some((other, spawn)) = self.world.monster(attacker) else {
            let busy = self.seen_foe(me).is_some_and(|foe| self.world.player(foe.id).is_some());
            return self
                .world
                .player(attacker)
                .filter(|_| !friendly && !busy)
                .map(|player| player.id);
        };
        let (mine, its) = (self.class(me), &spawn.class);
        let rival = its.name != mine.name
            && its.locomotion == mine.locomotion
            && !its.traits.contains(Traits::FEARED);
        match other.foe() {
            _ if friendly && other.flags.contains(AiFlags::GOOD_GUY) => None,
            foe if rival || foe == Some(self[me].id) => Some(attacker),
            foe => foe,
        }
    }

    fn die(&mut self, me: Slot, killer: Option<ActorId>) {
        let (class, id, first_death) = (self.class(me), self[me].id, self[me].life == Life::Alive);
        if class.traits.contains(Traits::EXPLODES) {
            self.event(Topic::Death, id, |_| say!["explodes"]);
            self[me].life = Life::Gibbed;
            self.settle(me, Cause::Killed, killer);
        } else if self[me].health <= class.gib_health {
            self.event(Topic::Death, id, |_| {
                say!["is gibbed: 2 bones, 4 pieces of meat and a head"]
            });
            self[me].life = Life::Gibbed;
            self.settle(me, Cause::Gibbed, killer);
        } else if first_death {
            self.event(Topic::Death, id, |_| say!["dies"]);
            self[me].life = Life::Dying;
            self.start(me, Activity::Die);
            self.settle(me, Cause::Killed, killer);
        }
        if first_death {
            (self[me].enemy, self[me].move_target, self[me].attack_state) =
                (None, None, AttackState::Straight);
            self.fire_targets(id, false, killer);
        }
    }
}
