//! Traces through a running level.

use watchpost_core::simulation::ActorId;

use super::{
    brush_entity::Motion,
    door::Pose,
    monster::Obstacle,
    rules::Rulings,
    scene::Solid,
    space::{Blocker, Bounds, Contents, MovingBox, Plane, Trace, Vec3},
    state::Marks,
    tick::Slot,
    world::{Body, World},
};

/// A surface whose normal points up less than this is too steep to stand on.
pub(super) const STEEPEST_GROUND: f64 = 0.7;

impl World {
    /// Where a brush now is. `None` while it is not solid.
    pub fn pose(&self, solid: Solid) -> Option<Pose> {
        let Some(index) = solid.brush_entity else { return Some(Pose::default()) };
        let part = &self.scene.brush_entities[index];
        let is_present = part.starts_solid != self.state.is_marked(part.id, Marks::SWITCHED)
            && !self.state.is_marked(part.id, Marks::REMOVED);
        is_present.then(|| match part.motion {
            Motion::Door(door) => {
                self.scene.doors[door].pose(part.offset, self.state.doors[door].progress)
            }
            Motion::Train(train) => {
                Pose { offset: part.offset + self.state.trains.0[train].shift, swing: None }
            }
            Motion::Still | Motion::NotSimulated => Pose { offset: part.offset, swing: None },
        })
    }

    /// The box around an entity's brushes, where they have slid to, or else the point where it stands.
    pub fn extent_now(&self, id: ActorId) -> Bounds {
        let (scene, entity) = (&self.scene, self.scene.entity(id));
        let index = scene.brush_entities.iter().position(|part| part.id == id);
        let pose = index.and_then(|index| self.pose(Solid { brush: 0, brush_entity: Some(index) }));
        let model = entity.model().and_then(|model| scene.level.model(model));
        let shift =
            pose.zip(model).map(|(pose, model)| pose.offset - (entity.origin() - model.anchor));
        scene.extent(id).at(shift.unwrap_or_default())
    }

    /// The monsters and players that are in the way. The game drops a class that it does not know.
    pub(super) fn solid_bodies(&self) -> impl Iterator<Item = Body> {
        self.solid_bodies_among(self.cast.iter())
    }

    /// Those of them that may touch `reach`. Most are ruled out by one coordinate of their origin.
    fn solid_bodies_near(&self, reach: Bounds) -> impl Iterator<Item = Body> {
        let Bounds { min, max } = reach.grown(Vec3::splat(self.scene.widest_body));
        self.solid_bodies_among(self.cast.iter().filter(move |slot| {
            let Vec3 { x, y, .. } = self.state.monsters[slot.0].origin;
            min.x <= x && x <= max.x && min.y <= y && y <= max.y
        }))
    }

