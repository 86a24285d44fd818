//! From a stuck guard's remedies, which are edits of one running world, to rewrites of its scripts.

use std::mem::{Discriminant, discriminant};

use super::rewrite::{Rewrite, Rewrites, Site};
use crate::{
    doctor::{
        remedy::{Remedy, spawn_line},
        stuck::Stuck,
        survey::States,
    },
    sim::{AiFlags, Edit},
};

/// The kinds of edit that a rewrite does the work of.
pub(super) type EditKinds = Vec<Discriminant<Edit>>;

pub(super) struct Cures {
    /// The smallest first.
    pub rewrites: Vec<(Rewrite, EditKinds)>,
    /// Why the first remedy that has no rewrite has none.
    pub obstacle: Option<&'static str>,
}

impl Site<'_> {
    pub(crate) fn cures_for(&self, stuck: &Stuck, states: States) -> Cures {
        let mut cures = Cures { rewrites: Vec::new(), obstacle: None };
        let guard = states.creature(stuck.who.id);
        let line = guard.and_then(spawn_line);
        let mut add = |rewrites: Rewrites, kinds: EditKinds| match rewrites {
            Ok(rewrites) => {
                for rewrite in rewrites {
                    let ways =
                        self.in_own_copy(&rewrite, line.as_ref()).into_iter().chain([rewrite]);
                    cures.rewrites.extend(ways.map(|way| (way, kinds.clone())));
                }
            }
            Err(why) => cures.obstacle = cures.obstacle.or(Some(why)),
        };
        let has_many_starts = guard
            .and_then(|guard| guard.nature.spawn.as_ref())
            .is_some_and(|spawn| spawn.rect.cells().nth(1).is_some());
        if let Some(guard) =
            guard.filter(|_| has_many_starts && stuck.diagnosis.cause.key == "boxed-in")
        {
            add(self.remove_dead_ends(guard), Vec::new());
        }
        for remedy in &stuck.diagnosis.remedies {
            add(
                self.rewrite(remedy, stuck, states),
                remedy.edits.iter().map(discriminant).collect(),
            );
        }
        cures
    }

    fn rewrite(&self, remedy: &Remedy, stuck: &Stuck, states: States) -> Rewrites {
        const NO_CALL: &str = "no call of the game's does that";
        let diagnosed = states.pick(stuck.from_start).world();
        let born = |id| states.creature(id).ok_or(NO_CALL);
        let mut changes = Vec::new();
        for edit in &remedy.edits {
            match *edit {
                Edit::Flags(id, flags) => {
                    let (guard, old) = (born(id)?, diagnosed.find(id).ok_or(NO_CALL)?.mind.flags);
                    if !(old - flags).is_empty() {
                        changes.push(self.clear_flags(guard, old - flags));
                    }
                    if flags - old == AiFlags::GUARD_AREA && guard.mind.has(AiFlags::GUARD_AREA) {
                        changes.push(self.keep_post(guard)?);
                    } else if !(flags - old).is_empty() {
                        changes.push(self.add_flags(guard, flags - old));
                    }
                }
                Edit::EnemyClasses(id, classes) => {
                    changes.push(self.set_enemies(born(id)?, classes));
                }
                // The post of one who is moved aside follows its start.
                Edit::Post(id, _) if id != stuck.who.id => {}
                Edit::Post(id, post) => changes.push(self.set_post(born(id)?, post)?),
                Edit::Move(id, to) => {
                    changes.push(self.start_at(born(id)?, to, id == stuck.who.id)?);
                }
                Edit::Door(place, true) => changes.push(self.open_door(place)?),
                Edit::Tile(place, tile) => changes.push(self.dig(place, tile)?),
                _ => return Err(NO_CALL),
            }
        }
        Ok(Rewrite::together(&changes))
    }
}
