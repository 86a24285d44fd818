//! A patrol that makes no progress, found by running it.

use std::collections::BTreeMap;

use watchpost_core::{
    explanation::{Focus, Log, Phrase},
    findings::{Cause, Role, Severity},
    progress::{Cancelled, Progress},
    say,
    simulation::{ActorId, Simulation, Turn},
};

use super::{Found, about, cited, corners, in_editor, spawns, untried::Itinerary};
use crate::sim::{
    World,
    brush_entity::Motion,
    class::{Activity, Locomotion},
    monster::{Life, Monster, Obstacle},
    rules::STEP_HEIGHT,
    scene::{PATH_CORNER, Spawn},
    space::{Blocker, Bounds, Vec3, whole},
};

const CAUSE: Cause = Cause::new("blocked", "A patrol that makes no progress");
const UNSIMULATED: Cause =
    Cause::new("not-simulated", "Held up by something that is not simulated");
/// A stall must outlast the trial by this much, so that a slow door or a passing monster is not blamed.
const CONFIRMING_TICKS: u64 = 300;

/// One monster's attempt at one corner, since it last got nearer.
struct Attempt {
    corner: ActorId,
    nearest: f64,
    since: Turn,
    roamed: Bounds,
    refusals: BTreeMap<Obstacle, u32>,
}

fn observe(
    world: &World,
    monster: &Monster,
    spawn: &Spawn,
    attempt: Option<Attempt>,
) -> Option<Attempt> {
    let patrolling = monster.life == Life::Alive
        && monster.enemy.is_none()
        && monster.animation.activity == Activity::Walk;
    let corner = monster
        .move_target
        .filter(|corner| patrolling && world.scene().is(*corner, PATH_CORNER))?;
    let here = Bounds::POINT.at(monster.origin);
    if corners::touching_origins(world, spawn, corner).touches(here) {
        return None;
    }
    let distance = monster.origin.level_distance(world.scene().entity(corner).origin());
    let mut attempt = attempt
        .filter(|it| it.corner == corner && distance > it.nearest - 8.0)
        .unwrap_or_else(|| Attempt {
            corner,
            nearest: distance,
            since: monster.last_moved,
            roamed: here,
            refusals: BTreeMap::new(),
        });
    attempt.roamed = attempt.roamed.union(here);
    if let Some(obstacle) = monster.obstacle {
        *attempt.refusals.entry(obstacle).or_default() += 1;
    }
    Some(attempt)
}

pub fn check(start: &World, turns: u64, progress: &Progress) -> Result<Vec<Found>, Cancelled> {
    let (mut world, end) = (start.fork(), start.turn() + turns);
    let mut attempts: Vec<Option<Attempt>> = world.monsters().map(|_| None).collect();
    let mut itineraries: Vec<_> =
        world.monsters().map(|(it, _)| Itinerary::of(start, it)).collect();
    let mut suspects = Vec::new();
    progress.plan(turns.saturating_add(CONFIRMING_TICKS));
    while world.turn() < end + CONFIRMING_TICKS && world.scene().has_geometry() {
        if world.turn() == end {
            suspects =
                attempts.iter().map(|it| it.as_ref().map(|it| (it.corner, it.since))).collect();
        }
        world.run_to(world.turn() + 1, &mut Log::default());
        for ((monster, spawn), attempt) in world.monsters().zip(&mut attempts) {
            *attempt = observe(&world, monster, spawn, attempt.take());
        }
        for ((monster, spawn), itinerary) in world.monsters().zip(&mut itineraries) {
            itinerary.follow(&world, monster, spawn);
        }
        progress.advance(1)?;
    }
    let trials = world.monsters().zip(attempts).zip(suspects).zip(itineraries);
    let stalls = trials.filter_map(|((((monster, spawn), attempt), suspect), itinerary)| {
        let Some(attempt) = attempt.filter(|it| suspect == Some((it.corner, it.since))) else {
            return itinerary.remark(&world, monster, world.turn().since(start.turn()));
        };
        let mut log = Log::new(Focus::One(monster.id));
        world.preview(monster.id, &mut log);
        Some(Found {
            since: Some(attempt.since),
            trace: log.decisions.pop(),
            ..explain(&world, monster, spawn, &attempt)
        })
    });
    Ok(stalls.collect())
}

