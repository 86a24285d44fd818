//! Effects and modifiers that a script brings about.

use std::sync::Arc;

use watchpost_core::lua::Reply;

use super::{Api, Functions, NOTHING, Result, constants, give, not_simulated};
use crate::{
    lua::RemarkKind,
    sim::{CreatureId, Effect, Switch},
};

pub(super) const FUNCTIONS: Functions =
    &[("AddModifier", add_modifier), ("CastEffect", cast_effect), ("MakeEffect", make_effect)];

fn add_modifier(api: &mut Api) -> Reply {
    let (id, modifier, power) = (api.creature(0)?, api.arg(1).text()?, api.arg(2).whole()?);
    let found = api.world.content.modifier(&modifier);
    if api.declared("modifier", api.arg(1), found).is_some() {
        api.sim().afflict(id, &modifier, power, Some(id));
    }
    NOTHING
}

/// An effect that needs aiming goes at the caster's last enemy, and any other at the caster.
fn cast_effect(api: &mut Api) -> Reply {
    if !api.arg(0).is_given() {
        return give(constants::RESULT_ABORT);
    }
    let (caster, power) = (api.creature(0)?, api.arg(2).int()?);
    let Some(effect) = effect_named(api, 1)? else { return give(0) };
    let enemy = api.world[caster].mind.last_enemy.filter(|&enemy| api.world.get(enemy).is_some());
    cast(api, caster, &effect, power, if effect.is_aimed() { enemy } else { Some(caster) })
}

fn make_effect(api: &mut Api) -> Reply {
    let caster = api.maybe_creature(1)?.filter(|_| api.arg(0).word().is_some());
    let Some(caster) = caster else { return not_simulated(api) };
    let (given, power) = (api.maybe_creature(5)?, api.arg(8).int()?);
    let Some(effect) = effect_named(api, 0)? else { return give(0) };
    let takes_target = api.world.rules.has(Switch::EffectsTakeTarget) && api.arg(5).is_given();
    cast(
        api,
        caster,
        &effect,
        power,
        if effect.is_aimed() || takes_target { given } else { Some(caster) },
    )
}

fn effect_named(api: &mut Api, index: usize) -> Result<Option<Arc<Effect>>> {
    let found = api.world.content.effect(&api.arg(index).text()?);
    Ok(api.declared("effect", api.arg(index), found))
}

fn cast(
    api: &mut Api,
    caster: CreatureId,
    effect: &Effect,
    power: i32,
    target: Option<CreatureId>,
) -> Reply {
    if effect.steps.is_empty() {
        api.remark(RemarkKind::NotSimulated, format!("the effect `{}`", effect.id));
    }
    let worked =
        target.is_some_and(|target| api.sim().cast_effect(caster, effect, power.into(), target));
    give(i32::from(worked))
}
