//! A monster whose only way out is a door or a breakable that nothing fires.

use std::collections::BTreeSet;

use watchpost_core::{
    findings::{Cause, Role, Severity},
    say,
    simulation::ActorId,
};

use super::{
    Found, about,
    air::{self, CELL},
    cited, in_editor, spawns,
};
use crate::sim::{
    Scene, World,
    monster::Life,
    space::{Blocker, Bounds, Contents, MovingBox, Vec3},
};

const CAUSE: Cause = Cause::new("shut-in", "Shut in behind something that nothing opens");
/// This is far smaller than a player, so that the grid finds any opening that one could use.
const PROBE: Bounds = Bounds::column(2.0, -2.0, 2.0);
/// A space of more cells than this is no closet.
const MOST_CELLS: usize = 4000;
/// A monster further than this from everything that stays shut is not looked into.
const REACH: f64 = 1024.0;

/// The doors, breakables and walls that wait to be fired, and never are at this skill.
fn sealed(scene: &Scene, fireable: &BTreeSet<ActorId>) -> BTreeSet<ActorId> {
    let waits_in_vain =
        |id: ActorId| scene.entity(id).text("targetname").is_some() && !fireable.contains(&id);
    let is_sealed = |id: &ActorId| {
        let entity = scene.entity(*id);
        if let Some(door) = scene.doors.iter().find(|door| door.id == *id) {
            let mut team = scene.doors.iter().filter(|other| other.leader == door.leader);
            return waits_in_vain(scene.doors[door.leader].id)
                && team.all(|other| {
                    !fireable.contains(&other.id) && scene.entity(other.id).integer("health") == 0
                });
        }
        waits_in_vain(*id)
            && match entity.classname() {
                "func_explosive" => true,
                // This one can be shot open, though it has a name.
                "func_door_secret" => !entity.has_spawnflag(1),
                "func_wall" => entity.has_spawnflag(4),
                _ => false,
            }
    };
    scene.brush_entities.iter().map(|part| part.id).filter(is_sealed).collect()
}

/// The air around a point.
struct Space {
    /// A player can get in, or it is too large to tell.
    is_open: bool,
    /// The sealed entities that bound it.
    seals: BTreeSet<ActorId>,
}

/// Fills the air out to the world's brushes and the `sealed` entities. Nothing else counts as a wall.
fn flood(world: &World, start: Vec3, sealed: &BTreeSet<ActorId>, entrances: &[Vec3]) -> Space {
    let is_wall = |blocker| matches!(blocker, Blocker::Brush { owner, .. } if owner.0 == 0 || sealed.contains(&owner));
    let wall_between = |from: Vec3, to: Vec3| {
        world
            .trace_among(&MovingBox { from, to, hull: PROBE }, Contents::HARD, is_wall)
            .obstruction()
    };
    let mut seals = BTreeSet::new();
    let can_pass = |from, to| {
        let wall = wall_between(from, to);
        if let Some(Blocker::Brush { owner, .. }) = wall
            && owner.0 != 0
        {
            seals.insert(owner);
        }
        wall.is_none()
    };
    let is_open = air::fill(start, can_pass).enumerate().any(|(count, place)| {
        let is_reached = |entrance: &Vec3| {
            entrance.distance(place) < 2.0 * CELL && wall_between(place, *entrance).is_none()
        };
        count >= MOST_CELLS || entrances.iter().any(is_reached)
    });
    Space { is_open, seals }
}

pub(super) fn check(world: &World, watched: &BTreeSet<ActorId>) -> Vec<Found> {
    let scene = world.scene();
    let fireable = spawns::fireable(scene);
    let sealed = sealed(scene, &fireable);
    let drawn = |id: &ActorId| scene.level.drawn_bounds(scene.entity(*id));
    let surroundings: Vec<_> =
        sealed.iter().filter_map(drawn).map(|bounds| bounds.grown(Vec3::splat(REACH))).collect();
    let entrances = scene.entities().filter(|(_, entity)| {
        matches!(entity.classname(), "info_player_start" | "misc_teleporter_dest")
    });
    let entrances: Vec<_> = entrances.map(|(_, entity)| entity.origin()).collect();
    let mut findings = Vec::new();
    let monsters = watched.iter().filter_map(|id| world.monster(*id));
    for (monster, spawn) in monsters.filter(|(_, spawn)| !spawn.is_stand_in) {
        let bounds = spawn.class.hull.at(monster.origin);
        let appears = monster.life == Life::Alive
            || (monster.life == Life::Unspawned && fireable.contains(&monster.id));
        // The game does not count a prisoner or an actor among the monsters to be killed.
        let is_scenery = !spawn.class.name.starts_with("monster_");
        if !appears || is_scenery || !surroundings.iter().any(|near| near.touches(bounds)) {
            continue;
        }
        let space = flood(world, bounds.centre(), &sealed, &entrances);
        if space.is_open
            || space.seals.is_empty()
            || !flood(world, bounds.centre(), &BTreeSet::new(), &entrances).is_open
        {
            continue;
        }
        findings.extend(space.seals.first().map(|&seal| {
            let message = say![
                "is shut in behind ",
                cited(world, seal),
                format!(", which stays shut at {}: ", scene.skill),
                spawns::why_unfired(world, seal)
            ];
            let mut finding = about(world, monster.id, Severity::Error, CAUSE, message);
            finding.origins.extend(scene.level.place_of(seal));
            finding
                .evidence
                .spots
                .extend(drawn(&seal).map(|bounds| (bounds.centre().spot(), Role::Blocker)));
            finding.fix = Some(in_editor(
                world,
                "Fire it at this skill, or leave the monster out of this skill too",
            ));
            finding
        }));
    }
    findings
}

#[cfg(test)]
mod tests {
    use super::super::expect;
    use crate::sim::tests::sketch::Sketch;

    fn closet(class: &str, keys: &str) -> Sketch {
        let walls = [
            ([-80, -80, 0], [-64, 80, 99]),
            ([-64, -80, 0], [80, -64, 99]),
            ([-64, 64, 0], [80, 80, 99]),
            ([-80, -80, 99], [80, 80, 115]),
        ];
        let sketch = walls
            .into_iter()
            .fold(Sketch::floor().retail(), |sketch, (min, max)| sketch.block(min, max));
        sketch.monster("gunner", "", 0, 0).part(class, keys, [64, -64, 0], [80, 64, 99])
    }

    #[test]
    fn a_closet_needs_something_that_opens_it_at_this_skill() {
        let trigger = |class, keys| {
            closet(class, "targetname=d").part("trigger_once", keys, [300, 0, 0], [316, 64, 64])
        };
        for class in ["func_door", "func_explosive"] {
            expect(&closet(class, "targetname=d"), &[(1, "shut-in", "nothing fires")]);
            expect(
                &trigger(class, "target=d spawnflags=512"),
                &[(1, "shut-in", "left out of skill 1")],
            );
            expect(&trigger(class, "target=d"), &[]);
            expect(&closet(class, ""), &[]);
        }
        expect(&closet("func_door", "targetname=d health=9"), &[]);
        expect(&closet("func_door", "targetname=d spawnflags=1 angle=-1"), &[]);
    }
}
