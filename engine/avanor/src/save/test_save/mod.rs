//! Writes small saves from ASCII rooms, for tests.
//!
//! Each writer spells out every position itself, so that it checks the reader's tables and does
//! not share them.

mod cereal;
mod later;
mod v85;

pub use later::{FARM, Fault, later_save_text};
pub use v85::{YARD, save_text};
