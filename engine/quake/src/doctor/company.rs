//! Which monsters must be tried together, because they can meet or can open one another's way.

use std::collections::BTreeSet;

use watchpost_core::simulation::ActorId;

use super::spawns::fired_through;
use crate::sim::{
    World,
    monster::Monster,
    scene::Spawn,
    space::{Bounds, Vec3},
};

/// Patrols whose routes come this near are tried together.
const MEETING_MARGIN: Vec3 = Vec3::new(48.0, 48.0, 32.0);
/// A monster that stands this near to a route may be in the way of a detour.
const DETOUR_MARGIN: Vec3 = Vec3::new(384.0, 384.0, 64.0);

pub(crate) struct Company {
    /// Those whose fate is judged.
    pub members: Vec<ActorId>,
    /// They, and the bystanders.
    pub cast: BTreeSet<ActorId>,
}

/// The box around a monster's route, and then those of whatever it fires as it goes.
fn haunts(world: &World, monster: &Monster, spawn: &Spawn) -> Vec<Bounds> {
    let scene = world.scene();
    let mut sources: Vec<_> = scene.route(spawn.id).into_iter().map(|(_, to)| to).collect();
    let stops = sources.iter().map(|corner| spawn.class.hull.at(scene.origin(*corner)));
    let route =
        stops.fold(spawn.class.hull.at(monster.origin), Bounds::union).grown(MEETING_MARGIN);
    let doors = scene.doors.iter().filter_map(|door| Some((door.id, door.field?)));
    sources.extend(
        scene
            .monster_triggers()
            .chain(doors)
            .filter(|(_, field)| field.touches(route))
            .map(|(id, _)| id),
    );
    let place = |id| {
        let drawn = scene.level.drawn_bounds(scene.entity(id));
        drawn.or_else(|| world.monster(id).map(|_| Bounds::POINT.at(scene.origin(id))))
    };
    [route].into_iter().chain(fired_through(scene, sources).into_iter().filter_map(place)).collect()
}

/// A monster, and those that could be in its way for the next few seconds if it were `at` a place.
pub(super) fn with_neighbours(world: &World, id: ActorId, at: Vec3) -> BTreeSet<ActorId> {
    let near = Bounds::POINT.at(at).grown(DETOUR_MARGIN);
    let neighbours = world
        .monsters()
        .filter(|(monster, spawn)| spawn.class.hull.at(monster.origin).touches(near));
    neighbours.map(|(monster, _)| monster.id).chain([id]).collect()
}

pub(super) fn companies(world: &World) -> Vec<Company> {
    let mut groups: Vec<(Vec<ActorId>, Vec<Bounds>)> = Vec::new();
    for (monster, spawn) in world.monsters() {
        let own = haunts(world, monster, spawn);
        let meets = |others: &[Bounds]| {
            others.iter().any(|other| own.iter().any(|area| area.touches(*other)))
        };
        let mut members = vec![spawn.id];
        let mut areas = own.clone();
        for (others, theirs) in groups.extract_if(.., |(_, theirs)| meets(theirs)) {
            members.extend(others);
            areas.extend(theirs);
        }
        groups.push((members, areas));
    }
    let company = |(members, areas): (Vec<ActorId>, Vec<Bounds>)| {
        let patrols = |id: &ActorId| {
            world.monster(*id).is_some_and(|(monster, _)| monster.move_target.is_some())
        };
        if !members.iter().any(patrols) {
            // Nobody makes a detour.
            return Company { cast: members.iter().copied().collect(), members };
        }
        let is_bystander = |monster: &&Monster| {
            let here = Bounds::POINT.at(monster.origin).grown(DETOUR_MARGIN);
            monster.move_target.is_none() && areas.iter().any(|area| area.touches(here))
        };
        let bystanders =
            world.state().monsters.iter().filter(is_bystander).map(|monster| monster.id);
        Company { cast: bystanders.chain(members.iter().copied()).collect(), members }
    };
    groups.into_iter().map(company).collect()
}
