//! A creature's stats, skills and health.

use watchpost_core::{
    explanation::Topic,
    lua::{Reply, Value},
    say,
};

use super::{Api, Functions, NOTHING, give, not_simulated};
use crate::sim::{Creature, CreatureId, Stat, Stats};

pub const FUNCTIONS: Functions = &[
    ("GetStats", |api| give(api.world[api.creature(0)?].stat(api.arg(1).stat()?))),
    ("ChangeStats", change_stat),
    ("SetStats", |api| roll_into(api, true, |creature| &mut creature.stats)),
    ("AddStats", |api| roll_into(api, false, |creature| &mut creature.stats)),
    ("SetMaxStats", |api| roll_into(api, false, |creature| &mut creature.nature_mut().stat_caps)),
    ("ClampStats", clamp),
    ("GetSkill", get_skill),
    ("LearnSkill", learn_skill),
    ("InflictDamage", inflict_damage),
    ("GetCreatureXY", position),
    ("GetGroupID", |api| give(api.world[api.creature(0)?].nature.group.clone())),
    ("GetCreatureClass", |api| give(api.world[api.creature(0)?].nature.class.to_string().as_str())),
    ("Gender", |api| not_simulated(api).and(give(0))),
    (":IsMale", |api| not_simulated(api).and(give(false))),
];

fn change_stat(api: &mut Api) -> Reply {
    let (id, stat, points) = (api.creature(0)?, api.arg(1).stat()?, api.arg(2).int()?);
    api.world[id].change_stat(stat, points.into());
    NOTHING
}

/// Rolls `"St 1d4 Dx 2"` and adds it to a set of stats, which are first cleared if `afresh`.
fn roll_into(api: &mut Api, afresh: bool, stats: fn(&mut Creature) -> &mut Stats) -> Reply {
    let (id, dice) = (api.creature(0)?, api.arg(1).dice_list(&Stat::KEYWORDS)?);
    if afresh {
        *stats(&mut api.world[id]) = Stats::default();
    }
    for (stat, dice) in dice {
        let points = dice.roll(api.world.rng());
        stats(&mut api.world[id]).add(stat, points);
    }
    NOTHING
}

fn clamp(api: &mut Api) -> Reply {
    let id = api.creature(0)?;
    let stats = &mut api.world[id].stats;
    for stat in Stat::ALL {
        if stats.get(stat) < 1 {
            stats.set(stat, 1);
        }
    }
    NOTHING
}

fn get_skill(api: &mut Api) -> Reply {
    let id = api.creature(0)?;
    give(api.skill(1)?.map_or(0, |skill| api.world[id].training.level(skill)))
}

fn learn_skill(api: &mut Api) -> Reply {
    let (id, level) = (api.creature(0)?, api.arg(2).int()?);
    if let Some(skill) = api.skill(1)? {
        api.world[id].training_mut().skills[skill as usize].get_or_insert(level);
    }
    NOTHING
}

fn inflict_damage(api: &mut Api) -> Reply {
    let (id, amount, cause) =
        (api.creature(0)?, api.arg(1).int()?.into(), api.arg(3).text_or_empty()?);
    let damage = api
        .resistance(api.arg(2))?
        .map_or(amount, |resistance| api.world[id].resist(resistance, amount));
    api.world[id].hp = crate::sim::narrow(api.world[id].hp.saturating_sub(damage)).into();
    let from = (!cause.is_empty()).then(|| say![" from ", &cause]);
    api.event(Topic::Combat, Some(id), |world| {
        say![world[id].who(), " takes ", damage, " damage", from]
    });
    // As in the game, damage with no cause to name does not kill.
    if api.world[id].hp < 0 && api.arg(3).is_given() {
        api.sim().die(id, None);
    }
    NOTHING
}

fn position(api: &mut Api) -> Reply {
    let cell = api.world[api.creature(0)?].place.cell;
    Ok(vec![cell.x.into(), cell.y.into()])
}

/// Fields for the console and for breakpoints. The game has none of them.
pub const QUERY_FIELDS: [&str; 12] = [
    "hp", "max_hp", "pp", "max_pp", "level", "flags", "x", "y", "location", "group", "template",
    "at_post",
];

impl Api<'_> {
    pub(super) fn query_field(&self, id: CreatureId, name: &str) -> Value {
        let creature = &self.world[id];
        match name {
            "hp" => creature.hp.into(),
            "max_hp" => creature.max_hp().into(),
            "pp" => creature.pp.into(),
            "max_pp" => creature.max_pp().into(),
            "level" => creature.level.into(),
            "flags" => creature.mind.flags.bits().into(),
            "x" => creature.place.cell.x.into(),
            "y" => creature.place.cell.y.into(),
            "location" => self.world[creature.place.location].id.clone().into(),
            "group" => creature.nature.group.clone().into(),
            "template" => creature.nature.template.clone().into(),
            "at_post" => creature.vitals().is_in_area().into(),
            _ => Value::Nil,
        }
    }
}
