//! The numbers of the AI, and the choice of whose rules are in force.

use std::{fmt, str::FromStr};

use strum::IntoEnumIterator as _;

use super::space::whole;

pub(crate) const TICKS_PER_SECOND: u64 = 10;
pub const FRAME_SECONDS: f64 = 0.1;
pub(crate) const ALERT_RADIUS: f64 = 512.0;
pub const HEARING_RADIUS: f64 = 1000.0;
pub(crate) const STEP_HEIGHT: f64 = 18.0;
/// How far a walker is dropped at the start, to find its floor.
pub(crate) const SPAWN_DROP: f64 = 256.0;
/// `search_time` is set this far ahead while the enemy is seen...
pub const SEARCH_AHEAD_TICKS: u64 = 50;
/// ...and the search ends more than this long after it.
pub const SEARCH_GRACE_TICKS: u64 = 30;
pub(crate) const VISIBILITY_CACHE_TICKS: u64 = 5;
/// How long a monster keeps a noise as its enemy.
pub(crate) const NOISE_INTEREST_TICKS: u64 = 50;
/// A monster stops this near to a noise.
pub(crate) const NOISE_REACHED: f64 = 64.0;
/// How far to each side the page's sidestep goes.
pub(crate) const SIDESTEP_DEGREES: f64 = 45.0;
/// How long a monster can hold its breath.
pub(crate) const BREATH_TICKS: u64 = 12 * TICKS_PER_SECOND;

/// A span from a map, in whole ticks. A negative one is already over.
pub fn ticks(seconds: f64) -> u64 {
    u64::try_from(whole(seconds / FRAME_SECONDS)).unwrap_or(0)
}

/// A span in ticks, for reading.
pub fn seconds(ticks: u64) -> String {
    format!("{}.{} s", ticks / TICKS_PER_SECOND, ticks % TICKS_PER_SECOND)
}

/// Which edition of the game a level is for, or that the wiki's page counts in its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::EnumIter)]
pub enum Rulings {
    /// The game, as measured in yquake2.
    #[default]
    Retail,
    /// The wiki's page, which simplifies it.
    Page,
    /// The game with its two mission packs, The Reckoning and Ground Zero.
    Packs,
    /// The edition of 2023, which includes the mission packs.
    Rerelease,
}

impl Rulings {
    pub fn name(self) -> &'static str {
        match self {
            Self::Retail => "retail",
            Self::Page => "page",
            Self::Packs => "packs",
            Self::Rerelease => "rerelease",
        }
    }

    /// What sets these rules apart, in a sentence.
    pub fn summary(self) -> String {
        let view = whole(2.0 * self.half_view_degrees());
        match self {
            Self::Retail => format!(
                "The retail game's rules are in force: a {view}° view that ends at {}, alerts by sight, a pursuit along the player's trail, and a search of eight directions for a way round an obstacle.",
                Range::FAR_FROM
            ),
            Self::Packs => "The mission packs' classes are in force, as read from their source, which was not run. Every monster thinks as in the retail game: hint paths, jumps, summoning and walking on ceilings are not simulated.".to_owned(),
            Self::Rerelease => "The rerelease's classes, keys and spawnflags are in force, as read from its source, which was not run. Every monster thinks as in the retail game: the navigation mesh, the new flight, jumps, high steps and summoning are not simulated.".to_owned(),
            Self::Page => format!(
                "The wiki page's rules are in force, not the retail game's: a {view}° view of unlimited range, alerts through walls within {ALERT_RADIUS}, a search of {}, and a ±{SIDESTEP_DEGREES}° sidestep as the only way round an obstacle.",
                seconds(SEARCH_AHEAD_TICKS + SEARCH_GRACE_TICKS)
            ),
        }
    }

    /// A target is in front if the cosine of its bearing is above this.
    pub(crate) fn front_cosine(self) -> f64 {
        if self == Self::Page { 0.0 } else { 0.3 }
    }

    pub(crate) fn half_view_degrees(self) -> f64 {
        libm::acos(self.front_cosine()).to_degrees()
    }

    /// Nobody is noticed from this far away, if there is a limit.
    pub(crate) fn sight_limit(self) -> Option<f64> {
        (self != Self::Page).then_some(Range::FAR_FROM)
    }

    /// How far an alert carries through walls, if it does.
    pub fn alert_radius(self) -> Option<f64> {
        (self == Self::Page).then_some(ALERT_RADIUS)
    }

    /// The chance a tick of a ranged attack.
    pub(crate) fn attack_percent(self, range: Range, holds_ground: bool, skill: Skill) -> i64 {
        let on_medium = match (self, range) {
            (_, Range::Melee) => return 100,
            (_, Range::Far) => return 0,
            (Self::Page, Range::Near) => return 40,
            (Self::Page, Range::Mid) => return 20,
            (_, _) if holds_ground => 40,
            (_, Range::Near) => 10,
            (_, Range::Mid) => 2,
        };
        match skill {
            Skill::Easy => on_medium / 2,
            Skill::Medium => on_medium,
            Skill::Hard | Skill::Nightmare => on_medium * 2,
        }
    }
}

impl FromStr for Rulings {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let known = Self::iter().find(|rulings| rulings.name().eq_ignore_ascii_case(text.trim()));
        known.ok_or_else(|| {
            "Quake 2's rule sets are `retail`, `packs`, `rerelease` and `page`".to_owned()
        })
    }
}

/// The rule set and the options that a level runs by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    pub rulings: Rulings,
    /// Look for the enemy only every half second.
    pub visibility_cache: bool,
}

/// How far an enemy is, in the game's four bands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Range {
    Melee,
    Near,
    Mid,
    Far,
}

impl Range {
    pub(crate) const NEAR_FROM: f64 = 80.0;
    pub(crate) const MID_FROM: f64 = 500.0;
    pub(crate) const FAR_FROM: f64 = 1000.0;
    /// Where each class but the last ends.
    pub const LIMITS: [(Self, f64); 3] =
        [(Self::Melee, Self::NEAR_FROM), (Self::Near, Self::MID_FROM), (Self::Mid, Self::FAR_FROM)];

    pub fn of(distance: f64) -> Self {
        Self::LIMITS.iter().find(|(_, limit)| distance < *limit).map_or(Self::Far, |class| class.0)
    }

    pub fn name(self) -> &'static str {
        ["MELEE", "NEAR", "MID", "FAR"][self as usize]
    }
}

/// The game's level of difficulty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::EnumIter)]
pub enum Skill {
    Easy,
    #[default]
    Medium,
    Hard,
    Nightmare,
}

impl Skill {
    pub fn from_number(number: u8) -> Option<Self> {
        Self::iter().nth(usize::from(number))
    }

    /// Those that can differ in their entities. Nightmare has those of hard.
    pub const DISTINCT: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "nightmare"][self as usize]
    }

    /// The spawnflag that keeps an entity out of this skill.
    pub(crate) fn excluding_flag(self) -> i32 {
        match self {
            Self::Easy => 256,
            Self::Medium => 512,
            Self::Hard | Self::Nightmare => 1024,
        }
    }

    pub(crate) fn pain_cooldown_ticks(self) -> u64 {
        if self == Self::Nightmare { 50 } else { 30 }
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "skill {} ({})", *self as u8, self.name())
    }
}
