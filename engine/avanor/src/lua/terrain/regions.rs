//! Finds the separate pieces of a floor, and tunnels between them.

use std::collections::{BTreeSet, VecDeque};

use super::{CellMap, Floor, sides};
use crate::sim::Cell;

type Region = u32;

/// Numbers the pieces of `floor` from 0, and counts them. A corner does not join two cells.
fn label(floor: &Floor) -> (CellMap<Option<Region>>, Region) {
    let mut labels = CellMap::filled(floor.bounds(), None);
    let (mut count, mut frontier) = (0, Vec::new());
    for start in floor.cells() {
        if labels.get(start).flatten().is_some() {
            continue;
        }
        labels.set(start, Some(count));
        frontier.push(start);
        while let Some(cell) = frontier.pop() {
            for next in sides(cell) {
                if floor.has(next) && labels.get(next) == Some(None) {
                    labels.set(next, Some(count));
                    frontier.push(next);
                }
            }
        }
        count += 1;
    }
    (labels, count)
}

pub(super) fn is_connected(floor: &Floor) -> bool {
    label(floor).1 == 1
}

/// Makes `floor` one piece, by the shortest tunnels through the cells that `may_dig` allows.
pub(super) fn join(floor: &mut Floor, may_dig: impl Fn(Cell) -> bool) {
    join_with_loops(floor, may_dig, || false);
}

/// As [`join`]. For each two pieces that lie one cell apart and need no tunnel, `wants_loop` says
/// whether they get one anyway.
///
/// All the pieces spread outward together, and a tunnel is dug where two meet. So the work is
/// that of one search, however many pieces there are.
pub(super) fn join_with_loops(
    floor: &mut Floor,
    may_dig: impl Fn(Cell) -> bool,
    mut wants_loop: impl FnMut() -> bool,
) {
    let (mut nearest, count) = label(floor);
    if count < 2 {
        return;
    }
    let mut reached_from = CellMap::filled(floor.bounds(), None);
    let mut joined = Partition((0..count).collect());
    let mut met = BTreeSet::new();
    let mut frontier: VecDeque<_> = floor.cells().collect();
    while let Some(cell) = frontier.pop_front() {
        let Some(region) = nearest.get(cell).flatten() else { continue };
        for next in sides(cell) {
            let Some(other) = nearest.get(next).flatten() else {
                if floor.inside().contains(next) && may_dig(next) {
                    nearest.set(next, Some(region));
                    reached_from.set(next, Some(cell));
                    frontier.push_back(next);
                }
                continue;
            };
            if other == region || !met.insert((region.min(other), region.max(other))) {
                continue;
            }
            let is_one_apart = reached_from.get(cell) == Some(None);
            if joined.unite(region, other) || (is_one_apart && wants_loop()) {
                dig_back(floor, &reached_from, cell);
                dig_back(floor, &reached_from, next);
            }
        }
    }
}

fn dig_back(floor: &mut Floor, reached_from: &CellMap<Option<Cell>>, end: Cell) {
    for cell in std::iter::successors(Some(end), |&cell| reached_from.get(cell)?) {
        if floor.has(cell) {
            break;
        }
        floor.dig(cell);
    }
}

/// Which regions are joined: each names another of its part, and one in each part names itself.
struct Partition(Vec<Region>);

impl Partition {
    fn root(&mut self, mut region: Region) -> Region {
        loop {
            let parent = self.0[region as usize];
            if parent == region {
                return region;
            }
            self.0[region as usize] = self.0[parent as usize];
            region = parent;
        }
    }

    /// Says whether they were apart.
    fn unite(&mut self, first: Region, second: Region) -> bool {
        let [first, second] = [first, second].map(|region| self.root(region));
        self.0[first as usize] = second;
        first != second
    }
}
