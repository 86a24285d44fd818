//! The roguelike Avanor, for Watchpost: its rules, scripts, saves and diagnoses.
//!
//! This crate changes with the `watchpost` binary. The stable API is in `watchpost-engine`.

pub mod analysis;
#[cfg(test)]
mod arena_tests;
mod doctor;
mod edit_script;
mod experiment;
mod game;
pub mod lua;
mod play;
mod records;
pub mod save;
pub mod sim;
mod simulation;

pub use doctor::Muster;
pub use play::{Casting, Choice, ChoiceGroup, Regard};
pub use simulation::{AvanorSimulation, DryRun, Edit, Snapshot, event_name};
