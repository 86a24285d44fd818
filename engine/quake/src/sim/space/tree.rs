//! An index of boxes, so that a trace looks only at what is near it.

use std::ops::Range;

use super::{Bounds, MovingBox, Vec3};

const LEAF_SIZE: usize = 4;
/// A move that goes less far than this along either level axis is judged by its reach alone.
const LONG_DIAGONAL: f64 = 64.0;

/// Nodes are in depth-first order, so a search needs no stack.
#[derive(Debug)]
struct Node {
    bounds: Bounds,
    /// This is empty unless it is a leaf.
    items: Range<usize>,
    /// The first node that is not below this one.
    after: usize,
}

#[derive(Debug)]
pub(crate) struct BoundsTree<T> {
    nodes: Vec<Node>,
    items: Vec<(Bounds, T)>,
}

impl<T> BoundsTree<T> {
    pub(crate) fn new(items: Vec<(Bounds, T)>) -> Self {
        let mut tree = Self { nodes: Vec::new(), items };
        tree.split(0..tree.items.len());
        tree
    }

    fn split(&mut self, range: Range<usize>) {
        let items = &mut self.items[range.clone()];
        let Some(bounds) = items.iter().map(|item| item.0).reduce(Bounds::union) else { return };
        let node = self.nodes.len();
        self.nodes.push(Node { bounds, items: range.clone(), after: 0 });
        if items.len() > LEAF_SIZE {
            let spread =
                Bounds::around(items.iter().map(|item| item.0.centre())).unwrap_or(bounds).size();
            let widest =
                Vec3::AXES.into_iter().max_by(|a, b| a.dot(spread).total_cmp(&b.dot(spread)));
            let along = |item: &(Bounds, T)| item.0.centre().dot(widest.unwrap_or_default());
            // A stable sort: the order decides ties between brushes, which must not vary.
            items.sort_by(|a, b| along(a).total_cmp(&along(b)));
            let middle = range.start.midpoint(range.end);
            self.nodes[node].items = 0..0;
            self.split(range.start..middle);
            self.split(middle..range.end);
        }
        self.nodes[node].after = self.nodes.len();
    }

    pub(crate) fn items(&self) -> impl Iterator<Item = &T> {
        self.items.iter().map(|(_, item)| item)
    }

    /// Visits at least every item that the moving box touches.
    pub(crate) fn near(&self, moving_box: &MovingBox, mut visit: impl FnMut(&T)) {
        let reach = moving_box.reach();
        // A long diagonal has a large reach, most of it well to one side of the line.
        let aside = (moving_box.to - moving_box.from).cross(Vec3::up(1.0));
        let spread = aside.zip(aside, |part, _| part.abs());
        let is_long = spread.x.min(spread.y) > LONG_DIAGONAL;
        let crosses = |bounds: Bounds| {
            let is_in_reach = bounds.touches(reach);
            if !is_in_reach || !is_long {
                return is_in_reach;
            }
            let room = (bounds.size() + moving_box.hull.size()) * 0.5 + Vec3::splat(1.0);
            let off = bounds.centre() - moving_box.from - moving_box.hull.centre();
            off.dot(aside).abs() <= room.dot(spread)
        };
        let mut next = 0;
        while let Some(node) = self.nodes.get(next) {
            if !crosses(node.bounds) {
                next = node.after;
                continue;
            }
            for (bounds, item) in &self.items[node.items.clone()] {
                if crosses(*bounds) {
                    visit(item);
                }
            }
            next += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use watchpost_core::{rng::Rng, simulation::ActorId};

    use super::*;
    use crate::sim::space::{Blocker, Plane, Trace};

    #[test]
    fn the_index_changes_no_trace() {
        let mut rng = Rng::new(1);
        let mut point = || Vec3::from([(); 3].map(|()| f64::from(rng.between(-500, 500))));
        let boxes: Vec<_> =
            (0..200).map(|_| Bounds::column(30.0, -20.0, 40.0).at(point())).collect();
        let tree = BoundsTree::new(boxes.iter().map(|bounds| (*bounds, *bounds)).collect());
        let mut hits = 0;
        for _ in 0..300 {
            let moving_box =
                MovingBox { from: point(), to: point(), hull: Bounds::column(16.0, -24.0, 32.0) };
            let clip = |trace: &mut Trace, bounds: &Bounds| {
                trace.clip(
                    &moving_box,
                    &Plane::around(*bounds),
                    Vec3::ZERO,
                    Blocker::Body(ActorId(0)),
                );
            };
            let mut traces = [Trace::unhindered(&moving_box); 2];
            tree.near(&moving_box, |bounds| clip(&mut traces[0], bounds));
            for bounds in &boxes {
                clip(&mut traces[1], bounds);
            }
            assert_eq!(
                (traces[0].end, traces[0].start_solid),
                (traces[1].end, traces[1].start_solid)
            );
            hits += usize::from(traces[0].hit.is_some());
        }
        assert!(hits > 50);
    }
}
