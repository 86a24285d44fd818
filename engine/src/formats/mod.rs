//! Files in and out. Their serialised types are their own, not the simulations'.

mod atomic;
pub mod avanor_save;
pub mod quake;
pub mod wpsave;

use std::path::Path;

pub use atomic::{is_same_file, write_atomically};

/// Whether the name ends in one of these, in upper or lower case.
pub fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension().is_some_and(|found| known.iter().any(|it| found.eq_ignore_ascii_case(it)))
}
