//! The records of the core that are new in format version 3. Each reads version 2's bytes as well.

use serde::{Deserialize, Serialize};

use super::v2::{Grouping, Text};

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
    Scenario(Scenario),
}

#[derive(Serialize, Deserialize)]
pub struct Scenario {
    /// This is the text of its file.
    pub text: Text,
    pub path: Option<Text>,
}
