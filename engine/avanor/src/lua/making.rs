//! How a world was built from its scripts. No save keeps this, as building it again tells it.

use watchpost_core::name::Name;

use super::{DiceTape, Pattern};
use crate::{
    AvanorSimulation,
    sim::{Cell, Place, Rect},
};

#[derive(Clone, Debug)]
pub(crate) struct Making {
    pub seed: u64,
    /// These are in the order that they were drawn.
    pub drawings: Vec<Drawing>,
    /// Only the worlds that patches are tried in have one.
    pub tape: Option<DiceTape>,
}

/// A pattern or a room, where it was drawn.
#[derive(Clone, Debug)]
pub(crate) struct Drawing {
    pub location: Name,
    pub corner: Place,
    pub pattern: Pattern,
}

impl Drawing {
    pub(crate) fn rect(&self) -> Rect {
        let Cell { x, y } = self.corner.cell;
        Rect::sized(x, y, self.pattern.width, self.pattern.height)
    }

    /// Where a cell comes in the pattern's text.
    pub(crate) fn index_of(&self, place: Place) -> Option<usize> {
        let (corner, cell) = (self.corner.cell, place.cell);
        if place.location != self.corner.location || !self.rect().contains(cell) {
            return None;
        }
        usize::try_from((cell.y - corner.y) * self.pattern.width + cell.x - corner.x).ok()
    }

    pub(crate) fn glyph_at(&self, place: Place) -> Option<char> {
        self.pattern.text.chars().nth(self.index_of(place)?)
    }
}

impl AvanorSimulation {
    /// `None` for a world that came from a save.
    pub(crate) fn making(&self) -> Option<&Making> {
        self.host.as_ref()?.making.as_deref()
    }
}