fn explain(world: &World, monster: &Monster, spawn: &Spawn, attempt: &Attempt) -> Found {
    let (scene, id, corner) = (world.scene(), monster.id, attempt.corner);
    if corners::touching_origins(world, spawn, corner).touches_from_above(attempt.roamed) {
        return corners::out_of_reach(world, spawn, corner, monster.origin.z, Severity::Stuck);
    }
    let obstacle =
        attempt.refusals.iter().max_by_key(|(_, count)| **count).map(|(obstacle, _)| *obstacle);
    let why = obstacle
        .map_or_else(|| say!["its walk takes it nowhere"], |it| world.describe_obstacle(it));
    let roams = attempt.roamed.size().length() > 1.0;
    let how =
        if roams { "it moves about without getting closer" } else { "it does not move at all" };
    let goal = scene.entity(corner).origin();
    let short = whole(monster.origin.level_distance(goal));
    let message = say![
        "never reaches ",
        cited(world, corner),
        ": ",
        why,
        ". At ",
        monster.origin,
        ", ",
        short,
        " short, ",
        how
    ];
    let carried = carrier(world, monster, spawn).map(|it| say![cited(world, it), " may move it"]);
    let mut finding = match carried.or_else(|| way_opener(world, obstacle?)) {
        Some(excuse) => {
            let message = say![message, ", but in the game ", excuse];
            about(world, id, Severity::Note, UNSIMULATED, message)
        }
        None => Found {
            fix: Some(in_editor(
                world,
                &climb(world, monster, spawn, goal, obstacle)
                    .unwrap_or_else(|| advice(world, obstacle)),
            )),
            ..about(world, id, Severity::Stuck, CAUSE, message)
        },
    };
    finding.spot = Some(monster.origin.spot());
    finding.evidence.path = vec![monster.origin.spot(), goal.spot()];
    let ahead = monster.origin + monster.ideal_yaw.forward() * (spawn.class.hull.max.x + 4.0);
    finding.evidence.spots = vec![(ahead.spot(), Role::Blocker), (goal.spot(), Role::Goal)];
    finding
}

/// A trigger that it stands in, or may have passed through, which would move it in the game.
fn carrier(world: &World, monster: &Monster, spawn: &Spawn) -> Option<ActorId> {
    let (scene, hull) = (world.scene(), spawn.class.hull);
    let here = hull.at(monster.origin);
    let carries = |&&(trigger, field): &&(ActorId, Bounds)| match scene.entity(trigger).classname()
    {
        "trigger_teleport" => field.touches(here.union(hull.at(scene.entity(monster.id).origin()))),
        "trigger_monsterjump" | "trigger_push" => field.touches(here.grown(Vec3::splat(2.0))),
        _ => false,
    };
    scene.triggers.iter().find(carries).map(|(trigger, _)| *trigger)
}

/// How the game might clear the way with no player's help.
fn way_opener(world: &World, obstacle: Obstacle) -> Option<Phrase> {
    let Obstacle::Solid(Blocker::Brush { owner, .. }) = obstacle else { return None };
    let scene = world.scene();
    let brush_entity = scene.brush_entities.iter().find(|brush_entity| brush_entity.id == owner)?;
    if brush_entity.motion == Motion::NotSimulated && !scene.is(owner, "func_button") {
        return Some(say!["that may move"]);
    }
    let mut timers = scene.entities().map(|(id, _)| id).filter(|id| scene.is(*id, "func_timer"));
    let timer = timers.find(|timer| spawns::fired_through(scene, vec![*timer]).contains(&owner))?;
    Some(say![cited(world, timer), " fires it"])
}

/// If the corner is on top of the obstacle, going round the obstacle cannot help.
fn climb(
    world: &World,
    monster: &Monster,
    spawn: &Spawn,
    goal: Vec3,
    obstacle: Option<Obstacle>,
) -> Option<String> {
    let is_wall = matches!(obstacle?, Obstacle::Solid(Blocker::Brush { owner: ActorId(0), .. }));
    if !is_wall || spawn.class.locomotion != Locomotion::Walk {
        return None;
    }
    let rise = whole(corners::nearest_standing_height(world, spawn, goal)? - monster.origin.z);
    (rise > whole(STEP_HEIGHT)).then(|| {
        format!("Add steps, or move the corner: its floor is {rise} higher, and a monster climbs {STEP_HEIGHT} at most")
    })
}

