//! Making locations, and asking about them.

use watchpost_core::lua::{Reply, Value};

use super::{Api, Functions, NOTHING, Result, args::Arg};
use crate::{
    lua::{
        RemarkKind, RoomDesign,
        terrain::{Cave, Dungeon, Plain, Plan, Vault},
    },
    sim::{Cell, FeatureKind, LocationId, Rect, Tile, TileId, limits},
};

const MAX_ROOM_DESIGNS: usize = 1000;
/// Blobs times the cells of each.
const MAX_CAVE_WORK: i64 = 50_000_000;

pub const FUNCTIONS: Functions = &[
    ("CreateLocation", create_location),
    ("DefineRoom", define_room),
    ("SetStartLocation", set_start_location),
    ("SetWanderingAllowed", set_wandering_allowed),
    ("GetMapSize", get_map_size),
    ("GetFreeXY", get_free_xy),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Terrain {
    Cave,
    Dungeon,
    Plain,
}

fn create_location(api: &mut Api) -> Reply {
    let terrains =
        [("cave", Terrain::Cave), ("dungeon", Terrain::Dungeon), ("plain", Terrain::Plain)];
    let (terrain, options) =
        (api.keyword(api.arg(3), &terrains)?.unwrap_or(Terrain::Cave), api.arg(4));
    let (width, height) = if terrain == Terrain::Plain { (200, 90) } else { (80, 20) };
    let side = |name, default| {
        options
            .field(name)
            .count(default, limits::MAP_SIDE.into())
            .map(|side| u16::try_from(side).unwrap_or(0))
    };
    let dimensions = (side("width", width)?, side("height", height)?);
    let base = tile_option(
        api,
        options.field(if terrain == Terrain::Plain { "ground" } else { "floor" }),
        "STONE_FLOOR",
    )?;
    let location = api.world.add_location(
        &api.arg(0).text()?,
        &api.arg(2).text_or_empty()?,
        dimensions,
        base,
    )?;
    api.script_state_mut().current_location = Some(location);
    let bounds = api.world[location].bounds();
    let design = if terrain == Terrain::Dungeon {
        pick_room(api, options.field("room_chance").whole()?)
    } else {
        None
    };
    let plan = match terrain {
        Terrain::Cave => cave(api, options, base)?.dig(bounds, api.world.rng()),
        Terrain::Dungeon => {
            dungeon(api, options, base, design.as_ref())?.dig(bounds, api.world.rng())
        }
        Terrain::Plain => plain(api, options, base)?.grow(bounds, api.world.rng()),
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

fn lay_out(api: &mut Api, location: LocationId, plan: &Plan) {
    for (cell, &tile) in plan.bounds.cells().zip(&plan.tiles) {
        api.world.set_tile(location.at(cell), tile);
    }
    for &(cell, open) in &plan.doors {
        api.set_feature(location.at(cell), FeatureKind::Door { open });
    }
    for &cell in &plan.traps {
        let trap = api.random_trap();
        api.set_feature(location.at(cell), trap);
    }
}

/// A script that names no tile gets the game's usual one, so that a sketch of a world still opens.
fn tile_option(api: &mut Api, arg: Arg, stock: &str) -> Result<TileId> {
    if arg.is_given() {
        return api.tile(arg);
    }
    api.tile(arg.part(&stock.into())).or_else(|_| {
        Ok(api.world.define_tile(Tile::stock(stock).unwrap_or_else(|| Tile::guessed(stock)))?)
    })
}

fn cave(api: &mut Api, options: Arg, floor: TileId) -> Result<Cave> {
    let (blobs, radius) = (
        options.field("blobs").count(150, 1_000_000)?,
        options.field("blob_radius").count(3, 1000)?,
    );
    if i64::from(blobs) * i64::from(2 * radius + 1).pow(2) > MAX_CAVE_WORK {
        return Err(options.bad(format_args!(
            "{blobs} blobs of radius {radius} cover over {MAX_CAVE_WORK} cells"
        )));
    }
    Ok(Cave { wall: tile_option(api, options.field("wall"), "STONE_WALL")?, floor, blobs, radius })
}

fn dungeon(
    api: &mut Api,
    options: Arg,
    floor: TileId,
    design: Option<&RoomDesign>,
) -> Result<Dungeon> {
    let range = |name, least, most| {
        let given = options.field(name).items();
        let end = |index: usize, default| {
            given.get(index).map_or(Ok(default), |arg| arg.count(default, limits::MAP_SIDE.into()))
        };
        Result::Ok((end(0, least)?, end(1, most)?))
    };
    let vault = design.map(|RoomDesign { pattern, .. }| Vault {
        width: pattern.width,
        height: pattern.height,
        exits: pattern
            .glyphs(Cell::default())
            .filter(|(_, glyph)| matches!(glyph, '+' | '.'))
            .map(|(cell, _)| cell)
            .collect(),
    });
    Ok(Dungeon {
        wall: tile_option(api, options.field("wall"), "STONE_WALL")?,
        floor,
        cells_per_room: options.field("cells_per_room").int_or(200)?,
        door_odds: options.field("door_odds").int_or(3)?,
        widths: range("room_width", 4, 10)?,
        heights: range("room_height", 4, 6)?,
        exits: range("room_exits", 2, 3)?,
        trap_odds: options.field("trap_odds").int_or(10)?,
        max_traps: options.field("max_traps").count(5, 1000)?,
        vault,
    })
}

fn plain(api: &mut Api, options: Arg, ground: TileId) -> Result<Plain> {
    Ok(Plain {
        ground,
        cover: tile_option(api, options.field("cover"), "TREE")?,
        slopes: options
            .field("slope")
            .items()
            .into_iter()
            .map(|tile| api.tile(tile))
            .collect::<Result<_>>()?,
        cover_odds: options.field("cover_odds").int_or(3)?,
        border_depth: options.field("border_depth").count(4, 1000)?,
        erosion: options.field("erosion").count(2, 1000)?,
    })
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
    pattern.palette = api.palette(api.arg(4))?;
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
