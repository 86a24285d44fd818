//! What hurts a monster with no enemy about: water, air, slime, lava and lasers.

use watchpost_core::{explanation::Topic, say, simulation::ActorId};

use super::{Slot, Tick};
use crate::sim::{
    class::Locomotion,
    monster::{Depth, Harm, Life},
    rules::{BREATH_TICKS, TICKS_PER_SECOND},
    space::{Blocker, Bounds, Contents, MovingBox, Vec3},
    state::Marks,
};

/// How far above the feet each depth is tested.
const DEPTHS: [(Depth, f64); 3] = [(Depth::Feet, 1.0), (Depth::Waist, 27.0), (Depth::Head, 49.0)];
const SWIMMER_BREATH_TICKS: u64 = 9 * TICKS_PER_SECOND;
const WORST_GASP: i32 = 15;
/// Each liquid's damage for each level of depth, and the ticks between doses.
const BURNS: [(Contents, Harm, i32, u64); 2] =
    [(Contents::LAVA, Harm::Lava, 10, 2), (Contents::SLIME, Harm::Slime, 4, TICKS_PER_SECOND)];
const LASER_LENGTH: f64 = 2048.0;

impl Tick<'_> {
    fn is_in(&self, me: Slot, height: f64, contents: Contents) -> bool {
        let point = self[me].origin + Vec3::up(self.class(me).hull.min.z + height);
        self.world.point_is(point, contents)
    }

    pub(in crate::sim) fn measure_depth(&mut self, me: Slot) {
        let wet = DEPTHS.iter().take_while(|(_, height)| self.is_in(me, *height, Contents::LIQUID));
        self[me].physics.depth = wet.last().map_or(Depth::Dry, |(depth, _)| *depth);
    }

    /// `M_WorldEffects`, at the end of each think.
    pub(super) fn feel_liquids(&mut self, me: Slot) {
        if !self.scene.has_geometry() {
            return;
        }
        self.measure_depth(me);
        if self[me].life != Life::Alive {
            return;
        }
        self.breathe(me);
        let now = self.now();
        let depth = self[me].physics.depth;
        for (contents, harm, amount, pause) in BURNS {
            if depth > Depth::Dry
                && self[me].physics.next_burn < now
                && self.is_in(me, 1.0, contents)
            {
                self[me].physics.next_burn = now + pause;
                self.harm(self[me].id, harm, amount * depth as i32);
            }
        }
    }

    fn breathe(&mut self, me: Slot) {
        let now = self.now();
        let physics = self[me].physics;
        let (can_breathe, breath, harm) = if self.class(me).locomotion == Locomotion::Swim {
            (physics.depth > Depth::Dry, SWIMMER_BREATH_TICKS, Harm::Stranding)
        } else {
            (physics.depth < Depth::Head, BREATH_TICKS, Harm::Drowning)
        };
        if can_breathe {
            self[me].physics.breath_ends = now + breath;
        } else if physics.breath_ends < now && physics.next_gasp < now {
            let seconds = now.since(physics.breath_ends) / TICKS_PER_SECOND;
            let amount = i32::from(u8::try_from(seconds).unwrap_or(u8::MAX)) * 2 + 2;
            self[me].physics.next_gasp = now + TICKS_PER_SECOND;
            self.harm(self[me].id, harm, amount.min(WORST_GASP));
        }
    }

    pub(super) fn harm(&mut self, victim: ActorId, harm: Harm, amount: i32) {
        if amount <= 0 {
            return;
        }
        if let Some(me) = self.world.slot(victim).filter(|me| self[*me].life == Life::Alive) {
            self[me].physics.last_harm = Some(harm);
        }
        self.event(Topic::Combat, victim, |world| say!["is hurt by ", world.describe_harm(harm)]);
        self.damage(victim, None, amount);
    }

    /// A beam passes through monsters and players. The game lights none in its first second.
    pub(super) fn shine_lasers(&mut self) {
        let scene = self.scene;
        for &id in &scene.lasers {
            let entity = scene.entity(id);
            let state = &self.world.state;
            let is_on = entity.has_spawnflag(1) != state.is_marked(id, Marks::SWITCHED);
            if !is_on || state.is_marked(id, Marks::REMOVED) || state.now.0 < TICKS_PER_SECOND {
                continue;
            }
            let from = scene.origin(id);
            let aim = scene.linked(id, "target").first().and_then(|aim| {
                let drawn = scene.level.drawn_bounds(scene.entity(*aim));
                (drawn.map_or(scene.origin(*aim), Bounds::centre) - from).unit()
            });
            let beam =
                MovingBox::ray(from, from + aim.unwrap_or(entity.direction()) * LASER_LENGTH);
            let mut burnt = Vec::new();
            loop {
                let is_unburnt = |blocker| !burnt.contains(&blocker);
                let trace =
                    self.world.trace_among(&beam, Contents::SOLID | Contents::MONSTER, is_unburnt);
                match trace.hit {
                    Some(Blocker::Body(victim)) if self.world.body(victim).is_some() => {
                        burnt.push(Blocker::Body(victim));
                        self.harm(victim, Harm::Entity(id), entity.integer_or("dmg", 1));
                    }
                    _ => break,
                }
            }
        }
    }
}
