//! The space in which a box can be, cut into cells as a flood comes to them.
//!
//! Each brush is grown by the box, so that the box can be taken for a point. A cell is solid only if
//! it lies wholly in one brush. Upright and level faces are followed exactly, and the cells along a
//! slanted one count as open. So a flood may get where the box cannot, but never the other way round.

use std::collections::{BTreeMap, BTreeSet};

use watchpost_core::simulation::ActorId;

use crate::sim::{
    Level,
    space::{Bounds, Contents, Plane, Vec3},
};

/// Faces that are nearer to each other than this are one.
const TOLERANCE: f64 = 0.02;

/// A brush, grown by the box.
struct Block {
    planes: Vec<Plane>,
    bounds: Bounds,
    is_slanted: bool,
    /// The entity that it belongs to, unless it is the world's.
    gate: Option<ActorId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct CellId(usize);

enum Inside {
    /// These blocks may reach into it.
    Unknown(Vec<usize>),
    /// Its halves are this cell and the next.
    Halves(CellId),
    Solid,
    /// It holds the open cells beside it, once they are known.
    Open(Option<Vec<CellId>>),
}

struct Cell {
    bounds: Bounds,
    /// The entities that it lies in.
    gates: Vec<ActorId>,
    inside: Inside,
}

pub(in crate::doctor) struct Cells {
    blocks: Vec<Block>,
    tree: Vec<Cell>,
    /// A cell on a slanted face is not cut smaller than this.
    grain: f64,
}

/// The least and the greatest height of a box above a plane.
fn heights(plane: Plane, bounds: Bounds) -> (f64, f64) {
    let spread = plane.normal.zip(bounds.size(), |facing, size| facing.abs() * size / 2.0);
    let (middle, spread) = (plane.height_of(bounds.centre()), spread.dot(Vec3::splat(1.0)));
    (middle - spread, middle + spread)
}

/// How far two boxes overlap along each axis.
fn overlap(one: Bounds, other: Bounds) -> [f64; 3] {
    (one.max.zip(other.max, f64::min) - one.min.zip(other.min, f64::max)).to_array()
}

impl Cells {
    /// The walls are the world's solid brushes, and those of `gates`. Clip brushes are not.
    pub(in crate::doctor) fn new(
        level: &Level,
        gates: &[ActorId],
        hull: Bounds,
        grain: f64,
    ) -> Self {
        let mut blocks = Vec::new();
        for gate in [None].into_iter().chain(gates.iter().copied().map(Some)) {
            let entity = gate.and_then(|id| level.entity(id));
            let model = entity.map_or(Some(0), crate::sim::level::Entity::model);
            let Some(model) = model.and_then(|model| level.model(model)) else { continue };
            let offset = entity.map_or(Vec3::ZERO, |entity| entity.origin() - model.anchor);
            let brushes = level.brushes().get(model.brushes.clone()).unwrap_or_default();
            for brush in brushes.iter().filter(|brush| brush.contents.intersects(Contents::HARD)) {
                let grown = |plane: &Plane| {
                    let (depth, _) = heights(Plane { distance: 0.0, ..*plane }, hull.at(-offset));
                    Plane { distance: plane.distance - depth, ..*plane }
                };
                let Bounds { min, max } = brush.bounds.at(offset);
                blocks.push(Block {
                    planes: brush.planes.iter().map(grown).collect(),
                    bounds: Bounds { min: min - hull.max, max: max - hull.min },
                    is_slanted: brush.planes.len() > 6,
                    gate,
                });
            }
        }
        let points = level.entities.iter().map(|entity| Bounds::POINT.at(entity.origin()));
        let all = blocks.iter().map(|block| block.bounds).chain(points).reduce(Bounds::union);
        let whole = Cell {
            bounds: all.unwrap_or_default().grown(Vec3::splat(64.0)),
            gates: Vec::new(),
            inside: Inside::Unknown((0..blocks.len()).collect()),
        };
        Self { blocks, tree: vec![whole], grain }
    }

    /// Where to cut a cell that these blocks reach into, as an axis and a place on it.
    fn best_cut(&self, bounds: Bounds, near: &[usize]) -> Option<(usize, f64)> {
        let (size, middle) = (bounds.size().to_array(), bounds.centre().to_array());
        let blocks = || near.iter().map(|index| &self.blocks[*index]);
        let mut axes = [0, 1, 2];
        axes.sort_by(|a, b| size[*b].total_cmp(&size[*a]));
        let on_a_face = |axis: usize| {
            let off_centre = |at: &f64| (at - middle[axis]).abs();
            let faces = blocks()
                .filter(|block| !block.is_slanted || size[axis] > self.grain)
                .flat_map(|block| [block.bounds.min, block.bounds.max])
                .map(|corner| corner.to_array()[axis])
                .filter(|at| off_centre(at) < size[axis] / 2.0 - TOLERANCE);
            Some((axis, faces.min_by(|a, b| off_centre(a).total_cmp(&off_centre(b)))?))
        };
        let in_half = |axis: usize| {
            let leans = |plane: &Plane| {
                plane.normal.to_array()[axis].abs() * size[axis] > self.grain * 0.7
                    && heights(*plane, bounds).1 > TOLERANCE
            };
            blocks().flat_map(|block| &block.planes).any(leans).then_some((axis, middle[axis]))
        };
        axes.into_iter().find_map(on_a_face).or_else(|| axes.into_iter().find_map(in_half))
    }

