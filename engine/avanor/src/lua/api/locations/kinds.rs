//! The kinds of map that `CreateLocation` makes, and their options, with the game's defaults.

use std::ops::RangeInclusive;

use watchpost_core::lua::{Number, Value};

use crate::{
    lua::{
        RoomDesign,
        api::{Api, Result, args::Arg},
        terrain::{
            Cave, Chambers, Chances, Delve, Dungeon, Lakes, MAX_WORK, Plain, Plan, Pull, Store,
            Surfaces, Vault, Water,
        },
    },
    sim::{Cell, Rect, Tile, TileId, limits, narrow},
};

const MAX_SIDE: i32 = limits::MAP_SIDE as i32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Cave,
    Dungeon,
    Plain,
    Chambers,
    Delve,
    Pattern,
}

impl Kind {
    /// These are in the order of `XLocation`'s numbers.
    pub(crate) const KEYWORDS: [(&str, Self); 6] = [
        ("cave", Self::Cave),
        ("dungeon", Self::Dungeon),
        ("plain", Self::Plain),
        ("chambers", Self::Chambers),
        ("delve", Self::Delve),
        ("pattern", Self::Pattern),
    ];

    pub(crate) fn usual_size(self) -> (i32, i32) {
        if self == Self::Plain { (200, 90) } else { (80, 20) }
    }

    /// The tile that the map starts as.
    pub(super) fn base_tile(self, api: &mut Api, options: Arg) -> Result<TileId> {
        match self {
            Self::Plain => tile_option(api, options.field("ground"), "STONE_FLOOR"),
            Self::Pattern => tile_option(api, options.field("fill"), "STONE_WALL"),
            _ => tile_option(api, options.field("floor"), "STONE_FLOOR"),
        }
    }

    /// `None` if the map stays as it starts.
    pub(super) fn plan(
        self,
        api: &mut Api,
        options: Arg,
        bounds: Rect,
        base: TileId,
        design: Option<&RoomDesign>,
    ) -> Result<Option<Plan>> {
        let surfaces = |api: &mut Api| {
            let wall = tile_option(api, options.field("wall"), "STONE_WALL");
            wall.map(|wall| Surfaces { wall, floor: base })
        };
        Ok(Some(match self {
            Self::Pattern => return Ok(None),
            Self::Plain => plain(api, options, base)?.grow(bounds, api.world.rng()),
            Self::Cave => surfaces(api)?.cover(&cave(options)?.dig(bounds, api.world.rng())),
            Self::Delve => surfaces(api)?.cover(&delve(api, options)?.dig(bounds, api.world.rng())),
            Self::Dungeon => dungeon(options, design)?.dig(bounds, surfaces(api)?, api.world.rng()),
            Self::Chambers => {
                let floor = chambers(options)?.dig(bounds, api.world.rng());
                let mut plan = surfaces(api)?.cover(&floor);
                if let Some(lakes) = lakes(api, options)? {
                    lakes.flood(&mut plan, &floor, api.world.rng());
                }
                plan
            }
        }))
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

/// `{least, most}`, neither of which may be over `limit`.
fn range(arg: Arg, usual: RangeInclusive<i32>, limit: i32) -> Result<RangeInclusive<i32>> {
    let given = arg.items();
    let end =
        |index: usize, usual| given.get(index).map_or(Ok(usual), |end| end.count(usual, limit));
    Ok(end(0, *usual.start())?..=end(1, *usual.end())?)
}

pub(super) fn percent(arg: Arg, usual: i32) -> Result<i32> {
    Ok(arg.int_or(usual)?.clamp(0, 100))
}

fn cave(options: Arg) -> Result<Cave> {
    let blobs = options.field("blobs").count(150, 1_000_000)?;
    let radius = options.field("blob_radius").count(3, 1000)?;
    let cave = Cave { blobs, radius };
    if cave.work() > MAX_WORK {
        let problem = format_args!("{blobs} blobs of radius {radius} cover over {MAX_WORK} cells");
        return Err(options.bad(problem));
    }
    Ok(cave)
}

fn dungeon(options: Arg, design: Option<&RoomDesign>) -> Result<Dungeon> {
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
        cells_per_room: options.field("cells_per_room").int_or(200)?,
        door_odds: options.field("door_odds").int_or(3)?,
        widths: range(options.field("room_width"), 4..=10, MAX_SIDE)?,
        heights: range(options.field("room_height"), 4..=6, MAX_SIDE)?,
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

fn delve(api: &mut Api, options: Arg) -> Result<Delve> {
    let description = options.field("desc").text_or_empty()?;
    let neighbours = range(options.field("ngb"), 0..=0, 8)?;
    let chances = if !description.is_empty() {
        Some(description.parse().map_err(|problem| options.field("desc").bad(problem))?)
    } else if *neighbours.end() > 0 {
        let loop_chance = options.field("conmil").count(0, 1000)?;
        Some(Chances::by_neighbours(&neighbours, loop_chance.try_into().unwrap_or(0)))
    } else {
        None
    };
    let pulls = [("cuberoot", Pull::Recent), ("all", Pull::Any), ("bottom", Pull::First)];
    let stores =
        [("perm", Store::Shuffled), ("cw", Store::Clockwise), ("ccw", Store::Anticlockwise)];
    Ok(Delve {
        chances,
        cells: options.field("cells").int()?,
        pull: api.keyword(options.field("pull"), &pulls)?.unwrap_or(Pull::Recent),
        store: api.keyword(options.field("store"), &stores)?.unwrap_or(Store::Shuffled),
    })
}

fn chambers(options: Arg) -> Result<Chambers> {
    let gamma = options.field("gamma");
    let roundness = match gamma.value {
        Value::Number(number) => narrow(Number::new(number.get().round()).whole()),
        _ => gamma.int_or(4)?,
    };
    Ok(Chambers {
        rooms: range(options.field("areas"), 9..=19, 500)?,
        blocks_per_room: range(options.field("area_size"), 11..=14, 500)?,
        scale: options.field("scale").count(3, MAX_SIDE)?,
        roundness,
        passage_percent: percent(options.field("corridors"), 30)?,
        passage_size_percent: percent(options.field("corridor_left"), 35)?,
        loop_percent: percent(options.field("loop_odds"), 25)?,
        rough_percent: percent(options.field("roughness"), 40)?,
        rough_grain: options.field("roughness_grain").count(6, MAX_SIDE)?,
        smoothing_passes: options.field("smooth").count(1, 10)?,
    })
}

/// A level that names no `water` is dry.
fn lakes(api: &Api, options: Arg) -> Result<Option<Lakes>> {
    let water = |name| {
        let arg = options.field(name);
        let tile = arg.is_given().then(|| api.tile(arg)).transpose()?;
        let is_walkable = |tile: TileId| api.world.tiles[usize::from(tile.0)].is_walkable();
        Result::Ok(tile.map(|tile| Water { tile, is_walkable: is_walkable(tile) }))
    };
    let Some(shallow) = water("water")? else { return Ok(None) };
    Ok(Some(Lakes {
        shallow,
        deep: water("deep_water")?.unwrap_or(shallow),
        flooded_percent: percent(options.field("water_level"), 14)?,
        deep_percent: percent(options.field("deep_level"), 40)?,
        grain: options.field("water_grain").count(24, MAX_SIDE)?,
    }))
}
