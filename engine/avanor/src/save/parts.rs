//! The small records that many objects share.

use std::collections::BTreeMap;

use watchpost_core::{dice::Dice, name::Name};

use super::node::{Fit, ObjectId, View};
use crate::sim::{Look, Rect, Stats};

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

/// Reads what a unique pointer holds, or gives the default for a null one.
pub(super) fn or_default<T: Default>(pointer: View, read: impl FnOnce(View) -> Fit<T>) -> Fit<T> {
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

/// A map whose keys are strings.
pub(super) fn entries<'a, T>(
    map: View<'a>,
    read: fn(View<'a>) -> Fit<T>,
) -> Fit<BTreeMap<Name, T>> {
    map.list()?.map(|entry| Ok((entry.get("key")?.text()?, read(entry.get("value")?)?))).collect()
}
