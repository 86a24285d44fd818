//! Monsters whose keys will not do what they seem to.

use std::collections::BTreeSet;

use watchpost_core::{
    findings::{Cause, Severity},
    say,
    simulation::ActorId,
};

use super::{Found, about, cited};
use crate::sim::{
    Scene, World,
    monster::Life,
    rules::Rulings,
    scene::{PATH_CORNER, POINT_COMBAT},
};

const SHARED_POINT: Cause = Cause::new("shared-combat-point", "More monsters than combat points");
const EARLY_POINT: Cause =
    Cause::new("combat-target-without-ambush", "A combat point that any noise will use up");
const LATE_PATROL: Cause = Cause::new("trigger-spawn-patrol", "A trigger spawn with a patrol");
const UNKNOWN_CLASS: Cause = Cause::new("unknown-class", "A class that runs on defaults");

/// What an entity fires, if it ever goes off.
fn fired_by(scene: &Scene, id: ActorId) -> impl Iterator<Item = ActorId> {
    let keys: &[&str] = match scene.entity(id).classname() {
        PATH_CORNER | POINT_COMBAT => &["pathtarget"],
        // Its target is where it shines.
        "light" => &[],
        _ if scene.entity(id).text("deathtarget").is_some() => &["deathtarget"],
        _ => &["target", "pathtarget"],
    };
    keys.iter().flat_map(move |key| scene.linked(id, key)).copied()
}

/// What these fire, and what that fires in its turn.
pub(super) fn fired_through(scene: &Scene, mut pending: Vec<ActorId>) -> BTreeSet<ActorId> {
    let mut fired = BTreeSet::new();
    while let Some(source) = pending.pop() {
        pending.extend(fired_by(scene, source).filter(|target| fired.insert(*target)));
    }
    fired
}

pub(super) fn check(world: &World) -> Vec<Found> {
    let scene = world.scene();
    let mut findings = Vec::new();
    let (mut unknown, mut claims) = (BTreeSet::new(), Vec::new());
    for (monster, spawn) in world.monsters() {
        let id = spawn.id;
        let mut remark =
            |severity, cause, message| findings.push(about(world, id, severity, cause, message));
        if spawn.is_stand_in && unknown.insert(&spawn.class.name) {
            remark(
                Severity::Note,
                UNKNOWN_CLASS,
                say![
                    "is of an unknown class, which the stock game drops, and which runs here with a soldier's box and frames"
                ],
            );
        }
        if let Some(points) =
            spawn.combat_target.as_ref().map(|name| scene.named(name)).filter(|it| !it.is_empty())
        {
            claims.push(points);
            if claims.iter().filter(|claim| **claim == points).count() > points.len() {
                let message = say![
                    "shares ",
                    cited(world, points[0]),
                    " with another monster, and only the first to wake goes there"
                ];
                remark(Severity::Warning, SHARED_POINT, message);
            } else if !spawn.ambush && !spawn.trigger_spawn {
                remark(
                    Severity::Note,
                    EARLY_POINT,
                    say![
                        "has a combat point but is no ambush, so a noise or an ally may send it there early"
                    ],
                );
            }
        }
        let is_late = monster.life == Life::Unspawned && monster.move_target.is_some();
        if is_late && world.rulings() != Rulings::Rerelease {
            remark(
                Severity::Warning,
                LATE_PATROL,
                say!["patrols once it has spawned in yquake2, but stands still in id's game"],
            );
        }
    }
    findings
}

#[cfg(test)]
mod tests {
    use super::super::expect;
    use crate::sim::tests::sketch::Sketch;

    fn trap() -> Sketch {
        Sketch::floor().monster("soldier", "spawnflags=2 targetname=trap", 0, 0)
    }

    #[test]
    fn a_trigger_spawn_needs_something_that_can_fire_it() {
        let trigger =
            |sketch: Sketch, keys| sketch.part("trigger_once", keys, [99, 0, 0], [128, 64, 64]);
        let relayed = trap().point("trigger_relay", "targetname=relay target=trap", [0; 3]);
        expect(&trap(), &[(1, "never-spawned", "nothing fires \"trap\"")]);
        expect(
            &Sketch::floor().monster("soldier", "spawnflags=2", 0, 0),
            &[(1, "never-spawned", "no targetname")],
        );
        expect(
            &trigger(trap(), "target=trap spawnflags=512"),
            &[(1, "never-spawned", "left out of skill 1")],
        );
        expect(&relayed, &[(1, "never-spawned", "never fired itself")]);
        expect(&trigger(relayed, "target=relay"), &[]);
        expect(&trap().monster("tank", "deathtarget=trap", 200, 0), &[]);
        for waiting in [
            trigger(trap(), "target=trap spawnflags=4"),
            trigger(trap(), "target=trap spawnflags=1"),
            trap().point("trigger_key", "targetname=k target=trap", [0; 3]),
            trap().part("func_door", "targetname=d target=trap", [99, 0, 0], [128, 64, 64]),
        ] {
            expect(&waiting, &[(1, "never-spawned", "never fired itself")]);
        }
        expect(&trap().point("light", "target=trap", [0; 3]), &[(1, "never-spawned", "nothing")]);
    }

    #[test]
    fn keys_that_may_not_do_what_was_meant_are_noted() {
        let eager = Sketch::floor().monster("soldier", "combattarget=p", 0, 0);
        let eager = eager.point("point_combat", "targetname=p", [0, 200, 24]);
        expect(&eager, &[(1, "combat-target-without-ambush", "no ambush")]);
        let late = Sketch::floor().monster("soldier", "spawnflags=2 targetname=t target=a", 0, 0);
        let late = late.corner("targetname=a", 99, 0).monster("tank", "deathtarget=t", 0, 300);
        expect(&late, &[(1, "trigger-spawn-patrol", "stands still")]);
    }

    #[test]
    fn a_shared_combat_point_and_an_unknown_class_are_pointed_out() {
        let sketch = Sketch::floor()
            .monster("ogre", "combattarget=p spawnflags=1", 0, 0)
            .monster("ogre", "target=p", 99, 0);
        let sketch = sketch.point("point_combat", "targetname=p", [0, 200, 24]);
        expect(
            &sketch,
            &[(2, "shared-combat-point", "only the first"), (1, "unknown-class", "soldier's box")],
        );
    }
}
