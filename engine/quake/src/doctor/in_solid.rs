//! A monster inside a brush or another monster, and the least move that frees it.

use watchpost_core::{
    explanation::Log,
    findings::{Cause, Fix, Proof, Severity},
    say,
    simulation::{ActorId, Simulation, Turn},
};

use super::{
    Found, about,
    company::with_neighbours,
    in_editor, new_origin,
    nudge::{self, Nudge},
};
use crate::sim::{
    Body, Edit, World,
    class::Locomotion,
    monster::{Life, Monster},
    rules::{Rulings, seconds},
    scene::Spawn,
    space::{Blocker, Vec3, whole},
};

pub(super) const CAUSE: Cause = Cause::new("in-solid", "Inside something solid");

/// Long enough for a monster to drop clear, if it is going to.
pub(super) const SETTLING_TICKS: u64 = 20;

/// Where the game first tests it.
pub(super) fn raised(world: &World, spawn: &Spawn) -> Vec3 {
    let is_raised = spawn.class.locomotion == Locomotion::Walk || spawn.trigger_spawn;
    world.scene().origin(spawn.id) + Vec3::up(if is_raised { 1.0 } else { 0.0 })
}

/// What it is inside where the map puts it. A trigger spawn kills any monster that is there.
pub(super) fn overlap_as_placed(
    world: &World,
    monster: &Monster,
    spawn: &Spawn,
) -> Option<Blocker> {
    let blocker = world.overlap(&Body::of_monster(monster, &spawn.class), raised(world, spawn))?;
    (!spawn.trigger_spawn || is_world(blocker)).then_some(blocker)
}

fn is_world(blocker: Blocker) -> bool {
    matches!(blocker, Blocker::Brush { owner: ActorId(0), .. })
}

/// The move that frees it, if the map puts it in a solid. The place is clear in `other_skills` too.
pub(super) fn nudge_as_placed(
    world: &World,
    other_skills: &[&World],
    monster: &Monster,
    spawn: &Spawn,
) -> Option<Nudge> {
    overlap_as_placed(world, monster, spawn)?;
    let body = Body { origin: raised(world, spawn), ..Body::of_monster(monster, &spawn.class) };
    nudge::find(world, other_skills, spawn, &body)
}

/// What a trigger spawn is still inside a while after it has been fired.
fn overlap_once_spawned(world: &World, id: ActorId) -> Option<Blocker> {
    let mut trial = world.among(&[id].into());
    trial.apply(&Edit::Fire { entity: id, by: None }, &mut Log::default()).ok()?;
    trial.run_to(world.turn() + SETTLING_TICKS, &mut Log::default());
    let body = trial.body(id)?;
    trial.overlap(&body, body.origin)
}

/// Whether it is still inside something a little later.
fn stays_caught(world: &World, monster: &Monster) -> bool {
    let mut trial = world.among(&with_neighbours(world, monster.id, monster.origin));
    trial.run_to(world.turn() + SETTLING_TICKS, &mut Log::default());
    trial.body(monster.id).is_none_or(|later| trial.overlap(&later, later.origin).is_some())
}

pub(super) fn check(world: &World, monster: &Monster, spawn: &Spawn) -> Option<Found> {
    let id = monster.id;
    let walks = spawn.class.locomotion == Locomotion::Walk;
    let is_held = walks || world.rulings() == Rulings::Page;
    let body = Body::of_monster(monster, &spawn.class);
    let placed = world.scene().origin(id);
    // An edit can move it before the first tick.
    let is_as_placed = monster.last_moved == Turn(0)
        && monster.origin.level_distance(placed) == 0.0
        && monster.origin.z <= raised(world, spawn).z;
    let at_start = if is_as_placed { overlap_as_placed(world, monster, spawn) } else { None };
    let inside = |blocker| world.describe_blocker(blocker);
    let frees = world.rulings() == Rulings::Rerelease;
    let freed = |blocker| say!["is placed in ", inside(blocker), ", and the rerelease frees it"];
    let now = world.overlap(&body, monster.origin);
    let (severity, message) =
        match (monster.life, now, at_start.filter(|blocker| is_world(*blocker))) {
            // A turret is set into its wall.
            _ if spawn.class.name.as_str() == "monster_turret" => return None,
            (Life::Alive, Some(blocker), _) if spawn.class.locomotion == Locomotion::Fixed => (
                Severity::Note,
                say!["overlaps ", inside(blocker), ", though it never moves anyway"],
            ),
            (Life::Alive, Some(blocker), _) if !is_held => (
                Severity::Warning,
                say![
                    "touches or is inside ",
                    inside(blocker),
                    ", which does not hold a flyer or swimmer"
                ],
            ),
            (Life::Alive, Some(blocker), _) if stays_caught(world, monster) => {
                let size = spawn.class.hull.size();
                let size = format!("{} × {} × {}", whole(size.x), whole(size.y), whole(size.z));
                (
                    Severity::Stuck,
                    say![
                        "cannot move: its box of ",
                        size,
                        " touches or is inside ",
                        inside(blocker)
                    ],
                )
            }
            (Life::Alive, None, Some(blocker)) if frees => (Severity::Note, freed(blocker)),
            (Life::Unspawned, _, Some(blocker))
                if frees && overlap_once_spawned(world, id).is_none() =>
            {
                (Severity::Note, freed(blocker))
            }
            (Life::Alive, _, Some(blocker)) => {
                (Severity::Warning, say!["is placed in ", inside(blocker), ", and drops out of it"])
            }
            (Life::Unspawned, _, Some(blocker))
                if is_held && overlap_once_spawned(world, id).is_some() =>
            {
                (Severity::Stuck, say!["spawns inside ", inside(blocker), ", and never moves"])
            }
            (Life::Unspawned, _, Some(blocker)) => {
                (Severity::Warning, say!["will spawn inside ", inside(blocker)])
            }
            _ => return None,
        };
    let (from, origin) = if at_start.is_some() {
        (raised(world, spawn), placed)
    } else {
        (monster.origin, monster.origin)
    };
    let is_on_a_barrel = is_as_placed
        && at_start.is_none()
        && now.is_some_and(|blocker| world.scene().barrel_drop(blocker).is_some());
    let fix = match nudge::find(world, &[], spawn, &Body { origin: from, ..body }) {
        _ if is_on_a_barrel => {
            in_editor(world, "Move it off the barrel, which rises into it as it settles")
        }
        Some(nudge) => nudged(world, id, from, origin, nudge),
        None => in_editor(
            world,
            &format!("Move it to open space: its room has none within {} units", nudge::LONGEST),
        ),
    };
    let since = (severity == Severity::Stuck).then_some(monster.last_moved);
    Some(Found { since, fix: Some(fix), ..about(world, id, severity, CAUSE, message) })
}

