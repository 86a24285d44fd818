//! Watchpost's own saves, which hold all that a run needs to go on. `docs/wpsave.md` describes them.

mod avanor;
mod container;
mod edits;
mod quake;
mod scripts;
pub(crate) mod stored;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use container::VERSION;
use stored::{Stored, choices};

use super::{has_extension, write_atomically};
use crate::{quake::World, scripting::Run};

pub const EXTENSION: &str = "wpsave";

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WpsaveError {
    #[error("it is not a Watchpost save")]
    NotASave,
    #[error(
        "it is a version {0} Watchpost save, and this release reads version {VERSION}; use a newer Watchpost"
    )]
    Newer(u32),
    #[error("this Watchpost save is damaged: {0}; copy or save it again")]
    Damaged(String),
    #[error("a Watchpost save may unpack to at most {0} MB")]
    TooLarge(usize),
    #[error("{0}")]
    Unwritable(String),
}

impl WpsaveError {
    pub(crate) fn damaged(cause: impl std::fmt::Display) -> Self {
        Self::Damaged(cause.to_string())
    }
}

/// What a file holds.
#[derive(Clone)]
pub enum Save {
    Avanor(Box<Run>),
    Quake(Box<World>),
}

choices! {
    Save { Avanor(run: Box<Run>), Quake(world: Box<World>) }
}

/// Records that are read apart from those around them. A save's history is one, so that its
/// present opens even if its past does not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Appendix(Vec<u8>);

impl Stored for Appendix {
    type Record = Vec<u8>;

    fn store(&self) -> Vec<u8> {
        self.0.clone()
    }

    fn load(bytes: Vec<u8>) -> Result<Self, WpsaveError> {
        Ok(Self(bytes))
    }
}

impl Appendix {
    pub(crate) fn of(value: &impl Stored) -> Result<Self, WpsaveError> {
        container::encode(&value.store()).map(Self)
    }

    pub(crate) fn read<T: Stored>(&self) -> Result<T, WpsaveError> {
        match container::decode(&self.0)? {
            (record, []) => T::load(record),
            _ => Err(WpsaveError::damaged("there are bytes after its records")),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Save {
    pub fn to_bytes(&self) -> Result<Vec<u8>, WpsaveError> {
        container::pack(&self.store(), &[])
    }

    pub fn write(&self, path: &Path) -> Result<(), WpsaveError> {
        self.write_with(path, &Appendix::default())
    }

    pub fn write_with(&self, path: &Path, history: &Appendix) -> Result<(), WpsaveError> {
        check_destination(path)?;
        write_atomically(path, &container::pack(&self.store(), &history.0)?)
            .map_err(|error| WpsaveError::Unwritable(error.to_string()))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WpsaveError> {
        Self::with_history(bytes).map(|(save, _)| save)
    }

    pub fn with_history(bytes: &[u8]) -> Result<(Self, Appendix), WpsaveError> {
        let (record, history) = container::unpack(bytes)?;
        Ok((Self::load(record)?, Appendix(history)))
    }
}

impl From<Run> for Save {
    fn from(run: Run) -> Self {
        Self::Avanor(Box::new(run))
    }
}

impl From<World> for Save {
    fn from(world: World) -> Self {
        Self::Quake(Box::new(world))
    }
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

pub fn is_save(bytes: &[u8]) -> bool {
    bytes.starts_with(&container::MAGIC[..6])
}
