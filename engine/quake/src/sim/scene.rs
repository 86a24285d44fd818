//! A level made ready to run at one skill: everything that does not change.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use watchpost_core::{name::Name, simulation::ActorId};

use super::{
    brush_entity::{BrushEntity, Door, Motion},
    class::{Bestiary, Class, Locomotion},
    flags::AiFlags,
    level::{Entity, Level},
    rules::{SPAWN_DROP, Skill},
    space::{Blocker, Bounds, BoundsTree, Contents, MovingBox, Trace, Vec3},
};

pub const PATH_CORNER: &str = "path_corner";
pub const POINT_COMBAT: &str = "point_combat";

const BARREL: Bounds = Bounds::column(16.0, 0.0, 40.0);

/// A monster's entity, understood.
#[derive(Clone, Debug)]
pub struct Spawn {
    pub id: ActorId,
    pub class: Arc<Class>,
    /// Nobody has described its class, so it runs as a soldier.
    pub is_stand_in: bool,
    pub ambush: bool,
    pub trigger_spawn: bool,
    /// Its `combattarget`, or its `target` if that names a combat point.
    pub combat_target: Option<Name>,
}

/// A brush that can be in the way, and the brush entity that it belongs to unless it is the world's.
#[derive(Clone, Copy, Debug)]
pub struct Solid {
    pub brush: u32,
    pub brush_entity: Option<usize>,
}

#[derive(Debug)]
pub struct Scene {
    pub level: Arc<Level>,
    pub skill: Skill,
    pub bestiary: Bestiary,
    pub spawns: Vec<Spawn>,
    pub brush_entities: Vec<BrushEntity>,
    pub doors: Vec<Door>,
    pub barrels: Vec<(ActorId, Bounds)>,
    /// Every `trigger_*` that has brushes, simulated or not.
    pub triggers: Vec<(ActorId, Bounds)>,
    pub(super) solids: BoundsTree<Solid>,
    /// By `targetname` in lower case.
    names: BTreeMap<String, Vec<ActorId>>,
}

