//! Modifiers, effects, schools and spells.

use std::sync::Arc;

use watchpost_core::{dice::Dice, name::Name};

use super::{Api, Arg, Builder, Declaration, MethodCall, Result};
use crate::{
    lua::RemarkKind,
    sim::{
        Bonuses, EachTurn, Effect, EffectStep, Harm, Modifier, PowerDice, Reach, Spell, SpellUse,
        narrow,
    },
};

pub(super) const BUILDERS: &[Builder] = &[
    Builder {
        name: "Modifier",
        declare: modifier,
        methods: "Called Severity OnSet OnRemove OnChange Applies While Scale ResistedBy EachTurn Engine Prevents Staggers Ill",
    },
    Builder {
        name: "Effect",
        declare: effect,
        methods: "Heals Cures Restores Inflicts Relieves Sustains Harms Touches Throws Engine Summons Targets Range",
    },
    Builder { name: "MagicSchool", declare: school, methods: "Called" },
    Builder { name: "Spell", declare: spell, methods: "Called Effect School Cost Use" },
];

fn modifier(api: &mut Api, declared: &Declaration) -> Result<()> {
    let (id, shifts, engine) =
        (declared.id()?, declared.arg("While"), declared.arg("Engine").word());
    let each_turn = match (declared.arg("EachTurn").word(), engine) {
        (Some(function), _) => EachTurn::Calls(function.into()),
        (None, Some("bleed")) => EachTurn::Bleeds,
        (None, Some("poison")) => EachTurn::Poisons,
        (None, Some("rot_body")) => EachTurn::RotsBody,
        (None, Some("rot_strength")) => EachTurn::RotsStrength,
        _ => EachTurn::Nothing,
    };
    // The game's text starts with markup for its colour.
    let called = declared.arg("Called").word().and_then(|text| text.rsplit('>').next());
    let stock_word = || Some(api.world.content.modifier(&id)?.called.clone());
    let called =
        stock_word().or(called.map(Name::from)).unwrap_or_else(|| format!("under {id}").into());
    let mut prevents_moving = false;
    for call in declared.calls.iter().filter(|call| call.method == "Prevents") {
        match call.arg(0).word() {
            Some("move") => prevents_moving = true,
            // Only the hero runs.
            Some("run") => {}
            _ => {
                api.remark(RemarkKind::PreventsNothing, format!("Prevents({})", call.arg(0).value));
            }
        }
    }
    let modifier = Modifier {
        id: id.clone(),
        called,
        bonuses: bonuses(api, shifts)?,
        slower: shifts.field("Slower").int()?,
        scale: declared.arg("Scale").int_or(1)?,
        resisted_by: api.resistance(declared.arg("ResistedBy"))?,
        each_turn,
        staggers: declared.has("Staggers") || engine == Some("stagger"),
        holds: prevents_moving || engine == Some("hold"),
    };
    api.world.change_content(|content| content.modifiers.insert(id, Arc::new(modifier)));
    Ok(())
}

fn bonuses(api: &mut Api, shifts: Arg) -> Result<Bonuses> {
    let mut bonuses = Bonuses {
        dv: shifts.field("DV").int()?,
        to_hit: shifts.field("HIT").int()?,
        ..Bonuses::default()
    };
    for (stat, points) in shifts.field("Stats").value.entries() {
        bonuses.stats.set(shifts.part(stat).stat()?, shifts.part(points).whole()?);
    }
    for (id, amount) in shifts.field("Resistance").value.entries() {
        if let Some(resistance) = api.resistance(shifts.part(id))? {
            bonuses.resistances[resistance] =
                shifts.part(amount).int().unwrap_or(amount.is_true().into());
        }
    }
    Ok(bonuses)
}

fn effect(api: &mut Api, declared: &Declaration) -> Result<()> {
    let id = declared.id()?;
    let mut effect = Effect { id: id.clone(), ..Effect::default() };
    for &call in &declared.calls {
        let mut modifier = || {
            let id = call.arg(0).text()?;
            let found = api.world.content.modifier(&id);
            api.declared("modifier", call.arg(0), found);
            Result::Ok(id)
        };
        effect.steps.push(match (call.method, call.arg(0).word()) {
            ("Heals", _) => EffectStep::Heals(power_dice(call, 0)?),
            ("Cures", _) => EffectStep::Cures(power_dice(call, 0)?),
            ("Restores", _) => EffectStep::Restores(power_dice(call, 0)?),
            ("Inflicts", _) => EffectStep::Inflicts(modifier()?, power_dice(call, 1)?),
            ("Relieves", _) => EffectStep::Relieves(modifier()?, power_dice(call, 1)?),
            ("Sustains", _) => EffectStep::Sustains(modifier()?),
            ("Harms", _) => EffectStep::Harms(harm(api, call, 3, &id)?),
            ("Touches", _) => EffectStep::Touches(harm(api, call, 4, &id)?),
            ("Throws", _) => EffectStep::Throws(harm(api, call, 4, &id)?),
            ("Engine", Some("teleport")) => EffectStep::Teleports,
            ("Engine", Some("blink")) => EffectStep::Blinks,
            _ => continue,
        });
    }
    if let Some(range) = declared.call("Range") {
        effect.reach = Reach { divisor: range.arg(0).int()?, bonus: range.arg(1).int()? };
    }
    api.world.change_content(|content| content.effects.insert(id, Arc::new(effect)));
    Ok(())
}

fn power_dice(call: MethodCall, first: u8) -> Result<PowerDice> {
    Ok(PowerDice {
        count: call.arg(first).count(0, narrow(Dice::MAX_COUNT))?,
        divisor: call.arg(first + 1).int()?,
        bonus: call.arg(first + 2).int()?,
    })
}

/// Dice, and from the argument `brand` on, its brands and what strikes.
fn harm(api: &mut Api, call: MethodCall, brand: u8, effect: &Name) -> Result<Harm> {
    let name =
        call.arg(brand + 1).word().map_or(effect.as_str(), |name| name.trim_start_matches("the "));
    Ok(Harm { dice: power_dice(call, 0)?, brands: api.brands(call.arg(brand))?, name: name.into() })
}

fn school(api: &mut Api, declared: &Declaration) -> Result<()> {
    let id = declared.id()?;
    Ok(api.world.change_content(|content| content.declare_school(id))?)
}

fn spell(api: &mut Api, declared: &Declaration) -> Result<()> {
    let (id, effect) = (declared.id()?, declared.arg("Effect"));
    let found = api.world.content.effect(&effect.text_or_empty()?);
    let effect = api.declared("effect", effect, found).unwrap_or_default();
    let used_for = match declared.arg("Use").word() {
        Some("ATTACK") => SpellUse::Attack,
        Some("HEALING") => SpellUse::Healing,
        _ => SpellUse::Other,
    };
    if used_for != SpellUse::Other && effect.steps.is_empty() {
        api.remark(RemarkKind::NotSimulated, format!("the effect of the spell `{id}`"));
    }
    let school = declared.arg("School");
    let school = school.word().and_then(|id| {
        let found = api.world.content.school(id);
        api.declared("school", school, found)
    });
    let spell = Spell {
        id: id.clone(),
        name: declared.arg("Called").word().map_or(id.clone(), Name::from),
        effect,
        base_cost: declared.arg("Cost").int()?,
        school: school.unwrap_or(Spell::NO_SCHOOL),
        used_for,
    };
    api.world.change_content(|content| content.spells.insert(id, Arc::new(spell)));
    Ok(())
}
