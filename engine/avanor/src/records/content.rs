//! Converts the tables that a world declares to and from the newest records.

use std::sync::Arc;

use watchpost_core::{stored_as, stored_enums, stored_structs, wpsave::Stored};

use super::v3;
use crate::sim::{
    AilmentKind, Brand, Class, ClassRule, Classes, CombatSkill, CombatSkillId, CombatSkills,
    Content, EachTurn, Effect, EffectStep, Harm, Modifier, ObjectKind, PowerDice, Reach,
    ResistanceId, SkillBonus, Spell, SpellUse, StockSpell, TrapHarm, TrapType,
};

stored_structs! {
    v3;
    Content { classes, resistances, brands, modifiers, effects, spells, combat_skills, trap_types,
        object_kinds, items, schools }
    ClassRule { class, is_enemy, is_folk, has_no_corpse }
    Brand { id, bit, element, slays, inflicts, worth }
    Modifier { id, called, bonuses, slower, scale, resisted_by, each_turn, staggers, holds }
    Effect { id, steps, reach }
    PowerDice { count, divisor, bonus }
    Reach { divisor, bonus }
    Harm { dice, brands, name }
    Spell { id, name, effect, base_cost, school, used_for }
    CombatSkills { rows, unarmed, shield, throwing }
    CombatSkill { id, by_level }
    SkillBonus { to_hit, damage, reach }
    TrapType { id, harm, is_pit }
    ObjectKind { name, look, on_run, first_delay }
}

stored_enums! {
    v3;
    EachTurn { Nothing, Bleeds, Poisons, RotsBody, RotsStrength, Calls(name) }
    EffectStep { Heals(dice), Cures(dice), Restores(dice), Inflicts(name, dice), Relieves(name,
        dice), Sustains(name), Harms(harm), Touches(harm), Throws(harm), Teleports, Blinks }
    SpellUse { Healing, Attack, Other }
    TrapHarm { Casts(effect), Fires { to_hit }, Impales { to_hit }, Hurts { dice, to_hit } }
}

stored_as! {
    ResistanceId as u8: |id| small(id.index()), |index| Self::from_index(index.into());
    CombatSkillId as u8: |id| small(id.index()), |index| Self::from_index(index.into());
    Class as v3::Class: |class| v3::Class { bit: class.bits(), name: class.name.store() }, |record| {
        let bit = Classes::from_bits_retain(record.bit);
        Some(if record.name.is_empty() { bit.into() } else { Self { bit, name: record.name.0.into() } })
    };
    Modifier as v3::ModifierRef: store_modifier, load_modifier;
    Effect as v3::EffectRef: store_effect, load_effect;
    Spell as v3::SpellRef: store_spell, load_spell;
    CombatSkills as v3::CombatSkillsRef: store_skills, load_skills;
}

fn small(index: usize) -> u8 {
    index.try_into().unwrap_or(u8::MAX)
}

fn store_modifier(modifier: &Modifier) -> v3::ModifierRef {
    match AilmentKind::ALL.into_iter().find(|kind| **kind.modifier() == *modifier) {
        Some(stock) => v3::ModifierRef::Stock(stock.id().into()),
        None => v3::ModifierRef::Declared(Box::new(modifier.store())),
    }
}

fn load_modifier(record: v3::ModifierRef) -> Option<Modifier> {
    match record {
        v3::ModifierRef::Stock(id) => Content::default().modifier(&id).map(Arc::unwrap_or_clone),
        v3::ModifierRef::Declared(modifier) => Stored::load(*modifier).ok(),
    }
}

fn store_effect(effect: &Effect) -> v3::EffectRef {
    match StockSpell::from_id(&effect.id).filter(|stock| *stock.effect() == *effect) {
        Some(stock) => v3::EffectRef::OfStockSpell(stock as u8),
        None => v3::EffectRef::Declared(effect.store()),
    }
}

fn load_effect(record: v3::EffectRef) -> Option<Effect> {
    match record {
        v3::EffectRef::OfStockSpell(number) => {
            Some(Effect::clone(&StockSpell::from_number(number.into())?.effect()))
        }
        v3::EffectRef::Declared(effect) => Stored::load(effect).ok(),
    }
}

fn store_spell(spell: &Spell) -> v3::SpellRef {
    match StockSpell::from_id(&spell.id).filter(|stock| **stock.spell() == *spell) {
        Some(stock) => v3::SpellRef::Stock(stock as u8),
        None => v3::SpellRef::Declared(spell.store()),
    }
}

fn load_spell(record: v3::SpellRef) -> Option<Spell> {
    match record {
        v3::SpellRef::Stock(number) => {
            Some(Spell::clone(StockSpell::from_number(number.into())?.spell()))
        }
        v3::SpellRef::Declared(spell) => Stored::load(spell).ok(),
    }
}

fn store_skills(skills: &CombatSkills) -> v3::CombatSkillsRef {
    if *skills == *CombatSkills::stock() {
        v3::CombatSkillsRef::Stock
    } else {
        v3::CombatSkillsRef::Declared(skills.store())
    }
}

fn load_skills(record: v3::CombatSkillsRef) -> Option<CombatSkills> {
    let skills: CombatSkills = match record {
        v3::CombatSkillsRef::Stock => CombatSkills::default(),
        v3::CombatSkillsRef::Declared(skills) => Stored::load(skills).ok()?,
    };
    let mut bonuses = skills
        .rows
        .iter()
        .flat_map(|row| row.by_level)
        .flat_map(|bonus| [bonus.to_hit, bonus.damage, bonus.reach]);
    bonuses.all(|figure| i32::try_from(figure).is_ok()).then_some(skills)
}
