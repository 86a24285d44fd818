//! Taking back what one action did to a copy of a world, in time that does not grow with the world.

use std::sync::Arc;

use super::World;
use crate::sim::{LocationId, Place, State};

/// Where a copy may differ from its original, besides the small parts that are always put back.
#[derive(Clone, Debug, Default)]
pub(super) struct Changes {
    slots: Vec<u16>,
    locations: Vec<LocationId>,
    cells: Vec<Place>,
    /// Something rarer has happened, such as a birth.
    elsewhere: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Touched {
    Creature { slot: u16 },
    Location(LocationId),
    Cell(Place),
    Anything,
}

impl Changes {
    #[cold]
    fn add(&mut self, change: Touched) {
        match change {
            Touched::Creature { slot } if self.slots.last() == Some(&slot) => {}
            Touched::Creature { slot } => self.slots.push(slot),
            Touched::Location(location) => self.locations.push(location),
            Touched::Cell(place) => self.cells.push(place),
            Touched::Anything => self.elsewhere = true,
        }
    }
}

impl World {
    /// A copy that keeps track of its changes, for [`Self::undo`].
    pub(crate) fn undoable_copy(&self) -> Self {
        Self { changes: Some(Box::default()), ..self.clone() }
    }

    #[inline]
    pub(super) fn note(&mut self, change: Touched) {
        if let Some(changes) = &mut self.changes {
            changes.add(change);
        }
    }

    /// Makes a copy equal its original again, after creatures have acted out of turn in it.
    pub(crate) fn undo(&mut self, original: &Self) {
        let changes = self.changes.replace(Box::default()).filter(|changes| !changes.elsewhere);
        let Some(Changes { slots, locations, cells, .. }) = changes.map(|changes| *changes) else {
            *self = original.undoable_copy();
            return;
        };
        // Every field is named, so that a new one cannot be forgotten. Those that are passed over
        // change only with `Touched::Anything`, or are put back piece by piece below.
        let State {
            rules: _,
            rng,
            schedule: _,
            actions,
            next_guid,
            tiles: _,
            bestiary: _,
            content: _,
            locations: _,
            generators: _,
            creatures,
            vacant,
            untried_save: _,
            play,
            uses,
            crafts,
            deaths,
            corpses,
        } = &original.state;
        let state = &mut self.state;
        (state.actions, state.next_guid) = (*actions, *next_guid);
        (state.play, state.uses, state.crafts) = (play.clone(), Arc::clone(uses), crafts.clone());
        (state.rng, state.deaths) = (rng.clone(), Arc::clone(deaths));
        state.vacant.truncate(vacant.len());
        state.corpses.clone_from(corpses);
        for location in locations.into_iter().chain(cells.iter().map(|place| place.location)) {
            state.locations[location.index()].clone_from(&original[location]);
        }
        for place in cells {
            self.refresh_cell(place);
        }
        for slot in slots.into_iter().map(usize::from) {
            let (own, unchanged) = (&mut self.state.creatures[slot], &creatures[slot]);
            for Place { location, cell } in [own.place, unchanged.place] {
                let occupant = original.grid(location).occupant(cell);
                self.grids[location.index()].set_occupant(cell, occupant);
            }
            own.clone_from(unchanged);
            self.dressed[slot] = original.dressed[slot];
        }
    }
}
