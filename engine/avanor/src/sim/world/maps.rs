//! Changes to a world's tiles, locations and the things on their cells.

use std::sync::Arc;

use super::{Touched, World};
use crate::sim::{
    Area, Below, Feature, Generator, Grid, Ground, InvalidState, Item, ItemId, Location,
    LocationId, Place, Runner, Tile, TileId, Timer, item::stow, limits,
};

impl World {
    /// Changes one cell of a location. Nothing happens off the map.
    fn change_cell<R>(
        &mut self,
        place: Place,
        change: impl FnOnce(&mut Location, usize) -> R,
    ) -> Option<R> {
        let location = self.state.locations.get_mut(place.location.index())?;
        let result = change(location, location.index_of(place.cell)?);
        self.note(Touched::Cell(place));
        self.refresh_cell(place);
        Some(result)
    }

    /// Brings what is derived from one cell in step with the state.
    pub(super) fn refresh_cell(&mut self, place: Place) {
        let before = self.ground(place);
        self.grids[place.location.index()].refresh(&self.state, place.location, place.cell);
        for &upper in &self.upper_floors {
            self.grids[upper.index()].refresh(&self.state, upper, place.cell);
        }
        if (before | self.ground(place)).contains(Ground::STAIRS) {
            self.stair_map.take();
        }
    }

    /// Lends a location, for a change to something that no grid is derived from.
    pub(in crate::sim) fn location_mut(&mut self, location: LocationId) -> &mut Location {
        self.note(Touched::Location(location));
        &mut self.state.locations[location.index()]
    }

    /// Nothing happens for a tile that is not defined.
    #[inline]
    pub fn set_tile(&mut self, place: Place, tile: TileId) {
        let location = self.locations.get(place.location.index());
        let is_there = location.and_then(|location| location.tile(place.cell)) == Some(tile);
        if !is_there && usize::from(tile.0) < self.tiles.len() {
            self.change_cell(place, |location, index| {
                Arc::make_mut(&mut location.tiles)[index] = tile;
            });
        }
    }

    /// Covers a location that has just been made, and that nobody stands in. `tiles` has a defined
    /// tile for each of its cells, row by row.
    pub(crate) fn set_every_tile(&mut self, location: LocationId, tiles: Vec<TileId>) {
        debug_assert_eq!(tiles.len(), self[location].tiles.len());
        self.state_mut().locations[location.index()].tiles = Arc::new(tiles);
        self.grids[location.index()] = Grid::new(&self.state, location);
    }

    pub(crate) fn set_feature(&mut self, place: Place, feature: Option<Feature>) {
        self.change_cell(place, |location, _| {
            let features = Arc::make_mut(&mut location.features);
            match feature {
                Some(feature) => features.insert(place.cell, feature),
                None => features.remove(&place.cell),
            }
        });
    }

    pub(crate) fn drop_item(&mut self, place: Place, item: Item) {
        self.change_cell(place, |location, _| {
            stow(Arc::make_mut(&mut location.piles).entry(place.cell).or_default(), item)
        });
    }

    pub(crate) fn take_item(&mut self, place: Place, id: ItemId) -> Option<Item> {
        let taken = self.change_cell(place, |location, _| {
            let index = location.pile(place.cell).iter().position(|item| item.id == id)?;
            let piles = Arc::make_mut(&mut location.piles);
            let item = piles.get_mut(&place.cell)?.remove(index);
            if piles[&place.cell].is_empty() {
                piles.remove(&place.cell);
            }
            Some(item)
        });
        taken.flatten()
    }

    /// Adds a tile, or redefines the one with the same id.
    pub(crate) fn define_tile(&mut self, tile: Tile) -> Result<TileId, InvalidState> {
        let known = self.tiles.iter().position(|it| it.id == tile.id);
        let id = u8::try_from(known.unwrap_or(self.tiles.len()))
            .map_err(|_| InvalidState(format!("there are over {} kinds of tile", limits::TILES)))?;
        if known.is_some_and(|index| self.tiles[index] == tile) {
            return Ok(TileId(id));
        }
        let tiles = Arc::make_mut(&mut self.state_mut().tiles);
        match known {
            Some(index) => {
                tiles[index] = tile;
                self.derive();
            }
            None => tiles.push(tile),
        }
        Ok(TileId(id))
    }

