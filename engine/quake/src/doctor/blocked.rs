//! Why a patrol makes no progress.

use watchpost_core::{
    explanation::{Focus, Log, Phrase},
    findings::{Cause, Role, Severity},
    say,
    simulation::ActorId,
};

use super::{Found, about, cited, corners, in_editor, spawns, trial::Leg, ways};
use crate::sim::{
    World,
    brush_entity::Motion,
    class::Locomotion,
    monster::{Monster, Obstacle},
    rules::{Rulings, STEP_HEIGHT},
    scene::Spawn,
    space::{Blocker, Bounds, Vec3, whole},
};

pub(super) const CAUSE: Cause = Cause::new("blocked", "A patrol that makes no progress");
const UNSIMULATED: Cause =
    Cause::new("not-simulated", "Held up by something that is not simulated");

/// `world` is as the trial left it.
pub(super) fn explain(world: &World, id: ActorId, leg: &Leg, is_always: bool) -> Option<Found> {
    let (monster, spawn) = world.monster(id)?;
    let mut log = Log::new(Focus::One(id));
    world.preview(id, &mut log);
    let touching = corners::touching_origins(world, spawn, leg.corner);
    let is_under_it = touching.touches_from_above(Bounds::POINT.at(leg.nearest));
    let finding = if is_under_it {
        corners::out_of_reach(world, spawn, leg.corner, leg.nearest.z, Severity::Stuck)
    } else {
        obstructed(world, monster, spawn, leg, is_always)
    };
    Some(Found { since: Some(leg.since), trace: log.decisions.pop(), ..finding })
}

fn obstructed(
    world: &World,
    monster: &Monster,
    spawn: &Spawn,
    leg: &Leg,
    is_always: bool,
) -> Found {
    let id = monster.id;
    let corner = leg.corner;
    let goal = world.scene().origin(corner);
    // Most refusals come from the walls that it then wanders along, so what stops a straight walk comes first.
    let commonest =
        leg.refusals.iter().max_by_key(|(_, count)| **count).map(|(obstacle, _)| *obstacle);
    let obstacle = match commonest {
        Some(Obstacle::Embedded(_)) => commonest,
        _ => ways::walk_straight(world, monster, spawn, leg.nearest, goal).err().or(commonest),
    };
    let why = match (pusher(world, spawn, leg), obstacle) {
        (Some(push), _) => say![cited(world, push), " throws it back"],
        (None, Some(obstacle)) => world.describe_obstacle(obstacle),
        (None, None) => say!["its walk takes it nowhere"],
    };
    let roams = leg.roamed.size().length() > 1.0;
    let how =
        if roams { "it moves about without getting closer" } else { "it does not move at all" };
    let short = whole(leg.nearest.level_distance(goal));
    let message = say![
        if is_always { "never reaches " } else { "does not always reach " },
        cited(world, corner),
        ": ",
        why,
        ". At ",
        leg.nearest,
        ", ",
        short,
        " short, ",
        how
    ];
    let mut finding = match obstacle.and_then(|obstacle| way_opener(world, obstacle)) {
        Some(excuse) => {
            let message = say![message, ", but in the game ", excuse];
            about(world, id, Severity::Note, UNSIMULATED, message)
        }
        None => Found {
            fix: Some(in_editor(
                world,
                &climb(world, leg.nearest, spawn, goal, obstacle)
                    .unwrap_or_else(|| advice(world, obstacle)),
            )),
            ..about(world, id, Severity::Stuck, CAUSE, message)
        },
    };
    finding.spot = Some(leg.nearest.spot());
    finding.evidence.path = vec![leg.nearest.spot(), goal.spot()];
    let ahead = leg.nearest
        + (goal - leg.nearest).unit().unwrap_or_default() * (spawn.class.hull.max.x + 4.0);
    finding.evidence.spots = vec![(ahead.spot(), Role::Blocker), (goal.spot(), Role::Goal)];
    finding
}

/// A `trigger_push` that it runs into where it comes nearest.
fn pusher(world: &World, spawn: &Spawn, leg: &Leg) -> Option<ActorId> {
    let scene = world.scene();
    let here = spawn.class.hull.at(leg.nearest).grown(Vec3::splat(16.0));
    let mut triggers = scene.triggers.iter();
    triggers
        .find(|(id, field)| field.touches(here) && scene.is(*id, "trigger_push"))
        .map(|(id, _)| *id)
}

