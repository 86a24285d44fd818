//! Which cells a creature sees.

mod shadows;
mod straight;

use super::{Cell, Creature, Grid, Ground, Rect, Switch, World, narrow};

const MAX_RADIUS: i32 = 8;
const SIDE: usize = 17;

/// A cell's distance from the viewer's, along each axis.
type Offset = (i32, i32);

/// Of two cells, the one that counts as nearer is the lesser. Equal distances go by the order in
/// which the game's sweep meets them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Nearness {
    pub distance: i32,
    order: (i32, i32, i32),
}

fn square(radius: i32) -> impl Iterator<Item = Offset> {
    (-radius..=radius).flat_map(move |dy| (-radius..=radius).map(move |dx| (dx, dy)))
}

#[derive(Clone, Copy)]
enum Sight {
    Straight(&'static [straight::Line]),
    Shadows(&'static [shadows::Target]),
}

/// What can be seen from one cell.
#[derive(Clone, Copy)]
pub struct View<'a> {
    grid: &'a Grid,
    sight: Sight,
    pub eye: Cell,
    pub radius: i32,
}

impl World {
    #[inline]
    pub fn view(&self, creature: &Creature) -> View<'_> {
        let (eye, radius) = (creature.place.cell, narrow(creature.sight_radius()));
        let sight = if self.rules.has(Switch::Shadowcast) {
            Sight::Shadows(&shadows::TARGETS)
        } else {
            Sight::Straight(&straight::LINES)
        };
        View { grid: self.grid(creature.place.location), sight, eye, radius }
    }
}

impl View<'_> {
    /// How near `cell` is, if it is seen.
    #[inline]
    pub(super) fn nearness_if_seen(&self, cell: Cell) -> Option<Nearness> {
        self.grid.index(cell)?;
        let column =
            usize::try_from(cell.x - self.eye.x + MAX_RADIUS).ok().filter(|&it| it < SIDE)?;
        let row = usize::try_from(cell.y - self.eye.y + MAX_RADIUS).ok()?;
        let index = row * SIDE + column;
        let blocks = |offset| self.grid.at(self.eye.offset(offset)).contains(Ground::BLOCKS_SIGHT);
        let is_in_range = |nearness: Nearness| nearness.distance <= self.radius;
        match self.sight {
            Sight::Straight(lines) => {
                let line = lines.get(index)?;
                (is_in_range(line.nearness) && line.is_clear(blocks)).then_some(line.nearness)
            }
            Sight::Shadows(targets) => {
                let target = targets.get(index)?;
                (is_in_range(target.nearness) && target.is_lit(self.radius, blocks))
                    .then_some(target.nearness)
            }
        }
    }

    pub fn sees(&self, cell: Cell) -> bool {
        self.nearness_if_seen(cell).is_some()
    }

    pub fn seen_cells(&self) -> impl Iterator<Item = Cell> {
        square(self.radius).map(|offset| self.eye.offset(offset)).filter(|&cell| self.sees(cell))
    }

    /// The square around the eye, row by row: `o` where seen, `.` where not.
    pub fn rows(&self) -> Vec<String> {
        let span = -self.radius..=self.radius;
        let mark = |offset| if self.sees(self.eye.offset(offset)) { 'o' } else { '.' };
        span.clone().map(|dy| span.clone().map(|dx| mark((dx, dy))).collect()).collect()
    }

    /// Visits, row by row, the cells in the square around the eye that have any of `wanted`,
    /// whether or not they are seen.
    #[inline]
    pub(super) fn scan(&self, wanted: Ground, visit: impl FnMut(Cell, Ground)) {
        let (Cell { x, y }, radius) = (self.eye, self.radius);
        let square = Rect {
            left: x - radius,
            top: y - radius,
            right: x + radius + 1,
            bottom: y + radius + 1,
        };
        self.grid.find_in(square, wanted, visit);
    }
}
