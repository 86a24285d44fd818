//! The part of Watchpost's engine that knows no game: what a simulation is, how it explains itself,
//! its history, its findings, experiments, the Lua sandbox and the save container.
//!
//! This crate changes with the `watchpost` binary. The stable API is in `watchpost-engine`.

pub mod authoring;
pub mod death;
pub mod debugging;
pub mod dice;
pub mod diff;
pub mod experiment;
pub mod explanation;
pub mod files;
pub mod findings;
pub mod game;
pub mod hash;
pub mod lua;
pub mod name;
pub mod progress;
pub mod rng;
pub mod scenario;
pub mod sign_hint;
pub mod simulation;
pub mod table;
pub mod timeline;
pub mod wpsave;
