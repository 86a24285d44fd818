//! What the game will not load, and what it drops.

use std::collections::BTreeSet;

use watchpost_core::{
    findings::{Cause, Severity},
    say,
    simulation::ActorId,
};

use super::{Found, about, in_editor, new_value};
use crate::sim::{Scene, World, level::Entity};

const CRASH: Cause = Cause::new("will-not-load", "The game cannot load the level");
pub(super) const MISSPELT: Cause =
    Cause::new("misspelt-class", "A classname that the game does not know");
const ONE_GAME_ONLY: Cause =
    Cause::new("class-not-in-every-game", "A class that some builds of the game lack");

/// Every class that the game can spawn, other than its monsters.
const CLASSNAMES: &str = include_str!("classnames.txt");
/// Classes of the mission packs and of Quake 1 whose names are close to stock ones, and are no slips.
const LOOKALIKES: [&str; 4] = ["monster_boss", "monster_boss5", "monster_boss3", "weapon_nailgun"];
const MOST_ENTITIES: usize = 1024;
/// The player, the queue of corpses and the player's trail.
const RESERVED_ENTITIES: usize = 1 + 8 + 8;

/// Whether it takes up one of the game's entity slots once the level has loaded.
fn stays(entity: &Entity) -> bool {
    match entity.classname() {
        "light" | "path_corner" => entity.text("targetname").is_some(),
        classname => {
            !matches!(classname, "func_group" | "info_null")
                && !classname.starts_with("func_detail")
        }
    }
}

/// How many entity slots the loaded level takes up, with those that the game adds.
fn live_entities(scene: &Scene) -> usize {
    let fields = scene.doors.iter().filter(|door| door.field.is_some()).count()
        + scene.entities().filter(|(_, entity)| entity.classname() == "func_plat").count();
    scene.entities().filter(|(_, entity)| stays(entity)).count() + fields + RESERVED_ENTITIES
}

pub(super) fn is_overfull(scene: &Scene) -> bool {
    live_entities(scene) > MOST_ENTITIES
}

/// The known class that a name is one or two slips away from.
fn meant<'a>(scene: &'a Scene, classname: &str) -> Option<&'a str> {
    let known =
        || CLASSNAMES.lines().chain(scene.bestiary.classes().map(|class| class.name.as_str()));
    if LOOKALIKES.contains(&classname) || known().any(|name| name == classname) {
        return None;
    }
    let written = classname.trim().to_ascii_lowercase();
    let (slips, name) = known().map(|name| (strsim::osa_distance(name, &written), name)).min()?;
    // Two slips in a short word make another word.
    let word = name.split_once('_').map_or(name, |(_, word)| word);
    (slips <= if word.len() >= 7 { 2 } else { 1 }).then_some(name)
}

pub(super) fn check(world: &World) -> Vec<Found> {
    let scene = world.scene();
    let mut findings = Vec::new();
    let classnames: BTreeSet<_> = scene.entities().map(|(_, entity)| entity.classname()).collect();
    let slips: Vec<_> = classnames
        .into_iter()
        .filter_map(|written| Some((written, meant(scene, written)?)))
        .collect();
    for (id, entity) in scene.entities() {
        let classname = entity.classname();
        if let Some((_, meant)) = slips.iter().find(|(written, _)| *written == classname) {
            let message =
                say![format!("is dropped by the game, which has no such class; it has {meant}")];
            let fix = new_value(world, id, "Change it", "classname", meant);
            findings.push(Found {
                fix: Some(fix),
                ..about(world, id, Severity::Error, MISSPELT, message)
            });
        }
        match classname {
            "turret_driver" if scene.linked(id, "target").is_empty() => {
                let message =
                    say!["has no turret for its target, which crashes the game as the level loads"];
                let fix =
                    in_editor(world, "Give it the targetname of a turret_breach as its target");
                findings.push(Found {
                    fix: Some(fix),
                    ..about(world, id, Severity::Error, CRASH, message)
                });
            }
            "misc_actor" => findings.push(about(
                world,
                id,
                Severity::Warning,
                ONE_GAME_ONLY,
                say!["is absent from yquake2"],
            )),
            "monster_makron" => findings.push(about(
                world,
                id,
                Severity::Note,
                ONE_GAME_ONLY,
                say!["is absent from id's game, where only a jorg's death brings one"],
            )),
            _ => {}
        }
    }
    if is_overfull(scene) {
        let message = say![
            "has ",
            live_entities(scene),
            format!(
                " entities at {}, with those that the game adds, and the game stops at {MOST_ENTITIES}",
                scene.skill
            )
        ];
        findings.push(about(world, ActorId(0), Severity::Error, CRASH, message));
    }
    findings
}

#[cfg(test)]
mod tests {
    use super::super::expect;
    use crate::sim::tests::sketch::Sketch;

    #[test]
    fn a_lone_driver_a_slip_and_a_crowd_are_errors() {
        let lone = |class| Sketch::floor().point(class, "", [0, 0, 25]);
        expect(&lone("turret_driver"), &[(1, "will-not-load", "crashes")]);
        for slip in ["monster_solider", "Monster_Soldier"] {
            expect(&lone(slip), &[(1, "misspelt-class", "it has monster_soldier")]);
        }
        let crowd = |class, count| {
            (0..count).fold(Sketch::floor(), |sketch, _| sketch.point(class, "", [0; 3]))
        };
        expect(&crowd("info_notnull", 1100), &[(0, "will-not-load", "stops at 1024")]);
        expect(&crowd("info_notnull", 1000), &[]);
        expect(&crowd("light", 1100), &[]);
    }
}
