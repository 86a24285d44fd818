//! One map, and the things that stand on it.

use std::{collections::BTreeMap, sync::Arc};

use watchpost_core::{
    name::{Name, Origin},
    simulation::ActorId,
};

use super::{Cell, Item, ItemKind, Look, Place, Rect, TileId, stats::numbered};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slope {
    Up,
    Down,
}

numbered!(TrapKind {
    MagicArrow "magic arrow trap", Fire "fire trap", Acid "acid trap", Arrow "arrow trap",
    Teleport "teleport trap", Pit "pit", SpearPit "spear pit",
});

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
}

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
}

impl Feature {
    /// With the name and look that the game gives its kind.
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
        Self { kind, name: name.into(), look: Look::new(glyph, colour), origin: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AreaKind {
    Shop {
        keeper: Option<ActorId>,
        stock: ItemKind,
    },
    /// Calls this Lua function as creatures come, move and go.
    Event {
        function: Name,
    },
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
    /// Row by row.
    pub tiles: Arc<Vec<TileId>>,
    pub features: Arc<BTreeMap<Cell, Feature>>,
    /// Each pile is in order of kind, and never empty.
    pub piles: Arc<BTreeMap<Cell, Vec<Item>>>,
    pub areas: Arc<Vec<Area>>,
    pub timer: Option<Timer>,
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

    /// Where a cell comes in [`Self::tiles`].
    pub fn index_of(&self, cell: Cell) -> Option<usize> {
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
