//! What the game will not load, and what it drops.

use std::collections::{BTreeMap, BTreeSet};

use watchpost_core::{
    findings::{Cause, Listing, Severity},
    say,
    simulation::ActorId,
};

use super::{Found, about, cited, in_editor, new_value};
use crate::sim::{Scene, World, edition, level::Entity, rules::Rulings};

const CRASH: Cause = Cause::new("will-not-load", "The game cannot load the level");
pub(super) const MISSPELT: Cause =
    Cause::new("misspelt-class", "A classname that the game does not know");
const ONE_GAME_ONLY: Cause =
    Cause::new("class-not-in-every-game", "A class that some builds of the game lack");

const FAR_OUT: Cause = Cause::new("past-limits", "Further out than the game can place it");

/// A class of Quake 1 whose name is close to one of Quake 2's, and is no slip.
const LOOKALIKE: &str = "monster_boss";
/// The games tell their own variants of these by a last letter.
const VARIED: [&str; 3] = ["monster_glad", "monster_boss", "monster_widow"];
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
    live_entities(scene) > scene.rulings.most_entities()
}

/// The known class that a name is one or two slips away from.
fn meant<'a>(scene: &'a Scene, classname: &str) -> Option<&'a str> {
    let described = scene.bestiary.classes().map(|class| class.name.as_str());
    let all: Vec<_> = edition::classes().map(|(name, _)| name).chain(described).collect();
    if classname == LOOKALIKE || all.contains(&classname) {
        return None;
    }
    if classname == "monster_boss3" {
        return Some("monster_boss3_stand");
    }
    let known = || all.iter().copied();
    let written = classname.trim().to_ascii_lowercase();
    let (slips, name) = known().map(|name| (strsim::osa_distance(name, &written), name)).min()?;
    // A mod names a variant of a monster by one more digit, or by another last letter.
    let stem = written.get(..written.len().saturating_sub(1)).unwrap_or_default();
    let is_numbered = stem == name && written.ends_with(|last: char| last.is_ascii_digit());
    if name.starts_with("monster_") && (is_numbered || written != name && VARIED.contains(&stem)) {
        return None;
    }
    // Two slips in a short word make another word.
    let word = name.split_once('_').map_or(name, |(_, word)| word);
    (slips <= if word.len() >= 7 { 2 } else { 1 }).then_some(name)
}

/// Too many brush entities, or a place that the game cannot tell its players of.
fn past_limits(world: &World) -> Vec<Found> {
    let (scene, mut findings) = (world.scene(), Vec::new());
    let models = scene.level.geometry.as_ref().map_or(0, |geometry| geometry.models.len());
    let most = scene.rulings.most_models();
    if models > most && !scene.level.is_for_quake_1() {
        let message = say![
            "has ",
            models - 1,
            " brush entities, and the game stops at ",
            most,
            " models of all kinds"
        ];
        findings.push(about(world, ActorId(0), Severity::Error, CRASH, message));
    }
    if let Some(limit) = scene.rulings.furthest_coordinate() {
        let is_far =
            |id: &ActorId| scene.origin(*id).to_array().iter().any(|part| part.abs() > limit);
        let start =
            |(id, entity): (_, &Entity)| (entity.classname() == "info_player_start").then_some(id);
        let placed =
            scene.spawns.iter().map(|spawn| spawn.id).chain(scene.entities().filter_map(start));
        let far: Vec<_> = placed.filter(is_far).collect();
        findings.extend(far.first().map(|&first| {
            let message = say![format!("has {} monsters or starts beyond ±{limit}, where the game shows them in the wrong place. The first is ", far.len()), cited(world, first)];
            about(world, ActorId(0), Severity::Warning, FAR_OUT, message)
        }));
    }
    findings
}

pub(super) fn check(world: &World) -> Vec<Found> {
    let scene = world.scene();
    let mut findings = Vec::new();
    let classnames: BTreeSet<_> = scene.entities().map(|(_, entity)| entity.classname()).collect();
    let slips: Vec<_> = classnames
        .into_iter()
        .filter_map(|written| Some((written, meant(scene, written)?)))
        .collect();
    let editions: BTreeMap<_, _> = edition::classes().collect();
    for (id, entity) in scene.entities() {
        let classname = entity.classname();
        if let Some(edition) = editions.get(classname).filter(|it| !scene.rulings.includes(**it))
            && !scene.level.is_for_quake_1()
            && scene.bestiary.get(classname).is_none()
        {
            let message =
                say!["is dropped under these rules; `", edition.name(), "` has that class"];
            findings.push(Found {
                listing: Some(Listing {
                    label: say![world.name(id)],
                    many: "entities are of a later edition's classes",
                }),
                ..about(world, id, Severity::Warning, ONE_GAME_ONLY, message)
            });
        }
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
            "misc_actor" if scene.rulings != Rulings::Rerelease => findings.push(about(
                world,
                id,
                Severity::Warning,
                ONE_GAME_ONLY,
                say!["is absent from yquake2"],
            )),
            "monster_makron" if scene.rulings != Rulings::Rerelease => findings.push(about(
                world,
                id,
                Severity::Note,
                ONE_GAME_ONLY,
                say!["is absent from id's game, where only a jorg's death brings one"],
            )),
            _ => {}
        }
    }
    findings.extend(past_limits(world));
    if is_overfull(scene) {
        let message = say![
            "has ",
            live_entities(scene),
            format!(
                " entities at {}, with those that the game adds, and the game stops at {}",
                scene.skill,
                scene.rulings.most_entities()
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
        for variant in ["monster_tank2", "monster_gladc"] {
            expect(&lone(variant), &[(1, "unknown-class", "unknown")]);
        }
        let later = [(1, "class-not-in-every-game", "`packs`"), (1, "unknown-class", "unknown")];
        expect(&lone("monster_gladb"), &later);
        let crowd = |class, count| {
            (0..count).fold(Sketch::floor(), |sketch, _| sketch.point(class, "", [0; 3]))
        };
        expect(&crowd("info_notnull", 1100), &[(0, "will-not-load", "stops at 1024")]);
        expect(&crowd("info_notnull", 1000), &[]);
        expect(&crowd("light", 1100), &[]);
    }
}
