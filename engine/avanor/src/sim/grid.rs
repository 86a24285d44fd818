//! A location's cells as sight and path search need them: one byte each, derived from the state.

use super::{
    Cell, FeatureKind, LocationId, Movability, Rect, Rules, State, Switch, Tile,
    path::{LazyRegions, Regions},
};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Ground: u8 {
        const UNWALKABLE = 1;
        const SHUT_DOOR = 1 << 1;
        const OCCUPIED = 1 << 2;
        const BLOCKS_SIGHT = 1 << 3;
        const BLOCKS_MISSILES = 1 << 4;
        const ITEMS = 1 << 5;
        const STAIRS = 1 << 6;
        /// Any special object, stairs and doors among them.
        const FEATURE = 1 << 7;
    }
}

impl Ground {
    pub(crate) const OBSTRUCTED: Self =
        Self::UNWALKABLE.union(Self::SHUT_DOOR).union(Self::OCCUPIED);
    const OFF_MAP: Self = Self::UNWALKABLE.union(Self::BLOCKS_SIGHT).union(Self::BLOCKS_MISSILES);

    fn of_tile(tile: &Tile, rules: Rules) -> Self {
        let opaque = if rules.has(Switch::SeeThroughFences) {
            tile.opaque
        } else {
            tile.movability == Movability::WALL
        };
        let opaque = opaque || tile.is_cover && rules.has(Switch::CoverBlocksSight);
        let mut ground = Self::empty();
        ground.set(Self::UNWALKABLE, !tile.is_walkable());
        ground.set(Self::BLOCKS_SIGHT, opaque);
        ground.set(Self::BLOCKS_MISSILES, tile.movability >= Movability::WALL);
        ground
    }

    fn of_feature(kind: &FeatureKind) -> Self {
        Self::FEATURE
            | match kind {
                FeatureKind::Door { open: false } => {
                    Self::SHUT_DOOR | Self::BLOCKS_SIGHT | Self::BLOCKS_MISSILES
                }
                FeatureKind::Stairs { .. } => Self::STAIRS,
                _ => Self::empty(),
            }
    }
}

/// What sight and path search need to know of each cell of a location.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    width: u32,
    height: u32,
    /// The bits of each cell's [`Ground`], then padding for [`Self::find_in`].
    ground: Vec<u8>,
    /// The slot of the creature on each occupied cell.
    occupants: Vec<u16>,
    /// These are row by row, which is the order in which the game tries them.
    stairs: Vec<Cell>,
    /// No hot tile here reaches further than this.
    pub(super) hazard_reach: Option<u8>,
    /// One is for those who open doors, and one for those who do not.
    regions: [LazyRegions; 2],
}

/// How many cells of a row are tested at once.
const CELLS_AT_ONCE: usize = 16;

impl Grid {
    /// Makes a grid with no creatures on it. Every tile id must be an index into `tiles`.
    pub(super) fn new(state: &State, id: LocationId) -> Self {
        let (location, tiles, rules) = (&state.locations[id.index()], &state.tiles, state.rules);
        let by_tile: Vec<_> =
            tiles.iter().map(|tile| Ground::of_tile(tile, rules).bits()).collect();
        let mut grid = Self {
            width: location.width.into(),
            height: location.height.into(),
            ground: location
                .tiles
                .iter()
                .map(|tile| by_tile[usize::from(tile.0)])
                .chain([0; CELLS_AT_ONCE])
                .collect(),
            occupants: vec![0; location.tiles.len()],
            stairs: Vec::new(),
            hazard_reach: None,
            regions: Default::default(),
        };
        for &cell in location.features.keys().chain(location.piles.keys()) {
            grid.refresh(state, id, cell);
        }
        if location.below.is_some() {
            location.bounds().cells().for_each(|cell| grid.refresh(state, id, cell));
        }
        let hot = (0..)
            .zip(tiles.iter())
            .filter_map(|(id, tile)| Some((id, tile.hazard.as_ref()?.reach)));
        let present = hot.filter(|&(id, _): &(usize, u8)| {
            location.tiles.iter().any(|tile| usize::from(tile.0) == id)
        });
        grid.hazard_reach = present.map(|(_, reach)| reach).max();
        grid
    }

