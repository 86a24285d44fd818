//! A saved creature. Its pointers stay ids until the whole file is read.

use std::sync::Arc;

use watchpost_core::simulation::ActorId;

use super::{
    node::{Fit, ObjectId, View},
    objects::Atlas,
    parts,
    spans::{AiSpans, CreatureSpans},
};
use crate::sim::{
    AiFlags, AilmentKind, BodyPart, Bonuses, Cell, Classes, Controller, Creature, CreatureId, Gear,
    KnownSpell, LocationId, Mind, Nature, Post, Proficiency, Skill, StockSpell, Tactic, Training,
    WeaponSkill,
};

pub(super) struct SavedCreature {
    /// Without its slot, place, items and ailments.
    pub creature: Creature,
    pub body: Vec<(BodyPart, Option<ObjectId>)>,
    pub inventory: Vec<ObjectId>,
    pub modifiers: Vec<Modifier>,
    pub script_integers: Vec<i64>,
    pub spans: CreatureSpans,
}

pub(super) struct Modifier {
    /// `None` if it is not simulated.
    pub kind: Option<AilmentKind>,
    pub strength: i32,
    pub setter: Option<ObjectId>,
}

pub(super) fn read(saved: View, class: &str, atlas: &mut Atlas) -> Fit<SavedCreature> {
    let id = CreatureId { guid: ActorId(saved.int("guid")?), slot: 0 };
    let stats = saved.get("stats")?;
    let (_, stats) = stats.owned()?.ok_or_else(|| stats.misfit("of a creature are missing"))?;
    let ai = saved.get("ai")?.owned()?;
    let mut mind = match ai {
        Some((class, ai)) => mind(ai, class, atlas)?,
        None => Mind::new(Controller::Standard, AiFlags::empty()),
    };
    if class == "XHero" {
        mind.controller = Controller::Hero;
    }
    let creature = Creature {
        hp: saved.int::<i32>("hp")?.into(),
        pp: saved.int::<i32>("pp")?.into(),
        rolled_hp: saved.int("rolled_hp")?,
        rolled_pp: saved.int("rolled_pp")?,
        experience: saved.int("experience")?,
        level: saved.int("level")?,
        tactic: saved.get("tactic")?.variant(Tactic::from_number)?,
        stats: parts::stats(stats)?,
        nature: Arc::new(nature(saved)?),
        training: Arc::new(training(saved)?),
        gear: Arc::new(Gear {
            bonuses: bonuses(saved)?,
            load: saved.int("carried_weight")?,
            ..Gear::default()
        }),
        mind,
        ..Creature::blank(id, LocationId::NOWHERE.at(Cell::default()))
    };
    let body_part = |(_, slot): (_, View)| {
        Ok((slot.get("part")?.variant(BodyPart::from_game)?, slot.get("worn")?.shared()?))
    };
    let modifiers = saved.get("modifiers")?.get("list")?.owned_list()?;
    Ok(SavedCreature {
        creature,
        body: saved.get("body")?.owned_list()?.into_iter().map(body_part).collect::<Fit<_>>()?,
        inventory: parts::pointers(saved.get("inventory")?)?,
        modifiers: modifiers.into_iter().map(|(_, saved)| modifier(saved)).collect::<Fit<_>>()?,
        script_integers: parts::integers(saved.get("script_integers")?)?,
        spans: CreatureSpans {
            hp: saved.get("hp")?.span(),
            pp: saved.get("pp")?.span(),
            tactic: saved.get("tactic")?.span(),
            stats: stats.get("values")?.array()?.map(View::span),
            ai: ai.map(|(_, ai)| ai_spans(ai)).transpose()?,
        },
    })
}

