//! The first moment of a level.

use std::{collections::BTreeMap, sync::Arc};

use watchpost_core::{
    explanation::Log,
    rng::Rng,
    simulation::{ActorId, Turn},
};

use super::{
    class::{Activity, Locomotion},
    door::Door,
    monster::{Animation, AttackState, Cause, Life, Mode, Monster, Physics, Timers, Transition},
    rules::{BREATH_TICKS, Rules, Rulings, SPAWN_DROP, ticks},
    scene::{PATH_CORNER, Scene, Spawn},
    space::{Vec3, Yaw, whole},
    state::{DoorState, Extra, Firing, Player, State},
    tick::{Slot, Tick},
    train::Train,
    world::World,
};

fn placed(scene: &Scene, spawn: &Spawn) -> Monster {
    let entity = scene.entity(spawn.id);
    Monster {
        id: spawn.id,
        life: match spawn {
            Spawn { starts_dead: true, .. } => Life::Corpse,
            Spawn { trigger_spawn: true, .. } => Life::Unspawned,
            _ => Life::Alive,
        },
        origin: entity.origin(),
        yaw: entity.yaw(),
        ideal_yaw: entity.yaw(),
        physics: Physics { breath_ends: Turn(BREATH_TICKS), ..Physics::default() },
        detour_goal: None,
        strafes_left: false,
        health: if spawn.starts_dead { 0 } else { spawn.class.health },
        flags: spawn.class.flags,
        attack_state: AttackState::Straight,
        animation: Animation {
            activity: Activity::Stand,
            variant: 0,
            frame: None,
            next_frame: None,
        },
        enemy: None,
        move_target: None,
        has_combat_target: spawn.combat_target.is_some(),
        last_sighting: None,
        alerted_by: None,
        timers: Timers::default(),
        transition: Transition {
            from: Mode::Idle,
            to: Mode::Idle,
            at: Turn(0),
            cause: Cause::Spawned,
            other: None,
        },
        obstacle: None,
        last_moved: Turn(0),
    }
}

fn starting_state(door: &Door) -> DoorState {
    let progress = if door.waits_at_top { door.travel_ticks } else { 0 };
    DoorState { progress, ..DoorState::default() }
}

impl State {
    /// Makes it fit a scene that has other monsters or more movers than its own had. Those that are
    /// new are as the level starts them.
    pub(crate) fn fit_to(&mut self, scene: &Scene) {
        let mut known: BTreeMap<_, _> = self.monsters.drain(..).map(|it| (it.id, it)).collect();
        let monster =
            |spawn: &Spawn| known.remove(&spawn.id).unwrap_or_else(|| placed(scene, spawn));
        self.monsters = scene.spawns.iter().map(monster).collect();
        self.doors.truncate(scene.doors.len());
        self.doors.extend(scene.doors[self.doors.len()..].iter().map(starting_state));
        if self.trains.0.len() != scene.trains.len() {
            self.trains.0 = scene.trains.iter().map(Train::start).collect();
        }
    }
}

impl World {
    /// The level as the game starts it, with a player at its `info_player_start` if it has one.
    pub fn new(scene: Arc<Scene>, seed: u64) -> Self {
        let always = scene.entities().filter(|(_, entity)| entity.classname() == "trigger_always");
        let firings = always.map(|(source, entity)| {
            let due = Turn(ticks(entity.number("delay")).max(2));
            Firing { due, source, on_arrival: false, activator: None }
        });
        let state = State {
            now: Turn(0),
            cursor: 0,
            actions: 0,
            rng: Rng::new(seed),
            rules: Rules { rulings: scene.rulings, visibility_cache: false },
            monsters: scene.spawns.iter().map(|spawn| placed(&scene, spawn)).collect(),
            players: Vec::new(),
            next_player: ActorId(scene.level.numbered().last().map_or(1, |(last, _)| last.0 + 1)),
            sight_client: None,
            noises: Vec::new(),
            bolts: Vec::new(),
            doors: scene.doors.iter().map(starting_state).collect(),
            firings: firings.collect(),
            marks: BTreeMap::new(),
            rearm: BTreeMap::new(),
            counts: BTreeMap::new(),
            finder: None,
            trail: Vec::new(),
            trains: Extra(scene.trains.iter().map(Train::start).collect()),
            play: Extra(None),
        };
        let mut world = Self::of(scene, state);
        world.run(&mut Log::default(), |tick| {
            tick.slots().for_each(|me| tick.begin(me));
            tick.start_timers();
            if let Some(start) = tick.scene.player_start() {
                tick.add_player(start.origin() + Vec3::up(9.0), start.yaw());
            }
        });
        world
    }

    /// Another scene as the game starts it, with this world's dice and scope.
    pub(crate) fn restarted_in(&self, scene: Arc<Scene>) -> Self {
        let mut world = Self { scope: self.scope.clone(), ..Self::new(scene, 0) };
        world.state.rng = self.state.rng.clone();
        world
    }

