//! `SV_movestep`: the steps that a monster can take.

use super::{
    AiFlags, Body, World,
    class::{Class, Locomotion},
    monster::{Depth, Monster, Obstacle},
    rules::{Rulings, STEP_HEIGHT},
    space::{Bounds, Contents, MovingBox, Vec3},
};

/// Settles what happens at exactly the step height, whatever the rounding.
const SLACK: f64 = 1.0 / 128.0;

/// To the game, a point exactly on an edge lies on the side of greater X or Y.
const PAST_THE_EDGE: Vec3 = Vec3::new(1.0 / 1024.0, 1.0 / 1024.0, 0.0);

/// Where a step ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    pub origin: Vec3,
    pub footing: Footing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Footing {
    Good,
    Overhanging,
    InTheAir,
}

impl World {
    pub(crate) fn feet_are_wet(&self, hull: Bounds, origin: Vec3) -> bool {
        self.point_is(origin + Vec3::up(hull.min.z + 1.0), Contents::LIQUID)
    }

    /// `M_CheckBottom`: no corner hangs over a drop of more than a step.
    pub(super) fn has_footing(&self, body: &Body, origin: Vec3) -> bool {
        let Bounds { min, max } = body.hull.at(match self.rulings() {
            Rulings::Page => origin,
            _ => origin + PAST_THE_EDGE,
        });
        let corners = [(min.x, min.y), (min.x, max.y), (max.x, min.y), (max.x, max.y)];
        let corners = corners.map(|(x, y)| Vec3::new(x, y, min.z));
        if corners.iter().all(|corner| self.point_is(*corner - Vec3::up(1.0), Contents::SOLID)) {
            return true;
        }
        let floor_under = |point: Vec3| {
            let probe = MovingBox::by(Bounds::POINT, point, Vec3::up(-2.0 * STEP_HEIGHT));
            let trace = self.trace(&probe, Contents::STOPS_MONSTERS, Some(body.id));
            trace.hit.map(|_| trace.end.z)
        };
        floor_under(((min + max) * 0.5).with_z(min.z)).is_some_and(|middle| {
            corners.into_iter().all(|corner| {
                floor_under(corner).is_some_and(|z| middle - z <= STEP_HEIGHT + SLACK)
            })
        })
    }

    /// Says where a level step from `from` would end for a monster on its patrol with good footing.
    pub(crate) fn plain_step(
        &self,
        monster: &Monster,
        class: &Class,
        from: Vec3,
        by: Vec3,
    ) -> Result<Vec3, Obstacle> {
        let mut there = Monster { origin: from, ..monster.clone() };
        there.physics.may_step_off = false;
        there.physics.depth =
            if self.feet_are_wet(class.hull, from) { Depth::Feet } else { Depth::Dry };
        Ok(self.landing(&there, class, by, 0.0)?.origin)
    }

    /// A flyer or swimmer tries to climb by `rise` as it goes, and then to go level.
    pub(super) fn landing(
        &self,
        monster: &Monster,
        class: &Class,
        by: Vec3,
        rise: f64,
    ) -> Result<Landing, Obstacle> {
        let body = Body::of_monster(monster, class);
        if !self.scene.has_geometry() {
            return Ok(Landing { origin: body.origin + by.with_z(rise), footing: Footing::Good });
        }
        if matches!(class.locomotion, Locomotion::Walk | Locomotion::Fixed) {
            return self.walk_step(monster, &body, by);
        }
        let attempt = |by| self.float_step(monster, &body, by, class.locomotion);
        let origin = attempt(by.with_z(rise))
            .or_else(|obstacle| if rise == 0.0 { Err(obstacle) } else { attempt(by) })?;
        Ok(Landing { origin, footing: Footing::InTheAir })
    }

    /// All or nothing, with no sideways sweep.
    fn walk_step(&self, monster: &Monster, body: &Body, by: Vec3) -> Result<Landing, Obstacle> {
        let height = if monster.flags.contains(AiFlags::NOSTEP) { 1.0 } else { STEP_HEIGHT };
        // In the game a walker rests a little above its floor, so its probe ends just short of a full step down.
        let depth = match self.rulings() {
            Rulings::Page => height + SLACK,
            _ => height - SLACK,
        };
        let there = body.origin + by;
        let mut down = self.slide(body, there + Vec3::up(height), Vec3::up(-height - depth));
        if down.start_solid.is_some() && !down.all_solid {
            down = self.slide(body, there, Vec3::up(-depth));
        }
        if let Some(blocker) = down.start_solid {
            return Err(Obstacle::Solid(blocker));
        }
        if self.feet_are_wet(body.hull, down.end) && !self.feet_are_wet(body.hull, body.origin) {
            return Err(Obstacle::Liquid);
        }
        let (obstacle, landing) = match down.hit {
            None => (Obstacle::Ledge, Landing { origin: there, footing: Footing::InTheAir }),
            Some(_) if self.has_footing(body, down.end) => {
                return Ok(Landing { origin: down.end, footing: Footing::Good });
            }
            Some(_) => {
                (Obstacle::BadFooting, Landing { origin: down.end, footing: Footing::Overhanging })
            }
        };
        let may_step_off = match self.rulings() {
            Rulings::Page => !self.has_footing(body, body.origin),
            _ => monster.physics.may_step_off,
        };
        if may_step_off { Ok(landing) } else { Err(obstacle) }
    }

    /// A sweep that must get all the way. In the game it ignores what the box starts in.
    fn float_step(
        &self,
        monster: &Monster,
        body: &Body,
        by: Vec3,
        locomotion: Locomotion,
    ) -> Result<Vec3, Obstacle> {
        let trace = self.slide(body, body.origin, by);
        let is_page = self.rulings() == Rulings::Page;
        let is_wet = |origin| self.feet_are_wet(body.hull, origin);
        let minds_the_surface = is_page || monster.physics.depth < Depth::Waist;
        match (trace.start_solid, trace.hit, locomotion) {
            (Some(blocker), ..) if trace.all_solid && is_page => Err(Obstacle::Embedded(blocker)),
            (_, Some(blocker), _) => Err(Obstacle::Solid(blocker)),
            (.., Locomotion::Swim) if minds_the_surface && !is_wet(trace.end) => Err(Obstacle::Dry),
            (.., Locomotion::Fly) if is_wet(trace.end) && !is_wet(body.origin) => {
                Err(Obstacle::Liquid)
            }
            _ => Ok(trace.end),
        }
    }
}
