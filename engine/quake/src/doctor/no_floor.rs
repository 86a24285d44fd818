//! A walker with nothing to stand on.

use watchpost_core::{
    findings::{Cause, Fix, Severity},
    say,
    simulation::ActorId,
};

use super::{Found, about, in_editor, new_origin};
use crate::sim::{
    Edit, World,
    class::Locomotion,
    rules::SPAWN_DROP,
    scene::Spawn,
    space::{Contents, MovingBox, Vec3, WORLD_EXTENT, whole},
};

pub(super) const CAUSE: Cause = Cause::new("no-floor", "No floor under it");

/// Where it lands, if that is a long way down.
pub(super) fn better_origin(world: &World, spawn: &Spawn) -> Option<Vec3> {
    check(world, spawn)?;
    world.floor_below(
        spawn.class.hull,
        world.scene().origin(spawn.id) + Vec3::up(1.0),
        2.0 * WORLD_EXTENT,
    )
}

pub(super) fn lowered(world: &World, id: ActorId, origin: Vec3) -> Fix<Edit> {
    new_origin(world, id, "Lower it", origin)
}

pub(super) fn check(world: &World, spawn: &Spawn) -> Option<Found> {
    let (id, hull) = (spawn.id, spawn.class.hull);
    if spawn.class.locomotion != Locomotion::Walk
        || spawn.starts_dead
        || !world.scene().has_geometry()
    {
        return None;
    }
    let from = world.scene().entity(id).origin() + Vec3::up(1.0);
    let drop = MovingBox::by(hull, from, Vec3::up(-2.0 * WORLD_EXTENT));
    let trace = world.trace(&drop, Contents::STOPS_MONSTERS - Contents::MONSTER, None);
    let fall = from.z - trace.end.z;
    // A trigger spawn is not dropped, and is often meant to fall in.
    let (message, fix) = match trace.hit {
        _ if trace.start_solid.is_some() => return None,
        Some(_) if fall < SPAWN_DROP || spawn.trigger_spawn => return None,
        Some(_) => (
            say![
                format!("has no floor within {SPAWN_DROP} units: it starts in mid-air and falls "),
                whole(fall)
            ],
            lowered(world, id, trace.end),
        ),
        None => (
            say!["has no floor under it at all, and falls out of the map"],
            in_editor(world, "Move it over a floor"),
        ),
    };
    // A fall does a monster no harm.
    let severity = if trace.hit.is_some() { Severity::Warning } else { Severity::Error };
    Some(Found { fix: Some(fix), ..about(world, id, severity, CAUSE, message) })
}

#[cfg(test)]
mod tests {
    use super::super::expect;
    use crate::sim::tests::sketch::Sketch;

    #[test]
    fn only_a_walker_more_than_256_up_has_no_floor() {
        let sketch = Sketch::floor()
            .point("monster_soldier", "", [0, 0, 278])
            .point("monster_soldier", "", [99, 0, 280])
            .point("monster_flyer", "", [200, 0, 900])
            .monster("soldier", "", 3000, 0);
        let sketch = sketch.point("misc_insane", "spawnflags=8", [0, 300, 900]);
        expect(
            &sketch,
            &[
                (4, "no-floor", "out of the map"),
                (2, "no-floor", "falls 257. Lower it to \"origin\" \"99 0 24\""),
            ],
        );
    }
}
