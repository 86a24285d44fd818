//! Finding a cell of a drawn pattern in the scripts' strings, and changing its character.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use watchpost_core::{
    explanation::Phrase,
    lua::syntax::{Letter, Node},
    name::Name,
    say,
};

use super::{
    rewrite::{Built, Effect, Rewrite, Site},
    script_file::{ScriptFile, TextEdit},
};
use crate::{
    lua::{Drawing, Translation},
    sim::{Place, TileId},
};

/// Like patterns are told apart by trying each, up to this many.
pub(super) const MOST_COPIES: usize = 6;

/// Finds where each of `rows` starts, if they follow one another from `start` with only blanks between.
fn rows_from(letters: &[Letter], start: usize, rows: &[&[u8]]) -> Option<Vec<usize>> {
    let spells = |at: usize, row: &[u8]| {
        letters
            .get(at..at + row.len())
            .is_some_and(|own| own.iter().map(|letter| &letter.byte).eq(row))
    };
    let mut starts = Vec::new();
    let mut at = start;
    for row in rows {
        while !spells(at, row) {
            if starts.is_empty() || !letters.get(at)?.byte.is_ascii_whitespace() {
                return None;
            }
            at += 1;
        }
        starts.push(at);
        at += row.len();
    }
    Some(starts)
}

impl ScriptFile<'_> {
    /// Gives the edits that put new characters at these indices, for each copy of `rows` among its
    /// strings.
    fn redraw(self, rows: &[&[u8]], changes: &[(usize, char)]) -> Vec<Vec<TextEdit>> {
        let letters: Vec<_> = self.tree.nodes().flat_map(Node::letters).collect();
        let width = rows.first().map_or(1, |row| row.len());
        let edits = |starts: Vec<usize>| {
            let edit = |&(index, glyph): &(usize, char)| {
                self.edit(
                    letters[starts[index / width] + index % width].span.clone(),
                    glyph.to_string(),
                )
            };
            changes.iter().map(edit).collect()
        };
        (0..letters.len()).filter_map(|start| rows_from(&letters, start, rows)).map(edits).collect()
    }
}

