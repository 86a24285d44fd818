//! The records of the core that are new in format version 3. Each reads version 2's bytes as well.
//! They are frozen: their order and their types are the format, and never change.

use serde::{Deserialize, Serialize};

use super::v2::{Branch, Encoded, Grouping, Intervention, Jump, Origin, Position, Scope, Text};

/// A stored past, with its edits, branches and breakpoints.
#[derive(Serialize, Deserialize)]
pub struct History {
    /// Identifies the program that ran it. Any other replays it, to see whether it differs.
    pub build: Option<u64>,
    pub origin: Encoded,
    /// Each turn that began before any edit has one.
    pub fingerprints: Vec<u32>,
    pub interventions: Vec<Intervention>,
    /// The earlier saves' states that its runs go through, though no replay arrives at them.
    pub jumps: Vec<Jump>,
    pub branches: Vec<Branch>,
    pub current: u64,
    pub now: Position,
    pub breakpoints: Vec<Breakpoint>,
}

/// A stored breakpoint.
#[derive(Serialize, Deserialize)]
pub struct Breakpoint {
    pub scope: Scope,
    pub condition: Condition,
    pub enabled: bool,
}

/// What a stored breakpoint waits for.
#[derive(Serialize, Deserialize)]
pub enum Condition {
    Acts,
    /// A choice is stored by its name, so that a game may gain choices.
    Takes(Text),
    FlagChanges(u32),
    LeavesArea,
    Overruled,
    Idle(u64),
    GainsEnemy,
    HpBelow(i64),
    Dies,
    Expression(Text),
    Script(Trigger),
}

/// What a stored breakpoint waits for inside the scripts.
#[derive(Serialize, Deserialize)]
pub enum Trigger {
    Line { at: Origin, condition: Text },
    Error,
    Hook(Text),
    Change(Text),
}

/// A stored set-up of an experiment.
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

/// What a stored experiment runs.
#[derive(Serialize, Deserialize)]
pub enum Subject {
    FromStart,
    FromNow,
    Duel(Vec<Text>),
    Simulation { id: Text, arguments: Vec<i32> },
    Scenario(Scenario),
}

/// A stored scenario, as the text of its file.
#[derive(Serialize, Deserialize)]
pub struct Scenario {
    /// This is the text of its file.
    pub text: Text,
    pub path: Option<Text>,
}
