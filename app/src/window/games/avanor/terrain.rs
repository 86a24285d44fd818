//! The ground of a location: tiles, doors, stairs, traps and items.

use std::sync::Arc;

use egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, pos2};
use lucide_icons::Icon;
use watchpost_avanor::{
    sim as avanor,
    sim::{FeatureKind, Location, LocationId, Movability, Tile, TileId, World},
};

use super::{
    cells::{area, place_at, square},
    paint::{GLYPH_SCALE, glyph, theme_colour},
};
use crate::window::{
    tools::{Canvas, Layer},
    widgets::Colours,
};

pub const ITEMS: Layer = Layer {
    name: "Items",
    explanation: "The top item of each pile, by the game's own glyph. Doors are + (shut) and / (open), stairs < and >, traps ^.",
    icon: Icon::Package,
    colour: |colours| colours.text,
    starts_on: true,
};

/// Below this many points a cell, tiles are told apart by colour alone.
const TILE_GLYPH_SCALE: f32 = 13.0;

/// The tiles as a texture with a pixel for each cell, so that a whole valley is one quad.
#[derive(Default)]
pub struct Terrain(Option<Painted>);

struct Painted {
    texture: TextureHandle,
    cells: Arc<Vec<TileId>>,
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
    pub fn paint(&mut self, canvas: &Canvas, world: &World) {
        let location = &world[LocationId(canvas.map)];
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        canvas.painter.image(
            self.texture(canvas, world, location),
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
            tile_glyphs(canvas, world, location, visible);
        }
        objects(canvas, location, visible);
    }

    fn texture(&mut self, canvas: &Canvas, world: &World, location: &Location) -> egui::TextureId {
        let dark = canvas.colours.dark;
        self.0.take_if(|old| {
            !(Arc::ptr_eq(&old.cells, &location.tiles)
                && Arc::ptr_eq(&old.tiles, &world.tiles)
                && old.dark == dark)
        });
        let painted = self.0.get_or_insert_with(|| {
            let fills: Vec<_> = world.tiles.iter().map(|tile| fill(tile, canvas.colours)).collect();
            let pixels = location.tiles.iter().map(|tile| fills[usize::from(tile.0)]).collect();
            let image = ColorImage::new([location.width.into(), location.height.into()], pixels);
            let texture =
                canvas.response.ctx.load_texture("terrain", image, TextureOptions::NEAREST);
            Painted {
                texture,
                cells: Arc::clone(&location.tiles),
                tiles: Arc::clone(&world.tiles),
                dark,
            }
        });
        painted.texture.id()
    }
}

fn tile_glyphs(canvas: &Canvas, world: &World, location: &Location, visible: avanor::Rect) {
    let font = egui::FontId::monospace((canvas.scale * 0.62).round());
    let lay_out = |tile: &Tile| {
        let faint = fill(tile, canvas.colours).lerp_to_gamma(
            theme_colour(tile.look.colour, canvas.colours),
            if tile.opaque { 0.2 } else { 0.34 },
        );
        let shown = if tile.look.glyph == '.' { '·' } else { tile.look.glyph };
        canvas.painter.layout_no_wrap(shown.into(), font.clone(), faint)
    };
    let galleys: Vec<_> = world.tiles.iter().map(lay_out).collect();
    canvas.painter.extend(visible.cells().filter_map(|cell| {
        let galley = &galleys[usize::from(location.tile(cell)?.0)];
        Some(egui::Shape::galley(
            square(cell, canvas).center() - galley.size() / 2.0,
            Arc::clone(galley),
            Color32::PLACEHOLDER,
        ))
    }));
}

fn objects(canvas: &Canvas, location: &Location, visible: avanor::Rect) {
    let colours = canvas.colours;
    let readable = canvas.scale >= GLYPH_SCALE;
    for (&cell, feature) in location.features.iter().filter(|(cell, _)| visible.contains(**cell)) {
        let own = theme_colour(feature.look.colour, colours);
        let (colour, backing) = match feature.kind {
            FeatureKind::Door { open: false } => (own, 0.45),
            FeatureKind::Door { open: true } => (own, 0.15),
            FeatureKind::Stairs { .. } | FeatureKind::Teleport { .. } => (colours.accent, 0.4),
            FeatureKind::Trap(_) => (colours.bad, 0.25),
            FeatureKind::Plant { .. } | FeatureKind::Scenery => (own.gamma_multiply(0.8), 0.0),
        };
        if backing > 0.0 {
            let fill =
                colours.panel.lerp_to_gamma(colour, if readable { backing } else { 2.0 * backing });
            canvas.painter.rect_filled(square(cell, canvas), canvas.scale / 8.0, fill);
        }
        if readable {
            glyph(
                canvas,
                cell,
                feature.look.glyph,
                0.8,
                colour.lerp_to_gamma(colours.strong, backing),
            );
        }
    }
    let piles =
        location.piles.iter().filter(|(cell, _)| canvas.shows(&ITEMS) && visible.contains(**cell));
    for (cell, look) in piles.filter_map(|(cell, pile)| Some((*cell, pile.first()?.look))) {
        if readable {
            glyph(canvas, cell, look.glyph, 0.75, theme_colour(look.colour, colours));
        } else {
            canvas.painter.rect_filled(
                square(cell, canvas).shrink(canvas.scale / 4.0),
                0.0,
                theme_colour(look.colour, colours),
            );
        }
    }
}