fn nature(saved: View) -> Fit<Nature> {
    Ok(Nature {
        name: saved.get("name")?.text()?,
        template: saved.get("template")?.text()?,
        group: saved.get("group")?.text()?,
        look: parts::look(saved)?,
        class: Classes::from_mask(saved.get("class")?.bits()?).into(),
        dv: saved.int("dv")?,
        pv: saved.int("pv")?,
        to_hit: saved.int("to_hit")?,
        throwing_range: saved.int("range")?,
        dice: parts::dice(saved.get("dice")?)?,
        resistances: parts::or_default(saved.get("resistances")?, parts::resistances)?,
        stat_caps: parts::stats(saved.get("stat_caps")?)?,
        turn_length: saved.int("turn_length")?,
        stomach: saved.int("stomach")?,
        nutrition: saved.int("nutrition")?,
        base_exp: saved.int("base_exp")?,
        handler: parts::function(saved.get("event_function")?)?,
        handles_moves: saved.get("wants_move_hook")?.truth()?,
        weight: saved.int("weight")?,
        ..Nature::default()
    })
}

fn bonuses(saved: View) -> Fit<Bonuses> {
    Ok(Bonuses {
        dv: saved.int("gear_dv")?,
        pv: saved.int("gear_pv")?,
        to_hit: saved.int("gear_to_hit")?,
        damage: saved.int("gear_damage")?,
        range: saved.int("gear_range")?,
        stats: parts::stats(saved.get("gear_stats")?)?,
        resistances: parts::resistances(saved.get("gear_resistances")?)?,
    })
}

fn training(saved: View) -> Fit<Training> {
    let (magic, skills) = (saved.get("magic")?, saved.get("skills")?);
    let mut training =
        Training { schools: magic.get("school_levels")?.numbers()?, ..Training::default() };
    for (_, spell) in magic.get("spells")?.owned_list()? {
        training.spells.push(KnownSpell {
            spell: Arc::clone(spell.get("id")?.variant(StockSpell::from_number)?.spell()),
            effectivity: spell.int("effectivity")?,
            casts: spell.int("casts")?,
        });
    }
    if skills.int::<usize>("count")? != skills.rest()?.len() {
        return Err(skills.misfit("are not as many as their count says"));
    }
    for skill in skills.rest()? {
        let id = skill.get("id")?.variant(Skill::from_number)?;
        training.skills[id as usize] = Some(skill.int("level")?);
    }
    let weapons = saved.get("weapon_skills")?;
    let marks = weapons.get("marks")?.numbers::<{ WeaponSkill::COUNT }>()?;
    let levels = weapons.get("levels")?.array::<{ WeaponSkill::COUNT }>()?;
    for ((weapon, marks), level) in training.weapons.iter_mut().zip(marks).zip(levels) {
        *weapon = Proficiency { level: level.number()?, marks };
    }
    Ok(training)
}

fn mind(ai: View, class: &str, atlas: &mut Atlas) -> Fit<Mind> {
    let controller = match class {
        "XLuaAI" => Controller::Lua(ai.get("lua_class")?.text()?),
        "XShopKeeperAI" => Controller::Shopkeeper { settled: false },
        _ => Controller::Standard,
    };
    let hunted = Cell::new(ai.int("hunted_x")?, ai.int("hunted_y")?);
    Ok(Mind {
        enemy_classes: Classes::from_mask(ai.get("enemy_classes")?.bits()?),
        post: Post {
            location: atlas.id_of(ai.get("post_location")?)?,
            rect: parts::rect(ai.get("post")?)?,
        },
        hunting: ai.get("hunting")?.truth()?.then_some(hunted),
        ..Mind::new(controller, AiFlags::from_bits_retain(ai.get("flags")?.bits()?))
    })
}

fn ai_spans(ai: View) -> Fit<AiSpans> {
    Ok(AiSpans {
        flags: ai.get("flags")?.span(),
        enemy_classes: ai.get("enemy_classes")?.span(),
        post: ai.get("post")?.array()?.map(View::span),
        post_location: ai.get("post_location")?.span(),
    })
}

fn modifier(saved: View) -> Fit<Modifier> {
    Ok(Modifier {
        kind: AilmentKind::from_number(saved.int("kind")?),
        strength: saved.int("value")?,
        setter: saved.get("setter")?.shared()?,
    })
}