/// How the game might move what is in the way with no player's help, where that is not simulated.
fn way_opener(world: &World, obstacle: Obstacle) -> Option<Phrase> {
    let Obstacle::Solid(Blocker::Brush { owner, .. }) = obstacle else { return None };
    let scene = world.scene();
    scene
        .brush_entities
        .iter()
        .find(|part| part.id == owner && part.motion == Motion::NotSimulated)?;
    let entity = scene.entity(owner);
    if entity.classname() == "func_rotating" && entity.has_spawnflag(1) {
        return Some(say!["that may move"]);
    }
    let needs_no_player = |id: &ActorId| match scene.entity(*id).classname() {
        "func_timer" | "trigger_multiple" => scene.entity(*id).has_spawnflag(1),
        classname => matches!(classname, "trigger_always" | "path_corner"),
    };
    let mut sources = scene.entities().map(|(id, _)| id).filter(needs_no_player);
    let source =
        sources.find(|source| spawns::fired_through(scene, vec![*source]).contains(&owner))?;
    Some(say![cited(world, source), " fires it"])
}

/// If the corner is on top of the obstacle, going round the obstacle cannot help.
fn climb(
    world: &World,
    from: Vec3,
    spawn: &Spawn,
    goal: Vec3,
    obstacle: Option<Obstacle>,
) -> Option<String> {
    let is_wall = matches!(obstacle?, Obstacle::Solid(Blocker::Brush { owner: ActorId(0), .. }));
    if !is_wall || spawn.class.locomotion != Locomotion::Walk {
        return None;
    }
    let rise = whole(corners::nearest_standing_height(world, spawn, goal)? - from.z);
    (rise > whole(STEP_HEIGHT)).then(|| {
        format!("Add steps, or move the corner: its floor is {rise} higher, and a monster climbs {STEP_HEIGHT} at most")
    })
}

fn advice(world: &World, obstacle: Option<Obstacle>) -> String {
    let is_door = |id| world.scene().doors.iter().any(|door| door.id == id);
    let is_mover = |id| {
        ["func_plat", "func_train", "func_door_secret"]
            .contains(&world.scene().entity(id).classname())
    };
    match obstacle {
        Some(Obstacle::Solid(Blocker::Brush { owner, .. })) if is_door(owner) => {
            "Fire the door, or let monsters open it: it must have no targetname, no health and no spawnflag 8".into()
        }
        Some(Obstacle::Solid(Blocker::Brush { owner, .. })) if is_mover(owner) => {
            "Lead it round, or use a func_door: no lift, secret door or waiting train moves for a monster".into()
        }
        Some(Obstacle::Solid(Blocker::Body(_))) => {
            "Move what stands in the way, or add a corner that leads round it".into()
        }
        Some(Obstacle::Ledge | Obstacle::BadFooting) => {
            format!("Add steps of under {STEP_HEIGHT}, or a corner that keeps it off the edge")
        }
        Some(Obstacle::Dry) => "Keep its corners, and the lines between them, under water".into(),
        Some(Obstacle::Liquid) => "Add a bridge, or a corner that leads round the liquid".into(),
        Some(Obstacle::MidAir) => "Give it level ground: it cannot walk on so steep a slope".into(),
        Some(Obstacle::Embedded(_)) => "Move it, or the corner that teleports it, into open space".into(),
        _ => {
            let search = if world.rulings() == Rulings::Page { ", and under these rules does not look for a way round" } else { "" };
            format!("Open a way, or add a corner that leads round it. A monster climbs {STEP_HEIGHT} at most{search}")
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
        expect(&door, &[(1, "blocked", "func_door #3")]);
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
    fn what_the_game_would_move_out_of_the_way_is_only_noted() {
        let across =
            |class, keys| patrol(Sketch::floor()).part(class, keys, [200, -99, 0], [216, 99, 99]);
        expect(
            &across("func_rotating", "spawnflags=1"),
            &[(1, "not-simulated", "in the game that may move")],
        );
        let timed = |class| {
            across(class, "targetname=d angle=-1").point(
                "func_timer",
                "target=d spawnflags=1",
                [0; 3],
            )
        };
        expect(&timed("func_door_secret"), &[(1, "not-simulated", "func_timer #4")]);
        expect(&timed("func_door"), &[]);
        expect(&across("func_plat", "targetname=d"), &[(1, "blocked", "func_plat #3")]);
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
