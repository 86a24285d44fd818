//! Trigger spawns that nothing fires, and keys that will not do what they seem to.

use std::collections::BTreeSet;

use watchpost_core::{
    explanation::Phrase,
    findings::{Cause, Severity},
    say,
    simulation::ActorId,
};

use super::{Found, about, cited, in_editor};
use crate::sim::{
    Scene, World,
    monster::Life,
    scene::{PATH_CORNER, POINT_COMBAT},
};

const NEVER_SPAWNED: Cause = Cause::new("never-spawned", "A trigger spawn that nothing fires");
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

/// Whether it goes off only once it is fired. A class that is not known may go off by itself.
fn waits_to_be_fired(scene: &Scene, id: ActorId) -> bool {
    let entity = scene.entity(id);
    let can_be_shot = entity.number("health") > 0.0;
    match entity.classname() {
        "trigger_relay" | "trigger_counter" | "trigger_key" | "target_explosion" => true,
        "trigger_once" | "trigger_multiple" => scene.needs_arming(id) && !can_be_shot,
        "func_door" | "func_door_rotating" | "func_button" => {
            entity.text("targetname").is_some() && entity.text("team").is_none() && !can_be_shot
        }
        "func_timer" => !entity.has_spawnflag(1),
        classname => scene.bestiary.is_monster(classname) && entity.has_spawnflag(2),
    }
}

/// Everything that could ever be fired.
pub(super) fn fireable(scene: &Scene) -> BTreeSet<ActorId> {
    let sources = scene.entities().map(|(id, _)| id).filter(|id| !waits_to_be_fired(scene, *id));
    fired_through(scene, sources.collect())
}

/// What these fire, and what that fires in its turn.
pub(super) fn fired_through(scene: &Scene, mut pending: Vec<ActorId>) -> BTreeSet<ActorId> {
    let mut fired = BTreeSet::new();
    while let Some(source) = pending.pop() {
        pending.extend(fired_by(scene, source).filter(|target| fired.insert(*target)));
    }
    fired
}

pub(super) fn why_unfired(world: &World, id: ActorId) -> Phrase {
    let scene = world.scene();
    match scene.entity(id).text("targetname") {
        None => say!["it has no targetname to be fired by"],
        Some(name) => match scene
            .level
            .numbered()
            .find(|(other, _)| fired_by(scene, *other).any(|it| it == id))
        {
            Some((other, entity)) if scene.includes(entity) => {
                say![cited(world, other), " would fire it, but is never fired itself"]
            }
            Some((other, _)) => say![
                cited(world, other),
                format!(" would fire it, but is left out of {}", scene.skill)
            ],
            None => say![format!("nothing fires \"{name}\"")],
        },
    }
}

fn never_spawned(world: &World, id: ActorId) -> Found {
    let why = why_unfired(world, id);
    let fix = in_editor(world, "Target it from a trigger, or clear its spawnflag 2");
    Found {
        fix: Some(fix),
        ..about(
            world,
            id,
            Severity::Error,
            NEVER_SPAWNED,
            say!["is a trigger spawn that never appears: ", why],
        )
    }
}

pub(super) fn check(world: &World) -> Vec<Found> {
    let scene = world.scene();
    let (fireable, mut findings) = (fireable(scene), Vec::new());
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
        if monster.life == Life::Unspawned && !fireable.contains(&id) {
            findings.push(never_spawned(world, id));
        } else if monster.life == Life::Unspawned && monster.move_target.is_some() {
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
