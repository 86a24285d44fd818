//! A level made ready to run at one skill: everything that does not change.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use watchpost_core::{findings::FileAsRead, name::Name, simulation::ActorId};

use super::{
    brush_entity::{BrushEntity, Motion},
    class::{Bestiary, Class, Locomotion},
    door::Door,
    edition::{STARTS_DEAD, is_item},
    flags::AiFlags,
    level::{Entity, Level},
    prop::{self, BARREL},
    rules::{Rulings, SPAWN_DROP, Skill},
    space::{Blocker, Bounds, BoundsTree, Contents, MovingBox, Trace, Vec3},
    tick::Slot,
    train::Train,
    variant,
};

pub const PATH_CORNER: &str = "path_corner";
pub const SPAWNER: &str = "target_spawner";
pub const EXIT: &str = "target_changelevel";
pub const POINT_COMBAT: &str = "point_combat";

/// A monster's entity, understood.
#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "each is a key or a spawnflag")]
pub struct Spawn {
    pub id: ActorId,
    pub class: Arc<Class>,
    /// Nobody has described its class, so it runs as a soldier.
    pub is_stand_in: bool,
    pub ambush: bool,
    pub trigger_spawn: bool,
    pub starts_dead: bool,
    /// Its `combattarget`, or its `target` if that names a combat point.
    pub combat_target: Option<Name>,
}

/// A brush that can be in the way, and the brush entity that it belongs to unless it is the world's.
#[derive(Clone, Copy, Debug)]
pub struct Solid {
    pub brush: u32,
    pub brush_entity: Option<usize>,
}

/// Everything about a level that stays the same while it runs.
#[derive(Debug)]
pub struct Scene {
    pub level: Arc<Level>,
    pub skill: Skill,
    pub bestiary: Bestiary,
    pub rulings: Rulings,
    /// The text file that the entities were read from, which a fix can patch. A save has none.
    pub source: Option<Arc<FileAsRead>>,
    pub spawns: Vec<Spawn>,
    /// Each entity that is a monster has its place among the spawns.
    pub(super) slots: Vec<Option<Slot>>,
    /// No monster reaches further than this from its origin along X or Y.
    pub(super) widest_body: f64,
    pub brush_entities: Vec<BrushEntity>,
    /// The lifts are among these, after the doors.
    pub doors: Vec<Door>,
    pub trains: Vec<Train>,
    /// What a player sets off by touching it, other than a trigger or a door.
    pub(super) touchables: Vec<(ActorId, Bounds)>,
    /// Barrels and other solid scenery.
    pub props: Vec<(ActorId, Bounds)>,
    pub(super) lasers: Vec<ActorId>,
    pub(super) timers: Vec<ActorId>,
    /// Every `trigger_*` that has brushes, simulated or not.
    pub triggers: Vec<(ActorId, Bounds)>,
    pub(super) solids: BoundsTree<Solid>,
    /// The liquids among them, which are asked about on every tick.
    pub(super) liquids: BoundsTree<Solid>,
    /// Each entity's origin, read once.
    origins: Vec<Vec3>,
    /// Entities are listed under their `targetname` in lower case.
    names: BTreeMap<String, Vec<ActorId>>,
}

impl Scene {
    pub fn new(level: Arc<Level>, skill: Skill, bestiary: Bestiary, rulings: Rulings) -> Self {
        let mut scene = Self {
            origins: level.entities.iter().map(Entity::origin).collect(),
            slots: vec![None; level.entities.len()],
            rulings,
            source: None,
            level,
            skill,
            bestiary,
            spawns: Vec::new(),
            widest_body: 0.0,
            brush_entities: Vec::new(),
            doors: Vec::new(),
            trains: Vec::new(),
            touchables: Vec::new(),
            props: Vec::new(),
            lasers: Vec::new(),
            timers: Vec::new(),
            liquids: BoundsTree::new(Vec::new()),
            triggers: Vec::new(),
            solids: BoundsTree::new(Vec::new()),
            names: BTreeMap::new(),
        };
        let level = Arc::clone(&scene.level);
        let present: Vec<_> =
            level.numbered().filter(|(_, entity)| scene.includes(entity)).collect();
        for (id, entity) in &present {
            if let Some(name) = entity.text("targetname") {
                scene.names.entry(name.to_ascii_lowercase()).or_default().push(*id);
            }
        }
        for (id, entity) in present {
            let classname = entity.classname();
            scene.touchables.extend(touch_field(&level, entity).map(|field| (id, field)));
            if let Some(spawn) = scene.understand(id, entity) {
                scene.slots[id.0 as usize] = Some(Slot(scene.spawns.len()));
                scene.spawns.push(spawn);
            } else if let Some(hull) = prop::hull(classname) {
                scene.props.push((id, hull.at(entity.origin())));
            } else if classname == "target_laser" {
                scene.lasers.push(id);
            } else if classname == "func_timer" {
                scene.timers.push(id);
            } else if classname.starts_with("trigger_") {
                scene.triggers.extend(level.drawn_bounds(entity).map(|bounds| (id, bounds)));
            } else {
                let first_stop =
                    scene.linked(id, "target").first().map(|stop| scene.entity(*stop).origin());
                scene.brush_entities.extend(BrushEntity::of(
                    &level,
                    id,
                    first_stop,
                    &mut scene.doors,
                ));
            }
        }
        scene.set_movers_going();
        let hulls = scene.spawns.iter().map(|spawn| spawn.class.hull);
        scene.widest_body = hulls
            .flat_map(|Bounds { min, max }| [-min.x, -min.y, max.x, max.y])
            .fold(0.0, f64::max);
        scene.solids = scene.index_solids(Contents::all());
        scene.liquids = scene.index_solids(Contents::LIQUID);
        scene.drop_loose_things();
        scene.let_gekks_swim();
        scene
    }

