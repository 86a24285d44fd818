//! Why a save could not be read, and where.

use std::fmt;

use super::layout;
use crate::sim::InvalidState;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    #[error("this is not an Avanor save: it does not begin with a version number")]
    Foreign,
    #[error(
        "this save is version {0} (0x{0:X}), and only version {known} (0x{known:X}) is understood; \
         the window can show it as a raw tree",
        known = layout::VERSION
    )]
    Version(i64),
    #[error("{cause}, at {place}")]
    Damaged { cause: String, place: Box<SavePlace> },
    #[error(transparent)]
    Invalid(#[from] InvalidState),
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
