//! A monster inside a brush or another monster, and the least move that frees it.

use watchpost_core::{
    explanation::Log,
    findings::{Cause, Fault, Fix, Proof, Severity},
    say,
    simulation::{ActorId, Simulation, Turn},
};

use super::{Found, about, in_editor, new_origin};
use crate::sim::{
    Body, Edit, World,
    class::Locomotion,
    monster::{Life, Monster},
    rules::SPAWN_DROP,
    scene::Spawn,
    space::{Blocker, Vec3, whole},
};

const CAUSE: Cause = Cause::new("in-solid", "Inside something solid");
const LONGEST_NUDGE: i32 = 256;
const MOST_CANDIDATES: usize = 48;

pub fn check(world: &World, monster: &Monster, spawn: &Spawn) -> Option<Found> {
    let (id, walks) = (monster.id, spawn.class.locomotion == Locomotion::Walk);
    let body = Body::of_monster(monster, &spawn.class);
    let placed = world.scene().entity(id).origin();
    let raised = placed + Vec3::up(if walks || spawn.trigger_spawn { 1.0 } else { 0.0 });
    // An edit can move it before the first tick.
    let is_as_placed = monster.last_moved == Turn(0)
        && monster.origin.level_distance(placed) == 0.0
        && monster.origin.z <= raised.z;
    let at_start = world.overlap(&body, raised).filter(|_| is_as_placed);
    let in_world = at_start.filter(|it| matches!(it, Blocker::Brush { owner: ActorId(0), .. }));
    let inside = |blocker| world.describe_blocker(blocker);
    let (severity, message) = match (monster.life, world.overlap(&body, monster.origin), in_world) {
        (Life::Alive, Some(blocker), _) if spawn.class.locomotion == Locomotion::Fixed => {
            (Severity::Note, say!["overlaps ", inside(blocker), ", though it never moves anyway"])
        }
        (Life::Alive, Some(blocker), _) => {
            let size = spawn.class.hull.size();
            let size = format!("{} × {} × {}", whole(size.x), whole(size.y), whole(size.z));
            (
                Severity::Stuck,
                say!["cannot move: its box of ", size, " touches or is inside ", inside(blocker)],
            )
        }
        (Life::Alive, None, Some(blocker)) => (
            Severity::Warning,
            say!["is placed in ", inside(blocker), ", and drops out of it to ", monster.origin],
        ),
        (Life::Unspawned, _, Some(blocker)) => {
            (Severity::Warning, say!["will spawn inside ", inside(blocker)])
        }
        _ => return None,
    };
    let (from, origin) =
        if at_start.is_some() { (raised, placed) } else { (monster.origin, monster.origin) };
    let fix = match smallest_nudge(world, &body, from, walks) {
        Some(nudge) => nudged(world, id, from + nudge, nudge, origin + nudge),
        None => in_editor(
            world,
            &format!("Move it to open space: there is none within {LONGEST_NUDGE} units"),
        ),
    };
    let since = (severity == Severity::Stuck).then_some(monster.last_moved);
    let doubt = spawn
        .is_stand_in
        .then_some("; but its class is unknown, so its box and its spawnflags are a guess");
    let found = about(world, id, severity, CAUSE, say![message, doubt]);
    let fault = if spawn.is_stand_in { Fault::Unassigned } else { found.fault };
    Some(Found { since, fault, fix: Some(fix), ..found })
}

/// Leaves each solid by its nearest sides in turn, shortest total first. Whole units, for the editor's grid.
fn smallest_nudge(world: &World, body: &Body, from: Vec3, needs_floor: bool) -> Option<Vec3> {
    let diagonals = [Vec3::new(1.0, 1.0, 0.0), Vec3::new(1.0, -1.0, 0.0)];
    let directions: Vec<_> =
        Vec3::AXES.into_iter().chain(diagonals).flat_map(|way| [way, -way]).collect();
    let (mut pending, mut tried) = (vec![Vec3::ZERO], Vec::new());
    while tried.len() < MOST_CANDIDATES {
        pending.sort_by(|a, b| b.length().total_cmp(&a.length()));
        let nudge = pending.pop()?;
        if tried.contains(&nudge) {
            continue;
        }
        tried.push(nudge);
        let Some(blocker) = world.overlap(body, from + nudge) else {
            if !needs_floor || world.floor_below(body.hull, from + nudge, SPAWN_DROP).is_some() {
                return Some(nudge);
            }
            continue;
        };
        pending.extend(directions.iter().filter_map(|way| {
            let mut further = (1..=LONGEST_NUDGE).map(|units| nudge + *way * f64::from(units));
            further.find(|nudge| !world.is_inside(body, from + *nudge, blocker))
        }));
    }
    None
}

fn nudged(world: &World, actor: ActorId, at: Vec3, nudge: Vec3, origin: Vec3) -> Fix<Edit> {
    let (edit, mut trial) = (Edit::Place { actor, at }, world.fork());
    let placed = trial.apply(&edit, &mut Log::default()).is_ok();
    trial.run_to(world.turn() + 20, &mut Log::default());
    let proof = match trial.body(actor).filter(|_| placed) {
        None => Proof::Untried,
        Some(body) if trial.overlap(&body, body.origin).is_none() => {
            Proof::Verified(say!["2 s later it is free, at ", body.origin])
        }
        Some(_) => Proof::Failed(say!["2 s later it is caught again"]),
    };
    let parts = ["X", "Y", "Z"]
        .into_iter()
        .zip(nudge.to_array().map(whole))
        .filter(|(_, units)| *units != 0);
    let parts: Vec<_> = parts.map(|(axis, units)| format!("{units:+} in {axis}")).collect();
    let advice = new_origin(world, actor, &format!("Nudge it {},", parts.join(" and ")), origin);
    Fix { edits: if placed { vec![edit] } else { Vec::new() }, proof, ..advice }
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
    fn overlapping_monsters_name_each_other() {
        let pair = Sketch::floor().monster("soldier", "", 0, 0).monster("gunner", "", 30, 0);
        expect(&pair, &[(1, "in-solid", "monster_gunner #2"), (2, "in-solid", "+3 in X")]);
    }
}