    /// The same level and classes at another skill.
    pub(crate) fn at_skill(&self, skill: Skill) -> Self {
        let scene = Self::new(Arc::clone(&self.level), skill, self.bestiary.clone(), self.rulings);
        Self { source: self.source.clone(), ..scene }
    }

    /// Gives each lift and train its motion.
    fn set_movers_going(&mut self) {
        for index in 0..self.brush_entities.len() {
            let id = self.brush_entities[index].id;
            let entity = self.entity(id);
            let Some(drawn) = self.level.drawn_bounds(entity) else { continue };
            if matches!(entity.classname(), "func_plat" | "func_plat2") {
                let lift = Door::lift(id, entity, drawn, self.doors.len());
                self.brush_entities[index].motion = Motion::Door(self.doors.len());
                self.doors.push(lift);
            } else if let Some(train) = Train::of(self, id) {
                self.brush_entities[index].motion = Motion::Train(self.trains.len());
                self.trains.push(train);
            }
        }
    }

    /// A gekk takes to swimming as soon as it is in water.
    fn let_gekks_swim(&mut self) {
        for spawn in self.spawns.iter_mut().filter(|it| it.class.name.as_str() == "monster_gekk") {
            let origin = self.origins[spawn.id.0 as usize];
            let mut is_wet = false;
            self.liquids.near(&MovingBox::ray(origin, origin), |solid| {
                let planes = &self.level.brushes()[solid.brush as usize].planes;
                is_wet |= planes.iter().all(|plane| plane.height_of(origin) <= 0.0);
            });
            if is_wet {
                Arc::make_mut(&mut spawn.class).set_locomotion(Locomotion::Swim);
            }
        }
    }

    /// Barrels and `func_object`s fall as the level begins.
    fn drop_loose_things(&mut self) {
        let mut has_moved = false;
        for index in 0..self.brush_entities.len() {
            let BrushEntity { id, offset, .. } = self.brush_entities[index];
            if self.is(id, "func_object")
                && let Some(drawn) = self.level.drawn_bounds(self.entity(id))
            {
                // One that is drawn flush with a wall must still slide down it.
                let bounds = drawn.grown(-Vec3::new(0.5, 0.5, 0.0));
                self.brush_entities[index].offset = offset + self.fall_of(id, bounds, 8192.0);
                has_moved = true;
            }
        }
        if has_moved {
            self.solids = self.index_solids(Contents::all());
        }
        for index in 0..self.props.len() {
            let (id, bounds) = self.props[index];
            if self.is(id, BARREL) {
                self.props[index].1 = bounds.at(self.fall_of(id, bounds, SPAWN_DROP));
            }
        }
    }

    /// How far below its place in the map a barrel comes to rest. `None` for anything else.
    pub(crate) fn barrel_drop(&self, blocker: Blocker) -> Option<f64> {
        let (id, bounds) = self
            .props
            .iter()
            .find(|(id, _)| blocker == Blocker::Body(*id) && self.is(*id, BARREL))?;
        Some(self.origin(*id).z - bounds.min.z)
    }

    /// How far an entity's box falls to the brushes below it, if there are any within `depth`.
    fn fall_of(&self, id: ActorId, bounds: Bounds, depth: f64) -> Vec3 {
        let fall = MovingBox::by(bounds, Vec3::up(1.0), Vec3::up(-depth));
        let mut trace = Trace::unhindered(&fall);
        self.solids.near(&fall, |solid| {
            let brush = &self.level.brushes()[solid.brush as usize];
            let part = solid.brush_entity.map(|index| &self.brush_entities[index]);
            if brush.contents.intersects(Contents::STOPS_MONSTERS)
                && part.is_none_or(|part| part.starts_solid && part.id != id)
            {
                let offset = part.map_or(Vec3::ZERO, |part| match part.motion {
                    Motion::Door(door) => self.doors[door].pose(part.offset, 0).offset,
                    Motion::Train(_) | Motion::Still | Motion::NotSimulated => part.offset,
                });
                trace.clip(&fall, &brush.planes, offset, self.blocker(*solid));
            }
        });
        if trace.hit.is_some() && !trace.all_solid { trace.end } else { Vec3::ZERO }
    }

