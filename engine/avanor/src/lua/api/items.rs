//! Making items and moving them about.

use std::sync::Arc;

use watchpost_core::lua::{Reply, ScriptError, Value};

use super::{Api, Functions, NOTHING, Result, constants::POTIONS, give, not_simulated};
use crate::{
    lua::{RemarkKind, handles},
    sim::{
        BodyPart, CreatureId, Item, ItemId, ItemKind, ItemSpec, ItemType, Place, World, catalogue,
        narrow,
    },
};

const MAX_LOOSE_ITEMS: usize = 100_000;
const MAX_PILE: usize = 5000;
const TRIES_FOR_WORTH: usize = 12;

pub const FUNCTIONS: Functions = &[
    ("CreateObject", create),
    ("DropItem", drop_item),
    ("Chest", chest),
    ("Treasure", treasure),
    ("GiveObjectToCreature", |api| hand_over(api, 0, 1)),
    (":ContainItem", |api| hand_over(api, 1, 0)),
    ("GiveAward", |api| hand_over(api, 1, 2).map(|_| vec![true.into()]).or_else(|_| give(false))),
    (":PutOnBody", put_on_body),
    ("GetWornItem", |api| give(api.worn()?.map(|item| Value::handle(handles::ITEM, item.id.0)))),
    (":IsWearingItemType", is_wearing),
    ("DestroyObject", |api| api.take_item(0).and(NOTHING)),
    ("AsItem", |api| give(api.arg(0).value.clone())),
    ("GetObjectGUID", |api| {
        give(if let Value::Handle(handle) = api.arg(0).value { handle.id } else { 0 })
    }),
    ("GetObjectClass", |api| not_simulated(api).and(give(""))),
    ("GetItemParam", parameters),
    (":GetValue", |api| give(api.item(0)?.worth())),
    ("SetItemBrand", set_brand),
    ("MoneyOperation", money),
    (":MoneyOp", money),
];

/// The last sort of each kind, in the order of the game's numbers.
const KINDS: [(&str, ItemKind); 20] = [
    ("HELMET", ItemKind::HAT),
    ("NECKLACE", ItemKind::NECK),
    ("RING", ItemKind::RING),
    ("STAFF", ItemKind::WEAPON),
    ("SLING", ItemKind::MISSILEW),
    ("KNUCKLES", ItemKind::GLOVES),
    ("TOWERSHIELD", ItemKind::SHIELD),
    ("HARDBOOTS", ItemKind::BOOTS),
    ("RINGMAIL", ItemKind::BODY),
    ("FORESTBROTHERCLOAK", ItemKind::CLOAK),
    ("TORCH", ItemKind::LIGHTSOURCE),
    ("SCROLL", ItemKind::SCROLL),
    ("BOOK", ItemKind::BOOK),
    ("POTION", ItemKind::POTION),
    ("BATWING", ItemKind::FOOD),
    ("SHURIKEN", ItemKind::MISSILE),
    ("ALCHEMYSET", ItemKind::TOOL),
    ("CHEST", ItemKind::CHEST),
    ("MONEY", ItemKind::MONEY),
    ("GEM", ItemKind::GEM),
];

/// A word in an artifact's name, and the sort that stands in for it. The rest are taken for swords.
const ARTIFACTS: [(&str, &str); 7] = [
    ("crown", "HAT"),
    ("mitre", "HAT"),
    ("shield", "LARGESHIELD"),
    ("axe", "WARAXE"),
    ("club", "CLUB"),
    ("scepter", "MACE"),
    (" ring", "RING"),
];

fn kind_of(sort: ItemType) -> ItemKind {
    KINDS
        .iter()
        .find(|(last, _)| ItemType::from_name(last).is_some_and(|last| sort.0 <= last.0))
        .map_or(ItemKind::OTHER, |(_, kind)| *kind)
}

/// `XForestBrotherCloak` and `forest_brother_cloak` are both `forest brother cloak`.
fn plain_name(class: &str) -> String {
    let bare = class
        .strip_prefix('X')
        .filter(|rest| rest.starts_with(char::is_uppercase))
        .unwrap_or(class);
    let spaced: String = bare
        .chars()
        .flat_map(|letter| {
            letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_lowercase())
        })
        .collect();
    spaced.replace('_', " ").trim().to_owned()
}

fn named(api: &mut Api, class: &str) -> Item {
    let name = plain_name(class);
    if let Some(number) =
        POTIONS.split_whitespace().position(|potion| plain_name(&potion.to_lowercase()) == name)
    {
        return potion(api.world, number);
    }
    let sort = api.known(api.arg(0), ItemType::from_name(&name)).or_else(|| {
        ItemType::from_name(
            ARTIFACTS
                .iter()
                .find(|(word, _)| name.contains(word))
                .map_or("LONGSWORD", |(_, sort)| sort),
        )
    });
    let kind = sort.map_or(ItemKind::OTHER, kind_of);
    let like = catalogue::random_item(api.world, kind, sort)
        .map_or_else(|| catalogue::plain(kind, ""), |item| ItemSpec::clone(&item));
    api.world.new_item(ItemSpec { name: name.into(), sort: sort.unwrap_or_default(), ..like }, 1)
}