impl Scene {
    pub fn new(level: Arc<Level>, skill: Skill, bestiary: Bestiary) -> Self {
        let mut scene = Self {
            level,
            skill,
            bestiary,
            spawns: Vec::new(),
            brush_entities: Vec::new(),
            doors: Vec::new(),
            barrels: Vec::new(),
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
            if scene.bestiary.is_monster(classname) {
                scene.spawns.push(scene.understand(id, entity));
            } else if classname == "misc_explobox" {
                scene.barrels.push((id, BARREL.at(entity.origin())));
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
        scene.solids = scene.index_solids();
        scene.barrels = scene.barrels.iter().map(|&(id, _)| (id, scene.drop_barrel(id))).collect();
        scene
    }

    fn drop_barrel(&self, id: ActorId) -> Bounds {
        let placed = self.entity(id).origin();
        let fall = MovingBox::by(BARREL, placed + Vec3::up(1.0), Vec3::up(-SPAWN_DROP));
        let mut trace = Trace::unhindered(&fall);
        self.solids.near(&fall, |solid| {
            let brush = &self.level.brushes()[solid.brush as usize];
            let brush_entity = solid.brush_entity.map(|index| &self.brush_entities[index]);
            if brush.contents.intersects(Contents::STOPS_MONSTERS)
                && brush_entity.is_none_or(|it| it.starts_solid)
            {
                let (owner, offset) =
                    brush_entity.map_or((ActorId(0), Vec3::ZERO), |it| (it.id, it.offset));
                trace.clip(
                    &fall,
                    &brush.planes,
                    offset,
                    Blocker::Brush { index: solid.brush, owner },
                );
            }
        });
        BARREL.at(if trace.hit.is_some() && trace.start_solid.is_none() {
            trace.end
        } else {
            placed
        })
    }

    fn understand(&self, id: ActorId, entity: &Entity) -> Spawn {
        let known = self.bestiary.get(entity.classname()).cloned();
        let is_stand_in = known.is_none();
        let mut class = known.unwrap_or_else(|| Arc::new(Bestiary::stand_in(entity.classname())));
        if entity.classname() == "misc_insane" {
            restrain_prisoner(entity, &mut class);
        }
        let sight_means_ambush = !class.flags.contains(AiFlags::GOOD_GUY);
        let aims_at_point = self.linked(id, "target").iter().any(|to| self.is(*to, POINT_COMBAT));
        Spawn {
            id,
            class,
            is_stand_in,
            ambush: entity.has_spawnflag(1) || (entity.has_spawnflag(4) && sight_means_ambush),
            trigger_spawn: entity.has_spawnflag(2),
            combat_target: entity
                .text(if aims_at_point { "target" } else { "combattarget" })
                .cloned(),
        }
    }

    fn index_solids(&self) -> BoundsTree<Solid> {
        let mut solids = Vec::new();
        let mut add = |model: Option<usize>, brush_entity, offset: Vec3, slide: Vec3| {
            let range =
                model.and_then(|model| self.level.model(model)).map(|model| model.brushes.clone());
            for index in range.unwrap_or_default() {
                if let (Some(brush), Ok(number)) =
                    (self.level.brushes().get(index), index.try_into())
                {
                    let start = brush.bounds.at(offset);
                    solids.push((
                        start.union(start.at(slide)),
                        Solid { brush: number, brush_entity },
                    ));
                }
            }
        };
        add(Some(0), None, Vec3::ZERO, Vec3::ZERO);
        for (index, brush_entity) in self.brush_entities.iter().enumerate() {
            let slide = match brush_entity.motion {
                Motion::Door(door) => self.doors[door].slide,
                Motion::Still | Motion::NotSimulated => None,
            };
            add(
                self.entity(brush_entity.id).model(),
                Some(index),
                brush_entity.offset,
                slide.unwrap_or_default(),
            );
        }
        BoundsTree::new(solids)
    }

    /// Whether the entity exists at this skill.
    pub fn includes(&self, entity: &Entity) -> bool {
        !entity.omitted && !entity.has_spawnflag(self.skill.excluding_flag())
    }

    pub fn entities(&self) -> impl Iterator<Item = (ActorId, &Entity)> {
        self.level.numbered().filter(|(_, entity)| self.includes(entity))
    }

    /// An id that is not the level's, such as a player's, has no keys.
    pub fn entity(&self, id: ActorId) -> &Entity {
        static BLANK: Entity = Entity { pairs: Vec::new(), line: 0, omitted: false };
        self.level.entity(id).unwrap_or(&BLANK)
    }

    pub fn is(&self, id: ActorId, classname: &str) -> bool {
        self.entity(id).classname() == classname
    }

    pub fn named(&self, targetname: &str) -> &[ActorId] {
        self.names.get(&targetname.to_ascii_lowercase()).map_or(&[], Vec::as_slice)
    }

    /// The entities that one of an entity's keys names.
    pub fn linked(&self, id: ActorId, key: &str) -> &[ActorId] {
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

    /// Whether a trigger does nothing until it has itself been fired.
    pub fn needs_arming(&self, trigger: ActorId) -> bool {
        // The game takes a `trigger_once`'s bit 1 for bit 4.
        self.entity(trigger).has_spawnflag(if self.is(trigger, "trigger_once") { 1 | 4 } else { 4 })
    }

    /// The box that a monster must touch to have arrived, the game's margins included.
    pub fn touch_box(&self, marker: ActorId) -> Bounds {
        let height = if self.is(marker, POINT_COMBAT) { 16.0 } else { 8.0 };
        Bounds::column(8.0, -height, height)
            .grown(Vec3::splat(2.0))
            .at(self.entity(marker).origin())
    }

    pub fn solids(&self) -> impl Iterator<Item = Solid> {
        self.solids.items().copied()
    }

    pub fn has_geometry(&self) -> bool {
        self.level.geometry.is_some()
    }

    /// Where the player starts.
    pub fn player_start(&self) -> Option<&Entity> {
        let starts = || {
            self.entities()
                .map(|(_, entity)| entity)
                .filter(|entity| entity.classname() == "info_player_start")
        };
        starts().find(|start| start.text("targetname").is_none()).or_else(|| starts().next())
    }
}

/// A `misc_insane` with spawnflag 8 hangs on a wall, and one with 16 stays where it is.
fn restrain_prisoner(entity: &Entity, class: &mut Arc<Class>) {
    if entity.has_spawnflag(8) {
        let class = Arc::make_mut(class);
        class.locomotion = Locomotion::Fixed;
        class.hull = Bounds { min: Vec3::new(-16.0, 0.0, 0.0), max: Vec3::new(16.0, 8.0, 32.0) };
    }
    if entity.has_spawnflag(8 | 16) {
        Arc::make_mut(class).flags |= AiFlags::STAND_GROUND;
    }
}