    pub(super) fn blocker(&self, solid: Solid) -> Blocker {
        let owner = solid.brush_entity.map_or(ActorId(0), |index| self.brush_entities[index].id);
        Blocker::Brush { index: solid.brush, owner }
    }

    /// A `target_spawner` is taken for the first monster that it makes.
    fn understand(&self, id: ActorId, entity: &Entity) -> Option<Spawn> {
        let is_spawner = entity.classname() == SPAWNER;
        let classname = if is_spawner { entity.text("target")? } else { entity.classname() };
        if !self.bestiary.is_monster(classname) {
            return None;
        }
        let known = self.bestiary.get(classname).cloned();
        let is_stand_in = known.is_none();
        let mut class = known.unwrap_or_else(|| Arc::new(Bestiary::stand_in(classname)));
        let no_keys = Entity::default();
        let entity = if is_spawner { &no_keys } else { entity };
        variant::adapt(&mut class, entity, self.rulings);
        let sight_means_ambush = !class.flags.contains(AiFlags::GOOD_GUY);
        let aims_at_point = self.linked(id, "target").iter().any(|to| self.is(*to, POINT_COMBAT));
        Some(Spawn {
            id,
            class,
            is_stand_in,
            ambush: entity.has_spawnflag(1) || (entity.has_spawnflag(4) && sight_means_ambush),
            trigger_spawn: is_spawner || entity.has_spawnflag(2),
            starts_dead: self.rulings == Rulings::Rerelease && entity.has_spawnflag(STARTS_DEAD),
            combat_target: entity
                .text(if aims_at_point { "target" } else { "combattarget" })
                .cloned(),
        })
    }

    /// The brushes that have any of these contents.
    fn index_solids(&self, contents: Contents) -> BoundsTree<Solid> {
        let mut solids = Vec::new();
        let parts = self.brush_entities.iter().enumerate().map(Some);
        for part in [None].into_iter().chain(parts) {
            let model = part.map_or(Some(0), |(_, part)| self.entity(part.id).model());
            let Some(model) = model.and_then(|model| self.level.model(model)) else { continue };
            for index in model.brushes.clone() {
                let (Some(brush), Ok(number)) = (self.level.brushes().get(index), index.try_into())
                else {
                    continue;
                };
                let start = brush.bounds.at(part.map_or(Vec3::ZERO, |(_, part)| part.offset));
                let reach = match part.map(|(_, part)| part.motion) {
                    Some(Motion::Door(door)) => self.doors[door].sweep(start),
                    Some(Motion::Train(train)) => self.trains[train].sweep(start),
                    _ => start,
                };
                if brush.contents.intersects(contents) {
                    solids.push((
                        reach,
                        Solid { brush: number, brush_entity: part.map(|(index, _)| index) },
                    ));
                }
            }
        }
        BoundsTree::new(solids)
    }

    /// Whether the entity exists at this skill.
    pub fn includes(&self, entity: &Entity) -> bool {
        !entity.omitted
            && !entity.has_spawnflag(self.skill.excluding_flag())
            && !self.rulings.is_for_coop(entity)
    }

    pub fn entities(&self) -> impl Iterator<Item = (ActorId, &Entity)> {
        self.level.numbered().filter(|(_, entity)| self.includes(entity))
    }

    /// An id that is not the level's, such as a player's, has no keys.
    pub fn entity(&self, id: ActorId) -> &Entity {
        static BLANK: Entity = Entity { pairs: Vec::new(), line: 0, omitted: false };
        self.level.entity(id).unwrap_or(&BLANK)
    }

    pub fn origin(&self, id: ActorId) -> Vec3 {
        self.origins.get(id.0 as usize).copied().unwrap_or_default()
    }

    /// The box around an entity's brushes, or else the point where it stands.
    pub fn extent(&self, id: ActorId) -> Bounds {
        self.level.drawn_bounds(self.entity(id)).unwrap_or(Bounds::POINT.at(self.origin(id)))
    }

    pub fn spawn(&self, id: ActorId) -> Option<&Spawn> {
        self.slots.get(id.0 as usize)?.map(|Slot(index)| &self.spawns[index])
    }

    /// Whether the game counts it among the monsters to be killed. It drops an unknown class.
    pub fn is_counted(&self, spawn: &Spawn) -> bool {
        let is_spare = self.rulings == Rulings::Rerelease && self.is(spawn.id, SPAWNER);
        !(spawn.is_stand_in
            || spawn.starts_dead
            || is_spare
            || spawn.class.flags.contains(AiFlags::GOOD_GUY))
    }

