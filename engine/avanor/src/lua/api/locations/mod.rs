//! Making locations, and asking about them.

mod kinds;
mod roads;
#[cfg(test)]
mod tests;

use kinds::Kind;
use watchpost_core::lua::{Reply, Value};

use super::{Api, Functions, NOTHING, Result, args::Arg};
use crate::{
    lua::{Dialect, RemarkKind, RoomDesign, terrain::Plan},
    sim::{Below, Cell, FeatureKind, LocationId, Rect, limits},
};

const MAX_ROOM_DESIGNS: usize = 1000;

pub(super) const FUNCTIONS: Functions = &[
    ("CreateLocation", create_location),
    ("DefineRoom", define_room),
    ("SetStartLocation", set_start_location),
    ("SetWanderingAllowed", set_wandering_allowed),
    ("GetMapSize", get_map_size),
    ("GetFreeXY", get_free_xy),
    ("WindingRoad", roads::winding_road),
    ("ZigzagRoad", roads::zigzag_road),
    ("SigsagRoad", roads::sigsag_road),
];

fn create_location(api: &mut Api) -> Reply {
    let kind = api.keyword(api.arg(3), &Kind::KEYWORDS)?.unwrap_or(Kind::Cave);
    let options = api.arg(4);
    let (width, height) = kind.usual_size();
    let length = |name, default| {
        options
            .field(name)
            .count(default, limits::MAP_SIDE.into())
            .map(|side| u16::try_from(side).unwrap_or(0))
    };
    let size = (length("width", width)?, length("height", height)?);
    let id = api.arg(0).text()?;
    let title = api.arg(2).text_or_empty()?;
    if kind == Kind::Pattern && !options.field("below").text_or_empty()?.is_empty() {
        let location = add_upper_floor(api, &id, &title, size)?;
        return begin(api, location).and(NOTHING);
    }
    let base = kind.base_tile(api, options)?;
    let location = api.world.add_location(&id, &title, size, base)?;
    begin(api, location)?;
    let design = if kind == Kind::Dungeon {
        pick_room(api, options.field("room_chance").whole()?)
    } else {
        None
    };
    let bounds = api.world[location].bounds();
    let Some(plan) = kind.plan(api, options, bounds, base, design.as_ref())? else {
        return NOTHING;
    };
    lay_out(api, location, &plan);
    if let Some((design, rect)) = design.zip(plan.vault) {
        api.draw(&design.pattern, location.at(Cell::new(rect.left, rect.top)))?;
        if let Some(function) = design.on_drawn {
            api.call_back(function, &[rect.left, rect.top, rect.width(), rect.height()])?;
        }
    }
    NOTHING
}

/// Makes `location` the one being built.
fn begin(api: &mut Api, location: LocationId) -> Result<()> {
    api.script_state_mut().current_location = Some(location);
    let floor = api.arg(4).field("floor");
    // The older game gives a location no floor of its own.
    if floor.is_given() && api.script_state().dialect != Dialect::Older {
        let floor = api.tile(floor)?;
        api.world.set_default_floor(location, floor);
    }
    Ok(())
}

fn add_upper_floor(
    api: &mut Api,
    id: &str,
    title: &str,
    (width, height): (u16, u16),
) -> Result<LocationId> {
    let options = api.arg(4);
    let name = options.field("below");
    let lower = api.world.find_location(&name.text()?).filter(|&lower| api.world[lower].exists());
    let lower =
        lower.ok_or_else(|| name.bad(format_args!("{} has to be made first", name.value)))?;
    let origin = options.field("origin");
    let corner = origin.items().into_iter().map(Arg::int).collect::<Result<Vec<_>>>()?;
    let (x, y) = match corner[..] {
        [x, y] => (x, y),
        [] if origin.value.entries().is_empty() => (0, 0),
        _ => return Err(origin.bad("expected a list of two numbers, as in {10, 4}")),
    };
    let asked = Rect::sized(x, y, width.into(), height.into());
    let window = asked.intersection(api.world[lower].bounds());
    if window != asked {
        api.remark_on_call(RemarkKind::OffMap);
    }
    let location = api.world.add_upper_floor(id, title, Below { location: lower, window })?;
    if options.field("fill").is_given() {
        let fill = api.tile(options.field("fill"))?;
        window.cells().for_each(|cell| api.world.set_tile(location.at(cell), fill));
    }
    Ok(location)
}

fn lay_out(api: &mut Api, location: LocationId, plan: &Plan) {
    api.world.set_every_tile(location, plan.tiles.entries().map(|(_, tile)| tile).collect());
    for &(cell, open) in &plan.doors {
        api.set_feature(location.at(cell), FeatureKind::Door { open });
    }
    for &cell in &plan.traps {
        let trap = api.random_trap();
        api.set_feature(location.at(cell), trap);
    }
}

fn pick_room(api: &mut Api, percent: i64) -> Option<RoomDesign> {
    let rooms = &api.host.script_state.rooms;
    let total = rooms.iter().map(|room| i64::from(room.weight)).sum();
    let mut ticket = api.world.rng().chance(percent, 100).then(|| api.world.rng().below(total))?;
    let has_ticket = |room: &&RoomDesign| {
        ticket -= i64::from(room.weight);
        ticket < 0
    };
    rooms.iter().find(has_ticket).cloned()
}

fn define_room(api: &mut Api) -> Reply {
    let mut pattern = api.pattern(1)?;
    pattern.palette = api.palette(4)?;
    let on_drawn =
        if let Value::Function(function) = *api.arg(5).value { Some(function) } else { None };
    if api.script_state().rooms.len() == MAX_ROOM_DESIGNS {
        return Err(format!("there are over {MAX_ROOM_DESIGNS} rooms").into());
    }
    let weight = api.arg(0).int()?.max(0);
    api.script_state_mut().rooms.push(RoomDesign { weight, pattern, on_drawn });
    NOTHING
}

fn set_start_location(api: &mut Api) -> Reply {
    let start: (_, Option<Rect>) = (api.location_named(api.arg(0))?, api.rect(1)?);
    api.script_state_mut().start = Some(start);
    NOTHING
}

fn set_wandering_allowed(api: &mut Api) -> Reply {
    match api.location(0) {
        Ok(location) => api.world.set_open_to_wanderers(location, api.arg(1).value.is_true()),
        Err(_) => api.remark(
            RemarkKind::UnknownName,
            format!("{} in SetWanderingAllowed()", api.arg(0).value),
        ),
    }
    NOTHING
}

fn get_map_size(api: &mut Api) -> Reply {
    let bounds = api.world[api.location(0)?].bounds();
    Ok(vec![bounds.width().into(), bounds.height().into()])
}

fn get_free_xy(api: &mut Api) -> Reply {
    let place = api.anywhere_in(api.location(0)?);
    Ok(place.map_or(vec![Value::Nil], |place| vec![place.cell.x.into(), place.cell.y.into()]))
}

impl Api<'_> {
    pub(super) fn anywhere_in(&mut self, location: LocationId) -> Option<crate::sim::Place> {
        self.world.random_free_place(location, self.world[location].bounds())
    }
}
