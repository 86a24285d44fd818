//! The calls that tools, cooking and alchemy make.

use watchpost_core::{
    lua::{Reply, Value},
    name::Name,
};

use super::{
    super::{Api, Functions, NOTHING, Result, give},
    making::give_loose,
};
use crate::{
    lua::handles,
    sim::{Item, ItemId, ItemKind, ItemType, Question, Recipe},
};

/// A script may make up keys without end.
const MOST_REMEMBERED: usize = 10_000;

pub(super) const FUNCTIONS: Functions = &[
    ("SelectItem", select),
    ("(pack)", |api| {
        let gear = &api.world[api.creature(0)?].gear;
        let spare = gear.inventory.iter().filter(|item| !gear.is_worn(item.id));
        give(Value::list(spare.map(|item| handle(item.id))))
    }),
    ("ToolRemember", remember),
    ("ToolRecall", |api| {
        give(api.world.crafts.remembered.get(&memory_key(api)?).copied().unwrap_or(0))
    }),
    ("ToolHold", |api| {
        let (tool, item) = (api.item(0)?.id, api.item(1)?.id);
        api.world.crafts_mut().held.insert(tool, item);
        NOTHING
    }),
    ("ToolHeld", |api| give(api.world.crafts.held.get(&api.item(0)?.id).copied().map(handle))),
    ("ToolRelease", |api| {
        let tool = api.item(0)?.id;
        api.world.crafts_mut().held.remove(&tool);
        NOTHING
    }),
    ("GetItemNutrition", |api| {
        let item = api.item(0)?;
        give(if item.is(ItemKind::FOOD) { api.world.meal_in(item).0 } else { 0 })
    }),
    ("SetItemNutrition", |api| {
        let (food, nutrition) = (api.item(0)?.id, api.arg(1).int()?);
        api.world.crafts_mut().nutrition.insert(food, nutrition);
        NOTHING
    }),
    ("isRawCorpse", |api| {
        let item = api.item(0)?;
        give(item.sort == ItemType::CORPSE && !api.world.crafts.cooked.contains(&item.id))
    }),
    ("CookCorpse", cook),
    ("HerbPotion", |api| {
        let species = api.item(0)?.content_id.clone();
        give(api.world.distillate(&species))
    }),
    ("PotionAlchemyPower", |api| give(api.world.grade_of(&api.arg(0).text()?))),
    ("AlchemyRecipeCount", |api| {
        give(i64::try_from(api.world.recipes().len()).unwrap_or(i64::MAX))
    }),
    ("AlchemyRecipe", recipe),
    ("LearnAlchemyRecipe", |api| {
        let potion = |index| api.arg(index).text();
        let recipe = Recipe { first: potion(1)?, second: potion(2)?, result: potion(3)? };
        let pupil = api.creature(0)?.guid;
        give(api.world.crafts_mut().known_recipes.insert((pupil, recipe)))
    }),
];

fn handle(item: ItemId) -> Value {
    Value::handle(handles::ITEM, item.0)
}

/// `setup.lua` has put the items that the script's filter accepts in the place of that filter. One of
/// the chosen stack leaves the pack.
fn select(api: &mut Api) -> Reply {
    let id = api.creature(0)?;
    let gear = &api.world[id].gear;
    let accepted = api.arg(1).items().into_iter();
    let offered: Vec<Item> = accepted
        .filter_map(|item| gear.item(ItemId(item.handle(handles::ITEM)?)))
        .cloned()
        .collect();
    if offered.is_empty() || !api.world[id].is_hero() {
        return give(Value::Nil);
    }
    let titles = offered.iter().map(|item| (item.title().into(), item.to_string().into()));
    let answer = api.ask_player(Question::or_escape("Which item?", titles))?;
    let chosen = offered.iter().find(|item| item.title() == *answer);
    let taken = chosen.map(|stack| api.world.take_one(id, stack));
    give_loose(api, taken)
}

fn memory_key(api: &Api) -> Result<(ItemId, Name)> {
    Ok((api.item(0)?.id, api.arg(1).text()?))
}

fn remember(api: &mut Api) -> Reply {
    let (key, number) = (memory_key(api)?, api.arg(2).int()?);
    if api.world.crafts.remembered.len() >= MOST_REMEMBERED {
        return Err(format!("tools may remember at most {MOST_REMEMBERED} numbers").into());
    }
    api.world.crafts_mut().remembered.insert(key, number);
    NOTHING
}

fn cook(api: &mut Api) -> Reply {
    let corpse = api.item(0)?;
    let (id, name) = (corpse.id, format!("cooked {}", corpse.name));
    if corpse.sort == ItemType::CORPSE && api.world.crafts_mut().cooked.insert(id) {
        api.change_item(0, |spec| spec.name = name.into())?;
    }
    NOTHING
}

/// Recipes are counted from 0.
fn recipe(api: &mut Api) -> Reply {
    let index = usize::try_from(api.arg(0).int()?).ok();
    let found = index.and_then(|index| api.world.recipes().get(index).cloned());
    let potions = found.into_iter().flat_map(|recipe| [recipe.first, recipe.second, recipe.result]);
    Ok(potions.map(Value::from).collect())
}
