//! Who uses an entity, at each skill. Monsters share corners with one another, and with trains.

use std::collections::{BTreeMap, BTreeSet};

use strum::IntoEnumIterator as _;
use watchpost_core::simulation::ActorId;

use crate::sim::{level::Entity, rules::Skill, scene::PATH_CORNER};

/// A way to play a level, which has its own choice of the entities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumIter)]
pub(super) enum Mode {
    Easy,
    Medium,
    /// Nightmare has the same entities.
    Hard,
    Deathmatch,
}

impl Mode {
    pub(super) fn skill(self) -> Option<Skill> {
        match self {
            Self::Easy => Some(Skill::Easy),
            Self::Medium => Some(Skill::Medium),
            Self::Hard => Some(Skill::Hard),
            Self::Deathmatch => None,
        }
    }

    pub(super) fn includes(self, entity: &Entity) -> bool {
        const NOT_IN_DEATHMATCH: i32 = 2048;
        let is_left_out = match self.skill() {
            Some(skill) => entity.has_spawnflag(skill.excluding_flag()),
            None => {
                entity.has_spawnflag(NOT_IN_DEATHMATCH)
                    || entity.classname().starts_with("monster_")
            }
        };
        !entity.omitted && !is_left_out
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Deathmatch => "deathmatch",
        }
    }
}

/// A key's value as the game compares names, which is without regard to case.
pub(super) fn name_in(entity: &Entity, key: &str) -> Option<String> {
    entity.text(key).map(|name| name.to_ascii_lowercase())
}

/// The entities of a level, by the names that they have and the names that they point to.
pub(super) struct Links<'a> {
    entities: &'a [Entity],
    named: BTreeMap<String, Vec<ActorId>>,
    /// Each name has the entities that point to it, and the key that they do it with.
    pointing: BTreeMap<String, Vec<(ActorId, &'a str)>>,
}

impl<'a> Links<'a> {
    pub(super) fn of(entities: &'a [Entity]) -> Self {
        let mut links = Self { entities, named: BTreeMap::new(), pointing: BTreeMap::new() };
        for (id, entity) in (0..).map(ActorId).zip(entities) {
            // Mods add keys such as `movetarget`, so any key with the word in it counts.
            let keys = entity.pairs.iter().map(|(key, _)| key.as_str());
            for key in keys.filter(|key| key.contains("target")).collect::<BTreeSet<_>>() {
                match name_in(entity, key) {
                    Some(name) if key == "targetname" => {
                        links.named.entry(name).or_default().push(id);
                    }
                    Some(name) => links.pointing.entry(name).or_default().push((id, key)),
                    None => {}
                }
            }
        }
        links
    }

    pub(super) fn entity(&self, id: ActorId) -> &'a Entity {
        &self.entities[id.0 as usize]
    }

    pub(super) fn is_corner(&self, id: ActorId) -> bool {
        self.entity(id).classname() == PATH_CORNER
    }

    /// Whether anything has this name, or would find an entity that was given it.
    pub(super) fn is_taken(&self, name: &str) -> bool {
        let name = name.to_ascii_lowercase();
        self.named.contains_key(&name) || self.pointing.contains_key(&name)
    }

    /// The exported entities that have a name, which is given in lower case.
    pub(super) fn named(&self, name: &str) -> impl Iterator<Item = ActorId> {
        self.named.get(name).into_iter().flatten().copied().filter(|id| !self.entity(*id).omitted)
    }

    /// The entities that name this one, each with the key that does.
    pub(crate) fn pointing_to(&self, id: ActorId) -> &[(ActorId, &'a str)] {
        let pointing = name_in(self.entity(id), "targetname").and_then(|it| self.pointing.get(&it));
        pointing.map_or(&[], Vec::as_slice)
    }

    /// The corners that an entity can come to at any skill.
    pub(super) fn route(&self, traveller: ActorId) -> BTreeSet<ActorId> {
        let (mut corners, mut pending) = (BTreeSet::new(), vec![traveller]);
        while let Some(from) = pending.pop() {
            if let Some(name) = name_in(self.entity(from), "target") {
                pending.extend(
                    self.named(&name).filter(|to| self.is_corner(*to) && corners.insert(*to)),
                );
            }
        }
        corners
    }

    /// Whatever names a corner or comes to it by way of other corners, with the modes in which it does.
    pub(super) fn users(&self, corner: ActorId) -> BTreeMap<ActorId, BTreeSet<Mode>> {
        let mut users = BTreeMap::<_, BTreeSet<_>>::new();
        for mode in Mode::iter().filter(|mode| mode.includes(self.entity(corner))) {
            let (mut seen, mut pending) = (BTreeSet::from([corner]), vec![corner]);
            while let Some(stop) = pending.pop() {
                for &(from, key) in self.pointing_to(stop) {
                    // What removes a corner does not care where it is, or where it leads.
                    if key == "killtarget" || !mode.includes(self.entity(from)) {
                        continue;
                    }
                    if !self.is_corner(from) {
                        users.entry(from).or_default().insert(mode);
                    } else if seen.insert(from) {
                        pending.push(from);
                    }
                }
            }
        }
        users
    }
}