impl<'a> Site<'a> {
    /// The last one to give the cell its ground, or else the last that has a blank for it.
    pub(crate) fn drawing_at(&self, place: Place) -> Option<&'a Drawing> {
        let covering =
            || self.built.drawings().iter().filter(|drawing| drawing.index_of(place).is_some());
        covering()
            .rfind(|drawing| drawing.glyph_at(place) != Some(' '))
            .or_else(|| covering().next_back())
    }

    fn room_number(&self, drawing: &Drawing) -> Option<usize> {
        self.scripts.rooms.iter().position(|room| room.pattern == drawing.pattern)
    }

    /// Whether the cell is the same under every seed, and so in the game.
    pub(crate) fn is_fixed(&self, place: Place) -> bool {
        let (map, other) = (&self.world()[place.location], self.other.run.world());
        let is_drawn = |drawing: &Drawing| {
            let is_same = |again: &Drawing| {
                (&again.location, again.rect()) == (&drawing.location, drawing.rect())
            };
            drawing.glyph_at(place) != Some(' ')
                && self.room_number(drawing).is_none()
                && self.other.drawings().iter().any(is_same)
        };
        self.drawing_at(place).is_some_and(is_drawn)
            || other.find_location(&map.id).is_some_and(|same| other[same].tiles == map.tiles)
    }

    /// A cell by its place on the map if that is fixed, and otherwise by its place in its pattern.
    pub(crate) fn name_cell(&self, place: Place) -> Phrase {
        match self.drawing_at(place).filter(|_| !self.is_fixed(place)) {
            Some(drawing) => {
                let corner = drawing.corner.cell;
                let owner = if self.room_number(drawing).is_some() { "room" } else { "pattern" };
                say![
                    "row ",
                    place.cell.y - corner.y + 1,
                    ", column ",
                    place.cell.x - corner.x + 1,
                    " of its ",
                    owner
                ]
            }
            None => say![place],
        }
    }

    pub(crate) fn translation(&self, drawing: &Drawing, glyph: char) -> Option<Translation> {
        drawing.pattern.palette.get(&glyph).or(self.scripts.default_palette.get(&glyph)).copied()
    }

    /// A character that draws a tile which suits, preferring those beside `place`.
    pub(crate) fn glyph_for(
        &self,
        drawing: &Drawing,
        place: Place,
        suits: impl Fn(TileId) -> bool,
    ) -> Option<char> {
        let beside =
            place.cell.neighbours().filter_map(|cell| drawing.glyph_at(place.location.at(cell)));
        let known =
            drawing.pattern.palette.keys().chain(self.scripts.default_palette.keys()).copied();
        beside.chain(drawing.pattern.text.chars()).chain(known).find(|&glyph| {
            matches!(self.translation(drawing, glyph), Some(Translation::Tile(tile)) if suits(tile))
                && glyph.is_ascii_graphic()
                && !"\\\"']".contains(glyph)
        })
    }

    /// Changes cells of one drawing in the strings that spell it.
    pub(crate) fn redraw(
        &self,
        summary: &Phrase,
        drawing: &Drawing,
        cells: &[(Place, char)],
    ) -> Vec<Rewrite> {
        let changes: BTreeMap<_, _> = cells
            .iter()
            .filter_map(|&(place, glyph)| Some((drawing.index_of(place)?, glyph)))
            .collect();
        let changes: Vec<_> = changes.into_iter().collect();
        // A pattern has a character for each byte.
        let text: Vec<_> =
            drawing.pattern.text.chars().filter_map(|glyph| u8::try_from(glyph).ok()).collect();
        let [width, height] = [drawing.pattern.width, drawing.pattern.height]
            .map(|side| side.unsigned_abs() as usize);
        let (Some(&(first, _)), Some(&(last, _))) = (changes.first(), changes.last()) else {
            return Vec::new();
        };
        let rows: Vec<_> = text.chunks(width).take(height).collect();
        // The other rows may be made by code, or kept in variables.
        let spans = [0..rows.len(), first / width..last / width + 1];
        let copies = |span: Range<usize>| {
            let shifted: Vec<_> =
                changes.iter().map(|&(index, glyph)| (index - span.start * width, glyph)).collect();
            let rows = rows.get(span)?;
            let found: Vec<_> =
                self.files.all().flat_map(|file| file.redraw(rows, &shifted)).collect();
            (!found.is_empty()).then_some(found)
        };
        let mut ways = spans.into_iter().find_map(copies).unwrap_or_default();
        if ways.len() > 1 {
            ways.sort_by_cached_key(|edits| self.distance_from_name(&edits[0], &drawing.location));
        }
        ways.truncate(MOST_COPIES);
        let mut rewrites = Rewrite::each(summary, &self.effect_on_pattern(drawing, changes), ways);
        let drawings = self.built.drawings().iter();
        let uses = drawings.filter(|other| other.pattern.text == drawing.pattern.text).count();
        if uses > 1 && self.room_number(drawing).is_none() {
            for rewrite in &mut rewrites {
                rewrite.shared_pattern = Some((rewrite.edits[0].clone(), drawing.location.clone()));
            }
        }
        rewrites
    }

    /// A location's pattern tends to follow its name.
    pub(crate) fn distance_from_name(&self, edit: &TextEdit, location: &Name) -> usize {
        let nodes = self.files.get(&edit.file).into_iter().flat_map(|file| file.tree.nodes());
        nodes
            .filter(|node| node.string().as_ref() == Some(location))
            .filter_map(|name| edit.splice.range.start.checked_sub(name.span().start))
            .min()
            .unwrap_or(usize::MAX)
    }

    fn effect_on_pattern(&self, drawing: &Drawing, changes: Vec<(usize, char)>) -> Effect {
        let (room, location, size) =
            (self.room_number(drawing), drawing.location.clone(), drawing.pattern.text.len());
        Arc::new(move |built: Built| {
            let is_changed = |text: &Name| {
                text.len().abs_diff(size) <= changes.len()
                    && changes.iter().all(|&(index, glyph)| text.chars().nth(index) == Some(glyph))
            };
            match room.zip(built.run.script_state()) {
                Some((room, scripts)) => {
                    scripts.rooms.get(room).is_some_and(|room| is_changed(&room.pattern.text))
                }
                None => built
                    .drawings()
                    .iter()
                    .any(|drawn| drawn.location == location && is_changed(&drawn.pattern.text)),
            }
        })
    }
}