    /// The id for a location's name, which may be used before the location is made, or without it.
    pub(crate) fn name_location(&mut self, id: &str) -> Result<LocationId, InvalidState> {
        if let Some(known) = self.find_location(id) {
            return Ok(known);
        }
        let location = self.state_mut().add_location_name(id)?;
        self.stair_map.take();
        self.grids.resize_with(self.state.locations.len(), Grid::default);
        Ok(location)
    }

    /// Makes a location, filled with one tile.
    pub(crate) fn add_location(
        &mut self,
        id: &str,
        title: &str,
        (width, height): (u16, u16),
        fill: TileId,
    ) -> Result<LocationId, InvalidState> {
        let cells = usize::from(width) * usize::from(height);
        let total = cells + self.grids.iter().map(Grid::cell_count).sum::<usize>();
        let location = self.name_location(id)?;
        let problem = match () {
            () if id.is_empty() => "a location needs an id".to_owned(),
            () if self[location].exists() => format!("there already is a location {id}"),
            () if cells == 0 || width.max(height) > limits::MAP_SIDE => {
                format!("{id} is {width}×{height}; a side must be from 1 to {}", limits::MAP_SIDE)
            }
            () if total > limits::CELLS => format!("the world has over {} cells", limits::CELLS),
            () if usize::from(fill.0) >= self.tiles.len() => {
                format!("{id} uses a tile that is not defined")
            }
            () => {
                let tiles = Arc::new(vec![fill; cells]);
                let made = Location {
                    title: title.into(),
                    width,
                    height,
                    tiles,
                    ..Location::missing(id.into())
                };
                self.state_mut().locations[location.index()] = made;
                self.grids[location.index()] = Grid::new(&self.state, location);
                return Ok(location);
            }
        };
        Err(InvalidState(problem))
    }

    /// Makes a floor above another, with that one's size, and at first nothing but holes.
    pub fn add_upper_floor(
        &mut self,
        id: &str,
        title: &str,
        below: Below,
    ) -> Result<LocationId, InvalidState> {
        let lower = &self[below.location];
        let location = self.add_location(id, title, (lower.width, lower.height), TileId::HOLE)?;
        self.state.locations[location.index()].below = Some(below);
        self.grids[location.index()] = Grid::new(&self.state, location);
        self.upper_floors.push(location);
        Ok(location)
    }

    pub(crate) fn set_default_floor(&mut self, location: LocationId, floor: TileId) {
        self.location_mut(location).default_floor = Some(floor);
    }

    /// Gives the scripted object at `place` its next turn after `wait`, in place of any other.
    pub(crate) fn schedule_object(&mut self, place: Place, wait: i32) {
        self.state_mut().schedule.remove(Runner::Object(place));
        self.state.schedule.add(Runner::Object(place), wait);
    }

    pub(crate) fn set_open_to_wanderers(&mut self, location: LocationId, open: bool) {
        self.location_mut(location).open_to_wanderers = open;
    }

    pub(crate) fn add_area(&mut self, location: LocationId, area: Area) {
        Arc::make_mut(&mut self.location_mut(location).areas).push(area);
    }

    /// A location has one timer; a second replaces the first.
    pub(crate) fn set_timer(&mut self, location: LocationId, timer: Timer) {
        let runner = Runner::Timer(location);
        self.state_mut().schedule.remove(runner);
        self.state.schedule.add(runner, timer.period);
        self.location_mut(location).timer = Some(timer);
    }

    pub(crate) fn add_generator(&mut self, generator: Generator) {
        let index = u32::try_from(self.generators.len()).unwrap_or(u32::MAX);
        self.state.schedule.add(Runner::Generator(index), generator.period);
        self.state_mut().generators.push(generator);
    }
}
