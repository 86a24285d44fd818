//! Watchpost's own saves, which hold all that a run needs to go on. `docs/wpsave.md` describes them.

mod avanor;
mod container;
mod scripts;
mod stored;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use container::VERSION;
use stored::choices;

use super::write_atomically;
use crate::scripting::Run;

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
    fn damaged(cause: impl std::fmt::Display) -> Self {
        Self::Damaged(cause.to_string())
    }
}

/// What a file holds.
#[derive(Clone)]
pub enum Save {
    Avanor(Box<Run>),
}

choices! {
    Save { Avanor(run: Box<Run>) }
}

impl Save {
    pub fn to_bytes(&self) -> Result<Vec<u8>, WpsaveError> {
        container::pack(&stored::Stored::store(self))
    }

    pub fn write(&self, path: &Path) -> Result<(), WpsaveError> {
        check_destination(path)?;
        write_atomically(path, &self.to_bytes()?)
            .map_err(|error| WpsaveError::Unwritable(error.to_string()))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WpsaveError> {
        stored::Stored::load(container::unpack(bytes)?)
    }
}

impl From<Run> for Save {
    fn from(run: Run) -> Self {
        Self::Avanor(Box::new(run))
    }
}

/// Refuses a name that a game or an editor would take for one of its own files.
pub fn check_destination(path: &Path) -> Result<(), WpsaveError> {
    let extension = path.extension().unwrap_or_default();
    if ["zst", "svg", "lua", "map", "bsp", "ent"]
        .iter()
        .any(|theirs| extension.eq_ignore_ascii_case(theirs))
    {
        return Err(WpsaveError::Unwritable(format!(
            "this is a Watchpost save, which no game can read; end its name in .{EXTENSION}"
        )));
    }
    Ok(())
}

pub fn is_save(bytes: &[u8]) -> bool {
    bytes.starts_with(&container::MAGIC[..6])
}