    /// Finds out whether a cell is solid or open, or else cuts it in two.
    fn examine(&mut self, CellId(index): CellId) {
        let cell = &mut self.tree[index];
        let Inside::Unknown(candidates) = &mut cell.inside else { return };
        let (bounds, mut near) = (cell.bounds, Vec::new());
        for candidate in std::mem::take(candidates) {
            let block = &self.blocks[candidate];
            let spans = || block.planes.iter().map(|plane| heights(*plane, bounds));
            if !block.bounds.touches(bounds) || spans().any(|(low, _)| low >= -TOLERANCE / 2.0) {
                continue;
            }
            if spans().any(|(_, high)| high > TOLERANCE) {
                near.push(candidate);
            } else if let Some(gate) = block.gate {
                cell.gates.push(gate);
            } else {
                cell.inside = Inside::Solid;
                return;
            }
        }
        let Some((axis, at)) = self.best_cut(bounds, &near) else {
            self.tree[index].inside = Inside::Open(None);
            return;
        };
        let moved = |corner: Vec3| {
            let mut parts = corner.to_array();
            parts[axis] = at;
            Vec3::from(parts)
        };
        self.tree[index].inside = Inside::Halves(CellId(self.tree.len()));
        for bounds in [
            Bounds { max: moved(bounds.max), ..bounds },
            Bounds { min: moved(bounds.min), ..bounds },
        ] {
            let (gates, inside) = (self.tree[index].gates.clone(), Inside::Unknown(near.clone()));
            self.tree.push(Cell { bounds, gates, inside });
        }
    }

    /// The open cells whose boxes pass a test, which must pass for any box around one that does.
    fn open_cells(&mut self, is_wanted: impl Fn(Bounds) -> bool) -> Vec<CellId> {
        let (mut found, mut pending) = (Vec::new(), vec![CellId(0)]);
        while let Some(id) = pending.pop() {
            if is_wanted(self.tree[id.0].bounds) {
                self.examine(id);
                match self.tree[id.0].inside {
                    Inside::Halves(first) => pending.extend([first, CellId(first.0 + 1)]),
                    Inside::Open(_) => found.push(id),
                    Inside::Solid | Inside::Unknown(_) => {}
                }
            }
        }
        found
    }

    /// The open cells that share a face with this one, and not merely an edge.
    fn neighbours(&mut self, id: CellId) -> &[CellId] {
        if matches!(self.tree[id.0].inside, Inside::Open(None)) {
            let own = self.tree[id.0].bounds;
            let found = self.open_cells(|other| {
                own.touches(other)
                    && overlap(own, other).iter().filter(|by| **by > 0.0).count() >= 2
            });
            self.tree[id.0].inside = Inside::Open(Some(found));
        }
        if let Inside::Open(Some(known)) = &self.tree[id.0].inside { known } else { &[] }
    }
}

/// The cells that can be reached from some places. It goes on when a gate that held it up opens.
#[derive(Default)]
pub(in crate::doctor) struct Flood {
    is_met: Vec<bool>,
    pending: Vec<CellId>,
    /// The cells at which it waits for each gate.
    waiting: BTreeMap<ActorId, Vec<CellId>>,
}

impl Flood {
    fn meet(&mut self, cells: &[CellId]) {
        for &id in cells {
            if self.is_met.len() <= id.0 {
                self.is_met.resize(2 * id.0 + 1, false);
            }
            if !std::mem::replace(&mut self.is_met[id.0], true) {
                self.pending.push(id);
            }
        }
    }

    /// Starts at a point as well, or near it if it is in a wall. Returns whether there is room.
    pub(in crate::doctor) fn start_at(&mut self, cells: &mut Cells, point: Vec3) -> bool {
        [1.0, 10.0, 32.0].into_iter().any(|slack| {
            let near = Bounds::POINT.at(point).grown(Vec3::splat(slack));
            let found = cells.open_cells(|other| other.touches(near));
            self.meet(&found);
            !found.is_empty()
        })
    }

    pub(super) fn open(&mut self, gate: ActorId) {
        self.pending.extend(self.waiting.remove(&gate).unwrap_or_default());
    }

    /// The gates that hold it up.
    pub(super) fn gates(&self) -> impl Iterator<Item = ActorId> {
        self.waiting.keys().copied()
    }

    /// Takes in one more cell, and gives its box. It does not pass the gates that are `shut`.
    pub(in crate::doctor) fn advance(
        &mut self,
        cells: &mut Cells,
        shut: &BTreeSet<ActorId>,
    ) -> Option<Bounds> {
        loop {
            let id = self.pending.pop()?;
            if let Some(gate) = cells.tree[id.0].gates.iter().find(|gate| shut.contains(gate)) {
                self.waiting.entry(*gate).or_default().push(id);
            } else {
                self.meet(cells.neighbours(id));
                return Some(cells.tree[id.0].bounds);
            }
        }
    }
}
