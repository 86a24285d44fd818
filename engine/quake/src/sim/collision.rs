//! Traces through a running level, and the steps that monsters can take in it.

use watchpost_core::simulation::ActorId;

use super::{
    brush_entity::Motion,
    class::Locomotion,
    monster::Obstacle,
    rules::STEP_HEIGHT,
    scene::Solid,
    space::{Blocker, Bounds, Contents, MovingBox, Plane, Trace, Vec3},
    state::Marks,
    world::{Body, World},
};

/// Lets a drop of exactly the step height count as a step, whatever the rounding.
const SLACK: f64 = 1.0 / 128.0;

impl World {
    /// How far a brush now is from where the file gives it. `None` while it is not solid.
    pub fn placement(&self, solid: Solid) -> Option<Vec3> {
        let Some(brush_entity) = solid.brush_entity.map(|index| &self.scene.brush_entities[index])
        else {
            return Some(Vec3::ZERO);
        };
        let mut switched = self.state.is_marked(brush_entity.id, Marks::SWITCHED);
        let mut offset = brush_entity.offset;
        if let Motion::Door(index) = brush_entity.motion {
            let (door, progress) = (&self.scene.doors[index], self.state.doors[index].progress);
            match door.slide {
                Some(slide) => {
                    offset = offset + slide * (progress as f64 / door.travel_ticks as f64);
                }
                None => switched = progress >= door.travel_ticks,
            }
        }
        let present = brush_entity.starts_solid != switched
            && !self.state.is_marked(brush_entity.id, Marks::REMOVED);
        present.then_some(offset)
    }

    /// The monsters and players that are in the way.
    pub(super) fn solid_bodies(&self) -> impl Iterator<Item = Body> {
        let monsters = self.monsters().filter(|(monster, _)| monster.life.thinks());
        let players = self.state.players.iter().filter(|player| player.health > 0);
        monsters
            .map(|(monster, spawn)| Body::of_monster(monster, &spawn.class))
            .chain(players.map(Body::of_player))
    }

    /// Sweeps a box against whatever has one of the `mask`'s contents, other than `mover` itself.
    pub fn trace(&self, moving_box: &MovingBox, mask: Contents, mover: Option<ActorId>) -> Trace {
        self.trace_among(moving_box, mask, |blocker| Some(blocker) != mover.map(Blocker::Body))
    }

    /// Whether the body would be inside this one thing, were it at `origin`.
    pub fn is_inside(&self, body: &Body, origin: Vec3, blocker: Blocker) -> bool {
        let here = MovingBox::by(body.hull, origin, Vec3::ZERO);
        self.trace_among(&here, Contents::all(), |other| other == blocker).all_solid
    }

    fn trace_among(
        &self,
        moving_box: &MovingBox,
        mask: Contents,
        counts: impl Fn(Blocker) -> bool,
    ) -> Trace {
        let mut trace = Trace::unhindered(moving_box);
        let brushes = self.scene.level.brushes();
        self.scene.solids.near(moving_box, |solid| {
            let brush = &brushes[solid.brush as usize];
            if brush.contents.intersects(mask)
                && let Some(offset) = self.placement(*solid)
            {
                let owner = solid
                    .brush_entity
                    .map_or(ActorId(0), |index| self.scene.brush_entities[index].id);
                let blocker = Blocker::Brush { index: solid.brush, owner };
                if counts(blocker) {
                    trace.clip(moving_box, &brush.planes, offset, blocker);
                }
            }
        });
        if mask.contains(Contents::MONSTER) {
            let reach = moving_box.reach();
            let bodies = self.solid_bodies().map(|body| (body.id, body.bounds()));
            for (id, bounds) in bodies.chain(self.scene.barrels.iter().copied()) {
                if bounds.touches(reach)
                    && counts(Blocker::Body(id))
                    && !self.state.is_marked(id, Marks::REMOVED)
                {
                    trace.clip(moving_box, &Plane::around(bounds), Vec3::ZERO, Blocker::Body(id));
                }
            }
        }
        trace
    }

    pub fn point_is(&self, point: Vec3, contents: Contents) -> bool {
        self.trace(&MovingBox::ray(point, point), contents, None).all_solid
    }

    /// What lies between two eyes, if anything.
    pub fn sight_blocker(&self, from: Vec3, to: Vec3) -> Option<Blocker> {
        self.trace(&MovingBox::ray(from, to), Contents::STOPS_SIGHT, None).hit
    }

    /// What a monster can see at eye height: its eye, then where each line of its view ends.
    pub fn field_of_view(&self, id: ActorId) -> Vec<Vec3> {
        const LINES_A_SIDE: i32 = 270;
        let Some((monster, spawn)) = self.monster(id) else { return Vec::new() };
        let eye = Body::of_monster(monster, &spawn.class).eye();
        let (reach, half) = (
            self.scene.level.bounds().size().length(),
            self.state.rules.rulings.half_view_degrees(),
        );
        let ends = (-LINES_A_SIDE..=LINES_A_SIDE).map(|line| {
            let way = monster.yaw.plus(half * f64::from(line) / f64::from(LINES_A_SIDE)).forward();
            self.trace(&MovingBox::ray(eye, eye + way * reach), Contents::STOPS_SIGHT, None).end
        });
        [eye].into_iter().chain(ends).collect()
    }

