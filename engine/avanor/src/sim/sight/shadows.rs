//! Sight in today's game: walls with bevelled corners cast shadows.
//!
//! Each eighth of the circle is cut at every slope on which a shadow can begin or end. That makes
//! 96 slices, so the light that reaches a cell is one `u128`.

use std::sync::LazyLock;

use super::{MAX_RADIUS, Nearness, Offset, square};
use crate::sim::{Cell, narrow};

/// One bit for each slice of an eighth, from its axis to its diagonal.
type Slices = u128;

/// Each eighth has a step along its axis, and one toward its diagonal. They go from the east by the
/// north.
const EIGHTHS: [(Offset, Offset); 8] = [
    ((1, 0), (0, -1)),
    ((0, -1), (1, 0)),
    ((0, -1), (-1, 0)),
    ((-1, 0), (0, -1)),
    ((-1, 0), (0, 1)),
    ((0, 1), (-1, 0)),
    ((0, 1), (1, 0)),
    ((1, 0), (0, 1)),
];

/// A cell as it lies in one eighth. Were it a wall, it would be a diamond, but for the corners
/// that another wall squares off.
#[derive(Clone, Copy)]
struct Outline {
    cell: Offset,
    distance: i32,
    diamond: Slices,
    /// The next cell along the axis, and the shadow that this one casts if both are walls.
    behind: (Offset, Slices),
}

/// How a cell is seen within one eighth.
struct Approach {
    own: Outline,
    /// The slices on either side of its centre.
    centre: Slices,
    /// Its neighbour toward the axis, and what is left of its face if both are walls.
    inner: Option<(Offset, Slices)>,
    /// Its neighbour toward the diagonal, and the face that it shows if both are walls.
    outer: (Offset, Slices),
    /// The cells whose shadows can fall on it.
    before: Vec<Outline>,
}

pub(super) struct Target {
    pub nearness: Nearness,
    /// Two for a cell on an axis or a diagonal.
    approaches: Vec<Approach>,
}

/// Each cell of the square around a viewer, row by row.
pub(super) static TARGETS: LazyLock<Vec<Target>> = LazyLock::new(|| {
    let cuts = Cuts::new();
    square(MAX_RADIUS).map(|cell| Target::new(cell, &cuts)).collect()
});

/// The slopes between slices, in order, each as rise and run.
struct Cuts(Vec<(i32, i32)>);

impl Cuts {
    fn new() -> Self {
        let runs = 1..=2 * MAX_RADIUS + 1;
        let mut slopes: Vec<_> =
            runs.flat_map(|run| (0..=run).map(move |rise| (rise, run))).collect();
        slopes.sort_by(|a, b| (a.0 * b.1).cmp(&(b.0 * a.1)));
        slopes.dedup_by(|a, b| a.0 * b.1 == b.0 * a.1);
        Self(slopes)
    }

    /// The slices between the axis and this slope.
    fn under(&self, rise: i32, run: i32) -> Slices {
        let count = self.0[1..].partition_point(|cut| cut.0 * run <= rise * cut.1);
        (1 << count) - 1
    }
}

fn whole_distance((dx, dy): Offset) -> i32 {
    narrow(Cell::default().whole_distance_to(Cell::new(dx, dy)))
}

impl Approach {
    /// Makes the approach to the cell `x` steps along the axis and `y` toward the diagonal.
    fn new((x, y): Offset, (along, across): (Offset, Offset), cuts: &Cuts) -> Self {
        let at = |x, y| (x * along.0 + y * across.0, x * along.1 + y * across.1);
        let outline = |(x, y): Offset| {
            let top = cuts.under(2 * y + 1, 2 * x);
            Outline {
                cell: at(x, y),
                distance: whole_distance((x, y)),
                diamond: top & !cuts.under(2 * y - 1, 2 * x),
                behind: (at(x + 1, y), top & !cuts.under(2 * y - 1, 2 * x + 1)),
            }
        };
        let (own, to_centre) = (outline((x, y)), cuts.under(y, x));
        let face = cuts.under(2 * y + 1, 2 * x - 1) & !cuts.under(2 * y - 1, 2 * x);
        let nearer = (1..x).flat_map(|x| (0..=x).map(move |y| (x, y))).map(outline);
        Self {
            own,
            centre: (to_centre << 1 | 1) & !(to_centre >> 1) & cuts.under(1, 1),
            inner: (y > 0).then(|| (at(x, y - 1), !(cuts.under(2 * y - 1, 2 * x - 1) >> 1))),
            outer: (at(x, y + 1), face),
            before: nearer.filter(|other| other.behind.1 & (face | own.behind.1) != 0).collect(),
        }
    }

    #[inline]
    fn is_lit(&self, radius: i32, blocks: &impl Fn(Offset) -> bool) -> bool {
        let shadow =
            |wall: &Outline| if blocks(wall.behind.0) { wall.behind.1 } else { wall.diamond };
        let mut lit = self.centre;
        // Light on any part of a wall shows it.
        if blocks(self.own.cell) {
            lit = shadow(&self.own) | if blocks(self.outer.0) { self.outer.1 } else { 0 };
            lit &= self.inner.filter(|inner| blocks(inner.0)).map_or(lit, |inner| inner.1);
        }
        for other in &self.before {
            if other.behind.1 & lit != 0 && other.distance <= radius && blocks(other.cell) {
                lit &= !shadow(other);
            }
        }
        lit != 0
    }
}

impl Target {
    fn new(cell: Offset, cuts: &Cuts) -> Self {
        let steps = |step: Offset| cell.0 * step.0 + cell.1 * step.1;
        let mut eighths = (0..)
            .zip(EIGHTHS)
            .map(|(index, eighth)| (index, eighth, (steps(eighth.0), steps(eighth.1))))
            .filter(|&(_, _, (x, y))| x > 0 && (0..=x).contains(&y))
            .peekable();
        let order = eighths.peek().map_or((0, 0, 0), |&(index, _, (x, y))| (index, x, -y));
        Self {
            nearness: Nearness { distance: whole_distance(cell), order },
            approaches: eighths.map(|(_, eighth, at)| Approach::new(at, eighth, cuts)).collect(),
        }
    }

    /// The viewer's own cell lies in no eighth, and is always seen.
    #[inline]
    pub(super) fn is_lit(&self, radius: i32, blocks: impl Fn(Offset) -> bool) -> bool {
        self.approaches.is_empty()
            || self.approaches.iter().any(|approach| approach.is_lit(radius, &blocks))
    }
}
