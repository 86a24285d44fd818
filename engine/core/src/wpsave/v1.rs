//! The records that serve every game, in format version 1.
//!
//! Frozen: the order and the types here are the format, and never change.

use std::ops::Deref;

use serde::{Deserialize, Deserializer, Serialize};

pub type ActorId = u32;
pub type BranchId = u32;
pub type Turn = u64;
pub type Phrase = Vec<Span>;
/// A game's own records, encoded apart: a simulation, or a list of edits.
pub type Encoded = Vec<u8>;

/// Records hold this and never a `String`, for which bincode would allocate whatever length a file
/// claims. Borrowing checks the length against the bytes that are there.
#[derive(Clone, Serialize)]
pub struct Text(pub String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&str>::deserialize(deserializer).map(Self::from)
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

#[derive(Serialize, Deserialize)]
pub struct Dice {
    pub count: i64,
    pub sides: i64,
    pub bonus: i64,
}

#[derive(Serialize, Deserialize)]
pub struct Origin {
    pub file: Text,
    pub line: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Who {
    pub id: ActorId,
    pub name: Text,
}

#[derive(Serialize, Deserialize)]
pub struct Spot {
    pub map: u16,
    pub x: i32,
    pub y: i32,
}

#[derive(Serialize, Deserialize)]
pub enum Span {
    Text(Text),
    Actor(Who),
    Spot(Spot),
    Turn(Turn),
    Origin(Origin),
}

#[derive(Serialize, Deserialize)]
pub struct History {
    /// The version of Watchpost that ran it.
    pub release: Text,
    pub origin: Encoded,
    pub interventions: Vec<Intervention>,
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
}

#[derive(Serialize, Deserialize)]
pub struct Branch {
    pub id: BranchId,
    pub name: Text,
    pub parent: Option<(BranchId, Mark)>,
    pub bookmarks: Vec<Bookmark>,
    pub last_intervention: Option<u64>,
    pub frontier: Position,
    /// The world at its frontier, unless the file holds that already as the origin or the present.
    pub world: Option<Encoded>,
}

#[derive(Serialize, Deserialize)]
pub struct Position {
    pub at: Mark,
    pub is_fresh: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Mark {
    pub moment: u64,
    pub turn: Turn,
    pub actions: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Bookmark {
    pub at: Mark,
    pub name: Text,
}

#[derive(Serialize, Deserialize)]
pub struct Breakpoint {
    pub scope: Scope,
    pub condition: Condition,
    pub enabled: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Scope {
    One(ActorId),
    All(Filter),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Filter {
    pub name: Text,
    pub flags: u32,
    pub with_area: bool,
    pub map: Option<u16>,
}

#[derive(Serialize, Deserialize)]
pub enum Condition {
    Acts,
    /// A position in the game's `V1_CHOICES`.
    Takes(u8),
    FlagChanges(u32),
    LeavesArea,
    Overruled,
    Idle(u64),
    GainsEnemy,
    HpBelow(i64),
    Dies,
    Expression(Text),
}