/// A nudge as a fix. The monster's box is at `from`, and the origin to be changed is `origin`.
pub(super) fn nudged(
    world: &World,
    actor: ActorId,
    from: Vec3,
    origin: Vec3,
    nudge: Nudge,
) -> Fix<Edit> {
    let (at, origin) = (from + nudge.by, origin + nudge.by);
    let edit = Edit::Place { actor, at };
    let mut trial = world.among(&with_neighbours(world, actor, at));
    let placed = trial.apply(&edit, &mut Log::default()).is_ok();
    trial.run_to(world.turn() + SETTLING_TICKS, &mut Log::default());
    let proof = match trial.body(actor).filter(|_| placed) {
        None => Proof::Untried,
        Some(body) if trial.overlap(&body, body.origin).is_none() => {
            Proof::Verified(say![seconds(SETTLING_TICKS), " later it is free, at ", body.origin])
        }
        Some(_) => Proof::Failed(say![seconds(SETTLING_TICKS), " later it is caught again"]),
    };
    let parts = ["X", "Y", "Z"]
        .into_iter()
        .zip(nudge.by.to_array().map(whole))
        .filter(|(_, units)| *units != 0);
    let parts: Vec<_> = parts.map(|(axis, units)| format!("{units:+} in {axis}")).collect();
    let advice = new_origin(world, actor, &format!("Nudge it {},", parts.join(" and ")), origin);
    let doubt = nudge.is_guess.then(|| {
        say!["it is in a wall between two rooms, and may have been meant for the other one"]
    });
    let edits = if placed { vec![edit] } else { Vec::new() };
    Fix { edits, proof, side_effects: doubt.into_iter().collect(), ..advice }
}

#[cfg(test)]
mod tests {
    use watchpost_core::{findings::Diagnosable as _, progress::Progress};

    use super::super::{examined, expect};
    use crate::sim::tests::sketch::Sketch;

    #[test]
    fn flush_against_a_wall_is_inside_it_and_one_unit_is_enough() {
        let flush = Sketch::floor().wall(16).monster("soldier", "", 0, 0);
        expect(
            &flush,
            &[(
                1,
                "in-solid",
                "brush 1 (sketch.map:11). Nudge it -1 in X, to \"origin\" \"-1 0 24\"",
            )],
        );
        assert!(examined(&flush)[0].fix.as_ref().unwrap().is_verified());
        expect(&Sketch::floor().wall(17).monster("soldier", "", 0, 0), &[]);

        let mut mended = flush.start();
        mended.make(examined(&flush).remove(0).fix.unwrap().edits.remove(0));
        assert_eq!(mended.examine(10, &Progress::default()).unwrap().findings, []);
    }

    #[test]
    fn the_nudge_can_leave_a_corner_and_never_goes_under_the_floor() {
        let corner = Sketch::floor()
            .wall(10)
            .block([-99, 14, 0], [99, 99, 256])
            .monster("soldier", "", 0, 0);
        expect(&corner, &[(1, "in-solid", "-7 in X and -3 in Y")]);
        expect(
            &Sketch::floor().point("monster_soldier", "", [0, 0, -30]),
            &[(1, "in-solid", "+54 in Z")],
        );
    }

    #[test]
    fn a_barrel_that_is_flush_with_the_floor_traps_a_walker_on_it() {
        let on_a_barrel = |z| {
            let sketch = Sketch::floor().retail().point("monster_gunner", "target=a", [0, 0, 80]);
            sketch.point("misc_explobox", "", [0, 0, z]).corner("targetname=a", 200, 0)
        };
        expect(&on_a_barrel(0), &[(1, "in-solid", "Move it off the barrel")]);
        expect(&on_a_barrel(4), &[]);
    }

    #[test]
    fn overlapping_monsters_name_each_other() {
        let pair = Sketch::floor().monster("soldier", "", 0, 0).monster("gunner", "", 30, 0);
        expect(&pair, &[(1, "in-solid", "monster_gunner #2"), (2, "in-solid", "+3 in X")]);
    }
}