    /// Reads one cell again after its tile, feature or items have changed.
    pub(super) fn refresh(&mut self, state: &State, id: LocationId, cell: Cell) {
        let Some(index) = self.index(cell) else { return };
        let was = self.at(cell);
        let shown = state.floor_shown(id.at(cell));
        let location = &state.locations[shown.index()];
        let tile = &state.tiles[usize::from(location.tiles[index].0)];
        self.hazard_reach = self.hazard_reach.max(tile.hazard.as_ref().map(|hazard| hazard.reach));
        let mut ground = Ground::of_tile(tile, state.rules);
        ground |=
            location.features.get(&cell).map_or(Ground::empty(), |it| Ground::of_feature(&it.kind));
        ground.set(Ground::ITEMS, location.piles.contains_key(&cell));
        if shown != id {
            // A hole can be seen and shot through as the floor below can, but not stepped on.
            ground = ground & (Ground::BLOCKS_SIGHT | Ground::BLOCKS_MISSILES) | Ground::UNWALKABLE;
        }
        self.ground[index] = (ground | (was & Ground::OCCUPIED)).bits();
        match was ^ ground {
            changed if changed.contains(Ground::UNWALKABLE) => self.regions = Default::default(),
            changed if changed.contains(Ground::SHUT_DOOR) => {
                self.regions[1] = LazyRegions::default();
            }
            _ => {}
        }
        if (was ^ ground).contains(Ground::STAIRS) {
            match self.stairs.binary_search_by_key(&(cell.y, cell.x), |stairs| (stairs.y, stairs.x))
            {
                Ok(old) => drop(self.stairs.remove(old)),
                Err(new) => self.stairs.insert(new, cell),
            }
        }
    }

    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x.cast_unsigned(), cell.y.cast_unsigned());
        (x < self.width && y < self.height).then(|| (y * self.width + x) as usize)
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.occupants.len()
    }

    pub(super) fn bounds(&self) -> Rect {
        Rect::sized(0, 0, self.width.cast_signed(), self.height.cast_signed())
    }

    /// `walls` are the unwalkable cells, with or without shut doors.
    pub(super) fn regions(&self, walls: Ground) -> Option<&Regions> {
        self.regions[usize::from(walls.contains(Ground::SHUT_DOOR))].get()
    }

    pub(super) fn note_failed_search(&mut self, walls: Ground, cells_searched: usize) {
        let which = usize::from(walls.contains(Ground::SHUT_DOOR));
        self.regions[which] = self.regions[which].after_failure(self, walls, cells_searched);
    }

    /// Off the map is solid rock.
    #[inline]
    pub fn at(&self, cell: Cell) -> Ground {
        self.index(cell)
            .map_or(Ground::OFF_MAP, |index| Ground::from_bits_retain(self.ground[index]))
    }

    /// Walkable, with no creature and no shut door.
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        !self.at(cell).intersects(Ground::OBSTRUCTED)
    }

    /// Visits, row by row, the cells of `area` that have any of `wanted`. Most have none, so
    /// several are tested at once.
    #[inline]
    pub(super) fn find_in(&self, area: Rect, wanted: Ground, mut visit: impl FnMut(Cell, Ground)) {
        let area = area.intersection(self.bounds());
        let Some(mut row) = self.index(Cell::new(area.left, area.top)) else { return };
        let width = usize::try_from(area.width()).unwrap_or(0);
        let wanted = u128::from_le_bytes([wanted.bits(); CELLS_AT_ONCE]);
        let wanted_at_end = wanted >> (8 * (width.wrapping_neg() % CELLS_AT_ONCE));
        for y in area.top..area.bottom {
            let mut passed = 0;
            while passed < width
                && let Some(cells) = self.ground[row + passed..].first_chunk()
            {
                let is_last = width - passed <= CELLS_AT_ONCE;
                let mut found =
                    u128::from_le_bytes(*cells) & if is_last { wanted_at_end } else { wanted };
                while found != 0 {
                    let column = found.trailing_zeros() as usize / 8;
                    let x = area.left + i32::try_from(passed + column).unwrap_or(0);
                    visit(Cell::new(x, y), Ground::from_bits_retain(cells[column]));
                    found &= !(0xFF << (8 * column));
                }
                passed += CELLS_AT_ONCE;
            }
            row += self.width as usize;
        }
    }

    pub fn stairs(&self) -> &[Cell] {
        &self.stairs
    }

    #[inline]
    pub(super) fn occupant(&self, cell: Cell) -> Option<u16> {
        let index = self.index(cell)?;
        (self.ground[index] & Ground::OCCUPIED.bits() != 0).then(|| self.occupants[index])
    }

    #[inline]
    pub(super) fn set_occupant(&mut self, cell: Cell, slot: Option<u16>) {
        if let Some(index) = self.index(cell) {
            let mut ground = Ground::from_bits_retain(self.ground[index]);
            ground.set(Ground::OCCUPIED, slot.is_some());
            self.ground[index] = ground.bits();
            self.occupants[index] = slot.unwrap_or(0);
        }
    }
}
