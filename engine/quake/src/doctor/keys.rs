//! Keys that the game warns of as it loads a level.

use std::collections::BTreeMap;

use watchpost_core::{
    findings::{Cause, Listing, Severity},
    name::meant_by,
    say,
};

use super::{Found, about, cited, in_editor};
use crate::sim::{
    World, edition,
    scene::{PATH_CORNER, POINT_COMBAT, Spawn},
};

const MISSPELT: Cause = Cause::new("misspelt-key", "A key that the game does not know");
const BAD_POINT: Cause = Cause::new("bad-combattarget", "A combattarget that is no combat point");
const MIXED: Cause = Cause::new("mixed-target", "A target that is both walked to and fired");
/// The compilers' own keys that are close to the game's.
const COMPILER_KEYS: [&str; 2] = ["mangle", "lightmap"];

/// The key that the game knows, and that this one is a slip away from.
fn meant(key: &str) -> Option<&'static str> {
    let is_known = key.starts_with('_') || edition::keys().chain(COMPILER_KEYS).any(|it| it == key);
    // In a very short word, a slip makes another word.
    if is_known || key.len() < 4 { None } else { meant_by(key, edition::keys()) }
}

fn of_targets(world: &World, spawn: &Spawn) -> Option<Found> {
    let (scene, id) = (world.scene(), spawn.id);
    let stray = scene.linked(id, "combattarget").iter().find(|to| !scene.is(**to, POINT_COMBAT));
    if let Some(&stray) = stray {
        let message = say![
            "has ",
            cited(world, stray),
            " for its combattarget, which must be a point_combat"
        ];
        let fix = Some(in_editor(world, "Give a point_combat that name, and nothing else"));
        return Some(Found { fix, ..about(world, id, Severity::Warning, BAD_POINT, message) });
    }
    let targets = scene.linked(id, "target");
    let marker = *targets.iter().find(|to| scene.is_marker(**to))?;
    let other = *targets.iter().find(|to| !scene.is_marker(**to))?;
    if scene.spawn(other).is_some() && !scene.spawn(other)?.trigger_spawn || scene.is_ambient(other)
    {
        return None;
    }
    let outcome = if scene.is(marker, PATH_CORNER) {
        "The game picks one at random, so it either does not patrol, or fires nothing as it dies"
    } else {
        "The game takes the name for its combattarget, so it fires nothing as it dies"
    };
    let message = say![
        "has both ",
        cited(world, marker),
        " and ",
        cited(world, other),
        " for its target. ",
        outcome
    ];
    let fix = Some(in_editor(
        world,
        "Give what it should fire a name of its own, as the monster's deathtarget",
    ));
    Some(Found { fix, ..about(world, id, Severity::Error, MIXED, message) })
}

pub(super) fn check(world: &World) -> Vec<Found> {
    let scene = world.scene();
    let mut findings: Vec<_> = scene.spawns.iter().filter_map(|it| of_targets(world, it)).collect();
    let mut slips = BTreeMap::new();
    for (id, entity) in scene.entities() {
        for (key, _) in &entity.pairs {
            let meant = *slips.entry(key).or_insert_with(|| meant(key));
            // A key beside the one that it resembles is some mod's own.
            let Some(meant) = meant.filter(|meant| entity.text(meant).is_none()) else { continue };
            let message =
                say![format!("has the key \"{key}\", which the game ignores; it has \"{meant}\"")];
            let label = say![world.name(id), format!(" (\"{key}\" for \"{meant}\")")];
            findings.push(Found {
                fix: Some(in_editor(world, &format!("Rename the key to \"{meant}\""))),
                listing: Some(Listing { label, many: "entities have a key that the game ignores" }),
                ..about(world, id, Severity::Warning, MISSPELT, message)
            });
        }
    }
    findings
}
