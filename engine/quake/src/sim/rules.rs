//! The numbers of the AI, and the choice of whose rules are in force.

use std::fmt;

use super::space::whole;

pub const TICKS_PER_SECOND: u64 = 10;
pub const FRAME_SECONDS: f64 = 0.1;
pub const ALERT_RADIUS: f64 = 512.0;
pub const HEARING_RADIUS: f64 = 1000.0;
pub const STEP_HEIGHT: f64 = 18.0;
/// How far a walker is dropped at the start, to find its floor.
pub const SPAWN_DROP: f64 = 256.0;
/// `search_time` is set this far ahead while the enemy is seen...
pub const SEARCH_AHEAD_TICKS: u64 = 50;
/// ...and the search ends more than this long after it.
pub const SEARCH_GRACE_TICKS: u64 = 30;
pub const VISIBILITY_CACHE_TICKS: u64 = 5;
/// How long a monster keeps a noise as its enemy.
pub const NOISE_INTEREST_TICKS: u64 = 50;

/// A span from a map, in whole ticks. A negative one is already over.
pub fn ticks(seconds: f64) -> u64 {
    u64::try_from(whole(seconds / FRAME_SECONDS)).unwrap_or(0)
}

/// A span in ticks, for reading.
pub fn seconds(ticks: u64) -> String {
    format!("{}.{} s", ticks / TICKS_PER_SECOND, ticks % TICKS_PER_SECOND)
}

/// Where the wiki page and the retail game differ, whose word counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rulings {
    #[default]
    Page,
}

impl Rulings {
    pub fn name(self) -> &'static str {
        match self {
            Self::Page => "page",
        }
    }

    /// A target is in front if the cosine of its bearing is above this.
    pub fn front_cosine(self) -> f64 {
        match self {
            Self::Page => 0.0,
        }
    }

    pub fn half_view_degrees(self) -> f64 {
        libm::acos(self.front_cosine()).to_degrees()
    }

    pub fn attack_percent(self, range: Range) -> i64 {
        match (self, range) {
            (Self::Page, Range::Melee) => 100,
            (Self::Page, Range::Near) => 40,
            (Self::Page, Range::Mid) => 20,
            (Self::Page, Range::Far) => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    pub rulings: Rulings,
    /// Look for the enemy only every half second.
    pub visibility_cache: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Range {
    Melee,
    Near,
    Mid,
    Far,
}

impl Range {
    /// Where each class but the last ends.
    pub const LIMITS: [(Self, f64); 3] =
        [(Self::Melee, 80.0), (Self::Near, 500.0), (Self::Mid, 1000.0)];

    pub fn of(distance: f64) -> Self {
        Self::LIMITS.iter().find(|(_, limit)| distance < *limit).map_or(Self::Far, |class| class.0)
    }

    pub fn name(self) -> &'static str {
        ["MELEE", "NEAR", "MID", "FAR"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Skill {
    Easy,
    #[default]
    Medium,
    Hard,
    Nightmare,
}

impl Skill {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Nightmare];

    pub fn from_number(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number)).copied()
    }

    /// The spawnflag that keeps an entity out of this skill.
    pub fn excluding_flag(self) -> i32 {
        match self {
            Self::Easy => 256,
            Self::Medium => 512,
            Self::Hard | Self::Nightmare => 1024,
        }
    }

    pub fn pain_cooldown_ticks(self) -> u64 {
        if self == Self::Nightmare { 50 } else { 30 }
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = ["easy", "medium", "hard", "nightmare"][*self as usize];
        write!(f, "skill {} ({name})", *self as u8)
    }
}
