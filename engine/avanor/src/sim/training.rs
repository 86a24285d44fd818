//! What a creature has learnt: skills, weapon skills and spells.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    CombatSkillId, CombatSkills, HashedIfSet, STOCK_SCHOOLS, SkillBonus, Spell, stats::numbered,
};

numbered!(Skill {
    Archery "archery", FindWeakness "findweakness", Healing "healing", Concentration "concentration",
    Dodge "dodge", Trading "trading", Stealing "stealing", Literacy "literacy",
    DetectTrap "detecttrap", DisarmTrap "disarmtrap", Cooking "cooking", Mining "mining",
    Herbalism "herbalism", Religion "religion", Backstabbing "backstabbing", FirstAid "first_aid",
    Tactics "tactics", Alchemy "alchemy", Woodcraft "woodcraft", CreateTrap "createtrap",
    Necromancy "necromancy", Athletics "athletics", Climbing "climbing",
});

/// A skill's level, and the practice toward the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Proficiency {
    pub level: u8,
    /// Tenths of a use still needed for the next level.
    pub marks: i32,
}

impl Proficiency {
    pub(crate) const MAX_LEVEL: u8 = 15;
    const MARKS_FOR_LEVEL: [i32; 17] = [
        0, 70, 160, 280, 430, 620, 870, 1190, 1600, 2120, 2800, 3660, 4770, 6200, 8030, 10380,
        13400,
    ];

    pub(crate) fn at_level(level: u8) -> Self {
        let level = level.min(Self::MAX_LEVEL);
        Self { level, marks: Self::MARKS_FOR_LEVEL[usize::from(level) + 1] }
    }

    pub(super) fn practise(&mut self) {
        self.marks = self.marks.saturating_sub(10);
        if self.marks <= 0 && self.level < Self::MAX_LEVEL {
            self.level += 1;
            self.marks += Self::MARKS_FOR_LEVEL[usize::from(self.level)];
        }
    }
}

/// A spell that a creature has learnt, and how well.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct KnownSpell {
    pub spell: Arc<Spell>,
    pub effectivity: i32,
    /// Successful casts since its effectivity last rose.
    pub casts: i32,
}

/// A creature's skills and spells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Training {
    /// `None` for a skill that it lacks, which is not the same as level 0.
    pub skills: [Option<i32>; Skill::COUNT],
    pub weapons: [Proficiency; CombatSkillId::SLOTS],
    /// The world's table, which it keeps in step with its own.
    pub combat_skills: Arc<CombatSkills>,
    /// The level of each of the [`STOCK_SCHOOLS`], and then of the world's own. One that is not
    /// listed is at level 1.
    pub schools: Vec<i32>,
    /// Each school has a count of the spells that have worked since its level last rose.
    pub school_casts: HashedIfSet<BTreeMap<u8, i32>>,
    pub spells: Vec<KnownSpell>,
}

impl Default for Training {
    fn default() -> Self {
        Self {
            skills: [None; Skill::COUNT],
            weapons: [Proficiency::at_level(0); CombatSkillId::SLOTS],
            combat_skills: CombatSkills::stock(),
            schools: vec![1; STOCK_SCHOOLS.len()],
            school_casts: HashedIfSet::default(),
            spells: Vec::new(),
        }
    }
}

impl Training {
    pub fn level(&self, skill: Skill) -> i64 {
        self.skills[skill as usize].unwrap_or(0).into()
    }

    /// Gives its mastery of a skill, from 1 (basic) to 5 (grand master).
    pub(crate) fn mastery(&self, skill: Skill) -> Option<i64> {
        self.skills[skill as usize].map(|level| match level {
            1..=14 => i64::from(level) / 4 + 1,
            15 => 5,
            _ => 1,
        })
    }

    pub(crate) fn school_level(&self, spell: &Spell) -> i64 {
        self.schools.get(usize::from(spell.school)).map_or(1, |&level| level.into())
    }

    /// Counts a spell that worked. Its school gains a level after more than 10 × (level + 1) of them.
    pub(crate) fn practise_school(&mut self, spell: &Spell) {
        const MAX_LEVEL: i64 = 9;
        let level = self.school_level(spell);
        if spell.school == Spell::NO_SCHOOL || level >= MAX_LEVEL {
            return;
        }
        let casts = self.school_casts.entry(spell.school).or_default();
        *casts = casts.saturating_add(1);
        if i64::from(*casts) > 10 * (level + 1) {
            *casts = 0;
            let index = usize::from(spell.school);
            self.schools.resize(self.schools.len().max(index + 1), 1);
            self.schools[index] += 1;
        }
    }

    /// Learning a spell again raises its effectivity.
    pub(crate) fn learn_spell(&mut self, spell: &Arc<Spell>) {
        match self.spells.iter_mut().find(|known| known.spell.id == spell.id) {
            Some(known) => known.effectivity = known.effectivity.saturating_add(1),
            None => {
                self.spells.push(KnownSpell { spell: Arc::clone(spell), effectivity: 1, casts: 0 });
            }
        }
    }

    pub(crate) fn proficiency_mut(&mut self, skill: impl Into<CombatSkillId>) -> &mut Proficiency {
        &mut self.weapons[skill.into().index()]
    }

    pub fn bonus(&self, skill: impl Into<CombatSkillId>) -> SkillBonus {
        let skill = skill.into();
        let level = usize::from(self.weapons[skill.index()].level.min(Proficiency::MAX_LEVEL));
        self.combat_skills.get(skill).map(|row| row.by_level[level]).unwrap_or_default()
    }
}
