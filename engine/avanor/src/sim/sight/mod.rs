//! Which cells a creature sees.

mod lines;

pub(super) use lines::Nearness;
use lines::{BEVELLED, Crossing, Lines, MAX_RADIUS, SIDE, SQUARE, square};

use super::{Cell, Creature, Grid, Ground, Switch, World, narrow};

/// What can be seen from one cell.
#[derive(Clone, Copy)]
pub struct View<'a> {
    grid: &'a Grid,
    lines: &'a [Lines],
    pub eye: Cell,
    pub radius: i32,
}

impl World {
    pub fn view(&self, creature: &Creature) -> View<'_> {
        let (eye, radius) = (creature.place.cell, narrow(creature.sight_radius()));
        let lines: &[Lines] = if self.rules.has(Switch::Shadowcast) { &BEVELLED } else { &SQUARE };
        View { grid: self.grid(creature.place.location), lines, eye, radius }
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
        let lines = self
            .lines
            .get(row * SIDE + column)
            .filter(|lines| lines.nearness.distance <= self.radius)?;
        let shows_an_edge =
            || self.blocks(cell) && lines.to_edges.iter().any(|line| self.is_clear(line));
        (self.is_clear(&lines.to_centre) || shows_an_edge()).then_some(lines.nearness)
    }

    #[inline]
    fn blocks(&self, cell: Cell) -> bool {
        self.grid.at(cell).contains(Ground::BLOCKS_SIGHT)
    }

    #[inline]
    fn is_clear(&self, line: &[Crossing]) -> bool {
        !line.iter().any(|crossing| {
            let cell = self.eye.offset(crossing.cell);
            let is_square = |(dx, dy)| {
                [cell.offset((dx, 0)), cell.offset((0, dy))]
                    .into_iter()
                    .any(|beside| beside != self.eye && self.blocks(beside))
            };
            self.blocks(cell) && crossing.corner.is_none_or(is_square)
        })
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

    /// Visits, row by row, the seen cells that have any of `wanted`, with how near each is.
    #[inline]
    pub(super) fn scan(&self, wanted: Ground, mut visit: impl FnMut(Cell, Ground, Nearness)) {
        let (Cell { x, y }, radius) = (self.eye, self.radius);
        for y in y - radius..=y + radius {
            self.grid.find_in_row(Cell::new(x - radius, y), x + radius, wanted, |cell| {
                if let Some(nearness) = self.nearness_if_seen(cell) {
                    visit(cell, self.grid.at(cell), nearness);
                }
            });
        }
    }
}
