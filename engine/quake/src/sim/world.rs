//! A running level.

use std::{collections::BTreeSet, sync::Arc};

use watchpost_core::{
    death::DeathRecord,
    explanation::{Focus, Log, Phrase, Who},
    hash::StateHash,
    name::Name,
    rng::Rng,
    say,
    simulation::{Act, ActorId, Choice, Refusal, Simulation, Step, Turn, Vitals},
};

use super::{
    class::Class,
    edit::Edit,
    flags::AiFlags,
    monster::{Enemy, Life, Mode, Monster},
    preview::{Attempt, Deed, Preview},
    rules::Rulings,
    scene::{Scene, Spawn},
    space::{Bounds, Vec3},
    state::{Player, State},
    tick::{Slot, Tick},
};
use crate::doctor::Scope;

/// A level in motion.
#[derive(Clone, Debug)]
pub struct World {
    pub(super) scene: Arc<Scene>,
    pub(super) state: State,
    /// The monsters that take part, in order: all of them, except in one of the doctor's trials.
    pub(super) cast: Arc<[Slot]>,
    pub(crate) scope: Scope,
}

/// Whether a monster would notice a player, and the test that settles it.
#[derive(Clone, Debug)]
pub struct Sighting {
    pub monster: ActorId,
    pub sees: bool,
    pub reason: Phrase,
}

/// What a monster and a player have in common.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub id: ActorId,
    pub origin: Vec3,
    pub hull: Bounds,
    pub view_height: f64,
    pub health: i32,
}

impl Body {
    pub fn eye(&self) -> Vec3 {
        self.origin + Vec3::up(self.view_height)
    }

    pub fn bounds(&self) -> Bounds {
        self.hull.at(self.origin)
    }

    pub(crate) fn of_monster(monster: &Monster, class: &Class) -> Self {
        let Monster { id, origin, health, .. } = *monster;
        Self { id, origin, hull: class.hull, view_height: class.view_height, health }
    }

    pub fn of_player(player: &Player) -> Self {
        let Player { id, origin, health, .. } = *player;
        Self { id, origin, hull: Player::HULL, view_height: Player::VIEW_HEIGHT, health }
    }
}

impl World {
    /// Takes up a saved state, unless it does not belong to the scene.
    pub fn resume(scene: Arc<Scene>, state: State) -> Result<Self, String> {
        if state.monsters.len() != scene.spawns.len()
            || state.doors.len() != scene.doors.len()
            || state.trains.0.len() != scene.trains.len()
        {
            return Err("its monsters or doors are not those of its level".to_owned());
        }
        for (monster, spawn) in state.monsters.iter().zip(&scene.spawns) {
            let animation = monster.animation;
            let frames = spawn
                .class
                .moves(animation.activity)
                .get(animation.variant)
                .map(|it| it.frames.len());
            let in_move = frames.is_some_and(|count| {
                animation.frame.max(animation.next_frame).unwrap_or(0) < count
            });
            if monster.id != spawn.id || !in_move || !monster.origin.is_in_world() {
                return Err(format!(
                    "monster {} does not fit its entity, its class or the map",
                    monster.id
                ));
            }
        }
        if !state.trains.0.iter().all(|train| train.shift.is_in_world()) {
            return Err("a train is outside the map".to_owned());
        }
        if !state.players.iter().all(|player| player.origin.is_in_world()) {
            return Err("a player is outside the map".to_owned());
        }
        Ok(Self::of(scene, state))
    }

    pub(super) fn of(scene: Arc<Scene>, state: State) -> Self {
        Self {
            cast: (0..scene.spawns.len()).map(Slot).collect(),
            scene,
            state,
            scope: Scope::default(),
        }
    }

    pub fn rulings(&self) -> Rulings {
        self.state.rules.rulings
    }

    /// A copy in which only these monsters think or are in the way.
    pub(crate) fn among(&self, monsters: &BTreeSet<ActorId>) -> Self {
        Self { cast: monsters.iter().filter_map(|id| self.slot(*id)).collect(), ..self.clone() }
    }

    pub(crate) fn reseed(&mut self, seed: u64) {
        self.state.rng = Rng::new(seed);
    }

