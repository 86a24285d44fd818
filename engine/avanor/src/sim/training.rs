//! What a creature has learnt: skills, weapon skills and spells.

use watchpost_core::dice::Dice;

use super::stats::numbered;

numbered!(Skill {
    Archery "archery", FindWeakness "findweakness", Healing "healing", Concentration "concentration",
    Dodge "dodge", Trading "trading", Stealing "stealing", Literacy "literacy",
    DetectTrap "detecttrap", DisarmTrap "disarmtrap", Cooking "cooking", Mining "mining",
    Herbalism "herbalism", Religion "religion", Backstabbing "backstabbing", FirstAid "first_aid",
    Tactics "tactics", Alchemy "alchemy", Woodcraft "woodcraft", CreateTrap "createtrap",
    Necromancy "necromancy", Athletics "athletics", Climbing "climbing",
});

numbered!(WeaponSkill {
    Unarmed "unarmed", Dagger "dagger", Sword "sword", Club "club", Mace "mace", Polearm "polearm",
    Axe "axe", Stave "stave", Shield "shield", Bow "bow", Crossbow "crossbow", Sling "sling",
    Throw "throw",
});

numbered!(Spell {
    CureLight "cure_light_wounds", CureSerious "cure_serious_wounds",
    CureCritical "cure_critical_wounds", CureMortal "cure_mortal_wounds", Heal "heal",
    BurningHands "burning_hands", IceTouch "ice_touch", Heroism "heroism", DrainLife "drain_life",
    Identify "identify", MagicArrow "magic_arrow", FireBolt "fire_bolt", IceBolt "ice_bolt",
    LightningBolt "lightning_bolt", AcidBolt "acid_bolt", SummonMonster "summon_monster",
    CreateItem "create_item", CurePoison "cure_poison", CureDisease "cure_disease", Blink "blink",
    SelfKnowledge "self_knowledge", SeeInvisible "see_invisible", AcidResistance "acid_resistance",
    FireResistance "fire_resistance", ColdResistance "cold_resistance",
    PoisonResistance "poison_resistance",
});

/// What a weapon skill adds at some level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SkillBonus {
    pub to_hit: i64,
    pub damage: i64,
    /// Range for launchers and throwing; DV for shields.
    pub reach: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Proficiency {
    pub level: u8,
    /// Tenths of a use still needed for the next level.
    pub marks: i32,
}

impl Proficiency {
    pub const MAX_LEVEL: u8 = 15;
    const MARKS_FOR_LEVEL: [i32; 17] = [
        0, 70, 160, 280, 430, 620, 870, 1190, 1600, 2120, 2800, 3660, 4770, 6200, 8030, 10380,
        13400,
    ];

    pub fn at_level(level: u8) -> Self {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KnownSpell {
    pub spell: Spell,
    pub effectivity: i32,
    /// Successful casts since its effectivity last rose.
    pub casts: i32,
}

/// What the AI can do with a spell. It never casts the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpellEffect {
    Healing(Dice),
    Bolt { damage: Dice, range_divisor: i64, brand: super::Brands },
}

impl Spell {
    pub fn name(self) -> String {
        self.keyword().replace('_', " ")
    }

    pub fn base_cost(self) -> Option<i64> {
        Some(match self {
            Self::CureLight | Self::MagicArrow => 5,
            Self::CureSerious => 10,
            Self::FireBolt | Self::IceBolt => 12,
            Self::CureCritical => 15,
            Self::LightningBolt => 18,
            Self::CureMortal => 20,
            Self::AcidBolt => 25,
            Self::Heal => 30,
            _ => return None,
        })
    }

    pub fn effect(self, power: i64) -> Option<SpellEffect> {
        use super::Brands;
        let healing = |count, sides, bonus| SpellEffect::Healing(Dice::new(count, sides, bonus));
        let bolt = |(count, sides, bonus), range_divisor, brand| SpellEffect::Bolt {
            damage: Dice::new(count, sides, bonus),
            range_divisor,
            brand,
        };
        Some(match self {
            Self::CureLight => healing(1, power / 2, 3),
            Self::CureSerious => healing(1, power, 5),
            Self::CureCritical => healing(2, power, 5),
            Self::CureMortal => healing(3, power, 10),
            Self::Heal => healing(5, power, 20),
            Self::MagicArrow => bolt((1, power / 2, 0), 4, Brands::EARTH),
            Self::FireBolt => bolt((1, power, 3), 6, Brands::FIRE),
            Self::IceBolt => bolt((1, power, 5), 6, Brands::COLD),
            Self::LightningBolt => bolt((2, power, 10), 7, Brands::LIGHTNING),
            Self::AcidBolt => bolt((3, power, 15), 8, Brands::ACID),
            _ => return None,
        })
    }

    pub fn heals(self) -> bool {
        matches!(self.effect(0), Some(SpellEffect::Healing(_)))
    }

    pub fn is_bolt(self) -> bool {
        matches!(self.effect(0), Some(SpellEffect::Bolt { .. }))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Training {
    /// `None` for a skill that it lacks, which is not the same as level 0.
    pub skills: [Option<i32>; Skill::COUNT],
    pub weapons: [Proficiency; WeaponSkill::COUNT],
    /// Elemental, body, protection, death, surviving, power.
    pub schools: [i32; 6],
    pub spells: Vec<KnownSpell>,
}

impl Default for Training {
    fn default() -> Self {
        Self {
            skills: [None; Skill::COUNT],
            weapons: [Proficiency::at_level(0); WeaponSkill::COUNT],
            schools: [1; 6],
            spells: Vec::new(),
        }
    }
}

impl Training {
    pub fn level(&self, skill: Skill) -> i64 {
        self.skills[skill as usize].unwrap_or(0).into()
    }

    /// From 1 (basic) to 5 (grand master).
    pub fn mastery(&self, skill: Skill) -> Option<i64> {
        self.skills[skill as usize].map(|level| match level {
            ..=0 => 0,
            1..=14 => i64::from(level) / 4 + 1,
            15.. => 5,
        })
    }

    pub fn school_level(&self, spell: Spell) -> i64 {
        let school = match spell {
            Spell::AcidBolt => 3,
            _ if spell.heals() => 1,
            _ => 0,
        };
        self.schools[school].into()
    }

    /// Learning a spell again raises its effectivity.
    pub fn learn_spell(&mut self, spell: Spell) {
        match self.spells.iter_mut().find(|known| known.spell == spell) {
            Some(known) => known.effectivity = known.effectivity.saturating_add(1),
            None => self.spells.push(KnownSpell { spell, effectivity: 1, casts: 0 }),
        }
    }

    pub fn bonus(&self, skill: WeaponSkill) -> SkillBonus {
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
        let level = usize::from(self.weapons[skill as usize].level.min(Proficiency::MAX_LEVEL));
        SkillBonus { to_hit: to_hit[level], damage: damage[level], reach: reach[level] }
    }
}
