//! Giving, wearing and dropping items.

use watchpost_core::lua::{Reply, ScriptError, Value};

use super::super::{Api, Functions, IGNORED, NOTHING, Result, give};
use crate::{
    lua::{RemarkKind, handles},
    sim::{CreatureId, Item, ItemKind, Place},
};

const MAX_PILE: usize = 5000;

pub(super) const FUNCTIONS: Functions = &[
    ("DropItem", drop_item),
    ("GiveObjectToCreature", |api| hand_over(api, 0, 1).and(NOTHING)),
    (":ContainItem", |api| hand_over(api, 1, 0).and(NOTHING)),
    ("GiveAward", award),
    (":PutOnBody", put_on_body),
    ("GetWornItem", |api| {
        let item = worn(api)?.map(|item| Value::handle(handles::ITEM, item.id.0));
        give(api.or_null(item))
    }),
    (":IsWearingItemType", is_wearing),
    ("CarriedCount", |api| give(count(&carried(api)?.1))),
    ("DropCarried", drop_carried),
    ("UnCarryItem", IGNORED),
    ("DestroyObject", |api| api.take_item(0).and(NOTHING)),
    ("MoneyOperation", money),
    (":MoneyOp", money),
];

pub(super) fn put_down(api: &mut Api, place: Place, item: Item) -> Reply {
    if !api.world.has_place(place) {
        api.remark_on_call(RemarkKind::OffMap);
    } else if api.world.pile(place).len() >= MAX_PILE {
        return Err(ScriptError::limit(format!(
            "there are over {MAX_PILE} stacks of items on {}",
            place.cell
        )));
    }
    api.world.drop_item(place, item);
    NOTHING
}

/// `x, y[, location]`, a creature or an object, from the argument `first`; or else any free cell.
fn drop_place(api: &mut Api, first: usize) -> Result<Option<Place>> {
    Ok(match api.arg(first).value {
        Value::Nil => api.anywhere_in(api.here()?),
        Value::Handle(_) => Some(
            api.object(first)
                .map_or_else(|| api.creature(first).map(|id| api.world[id].place), Ok)?,
        ),
        _ => Some(api.location(first + 2)?.at(api.cell(first)?)),
    })
}

fn drop_item(api: &mut Api) -> Reply {
    let (Some(place), true) = (drop_place(api, 1)?, api.arg(0).is_given()) else { return NOTHING };
    let item = api.take_item(0)?;
    put_down(api, place, item)
}

/// Whether the creature can take the item, which is noted if not.
fn can_receive(api: &mut Api, id: CreatureId, item: usize) -> Result<bool> {
    let (creature, item) = (&api.world[id], api.item(item)?);
    if creature.gear.inventory.len() >= MAX_PILE {
        return Err(ScriptError::limit(format!(
            "a creature may carry at most {MAX_PILE} stacks of items"
        )));
    }
    let can_bear = creature.gear.item(item.id).is_some() || creature.can_bear(item);
    if !can_bear {
        api.remark(RemarkKind::TooHeavy, format!("{item}, given to {},", creature.nature.name));
    }
    Ok(can_bear)
}

fn hand_over(api: &mut Api, item: usize, creature: usize) -> Result<bool> {
    let id = api.creature(creature)?;
    let is_received = can_receive(api, id, item)?;
    if is_received {
        let item = api.take_item(item)?;
        api.world.gear_mut(id).add(item);
    }
    Ok(is_received)
}

/// What the winner cannot carry falls at the giver's feet.
fn award(api: &mut Api) -> Reply {
    let Ok(is_received) = hand_over(api, 1, 2) else { return give(false) };
    if !is_received {
        let place = api.world[api.creature(0)?].place;
        let item = api.take_item(1)?;
        put_down(api, place, item)?;
    }
    give(true)
}

/// `creature, body part, which of them`.
fn slot(api: &Api) -> Result<Option<usize>> {
    let gear = &api.world[api.creature(0)?].gear;
    let which = api.arg(2).bits()? as usize;
    Ok(api.arg(1).body_part()?.and_then(|part| gear.slots_for(part).nth(which)))
}

fn worn<'a>(api: &'a Api) -> Result<Option<&'a Item>> {
    let gear = &api.world[api.creature(0)?].gear;
    Ok(slot(api)?.and_then(|slot| gear.in_slot(slot)))
}

/// What was in the slot is destroyed, even if the new item is then too heavy.
fn put_on_body(api: &mut Api) -> Reply {
    let id = api.creature(0)?;
    let slot = slot(api)?.ok_or_else(|| api.arg(1).bad("the creature has no such body part"))?;
    let new = api.item(3)?.id;
    if let Some(old) = api.world[id].gear.slots[slot].item.filter(|&old| old != new) {
        api.world.gear_mut(id).remove(old);
    }
    if can_receive(api, id, 3)? {
        let item = api.take_item(3)?;
        let gear = api.world.gear_mut(id);
        let stack = gear.add(item);
        gear.put_on(slot, Some(stack));
    }
    NOTHING
}

fn is_wearing(api: &mut Api) -> Reply {
    let sort = api.sort(api.arg(3))?;
    give(worn(api)?.is_some_and(|item| Some(item.sort) == sort))
}

/// `creature[, kinds]`: the stacks in its pack that it is not wearing.
fn carried(api: &mut Api) -> Result<(CreatureId, Vec<Item>)> {
    let id = api.creature(0)?;
    let kinds = if api.arg(1).is_given() { api.kinds(api.arg(1))? } else { ItemKind::all() };
    let gear = &api.world[id].gear;
    let stacks = gear.inventory.iter().filter(|item| item.is(kinds) && !gear.is_worn(item.id));
    Ok((id, stacks.cloned().collect()))
}

fn count(stacks: &[Item]) -> i32 {
    i32::try_from(stacks.len()).unwrap_or(i32::MAX)
}

fn drop_carried(api: &mut Api) -> Reply {
    let (id, stacks) = carried(api)?;
    let dropped = count(&stacks);
    for item in stacks {
        api.world.gear_mut(id).remove(item.id);
        put_down(api, api.world[id].place, item)?;
    }
    give(dropped)
}

/// Adds or takes gold, and gives what is left; or what is lacking, as a negative number.
fn money(api: &mut Api) -> Reply {
    let id = api.creature(0)?;
    let change = i64::from(api.arg(1).int()?);
    let left = change + api.world[id].gold();
    if change != 0 && left >= 0 {
        api.world.set_gold(id, left);
    }
    give(left)
}
