//! Reads the saves that the game Avanor writes: JSON from the C++ library cereal, usually in zstd.
//!
//! The text is streamed. `lexer` gives tokens, `archive` follows cereal's pointers, `objects`
//! converts each object by the names in `layout`, and `assemble` joins them into a world. In a
//! layout that no real file has confirmed, `shape_check` and `cross_check` test all that they can.

mod archive;
mod assemble;
mod bare_cells;
mod bytes;
mod creature;
mod cross_check;
mod error;
mod feature;
mod interleaved;
mod item;
#[cfg(test)]
mod later_tests;
mod layout;
mod lexer;
mod location;
mod mind;
mod mismatch;
mod node;
mod notes;
mod objects;
mod parts;
mod patch;
mod raw;
mod relocation;
mod shape_check;
mod spans;
#[cfg(any(test, feature = "test-saves"))]
pub mod test_save;
#[cfg(test)]
mod tests;
mod training;
mod vocabulary;

use std::collections::BTreeMap;

pub use bytes::{SaveBytes, is_save};
pub use error::{SaveError, SavePlace};
pub use mismatch::lacking;
pub use node::ByteSpan;
pub use patch::{Packing, Patch, ReadOnlySave};
pub use raw::{RawId, RawTree};
pub use spans::{AiSpans, CreatureSpans, DoorSpans, SaveSpans};
use watchpost_core::{name::Name, simulation::ActorId};

use self::{archive::Archive, assemble::Assembly, objects::Objects, vocabulary::Vocabulary};
use crate::sim::{Content, LocationId, Rules, SaveVersion, State, World};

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
    pub version: SaveVersion,
    pub spans: SaveSpans,
}

/// What a save holds for the world's scripts alone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScriptMemory {
    /// Each quest's id and status: 0 unknown, 1 known, 2 complete, 3 closed, 4 failed.
    pub quests: Vec<(Name, i64)>,
    pub quest_flags: BTreeMap<Name, i64>,
    pub quest_creatures: BTreeMap<Name, ActorId>,
    /// What handlers stored on being saved. Those that stored nothing are left out.
    pub creature_integers: BTreeMap<ActorId, Vec<i64>>,
    /// These are kept by location, and by index in its areas.
    pub area_integers: BTreeMap<(LocationId, usize), Vec<i64>>,
}

impl GameSave {
    /// `declared` holds the tiles and content of the user's scripts, which replace the stock ones.
    pub fn read(
        bytes: SaveBytes,
        rules: Rules,
        seed: u64,
        declared: Option<&State>,
    ) -> Result<Self, SaveError> {
        Self::read_while_declaring(bytes, rules, seed, || declared)
    }

    /// Reads as [`Self::read`] does. `declared` is asked as late as can be, so that it may wait for
    /// scripts that are running meanwhile.
    pub(crate) fn read_while_declaring<'a>(
        bytes: SaveBytes,
        rules: Rules,
        seed: u64,
        declared: impl Fn() -> Option<&'a State> + Sync,
    ) -> Result<Self, SaveError> {
        let layout = bytes.layout()?;
        let version = layout.version;
        let mut state = State::empty(rules, seed);
        let mut objects = Objects::default();
        if layout.is_untried() {
            state.untried_save = Some(version.0);
            let content = declared().map(|declared| Content::clone(&declared.content));
            objects.vocabulary = Vocabulary::new(content.unwrap_or_default());
        }
        let tiles = || declared().map_or(&[][..], |declared| &declared.tiles);
        let assembled = bytes.lex(Some(layout), |lexer| {
            Archive::new(lexer, layout, objects)
                .read(|save, objects| assemble::assemble(save, objects, state, tiles()))
        });
        let save = assembled.and_then(|Assembly { state, spans, memory, gaps, .. }| {
            let source = SaveSource { bytes, version, spans };
            Ok(Self { world: World::new(state)?, source, memory, gaps })
        });
        match save {
            Err(error) if layout.is_untried() => {
                Err(SaveError::FailedCheck { version, check: error.into() })
            }
            save => save,
        }
    }
}
