//! A saved location: its cells, its areas, and the floor below it.

use std::{collections::BTreeMap, sync::Arc};

use watchpost_core::name::Name;

use super::{
    layout::Kind,
    node::{ByteSpan, Fit, ObjectId, View},
    parts,
};
use crate::sim::{Below, ItemKind, Location, LocationId, Rect, TileId, Timer, limits};

pub(super) struct SavedArea {
    pub rect: Rect,
    pub owner: Option<ObjectId>,
    pub function: Name,
    /// Only a shop has any.
    pub stock: Option<ItemKind>,
    pub worth: Option<(i32, i32)>,
    pub script_integers: Vec<i64>,
}

pub(super) struct SavedLocation {
    pub id: LocationId,
    pub cells: Cells,
    pub areas: Vec<SavedArea>,
}

/// A cell's tile, and where that is written.
#[derive(Clone, Copy)]
pub(super) struct BareCell {
    pub tile: TileId,
    pub span: ByteSpan,
}

/// Those of a location's window, row by row.
#[derive(Default)]
pub(super) struct Cells {
    pub tiles: Vec<TileId>,
    pub tile_spans: Vec<ByteSpan>,
    /// Each creature, item and feature, after the index of its cell.
    pub contents: Vec<(usize, ObjectId)>,
}

/// Numbers the locations as they are first named, which may be before they are defined, or never.
pub(super) struct Atlas {
    pub locations: Vec<Location>,
    ids: BTreeMap<Name, LocationId>,
    /// Those of the location being read.
    cells: Cells,
    cell_count: usize,
}

impl Default for Atlas {
    fn default() -> Self {
        Self {
            locations: vec![Location::missing(Name::default())],
            ids: [(Name::default(), LocationId::NOWHERE)].into(),
            cells: Cells::default(),
            cell_count: 0,
        }
    }
}

impl Atlas {
    pub(crate) fn id_of(&mut self, name: View) -> Fit<LocationId> {
        let text = name.text()?;
        if let Some(&id) = self.ids.get(&text) {
            return Ok(id);
        }
        let number = Some(self.locations.len()).filter(|&count| count <= limits::LOCATIONS);
        let too_many = || name.misfit(format_args!("makes over {} locations", limits::LOCATIONS));
        let id = LocationId(number.and_then(|count| count.try_into().ok()).ok_or_else(too_many)?);
        self.ids.insert(text.clone(), id);
        self.locations.push(Location::missing(text));
        Ok(id)
    }

    pub(crate) fn has_room_for_a_cell(&self) -> bool {
        self.cell_count < limits::CELLS
    }

    pub(crate) fn add_bare_cell(&mut self, cell: BareCell) {
        self.cell_count += 1;
        self.cells.tiles.push(cell.tile);
        self.cells.tile_spans.push(cell.span);
    }

    /// Gives the cell back if there is nothing on it.
    pub(crate) fn add_cell(&mut self, cell: View) -> Fit<Option<BareCell>> {
        if !self.has_room_for_a_cell() {
            return Err(cell.misfit(format_args!("makes over {} cells", limits::CELLS)));
        }
        let index = self.cells.tiles.len();
        let tile = cell.get("tile")?;
        let bare = BareCell { tile: TileId(tile.number()?), span: tile.span() };
        self.add_bare_cell(bare);
        let contents = (cell.get("creature")?.shared()?.into_iter())
            .chain(parts::pointers(cell.get("items")?)?)
            .chain(cell.get("special")?.shared()?);
        let before = self.cells.contents.len();
        self.cells.contents.extend(contents.map(|id| (index, id)));
        Ok((self.cells.contents.len() == before).then_some(bare))
    }

