//! The tables that today's game reads from a world's scripts: classes, brands, spells and the like.
//!
//! Whatever a world does not declare is as it was built into version 85.

mod brand;
mod class;
mod combat_skill;
mod effect;
mod modifier;
mod spell;

use std::{collections::BTreeMap, sync::Arc};

pub use brand::Brand;
pub use class::{Class, ClassRule, Classes};
pub use combat_skill::{CombatSkill, CombatSkillId, CombatSkills, SkillBonus, WeaponSkill};
pub use effect::{Effect, EffectStep, Harm, PowerDice, Reach};
pub use modifier::{AilmentKind, EachTurn, Modifier};
pub use spell::{STOCK_SCHOOLS, Spell, SpellUse, StockSpell};
use watchpost_core::{dice::Dice, name::Name};

use super::{HashedIfSet, InvalidState, ItemTables, Look, Resistance, ResistanceId, Resistances};

/// The classes, spells and other things that a world declares.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Content {
    pub classes: Vec<ClassRule>,
    /// The ids of those beyond the stock ones.
    pub resistances: Vec<Name>,
    pub brands: Vec<Brand>,
    pub modifiers: BTreeMap<Name, Arc<Modifier>>,
    pub effects: BTreeMap<Name, Arc<Effect>>,
    pub spells: BTreeMap<Name, Arc<Spell>>,
    pub combat_skills: Arc<CombatSkills>,
    pub trap_types: Vec<Arc<TrapType>>,
    pub object_kinds: BTreeMap<Name, ObjectKind>,
    pub items: ItemTables,
    /// The ids of the schools of magic that the world has declared.
    pub schools: HashedIfSet<Vec<Name>>,
}

/// What `TrapType.new` declares.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TrapType {
    pub id: Name,
    pub harm: TrapHarm,
    pub is_pit: bool,
}

/// What a kind of trap does to its victim.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TrapHarm {
    Casts(Arc<Effect>),
    /// One of what it is loaded with.
    Fires {
        to_hit: i32,
    },
    /// All that it is loaded with, at once.
    Impales {
        to_hit: i32,
    },
    Hurts {
        dice: Dice,
        to_hit: i32,
    },
}

/// What `MapObject.new` declares.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ObjectKind {
    pub name: Name,
    pub look: Look,
    pub on_run: Option<Name>,
    /// The least and the most time before its first turn.
    pub first_delay: (i32, i32),
}

impl Content {
    /// Whether it is a world of today's game, which declares its own classes.
    pub(crate) fn is_todays(&self) -> bool {
        !self.classes.is_empty()
    }

    pub fn resistance(&self, id: &str) -> Option<ResistanceId> {
        let own = || self.resistances.iter().position(|own| own.as_str() == id);
        let stock = Resistance::ALL.into_iter().find(|stock| is_same_id(id, stock.keyword()));
        stock.map(Into::into).or_else(|| ResistanceId::from_index(Resistance::COUNT + own()?))
    }

    pub(crate) fn declare_resistance(&mut self, id: &Name) -> Result<ResistanceId, InvalidState> {
        if self.resistance(id).is_none()
            && Resistance::COUNT + self.resistances.len() < Resistances::SLOTS
        {
            self.resistances.push(id.clone());
        }
        self.resistance(id)
            .ok_or_else(|| too_many("resistances", Resistances::SLOTS - Resistance::COUNT))
    }

    /// Every resistance that this world has, with its id.
    pub fn all_resistances(&self) -> impl Iterator<Item = (ResistanceId, &str)> {
        let stock = Resistance::ALL.into_iter().map(Resistance::keyword);
        let ids = stock.map(|id| -> &str { id }).chain(self.resistances.iter().map(Name::as_str));
        ids.enumerate().filter_map(|(index, id)| Some((ResistanceId::from_index(index)?, id)))
    }

    /// The index of a declared school among a creature's. A stock school keeps its usual one.
    pub(crate) fn school(&self, id: &str) -> Option<u8> {
        let declared = self.schools.iter().position(|own| own.as_str() == id)?;
        let stock = STOCK_SCHOOLS.iter().position(|&stock| stock == id);
        stock.unwrap_or(STOCK_SCHOOLS.len() + declared).try_into().ok()
    }

    pub(crate) fn declare_school(&mut self, id: Name) -> Result<(), InvalidState> {
        let most = usize::from(Spell::NO_SCHOOL) - STOCK_SCHOOLS.len();
        if self.schools.len() >= most {
            return Err(too_many("schools of magic", most));
        }
        if !self.schools.contains(&id) {
            self.schools.push(id);
        }
        Ok(())
    }

    pub fn modifier(&self, id: &str) -> Option<Arc<Modifier>> {
        let stock = || {
            AilmentKind::ALL
                .into_iter()
                .map(AilmentKind::modifier)
                .find(|stock| stock.id.as_str() == id)
        };
        self.modifiers.get(id).or_else(stock).cloned()
    }

    pub fn effect(&self, id: &str) -> Option<Arc<Effect>> {
        let stock = || Some(&StockSpell::from_id(id)?.spell().effect);
        self.effects.get(id).or_else(stock).cloned()
    }

    pub fn spell(&self, id: &str) -> Option<Arc<Spell>> {
        self.spells.get(id).or_else(|| Some(StockSpell::from_id(id)?.spell())).cloned()
    }
}

/// Whether two ids are the same, give or take case and underscores.
pub fn is_same_id(first: &str, second: &str) -> bool {
    fn letters(id: &str) -> impl Iterator<Item = u8> {
        id.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase())
    }
    letters(first).eq(letters(second))
}

fn too_many(what: &str, most: usize) -> InvalidState {
    InvalidState(format!("Watchpost has room for {most} {what} beyond the game's usual ones"))
}
