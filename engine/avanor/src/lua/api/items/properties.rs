//! Reading and changing an item's own figures.

use watchpost_core::{
    dice::Dice,
    lua::{Reply, Value},
    name::Name,
};

use super::super::{Api, Functions, IGNORED, NOTHING, Result, give, not_simulated};
use crate::{
    lua::handles,
    sim::{ItemSpec, is_same_id},
};

pub(super) const FUNCTIONS: Functions = &[
    ("AsItem", |api| give(api.arg(0).value.clone())),
    ("GetObjectGUID", |api| {
        give(if let Value::Handle(handle) = api.arg(0).value { handle.id } else { 0 })
    }),
    ("GetObjectClass", |api| not_simulated(api).and(give(""))),
    ("GetItemParam", parameters),
    ("GetItemId", |api| text_of(api, |_, item| item.content_id.clone())),
    ("GetItemWarSkill", |api| text_of(api, skill_id)),
    ("GetItemName", |api| give(api.item(0)?.name.clone())),
    ("DescribeItem", |api| give(api.item(0)?.to_string().as_str())),
    ("GetItemWeight", |api| give(api.item(0)?.weight)),
    ("GetItemResistance", resistance),
    (":GetValue", |api| give(api.item(0)?.worth())),
    ("ThrowItemDice", |api| give(api.item(0)?.dice.roll(api.world.rng()))),
    ("MissileForLauncher", missile_for_launcher),
    ("IsKind", |api| give(api.kinds(api.arg(0))?.intersects(api.kinds(api.arg(1))?))),
    ("HasBrand", has_brand),
    ("(set field)", set_field),
    ("SetItemBrand", |api| {
        let brands = api.brands(api.arg(1))?;
        api.change_item(0, |spec| spec.brands = brands).and(NOTHING)
    }),
    ("SetItemName", |api| {
        let name = api.arg(1).text()?;
        api.change_item(0, |spec| spec.name = name).and(NOTHING)
    }),
    ("SetItemWeight", |api| with_number(api, |spec, weight| spec.weight = weight.max(1))),
    ("AddItemToHit", |api| {
        with_number(api, |spec, more| spec.to_hit = spec.to_hit.saturating_add(more))
    }),
    ("AddItemRange", |api| {
        with_number(api, |spec, more| spec.range = spec.range.saturating_add(more))
    }),
    ("AddItemDice", add_dice),
    ("StopCorpseRotting", |api| {
        api.world.preserve_corpse(api.item(0)?.id);
        NOTHING
    }),
    // These bear only on what the hero knows, or on how an item looks to the hero.
    ("Identify", IGNORED),
    ("EnchantmentLooks", IGNORED),
    ("BookAppearances", IGNORED),
];

/// The empty string for nil.
fn text_of(api: &mut Api, read: fn(&Api, &ItemSpec) -> Name) -> Reply {
    give(if api.arg(0).is_given() { read(api, api.item(0)?) } else { Name::default() })
}

fn skill_id(api: &Api, item: &ItemSpec) -> Name {
    let skill = item.skill.and_then(|skill| api.world.content.combat_skills.get(skill));
    skill.map(|skill| skill.id.clone()).unwrap_or_default()
}

fn parameters(api: &mut Api) -> Reply {
    let item = api.item(0)?;
    let (brands, skill) = if api.uses_ids() {
        let ids: Vec<_> =
            api.world.content.brands_of(item.brands).map(|brand| brand.id.as_str()).collect();
        (ids.join(" ").as_str().into(), skill_id(api, item).into())
    } else {
        let skill = item.skill.and_then(|skill| i32::try_from(skill.index()).ok());
        (item.brands.bits().cast_signed().into(), skill.unwrap_or(-1).into())
    };
    let sort = api.sort_value(item.sort);
    Ok(vec![
        item.kind.bits().into(),
        brands,
        skill,
        sort,
        item.quantity.into(),
        item.name.clone().into(),
    ])
}

fn resistance(api: &mut Api) -> Reply {
    let resistance = api.resistance(api.arg(1))?;
    let item = api.item(0)?;
    give(resistance.map_or(0, |resistance| item.resistances[resistance]))
}

fn missile_for_launcher(api: &mut Api) -> Reply {
    let skill = skill_id(api, api.item(0)?);
    give(api.world.content.items.missile_for(&skill).map(|sort| api.sort_value(sort)))
}

fn has_brand(api: &mut Api) -> Reply {
    if let (Some(carried), Some(wanted)) = (api.arg(0).word(), api.arg(1).word()) {
        let is_wanted = |id| wanted.split_whitespace().any(|wanted| is_same_id(id, wanted));
        return give(carried.split_whitespace().any(is_wanted));
    }
    give(api.brands(api.arg(0))?.intersects(api.brands(api.arg(1))?))
}

fn set_field(api: &mut Api) -> Reply {
    let name = api.arg(1).text()?;
    if api.arg(0).handle(handles::ITEM).is_none() || name.as_str() != "quantity" {
        return Err(format!("`{name}` of {} cannot be set", api.arg(0).value).into());
    }
    let quantity = api.arg(2).int()?.max(1);
    api.change_stack(0, |item| item.quantity = quantity).and(NOTHING)
}

fn with_number(api: &mut Api, change: fn(&mut ItemSpec, i32)) -> Reply {
    let number = api.arg(1).int()?;
    api.change_item(0, |spec| change(spec, number)).and(NOTHING)
}

fn add_dice(api: &mut Api) -> Reply {
    let figure = |index| -> Result<i64> { api.arg(index).int().map(Into::into) };
    let dice = Dice::new(figure(1)?, figure(2)?, figure(3)?);
    api.change_item(0, |spec| spec.add_dice(dice)).and(NOTHING)
}
