//! The records that serve every game, in format version 2.
//!
//! A record that is declared here takes the place of its namesake in version 1.

use serde::{Deserialize, Serialize};

pub use super::v1::*;

#[derive(Serialize, Deserialize)]
pub struct History {
    /// Identifies the program that ran it. Any other replays it, to see whether it differs.
    pub build: Option<u64>,
    pub origin: Encoded,
    /// Of each turn that began before any edit.
    pub fingerprints: Vec<u32>,
    pub interventions: Vec<Intervention>,
    /// The earlier saves' states that its runs go through, though no replay arrives at them.
    pub jumps: Vec<Jump>,
    pub branches: Vec<Branch>,
    pub current: u64,
    pub now: Position,
    pub breakpoints: Vec<Breakpoint>,
}

#[derive(Serialize, Deserialize)]
pub struct Intervention {
    /// The one before it on its branch, which comes earlier in the list.
    pub after: Option<u64>,
    pub at: Mark,
    pub edits: Encoded,
    pub description: Phrase,
    /// Of each turn that began after it, with no further edit.
    pub fingerprints: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct Jump {
    /// The last intervention before it.
    pub after: Option<u64>,
    pub position: Position,
    pub world: Encoded,
}

#[derive(Serialize, Deserialize)]
pub struct Breakpoint {
    pub scope: Scope,
    pub condition: Condition,
    pub enabled: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Condition {
    Acts,
    /// By its name, so that a game may gain choices.
    Takes(Text),
    FlagChanges(u32),
    LeavesArea,
    Overruled,
    Idle(u64),
    GainsEnemy,
    HpBelow(i64),
    Dies,
    Expression(Text),
}

/// An experiment's set-up. If there is one, it follows the [`History`].
#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub subject: Subject,
    pub seeds: u64,
    pub first_seed: u64,
    pub turns: Option<u64>,
    pub by: Grouping,
    pub location: Option<Text>,
    pub variations: Vec<Text>,
    pub measures: Vec<Text>,
}

#[derive(Serialize, Deserialize)]
pub enum Subject {
    FromStart,
    FromNow,
    Duel(Vec<Text>),
    Simulation { id: Text, arguments: Vec<i32> },
}

#[derive(Serialize, Deserialize)]
pub enum Grouping {
    Group,
    Template,
}
