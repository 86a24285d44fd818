//! What becomes of a monster once it is fired and has an enemy.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use watchpost_core::{
    explanation::Log,
    findings::{Cause, Role, Severity},
    progress::{Cancelled, Progress},
    say,
    simulation::{ActorId, Simulation as _},
};

use super::{
    Found, about, cited, in_editor,
    reach::{
        self, Reach,
        cells::{Cells, Flood},
    },
    unfired, ways,
};
use crate::sim::{
    AiFlags, Edit, World,
    class::Locomotion,
    monster::{Life, Obstacle},
    rules::Rulings,
    scene::{POINT_COMBAT, Spawn},
    space::{Blocker, Bounds, Vec3, whole},
    state::Player,
};

const DIES: Cause = Cause::new("dies-on-appearing", "Dies as soon as it appears");
const NO_WAY: Cause = Cause::new("combat-point-unreachable", "Runs for ever at a combat point");
const TOO_BIG: Cause = Cause::new("cannot-leave", "Too large to leave its room");

/// A death within this long of appearing is no part of a fight.
const FIRST_TICKS: u64 = 50;
const RUNNING_TICKS: u64 = 1000;
const SEEDS: u64 = 3;
/// A monster with more floor than this in either direction has an arena, and need not leave it.
const WIDEST_ROOM: f64 = 640.0;

/// The monster alone with a player, after everything of its name has been fired.
fn woken(calm: &World, id: ActorId, seed: u64) -> Option<World> {
    let (scene, log) = (calm.scene(), &mut Log::default());
    let mut trial = calm.among(&[id].into());
    trial.reseed(seed);
    let player = trial.state().next_player;
    let at = reach::starts(scene).first().copied().unwrap_or(scene.origin(id) + Vec3::up(4096.0));
    let namesakes = scene.entity(id).text("targetname").map_or(&[][..], |name| scene.named(name));
    let fire = |entity| Edit::Fire { entity, by: Some(player) };
    let edits = [Edit::AddPlayer { at }, Edit::Health { actor: player, health: 1_000_000 }];
    for edit in edits.into_iter().chain(namesakes.iter().copied().map(fire)) {
        trial.apply(&edit, log).ok()?;
    }
    trial.run_to(trial.turn() + 2, log);
    // An ambush appears without an enemy.
    trial.apply(&fire(id), log).ok()?;
    Some(trial)
}

fn dies(calm: &World, spawn: &Spawn) -> Option<Found> {
    let mut trial = woken(calm, spawn.id, 1)?;
    trial.run_to(trial.turn() + FIRST_TICKS, &mut Log::default());
    let (monster, _) = trial.monster(spawn.id).filter(|(monster, _)| monster.health <= 0)?;
    let harm = trial.describe_harm(monster.physics.last_harm?);
    let fix = Some(in_editor(calm, "Move it clear of that, or switch that off before it appears"));
    let message = say!["dies of ", harm, " within moments of appearing"];
    Some(Found { fix, ..about(calm, spawn.id, Severity::Warning, DIES, message) })
}

/// The point that it is still running at in the end, and where it came nearest.
fn run_for_point(mut trial: World, id: ActorId) -> Option<(ActorId, Vec3)> {
    let mut nearest: Option<(ActorId, Vec3)> = None;
    for _ in 0..RUNNING_TICKS {
        let (monster, _) = trial.monster(id).filter(|(monster, _)| {
            monster.life == Life::Alive && monster.flags.contains(AiFlags::COMBAT_POINT)
        })?;
        let point = monster.move_target.filter(|point| trial.scene().is(*point, POINT_COMBAT))?;
        let away = |place: Vec3| place.distance(trial.scene().origin(point));
        nearest = nearest
            .filter(|(known, place)| *known == point && away(*place) <= away(monster.origin))
            .or(Some((point, monster.origin)));
        trial.run_to(trial.turn() + 1, &mut Log::default());
    }
    nearest
}

