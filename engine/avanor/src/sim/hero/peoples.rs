//! The races and professions that a new hero may have, with their figures as in version 85.

use crate::sim::{Skill, Stat};

/// A hero's race. Its name is as the game shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Race {
    #[default]
    Human,
    #[strum(serialize = "half elf")]
    HalfElf,
    #[strum(serialize = "high elf")]
    HighElf,
    Halfling,
    #[strum(serialize = "half orc")]
    HalfOrc,
    Dwarf,
    Gnome,
}

impl Race {
    /// What is added to 1d4 for each stat. Each stat's cap is 1d8 and ten more than this.
    pub(super) fn stats(self) -> [i64; Stat::COUNT] {
        match self {
            Self::Human => [8, 8, 8, 8, 8, 8, 8, 8],
            Self::HalfElf => [6, 10, 6, 10, 8, 8, 8, 8],
            Self::HighElf => [5, 12, 4, 12, 8, 8, 8, 8],
            Self::Halfling => [5, 12, 4, 8, 8, 8, 10, 10],
            Self::HalfOrc => [14, 10, 12, 4, 4, 4, 10, 6],
            Self::Dwarf => [10, 4, 14, 8, 10, 6, 6, 6],
            Self::Gnome => [5, 8, 5, 12, 12, 8, 8, 6],
        }
    }

    pub(super) fn skills(self) -> &'static [Skill] {
        match self {
            Self::Human => &[Skill::Cooking, Skill::Backstabbing],
            Self::HighElf => &[Skill::Cooking],
            Self::HalfElf | Self::Halfling => &[],
            Self::HalfOrc => &[Skill::Athletics],
            Self::Dwarf | Self::Gnome => &[Skill::Mining, Skill::FindWeakness],
        }
    }
}

/// A hero's profession.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Profession {
    #[default]
    Warrior,
    Wizard,
    Archer,
    Ranger,
    Cleric,
    Paladin,
    Alchemist,
    Bard,
}

impl Profession {
    /// What it adds to each stat.
    pub(super) fn stats(self) -> [i64; Stat::COUNT] {
        match self {
            Self::Warrior => [4, 4, 4, -3, -3, -6, 0, 0],
            Self::Wizard => [-3, -3, -3, 3, 3, 3, 0, 0],
            Self::Archer => [1, 4, 2, -2, -2, -4, 1, 0],
            Self::Ranger => [0, 2, 2, -2, -1, 0, 0, 0],
            Self::Cleric => [-2, -2, -1, 2, 2, -2, 3, 0],
            Self::Paladin => [2, 0, 2, -2, 1, -3, 0, 0],
            Self::Alchemist => [-2, -2, -2, 3, 1, -2, 2, 0],
            Self::Bard => [1, 1, 0, -2, 0, 0, 0, 0],
        }
    }

    pub(super) fn skills(self) -> &'static [Skill] {
        use Skill::{
            Alchemy, Archery, Athletics, Concentration, Cooking, FindWeakness, Healing, Herbalism,
            Literacy, Religion, Tactics,
        };
        match self {
            Self::Warrior => &[FindWeakness, Healing, Tactics, Athletics],
            Self::Wizard => &[Healing, Literacy, Concentration, Herbalism],
            Self::Archer => &[FindWeakness, Healing, Archery, Athletics],
            Self::Ranger => &[FindWeakness, Archery, Concentration, Literacy, Cooking, Athletics],
            Self::Cleric => &[Healing, Literacy, Herbalism, Religion],
            Self::Paladin => &[Healing, Literacy, Religion, Athletics],
            Self::Alchemist | Self::Bard => &[Healing, Literacy, Herbalism, Alchemy],
        }
    }
}
