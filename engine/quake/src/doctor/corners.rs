//! A path corner too high or too low to touch.

use std::collections::{BTreeMap, BTreeSet};

use watchpost_core::{
    findings::{Cause, Role, Severity},
    say,
    simulation::ActorId,
};

use super::{Found, about, cited, new_origin};
use crate::sim::{
    World,
    class::Locomotion,
    monster::{Life, Monster},
    scene::{PATH_CORNER, Spawn},
    space::{Bounds, Vec3, whole},
};

pub(super) const CAUSE: Cause = Cause::new("corner-unreachable", "A corner that cannot be touched");

/// Every origin from which the monster touches the corner.
pub(super) fn touching_origins(world: &World, spawn: &Spawn, corner: ActorId) -> Bounds {
    let (touch, hull) = (world.scene().touch_box(corner), spawn.class.hull);
    Bounds { min: touch.min - hull.max, max: touch.max - hull.min }
}

/// The height at which it can stand and touch the corner, if there is one.
fn standing_height(world: &World, spawn: &Spawn, origins: Bounds) -> Option<f64> {
    let shares = [0.5, 0.02, 0.26, 0.74, 0.98];
    let places = shares.into_iter().flat_map(|x| shares.map(|y| Vec3::new(x, y, 0.0)));
    // Starting from several heights finds a floor under a low ceiling.
    let mut starts =
        places.flat_map(|place| (1..=16).rev().map(move |z| place.with_z(f64::from(z) / 16.0)));
    starts.find_map(|share| {
        let from = origins.min + origins.size().zip(share, |size, share| size * share);
        Some(world.floor_below(spawn.class.hull, from, from.z - origins.min.z)?.z)
    })
}

/// Where it would stand on the floor that is nearest the corner, above or below.
pub(super) fn nearest_standing_height(world: &World, spawn: &Spawn, corner: Vec3) -> Option<f64> {
    let starts = (0..64).map(|step| corner + Vec3::up(8.0 * f64::from(step)));
    let floors = starts.filter_map(|from| world.floor_below(spawn.class.hull, from, 4096.0));
    floors.map(|floor| floor.z).min_by(|a, b| (a - corner.z).abs().total_cmp(&(b - corner.z).abs()))
}

/// `world` has run long enough for swimmers to have sunk.
pub(super) fn check(world: &World, watched: &BTreeSet<ActorId>) -> Vec<Found> {
    let mut findings = Vec::new();
    for (monster, spawn) in world.monsters().filter(|_| world.scene().has_geometry()) {
        if watched.contains(&monster.id)
            && spawn.class.locomotion != Locomotion::Fixed
            && matches!(monster.life, Life::Alive | Life::Unspawned)
        {
            let wrong = at_wrong_heights(world, monster, spawn).into_iter();
            findings.extend(wrong.map(|(corner, height)| {
                out_of_reach(world, spawn, corner, height, Severity::Error)
            }));
        }
    }
    findings
}

/// The corners of its route that are too high or low, each with the height that it would pass at.
pub(super) fn at_wrong_heights(
    world: &World,
    monster: &Monster,
    spawn: &Spawn,
) -> Vec<(ActorId, f64)> {
    let scene = world.scene();
    let mut wrong = Vec::new();
    let walks = spawn.class.locomotion == Locomotion::Walk;
    let start = if walks { scene.origin(spawn.id) } else { monster.origin };
    let landed =
        world.floor_below(spawn.class.hull, start + Vec3::up(1.0), 4096.0).filter(|_| walks);
    let mut heights = BTreeMap::from([(spawn.id, landed.unwrap_or(start).z)]);
    for (from, corner) in scene.route(spawn.id) {
        if heights.contains_key(&corner) || !scene.is(corner, PATH_CORNER) {
            continue;
        }
        let (place, origins) =
            (scene.entity(corner).origin(), touching_origins(world, spawn, corner));
        let before = heights[&from];
        let level_with_it = (origins.min.z..=origins.max.z).contains(&before);
        let teleports = from != spawn.id && scene.entity(corner).has_spawnflag(1);
        let height = if teleports {
            Some(place.z - 8.0 - spawn.class.hull.min.z)
        } else if walks {
            standing_height(world, spawn, origins)
        } else {
            level_with_it.then_some(before)
        };
        let floor = || walks.then(|| nearest_standing_height(world, spawn, place)).flatten();
        let there = height.or_else(floor).unwrap_or(before);
        // A corner at the right height, but in a wall or over a void, is judged by running the patrol.
        let is_for_trial = level_with_it && there >= origins.min.z;
        heights.insert(corner, if is_for_trial { height.unwrap_or(before) } else { there });
        if height.is_none() && !is_for_trial {
            wrong.push((corner, there));
        }
    }
    wrong
}