    pub fn is(&self, id: ActorId, classname: &str) -> bool {
        self.entity(id).classname() == classname
    }

    pub fn named(&self, targetname: &str) -> &[ActorId] {
        self.names.get(&targetname.to_ascii_lowercase()).map_or(&[], Vec::as_slice)
    }

    /// The entities that one of an entity's keys names.
    pub(crate) fn linked(&self, id: ActorId, key: &str) -> &[ActorId] {
        self.entity(id).text(key).map_or(&[], |name| self.named(name))
    }

    /// Where `target` can lead: `G_PickTarget` chooses among the first eight of a name.
    pub fn branches(&self, id: ActorId) -> &[ActorId] {
        let all = self.linked(id, "target");
        &all[..all.len().min(8)]
    }

    /// Each leg of a monster's patrol, from the monster itself to every corner it can come to.
    pub fn route(&self, monster: ActorId) -> Vec<(ActorId, ActorId)> {
        let (mut legs, mut stops, mut next) = (Vec::new(), vec![monster], 0);
        let mut seen = BTreeSet::new();
        while let Some(&from) = stops.get(next) {
            for &to in self.branches(from) {
                let is_corner = self.is(to, PATH_CORNER);
                if is_corner || from != monster {
                    legs.push((from, to));
                }
                if is_corner && seen.insert(to) {
                    stops.push(to);
                }
            }
            next += 1;
        }
        legs
    }

    /// The triggers that a monster sets off by walking into them.
    pub(crate) fn monster_triggers(&self) -> impl Iterator<Item = (ActorId, Bounds)> {
        let triggers = self.triggers.iter().copied();
        triggers
            .filter(|(id, _)| self.is(*id, "trigger_multiple") && self.entity(*id).has_spawnflag(1))
    }

    /// Whether a trigger does nothing until it has itself been fired.
    pub(crate) fn needs_arming(&self, trigger: ActorId) -> bool {
        // The game takes a `trigger_once`'s bit 1 for bit 4.
        self.entity(trigger).has_spawnflag(if self.is(trigger, "trigger_once") { 1 | 4 } else { 4 })
    }

    /// The box that a monster must touch to have arrived, the game's margins included.
    pub fn touch_box(&self, marker: ActorId) -> Bounds {
        let height = if self.is(marker, POINT_COMBAT) { 16.0 } else { 8.0 };
        Bounds::column(8.0, -height, height).grown(Vec3::splat(2.0)).at(self.origin(marker))
    }

    /// Whether a point is inside one of the world's own solid brushes.
    pub(crate) fn is_in_wall(&self, point: Vec3) -> bool {
        let mut is_inside = false;
        self.solids.near(&MovingBox::ray(point, point), |solid| {
            let brush = &self.level.brushes()[solid.brush as usize];
            is_inside |= solid.brush_entity.is_none()
                && brush.contents.intersects(Contents::HARD)
                && brush.planes.iter().all(|plane| plane.height_of(point) <= 0.0);
        });
        is_inside
    }

    /// Whether a box has a liquid in it, or a short fall below it.
    pub(crate) fn is_near_liquid(&self, bounds: Bounds) -> bool {
        let mut is_near = false;
        self.liquids
            .near(&MovingBox::by(bounds, Vec3::ZERO, Vec3::up(-SPAWN_DROP)), |_| is_near = true);
        is_near
    }

    pub fn solids(&self) -> impl Iterator<Item = Solid> {
        self.solids.items().copied()
    }

    pub fn has_geometry(&self) -> bool {
        self.level.geometry.is_some()
    }

    /// Where the player starts.
    pub(crate) fn player_start(&self) -> Option<&Entity> {
        let starts = || {
            self.entities()
                .map(|(_, entity)| entity)
                .filter(|entity| entity.classname() == "info_player_start")
        };
        starts().find(|start| start.text("targetname").is_none()).or_else(|| starts().next())
    }
}

/// Says where a player must be to pick up an item, press a button or step into a teleporter.
pub(crate) fn touch_field(level: &Level, entity: &Entity) -> Option<Bounds> {
    /// An item falls this far at most, to find its floor.
    const ITEM_DROP: f64 = 128.0;
    let at_origin = |bounds: Bounds| Some(bounds.at(entity.origin()));
    match entity.classname() {
        "func_button" if entity.text("targetname").is_none() && entity.integer("health") == 0 => {
            level.drawn_bounds(entity)
        }
        "misc_teleporter" => at_origin(Bounds::column(8.0, 8.0, 24.0)),
        classname if is_item(classname) => at_origin(Bounds::column(15.0, -15.0 - ITEM_DROP, 15.0)),
        _ => None,
    }
}
