//! Brush entities: where each starts, and whether it is solid.

use watchpost_core::simulation::ActorId;

use super::{
    door::{self, Door},
    level::Level,
    space::Vec3,
    train,
};

/// How a brush entity moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Still,
    /// An index into the scene's doors.
    Door(usize),
    /// An index into the scene's trains.
    Train(usize),
    /// It moves in the game. Here it stays where it starts.
    NotSimulated,
}

/// One solid brush entity.
#[derive(Clone, Debug)]
pub struct BrushEntity {
    pub id: ActorId,
    /// This leads from where its brushes are given to where they start, or for a door to where it is
    /// shut.
    pub offset: Vec3,
    pub starts_solid: bool,
    pub motion: Motion,
}

impl BrushEntity {
    /// `None` for an entity that never blocks anything. `first_stop` is where its `target` is.
    pub(super) fn of(
        level: &Level,
        id: ActorId,
        first_stop: Option<Vec3>,
        doors: &mut Vec<Door>,
    ) -> Option<Self> {
        let entity = level.entity(id)?;
        let drawn = level.drawn_bounds(entity)?;
        let (mut shift, mut starts_solid, mut motion) = (Vec3::ZERO, true, Motion::NotSimulated);
        match entity.classname() {
            "func_door" | "func_door_rotating" => {
                Door::hang(level, id, entity, drawn, doors);
                motion = Motion::Door(doors.len() - 1);
            }
            "func_wall" => {
                (starts_solid, motion) =
                    (!entity.has_spawnflag(7) || entity.has_spawnflag(4), Motion::Still);
            }
            "func_explosive" => (starts_solid, motion) = (!entity.has_spawnflag(1), Motion::Still),
            "func_train" => {
                let handle = train::handle(entity, drawn);
                shift = first_stop.map_or(Vec3::ZERO, |stop| stop - handle);
            }
            "func_plat" | "func_plat2" => shift = -door::lift_travel(entity, drawn),
            "func_button" => motion = Motion::Still,
            "func_door_secret2" | "func_animation" | "func_eye" | "func_spinning"
            | "func_rotating" | "func_door_secret" | "func_conveyor" | "func_water"
            | "turret_base" | "turret_breach" => {}
            "func_object" => (starts_solid, motion) = (!entity.has_spawnflag(7), Motion::Still),
            _ => return None,
        }
        let offset = entity.origin() - level.model(entity.model()?)?.anchor + shift;
        Some(Self { id, offset, starts_solid, motion })
    }
}
