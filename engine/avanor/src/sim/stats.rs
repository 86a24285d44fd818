//! The eight stats, the eighteen resistances and the five tactics.

use std::ops::{Index, IndexMut};

/// Declares an enum whose variants the game numbers from 0, with the keyword that content uses for each.
macro_rules! numbered {
    ($(#[$meta:meta])* $name:ident { $($variant:ident $keyword:literal),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name { $($variant),* }

        impl $name {
            pub const COUNT: usize = [$($keyword),*].len();
            pub const ALL: [Self; Self::COUNT] = [$(Self::$variant),*];
            pub(crate) const KEYWORDS: [(&'static str, Self); Self::COUNT] = [$(($keyword, Self::$variant)),*];

            pub fn keyword(self) -> &'static str {
                Self::KEYWORDS[self as usize].0
            }

            /// Ignores case.
            #[allow(dead_code, reason = "not every such enum is read by its keywords")]
            pub(crate) fn from_keyword(keyword: &str) -> Option<Self> {
                Self::ALL.into_iter().find(|variant| variant.keyword().eq_ignore_ascii_case(keyword))
            }

            pub fn from_number(number: i64) -> Option<Self> {
                Self::ALL.get(usize::try_from(number).ok()?).copied()
            }
        }
    };
}
pub(in crate::sim) use numbered;

numbered!(Stat {
    Strength "St", Dexterity "Dx", Toughness "To", Learning "Le",
    Willpower "Wi", Mana "Ma", Perception "Pe", Charisma "Ch",
});

impl Stat {
    /// The stat that is written as `To` or as `Toughness`, in any case.
    pub fn named(text: &str) -> Option<Self> {
        let is_named = |stat: &Self| {
            [stat.keyword(), stat.name()].iter().any(|name| name.eq_ignore_ascii_case(text))
        };
        Self::ALL.into_iter().find(is_named)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Strength => "Strength",
            Self::Dexterity => "Dexterity",
            Self::Toughness => "Toughness",
            Self::Learning => "Learning",
            Self::Willpower => "Willpower",
            Self::Mana => "Mana",
            Self::Perception => "Perception",
            Self::Charisma => "Charisma",
        }
    }

    /// What the game reads it for.
    pub fn feeds(self) -> &'static str {
        match self {
            Self::Strength => "damage, load and unwieldy weapons",
            Self::Dexterity => "to-hit, DV and climbing out of pits",
            Self::Toughness => "max HP, PV and HP gained per level",
            Self::Learning => "the hero's reading and skill picks; nothing for a monster",
            Self::Willpower => "spell power, and so spell range",
            Self::Mana => "max PP and PP gained per level",
            Self::Perception => "the sight radius (gear does not count)",
            Self::Charisma => "nothing: the game only prints it",
        }
    }
}

/// The eight stats in hundredths, as the game stores them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stats(pub [i32; Stat::COUNT]);

impl Stats {
    pub fn stored(&self, stat: Stat) -> i32 {
        self.0[stat as usize]
    }

    /// Gives a stat in whole points.
    pub fn get(&self, stat: Stat) -> i64 {
        i64::from(self.stored(stat) / 100)
    }

    pub fn set(&mut self, stat: Stat, points: i64) {
        self.0[stat as usize] = narrow(points.saturating_mul(100));
    }

    pub fn add(&mut self, stat: Stat, points: i64) {
        let stored = &mut self.0[stat as usize];
        *stored = stored.saturating_add(narrow(points.saturating_mul(100)));
    }
}

/// The nearest value that the game's 32-bit fields can hold.
pub fn narrow(value: i64) -> i32 {
    i32::try_from(value).unwrap_or(if value < 0 { i32::MIN } else { i32::MAX })
}

numbered!(Resistance {
    White "white", Black "black", Fire "fire", Water "water", Air "air", Earth "earth",
    Acid "acid", Cold "cold", Poison "poison", Disease "disease", Paralyse "paralyse", Stun "stun",
    Confuse "confuse", Blind "blind", Light "light", Darkness "darkness",
    Invisible "invisible", SeeInvisible "see_invisible",
});

/// A stock resistance, or one that a world declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ResistanceId(u8);

impl ResistanceId {
    pub(crate) fn from_index(index: usize) -> Option<Self> {
        (index < Resistances::SLOTS).then_some(Self(u8::try_from(index).ok()?))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl From<Resistance> for ResistanceId {
    fn from(resistance: Resistance) -> Self {
        Self(resistance as u8)
    }
}

/// A creature's resistances. Each is in per cent, except invisibility and seeing it, which are only
/// compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Resistances(pub [i32; Self::SLOTS]);

impl Resistances {
    /// The stock ones come first.
    pub(crate) const SLOTS: usize = 32;

    pub(crate) fn of_stock(amounts: [i32; Resistance::COUNT]) -> Self {
        Self(std::array::from_fn(|index| amounts.get(index).copied().unwrap_or(0)))
    }
}

impl<R: Into<ResistanceId>> Index<R> for Resistances {
    type Output = i32;

    fn index(&self, resistance: R) -> &i32 {
        &self.0[resistance.into().index()]
    }
}

impl<R: Into<ResistanceId>> IndexMut<R> for Resistances {
    fn index_mut(&mut self, resistance: R) -> &mut i32 {
        &mut self.0[resistance.into().index()]
    }
}

numbered!(Tactic {
    Coward "coward", Defensive "defensive", Normal "normal",
    Aggressive "aggressive", Berserker "berserker",
});
