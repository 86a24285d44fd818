//! Reads the saves that the game Avanor writes: JSON from the C++ library cereal, usually in zstd.
//!
//! The text is streamed. `lexer` gives tokens, `archive` follows cereal's pointers, `objects`
//! converts each object by the names in `layout`, and `assemble` joins them into a world.

mod archive;
mod assemble;
mod bare_cells;
mod bytes;
mod creature;
mod error;
mod layout;
mod lexer;
mod node;
mod notes;
mod objects;
mod parts;
mod patch;
mod raw;
mod spans;
#[cfg(test)]
mod test_save;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use bytes::{SaveBytes, is_save};
pub use error::{SaveError, SavePlace};
pub use layout::VERSION;
pub use lexer::MAX_TEXT_BYTES;
pub use node::ByteSpan;
pub use patch::{Packing, Patch};
pub use raw::{RawId, RawTree};
pub use spans::{AiSpans, CreatureSpans, DoorSpans, SaveSpans};
use watchpost_core::{name::Name, simulation::ActorId};

use crate::sim::{LocationId, Place, Rules, State, Tile, World};

/// A save, as the game would have it just after loading.
#[derive(Debug)]
pub struct GameSave {
    pub world: World,
    pub source: SaveSource,
    pub memory: ScriptMemory,
    gaps: notes::Gaps,
}

/// What it takes to write the save back with some values changed.
#[derive(Clone, Debug)]
pub struct SaveSource {
    pub bytes: SaveBytes,
    pub spans: SaveSpans,
}

/// What a save holds for the world's scripts alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScriptMemory {
    /// Each quest's id and status: 0 unknown, 1 known, 2 complete, 3 closed, 4 failed.
    pub quests: Vec<(i64, i64)>,
    pub quest_flags: BTreeMap<Name, i64>,
    pub quest_creatures: BTreeMap<Name, ActorId>,
    /// What handlers stored on being saved. Those that stored nothing are left out.
    pub creature_integers: BTreeMap<ActorId, Vec<i64>>,
    /// By location, and index in its areas.
    pub area_integers: BTreeMap<(LocationId, usize), Vec<i64>>,
    /// The event function of each scripted object.
    pub object_functions: BTreeMap<Place, Name>,
}

impl GameSave {
    /// `tiles` are those that the user's scripts define, which take the place of the stock ones.
    pub fn read(
        bytes: SaveBytes,
        rules: Rules,
        seed: u64,
        tiles: &[Tile],
    ) -> Result<Self, SaveError> {
        let assembled = bytes.lexer().and_then(|lexer| {
            archive::Archive::new(lexer).read(|top, objects| {
                assemble::assemble(top, objects, State::empty(rules, seed), tiles)
            })
        });
        let assemble::Assembly { state, spans, memory, gaps, .. } = assembled?;
        let world = World::new(state)?;
        Ok(Self { world, source: SaveSource { bytes, spans }, memory, gaps })
    }
}
