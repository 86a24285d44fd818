//! Effects and modifiers that a script brings about.

use watchpost_core::lua::Reply;

use super::{Api, Functions, NOTHING, give, not_simulated};
use crate::{lua::RemarkKind, sim::CreatureId};

pub const FUNCTIONS: Functions =
    &[("AddModifier", add_modifier), ("CastEffect", cast_effect), ("MakeEffect", make_effect)];

fn add_modifier(api: &mut Api) -> Reply {
    let (id, modifier, power) = (api.creature(0)?, api.arg(1).text()?, api.arg(2).whole()?);
    let found = api.world.content.modifier(&modifier);
    if api.known(api.arg(1), found).is_some() {
        api.sim().afflict(id, &modifier, power, Some(id));
    }
    NOTHING
}

/// One that needs aiming goes at the caster's last enemy.
fn cast_effect(api: &mut Api) -> Reply {
    let caster = api.creature(0)?;
    let enemy = api.world[caster].mind.last_enemy.filter(|&enemy| api.world.get(enemy).is_some());
    cast(api, (1, 2), caster, enemy)
}

fn make_effect(api: &mut Api) -> Reply {
    let caster = api.maybe_creature(1)?.filter(|_| api.arg(0).word().is_some());
    let Some(caster) = caster else { return not_simulated(api) };
    cast(api, (0, 8), caster, api.maybe_creature(5)?)
}

fn cast(
    api: &mut Api,
    (effect, power): (usize, usize),
    caster: CreatureId,
    aim: Option<CreatureId>,
) -> Reply {
    let (found, power) =
        (api.world.content.effect(&api.arg(effect).text()?), api.arg(power).int()?);
    let Some(effect) = api.known(api.arg(effect), found) else { return give(0) };
    if effect.steps.is_empty() {
        api.remark(RemarkKind::NotSimulated, format!("the effect `{}`", effect.id));
    }
    let target = if effect.is_bolt() || effect.is_touch() { aim } else { Some(caster) };
    let worked =
        target.is_some_and(|target| api.sim().cast_effect(caster, &effect, power.into(), target));
    give(i32::from(worked))
}
