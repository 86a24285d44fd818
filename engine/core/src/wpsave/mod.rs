//! Watchpost's own saves, which hold all that a run needs to go on. `docs/wpsave.md` describes them.
//!
//! A record is a plain struct that belongs to a format version. [`Migrated`] brings an old record
//! up to the newest version, and [`Stored`] converts the newest to and from the engine's types.

mod container;
mod convert;
mod error;
mod macros;
mod migrate;
mod stored;
#[cfg(test)]
mod tests;
pub mod v1;
pub mod v2;
pub mod v3;

use std::path::Path;

pub(crate) use container::encode;
pub use container::{Version, is_save};
pub use error::{Loaded, WpsaveError};
pub(crate) use migrate::read_history;
pub use migrate::{Migrated, reread};
pub use stored::Stored;

use crate::{
    experiment::Setup,
    files::{has_extension, write_atomically},
    simulation::Simulation,
};

pub const EXTENSION: &str = "wpsave";

/// Says which game a file holds. A number is never given to another game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameNumber(pub u32);

/// A simulation that a `.wpsave` can hold.
pub trait Storable: Simulation<Edit: Stored<Self::EditRecord>> + Stored<Self::Record> {
    type Record: Migrated;
    type EditRecord: Migrated;

    const GAME: GameNumber;
    /// What [`Simulation::CHOICES`] was in version 1, whose breakpoints hold a position in it.
    const V1_CHOICES: &'static [&'static str];
    /// Pairs of a choice in version 1 and one that has since been split off from it.
    const SPLIT_CHOICES: &'static [(&'static str, &'static str)] = &[];
}

/// A file's history, not yet decoded, so that its present opens even if its past does not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SavedHistory {
    pub(crate) version: Version,
    pub(crate) bytes: Vec<u8>,
}

impl SavedHistory {
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// The experiment that was set up when it was saved. Damage is reported when it is reopened.
    pub fn experiment(&self) -> Option<Setup> {
        if self.version == Version::V1 {
            return None;
        }
        Setup::load(migrate::history_and_setup(&self.bytes).ok()?.1?).ok()
    }
}

/// A file that has been unpacked, and whose game is known.
pub struct SaveFile {
    pub game: GameNumber,
    version: Version,
    records: Vec<u8>,
}

impl SaveFile {
    pub fn read(bytes: &[u8]) -> Loaded<Self> {
        let (version, plain) = container::unpack(bytes)?;
        let (game, records) = container::decode_first(&plain)?;
        Ok(Self { game: GameNumber(game), version, records: records.to_vec() })
    }

    /// The present, and the history if there is one.
    pub fn load<S: Storable>(&self) -> Loaded<(S, SavedHistory)> {
        if self.game != S::GAME {
            return Err(WpsaveError::unknown_game());
        }
        let (record, history) = migrate::decode_first::<S::Record>(self.version, &self.records)?;
        Ok((S::load(record)?, SavedHistory { version: self.version, bytes: history.to_vec() }))
    }
}

/// A save of the present alone.
pub fn to_bytes(present: &impl Storable) -> Result<Vec<u8>, WpsaveError> {
    with_history(present, &[])
}

pub(crate) fn with_history<S: Storable>(
    present: &S,
    history: &[u8],
) -> Result<Vec<u8>, WpsaveError> {
    let mut plain = encode(&(S::GAME.0, present.store()))?;
    plain.extend_from_slice(history);
    container::pack(&plain)
}

/// Writes a save of the present alone.
pub fn write(present: &impl Storable, path: &Path) -> Result<(), WpsaveError> {
    write_bytes(&to_bytes(present)?, path)
}

pub(crate) fn write_bytes(save: &[u8], path: &Path) -> Result<(), WpsaveError> {
    check_destination(path)?;
    write_atomically(path, save).map_err(WpsaveError::unwritable)
}

/// Reads one value of the engine's from bytes that hold its record and nothing more.
pub(crate) fn load_whole<T: Stored<R>, R: Migrated>(version: Version, bytes: &[u8]) -> Loaded<T> {
    container::whole(migrate::decode_first(version, bytes)?).and_then(T::load)
}

/// Refuses a name that a game or an editor would take for one of its own files.
pub fn check_destination(path: &Path) -> Result<(), WpsaveError> {
    if has_extension(path, &["zst", "svg", "lua", "map", "bsp", "ent"]) {
        return Err(WpsaveError::Unwritable(format!(
            "this is a Watchpost save, which no game can read; end its name in .{EXTENSION}"
        )));
    }
    Ok(())
}
