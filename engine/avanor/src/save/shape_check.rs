//! Holds every value of an object to its layout, whether or not Watchpost uses that value.
//!
//! A field that has moved then shows in those around it.

use std::collections::BTreeMap;

use super::{
    layout::{Kind, Shape},
    node::{Fit, ObjectId, View},
};

/// What each shared object is, including those still being read.
pub(super) type Kinds = BTreeMap<ObjectId, Kind>;

pub(super) fn check(value: View, kinds: &Kinds) -> Fit<()> {
    match value.shape {
        Shape::Any => Ok(()),
        Shape::Int => value.number::<i64>().map(drop),
        Shape::Truth => value.truth().map(drop),
        Shape::Text => value.text().map(drop),
        Shape::Bytes => value.bytes().map(drop),
        Shape::Is(_) => value.each_field()?.try_for_each(|field| check(field, kinds)),
        Shape::List(_) => value.list()?.try_for_each(|element| check(element, kinds)),
        Shape::Array(length, _) => {
            value.elements(length)?.try_for_each(|element| check(element, kinds))
        }
        Shape::Owned(wanted) => {
            let Some((_, target)) = value.owned()? else { return Ok(()) };
            check_kind(value, target.shape.holds(), wanted)?;
            check(target, kinds)
        }
        Shape::Shared(wanted) => match value.shared()? {
            Some(id) => check_kind(value, kinds.get(&id).copied(), wanted),
            None => Ok(()),
        },
    }
}

fn check_kind(pointer: View, found: Option<Kind>, wanted: Kind) -> Fit<()> {
    if found.is_some_and(|found| pointer.layout.descends(found, wanted)) {
        return Ok(());
    }
    let name = |kind: Option<Kind>| {
        kind.and_then(|kind| pointer.layout.record(kind)).map_or("object", |record| record.name)
    };
    Err(pointer.misfit(format_args!(
        "should point to one {}, and points to one {}",
        name(Some(wanted)),
        name(found)
    )))
}
