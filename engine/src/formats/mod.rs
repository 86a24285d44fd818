//! Files in and out. Their serialised types are their own, not the simulations'.

mod atomic;
pub mod avanor_save;
pub mod quake;
pub mod wpsave;

pub use atomic::{is_same_file, write_atomically};
