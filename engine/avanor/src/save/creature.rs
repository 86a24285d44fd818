//! A saved creature. Its pointers stay ids until the whole file is read.

use std::sync::Arc;

use watchpost_core::simulation::ActorId;

use super::{
    location::Atlas,
    mind::{self, Memories},
    node::{Fit, ObjectId, View},
    parts,
    spans::CreatureSpans,
    training,
    vocabulary::Vocabulary,
};
use crate::sim::{
    AiFlags, BodyPart, Bonuses, Cell, Controller, Creature, CreatureId, Gear, LocationId, Mind,
    Modifier, Nature, Tactic,
};

pub(super) struct SavedCreature {
    /// This still lacks its slot, place, items and ailments.
    pub creature: Creature,
    /// Where it says it is. The cell that holds it is what counts.
    pub own_cell: Cell,
    pub memories: Memories,
    pub body: Vec<(BodyPart, Option<ObjectId>)>,
    pub inventory: Vec<ObjectId>,
    pub modifiers: Vec<SavedModifier>,
    pub script_integers: Vec<i64>,
    pub spans: CreatureSpans,
}

pub(super) struct SavedModifier {
    /// `None` if it is not simulated, or has yet to take hold.
    pub modifier: Option<Arc<Modifier>>,
    pub strength: i32,
    pub setter: Option<ObjectId>,
}

pub(super) fn read(
    saved: View,
    class: &str,
    atlas: &mut Atlas,
    vocabulary: &mut Vocabulary,
) -> Fit<SavedCreature> {
    let id = CreatureId { guid: ActorId(saved.int("guid")?), slot: 0 };
    let stats = saved.get("stats")?;
    let (_, stats) = stats.owned()?.ok_or_else(|| stats.misfit("of a creature are missing"))?;
    let ai = saved.get("ai")?.owned()?;
    let mut mind = match ai {
        Some((class, ai)) => mind::read(ai, class, atlas, vocabulary)?,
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
        nature: Arc::new(nature(saved, vocabulary)?),
        training: Arc::new(training::read(saved, vocabulary)?),
        gear: Arc::new(Gear {
            bonuses: bonuses(saved, vocabulary)?,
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
        own_cell: Cell::new(saved.int("x")?, saved.int("y")?),
        memories: ai.map(|(_, ai)| mind::memories(ai)).transpose()?.unwrap_or_default(),
        body: saved.get("body")?.owned_list()?.into_iter().map(body_part).collect::<Fit<_>>()?,
        inventory: parts::pointers(saved.get("inventory")?)?,
        modifiers: modifiers
            .into_iter()
            .map(|(_, saved)| modifier(saved, vocabulary))
            .collect::<Fit<_>>()?,
        script_integers: parts::integers(saved.get("script_integers")?)?,
        spans: CreatureSpans {
            cells: [
                [saved.get("x")?.span(), saved.get("y")?.span()],
                [saved.get("next_x")?.span(), saved.get("next_y")?.span()],
            ],
            hp: saved.get("hp")?.span(),
            pp: saved.get("pp")?.span(),
            tactic: saved.get("tactic")?.span(),
            stats: stats.get("values")?.array()?.map(View::span),
            ai: ai.map(|(_, ai)| mind::spans(ai)).transpose()?,
        },
    })
}

fn nature(saved: View, vocabulary: &mut Vocabulary) -> Fit<Nature> {
    Ok(Nature {
        name: saved.get("name")?.text()?,
        template: saved.get("template")?.text()?,
        group: saved.get("group")?.text()?,
        look: parts::look(saved)?,
        class: vocabulary.class(saved.get("class")?)?,
        dv: saved.int("dv")?,
        pv: saved.int("pv")?,
        to_hit: saved.int("to_hit")?,
        throwing_range: saved.int("range")?,
        dice: parts::dice(saved.get("dice")?)?,
        resistances: parts::or_default(saved.get("resistances")?, |resistances| {
            vocabulary.resistances(resistances)
        })?,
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

fn bonuses(saved: View, vocabulary: &mut Vocabulary) -> Fit<Bonuses> {
    Ok(Bonuses {
        dv: saved.int("gear_dv")?,
        pv: saved.int("gear_pv")?,
        to_hit: saved.int("gear_to_hit")?,
        damage: saved.int("gear_damage")?,
        range: saved.int("gear_range")?,
        stats: parts::stats(saved.get("gear_stats")?)?,
        resistances: vocabulary.resistances(saved.get("gear_resistances")?)?,
    })
}

fn modifier(saved: View, vocabulary: &Vocabulary) -> Fit<SavedModifier> {
    let delay = saved.find("delay")?.map_or(Ok(0), View::number::<i64>)?;
    let modifier = vocabulary.modifier(saved.get("kind")?)?;
    Ok(SavedModifier {
        modifier: if delay > 0 { None } else { modifier },
        strength: saved.int("value")?,
        setter: saved.get("setter")?.shared()?,
    })
}
