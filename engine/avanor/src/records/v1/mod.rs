//! Avanor's records in format version 1.
//!
//! Frozen: the order and the types here are the format, and never change.

mod edits;
mod scripts;
mod world;

pub use edits::*;
pub use scripts::*;
use serde::{Deserialize, Serialize};
pub use world::*;

/// A breakpoint holds a position in this list.
pub const CHOICES: &[&str] = &[
    "idle", "wear", "heal", "attack", "hunt", "follow", "pursue", "script", "pick up", "stairs",
    "pack", "wander",
];

/// Rules are text: `v85` or `wiki`, and then the keys of the switches that differ, with commas.
/// Under `v85` no switch is on, and under `wiki` these are.
pub const WIKI_SWITCHES: [&str; 10] = [
    "brave-humans",
    "idle-healing",
    "script-calls",
    "cheapest-route",
    "no-route-fails",
    "open-doors",
    "rouse-whole-group",
    "see-through-fences",
    "school-power",
    "wear-once",
];

#[derive(Serialize, Deserialize)]
pub struct Simulation {
    pub state: State,
    pub scripts: Option<(ScriptState, CallLog)>,
}