    /// What stops a body of this kind. Nothing does in a level without brushes.
    pub fn mask_for(&self, id: ActorId) -> Contents {
        match self.player(id) {
            _ if !self.scene.has_geometry() => Contents::empty(),
            Some(_) => Contents::STOPS_PLAYERS,
            None => Contents::STOPS_MONSTERS,
        }
    }

    /// Sweeps a body from a place where it need not be.
    pub fn slide(&self, body: &Body, from: Vec3, by: Vec3) -> Trace {
        self.trace(&MovingBox::by(body.hull, from, by), self.mask_for(body.id), Some(body.id))
    }

    /// What the body would be inside of, were it at `origin`.
    pub fn overlap(&self, body: &Body, origin: Vec3) -> Option<Blocker> {
        self.slide(body, origin, Vec3::ZERO).start_solid
    }

    /// Why the body cannot walk from where it is, if it cannot.
    pub fn lacks_ground(&self, body: &Body) -> Option<Obstacle> {
        let below = self.slide(body, body.origin, Vec3::up(-0.25));
        match below.start_solid {
            Some(blocker) => Some(Obstacle::Embedded(blocker)),
            None => (below.normal.z < 0.7 && self.scene.has_geometry()).then_some(Obstacle::MidAir),
        }
    }

    fn feet_are_wet(&self, hull: Bounds, origin: Vec3) -> bool {
        self.point_is(origin + Vec3::up(hull.min.z + 1.0), Contents::LIQUID)
    }

    /// `M_CheckBottom`: no corner hangs over a drop of more than a step.
    fn has_footing(&self, body: &Body, origin: Vec3) -> bool {
        let Bounds { min, max } = body.hull.at(origin);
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

    /// `SV_movestep` for a walker: all or nothing, with no sideways sweep.
    pub(super) fn walk_step(
        &self,
        body: &Body,
        by: Vec3,
        step_height: f64,
    ) -> Result<Vec3, Obstacle> {
        let there = body.origin + by;
        if !self.scene.has_geometry() {
            return Ok(there);
        }
        let mut down =
            self.slide(body, there + Vec3::up(step_height), Vec3::up(-2.0 * step_height - SLACK));
        if down.start_solid.is_some() && !down.all_solid {
            down = self.slide(body, there, Vec3::up(-step_height - SLACK));
        }
        if let Some(blocker) = down.start_solid {
            return Err(Obstacle::Solid(blocker));
        }
        if self.feet_are_wet(body.hull, down.end) && !self.feet_are_wet(body.hull, body.origin) {
            return Err(Obstacle::Liquid);
        }
        // One that already overhangs badly may leave by any way: `FL_PARTIALGROUND`.
        let landing = match down.hit {
            None => Err((Obstacle::Ledge, there)),
            Some(_) if !self.has_footing(body, down.end) => Err((Obstacle::BadFooting, down.end)),
            Some(_) => Ok(down.end),
        };
        landing.or_else(|(obstacle, anyway)| {
            if self.has_footing(body, body.origin) { Err(obstacle) } else { Ok(anyway) }
        })
    }

    /// `SV_movestep` for a flyer or swimmer: it tries to climb by `rise`, then to go level.
    pub(super) fn float_step(
        &self,
        body: &Body,
        by: Vec3,
        rise: f64,
        locomotion: Locomotion,
    ) -> Result<Vec3, Obstacle> {
        let attempt = |by| {
            let trace = self.slide(body, body.origin, by);
            let wet = |origin| self.feet_are_wet(body.hull, origin);
            match (trace.start_solid, trace.hit) {
                (Some(blocker), _) if trace.all_solid => Err(Obstacle::Embedded(blocker)),
                (_, Some(blocker)) => Err(Obstacle::Solid(blocker)),
                _ if !self.scene.has_geometry() => Ok(trace.end),
                _ if locomotion == Locomotion::Swim && !wet(trace.end) => Err(Obstacle::Dry),
                _ if locomotion == Locomotion::Fly && wet(trace.end) && !wet(body.origin) => {
                    Err(Obstacle::Liquid)
                }
                _ => Ok(trace.end),
            }
        };
        attempt(by.with_z(rise))
            .or_else(|obstacle| if rise == 0.0 { Err(obstacle) } else { attempt(by) })
    }

    /// Where a box comes to rest on the brushes when lowered from `from` by at most `depth`.
    pub fn floor_below(&self, hull: Bounds, from: Vec3, depth: f64) -> Option<Vec3> {
        let mask = Contents::STOPS_MONSTERS - Contents::MONSTER;
        let trace = self.trace(&MovingBox::by(hull, from, Vec3::up(-depth)), mask, None);
        (trace.hit.is_some() && trace.start_solid.is_none()).then_some(trace.end)
    }
}