/// It is tried as the level starts, and with everything fired that the player could open first.
fn misses_point(calm: &World, reach: &Reach, spawn: &Spawn) -> Option<Found> {
    let (scene, id) = (calm.scene(), spawn.id);
    let mut last = None;
    for (seed, is_opened) in (1..=SEEDS).flat_map(|seed| [(seed, false), (seed, true)]) {
        let mut trial = woken(calm, id, seed)?;
        let openable = scene.brush_entities.iter().filter(|part| reach.of_entity(part.id).uses > 0);
        for part in openable.filter(|_| is_opened) {
            trial.apply(&Edit::Fire { entity: part.id, by: None }, &mut Log::default()).ok()?;
        }
        last = Some(run_for_point(trial, id)?);
    }
    let ((point, nearest), (monster, _)) = (last?, calm.monster(id)?);
    let goal = scene.origin(point);
    let obstacle = ways::walk_straight(calm, monster, spawn, nearest, goal).err();
    // The later editions' monsters can jump, and what is no part of the world may be moved away.
    let is_certain = !calm.rulings().includes(Rulings::Packs)
        && !matches!(obstacle, Some(Obstacle::Solid(Blocker::Brush { owner, .. })) if owner.0 != 0);
    let message = say![
        "never reaches ",
        cited(calm, point),
        " once it is woken, and does not attack until it has",
        obstacle.map(|obstacle| say![": ", calm.describe_obstacle(obstacle)]),
        ". It comes to ",
        nearest,
        ", ",
        whole(nearest.distance(goal)),
        " short"
    ];
    let severity = if is_certain { Severity::Stuck } else { Severity::Warning };
    let mut finding = about(calm, id, severity, NO_WAY, message);
    finding.origins.extend(scene.level.place_of(point));
    finding.evidence.spots.push((goal.spot(), Role::Goal));
    finding.fix = Some(in_editor(calm, "Move the point to where it can walk, or add steps"));
    Some(finding)
}

/// The box around all that a flood takes in, if that is small.
fn small_room(cells: &mut Cells, start: Vec3) -> Option<Bounds> {
    let (mut flood, mut room) = (Flood::default(), Bounds::POINT.at(start));
    flood.start_at(cells, start).then_some(())?;
    while let Some(cell) = flood.advance(cells, &BTreeSet::new()) {
        room = room.union(cell);
        if room.size().x.max(room.size().y) > WIDEST_ROOM {
            return None;
        }
    }
    Some(room)
}

/// It is woken from outside a small room, which a player can enter and it cannot leave.
fn cannot_leave(calm: &World, spawn: &Spawn, cells: &mut Cells) -> Option<Found> {
    let (scene, id, hull) = (calm.scene(), spawn.id, spawn.class.hull);
    let Bounds { min, max } = small_room(cells, scene.origin(id))?;
    let room = Bounds { min: min + hull.min, max: max + hull.max };
    let triggers = unfired::sources(calm, id).map(|(source, _)| scene.extent(source));
    let starts = reach::starts(scene).into_iter().map(|start| Bounds::POINT.at(start));
    if triggers.chain(starts).any(|place| room.touches(Bounds::POINT.at(place.centre()))) {
        return None;
    }
    let size = hull.size();
    let message = say![
        "cannot leave its room once it is woken: no way out is large enough for its box of ",
        whole(size.x),
        " × ",
        whole(size.y),
        " × ",
        whole(size.z)
    ];
    let fix = Some(in_editor(calm, "Widen the way out, if it is meant to follow the player"));
    Some(Found { fix, ..about(calm, id, Severity::Warning, TOO_BIG, message) })
}

pub(super) fn check(
    calm: &World,
    reach: &Reach,
    progress: &Progress,
) -> Result<Vec<Found>, Cancelled> {
    let scene = calm.scene();
    let is_tried = |spawn: &&Spawn| {
        scene.has_geometry()
            && reach.has_appeared(spawn.id)
            && !spawn.is_stand_in
            && spawn.class.locomotion != Locomotion::Fixed
            && !spawn.class.flags.contains(AiFlags::GOOD_GUY)
    };
    let spawns: Vec<_> = scene.spawns.iter().filter(is_tried).collect();
    let tried = spawns.par_iter().map(|spawn| {
        progress.advance(0)?;
        let death = if spawn.trigger_spawn { dies(calm, spawn) } else { None };
        Ok(death.or_else(|| {
            spawn.combat_target.as_ref().and_then(|_| misses_point(calm, reach, spawn))
        }))
    });
    let mut findings: Vec<_> =
        tried.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
    let mut cells_by_box = BTreeMap::new();
    for spawn in spawns {
        let (hull, prospect) = (spawn.class.hull, reach.of_entity(spawn.id));
        if prospect.is_touched && prospect.uses > 0 && hull.size().x > Player::HULL.size().x {
            let cells = cells_by_box
                .entry([hull.min, hull.max].map(|corner| corner.to_array().map(whole)))
                .or_insert_with(|| {
                    Cells::new(&scene.level, &[], hull.grown(Vec3::splat(-0.5)), 16.0)
                });
            findings.extend(cannot_leave(calm, spawn, cells));
        }
    }
    Ok(findings)
}
