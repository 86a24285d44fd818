//! Why an entity never goes off, traced back to the first link that fails.

use watchpost_core::{
    explanation::Phrase,
    name::{Name, meant_by},
    say,
    simulation::ActorId,
};

use super::{cited, reach::Reach};
use crate::sim::{World, edition::is_item, level::Entity};

/// A chain is followed back through this many links.
const DEEPEST: usize = 4;
const FIRING_KEYS: [&str; 5] =
    ["target", "deathtarget", "pathtarget", "healthtarget", "itemtarget"];

/// Those, of any skill, that name an entity as something to fire.
pub(super) fn sources(world: &World, id: ActorId) -> impl Iterator<Item = (ActorId, &Entity)> {
    let scene = world.scene();
    scene.level.numbered().filter(move |(other, entity)| {
        let mut keys = FIRING_KEYS.iter().filter(|key| scene.link_keys().contains(key));
        *other != id
            && !scene.is_ambient(*other)
            && keys.any(|key| entity.text(key).is_some_and(|name| scene.entity(id).is_named(name)))
    })
}

/// The key that an entity has in place of `wanted`, if it has one that is a slip away from it.
fn slip_for<'a>(entity: &'a Entity, wanted: &str) -> Option<&'a str> {
    let keys = entity.pairs.iter().map(|(key, _)| key.as_str());
    keys.into_iter().find(|key| *key != wanted && meant_by(key, [wanted]).is_some())
}

/// A clause that says why nothing fires an entity.
pub(super) fn why(world: &World, reach: &Reach, id: ActorId) -> Phrase {
    why_within(world, reach, id, DEEPEST)
}

fn why_within(world: &World, reach: &Reach, id: ActorId, depth: usize) -> Phrase {
    let (scene, entity) = (world.scene(), world.scene().entity(id));
    let Some(name) = entity.text("targetname") else {
        let slip = slip_for(entity, "targetname").map(|key| format!(", only a misspelt \"{key}\""));
        return say!["it has no targetname to be fired by", slip];
    };
    match sources(world, id).min_by_key(|(_, source)| !scene.includes(source)) {
        Some((source, entity)) if scene.includes(entity) => {
            say![
                cited(world, source),
                " would fire it, but ",
                why_silent(world, reach, source, depth)
            ]
        }
        Some((source, _)) => {
            say![
                cited(world, source),
                format!(" would fire it, but is left out of {}", scene.skill)
            ]
        }
        None => {
            let strays = scene.entities().filter_map(|(_, entity)| entity.text("target"));
            let strays = strays.filter(|target| scene.named(target).is_empty());
            let near = meant_by(name, strays.map(Name::as_str));
            say![
                format!("nothing fires \"{name}\""),
                near.map(|near| format!(", though something fires \"{near}\""))
            ]
        }
    }
}

/// This goes on from "but".
fn why_silent(world: &World, reach: &Reach, id: ActorId, depth: usize) -> Phrase {
    let (scene, entity, prospect) = (world.scene(), world.scene().entity(id), reach.of_entity(id));
    let waits = |what: &str| {
        let further =
            depth.checked_sub(1).map(|depth| say![": ", why_within(world, reach, id, depth)]);
        say![what, further]
    };
    let out_of_reach = || say!["is out of the player's reach"];
    match entity.classname() {
        _ if scene.spawn(id).is_some() && !reach.has_appeared(id) => waits("never appears"),
        _ if scene.spawn(id).is_some() && prospect.firings == 0 => say!["cannot be killed"],
        _ if scene.spawn(id).is_some() => {
            say!["forgets its target, for its deathtarget or its patrol"]
        }
        "trigger_counter" if prospect.uses > 0 => {
            say![
                "is fired only ",
                prospect.uses,
                " of the ",
                entity.integer_or("count", 2),
                " times that it counts"
            ]
        }
        "trigger_key" if prospect.uses > 0 => {
            say!["the player cannot get its key", entity.text("item").map(|key| say![", ", key])]
        }
        "target_crosslevel_target" => say!["no level sets its flags"],
        "trigger_once" | "trigger_multiple" if !scene.needs_arming(id) || prospect.uses > 0 => {
            if entity.has_spawnflag(2) {
                say!["its spawnflag 2 makes it ignore the player"]
            } else {
                out_of_reach()
            }
        }
        "func_button" if entity.text("targetname").is_none() => out_of_reach(),
        classname if is_item(classname) && !prospect.is_touched => out_of_reach(),
        "func_wall" | "func_plat" | "target_laser" => say!["that class fires nothing"],
        _ => waits("is never fired itself"),
    }
}
