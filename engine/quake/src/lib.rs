//! Quake 2, for Watchpost: its monsters' rules, its levels and their diagnoses.
//!
//! This crate changes with the `watchpost` binary. The stable API is in `watchpost-engine`.

pub mod analysis;
mod doctor;
mod experiment;
mod game;
pub mod level;
mod records;
pub mod sim;

pub use doctor::{KillCount, Miss};
