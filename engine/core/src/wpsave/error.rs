//! Why a save could not be read or written.

use std::fmt::Display;

use super::Version;

/// The result of reading a part of a save.
pub type Loaded<T> = Result<T, WpsaveError>;

/// Why a Watchpost save cannot be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum WpsaveError {
    #[error("it is not a Watchpost save")]
    NotASave,
    #[error(
        "it is a version {0} Watchpost save, and this release reads up to version {newest}; use a newer Watchpost",
        newest = Version::NEWEST as u32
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
    pub fn unknown_game() -> Self {
        Self::damaged("it holds a game that this release does not know")
    }

    pub fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string())
    }

    /// Makes the error for a record that decodes, but to a value that cannot be.
    pub fn impossible(what: &str) -> Self {
        Self::Damaged(format!("it holds an impossible {what}"))
    }

    pub(crate) fn unwritable(cause: impl Display) -> Self {
        Self::Unwritable(cause.to_string())
    }
}
