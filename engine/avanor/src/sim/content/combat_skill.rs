//! What skill with each sort of weapon adds, level by level.

use std::sync::{Arc, LazyLock};

use watchpost_core::name::Name;

use super::{is_same_id, too_many};
use crate::sim::{InvalidState, stats::numbered};

numbered!(WeaponSkill {
    Unarmed "unarmed", Dagger "dagger", Sword "sword", Club "club", Mace "mace", Polearm "polearm",
    Axe "axe", Stave "stave", Shield "shield", Bow "bow", Crossbow "crossbow", Sling "sling",
    Throw "throw",
});

/// A stock weapon skill, or one that a world declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CombatSkillId(u8);

impl CombatSkillId {
    pub(crate) const SLOTS: usize = 32;

    pub(crate) fn from_index(index: usize) -> Option<Self> {
        (index < Self::SLOTS).then_some(Self(u8::try_from(index).ok()?))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl From<WeaponSkill> for CombatSkillId {
    fn from(skill: WeaponSkill) -> Self {
        Self(skill as u8)
    }
}

/// What a weapon skill adds at some level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SkillBonus {
    pub to_hit: i64,
    pub damage: i64,
    /// Range for launchers and throwing; DV for shields.
    pub reach: i64,
}

/// A weapon skill, with its bonuses at each level.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CombatSkill {
    pub id: Name,
    /// The first row is for level 0.
    pub by_level: [SkillBonus; 16],
}

/// The weapon skills of a world.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CombatSkills {
    /// A [`CombatSkillId`] is an index into this, so the stock ones come first.
    pub rows: Vec<CombatSkill>,
    pub unarmed: CombatSkillId,
    pub shield: CombatSkillId,
    pub throwing: CombatSkillId,
}

impl Default for CombatSkills {
    fn default() -> Self {
        Self {
            rows: WeaponSkill::ALL.map(stock_row).into(),
            unarmed: WeaponSkill::Unarmed.into(),
            shield: WeaponSkill::Shield.into(),
            throwing: WeaponSkill::Throw.into(),
        }
    }
}

impl CombatSkills {
    pub fn stock() -> Arc<Self> {
        static STOCK: LazyLock<Arc<CombatSkills>> = LazyLock::new(Arc::default);
        Arc::clone(&STOCK)
    }

    pub fn named(&self, id: &str) -> Option<CombatSkillId> {
        CombatSkillId::from_index(self.rows.iter().position(|row| is_same_id(id, &row.id))?)
    }

    pub fn get(&self, skill: CombatSkillId) -> Option<&CombatSkill> {
        self.rows.get(skill.index())
    }

    /// Adds a skill, or replaces the one with its id.
    pub fn declare(&mut self, skill: CombatSkill) -> Result<CombatSkillId, InvalidState> {
        if let Some(known) = self.named(&skill.id) {
            self.rows[known.index()] = skill;
            return Ok(known);
        }
        let id = CombatSkillId::from_index(self.rows.len())
            .ok_or_else(|| too_many("combat skills", CombatSkillId::SLOTS - WeaponSkill::COUNT))?;
        self.rows.push(skill);
        Ok(id)
    }
}

fn stock_row(skill: WeaponSkill) -> CombatSkill {
    type ByLevel = [i64; 16];
    const NONE: ByLevel = [0; 16];
    const LINEAR: ByLevel = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    const ARMED_HIT: ByLevel = [0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 8, 10, 12];
    const ARMED_DAMAGE: ByLevel = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 8, 10, 12, 14];
    const RANGED_HIT: ByLevel = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 18, 22];
    const HURLED_DAMAGE: ByLevel = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 6];
    #[rustfmt::skip]
        let (to_hit, damage, reach): (&ByLevel, &ByLevel, &ByLevel) = match skill {
            WeaponSkill::Unarmed => (&LINEAR, &[0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 5, 7, 9, 12], &NONE),
            WeaponSkill::Dagger => (&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 19], &[0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 8], &NONE),
            WeaponSkill::Shield => (&NONE, &NONE, &[0, 1, 2, 3, 5, 7, 9, 11, 12, 14, 16, 18, 20, 23, 26, 30]),
            WeaponSkill::Bow => (&RANGED_HIT, &ARMED_DAMAGE, &[0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 5]),
            WeaponSkill::Crossbow => (&RANGED_HIT, &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16], &[0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 3]),
            WeaponSkill::Sling => (&RANGED_HIT, &HURLED_DAMAGE, &[0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6]),
            WeaponSkill::Throw => (&RANGED_HIT, &HURLED_DAMAGE, &[0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5]),
            _ => (&ARMED_HIT, &ARMED_DAMAGE, &NONE),
        };
    let at = |level: usize| SkillBonus {
        to_hit: to_hit[level],
        damage: damage[level],
        reach: reach[level],
    };
    CombatSkill { id: skill.keyword().into(), by_level: std::array::from_fn(at) }
}
