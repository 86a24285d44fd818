//! The open air of a level: what it joins, and whether it lies inside the level at all.

use std::collections::{BTreeSet, VecDeque};

use watchpost_core::simulation::ActorId;

use crate::sim::{
    World,
    level::Entity,
    space::{Blocker, Bounds, Contents, MovingBox, Vec3, whole},
};

/// The side of one cube of a fill.
pub(super) const CELL: f64 = 32.0;
/// A space that is still shut and empty after this many cubes is taken to be so all over.
const MOST_CELLS: usize = 500;
/// Only this many of the nearest landmarks are looked for.
const MOST_LANDMARKS: usize = 32;
/// Two places are in one room if the way round from one to the other stays this close to them.
const WAY_ROUND: Vec3 = Vec3::new(256.0, 256.0, CELL);

/// The centres of the cubes that can be reached from `start`, nearest first.
pub(super) fn fill(
    start: Vec3,
    mut can_pass: impl FnMut(Vec3, Vec3) -> bool,
) -> impl Iterator<Item = Vec3> {
    let cell = move |place: Vec3| (place - start).to_array().map(|part| whole(part / CELL));
    let mut seen = BTreeSet::from([cell(start)]);
    let mut pending = VecDeque::from([start]);
    std::iter::from_fn(move || {
        let place = pending.pop_front()?;
        for axis in Vec3::AXES {
            for next in [place + axis * CELL, place - axis * CELL] {
                if !seen.contains(&cell(next)) && can_pass(place, next) {
                    seen.insert(cell(next));
                    pending.push_back(next);
                }
            }
        }
        Some(place)
    })
}

/// What kind of space a point is in, from the worst place for a monster to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Region {
    /// It is open to the outside of the level, and the mapper has put nothing there.
    Void,
    /// It is shut in, but holds nothing. A hollow wall is like this, and so is a monster's closet.
    Empty,
    /// The mapper has put something there, such as a light or the player's start.
    Used,
}

/// A level as its compiler sees it: only the world's own brushes are walls, and doors are not.
pub(super) struct Air<'a> {
    world: &'a World,
    /// The origins of the point entities, other than monsters. They show where the inside is.
    landmarks: Vec<Vec3>,
    /// A line this long leaves the level from anywhere in it.
    span: f64,
}

impl<'a> Air<'a> {
    pub(super) fn of(world: &'a World) -> Self {
        let scene = world.scene();
        let is_landmark = |(id, entity): &(ActorId, &Entity)| {
            id.0 != 0
                && entity.text("origin").is_some()
                && entity.model().is_none()
                && world.monster(*id).is_none()
        };
        let landmarks = scene.entities().filter(is_landmark).map(|(id, _)| scene.origin(id));
        Self { world, landmarks: landmarks.collect(), span: scene.level.bounds().size().length() }
    }

    /// Whether no wall lies between two points.
    pub(super) fn sees(&self, from: Vec3, to: Vec3) -> bool {
        let is_wall = |blocker| matches!(blocker, Blocker::Brush { owner: ActorId(0), .. });
        let trace = self.world.trace_among(&MovingBox::ray(from, to), Contents::HARD, is_wall);
        trace.obstruction().is_none()
    }

    /// Whether a wall lies in each of 26 directions.
    fn is_enclosed(&self, place: Vec3) -> bool {
        let steps = [0.0, 1.0, -1.0];
        let ways = steps.map(|x| steps.map(|y| steps.map(|z| Vec3::new(x, y, z))));
        let mut ways = ways.into_iter().flatten().flatten().filter(|way| *way != Vec3::ZERO);
        ways.all(|way| !self.sees(place, place + way * self.span))
    }

    /// Whether the level has an outside to keep out of. An unfinished one may be a bare floor.
    pub(crate) fn is_sealed(&self) -> bool {
        match self.world.scene().player_start() {
            Some(start) => self.is_enclosed(start.origin()),
            None => {
                !self.landmarks.is_empty()
                    && self.landmarks.iter().all(|landmark| self.is_enclosed(*landmark))
            }
        }
    }

    /// Spreads out from a point until a landmark or the outside comes into view.
    pub(super) fn region(&self, point: Vec3) -> Region {
        let mut landmarks = self.landmarks.clone();
        landmarks.sort_by(|a, b| a.distance(point).total_cmp(&b.distance(point)));
        landmarks.truncate(MOST_LANDMARKS);
        for place in fill(point, |from, to| self.sees(from, to)).take(MOST_CELLS) {
            if landmarks.iter().any(|landmark| self.sees(place, *landmark)) {
                return Region::Used;
            }
            if !self.is_enclosed(place) {
                return Region::Void;
            }
        }
        Region::Empty
    }

    /// Whether there is a short way from one point to the other, as there is round a pillar.
    pub(crate) fn are_in_one_room(&self, one: Vec3, other: Vec3) -> bool {
        let near = Bounds::POINT.at(one).union(Bounds::POINT.at(other)).grown(WAY_ROUND);
        let can_pass = |from, to| near.touches(Bounds::POINT.at(to)) && self.sees(from, to);
        fill(one, can_pass).any(|place| self.sees(place, other))
    }
}
