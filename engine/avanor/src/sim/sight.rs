//! Which cells a creature sees.

use std::sync::LazyLock;

use super::{Cell, Creature, Grid, Ground, World, narrow};

const MAX_RADIUS: i32 = 8;
const SIDE: usize = 17;

/// The straight line from a viewer to one cell near it.
struct Ray {
    distance: i32,
    /// The offsets of the cells between, whose interiors it passes through.
    crosses: Vec<(i32, i32)>,
}

static RAYS: LazyLock<Vec<Ray>> = LazyLock::new(|| square(MAX_RADIUS).map(ray_to).collect());

fn square(radius: i32) -> impl Iterator<Item = (i32, i32)> {
    (-radius..=radius).flat_map(move |dy| (-radius..=radius).map(move |dx| (dx, dy)))
}

fn ray_to((dx, dy): (i32, i32)) -> Ray {
    let spanned = |end: i32, at: i32| (end.min(0)..=end.max(0)).contains(&at);
    // The line enters a cell when it passes nearer to its centre than to its farthest corner.
    let enters = |x: i32, y: i32| 2 * (dx * y - dy * x).abs() < dx.abs() + dy.abs();
    let crosses = square(MAX_RADIUS)
        .filter(|&(x, y)| spanned(dx, x) && spanned(dy, y) && enters(x, y))
        .filter(|&cell| cell != (0, 0) && cell != (dx, dy))
        .collect();
    Ray { distance: narrow(Cell::default().distance_to(Cell::new(dx, dy))), crosses }
}

/// What can be seen from one cell.
#[derive(Clone, Copy)]
pub struct View<'a> {
    grid: &'a Grid,
    rays: &'a [Ray],
    pub eye: Cell,
    pub radius: i32,
}

impl World {
    pub fn view(&self, creature: &Creature) -> View<'_> {
        let (eye, radius) = (creature.place.cell, narrow(creature.sight_radius()));
        View { grid: self.grid(creature.place.location), rays: &RAYS, eye, radius }
    }
}

impl View<'_> {
    /// The distance to `cell`, if it is seen.
    #[inline]
    pub fn distance_if_seen(&self, cell: Cell) -> Option<i32> {
        self.grid.index(cell)?;
        let column =
            usize::try_from(cell.x - self.eye.x + MAX_RADIUS).ok().filter(|&it| it < SIDE)?;
        let row = usize::try_from(cell.y - self.eye.y + MAX_RADIUS).ok()?;
        let ray = self.rays.get(row * SIDE + column).filter(|ray| ray.distance <= self.radius)?;
        let blocks = |&offset| self.grid.at(self.eye.offset(offset)).contains(Ground::BLOCKS_SIGHT);
        (!ray.crosses.iter().any(blocks)).then_some(ray.distance)
    }

    pub fn sees(&self, cell: Cell) -> bool {
        self.distance_if_seen(cell).is_some()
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

    /// Visits, row by row, the seen cells that have any of `wanted`, with their distances.
    #[inline]
    pub(super) fn scan(&self, wanted: Ground, mut visit: impl FnMut(Cell, Ground, i32)) {
        let (Cell { x, y }, radius) = (self.eye, self.radius);
        for y in y - radius..=y + radius {
            self.grid.find_in_row(Cell::new(x - radius, y), x + radius, wanted, |cell| {
                if let Some(distance) = self.distance_if_seen(cell) {
                    visit(cell, self.grid.at(cell), distance);
                }
            });
        }
    }
}
