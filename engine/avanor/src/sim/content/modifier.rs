//! What can be laid on a creature for a while: a wound, a poison, a blessing.

use std::sync::{Arc, LazyLock};

use watchpost_core::name::Name;

use crate::sim::{Bonuses, Resistance, ResistanceId, stats::numbered};

numbered!(
    /// The game has more, which only the hero comes by.
    AilmentKind {
        Wound "bleeding", Poison "poisoned", Confusion "confused", Stun "stunned",
        Heroism "heroic", Disease "diseased", SeeInvisible "seeing the invisible",
        AcidResistance "resisting acid", FireResistance "resisting fire",
        ColdResistance "resisting cold", PoisonResistance "resisting poison", Paralysis "paralysed",
    }
);

/// What a modifier does to its bearer in each turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum EachTurn {
    #[default]
    Nothing,
    Bleeds,
    Poisons,
    /// Now and then takes a point of Strength, Dexterity or Toughness.
    RotsBody,
    RotsStrength,
    /// A Lua function of the creature and the strength left, which gives the new strength.
    Calls(Name),
}

/// A passing condition, such as poison or heroism.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Modifier {
    pub id: Name,
    /// It follows "is": `poisoned`.
    pub called: Name,
    pub bonuses: Bonuses,
    /// Added to the length of a turn.
    pub slower: i32,
    /// What it is laid on with is multiplied by this.
    pub scale: i32,
    pub resisted_by: Option<ResistanceId>,
    pub each_turn: EachTurn,
    /// The creature steps at random.
    pub staggers: bool,
    /// The creature cannot move.
    pub holds: bool,
}

impl AilmentKind {
    pub fn modifier(self) -> &'static Arc<Modifier> {
        static STOCK: LazyLock<[Arc<Modifier>; AilmentKind::COUNT]> =
            LazyLock::new(|| AilmentKind::ALL.map(|kind| Arc::new(kind.describe())));
        &STOCK[self as usize]
    }

    /// Gives its id as later worlds name it.
    pub fn id(self) -> &'static str {
        match self {
            Self::Wound => "wound",
            Self::Poison => "poison",
            Self::Confusion => "confuse",
            Self::Stun => "stun",
            Self::Heroism => "heroism",
            Self::Disease => "disease",
            Self::SeeInvisible => "see_invisible",
            Self::AcidResistance => "resist_acid",
            Self::FireResistance => "resist_fire",
            Self::ColdResistance => "resist_cold",
            Self::PoisonResistance => "resist_poison",
            Self::Paralysis => "paralyse",
        }
    }

    fn describe(self) -> Modifier {
        let mut modifier = Modifier {
            id: self.id().into(),
            called: self.keyword().into(),
            scale: 1,
            ..Modifier::default()
        };
        let bonuses = &mut modifier.bonuses;
        match self {
            Self::Wound => modifier.each_turn = EachTurn::Bleeds,
            Self::Poison => {
                modifier.scale = 10;
                modifier.resisted_by = Some(Resistance::Poison.into());
                modifier.each_turn = EachTurn::Poisons;
            }
            Self::Confusion => {
                modifier.resisted_by = Some(Resistance::Confuse.into());
                modifier.staggers = true;
            }
            Self::Stun => {
                (bonuses.dv, bonuses.to_hit) = (-5, -10);
                modifier.resisted_by = Some(Resistance::Stun.into());
            }
            Self::Heroism => (bonuses.dv, bonuses.to_hit) = (5, 10),
            Self::Disease => {
                (bonuses.dv, bonuses.to_hit) = (-5, -5);
                bonuses.stats.0[..3].copy_from_slice(&[-300, -400, -300]);
                modifier.each_turn = EachTurn::RotsBody;
            }
            Self::SeeInvisible => bonuses.resistances[Resistance::SeeInvisible] = 10,
            Self::Paralysis => modifier.holds = true,
            Self::AcidResistance
            | Self::FireResistance
            | Self::ColdResistance
            | Self::PoisonResistance => {}
        }
        modifier
    }
}
