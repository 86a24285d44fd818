//! The ground of a location: tiles, doors, stairs, traps and items, and the floor below its holes.

use std::sync::Arc;

use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, pos2};
use lucide_icons::Icon;
use watchpost_avanor::{
    sim as avanor,
    sim::{Cell, FeatureKind, LocationId, Movability, Tile, TileId, World},
};

use super::{
    cells::{area, place_at, square},
    paint::{GLYPH_SCALE, dimmed, glyph, theme_colour},
};
use crate::window::{
    tools::{Canvas, Layer},
    widgets::Colours,
};

pub(super) const ITEMS: Layer = Layer {
    name: "Items",
    explanation: "The top item of each pile, by the game's own glyph. Doors are + (shut) and / (open), stairs < and >, traps ^.",
    icon: Icon::Package,
    colour: |colours| colours.text,
    starts_on: true,
};

/// Below this many points a cell, tiles are told apart by colour alone.
const TILE_GLYPH_SCALE: f32 = 13.0;

/// A tile's glyph is texture, so it is kept fainter than anything that stands on it.
const TILE_GLYPH_CONTRAST: f32 = 2.0;

/// The tiles as a texture with a pixel for each cell, so that a whole valley is one quad.
#[derive(Default)]
pub(super) struct Terrain(Option<Painted>);

struct Painted {
    texture: TextureHandle,
    /// These are the tiles of the location, and of each floor below it.
    cells: Vec<Arc<Vec<TileId>>>,
    tiles: Arc<Vec<Tile>>,
    dark: bool,
}

/// The harder a tile is to pass, the more of its colour it shows.
fn fill(tile: &Tile, colours: Colours) -> Color32 {
    let strength = match tile.movability {
        _ if tile.opaque => 0.42,
        movability if movability >= Movability::WALL => 0.3,
        _ if !tile.is_walkable() => 0.36,
        _ if tile.look.glyph == '.' => 0.1,
        _ => 0.14,
    };
    colours.panel.lerp_to_gamma(
        theme_colour(tile.look.colour, colours),
        if colours.dark { strength } else { strength * 1.3 },
    )
}

impl Terrain {
    pub(super) fn paint(&mut self, canvas: &Canvas, world: &World) {
        let here = LocationId(canvas.map);
        let location = &world[here];
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        canvas.painter.image(
            self.texture(canvas, world, here),
            canvas.rect_to_screen(area(location.bounds())),
            whole,
            Color32::WHITE,
        );

        let [from, to] = [canvas.visible().min, canvas.visible().max]
            .map(|corner| place_at(corner, canvas).cell);
        let to = to.offset((1, 1));
        let visible = avanor::Rect { left: from.x, top: from.y, right: to.x, bottom: to.y }
            .intersection(location.bounds());
        if canvas.scale >= TILE_GLYPH_SCALE {
            tile_glyphs(canvas, world, here, visible);
        }
        for floor in floors(world, here).into_iter().rev() {
            objects(canvas, world, floor, visible);
        }
    }

    fn texture(&mut self, canvas: &Canvas, world: &World, here: LocationId) -> egui::TextureId {
        let colours = canvas.colours;
        let cells: Vec<_> =
            floors(world, here).into_iter().map(|floor| Arc::clone(&world[floor].tiles)).collect();
        self.0.take_if(|old| {
            !(old.cells.iter().map(Arc::as_ptr).eq(cells.iter().map(Arc::as_ptr))
                && Arc::ptr_eq(&old.tiles, &world.tiles)
                && old.dark == colours.dark)
        });
        let painted = self.0.get_or_insert_with(|| {
            let image = image(world, here, colours);
            let texture =
                canvas.response.ctx.load_texture("terrain", image, TextureOptions::NEAREST);
            Painted { texture, cells, tiles: Arc::clone(&world.tiles), dark: colours.dark }
        });
        painted.texture.id()
    }
}

/// A location, and those that may show through its holes.
fn floors(world: &World, top: LocationId) -> Vec<LocationId> {
    let mut floors = vec![top];
    while let Some(below) = world[floors[floors.len() - 1]].below
        && !floors.contains(&below.location)
    {
        floors.push(below.location);
    }
    floors
}

/// How each tile looks on the floor in view, and through a hole in it.
struct TileLooks<T>(Vec<[T; 2]>);

impl<T> TileLooks<T> {
    fn new(
        world: &World,
        colours: Colours,
        colour: impl Fn(&Tile) -> Color32,
        look: impl Fn(&Tile, Color32) -> T,
    ) -> Self {
        let both =
            |tile| [colour(tile), dimmed(colour(tile), colours)].map(|colour| look(tile, colour));
        Self(world.tiles.iter().map(both).collect())
    }

    fn at(&self, world: &World, here: LocationId, cell: Cell) -> Option<&T> {
        let floor = world.floor_shown(here.at(cell));
        Some(&self.0[usize::from(world[floor].tile(cell)?.0)][usize::from(floor != here)])
    }
}

