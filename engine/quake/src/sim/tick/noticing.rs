//! `FindTarget`: noticing a player, a noise, or a monster that has found one.

use watchpost_core::{explanation::Verdict, say, simulation::ActorId};

use super::{Slot, Tick};
use crate::sim::{
    AiFlags, Body,
    monster::{Cause, Enemy, Noise},
    rules::{HEARING_RADIUS, Range},
    space::whole,
};

impl Tick<'_> {
    /// `FindTarget`: one candidate a tick.
    pub(super) fn find_target(&mut self, me: Slot) -> bool {
        if self[me].foe().is_some() {
            return true;
        }
        if self[me].flags.contains(AiFlags::GOOD_GUY) {
            self.line("FindTarget", Verdict::Skipped, |_| say!["GOOD_GUY: it looks for nobody"]);
            return false;
        }
        if let Some((finder, player)) = self.fresh_finder(me) {
            let is_alerted = self.notices_finder(me, &finder);
            if is_alerted {
                self.log.revise(Verdict::Taken);
                self.found_target_by(me, Enemy::Actor(player), Cause::Alerted, Some(finder.id));
            }
            return is_alerted;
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
        self.test(format_args!("Within {HEARING_RADIUS}?"), distance <= HEARING_RADIUS, |_| {
            say![whole(distance), " away"]
        }) && (!self.scene.spawns[me.0].ambush || {
            self.detail(|_| say!["It lies in ambush, so it must see where the noise is."]);
            self.can_see(me, noise.at)
        })
    }

    /// The monster that has just found a player, and that player. An ambush pays it no heed.
    fn fresh_finder(&self, me: Slot) -> Option<(Body, ActorId)> {
        let finder = self.world.state.finder?.monster;
        if self.scene.spawns[me.0].ambush || finder == self[me].id {
            return None;
        }
        let player = self.world.player(self.world.monster(finder)?.0.foe()?)?;
        Some((self.world.body(finder)?, player.id))
    }

    /// A monster with an enemy is conspicuous: it is noticed from behind at NEAR range too.
    fn notices_finder(&mut self, me: Slot, finder: &Body) -> bool {
        self.line("FindTarget", Verdict::Skipped, |world| {
            say!["the candidate is ", world.name(finder.id), ", which has just found a player"]
        });
        self.notices(me, finder, Range::MID_FROM)
    }

    pub(in crate::sim) fn spots(&mut self, me: Slot) -> Option<ActorId> {
        let Some(player) = self.world.state.sight_client.and_then(|id| self.world.player(id))
        else {
            self.line("FindTarget", Verdict::Skipped, |world| match world.state.players.len() {
                0 => say!["no sight client: there is no player"],
                _ => say!["no sight client: every player is dead or notarget"],
            });
            return None;
        };
        let body = Body::of_player(player);
        let notarget = player.notarget;
        self.line("FindTarget", Verdict::Skipped, |world| {
            say!["the sight client is ", world.name(body.id)]
        });
        let sensed_within = if self.is_retail() { Range::NEAR_FROM } else { 0.0 };
        let spotted = self.test("Targetable?", !notarget && body.health > 0, |_| {
            say!["health ", body.health, ", notarget ", if notarget { "on" } else { "off" }]
        }) && self.notices(me, &body, sensed_within);
        spotted.then_some(body.id)
    }

    /// Whether another is in range, visible and in front. Under `sensed_within` it need not be in front.
    fn notices(&mut self, me: Slot, other: &Body, sensed_within: f64) -> bool {
        let rulings = self.world.rulings();
        let way = other.origin - self[me].origin;
        let distance = way.length();
        let is_under = |tick: &mut Self, limit: f64| {
            tick.test(format_args!("Under {limit}?"), distance < limit, |_| {
                say![whole(distance), " away"]
            })
        };
        if rulings.sight_limit().is_some_and(|limit| !is_under(self, limit))
            || !self.can_see(me, other.eye())
        {
            return false;
        }
        if distance < sensed_within {
            self.detail(|_| {
                say![format!("It is under {sensed_within} away, so it need not be in front.")]
            });
            return true;
        }
        let cosine = way.unit().unwrap_or_default().dot(self[me].yaw.forward());
        self.test("In front?", cosine > rulings.front_cosine(), |_| {
            let off = whole(libm::acos(cosine.clamp(-1.0, 1.0)).to_degrees());
            let limit = (rulings.half_view_degrees() * 10.0).round() / 10.0;
            say![format!("{off}° off its facing; the limit is {limit}°")]
        })
    }
}
