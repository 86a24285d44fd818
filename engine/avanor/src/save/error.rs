//! Why a save could not be read, and where.

use std::fmt;

use super::layout::Layout;
use crate::sim::{InvalidState, SaveVersion};

/// Why a save of the game's cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    #[error("this is not an Avanor save: it does not begin with a version number")]
    Foreign,
    #[error(
        "this save is version {0} (0x{0:X}), and only versions {known} are understood; the window \
         can show it as a raw tree",
        known = Layout::list_versions()
    )]
    Version(i64),
    #[error(
        "this save is {version}, a layout that has not been tried on a real file, and it fails a \
         check: {check}; the window can show it as a raw tree"
    )]
    FailedCheck { version: SaveVersion, check: Box<Self> },
    #[error("{cause}, at {place}")]
    Damaged { cause: String, place: Box<SavePlace> },
    #[error(transparent)]
    Invalid(#[from] InvalidState),
}

impl SaveError {
    /// Why the save is shown as a raw tree, if it is one that may be sound.
    pub fn raw_tree_reason(&self) -> Option<String> {
        match self {
            Self::Version(version) => Some(format!(
                "This save is version {version} (0x{version:X}), and only versions {} are understood.",
                Layout::list_versions()
            )),
            Self::FailedCheck { version, check } => Some(format!(
                "This save is {version}, a layout that has not been tried on a real file, and it \
                 fails a check: {check}."
            )),
            Self::Foreign | Self::Damaged { .. } | Self::Invalid(_) => None,
        }
    }
}

/// A place in the unpacked text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavePlace {
    /// The keys that lead to it: `value3[0].value.ptr_wrapper`.
    pub path: String,
    pub line: u32,
    pub offset: u32,
}

impl fmt::Display for SavePlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = if self.path.is_empty() { "the top level" } else { &self.path };
        write!(f, "{path} (line {}, byte {})", self.line, self.offset)
    }
}

pub(super) type Parsed<T> = Result<T, SaveError>;
