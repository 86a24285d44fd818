//! A box moved along a line until something stops it.

use watchpost_core::simulation::ActorId;

use super::{Bounds, Plane, Swing, Vec3};

/// A trace stops this far short of what it hits.
const GAP: f64 = 1.0 / 32.0;

/// What stopped a moving box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Blocker {
    /// An index into the level's brushes, and the entity that brought it: 0 for the world.
    Brush { index: u32, owner: ActorId },
    /// A monster, a player or a barrel.
    Body(ActorId),
}

/// A box on its way from one point to another.
#[derive(Clone, Copy, Debug)]
pub struct MovingBox {
    pub from: Vec3,
    pub to: Vec3,
    pub hull: Bounds,
}

impl MovingBox {
    pub fn ray(from: Vec3, to: Vec3) -> Self {
        Self { from, to, hull: Bounds::POINT }
    }

    pub fn by(hull: Bounds, from: Vec3, by: Vec3) -> Self {
        Self { from, to: from + by, hull }
    }

    /// Everything that the box could come near.
    pub fn reach(&self) -> Bounds {
        self.hull.at(self.from).union(self.hull.at(self.to)).grown(Vec3::splat(1.0))
    }
}

/// How far a moving box got, and what it hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trace {
    pub fraction: f64,
    pub end: Vec3,
    pub hit: Option<Blocker>,
    pub normal: Vec3,
    /// What the box starts in. That alone does not shorten the trace.
    pub start_solid: Option<Blocker>,
    /// It never leaves one of the things it starts in.
    pub all_solid: bool,
}

impl Trace {
    pub(crate) fn unhindered(moving_box: &MovingBox) -> Self {
        Self {
            fraction: 1.0,
            end: moving_box.to,
            hit: None,
            normal: Vec3::ZERO,
            start_solid: None,
            all_solid: false,
        }
    }

    /// Whatever keeps the box from making the whole move in the open.
    pub fn obstruction(&self) -> Option<Blocker> {
        self.start_solid.or(self.hit)
    }

    /// Takes in a solid that has been shifted and then swung. As in the game, the box turns with it.
    pub(crate) fn clip_swung(
        &mut self,
        moving_box: &MovingBox,
        planes: &[Plane],
        (offset, swing): (Vec3, Swing),
        blocker: Blocker,
    ) {
        let MovingBox { from, to, hull } = *moving_box;
        let back = swing.reversed();
        let before = self.fraction;
        self.clip(
            &MovingBox { from: back.carry(from), to: back.carry(to), hull },
            planes,
            offset,
            blocker,
        );
        if self.fraction < before {
            self.end = from + (to - from) * self.fraction;
            self.normal = swing.turn(self.normal);
        }
    }

    /// Takes in one convex solid, shifted by `offset`.
    pub fn clip(
        &mut self,
        moving_box: &MovingBox,
        planes: &[Plane],
        offset: Vec3,
        blocker: Blocker,
    ) {
        let (mut enter, mut leave, mut normal) = (-1.0, 1.0_f64, Vec3::ZERO);
        let (mut starts_out, mut gets_out) = (false, false);
        let Bounds { min, max } = moving_box.hull;
        for plane in planes {
            let pick = |facing: f64, low, high| if facing < 0.0 { high } else { low };
            let corner = Vec3::new(
                pick(plane.normal.x, min.x, max.x),
                pick(plane.normal.y, min.y, max.y),
                pick(plane.normal.z, min.z, max.z),
            ) - offset;
            let (a, b) = (
                plane.height_of(moving_box.from + corner),
                plane.height_of(moving_box.to + corner),
            );
            if a > 0.0 && b >= a {
                return;
            }
            if a <= 0.0 && b <= 0.0 {
                continue;
            }
            starts_out |= a > 0.0;
            gets_out |= b > 0.0;
            if a > b {
                let fraction = ((a - GAP) / (a - b)).max(0.0);
                if fraction > enter {
                    (enter, normal) = (fraction, plane.normal);
                }
            } else {
                leave = leave.min((a + GAP) / (a - b));
            }
        }
        if !starts_out {
            if self.start_solid.is_none() || (!gets_out && !self.all_solid) {
                self.start_solid = Some(blocker);
            }
            self.all_solid |= !gets_out;
        } else if enter < leave && enter < self.fraction {
            self.fraction = enter;
            self.end = moving_box.from + (moving_box.to - moving_box.from) * enter;
            self.hit = Some(blocker);
            self.normal = normal;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::space::{Brush, BrushSource, Contents};

    const HULL: Bounds = Bounds::column(16.0, -24.0, 32.0);

    fn against(planes: &[Plane], from: [f64; 3], to: [f64; 3]) -> Trace {
        let moving_box = MovingBox { from: from.into(), to: to.into(), hull: HULL };
        let mut trace = Trace::unhindered(&moving_box);
        trace.clip(&moving_box, planes, Vec3::ZERO, Blocker::Body(ActorId(1)));
        trace
    }

    fn block() -> [Plane; 6] {
        Plane::around(Bounds::column(64.0, 0.0, 128.0))
    }

    #[test]
    fn a_box_stops_just_short_of_a_wall() {
        let trace = against(&block(), [-144.0, 0.0, 32.0], [-16.0, 0.0, 32.0]);
        assert_eq!(trace.end, Vec3::new(-80.0 - GAP, 0.0, 32.0));
        assert_eq!((trace.normal, trace.start_solid), (Vec3::new(-1.0, 0.0, 0.0), None));
    }

    #[test]
    fn exact_contact_is_inside_and_does_not_shorten_the_move() {
        let leaving = against(&block(), [-80.0, 0.0, 32.0], [-100.0, 0.0, 32.0]);
        assert!(leaving.start_solid.is_some() && !leaving.all_solid && leaving.hit.is_none());
        assert!(against(&block(), [-80.0, 0.0, 32.0], [-70.0, 0.0, 32.0]).all_solid);
    }

    #[test]
    fn bevels_free_the_air_beside_a_spike() {
        let tip = Vec3::up(64.0);
        let base = [(64.0, 0.0), (0.0, 16.0), (-64.0, 0.0), (0.0, -16.0)]
            .map(|(x, y)| Vec3::new(x, y, 0.0));
        let mut drawn = vec![Plane { normal: Vec3::up(-1.0), distance: 0.0 }];
        drawn.extend(
            (0..4).filter_map(|side| Plane::through([base[side], tip, base[(side + 1) % 4]])),
        );
        let brush =
            Brush::from_faces(&drawn, Contents::SOLID, BrushSource::Bsp { index: 0 }).unwrap();
        // Within the spike's bounds, and 4 clear of its long edge.
        let beside = [52.0, 0.0, 56.0];
        assert!(against(&drawn, beside, beside).all_solid);
        assert!(!against(&brush.planes, beside, beside).all_solid);
        assert_eq!(brush.section(32.0).len(), 4);
        assert!(Brush::from_faces(&drawn[1..], Contents::SOLID, brush.source).is_none());
    }
}
