//! The least move that frees a monster from a solid, and keeps it in its own room.
//!
//! The nearest clear place is not always right, since it may be on the far side of a wall. So the
//! room is settled first. It is the one that the middle of the monster is in. If that is inside
//! the wall, or outside the level, each side of the wall is weighed.

use std::cmp::Reverse;

use super::air::{Air, Region};
use crate::sim::{
    Body, World,
    class::Locomotion,
    rules::SPAWN_DROP,
    scene::Spawn,
    space::{Bounds, Contents, MovingBox, Vec3, WORLD_EXTENT},
};

pub(super) const LONGEST: i32 = 256;
const MOST_CANDIDATES: usize = 48;
/// A room that is less than this many times as far as the chosen one may as well have been meant.
const CLOSE_CALL: f64 = 1.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Nudge {
    /// It is in whole units, for the editor's grid.
    pub by: Vec3,
    /// The monster is in a wall between two rooms, and nothing shows which of them was meant.
    pub is_guess: bool,
}

/// One side of the solid that a monster is buried in.
struct Side {
    /// The first point of open air on this side.
    mouth: Vec3,
    /// How far the monster's box has to go to be out on this side.
    distance: f64,
    region: Region,
    sees_first_corner: bool,
    /// The least move to a clear place on this side, if there is one.
    nudge: Option<Vec3>,
}

impl Side {
    fn merit(&self) -> (Region, bool) {
        (self.region, self.sees_first_corner)
    }
}

/// Frees `body` from where it is. Its new place is also clear in each of `other_skills`.
pub(super) fn find(
    world: &World,
    other_skills: &[&World],
    spawn: &Spawn,
    body: &Body,
) -> Option<Nudge> {
    let walks = spawn.class.locomotion == Locomotion::Walk;
    let worlds = [&[world], other_skills].concat();
    let middle = body.bounds().centre();
    let air = Air::of(world);
    let is_outside = || {
        let has_floor = world.floor_below(Bounds::POINT, middle, 2.0 * WORLD_EXTENT).is_some();
        (walks && !has_floor) || (air.is_sealed() && air.region(middle) == Region::Void)
    };
    let is_in_a_room = is_open(world, middle, middle) && !is_outside();
    let mut clear = clear_places(&worlds, body, walks);
    if is_in_a_room {
        let by = clear.find(|by| is_open(world, middle, middle + *by))?;
        return Some(Nudge { by, is_guess: false });
    }
    let clear: Vec<_> = clear.collect();
    let side = |way: Vec3| {
        let half_box = way.zip(body.hull.size(), |way, size| way * size).length() / 2.0;
        let mouth = way_out(world, middle, way, half_box)?;
        let mut first_corners = world.scene().branches(spawn.id).iter();
        Some(Side {
            mouth,
            distance: mouth.distance(middle) + half_box,
            region: air.region(mouth),
            sees_first_corner: first_corners.any(|to| air.sees(mouth, world.scene().origin(*to))),
            nudge: clear.iter().copied().find(|by| is_open(world, mouth, middle + *by)),
        })
    };
    choose(&air, directions().filter_map(side).collect(), body.hull.size().x)
}

/// Takes the best side, and of equal ones the nearest. `width` is that of the monster's box.
fn choose(air: &Air<'_>, mut sides: Vec<Side>, width: f64) -> Option<Nudge> {
    sides.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    if air.is_sealed() {
        sides.retain(|side| side.region != Region::Void);
    }
    // A room much further off than another cannot be the one that the monster was put in.
    if let Some(room) = sides.iter().find(|side| side.region == Region::Used) {
        let furthest = room.distance + width;
        sides.retain(|side| side.distance <= furthest);
    }
    let with_space = || sides.iter().filter(|side| side.nudge.is_some());
    let best = with_space().min_by_key(|side| Reverse(side.merit()))?;
    // All sides of a pillar are one room, whatever can be seen from each.
    let chosen = with_space().find(|side| air.are_in_one_room(side.mouth, best.mouth))?;
    let is_rival = |side: &Side| {
        let is_likely = if side.nudge.is_some() {
            side.merit() == best.merit() && side.distance < CLOSE_CALL * chosen.distance
        } else {
            side.region == Region::Used
                && (side.merit() > best.merit() || side.distance < chosen.distance)
        };
        is_likely && !air.are_in_one_room(side.mouth, chosen.mouth)
    };
    Some(Nudge { by: chosen.nudge?, is_guess: sides.iter().any(is_rival) })
}

/// Whether a line meets no brush that stops a monster.
fn is_open(world: &World, from: Vec3, to: Vec3) -> bool {
    let brushes = Contents::STOPS_MONSTERS - Contents::MONSTER;
    world.trace(&MovingBox::ray(from, to), brushes, None).obstruction().is_none()
}

/// The first open point beyond the solid that begins within `reach` of `from`, along `way`.
fn way_out(world: &World, from: Vec3, way: Vec3, reach: f64) -> Option<Vec3> {
    let mut points = (0..=LONGEST).map(|units| from + way * f64::from(units));
    let entry = points.find(|point| !is_open(world, *point, *point))?;
    if entry.distance(from) > reach {
        return None;
    }
    points.find(|point| is_open(world, *point, *point))
}

/// Along each axis and each level diagonal, in steps of whole units.
fn directions() -> impl Iterator<Item = Vec3> {
    let diagonals = [Vec3::new(1.0, 1.0, 0.0), Vec3::new(1.0, -1.0, 0.0)];
    Vec3::AXES.into_iter().chain(diagonals).flat_map(|way| [way, -way])
}

/// The moves to places that are clear in all of `worlds`, shortest first. Each solid that is met
/// is left in each direction in turn, without going back into one that was left before.
fn clear_places(worlds: &[&World], body: &Body, needs_floor: bool) -> impl Iterator<Item = Vec3> {
    let mut pending = vec![(Vec3::ZERO, Vec::new())];
    let mut tried = Vec::new();
    std::iter::from_fn(move || {
        while tried.len() < MOST_CANDIDATES {
            pending.sort_by(|(a, _), (b, _)| b.length().total_cmp(&a.length()));
            let (nudge, mut solids) = pending.pop()?;
            if tried.contains(&nudge) {
                continue;
            }
            tried.push(nudge);
            let place = body.origin + nudge;
            let overlap =
                worlds.iter().find_map(|world| Some((*world, world.overlap(body, place)?)));
            let Some(solid) = overlap else {
                let has_floor =
                    |world: &&World| world.floor_below(body.hull, place, SPAWN_DROP).is_some();
                if !needs_floor || worlds.iter().all(has_floor) {
                    return Some(nudge);
                }
                continue;
            };
            solids.insert(0, solid);
            let is_out = |nudge: &Vec3| {
                let place = body.origin + *nudge;
                solids.iter().all(|(world, solid)| !world.is_inside(body, place, *solid))
            };
            pending.extend(directions().filter_map(|way| {
                let mut further = (1..=LONGEST).map(|units| nudge + way * f64::from(units));
                Some((further.find(is_out)?, solids.clone()))
            }));
        }
        None
    })
}