fn image(world: &World, here: LocationId, colours: Colours) -> ColorImage {
    let location = &world[here];
    let fills = TileLooks::new(world, colours, |tile| fill(tile, colours), |_, colour| colour);
    let row = |y| (0..location.width).map(move |x| Cell::new(x.into(), i32::from(y)));
    let cells = (0..location.height).flat_map(row);
    let pixels =
        cells.map(|cell| *fills.at(world, here, cell).unwrap_or(&colours.backdrop)).collect();
    ColorImage::new([location.width.into(), location.height.into()], pixels)
}

fn tile_glyphs(canvas: &Canvas, world: &World, here: LocationId, visible: avanor::Rect) {
    let colours = canvas.colours;
    let font = egui::FontId::monospace((canvas.scale * 0.62).round());
    let faint = |tile: &Tile| {
        let ground = fill(tile, colours);
        let faint = ground.lerp_to_gamma(
            theme_colour(tile.look.colour, colours),
            if tile.opaque { 0.2 } else { 0.34 },
        );
        colours.with_contrast(faint, ground, TILE_GLYPH_CONTRAST)
    };
    let galleys = TileLooks::new(world, colours, faint, |tile, colour| {
        let shown = if tile.look.glyph == '.' { '·' } else { tile.look.glyph };
        canvas.painter.layout_no_wrap(shown.into(), font.clone(), colour)
    });
    canvas.painter.extend(visible.cells().filter_map(|cell| {
        let galley = galleys.at(world, here, cell)?;
        Some(egui::Shape::galley(
            square(cell, canvas).center() - galley.size() / 2.0,
            Arc::clone(galley),
            Color32::PLACEHOLDER,
        ))
    }));
}

/// The doors, stairs and items of `floor` that can be seen from the location in view.
fn objects(canvas: &Canvas, world: &World, floor: LocationId, visible: avanor::Rect) {
    let colours = canvas.colours;
    let readable = canvas.scale >= GLYPH_SCALE;
    let here = LocationId(canvas.map);
    let is_seen = |cell: Cell| {
        visible.contains(cell) && [here, world.floor_shown(here.at(cell))].contains(&floor)
    };
    let shade = |colour| if floor == here { colour } else { dimmed(colour, colours) };
    let ground =
        |cell| world.tile(floor.at(cell)).map_or(colours.panel, |tile| fill(tile, colours));
    for (&cell, feature) in world[floor].features.iter().filter(|(cell, _)| is_seen(**cell)) {
        let own = theme_colour(feature.look.colour, colours);
        let (colour, backing) = match feature.kind {
            FeatureKind::Door { open: false } => (own, 0.45),
            FeatureKind::Door { open: true } => (own, 0.15),
            FeatureKind::Stairs { .. } | FeatureKind::Teleport { .. } => (colours.accent, 0.4),
            FeatureKind::Trap(_) => (colours.bad, 0.25),
            FeatureKind::Plant { .. } | FeatureKind::Scenery => (own, 0.0),
        };
        let mut behind = ground(cell);
        if backing > 0.0 {
            behind =
                colours.panel.lerp_to_gamma(colour, if readable { backing } else { 2.0 * backing });
            canvas.painter.rect_filled(square(cell, canvas), canvas.scale / 8.0, shade(behind));
        }
        if readable {
            glyph(canvas, cell, feature.look.glyph, 0.8, shade(colours.readable(colour, behind)));
        }
    }
    let piles =
        world[floor].piles.iter().filter(|(cell, _)| canvas.shows(&ITEMS) && is_seen(**cell));
    for (cell, look) in piles.filter_map(|(cell, pile)| Some((*cell, pile.first()?.look))) {
        let colour = theme_colour(look.colour, colours);
        if readable {
            glyph(canvas, cell, look.glyph, 0.75, shade(colours.readable(colour, ground(cell))));
        } else {
            canvas.painter.rect_filled(
                square(cell, canvas).shrink(canvas.scale / 4.0),
                0.0,
                shade(colour),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use watchpost_avanor::{AvanorSimulation, lua::Sources};

    use super::*;

    #[test]
    fn the_floor_below_shows_dimmed_through_a_hole() {
        let init = "
            DefineTile('NOTHING', 'nothing', ' ', 0, Movability.UNKNOWN, Visibility.UNKNOWN)
            DefineTile('GRASS', 'grass', '.', 2, Movability.NORMAL, Visibility.NORMAL)
            CreateLocation('LAWN', 'lawn', 'lawn', XLocation.CAVE, { wall = XTileType.GRASS, floor = XTileType.GRASS, width = 8, height = 8 })";
        let mut run =
            AvanorSimulation::build(&Sources::from_texts(&[("init.lua", init)]), None, 1).unwrap();
        let world = run.world_mut();
        let lawn = world.find_location("LAWN").unwrap();
        let below = avanor::Below { location: lawn, window: avanor::Rect::sized(0, 0, 4, 4) };
        let roof = world.add_upper_floor("ROOF", "roof", below).unwrap();
        world.set_tile(roof.at(Cell::new(1, 0)), TileId(1));
        let grass = fill(&world.tiles[1], Colours::DARK);
        let through = dimmed(grass, Colours::DARK);
        assert_ne!(grass, through);
        assert_eq!(image(world, roof, Colours::DARK).pixels[..3], [through, grass, through]);
    }
}
