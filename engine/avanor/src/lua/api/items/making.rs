//! Making items.

use std::sync::Arc;

use watchpost_core::lua::{Reply, ScriptError, Value};

use super::{
    super::{Api, Functions, NOTHING, Result, give},
    carrying::put_down,
};
use crate::{
    lua::handles,
    sim::{Item, ItemKind, ItemSpec, ItemTables, ItemType, Wanted, narrow},
};

const MAX_LOOSE_ITEMS: usize = 100_000;
const BOTTLED_OR_WRITTEN: ItemKind = ItemKind::POTION.union(ItemKind::SCROLL).union(ItemKind::BOOK);

pub(super) const FUNCTIONS: Functions = &[
    ("CreateObject", create),
    ("CreatePotion", |api| create_of_kind(api, ItemKind::POTION)),
    ("CreateScroll", |api| create_of_kind(api, ItemKind::SCROLL)),
    ("CreateBook", |api| create_of_kind(api, ItemKind::BOOK)),
    ("Chest", chest),
    ("Treasure", treasure),
    ("DropMoney", drop_money),
];

/// Keeps a new item for the script, and gives it a handle.
pub(super) fn give_loose(api: &mut Api, item: Option<Item>) -> Reply {
    let Some(item) = item else { return give(Value::Nil) };
    if api.script_state().loose_items.len() >= MAX_LOOSE_ITEMS {
        return Err(ScriptError::limit(format!(
            "over {MAX_LOOSE_ITEMS} items were made and never put anywhere"
        )));
    }
    let id = item.id;
    api.script_state_mut().loose_items.insert(id, item);
    give(Value::handle(handles::ITEM, id.0))
}

/// `name`, `potion number`, `kinds, least, most` or `kind, type, least, most`.
fn create(api: &mut Api) -> Reply {
    let first = api.arg(0);
    let item = match (api.request.args.len(), first.word()) {
        (4.., _) => {
            let wanted =
                Wanted { sort: api.sort(api.arg(1))?, ..wanted(api, 0, 2, (0, i32::MAX))? };
            let item = api.sim().make_item(&wanted);
            let is_as_asked =
                wanted.sort.is_none_or(|sort| item.as_ref().is_some_and(|item| item.sort == sort));
            api.known(api.arg(1), is_as_asked.then_some(()));
            item
        }
        (3, _) => {
            let wanted = wanted(api, 0, 1, (0, i32::MAX))?;
            api.sim().make_item(&wanted)
        }
        (_, Some(name)) => Some(named(api, name)),
        (_, None) => match ItemTables::stock_potion(first.bits()? as usize) {
            Some(potion) => Some(api.world.make_fixed(potion)),
            // The number after the last potion's is `PotionName.RANDOM`.
            None => api.sim().make_item(&Wanted::ordinary(ItemKind::POTION)),
        },
    };
    let item = api.known(first, item);
    give_loose(api, item)
}

/// Kinds from one argument, and the least and most worth from two others.
fn wanted(api: &mut Api, kinds: usize, worth: usize, (least, most): (i32, i32)) -> Result<Wanted> {
    let kinds = if api.arg(kinds).is_given() { api.kinds(api.arg(kinds))? } else { ItemKind::ITEM };
    let worth = (api.arg(worth).int_or(least)?, api.arg(worth + 1).int_or(most)?);
    Ok(Wanted::stock(kinds, Some(worth)))
}

/// Makes an item from the id of an item, a potion or a type, or the name of one of version 85's
/// classes.
fn named(api: &mut Api, name: &str) -> Item {
    let id =
        name.strip_prefix('X').filter(|rest| rest.starts_with(char::is_uppercase)).unwrap_or(name);
    let content = Arc::clone(&api.world.content);
    let tables = &content.items;
    let fixed = tables
        .fixed_named(!BOTTLED_OR_WRITTEN, name)
        .or_else(|| tables.fixed_named(!BOTTLED_OR_WRITTEN, id))
        .or_else(|| tables.fixed_named(ItemKind::POTION, id));
    if let Some(fixed) = fixed {
        return api.world.make_fixed(fixed);
    }
    let sort = tables.type_named(id);
    let by_type = match sort.and_then(|sort| tables.design(ItemKind::ITEM, sort)) {
        Some(design) => Some(design.kind),
        None if sort == Some(ItemType::AMULET) => Some(ItemKind::NECK),
        None => ItemKind::from_name(&id.to_uppercase()),
    };
    let made = by_type.and_then(|kind| api.sim().make_item(&Wanted::at_any_price(kind, sort)));
    // An item that does nothing lets the script go on.
    api.known(api.arg(0), made).unwrap_or_else(|| {
        let spec = ItemSpec::plain(ItemKind::OTHER, &id.replace('_', " "));
        api.world
            .new_item(ItemSpec { sort: sort.unwrap_or_default(), content_id: id.into(), ..spec }, 1)
    })
}

fn create_of_kind(api: &mut Api, kind: ItemKind) -> Reply {
    let id = api.arg(0).text_or_empty()?;
    let content = Arc::clone(&api.world.content);
    let fixed = if id.is_empty() {
        None
    } else {
        api.known(api.arg(0), content.items.fixed_named(kind, &id))
    };
    let item = match fixed {
        Some(fixed) => Some(api.world.make_fixed(fixed)),
        None => api.sim().make_item(&Wanted::ordinary(kind)),
    };
    give_loose(api, item)
}

/// No monster opens a chest, so its contents are only weight.
fn chest(api: &mut Api) -> Reply {
    let wanted = wanted(api, 3, 4, (100, 25_000))?;
    let mut weight = 100;
    for _ in 0..api.arg(2).count(5, 1000)? {
        weight += api.sim().make_item(&wanted).map_or(0, |item| i64::from(item.weight));
    }
    let spec = ItemSpec {
        sort: ItemType::CHEST,
        base_worth: 50,
        weight: narrow(weight),
        ..ItemSpec::plain(ItemKind::CHEST, "chest")
    };
    let item = api.world.new_item(spec, 1);
    put_down(api, api.place(0)?, item)
}

fn treasure(api: &mut Api) -> Reply {
    let least = api.arg(2).int()?.into();
    let amount = narrow(least + api.world.rng().below(least));
    let item = api.world.make_gold(amount);
    put_down(api, api.place(0)?, item)
}

/// `creature, amount, x, y`, in that creature's location.
fn drop_money(api: &mut Api) -> Reply {
    let Some(id) = api.maybe_creature(0)? else { return NOTHING };
    let place = api.world[id].place.location.at(api.cell(2)?);
    let amount = api.arg(1).int()?;
    let coins = api.world.make_gold(amount);
    put_down(api, place, coins)
}
