//! The small records that many objects share, and items.

use std::sync::Arc;

use watchpost_core::{dice::Dice, name::Name};

use super::{
    layout::{self, Record},
    node::{Fit, ObjectId, View},
};
use crate::sim::{
    BodyPart, Brands, Item, ItemId, ItemKind, ItemSpec, ItemType, Look, Rect, Resistances, Stats,
    WeaponSkill,
};

pub(super) fn look(object: View) -> Fit<Look> {
    let code = object.int::<i64>("glyph")?.to_le_bytes()[0];
    Ok(Look::new(code.into(), object.int("colour")?))
}

pub(super) fn dice(dice: View) -> Fit<Dice> {
    let [_, count, sides, bonus] = dice.numbers()?.map(i64::from);
    if count > Dice::MAX_COUNT || sides > Dice::MAX_FIGURE {
        return Err(dice.misfit(format_args!("cannot be {count}d{sides}")));
    }
    Ok(Dice::new(count, sides, bonus))
}

pub(super) fn rect(rect: View) -> Fit<Rect> {
    let [left, right, top, bottom] = rect.numbers()?;
    Ok(Rect { left, top, right, bottom })
}

pub(super) fn stats(stats: View) -> Fit<Stats> {
    stats.get("values")?.numbers().map(Stats)
}

pub(super) fn resistances(resistances: View) -> Fit<Resistances> {
    resistances.get("values")?.numbers().map(Resistances::of_stock)
}

/// Reads what a unique pointer holds, or gives the default for a null one.
pub(super) fn or_default<T: Default>(pointer: View, read: fn(View) -> Fit<T>) -> Fit<T> {
    pointer.owned()?.map_or_else(|| Ok(T::default()), |(_, value)| read(value))
}

/// The game writes an empty string for no function.
pub(super) fn function(name: View) -> Fit<Option<Name>> {
    Ok(Some(name.text()?).filter(|name| !name.is_empty()))
}

pub(super) fn integers(list: View) -> Fit<Vec<i64>> {
    list.list()?.map(View::number).collect()
}

pub(super) fn pointers(list: View) -> Fit<Vec<ObjectId>> {
    list.list()?.filter_map(|pointer| pointer.shared().transpose()).collect()
}

pub(super) fn item(item: View, record: &Record) -> Fit<Item> {
    let effect = if record.is(&layout::POTION) {
        ItemSpec::potion_effect(item.int("potion")?)
    } else if record.is(&layout::SCROLL) {
        ItemSpec::scroll_effect(item.int("scroll")?)
    } else {
        None
    };
    let spec = ItemSpec {
        name: item.get("name")?.text()?,
        look: look(item)?,
        kind: ItemKind::from_bits_retain(item.get("kind")?.bits()?),
        sort: ItemType(item.int("item_type")?),
        part: BodyPart::from_game(item.int("body_part")?),
        skill: WeaponSkill::from_number(item.int("weapon_skill")?).map(Into::into),
        base_worth: item.int("worth")?,
        weight: item.int("weight")?,
        dv: item.int("dv")?,
        pv: item.int("pv")?,
        to_hit: item.int("to_hit")?,
        range: item.int("range")?,
        dice: dice(item.get("dice")?)?,
        brands: Brands::from_bits_retain(item.get("brands")?.bits()?.into()),
        stats: or_default(item.get("stats")?, stats)?,
        resistances: or_default(item.get("resistances")?, resistances)?,
        effect,
        ..ItemSpec::default()
    };
    Ok(Item {
        id: ItemId(item.int("guid")?),
        quantity: item.int("quantity")?,
        spec: Arc::new(spec),
    })
}
