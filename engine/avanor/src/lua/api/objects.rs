//! What stands on a cell: doors, stairs, traps and scenery.

use std::collections::{BTreeMap, VecDeque};

use watchpost_core::{
    lua::{Reply, Value},
    name::Name,
};

use super::{Api, Functions, NOTHING, give};
use crate::{
    lua::{RemarkKind, handles},
    sim::{Cell, Feature, FeatureKind, Look, Place, Slope, World},
};

/// Where stairs lead until they are paired.
const UNPAIRED: Cell = Cell::new(-1, -1);
const STAIRS_UP: i32 = 1;

pub(super) const FUNCTIONS: Functions = &[
    ("Door", |api| {
        put(api, api.place(0)?, FeatureKind::Door { open: api.arg(2).value.is_true() }).and(NOTHING)
    }),
    ("Way", way),
    ("Teleport", teleport),
    ("Trap", trap),
    ("Furniture", |api| scenery(api, Some(api.place(0)?), 2)),
    ("OuterObject", outer_object),
    ("PlaceSpecial", place_special),
    ("HasSpecial", has_special),
    ("GetWayXY", get_way_xy),
    ("SetName", set_name),
    ("SetView", set_view),
    ("GetView", get_view),
];

/// Gives a handle to the object, or nil if the cell is off the map.
pub(super) fn put(api: &mut Api, place: Place, kind: FeatureKind) -> Reply {
    if !api.world.has_place(place) {
        api.remark_on_call(RemarkKind::OffMap);
        return give(Value::Nil);
    }
    if api.world.feature(place).is_some() {
        let is_scripted = api.script_state().objects.contains(&place);
        api.remark_on_call(if is_scripted {
            RemarkKind::CellTaken
        } else {
            RemarkKind::CellTakenByChance
        });
    }
    let Cell { x, y } = place.cell;
    if api.host.pattern_cell.is_some_and(|given| {
        given.steps_to(place.cell) > 1
            && [(given.y, given.y), (given.x, given.x), (given.y, given.x)].contains(&(x, y))
    }) {
        api.remark_on_call(RemarkKind::Strayed);
    }
    api.set_feature(place, kind);
    give(Value::handle(handles::OBJECT, api.script_state_mut().object_number(place)))
}

fn way(api: &mut Api) -> Reply {
    let slope = if api.arg(0).int()? == STAIRS_UP { Slope::Up } else { Slope::Down };
    let to = api.location_named(api.arg(1))?.at(UNPAIRED);
    let place =
        if api.arg(2).is_given() { Some(api.place(2)?) } else { api.anywhere_in(api.here()?) };
    let place = place.ok_or("Way finds no free cell for the stairs")?;
    put(api, place, FeatureKind::Stairs { slope, to })?;
    api.script_state_mut().ways.push(place);
    if !api.script_state().is_loading {
        pair_stairs(api.world, &api.host.script_state.ways);
    }
    NOTHING
}

/// Joins each flight of stairs to the first unpaired one that leads back.
pub(crate) fn pair_stairs(world: &mut World, ways: &[Place]) {
    let unpaired = |world: &World, place| match world.feature(place)?.kind {
        FeatureKind::Stairs { to, .. } if to.cell == UNPAIRED => Some(to.location),
        _ => None,
    };
    let mut waiting = BTreeMap::<_, VecDeque<Place>>::new();
    for &way in ways {
        let Some(target) = unpaired(world, way) else { continue };
        let Some(back) = waiting.get_mut(&(target, way.location)).and_then(VecDeque::pop_front)
        else {
            waiting.entry((way.location, target)).or_default().push_back(way);
            continue;
        };
        for (from, destination) in [(way, back), (back, way)] {
            let mut stairs = world.feature(from).cloned();
            if let Some(Feature { kind: FeatureKind::Stairs { to, .. }, .. }) = &mut stairs {
                *to = destination;
            }
            world.set_feature(from, stairs);
        }
    }
}

fn teleport(api: &mut Api) -> Reply {
    let to = api.location_named(api.arg(2))?.at(api.cell(3)?);
    put(api, api.place(0)?, FeatureKind::Teleport { to }).and(NOTHING)
}

fn trap(api: &mut Api) -> Reply {
    let trap = api.random_trap();
    put(api, api.place(0)?, trap).and(NOTHING)
}

/// `colour, glyph, name`, from the argument `first`.
fn scenery(api: &mut Api, place: Option<Place>, first: usize) -> Reply {
    let (look, name) = (
        Look::new(api.arg(first + 1).glyph()?, api.arg(first).whole()?),
        api.arg(first + 2).text_or_empty()?,
    );
    let Some(place) = place else { return give(Value::Nil) };
    let handle = put(api, place, FeatureKind::Scenery)?;
    api.restyle(place, Some(look), Some(name));
    Ok(handle)
}

