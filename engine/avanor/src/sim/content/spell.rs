//! Spells: an effect, what it costs, and what the AI uses it for.

use std::sync::{Arc, LazyLock};

use watchpost_core::name::Name;

use super::{Effect, EffectStep, Harm, PowerDice, Reach, is_same_id};
use crate::sim::{Brands, stats::numbered};

numbered!(StockSpell {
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

/// The ids of the schools that were built into version 85, in the order of a creature's schools.
pub const STOCK_SCHOOLS: [&str; 6] =
    ["elemental", "body", "protection", "death", "surviving", "power"];

/// What the AI casts a spell for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SpellUse {
    Healing,
    Attack,
    /// The AI never casts it.
    Other,
}

/// A spell that creatures can learn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Spell {
    pub id: Name,
    pub name: Name,
    pub effect: Arc<Effect>,
    pub base_cost: i32,
    /// An index into a creature's schools, or [`Self::NO_SCHOOL`].
    pub school: u8,
    pub used_for: SpellUse,
}

impl Spell {
    pub(crate) const NO_SCHOOL: u8 = u8::MAX;
}

impl StockSpell {
    pub(crate) fn from_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|stock| is_same_id(id, stock.keyword()))
    }

    pub fn spell(self) -> &'static Arc<Spell> {
        static STOCK: LazyLock<[Arc<Spell>; StockSpell::COUNT]> =
            LazyLock::new(|| StockSpell::ALL.map(|stock| Arc::new(stock.describe())));
        &STOCK[self as usize]
    }

    pub fn effect(self) -> Arc<Effect> {
        Arc::clone(&self.spell().effect)
    }

    fn describe(self) -> Spell {
        let name = Name::from(self.keyword().replace('_', " "));
        let dice = |(count, divisor, bonus)| PowerDice { count, divisor, bonus };
        let heals =
            |cost, amount| (cost, SpellUse::Healing, Some(EffectStep::Heals(dice(amount))), 0);
        let bolt = |cost, amount, divisor, brands| {
            let harm = Harm { dice: dice(amount), brands, name: name.clone() };
            (cost, SpellUse::Attack, Some(EffectStep::Throws(harm)), divisor)
        };
        let (base_cost, used_for, step, divisor) = match self {
            Self::CureLight => heals(5, (1, 2, 3)),
            Self::CureSerious => heals(10, (1, 1, 5)),
            Self::CureCritical => heals(15, (2, 1, 5)),
            Self::CureMortal => heals(20, (3, 1, 10)),
            Self::Heal => heals(30, (5, 1, 20)),
            Self::MagicArrow => bolt(5, (1, 2, 0), 4, Brands::EARTH),
            Self::FireBolt => bolt(12, (1, 1, 3), 6, Brands::FIRE),
            Self::IceBolt => bolt(12, (1, 1, 5), 6, Brands::COLD),
            Self::LightningBolt => bolt(18, (2, 1, 10), 7, Brands::LIGHTNING),
            Self::AcidBolt => bolt(25, (3, 1, 15), 8, Brands::ACID),
            _ => (0, SpellUse::Other, None, 0),
        };
        let school = match used_for {
            _ if self == Self::AcidBolt => 3,
            SpellUse::Healing => 1,
            SpellUse::Attack | SpellUse::Other => 0,
        };
        let id = Name::from(self.keyword());
        let effect = Effect {
            id: id.clone(),
            steps: step.into_iter().collect(),
            reach: Reach { divisor, bonus: 2 },
        };
        Spell { id, name, effect: Arc::new(effect), base_cost, school, used_for }
    }
}
