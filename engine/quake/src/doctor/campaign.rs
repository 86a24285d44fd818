//! What passes from one level to another: keys, cross-level flags, and the player.

use std::collections::{BTreeMap, BTreeSet};

use watchpost_core::{
    findings::{Cause, Severity},
    name::Name,
    say,
};

use super::{Found, about, in_editor};
use crate::sim::{
    Level, Scene, World,
    level::Entity,
    scene::{EXIT, SPAWNER},
};

const NO_ARRIVAL: Cause = Cause::new("no-such-start", "An exit to a start that is not there");
const KEY_FROM_ELSEWHERE: Cause =
    Cause::new("key-from-elsewhere", "A lock whose key is not in the level");

/// What a set of levels holds, at any skill.
#[derive(Debug, Default)]
pub(crate) struct Campaign {
    /// Each level's keys, by its name.
    keys: BTreeMap<String, BTreeSet<Name>>,
    /// The names of each level's starts, in lower case.
    starts: BTreeMap<String, BTreeSet<String>>,
    /// The spawnflags of every `target_crosslevel_trigger`.
    flags: i32,
}

/// The name by which an exit refers to a level.
fn name_of(level: &Level) -> String {
    level.file.split(['.', '@']).next().unwrap_or_default().to_ascii_lowercase()
}

/// The keys that lie about, that monsters drop, and that spawners make.
fn keys_in(level: &Level) -> BTreeSet<Name> {
    // A key with spawnflag 2 is only for show, as one in its lock is.
    let is_for_show =
        |entity: &Entity| entity.classname().starts_with("key_") && entity.has_spawnflag(2);
    let keys =
        level.entities.iter().filter(|entity| !entity.omitted && !is_for_show(entity)).filter_map(
            |entity| {
                entity.text(match entity.classname() {
                    SPAWNER => "target",
                    classname if classname.starts_with("monster_") => "item",
                    _ => "classname",
                })
            },
        );
    keys.filter(|name| name.starts_with("key_")).cloned().collect()
}

impl Campaign {
    pub(crate) fn of(levels: &[World]) -> Self {
        let mut campaign = Self::default();
        for level in levels.iter().map(|world| &world.scene().level) {
            campaign.keys.insert(name_of(level), keys_in(level));
            let starts = campaign.starts.entry(name_of(level)).or_default();
            for entity in &level.entities {
                match entity.classname() {
                    "info_player_start" => {
                        starts.extend(
                            entity.text("targetname").map(|name| name.to_ascii_lowercase()),
                        );
                    }
                    "target_crosslevel_trigger" => campaign.flags |= entity.integer("spawnflags"),
                    _ => {}
                }
            }
        }
        campaign
    }

    /// Whether its levels set all of the cross-level flags among these spawnflags.
    pub(super) fn sets_flags(&self, wanted: i32) -> bool {
        (wanted & !self.flags).trailing_zeros() >= 8
    }
}

/// What the player may have on arriving. A level on its own is given whatever it asks for and lacks.
pub(super) fn keys_brought(scene: &Scene, campaign: Option<&Campaign>) -> BTreeSet<Name> {
    let locks = scene.entities().filter(|(_, entity)| entity.classname() == "trigger_key");
    let (own, name) = (keys_in(&scene.level), name_of(&scene.level));
    let is_brought = |key: &&Name| match campaign {
        _ if !key.starts_with("key_") => true,
        Some(all) => all.keys.iter().any(|(level, keys)| *level != name && keys.contains(*key)),
        None => !own.contains(*key),
    };
    locks.filter_map(|(_, lock)| lock.text("item")).filter(is_brought).cloned().collect()
}

pub(super) fn check(world: &World) -> Vec<Found> {
    let (scene, campaign) = (world.scene(), world.scope.campaign.as_deref());
    let (brought, mut findings) = (keys_brought(scene, campaign), Vec::new());
    for (id, entity) in scene.entities() {
        match (entity.classname(), campaign) {
            ("trigger_key", None) => {
                let key = entity
                    .text("item")
                    .filter(|key| key.starts_with("key_") && brought.contains(*key));
                findings.extend(key.map(|key| {
                    let message = say!["wants a ", key, ", which this level lacks. It is taken to come from another; give the doctor every level to check that"];
                    about(world, id, Severity::Warning, KEY_FROM_ELSEWHERE, message)
                }));
            }
            (EXIT, Some(campaign)) => {
                let wanted =
                    entity.text("map").map(|map| map.to_ascii_lowercase()).unwrap_or_default();
                // A film may come first, and a star begins a new unit.
                let last = wanted.rsplit(['+', '*', '/']).next().unwrap_or_default();
                if let Some((level, start)) = last.split_once('$')
                    && campaign.starts.get(level).is_some_and(|starts| !starts.contains(start))
                {
                    let message = say![format!(
                        "leads to the start \"{start}\" of {level}, which has no info_player_start of that name"
                    )];
                    let fix = Some(in_editor(
                        world,
                        "Correct the name after the `$`, or give a start that targetname",
                    ));
                    findings.push(Found {
                        fix,
                        ..about(world, id, Severity::Error, NO_ARRIVAL, message)
                    });
                }
            }
            _ => {}
        }
    }
    findings
}
