//! Sight in version 85: a cell is seen if the straight line to its centre crosses no wall.

use std::sync::LazyLock;

use super::{MAX_RADIUS, Nearness, Offset, square};
use crate::sim::{Cell, narrow};

pub(super) struct Line {
    pub nearness: Nearness,
    crossed: Vec<Offset>,
}

/// The line to each cell of the square around a viewer, row by row.
pub(super) static LINES: LazyLock<Vec<Line>> =
    LazyLock::new(|| square(MAX_RADIUS).map(Line::to).collect());

impl Line {
    fn to((dx, dy): Offset) -> Self {
        let spans = |end: i32, at: i32| (end.min(0)..=end.max(0)).contains(&at);
        let is_crossed = |&(x, y): &Offset| {
            let is_between = spans(dx, x) && spans(dy, y) && (x, y) != (0, 0) && (x, y) != (dx, dy);
            is_between && 2 * (dx * y - dy * x).abs() < dx.abs() + dy.abs()
        };
        let distance = narrow(Cell::default().distance_to(Cell::new(dx, dy)));
        Self {
            nearness: Nearness { distance, order: clockwise_order(dx, dy) },
            crossed: square(MAX_RADIUS).filter(is_crossed).collect(),
        }
    }

    #[inline]
    pub(crate) fn is_clear(&self, blocks: impl Fn(Offset) -> bool) -> bool {
        !self.crossed.iter().copied().any(blocks)
    }
}

/// Eighths of the circle from the east by the south, and within each from the middle outward.
fn clockwise_order(dx: i32, dy: i32) -> (i32, i32, i32) {
    let sectors = [
        dx > 0 && 0 <= dy && dy <= dx,
        dy > 0 && 0 <= dx && dx < dy,
        dy > 0 && -dy <= dx && dx < 0,
        dx < 0 && 0 <= dy && dy < -dx,
        dx < 0 && dx <= dy && dy < 0,
        dy < 0 && dy < dx && dx <= 0,
        dy < 0 && 0 < dx && dx <= -dy,
    ];
    let sector = (0..).zip(sectors).find(|&(_, holds)| holds).map_or(7, |(index, _)| index);
    (sector, dx.abs().max(dy.abs()), dx.abs().min(dy.abs()))
}