    /// The same moment under other rules. A level that has not begun is started again.
    pub fn under(&self, rulings: Rulings, seed: u64) -> Self {
        let old = &self.scene;
        let bestiary = old.bestiary.restocked(old.rulings, rulings);
        let scene = Arc::new(Scene::new(Arc::clone(&old.level), old.skill, bestiary, rulings));
        if self.state == Self::new(Arc::clone(old), seed).state {
            return Self { scope: self.scope.clone(), ..Self::new(scene, seed) };
        }
        let mut state = self.state.clone();
        state.rules.rulings = rulings;
        state.fit_to(&scene);
        for (monster, after) in state.monsters.iter_mut().zip(&scene.spawns) {
            if old.spawn(after.id).is_some_and(|before| before.class != after.class) {
                monster.animation =
                    Animation { variant: 0, frame: None, next_frame: None, ..monster.animation };
            }
        }
        Self::of(scene, state)
    }
}

impl Tick<'_> {
    fn begin(&mut self, me: Slot) {
        let class = self.class(me);
        let is_retail = self.is_retail();
        self.free_from_solids(me);
        if is_retail {
            // The game gives everything a tick of physics before its start-up.
            self.fall(me);
        }
        if class.locomotion == Locomotion::Walk
            && self[me].life == Life::Alive
            && self.scene.has_geometry()
        {
            let raised = self[me].origin + Vec3::up(1.0);
            let drop = self.world.slide(&self.body(me), raised, Vec3::up(-SPAWN_DROP));
            self[me].origin = if drop.hit.is_some() && !drop.all_solid { drop.end } else { raised };
            if is_retail {
                // Barrels settle a tick later. One that was flush with its floor rises into the walker on it.
                if let Some(height) = drop.hit.and_then(|below| self.scene.barrel_drop(below)) {
                    self[me].origin.z += height;
                    self[me].physics.on_ground = false;
                }
                self.check_ground(me);
                self.measure_depth(me);
            }
        }
        self.start(me, Activity::Stand);
        let frames: Vec<_> =
            (0..class.moves(Activity::Stand)[self[me].animation.variant].frames.len()).collect();
        self[me].animation.frame = self.state().rng.pick(&frames).copied();
        let corner = self
            .pick_next(self[me].id)
            .filter(|corner| self.scene.is(*corner, PATH_CORNER) && self[me].health > 0);
        if let Some(corner) = corner {
            let yaw = Yaw::along(self.scene.entity(corner).origin() - self[me].origin);
            (self[me].move_target, self[me].yaw, self[me].ideal_yaw) = (Some(corner), yaw, yaw);
            if is_retail && class.locomotion != Locomotion::Fixed {
                self.start(me, Activity::Walk);
            }
            self.resume(me);
        }
    }

    /// The rerelease moves a monster that starts in a solid to a clear place. It goes along one axis,
    /// by no more than its own size, and may slip one unit sideways.
    pub(super) fn free_from_solids(&mut self, me: Slot) {
        let (body, locomotion) = (self.body(me), self.class(me).locomotion);
        let is_clear = |by: Vec3| self.world.overlap(&body, body.origin + by).is_none();
        if self.world.rulings() != Rulings::Rerelease
            || self[me].life != Life::Alive
            || locomotion == Locomotion::Fixed
            || is_clear(Vec3::up(if locomotion == Locomotion::Walk { 1.0 } else { 0.0 }))
        {
            return;
        }
        let ways = || Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        let along = |way: Vec3, slip: Vec3| {
            let size = whole(way.dot(body.hull.size()).abs());
            (0..=size).map(|units| slip + way * (f64::from(units) + 0.125)).find(|by| is_clear(*by))
        };
        let slips = |way: Vec3| ways().filter(move |slip| slip.dot(way) == 0.0).chain([Vec3::ZERO]);
        let moves = ways().flat_map(|way| slips(way).filter_map(move |slip| along(way, slip)));
        // A walker on its floor, in a corner, needs a unit along each of the three.
        let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)];
        let corners =
            corners.into_iter().map(|(x, y)| Vec3::new(x, y, 1.0)).filter(|by| is_clear(*by));
        if let Some(by) = moves.chain(corners).min_by(|a, b| a.length().total_cmp(&b.length())) {
            self[me].origin = body.origin + by;
        }
    }

    pub(super) fn add_player(&mut self, origin: Vec3, yaw: Yaw) -> ActorId {
        let state = self.state();
        let id = state.next_player;
        state.next_player = ActorId(id.0.saturating_add(1));
        state.players.push(Player {
            id,
            origin,
            yaw,
            fall_speed: 0,
            health: Player::HEALTH,
            notarget: false,
            disguised: false,
            walking_to: None,
            last_moved: state.now,
        });
        state.sight_client.get_or_insert(id);
        id
    }
}
