//! Trains: brushes that travel from one path corner to the next.

use watchpost_core::simulation::{ActorId, Turn};

use super::{
    level::Entity,
    rules::FRAME_SECONDS,
    scene::Scene,
    space::{Bounds, Vec3},
};

const START_ON: i32 = 1;
const TOGGLE: i32 = 2;
const BLOCK_STOPS: i32 = 4;
/// The rerelease can steer a train by its origin brush.
const USE_ORIGIN: i32 = 32;

/// The fixed properties of a lift or a train.
#[derive(Clone, Debug)]
pub struct Train {
    pub id: ActorId,
    pub first_corner: ActorId,
    /// Units a tick.
    pub stride: f64,
    pub starts_on: bool,
    /// Firing it stops it too, and it starts again from a corner at which it waits for good.
    pub toggles: bool,
    /// What it does twice a second to whoever blocks it.
    pub damage: i32,
    /// The box around all of its corners, from the first.
    range: Bounds,
}

/// Where a lift or a train is on its way.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct TrainState {
    /// How far it is from its first corner.
    pub shift: Vec3,
    /// The corner that it is at, or is heading for.
    pub corner: ActorId,
    pub has_arrived: bool,
    pub is_on: bool,
    /// It waits at its corner until then.
    pub leaves: Turn,
}

/// The point of a train that is put on each corner. The game takes a model for 1 larger on each side.
pub(super) fn handle(entity: &Entity, drawn: Bounds) -> Vec3 {
    if entity.has_spawnflag(USE_ORIGIN) { entity.origin() } else { drawn.min - Vec3::splat(1.0) }
}

impl Train {
    /// It is `None` for anything but a train that has a corner.
    pub(super) fn of(scene: &Scene, id: ActorId) -> Option<Self> {
        let entity = scene.entity(id);
        let first_corner = *scene.branches(id).first().filter(|_| scene.is(id, "func_train"))?;
        let stops = scene.route(first_corner).into_iter().map(|(_, to)| to).chain([first_corner]);
        Some(Self {
            id,
            first_corner,
            stride: entity.number_or("speed", 100.0).abs() * FRAME_SECONDS,
            starts_on: entity.has_spawnflag(START_ON) || entity.text("targetname").is_none(),
            toggles: entity.has_spawnflag(TOGGLE),
            damage: if entity.has_spawnflag(BLOCK_STOPS) {
                0
            } else {
                entity.integer_or("dmg", 100)
            },
            range: Bounds::around(
                stops.map(|stop| scene.origin(stop) - scene.origin(first_corner)),
            )?,
        })
    }

    pub(crate) fn start(&self) -> TrainState {
        let (corner, is_on) = (self.first_corner, self.starts_on);
        TrainState { shift: Vec3::ZERO, corner, has_arrived: true, is_on, leaves: Turn(0) }
    }

    /// Everywhere that a part of it can come to.
    pub(crate) fn sweep(&self, start: Bounds) -> Bounds {
        Bounds { min: start.min + self.range.min, max: start.max + self.range.max }
    }
}