/// `height` is that of the monster's origin when it is under or over the corner.
pub(super) fn out_of_reach(
    world: &World,
    spawn: &Spawn,
    corner: ActorId,
    height: f64,
    severity: Severity,
) -> Found {
    let (place, origins) =
        (world.scene().entity(corner).origin(), touching_origins(world, spawn, corner));
    let (extreme, side, reach, verb) = if place.z > height {
        ("high", "above", place.z - origins.min.z, "Lower")
    } else {
        ("low", "below", origins.max.z - place.z, "Raise")
    };
    let gap = format!(
        ": it is too {extreme}, {} {side} the monster's origin, which reaches {}",
        whole((place.z - height).abs()),
        whole(reach)
    );
    let level = (spawn.class.locomotion != Locomotion::Walk)
        .then_some(" and never changes height without an enemy");
    let mut finding = about(
        world,
        spawn.id,
        severity,
        CAUSE,
        say!["cannot touch ", cited(world, corner), gap, level],
    );
    finding.origins.extend(world.scene().level.place_of(corner));
    finding.evidence.spots.push((place.spot(), Role::Goal));
    finding.fix =
        Some(new_origin(world, corner, &format!("{verb} the corner"), place.with_z(height)));
    finding
}

#[cfg(test)]
mod tests {
    use super::super::expect;
    use crate::sim::tests::sketch::Sketch;

    fn toward(sketch: Sketch, z: i32) -> Sketch {
        sketch.monster("gunner", "target=a", 0, 0).point("path_corner", "targetname=a", [200, 0, z])
    }

    #[test]
    fn too_high_and_too_low_are_told_apart_and_said_once() {
        expect(&toward(Sketch::floor(), 66), &[]);
        expect(
            &toward(Sketch::floor(), 67),
            &[(
                1,
                "corner-unreachable",
                "too high, 43 above the monster's origin, which reaches 42",
            )],
        );
        expect(
            &toward(Sketch::floor(), -11),
            &[(1, "corner-unreachable", " to \"origin\" \"200 0 24\"")],
        );
    }

    #[test]
    fn a_corner_up_the_stairs_is_fine_and_one_on_a_balcony_overhead_is_not() {
        let stairs = (1..6).fold(Sketch::floor(), |sketch, step| {
            sketch.block([step * 32, -99, 0], [300, 99, step * 16])
        });
        expect(&toward(stairs, 104), &[]);
        expect(
            &toward(Sketch::floor().block([100, -99, 128], [300, 99, 144]), 168),
            &[(1, "corner-unreachable", "too high")],
        );
    }

    #[test]
    fn downhill_a_corner_is_measured_from_the_floor_under_it() {
        let stairs = (0..8).fold(Sketch::default(), |sketch, step| {
            sketch.block([-99, -99, -300], [99 + step * 40, 99, -16 * step])
        });
        let resting =
            stairs.block([-99, -99, -300], [900, 99, -128]).monster("gunner", "target=a", 0, 0);
        let resting = resting.corner("targetname=a target=b wait=999", 50, 0);
        for (z, said) in
            [(24, "too high, 128 above"), (-40, "too high, 64 above"), (-150, "too low")]
        {
            let sketch = resting.clone().point("path_corner", "targetname=b", [700, 0, z]);
            expect(&sketch, &[(1, "corner-unreachable", said)]);
        }
    }

    #[test]
    fn a_corner_that_the_trial_never_gets_to_is_still_checked() {
        let sketch = Sketch::floor().point("monster_flyer", "target=a", [0, 0, 200]);
        let sketch = sketch
            .point("path_corner", "targetname=a target=b wait=999", [50, 0, 200])
            .corner("targetname=b", 300, 0);
        expect(&sketch, &[(1, "corner-unreachable", "never changes height")]);
    }
}
