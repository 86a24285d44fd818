//! Tiles and patterns.

use std::sync::Arc;

use watchpost_core::{
    lua::{Reply, Value},
    name::Name,
};

use super::{Api, Functions, NOTHING, Result, args::Arg, give};
use crate::{
    lua::{Drawing, Palette, Pattern, RemarkKind, Translation},
    sim::{Cell, Hazard, Look, Movability, Place, Rect, Tile},
};

const HARD_VISIBILITY: i32 = 4;
const WALL_VISIBILITY: i32 = 80;
const MAX_HAZARD_REACH: i32 = 30;

pub(super) const FUNCTIONS: Functions = &[
    ("DefineTile", define_tile),
    ("SetDefaultTranslations", set_default_translations),
    ("SetFloorPriority", set_floor_priority),
    ("SetPattern", set_pattern),
    ("AddTranslation", add_translation),
    ("DrawPattern", draw_pattern),
    ("GetTile", get_tile),
    ("SetTile", set_tile),
];

fn define_tile(api: &mut Api) -> Reply {
    let (look, visibility, options) =
        (Look::new(api.arg(2).glyph()?, api.arg(3).whole()?), api.arg(5).int()?, api.arg(6));
    let name = |field| options.field(field).word().map(Name::from);
    let hazard = Hazard {
        radiates: name("radiates"),
        reach: options.field("reach").count(1, MAX_HAZARD_REACH)?.try_into().unwrap_or(0),
        power: options.field("power").int()?,
        spits: name("spits"),
        spit_one_in: options.field("spit_one_in").int()?,
        spit_range: options.field("spit_range").count(0, MAX_HAZARD_REACH)?,
    };
    let tile = Tile {
        is_cover: visibility >= HARD_VISIBILITY,
        is_fertile: options.field("fertile").value.is_true(),
        digs_into: name("diggable_into"),
        hazard: (hazard.radiates.is_some() || hazard.spits.is_some()).then_some(hazard),
        ..Tile::new(
            &api.arg(0).text()?,
            look,
            Movability(api.arg(4).int()?),
            visibility == WALL_VISIBILITY,
        )
    };
    give(u32::from(api.world.define_tile(tile)?.0))
}

fn set_default_translations(api: &mut Api) -> Reply {
    api.script_state_mut().default_palette = api.palette(0)?;
    NOTHING
}

fn set_floor_priority(api: &mut Api) -> Reply {
    api.script_state_mut().floors = api.tiles(api.arg(0))?;
    NOTHING
}

fn set_pattern(api: &mut Api) -> Reply {
    api.script_state_mut().pattern = api.pattern(0)?;
    NOTHING
}

fn add_translation(api: &mut Api) -> Reply {
    let (glyph, translation) = (api.arg_as_sent(0).cell_glyph()?, api.translation(api.arg(1))?);
    // The game uses the first translation of a glyph, and ignores later ones.
    api.script_state_mut().pattern.palette.entry(glyph).or_insert(translation);
    NOTHING
}

fn draw_pattern(api: &mut Api) -> Reply {
    let pattern = api.script_state().pattern.clone();
    api.draw(&pattern, api.place(0)?).and(NOTHING)
}

fn get_tile(api: &mut Api) -> Reply {
    give(api.world.tile_id(api.location(2)?.at(api.cell(0)?)).map_or(0, |tile| u32::from(tile.0)))
}

fn set_tile(api: &mut Api) -> Reply {
    let (place, tile) = (api.location(3)?.at(api.cell(0)?), api.tile(api.arg(2))?);
    let is_on_the_map = api.world[place.location].window().contains(place.cell);
    if is_on_the_map {
        api.world.set_tile(place, tile);
    }
    give(is_on_the_map)
}

impl Pattern {
    /// Each glyph, with its cell when the pattern's corner is at `corner`.
    pub(super) fn glyphs(&self, corner: Cell) -> impl Iterator<Item = (Cell, char)> {
        Rect::sized(corner.x, corner.y, self.width, self.height).cells().zip(self.text.chars())
    }
}

impl Api<'_> {
    /// `width, height, text`.
    pub(super) fn pattern(&mut self, first: usize) -> Result<Pattern> {
        let side = crate::sim::limits::MAP_SIDE.into();
        let (width, height, text) = (
            self.arg(first).count(0, side)?,
            self.arg(first + 1).count(0, side)?,
            self.arg_as_sent(first + 2).cells()?,
        );
        let (cells, glyphs) = ((width * height).unsigned_abs() as usize, text.chars().count());
        if glyphs < cells {
            return Err(self.arg(first + 2).bad(format_args!(
                "{width}×{height} needs {cells} characters, and there are {glyphs}"
            )));
        }
        if glyphs > cells {
            self.remark_on_call(RemarkKind::PatternOverrun);
        }
        Ok(Pattern { width, height, text: text.into(), palette: Palette::new() })
    }

    fn translation(&self, arg: Arg) -> Result<Translation> {
        match *arg.value {
            Value::Function(function) => Ok(Translation::Function(function)),
            _ => self.tile(arg).map(Translation::Tile),
        }
    }

    pub(super) fn palette(&self, index: usize) -> Result<Palette> {
        let arg = self.arg(index);
        let glyphs = self.arg_as_sent(index).value.entries().iter().map(|(glyph, _)| glyph);
        let entry = |(glyph, (_, target)): (&Value, &(Value, Value))| {
            Ok((arg.part(glyph).cell_glyph()?, self.translation(arg.part(target))?))
        };
        glyphs.zip(arg.value.entries()).map(entry).collect()
    }

    pub(super) fn draw(&mut self, pattern: &Pattern, corner: Place) -> Result<()> {
        if let Some(making) = &mut self.host.making
            && self.host.script_state.is_loading
        {
            let location = self.world[corner.location].id.clone();
            let drawing = Drawing { location, corner, pattern: pattern.clone() };
            Arc::make_mut(making).drawings.push(drawing);
        }
        let mut unresolved = Vec::new();
        for (cell, glyph) in pattern.glyphs(corner.cell) {
            let place = corner.location.at(cell);
            match pattern
                .palette
                .get(&glyph)
                .or(self.script_state().default_palette.get(&glyph))
                .copied()
            {
                None if glyph == ' ' => {}
                _ if !self.world[place.location].window().contains(cell) => {
                    self.remark_on_call(RemarkKind::OffMap);
                }
                Some(Translation::Tile(tile)) => self.world.set_tile(place, tile),
                Some(Translation::Function(function)) => unresolved.push((place, Some(function))),
                None => unresolved.push((place, None)),
            }
        }
        for (place, function) in unresolved {
            let (location, floors) = (&self.world[place.location], &self.script_state().floors);
            let is_beside = |floor: &&_| {
                place.cell.neighbours().any(|cell| location.tile(cell) == Some(**floor))
            };
            if let Some(&floor) = floors
                .iter()
                .rfind(is_beside)
                .or(location.default_floor.as_ref())
                .or(floors.first())
            {
                self.world.set_tile(place, floor);
            }
            if let Some(function) = function {
                let outer = self.host.pattern_cell.replace(place.cell);
                let called = self.call_back(function, &[place.cell.x, place.cell.y]);
                self.host.pattern_cell = outer;
                called?;
            }
        }
        Ok(())
    }
}