fn potion(world: &mut World, number: usize) -> Item {
    let name =
        plain_name(&POTIONS.split_whitespace().nth(number).unwrap_or("water").to_lowercase());
    let effect = i64::try_from(number).ok().and_then(ItemSpec::potion_effect);
    world.new_item(ItemSpec { effect, ..catalogue::plain(ItemKind::POTION, &name) }, 1)
}

/// `kinds, least worth, most worth`, from the argument `first`. An item outside that range may be given.
fn random(api: &mut Api, first: usize) -> Result<Option<Item>> {
    let kinds = if api.arg(first).is_given() { api.kinds(api.arg(first))? } else { ItemKind::ITEM };
    let worth = i64::from(api.arg(first + 1).int()?)..=api.arg(first + 2).int_or(i32::MAX)?.into();
    let mut roll = || catalogue::random_item(api.world, kinds, None);
    Ok(std::iter::from_fn(&mut roll)
        .take(TRIES_FOR_WORTH)
        .find(|item| worth.contains(&item.worth()))
        .or_else(roll))
}

fn create(api: &mut Api) -> Reply {
    let item = match api.arg(0).word() {
        _ if api.request.args.len() > 2 => random(api, 0)?,
        Some(class) => Some(named(api, class)),
        None => Some(potion(api.world, api.arg(0).bits()? as usize)),
    };
    let Some(item) = api.known(api.arg(0), item) else { return give(Value::Nil) };
    if api.script_state().loose_items.len() >= MAX_LOOSE_ITEMS {
        return Err(ScriptError::limit(format!(
            "over {MAX_LOOSE_ITEMS} items were made and never put anywhere"
        )));
    }
    let id = item.id;
    api.script_state_mut().loose_items.insert(id, item);
    give(Value::handle(handles::ITEM, id.0))
}

