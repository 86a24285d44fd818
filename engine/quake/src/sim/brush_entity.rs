//! Brush entities: where each starts, whether it is solid, and how a door moves.

use watchpost_core::simulation::ActorId;

use super::{
    level::{Entity, Level},
    rules::{FRAME_SECONDS, ticks},
    space::{Bounds, Vec3},
};

/// A door opens for whoever comes this near.
const DOOR_REACH: f64 = 60.0;

#[derive(Clone, Debug)]
pub struct Door {
    pub id: ActorId,
    /// `None` for a rotating door, which is simply not solid once it is open.
    pub slide: Option<Vec3>,
    pub travel_ticks: u64,
    /// `None` if it stays open.
    pub wait_ticks: Option<u64>,
    /// The index of the first door of its team, whose keys count for them all.
    pub leader: usize,
    /// Where someone must stand to open it. Only a leader that opens by itself has one.
    pub field: Option<Bounds>,
    pub opens_for_monsters: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Still,
    /// An index into the scene's doors.
    Door(usize),
    /// It moves in the game. Here it stays where it starts.
    NotSimulated,
}

/// One solid brush entity.
#[derive(Clone, Debug)]
pub struct BrushEntity {
    pub id: ActorId,
    /// From where its brushes are given to where they start.
    pub offset: Vec3,
    pub starts_solid: bool,
    pub motion: Motion,
}

/// How far a door slides, and which way.
fn slide(entity: &Entity, size: Vec3) -> Vec3 {
    let direction = match entity.yaw_degrees() {
        -1.0 => Vec3::up(1.0),
        -2.0 => Vec3::up(-1.0),
        _ => entity.yaw().forward(),
    };
    let span = direction.zip(size, |part, size| part.abs() * size).dot(Vec3::splat(1.0));
    direction * (span - entity.number_or("lip", 8.0))
}

/// Adds a door, and returns its shift from where it was drawn.
fn hang_door(level: &Level, id: ActorId, drawn: Bounds, doors: &mut Vec<Door>) -> Option<Vec3> {
    let entity = level.entity(id)?;
    let slide = (entity.classname() == "func_door").then(|| slide(entity, drawn.size()));
    let shift = slide.filter(|_| entity.has_spawnflag(1)).unwrap_or_default();
    let distance = slide.map_or(entity.number_or("distance", 90.0).abs(), Vec3::length);
    let seconds = distance / entity.number_or("speed", 100.0).abs();
    let team = entity.text("team");
    let teammate =
        |door: &Door| level.entity(door.id).is_some_and(|other| other.text("team") == team);
    let leader = team.and_then(|_| doors.iter().position(teammate)).unwrap_or(doors.len());
    let reach = drawn.at(shift).grown(Vec3::new(DOOR_REACH, DOOR_REACH, 0.0));
    let automatic = entity.text("targetname").is_none() && entity.number("health") == 0.0;
    if let Some(field) = doors.get_mut(leader).and_then(|door| door.field.as_mut()) {
        *field = field.union(reach);
    }
    let wait = entity.number_or("wait", 3.0);
    doors.push(Door {
        id,
        slide: slide.map(|slide| slide - shift * 2.0),
        travel_ticks: ticks(seconds + FRAME_SECONDS * 0.49).max(1),
        wait_ticks: (wait >= 0.0 && !entity.has_spawnflag(32)).then(|| ticks(wait)),
        leader,
        field: (automatic && leader == doors.len()).then_some(reach),
        opens_for_monsters: !entity.has_spawnflag(8),
    });
    Some(shift)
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
                shift = hang_door(level, id, drawn, doors)?;
                motion = Motion::Door(doors.len() - 1);
                starts_solid = entity.classname() == "func_door" || !entity.has_spawnflag(1);
            }
            "func_wall" => {
                (starts_solid, motion) =
                    (!entity.has_spawnflag(7) || entity.has_spawnflag(4), Motion::Still);
            }
            "func_explosive" => (starts_solid, motion) = (!entity.has_spawnflag(1), Motion::Still),
            "func_train" => shift = first_stop.map_or(Vec3::ZERO, |stop| stop - drawn.min),
            "func_plat" if entity.text("targetname").is_none() => {
                let travel = drawn.size().z - entity.number_or("lip", 8.0);
                shift = Vec3::up(-entity.number_or("height", travel));
            }
            "func_plat" | "func_button" | "func_rotating" | "func_door_secret"
            | "func_conveyor" | "func_water" => {}
            "func_object" => starts_solid = !entity.has_spawnflag(7),
            _ => return None,
        }
        let offset = entity.origin() - level.model(entity.model()?)?.anchor + shift;
        Some(Self { id, offset, starts_solid, motion })
    }
}