    /// Its cells are those that were added since the last location.
    pub(crate) fn add_location(&mut self, saved: View) -> Fit<SavedLocation> {
        let name = saved.get("id")?;
        let map = saved.get("map")?;
        let window = window(map)?;
        let mut cells = std::mem::take(&mut self.cells);
        let count = cells.tiles.len();
        let (width, height) = (window.width(), window.height());
        if i64::try_from(count) != Ok(i64::from(width) * i64::from(height)) || count == 0 {
            return Err(map.misfit(format_args!("is {width} by {height} but has {count} cells")));
        }
        let id = self.id_of(name)?;
        if self.locations[id.index()].exists() || id == LocationId::NOWHERE {
            return Err(name.misfit(format_args!("`{}` is empty or used twice", name.text()?)));
        }
        let period = saved.int("turn_length")?;
        let timer = parts::function(saved.get("timer_function")?)?;
        let mut location = Location {
            id: name.text()?,
            title: saved.get("full_name")?.text()?,
            width: map.int("width")?,
            height: map.int("height")?,
            open_to_wanderers: saved.get("open_to_wanderers")?.truth()?,
            tiles: std::mem::take(&mut cells.tiles).into(),
            timer: timer.map(|function| Timer { function, period }),
            ..Location::default()
        };
        if let Some(floor) = saved.find("floor")? {
            location.default_floor = Some(TileId(floor.number()?)).filter(|&id| id != TileId::HOLE);
            self.lay_window(&mut location, saved, window)?;
            self.read_explored(&mut location, map.get("seen")?)?;
        }
        self.locations[id.index()] = location;
        let places = saved.each_field()?.filter(|field| field.shape.holds() == Some(Kind::Place));
        let places = places.filter_map(|place| place.owned().transpose());
        Ok(SavedLocation {
            id,
            cells,
            areas: places.map(|place| area(place?)).collect::<Fit<_>>()?,
        })
    }

    /// Counts memory that the file does not spell out against the limit on cells.
    fn reserve(&mut self, cells: usize, cause: View) -> Fit<()> {
        self.cell_count = self.cell_count.saturating_add(cells);
        if self.has_room_for_a_cell() {
            return Ok(());
        }
        Err(cause.misfit(format_args!("makes over {} cells", limits::CELLS)))
    }

    /// An upper floor saves only the cells of its window. All around them are holes.
    fn lay_window(&mut self, location: &mut Location, saved: View, window: Rect) -> Fit<()> {
        let map = saved.get("map")?;
        let below = self.id_of(saved.get("below")?)?;
        if below == LocationId::NOWHERE && window == location.bounds() {
            return Ok(());
        }
        if below == LocationId::NOWHERE || window.intersection(location.bounds()) != window {
            return Err(map.misfit("should hold all its cells, or a part of them above a floor"));
        }
        if (saved.int("origin_x")?, saved.int("origin_y")?) != (window.left, window.top) {
            return Err(map.misfit("should hold cells from its location's origin"));
        }
        let area = usize::from(location.width) * usize::from(location.height);
        self.reserve(area - location.tiles.len(), map)?;
        let mut tiles = vec![TileId::HOLE; area];
        let indices = window.cells().filter_map(|cell| location.index_of(cell));
        indices.zip(location.tiles.iter()).for_each(|(index, &tile)| tiles[index] = tile);
        location.tiles = tiles.into();
        location.below = Some(Below { location: below, window });
        Ok(())
    }

    fn read_explored(&mut self, location: &mut Location, records: View) -> Fit<()> {
        const SEEN: u8 = 1;
        let words = location.tiles.len().div_ceil(64);
        for record in records.list()? {
            let bytes = record.get("value")?.bytes()?;
            let cells = location.window().cells();
            let indices: Vec<_> = cells.filter_map(|cell| location.index_of(cell)).collect();
            if bytes.len() != indices.len() {
                let (found, wanted) = (bytes.len(), indices.len());
                return Err(record.misfit(format_args!("record has {found} cells of {wanted}")));
            }
            self.reserve(words * 8, record)?;
            let mut seen = vec![0; words];
            for (index, byte) in indices.into_iter().zip(bytes) {
                seen[index / 64] |= u64::from(byte & SEEN) << (index % 64);
            }
            Arc::make_mut(&mut location.explored).insert(record.get("key")?.text()?, seen);
        }
        Ok(())
    }
}

/// The cells that a map holds.
fn window(map: View) -> Fit<Rect> {
    let side = |name| map.int::<u16>(name).map(i32::from);
    Ok(match map.find("window_x")? {
        Some(_) => Rect::sized(
            side("window_x")?,
            side("window_y")?,
            side("window_width")?,
            side("window_height")?,
        ),
        None => Rect::sized(0, 0, side("width")?, side("height")?),
    })
}

fn area((_, saved): (&str, View)) -> Fit<SavedArea> {
    let stock = saved.find("item_kinds")?.map(View::bits).transpose()?;
    let worth = match saved.find("least_worth")? {
        Some(least) => Some((least.number()?, saved.int("most_worth")?)),
        None => None,
    };
    Ok(SavedArea {
        rect: parts::rect(saved.get("area")?)?,
        owner: saved.get("owner")?.shared()?,
        function: saved.get("event_function")?.text()?,
        stock: stock.map(ItemKind::from_bits_retain),
        worth,
        script_integers: parts::integers(saved.get("script_integers")?)?,
    })
}