fn put_down(api: &mut Api, place: Place, item: Item) -> Reply {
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

fn drop_item(api: &mut Api) -> Reply {
    let place = match api.arg(1).value {
        Value::Nil => api.anywhere_in(api.here()?),
        Value::Handle(_) => {
            Some(api.object(1).map_or_else(|| api.creature(1).map(|id| api.world[id].place), Ok)?)
        }
        _ => Some(api.place(1)?),
    };
    let Some(place) = place.filter(|_| api.arg(0).is_given()) else { return NOTHING };
    let item = api.take_item(0)?;
    put_down(api, place, item)
}

/// No monster opens a chest, so its contents are only weight.
fn chest(api: &mut Api) -> Reply {
    let mut spec =
        ItemSpec { base_worth: 50, weight: 100, ..catalogue::plain(ItemKind::CHEST, "chest") };
    spec.sort = ItemType::from_name("chest").unwrap_or_default();
    for _ in 0..api.arg(2).count(5, 1000)? {
        spec.weight += random(api, 3)?.map_or(0, |item| item.weight);
    }
    let item = api.world.new_item(spec, 1);
    put_down(api, api.place(0)?, item)
}

fn gold(world: &mut World, amount: i64) -> Item {
    world.new_item(
        ItemSpec { weight: 0, ..catalogue::plain(ItemKind::MONEY, "") },
        narrow(amount).max(1),
    )
}

fn treasure(api: &mut Api) -> Reply {
    let least = api.arg(2).int()?.into();
    let amount = least + api.world.rng().below(least);
    let item = gold(api.world, amount);
    put_down(api, api.place(0)?, item)
}

/// Adds or takes gold, and gives what is left; or what is lacking, as a negative number.
fn money(api: &mut Api) -> Reply {
    let (id, change) = (api.creature(0)?, i64::from(api.arg(1).int()?));
    let purses: Vec<_> = api.world[id]
        .gear
        .inventory
        .iter()
        .filter(|item| item.is(ItemKind::MONEY))
        .cloned()
        .collect();
    let left = change + purses.iter().map(|purse| i64::from(purse.quantity)).sum::<i64>();
    if change != 0 && left >= 0 {
        for purse in purses {
            api.world.gear_mut(id).remove(purse.id);
        }
        if left > 0 {
            let purse = gold(api.world, left);
            api.world.gear_mut(id).add(purse);
        }
    }
    give(left)
}

fn hand_over(api: &mut Api, item: usize, creature: usize) -> Reply {
    let (id, item) = (api.creature(creature)?, api.take_item(item)?);
    if api.world[id].gear.inventory.len() >= MAX_PILE {
        return Err(ScriptError::limit(format!(
            "a creature may carry at most {MAX_PILE} stacks of items"
        )));
    }
    api.world.gear_mut(id).add(item);
    NOTHING
}

fn put_on_body(api: &mut Api) -> Reply {
    let (id, slot) = (
        api.creature(0)?,
        api.slot()?.ok_or_else(|| api.arg(1).bad("the creature has no such body part"))?,
    );
    let item = api.take_item(3)?;
    let gear = api.world.gear_mut(id);
    if let Some(old) = gear.slots[slot].item {
        gear.remove(old);
    }
    let stack = gear.add(item);
    gear.put_on(slot, Some(stack));
    NOTHING
}

fn is_wearing(api: &mut Api) -> Reply {
    let sort = api.sort(3)?;
    give(api.worn()?.is_some_and(|item| Some(item.sort) == sort))
}

fn parameters(api: &mut Api) -> Reply {
    let item = api.item(0)?;
    let skill =
        item.skill.map_or(-1, |skill| crate::sim::narrow(skill.index().try_into().unwrap_or(-1)));
    Ok(vec![
        item.kind.bits().into(),
        item.brands.bits().cast_signed().into(),
        skill.into(),
        item.sort.0.into(),
        item.quantity.into(),
        item.name.clone().into(),
    ])
}

fn set_brand(api: &mut Api) -> Reply {
    let brands = api.brands(api.arg(1))?;
    api.change_item(0, |spec| spec.brands = brands).and(NOTHING)
}

enum Holder {
    Nobody,
    Creature(CreatureId),
    Floor(Place),
}

impl Api<'_> {
    pub(super) fn sort(&mut self, index: usize) -> Result<Option<ItemType>> {
        let arg = self.arg(index);
        Ok(match arg.word() {
            Some(name) => self.known(arg, ItemType::from_name(name)),
            None => Some(ItemType(arg.int()?)).filter(|sort| sort.0 != 0),
        })
    }

    /// `creature, body part, which of them`.
    fn slot(&self) -> Result<Option<usize>> {
        let (id, which) = (self.creature(0)?, self.arg(2).bits()? as usize);
        let part = match self.arg(1).word() {
            Some(name) => BodyPart::from_keyword(name),
            None => BodyPart::from_game(self.arg(1).whole()?),
        };
        Ok(part.and_then(|part| self.world[id].gear.slots_for(part).nth(which)))
    }

    fn worn(&self) -> Result<Option<&Item>> {
        let gear = &self.world[self.creature(0)?].gear;
        Ok(self.slot()?.and_then(|slot| gear.in_slot(slot)))
    }

    fn find_item(&self, index: usize) -> Result<(Holder, &Item)> {
        let arg = self.arg(index);
        let guid = if let Value::Number(_) = arg.value {
            arg.bits().ok()
        } else {
            arg.handle(handles::ITEM)
        };
        let id = ItemId(guid.ok_or_else(|| arg.expected("an item"))?);
        let loose = self.script_state().loose_items.get(&id).map(|item| (Holder::Nobody, item));
        let carried =
            self.world.living().filter_map(|it| Some((Holder::Creature(it.id), it.gear.item(id)?)));
        let piles = self.world.maps().flat_map(|(location, map)| {
            map.piles.iter().map(move |(&cell, pile)| (location.at(cell), pile))
        });
        let lying = piles.filter_map(|(place, pile)| {
            Some((Holder::Floor(place), pile.iter().find(|item| item.id == id)?))
        });
        loose
            .into_iter()
            .chain(carried)
            .chain(lying)
            .next()
            .ok_or_else(|| arg.bad(format_args!("{} is gone", arg.value)))
    }

    pub(super) fn item(&self, index: usize) -> Result<&Item> {
        Ok(self.find_item(index)?.1)
    }

    fn take_item(&mut self, index: usize) -> Result<Item> {
        let (holder, item) = self.find_item(index).map(|(holder, item)| (holder, item.clone()))?;
        match holder {
            Holder::Nobody => self.script_state_mut().loose_items.remove(&item.id),
            Holder::Creature(id) => self.world.gear_mut(id).remove(item.id),
            Holder::Floor(place) => self.world.take_item(place, item.id),
        };
        Ok(item)
    }

    /// For a change that leaves its weight and bonuses alone.
    pub(super) fn change_item(
        &mut self,
        index: usize,
        change: impl FnOnce(&mut ItemSpec),
    ) -> Result<()> {
        let (holder, mut item) =
            self.find_item(index).map(|(holder, item)| (holder, item.clone()))?;
        change(Arc::make_mut(&mut item.spec));
        match holder {
            Holder::Nobody => drop(self.script_state_mut().loose_items.insert(item.id, item)),
            Holder::Creature(id) => self
                .world
                .gear_mut(id)
                .inventory
                .iter_mut()
                .filter(|old| old.id == item.id)
                .for_each(|old| old.clone_from(&item)),
            Holder::Floor(place) => {
                self.world.take_item(place, item.id);
                self.world.drop_item(place, item);
            }
        }
        Ok(())
    }
}
