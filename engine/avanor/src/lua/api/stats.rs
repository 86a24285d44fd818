//! A creature's stats, skills and health.

use watchpost_core::{
    explanation::Topic,
    lua::{Number, Reply, Value},
    say,
};

use super::{Api, Functions, IGNORED, NOTHING, give, not_simulated};
use crate::{
    lua::handles,
    sim::{Bill, BodyPart, Creature, CreatureId, DeathCause, Proficiency, Stat, Stats, narrow},
};

pub(super) const FUNCTIONS: Functions = &[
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
    ("GetCreatureLocation", location),
    ("GetLocationId", location_id),
    ("GetGroupID", |api| {
        give(
            api.maybe_creature(0)?.map(|id| api.world[id].nature.group.clone()).unwrap_or_default(),
        )
    }),
    ("GetCreatureClass", |api| {
        give(
            api.maybe_creature(0)?
                .map(|id| api.world[id].nature.class.name.clone())
                .unwrap_or_default(),
        )
    }),
    ("SetCreatureClass", set_class),
    ("isUniqueCreature", is_unique),
    ("HasBodyPart", has_body_part),
    ("SetWarSkill", set_combat_skill),
    ("SetSpeed", set_speed),
    ("SetMoveEnergy", set_turn_length),
    ("ChangeNutrition", |api| feed(api, true)),
    ("SetNutrition", |api| feed(api, false)),
    ("SetFoodFeeling", IGNORED),
    // Only the hero's skills grow with use.
    ("UseSkill", IGNORED),
    ("GetGender", |api| not_simulated(api).and(give(0))),
    ("Gender", |api| not_simulated(api).and(give(0))),
    (":IsMale", |api| not_simulated(api).and(give(false))),
];

fn change_stat(api: &mut Api) -> Reply {
    let (id, stat, points) = (api.creature(0)?, api.arg(1).stat()?, api.arg(2).int()?);
    let before = api.world[id].stats;
    api.world[id].change_stat(stat, points.into());
    give(i32::from(api.world[id].stats != before))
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
    api.world[id].hp = narrow(api.world[id].hp.saturating_sub(damage)).into();
    api.log.harm(id.guid, None, damage);
    let from = (!cause.is_empty()).then(|| say![" from ", &cause]);
    api.event(Topic::Combat, Some(id), |world| {
        say![world[id].who(), " takes ", damage, " damage", from]
    });
    // As in the game, damage with no cause to name does not kill.
    if api.world[id].hp < 0 && api.arg(3).is_given() {
        api.sim().die(id, None, DeathCause::Script(cause));
    }
    NOTHING
}

fn position(api: &mut Api) -> Reply {
    let cell = api.world[api.creature(0)?].place.cell;
    Ok(vec![cell.x.into(), cell.y.into()])
}

fn location(api: &mut Api) -> Reply {
    give(
        api.maybe_creature(0)?
            .map(|id| Value::handle(handles::LOCATION, api.world[id].place.location.0)),
    )
}

fn location_id(api: &mut Api) -> Reply {
    let location = api.arg(0).is_given().then(|| api.location(0)).transpose()?;
    give(location.map(|location| api.world[location].id.clone()))
}

fn set_class(api: &mut Api) -> Reply {
    let (id, class) = (api.creature(0)?, api.classes(1)?);
    api.world[id].nature_mut().class = api.world.content.class(class);
    NOTHING
}

fn is_unique(api: &mut Api) -> Reply {
    let template = api.world.bestiary.get(&api.world[api.creature(0)?].nature.template);
    give(template.is_some_and(|template| template.unique))
}

fn has_body_part(api: &mut Api) -> Reply {
    let (id, part, nth) =
        (api.creature(0)?, BodyPart::from_game(api.arg(1).whole()?), api.arg(2).whole()?);
    let slot = |part| api.world[id].gear.slots_for(part).nth(usize::try_from(nth).ok()?);
    give(part.and_then(slot).is_some())
}

fn set_combat_skill(api: &mut Api) -> Reply {
    let (id, skill, level) = (api.creature(0)?, api.arg(1).text_or_empty()?, api.arg(2).whole()?);
    let found = api.world.content.combat_skills.named(&skill);
    if !skill.is_empty()
        && let Some(skill) = api.known(api.arg(1), found)
    {
        let level = u8::try_from(level.max(0)).unwrap_or(u8::MAX);
        *api.world[id].training_mut().proficiency_mut(skill) = Proficiency::at_level(level);
    }
    NOTHING
}

fn set_speed(api: &mut Api) -> Reply {
    let (id, speed) = (api.creature(0)?, api.arg(1).dice()?.roll(api.world.rng()));
    api.world[id].nature_mut().turn_length = narrow(if speed > 0 { 100_000 / speed } else { 1000 });
    NOTHING
}

fn set_turn_length(api: &mut Api) -> Reply {
    let (id, length) = (api.creature(0)?, api.arg(1).dice()?.roll(api.world.rng()));
    api.world[id].nature_mut().turn_length = narrow(length);
    NOTHING
}

/// The amount is in stomachs, and may be a fraction.
fn feed(api: &mut Api, adds: bool) -> Reply {
    let (id, Value::Number(stomachs)) = (api.creature(0)?, api.arg(1).value) else {
        return Err(api.arg(1).expected("a number"));
    };
    let nature = api.world[id].nature_mut();
    let amount = narrow(Number::new(stomachs.get() * f64::from(nature.stomach)).whole());
    nature.nutrition = amount.saturating_add(if adds { nature.nutrition } else { 0 });
    NOTHING
}

/// Fields for the console and for breakpoints. Today's game has only the first two.
pub(crate) const QUERY_FIELDS: [&str; 17] = [
    "hp",
    "max_hp",
    "pp",
    "max_pp",
    "level",
    "flags",
    "x",
    "y",
    "location",
    "group",
    "template",
    "at_post",
    "companion",
    "gold",
    "nutrition",
    "debt",
    "unpaid",
];

impl Api<'_> {
    pub(super) fn query_field(&self, id: CreatureId, name: &str) -> Value {
        let creature = &self.world[id];
        // The hero has a bill with each keeper, and a keeper has only its own.
        let bills = || {
            let own =
                self.world.bills().filter(|(keeper, _)| creature.is_hero() || *keeper == id.guid);
            own.map(|(_, bill)| bill)
        };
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
            "companion" => self.world.companion(creature).map(|other| other.id).into(),
            "gold" => creature.gold().into(),
            "nutrition" => creature.nature.nutrition.into(),
            "debt" => bills().map(Bill::owed).sum::<i64>().into(),
            "unpaid" => bills().flat_map(|bill| &bill.unpaid).map(|_| 1_i64).sum::<i64>().into(),
            "at_post" => creature.vitals().is_in_area().into(),
            _ => Value::Nil,
        }
    }
}