fn advice(world: &World, obstacle: Option<Obstacle>) -> String {
    let is_door = |id| world.scene().doors.iter().any(|door| door.id == id);
    match obstacle {
        Some(Obstacle::Solid(Blocker::Brush { owner, .. })) if is_door(owner) => {
            "Fire the door, or let monsters open it: it must have no targetname, no health and no spawnflag 8".into()
        }
        Some(Obstacle::Solid(Blocker::Body(_))) => {
            "Move what stands in the way, or add a corner that leads round it".into()
        }
        Some(Obstacle::Ledge | Obstacle::BadFooting) => {
            format!("Add steps of {STEP_HEIGHT} or less, or a corner that keeps it off the edge")
        }
        Some(Obstacle::Dry) => "Keep its corners, and the lines between them, under water".into(),
        Some(Obstacle::Liquid) => "Add a bridge, or a corner that leads round the liquid".into(),
        Some(Obstacle::MidAir) => "Give it level ground: it cannot walk on a slope of over 45°".into(),
        Some(Obstacle::Embedded(_)) => "Move it, or the corner that teleports it, into open space".into(),
        _ => {
            format!("Add a corner that leads round it. A monster climbs {STEP_HEIGHT} at most, and under these rules does not look for a way round")
        }
    }
}

#[cfg(test)]
mod tests {
    use watchpost_core::simulation::Turn;

    use super::super::{examined, expect};
    use crate::sim::tests::sketch::Sketch;

    fn patrol(sketch: Sketch) -> Sketch {
        sketch.monster("gunner", "target=a", 0, 0).corner("targetname=a", 400, 0)
    }

    #[test]
    fn the_brush_ledge_monster_or_door_is_named() {
        let walled = patrol(Sketch::floor().wall(200));
        expect(&walled, &[(1, "blocked", "brush 1 (sketch.map:11) is in the way")]);
        assert!((Turn(30)..Turn(45)).contains(&examined(&walled)[0].since.unwrap()));
        let pit = Sketch::default()
            .block([-99, -99, -16], [200, 99, 0])
            .block([300, -99, -16], [500, 99, 0]);
        expect(&patrol(pit), &[(1, "blocked", "ledge")]);
        expect(
            &patrol(Sketch::floor()).monster("gladiator", "", 200, 0),
            &[(1, "blocked", "monster_gladiator #3 is in the way")],
        );
        let door =
            patrol(Sketch::floor()).part("func_door", "health=9", [200, -99, 0], [216, 99, 99]);
        expect(&door, &[(1, "blocked", "Fire the door")]);
    }

    #[test]
    fn waits_ends_slow_doors_and_fights_are_not_faults() {
        let waits = Sketch::floor().monster("soldier", "target=a", 0, 0).corner(
            "targetname=a target=b wait=45",
            99,
            0,
        );
        expect(&waits.corner("targetname=b target=a", 0, 200), &[]);
        expect(&patrol(Sketch::floor()).point("info_player_start", "", [200, 0, 24]), &[]);
        expect(
            &patrol(Sketch::floor()).part(
                "func_door",
                "angle=-1 speed=2",
                [200, -99, 0],
                [216, 99, 99],
            ),
            &[],
        );
    }

    #[test]
    fn a_monster_waiting_to_be_teleported_is_only_noted() {
        let closet =
            patrol(Sketch::floor().wall(40)).part("trigger_teleport", "", [-8, -8, 0], [8, 8, 64]);
        expect(&closet, &[(1, "not-simulated", "trigger_teleport #3")]);
    }

    #[test]
    fn what_the_game_would_move_out_of_the_way_is_only_noted() {
        let across =
            |class, keys| patrol(Sketch::floor()).part(class, keys, [200, -99, 0], [216, 99, 99]);
        expect(&across("func_train", ""), &[(1, "not-simulated", "in the game that may move")]);
        let timed = across("func_door", "targetname=d").point("func_timer", "target=d", [0; 3]);
        expect(&timed, &[(1, "not-simulated", "func_timer #4")]);
    }

    #[test]
    fn a_teleporting_corner_on_the_floor_does_not_trap_it() {
        let sketch = Sketch::floor().monster("gunner", "target=a", 0, 0);
        let sketch =
            sketch.corner("targetname=a target=pad", 99, 0).corner("targetname=b", 99, 500);
        expect(
            &sketch.point("path_corner", "targetname=pad target=b spawnflags=1", [0, 500, 0]),
            &[],
        );
    }
}
