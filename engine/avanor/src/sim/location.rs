//! One map, and the things that stand on it.

use std::{collections::BTreeMap, sync::Arc};

use watchpost_core::{
    name::{Name, Origin},
    simulation::ActorId,
};

use super::{
    Cell, Item, ItemKind, LocationId, Look, Place, Rect, TileId, TrapType, stats::numbered,
};

/// Which way stairs lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slope {
    Up,
    Down,
}

numbered!(TrapKind {
    MagicArrow "magic arrow trap", Fire "fire trap", Acid "acid trap", Arrow "arrow trap",
    Teleport "teleport trap", Pit "pit", SpearPit "spear pit",
});

/// A trap on a map.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Trap {
    pub kind: TrapKind,
    pub level: i32,
    /// Its arrows or spears.
    pub ammunition: Option<Item>,
    pub seen_by_hero: bool,
    /// A pit holds its last victim.
    pub victim: Option<ActorId>,
    pub uses_left: i32,
    /// What its world declared it to be. `kind` is then only the nearest stock one.
    pub declared: Option<Arc<TrapType>>,
    /// It has been through one of the game's own saves.
    pub was_loaded: bool,
}

impl Trap {
    pub fn new(kind: TrapKind, level: i32, uses_left: i32) -> Self {
        Self {
            kind,
            level,
            ammunition: None,
            seen_by_hero: false,
            victim: None,
            uses_left,
            declared: None,
            was_loaded: false,
        }
    }

    pub fn name(&self) -> Name {
        match &self.declared {
            Some(declared) => format!("{} trap", declared.id.replace('_', " ")).into(),
            None => self.kind.keyword().into(),
        }
    }

    pub(crate) fn is_pit(&self) -> bool {
        let by_kind = matches!(self.kind, TrapKind::Pit | TrapKind::SpearPit);
        self.declared.as_ref().map_or(by_kind, |declared| declared.is_pit)
    }
}

/// What sort of object stands on a cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FeatureKind {
    Door {
        open: bool,
    },
    /// `to` is off the map for stairs that were never paired with a way back.
    Stairs {
        slope: Slope,
        to: Place,
    },
    Teleport {
        to: Place,
    },
    Trap(Trap),
    /// A herb or mushroom that can be picked this many times.
    Plant {
        harvests: i32,
    },
    /// Furniture, graves, altars: nothing that the AI reads.
    Scenery,
}

/// The one special object that a cell can hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Feature {
    pub kind: FeatureKind,
    pub name: Name,
    pub look: Look,
    pub origin: Option<Origin>,
    pub script: Option<Arc<ObjectScript>>,
}

/// What an object that `PlaceObject` made has of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ObjectScript {
    /// The id of its `MapObject`.
    pub kind: Name,
    pub numbers: BTreeMap<Name, i32>,
    pub texts: BTreeMap<Name, Name>,
}

impl Feature {
    /// Makes an object with the name and look that the game gives its kind.
    pub fn new(kind: FeatureKind) -> Self {
        let (name, glyph, colour) = match &kind {
            FeatureKind::Door { open: true } => ("open door", '/', 6),
            FeatureKind::Door { open: false } => ("shut door", '+', 6),
            FeatureKind::Stairs { slope: Slope::Up, .. } => ("stairs up", '<', 7),
            FeatureKind::Stairs { slope: Slope::Down, .. } => ("stairs down", '>', 7),
            FeatureKind::Teleport { .. } => ("teleport", '0', 15),
            FeatureKind::Trap(trap) => (trap.kind.keyword(), '^', 4),
            FeatureKind::Plant { .. } => ("plant", '"', 2),
            FeatureKind::Scenery => ("furniture", '~', 6),
        };
        Self { kind, name: name.into(), look: Look::new(glyph, colour), origin: None, script: None }
    }
}

/// What a marked rectangle of a location is for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AreaKind {
    Shop {
        keeper: Option<ActorId>,
        stock: ItemKind,
        /// The least and the most that its goods should be worth.
        worth: Option<(i32, i32)>,
        /// This function is also told as creatures come, move and go.
        handler: Option<Name>,
    },
    /// Calls this Lua function as creatures come, move and go.
    Event { function: Name },
}

/// A rectangle in which the AI leaves items alone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Area {
    pub rect: Rect,
    pub kind: AreaKind,
}

/// Calls a Lua function every `period`, of which 1000 is a turn, until it returns 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Timer {
    pub function: Name,
    pub period: i32,
}

/// The large parts are shared between copies until one of them changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Location {
    pub id: Name,
    pub title: Name,
    pub width: u16,
    pub height: u16,
    pub open_to_wanderers: bool,
    /// The tiles are row by row.
    pub tiles: Arc<Vec<TileId>>,
    pub features: Arc<BTreeMap<Cell, Feature>>,
    /// Each pile is in order of kind, and never empty.
    pub piles: Arc<BTreeMap<Cell, Vec<Item>>>,
    pub areas: Arc<Vec<Area>>,
    pub timer: Option<Timer>,
    /// This is set for a floor above another, whose size and coordinates it has.
    pub below: Option<Below>,
    /// What a pattern's callback cell gets when no floor is beside it.
    pub default_floor: Option<TileId>,
    /// Each group has a bit for each cell that its explorers have seen. A creature with no group is
    /// under `#guid`.
    pub explored: Arc<BTreeMap<Name, Vec<u64>>>,
}

/// The floor that an upper floor lies over, and the part that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Below {
    pub location: LocationId,
    /// The cells that the upper floor can hold.
    pub window: Rect,
}

impl Location {
    /// Stands for a name that stairs or a post use, but that no location has.
    pub fn missing(id: Name) -> Self {
        Self { id, open_to_wanderers: true, ..Self::default() }
    }

    pub fn exists(&self) -> bool {
        !self.tiles.is_empty()
    }

    pub fn bounds(&self) -> Rect {
        Rect::sized(0, 0, self.width.into(), self.height.into())
    }

    /// The cells that are its own.
    pub fn window(&self) -> Rect {
        self.below.map_or(self.bounds(), |below| below.window.intersection(self.bounds()))
    }

    /// The location that shows through this cell, if it is a hole: a cell of an upper floor on
    /// which nothing is drawn.
    pub(crate) fn seen_through(&self, cell: Cell) -> Option<LocationId> {
        let below = self.below?;
        (!below.window.contains(cell) || self.tile(cell)? == TileId::HOLE).then_some(below.location)
    }

    /// Says where a cell comes in [`Self::tiles`].
    pub(crate) fn index_of(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (u16::try_from(cell.x).ok()?, u16::try_from(cell.y).ok()?);
        (x < self.width && y < self.height)
            .then(|| usize::from(y) * usize::from(self.width) + usize::from(x))
    }

    pub fn tile(&self, cell: Cell) -> Option<TileId> {
        self.tiles.get(self.index_of(cell)?).copied()
    }

    pub fn pile(&self, cell: Cell) -> &[Item] {
        self.piles.get(&cell).map_or(&[], Vec::as_slice)
    }

    /// Where areas overlap, the later one has the cell.
    pub fn area_at(&self, cell: Cell) -> Option<&Area> {
        self.areas.iter().rfind(|area| area.rect.contains(cell))
    }
}
