//! The straight lines from a viewer to each cell near it, worked out once for each kind of sight.

use std::sync::LazyLock;

use crate::sim::{Cell, narrow};

pub const MAX_RADIUS: i32 = 8;
pub const SIDE: usize = 17;

type Offset = (i32, i32);

/// Of two cells, the one that counts as nearer is the lesser. Equal distances go by the order in
/// which the game's sweep meets them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Nearness {
    pub distance: i32,
    order: (i32, i32, i32),
}

/// A cell that a line passes through.
pub struct Crossing {
    pub cell: Offset,
    /// The line only clips this corner, so a wall with that corner bevelled lets it by.
    pub corner: Option<Offset>,
}

/// How one cell is seen from the middle of the square.
pub struct Lines {
    pub nearness: Nearness,
    pub to_centre: Vec<Crossing>,
    /// Lines to its edges, which are enough to see a cell that itself blocks sight.
    pub to_edges: Vec<Vec<Crossing>>,
}

/// Version 85: walls are squares.
pub static SQUARE: LazyLock<Vec<Lines>> = LazyLock::new(|| {
    let lines = |(dx, dy): Offset| {
        let distance = narrow(Cell::default().distance_to(Cell::new(dx, dy)));
        let whole = |crossing: Crossing| Crossing { corner: None, ..crossing };
        Lines {
            nearness: Nearness { distance, order: clockwise_order(dx, dy) },
            to_centre: crossings((dx, dy), (0, 0)).map(whole).collect(),
            to_edges: Vec::new(),
        }
    };
    square(MAX_RADIUS).map(lines).collect()
});

/// Today's game: a wall's corner is cut off unless another wall stands beside it.
pub static BEVELLED: LazyLock<Vec<Lines>> = LazyLock::new(|| {
    let lines = |(dx, dy): Offset| {
        let distance = narrow(Cell::default().whole_distance_to(Cell::new(dx, dy)));
        let edges = [(1, 0), (0, 1), (-1, 0), (0, -1)];
        Lines {
            nearness: Nearness { distance, order: anticlockwise_order(dx, dy) },
            to_centre: crossings((dx, dy), (0, 0)).collect(),
            to_edges: edges.map(|edge| crossings((dx, dy), edge).collect()).into(),
        }
    };
    square(MAX_RADIUS).map(lines).collect()
});

pub fn square(radius: i32) -> impl Iterator<Item = Offset> {
    (-radius..=radius).flat_map(move |dy| (-radius..=radius).map(move |dx| (dx, dy)))
}

/// The cells between the viewer and a point of `target`, which lies `half_step` from its centre.
fn crossings(target: Offset, half_step: Offset) -> impl Iterator<Item = Crossing> {
    // In half cells, so that the middle of an edge is whole.
    let (dx, dy) = (2 * target.0 + half_step.0, 2 * target.1 + half_step.1);
    let spans = |end: i32, at: i32| (end.min(0)..=end.max(0)).contains(&(2 * at));
    square(MAX_RADIUS).filter_map(move |(x, y)| {
        // This grows with the line's distance from the cell's centre, and its sign gives the side.
        let aside = 2 * (dx * y - dy * x);
        let is_between = spans(dx, x) && spans(dy, y) && (x, y) != (0, 0) && (x, y) != target;
        if !is_between || aside.abs() >= dx.abs() + dy.abs() {
            return None;
        }
        let clips_a_corner = aside.abs() >= dx.abs().max(dy.abs());
        let corner = (aside.signum() * dy.signum(), -aside.signum() * dx.signum());
        Some(Crossing { cell: (x, y), corner: clips_a_corner.then_some(corner) })
    })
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
    (first_true(sectors), dx.abs().max(dy.abs()), dx.abs().min(dy.abs()))
}

/// Eighths of the circle from the east by the north, and within each from the diagonal to the axis.
fn anticlockwise_order(dx: i32, dy: i32) -> (i32, i32, i32) {
    let (is_wide, is_tall) = (dx.abs() >= dy.abs(), dy.abs() >= dx.abs());
    let sectors = [
        dx >= 0 && dy <= 0 && is_wide,
        dx >= 0 && dy <= 0,
        dy <= 0 && is_tall,
        dy <= 0,
        dx <= 0 && is_wide,
        dx <= 0,
        is_tall,
    ];
    (first_true(sectors), dx.abs().max(dy.abs()), -dx.abs().min(dy.abs()))
}

fn first_true(tests: [bool; 7]) -> i32 {
    (0..).zip(tests).find(|&(_, holds)| holds).map_or(7, |(index, _)| index)
}
