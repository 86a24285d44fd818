//! Falling, sinking and being thrown.

use super::{Slot, Tick};
use crate::sim::{
    Body, World,
    class::Locomotion,
    collision::STEEPEST_GROUND,
    monster::{Depth, Life, Obstacle},
    rules::FRAME_SECONDS,
    space::{Vec3, whole},
};

/// A walker that rises faster than this has left the ground.
const TAKE_OFF_SPEED: f64 = 100.0;
/// Friction treats any lower speed as this one, so that things come to rest.
const STOP_SPEED: f64 = 100.0;
const GROUND_FRICTION: f64 = 6.0;
const FLYING_FRICTION: f64 = 2.0;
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
        } else if trace.normal.z >= STEEPEST_GROUND {
            (trace.end, 0)
        } else {
            let rest = drop * (1.0 - trace.fraction);
            let downhill = rest - trace.normal * (rest.dot(trace.normal) * 1.001);
            (self.slide(body, trace.end, downhill).end, speed)
        }
    }
}

/// What is left of a velocity after a tick of friction.
fn slowed(velocity: Vec3, friction: f64) -> Vec3 {
    let speed = velocity.length();
    let left = speed - FRAME_SECONDS * speed.max(STOP_SPEED) * friction;
    if left > 0.0 { velocity * (left / speed) } else { Vec3::ZERO }
}

impl Tick<'_> {
    pub(in crate::sim) fn fall(&mut self, me: Slot) {
        let is_dead = matches!(self[me].life, Life::Dying | Life::Corpse);
        let locomotion = if is_dead { Locomotion::Walk } else { self.class(me).locomotion };
        let velocity = self[me].physics.velocity;
        let is_thrown = velocity.x != 0.0 || velocity.y != 0.0 || velocity.z > 0.0;
        if locomotion == Locomotion::Fixed || !self.scene.has_geometry() {
            return;
        }
        if self.is_retail() || is_thrown {
            self.coast(me, locomotion);
        } else if locomotion == Locomotion::Walk {
            let speed = u16::try_from(whole(-velocity.z)).unwrap_or(TERMINAL_SPEED);
            let (origin, speed) = self.world.fallen(&self.body(me), speed);
            self[me].physics.velocity = -Vec3::up(speed.into());
            self.relocate(me, origin);
        }
    }

    /// `M_CheckGround`. A walker that is inside something keeps whatever ground it had.
    pub(in crate::sim) fn check_ground(&mut self, me: Slot) {
        let body = self.body(me);
        let below = self.world.slide(&body, body.origin, Vec3::up(-0.25));
        let physics = &mut self[me].physics;
        if physics.velocity.z > TAKE_OFF_SPEED {
            physics.on_ground = false;
        } else if below.start_solid.is_none() {
            physics.on_ground = below.normal.z >= STEEPEST_GROUND;
            if physics.on_ground {
                physics.velocity.z = 0.0;
                self[me].origin = below.end;
            }
        }
    }

    /// A tick of gravity, friction and flight.
    fn coast(&mut self, me: Slot, locomotion: Locomotion) {
        if locomotion == Locomotion::Walk {
            self.check_ground(me);
        }
        let physics = self[me].physics;
        let mut level = physics.velocity.with_z(0.0);
        let mut vertical = Vec3::up(physics.velocity.z);
        // Nothing falls in a liquid, but it is felt only at the end of a think, so a swimmer gets a start.
        if !physics.on_ground && locomotion != Locomotion::Fly && physics.depth == Depth::Dry {
            vertical.z -= f64::from(GRAVITY_PER_TICK);
        }
        match locomotion {
            Locomotion::Fly => vertical = slowed(vertical, FLYING_FRICTION),
            Locomotion::Swim => vertical = slowed(vertical, f64::from(physics.depth as u8)),
            Locomotion::Walk | Locomotion::Fixed => {}
        }
        if physics.on_ground || locomotion != Locomotion::Walk {
            level = slowed(level, GROUND_FRICTION);
        }
        let most = f64::from(TERMINAL_SPEED);
        let velocity = (level + vertical).zip(Vec3::ZERO, |part, _| part.clamp(-most, most));
        if velocity == Vec3::ZERO || self[me].origin.z < BOTTOM_OF_THE_WORLD {
            self[me].physics.velocity = Vec3::ZERO;
            return;
        }
        self.fly(me, velocity);
        if locomotion == Locomotion::Walk {
            self.check_ground(me);
        }
        if self[me].life == Life::Alive {
            self.touch(me, self[me].yaw);
        }
    }

    /// Moves for a tick, sliding along what it hits.
    fn fly(&mut self, me: Slot, mut velocity: Vec3) {
        const MOST_BUMPS: usize = 4;
        let body = self.body(me);
        let mut origin = body.origin;
        let mut time_left = FRAME_SECONDS;
        for _ in 0..MOST_BUMPS {
            let trace = self.world.slide(&body, origin, velocity * time_left);
            if trace.all_solid {
                velocity = Vec3::ZERO;
                break;
            }
            origin = trace.end;
            if trace.hit.is_none() {
                break;
            }
            time_left *= 1.0 - trace.fraction;
            // A little more than is needed, or rounding would catch it on the same slope again.
            let push = if trace.normal.z.abs() < 1.0 { 1.001 } else { 1.0 };
            velocity = velocity - trace.normal * (velocity.dot(trace.normal) * push);
        }
        self[me].physics.velocity = velocity;
        self.relocate(me, origin);
    }
}
