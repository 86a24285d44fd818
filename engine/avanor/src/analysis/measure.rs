//! The figures of a creature that can be counted and plotted.

use std::{fmt, str::FromStr};

use crate::sim::{Creature, Stat, formulas};

/// A figure of a creature that can be plotted or tabulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    Stat(Stat),
    Hp,
    MaxHp,
    MaxPp,
    SightRadius,
    Dv,
    Pv,
    ToHit,
    Damage,
    /// The game's measure of speed: 1000 is one turn, and more is slower.
    TurnLength,
    Level,
    Exp,
}

impl Measure {
    const DERIVED: [Self; 11] = [
        Self::Hp,
        Self::MaxHp,
        Self::MaxPp,
        Self::SightRadius,
        Self::Dv,
        Self::Pv,
        Self::ToHit,
        Self::Damage,
        Self::TurnLength,
        Self::Level,
        Self::Exp,
    ];

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Stat::ALL.map(Self::Stat).into_iter().chain(Self::DERIVED)
    }

    /// Measures a creature with its gear.
    pub fn of(self, creature: &Creature) -> i64 {
        match self {
            Self::Stat(stat) => creature.stat(stat),
            Self::Hp => creature.hp,
            Self::MaxHp => creature.max_hp(),
            Self::MaxPp => creature.max_pp(),
            Self::SightRadius => creature.sight_radius(),
            Self::Dv => formulas::dv(creature),
            Self::Pv => formulas::pv(creature),
            Self::ToHit => formulas::to_hit(creature),
            Self::Damage => formulas::damage(creature),
            Self::TurnLength => formulas::turn_length(creature),
            Self::Level => creature.level.into(),
            Self::Exp => creature.exp(),
        }
    }

    /// Measures a creature without gear, which is what a template's dice alone give.
    pub fn of_bare(self, creature: &Creature) -> i64 {
        self.of(&Creature { gear: std::sync::Arc::default(), ..creature.clone() })
    }

    /// Gives its name as the command line, CSV and JSON spell it.
    pub fn key(self) -> &'static str {
        self.names().0
    }

    pub fn name(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Stat(stat) => (stat.keyword(), stat.name()),
            Self::Hp => ("hp", "HP"),
            Self::MaxHp => ("max_hp", "max HP"),
            Self::MaxPp => ("max_pp", "max PP"),
            Self::SightRadius => ("radius", "sight radius"),
            Self::Dv => ("dv", "DV"),
            Self::Pv => ("pv", "PV"),
            Self::ToHit => ("hit", "to-hit"),
            Self::Damage => ("dmg", "damage"),
            Self::TurnLength => ("turn_length", "speed (turn length)"),
            Self::Level => ("level", "level"),
            Self::Exp => ("exp", "exp"),
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Takes a key or a name, in any case.
impl FromStr for Measure {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let plain = |text: &str| text.to_lowercase().replace(['-', ' '], "_");
        let wanted = plain(text);
        let found = Self::all().find(|it| plain(it.key()) == wanted || plain(it.name()) == wanted);
        found.or((wanted == "speed").then_some(Self::TurnLength)).ok_or_else(|| {
            format!("the figures are {}", Self::all().map(Self::key).collect::<Vec<_>>().join(", "))
        })
    }
}
