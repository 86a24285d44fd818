//! Tells the user what a save does not hold, and so how a run from it differs from the saved game.

use std::collections::BTreeSet;

use watchpost_core::{
    explanation::{Phrase, Who},
    name::Name,
    say,
};

use super::{GameSave, vocabulary::UnknownId};
use crate::sim::{AiFlags, AreaKind, Controller, Creature, World};

const FORGOTTEN: &str = "A save holds no scripts, companions, enemies, group membership, known traps \
    or sleep_well, so creatures start without them, as they do when the game loads it.";
const UNREAD: &str = "Where this version keeps stays_on, fleeing, and a generator's area and tiles is \
    not known, so they are not read: creatures stray from their tiles, and are born anywhere.";

/// What reading had to guess or leave out.
#[derive(Debug, Default)]
pub(super) struct Gaps {
    pub unknown_tiles: Vec<Name>,
    /// Saved, but on no cell.
    pub unplaced: Vec<Who>,
    /// These are under an effect that is not simulated.
    pub enchanted: Vec<Who>,
    /// Told by the hero to attack, move, wait or guard.
    pub ordered: Vec<Who>,
    pub unknown_ids: BTreeSet<UnknownId>,
}

impl GameSave {
    /// `with_scripts` if the world's Lua is being run beside the save.
    pub fn notes(&self, with_scripts: bool) -> Vec<Phrase> {
        let Gaps { unknown_tiles, unplaced, enchanted, ordered, .. } = &self.gaps;
        let tiles = (!unknown_tiles.is_empty()).then(|| {
            say![
                "A save holds only the names of tiles, and these are unknown: ",
                Phrase::joined(unknown_tiles, ", "),
                ". Those with WALL in the name are taken as walls, and the rest as floor."
            ]
        });
        let is_untried = self.world.untried_save.is_some();
        let overfull = self.those(|creature| is_untried && creature.hp > creature.max_hp());
        [
            self.world.save_notice(),
            self.world.unsure_figures().map(|reason| say![reason]),
            Some(say![if is_untried { UNREAD } else { FORGOTTEN }]),
            (!with_scripts).then(|| self.without_scripts()),
            tiles,
            self.unknown_ids(with_scripts),
            about(
                &self.those(|creature| {
                    creature.mind.has(AiFlags::EXECUTE_SCRIPT) && creature.mind.errand.is_none()
                }),
                "Saved with EXECUTE_SCRIPT but no script, so the game freezes them or crashes: ",
            ),
            about(enchanted, "Under an effect that is not simulated, and will not wear off: "),
            about(
                &overfull,
                "More HP than the maximum, as after losing Toughness, or else misread: ",
            ),
            about(
                ordered,
                "Under an order from the hero, which is not simulated, so they follow: ",
            ),
            about(unplaced, "Saved but on no cell, and so left out: "),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    fn those(&self, is_wanted: impl Fn(&Creature) -> bool) -> Vec<Who> {
        self.world.living().filter(|creature| is_wanted(creature)).map(Creature::who).collect()
    }

    fn unknown_ids(&self, with_scripts: bool) -> Option<Phrase> {
        let ids = self.gaps.unknown_ids.iter();
        let ids: Vec<_> = ids.map(|UnknownId { sort, id }| say![*sort, " ", id]).collect();
        let lead = if with_scripts {
            "The scripts do not declare these, so they may be another world's. They do nothing: "
        } else {
            "Only the world's scripts say what these do, so here they do nothing: "
        };
        (!ids.is_empty()).then(|| say![lead, Phrase::joined(ids, ", "), "."])
    }

    fn without_scripts(&self) -> Phrase {
        say![
            "A save holds no templates or Lua functions, so bare attacks do not poison or burn",
            self.world.scripted_parts().map(|parts| say![", and these do not run: ", parts]),
            ". Give its world folder (--world DIR) to have them."
        ]
    }
}

impl World {
    /// Counts what cannot run without scripts, as in `17 generators, 2 timers`, if there is any.
    pub fn scripted_parts(&self) -> Option<Phrase> {
        let hooked = |it: &&Creature| {
            it.nature.handler.is_some() || matches!(it.mind.controller, Controller::Lua(_))
        };
        let areas = self.maps().flat_map(|(_, location)| location.areas.iter());
        let features = self.maps().flat_map(|(_, location)| location.features.values());
        let counts = [
            (self.generators.len(), "generator", "generators"),
            (self.maps().filter(|(_, it)| it.timer.is_some()).count(), "timer", "timers"),
            (
                areas.filter(|it| matches!(it.kind, AreaKind::Event { .. })).count(),
                "event area",
                "event areas",
            ),
            (
                features.filter(|feature| feature.script.is_some()).count(),
                "map object",
                "map objects",
            ),
            (self.living().filter(hooked).count(), "creature's hooks", "creatures' hooks"),
        ];
        let idle = counts.into_iter().filter(|row| row.0 > 0);
        let idle =
            idle.map(|(count, one, many)| say![count, " ", if count == 1 { one } else { many }]);
        Some(Phrase::joined(idle, ", ")).filter(|idle| !idle.is_empty())
    }
}

fn about(list: &[Who], text: &'static str) -> Option<Phrase> {
    (!list.is_empty()).then(|| say![text, some_of(list)])
}

/// The first few, and how many more.
fn some_of(list: &[Who]) -> Phrase {
    const SHOWN: usize = 5;
    let mut seen = BTreeSet::new();
    let list: Vec<_> = list.iter().filter(|who| seen.insert(who.id)).cloned().collect();
    let more = (list.len() > SHOWN).then(|| say![" and ", list.len() - SHOWN, " more"]);
    say![Phrase::joined(list.into_iter().take(SHOWN), ", "), more, "."]
}