fn outer_object(api: &mut Api) -> Reply {
    let (place, first) = if api.arg(1).word().is_some() {
        (api.anywhere_in(api.here()?), 0)
    } else {
        (Some(api.place(0)?), 2)
    };
    let handle = scenery(api, place, first)?;
    if let Some((place, function)) =
        place.zip(api.arg(first + 3).word().filter(|name| !name.is_empty()))
    {
        api.world.uses_mut().objects.insert(place, function.into());
    }
    Ok(handle)
}

fn place_special(api: &mut Api) -> Reply {
    let (class, place) = (api.arg(0).text()?, api.location(3)?.at(api.cell(1)?));
    if !api.world.has_place(place) || api.world.feature(place).is_some() {
        return give(Value::Nil);
    }
    let is = |word| class.to_lowercase().contains(word);
    let (kind, look, name) = match () {
        () if is("mush") => (FeatureKind::Plant { harvests: 1 }, Look::new('`', 6), "mushroom"),
        () if is("herb") => (FeatureKind::Plant { harvests: 1 }, Look::new('"', 2), "herb bush"),
        () if is("altar") => (FeatureKind::Scenery, Look::new('_', 15), "altar"),
        () => (
            api.known(api.arg(0), None).unwrap_or(FeatureKind::Scenery),
            Look::new('?', 7),
            class.as_str(),
        ),
    };
    let handle = put(api, place, kind)?;
    api.restyle(place, Some(look), Some(name.into()));
    Ok(handle)
}

fn has_special(api: &mut Api) -> Reply {
    let place = api.location(2)?.at(api.cell(0)?);
    give(api.object_seen_at(place).is_some())
}

fn get_way_xy(api: &mut Api) -> Reply {
    let location = api.location(0)?;
    let first_made =
        api.script_state().ways.iter().find(|way| way.location == location).map(|way| way.cell);
    let on_map = api.world[location]
        .features
        .iter()
        .filter(|(_, it)| matches!(it.kind, FeatureKind::Stairs { .. }));
    let cell =
        first_made.or_else(|| on_map.map(|(&cell, _)| cell).min_by_key(|cell| (cell.y, cell.x)));
    let cell =
        cell.ok_or_else(|| api.arg(0).bad(format_args!("{} has no stairs", api.arg(0).value)))?;
    Ok(vec![cell.x.into(), cell.y.into()])
}

fn set_name(api: &mut Api) -> Reply {
    let name = api.arg(1).text()?;
    match api.object(0) {
        Some(place) => api.restyle(place, None, Some(name)),
        None if api.arg(0).handle(handles::ITEM).is_some() => {
            api.change_item(0, |spec| spec.name = name)?;
        }
        None => {
            let id = api.creature(0)?;
            api.world[id].nature_mut().name = name;
        }
    }
    NOTHING
}

fn set_view(api: &mut Api) -> Reply {
    let look = Look::new(api.arg(1).glyph()?, api.arg(2).whole()?);
    match api.object(0) {
        Some(place) => api.restyle(place, Some(look), None),
        None if api.arg(0).handle(handles::ITEM).is_some() => {
            api.change_item(0, |spec| spec.look = look)?;
        }
        None => {
            let id = api.creature(0)?;
            api.world[id].nature_mut().look = look;
        }
    }
    NOTHING
}

fn get_view(api: &mut Api) -> Reply {
    let look = match api.object(0) {
        Some(place) => api.world.feature(place).map(|feature| feature.look).unwrap_or_default(),
        None => api.world[api.creature(0)?].nature.look,
    };
    give(look.glyph.to_string().as_str())
}

impl Api<'_> {
    pub(super) fn set_feature(&mut self, place: Place, kind: FeatureKind) {
        self.world.set_feature(
            place,
            Some(Feature { origin: self.request.origin.clone(), ..Feature::new(kind) }),
        );
    }

    pub(super) fn restyle(&mut self, place: Place, look: Option<Look>, name: Option<Name>) {
        if let Some(old) =
            self.world.has_place(place).then(|| self.world.feature(place).cloned()).flatten()
        {
            self.world.set_feature(
                place,
                Some(Feature {
                    look: look.unwrap_or(old.look),
                    name: name.unwrap_or(old.name),
                    ..old
                }),
            );
        }
    }

    /// The cell of an object.
    pub(super) fn object(&self, index: usize) -> Option<Place> {
        self.script_state().objects.get(self.arg(index).handle(handles::OBJECT)? as usize).copied()
    }
}
