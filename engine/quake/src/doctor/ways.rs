//! Looking for a way that a monster could walk, if its corners led it there.

use std::{
    cmp::Reverse,
    collections::{BTreeSet, BinaryHeap},
};

use crate::sim::{
    World,
    monster::{Monster, Obstacle},
    scene::Spawn,
    space::{Bounds, Vec3, Yaw, whole},
};

const STRIDE: f64 = 8.0;
const GRID: f64 = 16.0;
const MOST_PLACES: usize = 3000;

/// Where a straight walk ends, or what stops it.
pub(super) fn walk_straight(
    world: &World,
    monster: &Monster,
    spawn: &Spawn,
    from: Vec3,
    to: Vec3,
) -> Result<Vec3, Obstacle> {
    let strides = whole((from.level_distance(to) / STRIDE).ceil()).max(1);
    let by = (to - from).with_z(0.0) * (1.0 / f64::from(strides));
    (0..strides).try_fold(from, |at, _| world.plain_step(monster, &spawn.class, at, by))
}

/// The places on a way from `start` into `goal`, or else to the place that comes nearest to it.
pub(super) fn find(
    world: &World,
    monster: &Monster,
    spawn: &Spawn,
    start: Vec3,
    goal: Bounds,
) -> Vec<Vec3> {
    let cell = |place: Vec3| (place - start).to_array().map(|part| whole(part / GRID));
    let left = |place: Vec3| place.level_distance(goal.centre());
    let mut places = vec![(start, None)];
    let mut seen = BTreeSet::from([cell(start)]);
    let mut pending = BinaryHeap::from([Reverse((0, 0, 0))]);
    let mut best = 0;
    while let Some(Reverse((_, walked, index))) = pending.pop() {
        let (place, _) = places[index];
        let has_arrived = goal.touches(Bounds::POINT.at(place));
        if has_arrived || left(place) < left(places[best].0) {
            best = index;
        }
        if has_arrived || places.len() > MOST_PLACES {
            break;
        }
        for quarter in 0..4 {
            let next = place + Yaw(quarter << 14).forward() * GRID;
            if !seen.contains(&cell(next))
                && let Ok(next) = walk_straight(world, monster, spawn, place, next)
                && seen.insert(cell(next))
            {
                let walked = walked + whole(GRID);
                pending.push(Reverse((walked + whole(1.5 * left(next)), walked, places.len())));
                places.push((next, Some(index)));
            }
        }
    }
    let back = std::iter::successors(Some(best), |index| places[*index].1);
    let mut way: Vec<_> = back.map(|index| places[index].0).collect();
    way.reverse();
    way
}

/// The fewest places on a way at which it has to turn.
pub(super) fn bends(world: &World, monster: &Monster, spawn: &Spawn, way: &[Vec3]) -> Vec<Vec3> {
    let mut bends = Vec::new();
    let mut from = 0;
    while from + 1 < way.len() {
        let is_straight =
            |to: &usize| walk_straight(world, monster, spawn, way[from], way[*to]).is_ok();
        from = (from + 2..way.len()).rev().find(is_straight).unwrap_or(from + 1);
        bends.push(way[from]);
    }
    bends.pop();
    bends
}