    fn solid_bodies_among<'a>(
        &'a self,
        slots: impl Iterator<Item = &'a Slot>,
    ) -> impl Iterator<Item = Body> {
        let monsters = slots.filter_map(|&Slot(index)| {
            let monster = &self.state.monsters[index];
            let spawn = &self.scene.spawns[index];
            let is_dropped = spawn.is_stand_in && self.rulings() != Rulings::Page;
            (monster.life.thinks() && !is_dropped).then(|| Body::of_monster(monster, &spawn.class))
        });
        let players = self.state.players.iter().filter(|player| player.health > 0);
        monsters.chain(players.map(Body::of_player))
    }

    /// Sweeps a box against whatever has one of the `mask`'s contents, other than `mover` itself.
    pub fn trace(&self, moving_box: &MovingBox, mask: Contents, mover: Option<ActorId>) -> Trace {
        self.trace_among(moving_box, mask, |blocker| Some(blocker) != mover.map(Blocker::Body))
    }

    /// Whether the body would be inside this one thing, were it at `origin`.
    pub(crate) fn is_inside(&self, body: &Body, origin: Vec3, blocker: Blocker) -> bool {
        let here = MovingBox::by(body.hull, origin, Vec3::ZERO);
        self.trace_among(&here, Contents::all(), |other| other == blocker).all_solid
    }

    /// Sweeps a box against those of the things with the `mask`'s contents that count.
    pub(crate) fn trace_among(
        &self,
        moving_box: &MovingBox,
        mask: Contents,
        counts: impl Fn(Blocker) -> bool,
    ) -> Trace {
        let mut trace = Trace::unhindered(moving_box);
        let brushes = self.scene.level.brushes();
        let index =
            if Contents::LIQUID.contains(mask) { &self.scene.liquids } else { &self.scene.solids };
        index.near(moving_box, |solid| {
            let brush = &brushes[solid.brush as usize];
            let blocker = self.scene.blocker(*solid);
            if brush.contents.intersects(mask)
                && counts(blocker)
                && let Some(Pose { offset, swing }) = self.pose(*solid)
            {
                match swing {
                    Some(swing) => {
                        trace.clip_swung(moving_box, &brush.planes, (offset, swing), blocker);
                    }
                    None => trace.clip(moving_box, &brush.planes, offset, blocker),
                }
            }
        });
        if mask.contains(Contents::MONSTER) {
            let reach = moving_box.reach();
            let bodies = self.solid_bodies_near(reach).map(|body| (body.id, body.bounds()));
            for (id, bounds) in bodies.chain(self.scene.props.iter().copied()) {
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

    pub(crate) fn point_is(&self, point: Vec3, contents: Contents) -> bool {
        self.trace(&MovingBox::ray(point, point), contents, None).all_solid
    }

    /// What lies between two eyes, if anything.
    pub(crate) fn sight_blocker(&self, from: Vec3, to: Vec3) -> Option<Blocker> {
        self.trace(&MovingBox::ray(from, to), Contents::STOPS_SIGHT, None).hit
    }

    /// What a monster can see at eye height: its eye, then where each line of its view ends.
    pub fn field_of_view(&self, id: ActorId) -> Vec<Vec3> {
        const LINES_A_SIDE: i32 = 270;
        let Some((monster, spawn)) = self.monster(id) else { return Vec::new() };
        let eye = Body::of_monster(monster, &spawn.class).eye();
        let whole_level = || self.scene.level.bounds().size().length();
        let reach = self.rulings().sight_limit().unwrap_or_else(whole_level);
        let half = self.rulings().half_view_degrees();
        let ends = (-LINES_A_SIDE..=LINES_A_SIDE).map(|line| {
            let way = monster.yaw.plus(half * f64::from(line) / f64::from(LINES_A_SIDE)).forward();
            self.trace(&MovingBox::ray(eye, eye + way * reach), Contents::STOPS_SIGHT, None).end
        });
        [eye].into_iter().chain(ends).collect()
    }

    /// What stops a body of this kind. Nothing does in a level without brushes.
    pub(crate) fn mask_for(&self, id: ActorId) -> Contents {
        match self.player(id) {
            _ if !self.scene.has_geometry() => Contents::empty(),
            Some(_) => Contents::STOPS_PLAYERS,
            None => Contents::STOPS_MONSTERS,
        }
    }

    /// Sweeps a body from a place where it need not be.
    pub(crate) fn slide(&self, body: &Body, from: Vec3, by: Vec3) -> Trace {
        self.trace(&MovingBox::by(body.hull, from, by), self.mask_for(body.id), Some(body.id))
    }

    /// What the body would be inside of, were it at `origin`.
    pub fn overlap(&self, body: &Body, origin: Vec3) -> Option<Blocker> {
        self.slide(body, origin, Vec3::ZERO).start_solid
    }

    /// Why the body cannot walk from where it is, if it cannot.
    pub(crate) fn lacks_ground(&self, body: &Body) -> Option<Obstacle> {
        let below = self.slide(body, body.origin, Vec3::up(-0.25));
        match below.start_solid {
            Some(blocker) => Some(Obstacle::Embedded(blocker)),
            None => (below.normal.z < STEEPEST_GROUND && self.scene.has_geometry())
                .then_some(Obstacle::MidAir),
        }
    }

    /// Where a box comes to rest on the brushes when lowered from `from` by at most `depth`.
    pub fn floor_below(&self, hull: Bounds, from: Vec3, depth: f64) -> Option<Vec3> {
        let mask = Contents::STOPS_MONSTERS - Contents::MONSTER;
        let trace = self.trace(&MovingBox::by(hull, from, Vec3::up(-depth)), mask, None);
        (trace.hit.is_some() && trace.start_solid.is_none()).then_some(trace.end)
    }
}
