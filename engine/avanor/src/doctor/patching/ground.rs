//! Rewrites of the map: doors, walls, and the marks that creatures start on.

use std::sync::Arc;

use watchpost_core::{explanation::Phrase, lua::syntax::Kind, say};

use super::rewrite::{Built, Effect, GENERATED, Rewrite, Rewrites, Site};
use crate::{
    doctor::{remedy::clear_place_near, way::Obstacle},
    lua::{Drawing, Translation},
    sim::{Creature, Ground, Place, Tile, TileId},
};

const NOT_WRITTEN: &str = "its pattern is not written out in the scripts";
/// More than these are a flaw of the whole map, and no slip.
const MOST_DEAD_ENDS: usize = 24;

fn or_not_written(rewrites: Vec<Rewrite>) -> Rewrites {
    if rewrites.is_empty() { Err(NOT_WRITTEN) } else { Ok(rewrites) }
}

impl Site<'_> {
    fn is_walkable(&self, tile: TileId) -> bool {
        self.world().tiles.get(usize::from(tile.0)).is_some_and(Tile::is_walkable)
    }

    fn calls_a_function(&self, drawing: &Drawing, place: Place) -> bool {
        let translation =
            drawing.glyph_at(place).and_then(|glyph| self.translation(drawing, glyph));
        matches!(translation, Some(Translation::Function(_)))
    }

    /// The character whose function is `Door(x, y, true)`, if the drawing has the use of one.
    fn open_door_glyph(&self, drawing: &Drawing) -> Option<char> {
        self.files.all_calls().filter(|call| call.function == "Door").find_map(|call| {
            call.arguments.get(2).filter(|open| open.kind() == Kind::True)?;
            // The function is in a table of translations, or is given to `AddTranslation`.
            let function = call.node.function()?;
            let key = function.assigned_to().or_else(|| function.passed_to()?.argument(0))?;
            let key = key.string().or_else(|| key.name().map(Into::into))?;
            let glyph = key.parse().ok()?;
            matches!(self.translation(drawing, glyph)?, Translation::Function(_)).then_some(glyph)
        })
    }

    /// What to put for a shut door, and the verb for that.
    fn doorway(&self, drawing: &Drawing, place: Place) -> Option<(char, &'static str)> {
        let floor = || self.glyph_for(drawing, place, |tile| self.is_walkable(tile));
        let open = self.open_door_glyph(drawing).map(|glyph| (glyph, "open"));
        open.or_else(|| Some((floor()?, "take out")))
    }

    pub(crate) fn open_door(&self, place: Place) -> Rewrites {
        if let Some(drawing) =
            self.drawing_at(place).filter(|drawing| self.calls_a_function(drawing, place))
        {
            let (glyph, verb) = self.doorway(drawing, place).ok_or(NOT_WRITTEN)?;
            let summary = say![verb, " the door at ", self.name_cell(place)];
            return or_not_written(self.redraw(&summary, drawing, &[(place, glyph)]));
        }
        let line =
            self.world().feature(place).and_then(|door| door.origin.as_ref()).ok_or(GENERATED)?;
        let mut calls = self.files.calls_on(line);
        calls.retain(|call| call.function == "Door");
        if calls.is_empty() || !self.is_fixed(place) {
            return Err(GENERATED);
        }
        let ways = calls.iter().filter_map(|call| match call.arguments.get(2) {
            Some(&open) => Some(vec![call.file.replace(open, "true")]),
            None => Some(vec![call.add_arguments("true")?]),
        });
        let effect: Effect = Arc::new(move |built: Built| {
            let world = built.run.world();
            world.has_place(place) && !world.ground(place).contains(Ground::SHUT_DOOR)
        });
        Ok(Rewrite::each(&say!["open the door at ", place], &effect, ways))
    }

    pub(crate) fn dig(&self, place: Place, floor: TileId) -> Rewrites {
        let drawing = self.drawing_at(place).ok_or(GENERATED)?;
        let is_hole = self.world()[place.location].seen_through(place.cell).is_some();
        if drawing.glyph_at(place) == Some(' ') && !is_hole {
            return Err(GENERATED);
        }
        let glyph = self
            .glyph_for(drawing, place, |tile| tile == floor)
            .or_else(|| self.glyph_for(drawing, place, |tile| self.is_walkable(tile)))
            .ok_or(NOT_WRITTEN)?;
        let old =
            self.world().tile(place).filter(|_| !is_hole).map_or("hole".to_owned(), Tile::name);
        let summary = say!["make a way through the ", old, " at ", self.name_cell(place)];
        or_not_written(self.redraw(&summary, drawing, &[(place, glyph)]))
    }

    /// Swaps the character that makes a creature with the plain ground at `to`, or nearest to it.
    pub(crate) fn move_marker(&self, who: &Phrase, from: Place, to: Place) -> Vec<Rewrite> {
        let swap = || {
            let drawing =
                self.drawing_at(from).filter(|drawing| self.calls_a_function(drawing, from))?;
            let is_plain = |place| {
                let translation =
                    drawing.glyph_at(place).and_then(|glyph| self.translation(drawing, glyph));
                matches!(translation, Some(Translation::Tile(_)))
                    && place.cell.steps_to(to.cell) <= 1
            };
            let to = clear_place_near(self.world(), to, is_plain)?;
            let glyphs = [(from, drawing.glyph_at(to)?), (to, drawing.glyph_at(from)?)];
            let summary = say!["start ", who.clone(), " at ", self.name_cell(to)];
            glyphs
                .iter()
                .all(|(_, glyph)| glyph.is_ascii())
                .then(|| self.redraw(&summary, drawing, &glyphs))
        };
        swap().unwrap_or_default()
    }

    /// Does away with every cell of a spawn rectangle that the guard could not step out of.
    pub(crate) fn remove_dead_ends(&self, guard: &Creature) -> Rewrites {
        let world = self.world();
        let spawn = guard.nature.spawn.as_ref().ok_or(GENERATED)?;
        let location = spawn.place.location;
        let obstacle = |place| {
            Obstacle::at(world, guard, place)
                .filter(|found| !matches!(found, Obstacle::Creature(..)))
        };
        let beside = |place: Place| place.cell.neighbours().map(move |cell| location.at(cell));
        let is_dead_end = |&place: &Place| {
            obstacle(place).is_none()
                && !world.ground(place).contains(Ground::FEATURE)
                && beside(place)
                    .all(|next| obstacle(next).is_some() || !guard.mind.post.contains(next))
        };
        let cells =
            spawn.rect.intersection(world[location].bounds()).cells().map(|cell| location.at(cell));
        let dead_ends: Vec<_> = cells.filter(is_dead_end).take(MOST_DEAD_ENDS).collect();
        let mend = |&place: &Place| {
            let is_door = |&next: &Place| {
                guard.mind.post.contains(next) && matches!(obstacle(next), Some(Obstacle::Door(_)))
            };
            if let Some(door) = beside(place).find(is_door) {
                return self.open_door(door).ok();
            }
            let drawing =
                self.drawing_at(place).filter(|drawing| !self.calls_a_function(drawing, place))?;
            // A cell that joins two others may be somebody's only way.
            if beside(place)
                .filter(|&next| !matches!(obstacle(next), Some(Obstacle::Terrain(_))))
                .count()
                > 1
            {
                return None;
            }
            let wall = self.glyph_for(drawing, place, |tile| !self.is_walkable(tile))?;
            let summary = say!["fill in the dead end at ", self.name_cell(place)];
            or_not_written(self.redraw(&summary, drawing, &[(place, wall)])).ok()
        };
        let mut mended: Vec<_> = dead_ends.iter().filter_map(mend).collect();
        mended.dedup_by(|a, b| a[0].edits == b[0].edits);
        if mended.is_empty() { Err(GENERATED) } else { Ok(Rewrite::together(&mended)) }
    }
}
