//! Tells the user what a save does not hold, and so how a run from it differs from the saved game.

use std::collections::BTreeSet;

use watchpost_core::{
    explanation::{Phrase, Who},
    name::Name,
    say,
};

use super::GameSave;
use crate::sim::{AiFlags, AreaKind, Controller, Creature};

/// What reading had to guess or leave out.
#[derive(Debug, Default)]
pub(super) struct Gaps {
    pub unknown_tiles: Vec<Name>,
    /// Saved, but on no cell.
    pub unplaced: Vec<Who>,
    /// Under an effect that is not simulated.
    pub enchanted: Vec<Who>,
}

impl GameSave {
    /// `with_scripts` if the world's Lua is being run beside the save.
    pub fn notes(&self, with_scripts: bool) -> Vec<Phrase> {
        let Gaps { unknown_tiles, unplaced, enchanted } = &self.gaps;
        let on_errands = self.world.living().filter(|it| it.mind.has(AiFlags::EXECUTE_SCRIPT));
        let on_errands: Vec<_> = on_errands.map(Creature::who).collect();
        let about = |list: &[Who], text| (!list.is_empty()).then(|| say![text, some_of(list)]);
        let tiles = (!unknown_tiles.is_empty()).then(|| {
            say![
                "A save holds only the names of tiles, and these are unknown: ",
                Phrase::joined(unknown_tiles, ", "),
                ". Those with WALL in the name are taken as walls, and the rest as floor."
            ]
        });
        let forgotten = say![
            "A save holds no scripts, companions, enemies, group membership, known traps or \
             sleep_well, so creatures start without them, as they do when the game loads it."
        ];
        [
            Some(forgotten),
            (!with_scripts).then(|| self.without_scripts()),
            tiles,
            about(
                &on_errands,
                "Saved with EXECUTE_SCRIPT but no script, so the game freezes them or crashes: ",
            ),
            about(enchanted, "Under an effect that is not simulated, and will not wear off: "),
            about(unplaced, "Saved but on no cell, and so left out: "),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    fn without_scripts(&self) -> Phrase {
        let world = &self.world;
        let hooked = |it: &&Creature| {
            it.nature.handler.is_some() || matches!(it.mind.controller, Controller::Lua(_))
        };
        let areas = world.maps().flat_map(|(_, location)| location.areas.iter());
        let counts = [
            (world.generators.len(), "generator", "generators"),
            (world.maps().filter(|(_, it)| it.timer.is_some()).count(), "timer", "timers"),
            (
                areas.filter(|it| matches!(it.kind, AreaKind::Event { .. })).count(),
                "event area",
                "event areas",
            ),
            (world.living().filter(hooked).count(), "creature's hooks", "creatures' hooks"),
        ];
        let idle = counts.into_iter().filter(|row| row.0 > 0);
        let idle =
            idle.map(|(count, one, many)| say![count, " ", if count == 1 { one } else { many }]);
        let idle = Some(Phrase::joined(idle, ", ")).filter(|idle| !idle.is_empty());
        say![
            "A save holds no templates or Lua functions, so bare attacks do not poison or burn",
            idle.map(|idle| say![", and these do not run: ", idle]),
            ". Give its world folder (--world DIR) to have them."
        ]
    }
}

/// The first few, and how many more.
fn some_of(list: &[Who]) -> Phrase {
    const SHOWN: usize = 5;
    let mut seen = BTreeSet::new();
    let list: Vec<_> = list.iter().filter(|who| seen.insert(who.id)).cloned().collect();
    let more = (list.len() > SHOWN).then(|| say![" and ", list.len() - SHOWN, " more"]);
    say![Phrase::joined(list.into_iter().take(SHOWN), ", "), more, "."]
}