    pub fn scene(&self) -> &Arc<Scene> {
        &self.scene
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub(super) fn slot(&self, id: ActorId) -> Option<Slot> {
        *self.scene.slots.get(id.0 as usize)?
    }

    /// Every monster of this skill, spawned or not, alive or not.
    pub fn monsters(&self) -> impl Iterator<Item = (&Monster, &Spawn)> {
        self.state.monsters.iter().zip(&self.scene.spawns)
    }

    pub fn monster(&self, id: ActorId) -> Option<(&Monster, &Spawn)> {
        self.slot(id).map(|Slot(index)| (&self.state.monsters[index], &self.scene.spawns[index]))
    }

    pub fn player(&self, id: ActorId) -> Option<&Player> {
        self.state.players.iter().find(|player| player.id == id)
    }

    /// `None` unless it is in use.
    pub fn body(&self, id: ActorId) -> Option<Body> {
        match self.monster(id) {
            Some((monster, spawn)) => {
                monster.life.has_body().then(|| Body::of_monster(monster, &spawn.class))
            }
            None => self.player(id).map(Body::of_player),
        }
    }

    /// What a monster is making for.
    pub(crate) fn goal_of(&self, monster: &Monster) -> Option<Vec3> {
        match monster.enemy.filter(|_| !monster.flags.contains(AiFlags::COMBAT_POINT)) {
            None => monster.move_target.map(|marker| self.scene.origin(marker)),
            Some(Enemy::Noise(noise)) => Some(noise.at),
            Some(Enemy::Actor(_)) => monster.last_sighting,
        }
    }

    /// Any entity or player, by its classname.
    pub fn name(&self, id: ActorId) -> Who {
        let name = match self.scene.level.entity(id) {
            Some(entity) => entity.text("classname").cloned().unwrap_or_else(|| "entity".into()),
            None => "player".into(),
        };
        Who { id, name }
    }

    pub(super) fn run<T>(&mut self, log: &mut Log, work: impl FnOnce(&mut Tick<'_>) -> T) -> T {
        let scene = Arc::clone(&self.scene);
        work(&mut Tick::new(&scene, self, log))
    }

    /// What a monster would do if it thought now. The world is left as it is.
    pub fn preview(&self, id: ActorId, log: &mut Log) -> Option<Preview> {
        let slot = self.slot(id).filter(|slot| self.state.monsters[slot.0].life.thinks())?;
        let mut after = self.clone();
        let (act, outcome) = after.act(slot, log);
        let monster = after.state.monsters.swap_remove(slot.0);
        let stopped_by = if act.intended == act.to { None } else { monster.obstacle };
        Some(Preview { outcome, monster, stopped_by })
    }

    /// Each direction that a monster will try when its turn to think next comes.
    pub fn next_attempts(&self, id: ActorId) -> Vec<Attempt> {
        let Some(me) = self.slot(id) else { return Vec::new() };
        let mut ahead = self.clone();
        while ahead.next_to_think() != Some(me) {
            if ahead.turn() > self.turn() + 1 {
                return Vec::new();
            }
            ahead.step(&mut Log::default());
        }
        ahead.run(&mut Log::new(Focus::One(id)), |tick| {
            tick.think(me);
            std::mem::take(&mut tick.attempts)
        })
    }

    /// Each living monster's view of a player, nearest first.
    pub fn sightings_of(&self, player: &Player) -> Vec<Sighting> {
        let mut living: Vec<_> =
            self.state.monsters.iter().filter(|monster| monster.life == Life::Alive).collect();
        let away = |monster: &Monster| monster.origin.distance(player.origin);
        living.sort_by(|a, b| away(a).total_cmp(&away(b)));
        let mut copy = self.clone();
        copy.state.sight_client = Some(player.id);
        let sighting = |monster: &Monster| {
            let (id, mut log) = (monster.id, Log::new(Focus::Everyone));
            log.begin(id, self.turn(), || self.name(id));
            let me = self.slot(id)?;
            let sees = copy.run(&mut log, |tick| tick.spots(me).is_some());
            let reason = log.decisions.pop()?.lines.pop()?.details.pop()?;
            Some(Sighting { monster: id, sees, reason })
        };
        living.into_iter().filter_map(sighting).collect()
    }

    fn next_to_think(&self) -> Option<Slot> {
        let waiting = &self.cast[self.cast.partition_point(|slot| slot.0 < self.state.cursor)..];
        waiting.iter().copied().find(|slot| self.state.monsters[slot.0].life.thinks())
    }

    fn act(&mut self, slot: Slot, log: &mut Log) -> (Act, Deed) {
        let from = self.state.monsters[slot.0].origin;
        let (intended, outcome) = self.run(log, |tick| {
            tick.think(slot);
            (tick.intended, tick.outcome)
        });
        self.state.actions = self.state.actions.saturating_add(1);
        let monster = &self.state.monsters[slot.0];
        let act = Act {
            actor: monster.id,
            choice: Choice(monster.mode() as u8),
            overruled: false,
            from: from.spot(),
            intended: intended.unwrap_or(monster.origin).spot(),
            to: monster.origin.spot(),
            goal: self.goal_of(monster).map(Vec3::spot),
        };
        (act, outcome)
    }
}

fn vitals(origin: Vec3, health: i32, max_health: i32, last_moved: Turn) -> Vitals {
    let (hp, max_hp) = (health.into(), max_health.into());
    Vitals {
        spot: origin.spot(),
        hp,
        max_hp,
        resource: 0,
        max_resource: 0,
        flags: 0,
        area: None,
        enemy: None,
        last_moved,
    }
}

impl Simulation for World {
    type Snapshot = State;
    type Edit = Edit;

    const CHOICES: &'static [&'static str] = Mode::NAMES;
    const FLAGS: [&'static str; 16] = AiFlags::NAMES;

    fn turn(&self) -> Turn {
        self.state.now
    }

    fn actions(&self) -> u64 {
        self.state.actions
    }

    fn step(&mut self, log: &mut Log) -> Step {
        if let Some(slot) = self.next_to_think() {
            self.state.cursor = slot.0 + 1;
            let (act, _) = self.act(slot, log);
            return Step::Acted(act);
        }
        let scene = Arc::clone(&self.scene);
        Tick::new(&scene, self, log).advance();
        Step::NewTurn
    }

    fn apply(&mut self, edit: &Edit, log: &mut Log) -> Result<Phrase, Refusal> {
        self.run(log, |tick| tick.edit(edit))
    }

    fn snapshot(&self) -> State {
        self.state.clone()
    }

    fn restore(&mut self, snapshot: &State) {
        self.state.clone_from(snapshot);
    }

    fn weigh(state: &State, _: Option<&State>) -> usize {
        size_of::<State>()
            + size_of_val(&*state.monsters)
            + size_of_val(&*state.players)
            + size_of_val(&*state.bolts)
            + size_of_val(&*state.doors)
            + size_of_val(&*state.trains.0)
    }

    fn state_hash(&self) -> StateHash {
        StateHash::of(&self.state)
    }

    fn for_each_actor(&self, visit: &mut dyn FnMut(ActorId, Vitals)) {
        let monsters = self.state.monsters.iter().map(|monster| monster.id);
        for id in monsters.chain(self.state.players.iter().map(|player| player.id)) {
            if let Some(vitals) = self.vitals(id) {
                visit(id, vitals);
            }
        }
    }

    fn vitals(&self, actor: ActorId) -> Option<Vitals> {
        let Some((monster, spawn)) = self.monster(actor) else {
            let player = self.player(actor).filter(|player| player.health > 0)?;
            return Some(vitals(player.origin, player.health, Player::HEALTH, player.last_moved));
        };
        (monster.life == Life::Alive).then(|| Vitals {
            flags: monster.flags.bits(),
            enemy: monster.foe(),
            ..vitals(monster.origin, monster.health, spawn.class.health, monster.last_moved)
        })
    }

    fn deaths(&self) -> Option<Vec<DeathRecord>> {
        let is_dead = |monster: &&Monster| {
            matches!(monster.life, Life::Dying | Life::Corpse | Life::Gibbed)
                && self.scene.spawn(monster.id).is_some_and(|spawn| !spawn.starts_dead)
        };
        let record = |monster: &Monster| {
            let killer = monster.transition.other;
            let harm = if killer.is_some() { None } else { monster.physics.last_harm };
            let cause: Name = harm.map_or_else(
                || "damage".into(),
                |harm| self.describe_harm(harm).to_string().into(),
            );
            let (who, killer) = (self.name(monster.id), killer.map(|id| self.name(id)));
            DeathRecord {
                template: who.name.clone(),
                who,
                turn: monster.transition.at,
                spot: monster.origin.spot(),
                manner: killer.clone().map_or_else(
                    || say![" dies (", &cause, ")"],
                    |killer| say![" is killed by ", killer],
                ),
                killer,
                cause,
            }
        };
        let mut deaths: Vec<_> = self.state.monsters.iter().filter(is_dead).map(record).collect();
        deaths.sort_by_key(|death| death.turn);
        Some(deaths)
    }

    fn who(&self, actor: ActorId) -> Option<Who> {
        (self.scene.level.entity(actor).is_some() || self.player(actor).is_some())
            .then(|| self.name(actor))
    }
}
