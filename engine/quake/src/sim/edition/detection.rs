//! Telling which edition a level was made for.

use std::collections::BTreeMap;

use super::{RERELEASE_OWN_KEYS, SCENIC, STARTS_DEAD, SUPER_STEP, classes};
use crate::sim::{Level, level::Entity, rules::Rulings};

/// An edition other than the retail game, and what shows that a level is for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Detection {
    pub edition: Rulings,
    /// This can follow "because".
    pub reason: String,
}

/// Words in an editor's name for the game.
const HEADER_WORDS: [(&str, Rulings); 11] = [
    ("re", Rulings::Rerelease),
    ("q2re", Rulings::Rerelease),
    ("rerelease", Rulings::Rerelease),
    ("remaster", Rulings::Rerelease),
    ("remastered", Rulings::Rerelease),
    ("enhanced", Rulings::Rerelease),
    ("kex", Rulings::Rerelease),
    ("reckoning", Rulings::Packs),
    ("xatrix", Rulings::Packs),
    ("zero", Rulings::Packs),
    ("rogue", Rulings::Packs),
];

fn by_header(game: &str) -> Option<Detection> {
    let has = |wanted: &str| {
        game.split(|letter: char| !letter.is_alphanumeric())
            .any(|word| word.eq_ignore_ascii_case(wanted))
    };
    let (_, edition) = HEADER_WORDS.into_iter().find(|(word, _)| has(word))?;
    Some(Detection { edition, reason: format!("its header says \"{game}\"") })
}

fn by_entity(entity: &Entity, editions: &BTreeMap<&str, Rulings>) -> Option<Detection> {
    let (classname, line) = (entity.classname(), entity.line);
    let found = |edition, what: String| {
        Some(Detection { edition, reason: format!("the entity at line {line} {what}") })
    };
    let is_monster = classname.starts_with("monster_");
    let own_keys = RERELEASE_OWN_KEYS.split_whitespace().chain(is_monster.then_some("scale"));
    if let Some(key) = own_keys.into_iter().find(|key| entity.text(key).is_some()) {
        return found(Rulings::Rerelease, format!("has the key \"{key}\""));
    }
    if is_monster && entity.has_spawnflag(STARTS_DEAD | SUPER_STEP | SCENIC) {
        return found(Rulings::Rerelease, "has one of that edition's spawnflags".to_owned());
    }
    // Those who come from Quake 1 use these in the retail game, by mistake.
    if ["trigger_teleport", "info_teleport_destination", "weapon_nailgun"].contains(&classname) {
        return None;
    }
    let edition = editions.get(classname).filter(|edition| **edition != Rulings::Retail)?;
    found(*edition, format!("is a {classname}"))
}

/// `header` is the editor's name for the game, if the file gives one.
pub fn detect(level: &Level, header: Option<&str>) -> Option<Detection> {
    // Quake 1 shares some names with the later editions.
    if level.is_for_quake_1() {
        return None;
    }
    let editions = classes().collect();
    let present = level.entities.iter().filter(|entity| !entity.omitted);
    let signs = present.filter_map(|entity| by_entity(entity, &editions));
    header
        .and_then(by_header)
        .into_iter()
        .chain(signs)
        .reduce(|best, next| if best.edition.includes(next.edition) { best } else { next })
}
