//! Objects that scripts define, place and keep notes on, and the ground that they stand on.

use std::sync::Arc;

use watchpost_core::lua::{Reply, Value};

use super::{Api, Functions, NOTHING, Result, give, objects::put};
use crate::{
    lua::handles,
    sim::{Feature, FeatureKind, Look, ObjectScript, Place},
};

/// What one object may remember.
const MAX_NOTES: usize = 1000;

pub(super) const FUNCTIONS: Functions = &[
    ("PlaceObject", place_object),
    ("DestroyMapObject", destroy),
    ("GetSpecial", get_special),
    ("GetSpecialId", get_special_id),
    ("GetObjectXY", position),
    ("GetObjectLocation", |api| {
        give(api.object(0).map(|place| Value::handle(handles::LOCATION, place.location.0)))
    }),
    ("SetObjectView", set_view),
    ("isObjectVisible", |api| give(api.object(0).is_some_and(|place| api.hero_sees(place)))),
    ("Memorise", memorise),
    ("MemoriseText", memorise_text),
    ("Recall", recall),
    ("RecallText", recall_text),
    ("TileFertile", |api| {
        give(api.world.tile(api.place_in(0)?).is_some_and(|tile| tile.is_fertile))
    }),
    ("TileDiggableInto", diggable_into),
];

fn place_object(api: &mut Api) -> Reply {
    let (id, place) = (api.arg(0).text()?, api.place_in(1)?);
    let kind = api.world.content.object_kinds.get(&id).cloned();
    let is_free = api.world.has_place(place) && api.world.feature(place).is_none();
    let (Some(kind), true) = (api.declared("map object", api.arg(0), kind), is_free) else {
        return give(Value::Nil);
    };
    let handle = put(api, place, FeatureKind::Scenery)?;
    let script = Some(Arc::new(ObjectScript { kind: id, ..ObjectScript::default() }));
    let placed = api.world.feature(place).cloned();
    api.world.set_feature(
        place,
        placed.map(|placed| Feature { name: kind.name, look: kind.look, script, ..placed }),
    );
    let (least, most) = kind.first_delay;
    let wait = api.world.rng().between(least, most.max(least));
    api.world.schedule_object(place, wait);
    Ok(handle)
}

fn destroy(api: &mut Api) -> Reply {
    if let Some(place) = api.object(0) {
        api.world.set_feature(place, None);
    }
    NOTHING
}

fn get_special(api: &mut Api) -> Reply {
    let place = api.object_seen_at(api.place_in(0)?);
    give(
        place.map(|place| {
            Value::handle(handles::OBJECT, api.script_state_mut().object_number(place))
        }),
    )
}

fn get_special_id(api: &mut Api) -> Reply {
    let place = api.object_seen_at(api.place_in(0)?);
    give(api.script_at(place).map(|script| script.kind.clone()))
}

#[expect(clippy::unnecessary_wraps, reason = "every function of the table has this signature")]
fn position(api: &mut Api) -> Reply {
    Ok(api.object(0).map_or(Vec::new(), |place| vec![place.cell.x.into(), place.cell.y.into()]))
}

/// `name, glyph, colour`, of which any may be nil to keep what it has.
fn set_view(api: &mut Api) -> Reply {
    let Some((place, old)) =
        api.object(0).and_then(|place| Some((place, api.world.feature(place)?.look)))
    else {
        return NOTHING;
    };
    let glyph = if api.arg(2).is_given() { api.arg(2).glyph()? } else { old.glyph };
    let colour = api.arg(3).int_or(old.colour.number().into())?;
    api.restyle(place, Some(Look::new(glyph, colour.into())), api.arg(1).word().map(Into::into));
    NOTHING
}

fn memorise(api: &mut Api) -> Reply {
    let (key, number) = (api.arg(1).text()?, api.arg(2).int()?);
    change_notes(api, |script| _ = script.numbers.insert(key, number))
}

fn memorise_text(api: &mut Api) -> Reply {
    let (key, text) = (api.arg(1).text()?, api.arg(2).text_or_empty()?);
    change_notes(api, |script| drop(script.texts.insert(key, text)))
}

fn change_notes(api: &mut Api, change: impl FnOnce(&mut ObjectScript)) -> Reply {
    let Some(place) = api.object(0) else { return NOTHING };
    let mut feature = api.world.feature(place).cloned();
    if let Some(script) = feature.as_mut().and_then(|feature| feature.script.as_mut()) {
        change(Arc::make_mut(script));
        if script.numbers.len() + script.texts.len() > MAX_NOTES {
            return Err(format!("an object can remember at most {MAX_NOTES} things").into());
        }
        api.world.set_feature(place, feature);
    }
    NOTHING
}

fn recall(api: &mut Api) -> Reply {
    let key = api.arg(1).text()?;
    give(
        api.script_at(api.object(0))
            .and_then(|script| script.numbers.get(&key))
            .copied()
            .unwrap_or(0),
    )
}

fn recall_text(api: &mut Api) -> Reply {
    let key = api.arg(1).text()?;
    give(
        api.script_at(api.object(0))
            .and_then(|script| script.texts.get(&key))
            .cloned()
            .unwrap_or_default(),
    )
}

fn diggable_into(api: &mut Api) -> Reply {
    let dug = api.world.tile(api.place_in(0)?).and_then(|tile| tile.digs_into.clone());
    let tile = (0..).zip(api.world.tiles.iter()).find(|(_, tile)| Some(&tile.id) == dug.as_ref());
    give(tile.map(|(number, _): (u32, _)| number))
}

impl Api<'_> {
    /// `x, y[, location]`.
    fn place_in(&self, first: usize) -> Result<Place> {
        Ok(self.location(first + 2)?.at(self.cell(first)?))
    }

    /// Where the object that is seen at `place` stands, which through a hole is on a lower floor.
    pub(super) fn object_seen_at(&self, place: Place) -> Option<Place> {
        let shown = self.world.floor_shown(place).at(place.cell);
        self.world.feature(shown).map(|_| shown)
    }

    fn script_at(&self, place: Option<Place>) -> Option<&ObjectScript> {
        self.world.feature(place?)?.script.as_deref()
    }

    pub(super) fn hero_sees(&self, place: Place) -> bool {
        self.world.hero().is_some_and(|hero| {
            hero.place.location == place.location && self.world.view(hero).sees(place.cell)
        })
    }
}
