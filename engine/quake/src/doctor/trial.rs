//! Running one company of monsters under one seed, to see what becomes of each.

use std::collections::{BTreeMap, BTreeSet};

use watchpost_core::{
    explanation::Log,
    progress::{Cancelled, Progress},
    simulation::{ActorId, Simulation, Turn},
};

use super::{company::Company, corners};
use crate::sim::{
    Body, World,
    class::{Activity, Locomotion},
    monster::{Life, Monster, Obstacle},
    scene::{PATH_CORNER, Spawn},
    space::{Bounds, Vec3},
};

/// A patrol gets at least this long to finish, since getting round things is a random walk.
pub(crate) const PATROL_TICKS: u64 = 3000;
/// A patrol is held up once it has spent this long on one leg...
const LONGEST_LEG_TICKS: u64 = 1000;
/// ...and this long without getting nearer. It is also how long a hurt monster is watched for.
const PATIENCE_TICKS: u64 = 300;
/// Getting nearer by less than this does not count.
const HEADWAY: f64 = 8.0;

/// One monster's attempt at one corner.
#[derive(Clone)]
pub(crate) struct Leg {
    /// The corner before, or the monster itself.
    pub from: ActorId,
    pub corner: ActorId,
    pub start: Vec3,
    began: Turn,
    /// Where it came nearest, and when.
    pub nearest: Vec3,
    pub since: Turn,
    /// Where it has been since then.
    pub roamed: Bounds,
    pub refusals: BTreeMap<Obstacle, u32>,
}

#[derive(Clone)]
pub(crate) enum Fate {
    /// It came to the end of its route, went round its loop twice, or has no route and stayed well.
    Fine,
    Unspawned,
    Died,
    /// It has no route, and is inside something.
    Caught,
    HeldUp(Leg),
    /// Time ran out with these corners still ahead.
    Underway(BTreeSet<ActorId>),
}

impl Fate {
    pub(crate) fn is_failure(&self) -> bool {
        matches!(self, Self::Died | Self::Caught | Self::HeldUp(_))
    }
}

pub(crate) struct Observation {
    id: ActorId,
    ahead: BTreeSet<ActorId>,
    arrivals_wanted: usize,
    last_corner: ActorId,
    heading_for: Option<ActorId>,
    leg: Option<Leg>,
    health: i32,
    last_hurt: Option<Turn>,
}

impl Observation {
    pub(crate) fn new(world: &World, monster: &Monster) -> Self {
        let scene = world.scene();
        let first = monster.move_target.filter(|marker| scene.is(*marker, PATH_CORNER));
        let stops = first.into_iter().flat_map(|first| scene.route(first)).map(|(_, to)| to);
        // Nobody walks to a corner that teleports.
        let is_walked_to =
            |stop: &ActorId| scene.is(*stop, PATH_CORNER) && !scene.entity(*stop).has_spawnflag(1);
        let ahead: BTreeSet<_> = stops.filter(is_walked_to).chain(first).collect();
        Self {
            id: monster.id,
            arrivals_wanted: 2 * ahead.len(),
            ahead,
            last_corner: monster.id,
            heading_for: first,
            leg: None,
            health: monster.health,
            last_hurt: None,
        }
    }

    pub(crate) fn follow(&mut self, world: &World, monster: &Monster, spawn: &Spawn) {
        let scene = world.scene();
        let now = world.turn();
        if std::mem::replace(&mut self.health, monster.health) > monster.health {
            self.last_hurt = Some(now);
        }
        let Some(corner) = self.heading_for else { return };
        let here = Bounds::POINT.at(monster.origin);
        let is_own_next = || {
            corners::touching_origins(world, spawn, corner).touches(here)
                && scene.branches(corner).contains(&corner)
        };
        if monster.move_target != Some(corner) || (self.ahead.len() <= 1 && is_own_next()) {
            self.heading_for = monster.move_target.filter(|marker| scene.is(*marker, PATH_CORNER));
            self.ahead.remove(&corner);
            self.arrivals_wanted = self.arrivals_wanted.saturating_sub(1);
            self.last_corner = corner;
            self.leg = None;
            return;
        }
        if monster.life != Life::Alive
            || monster.enemy.is_some()
            || monster.animation.activity == Activity::Stand
        {
            self.leg = None;
            return;
        }
        let leg = self.leg.get_or_insert_with(|| Leg {
            from: self.last_corner,
            corner,
            start: monster.origin,
            began: now,
            nearest: monster.origin,
            since: monster.last_moved,
            roamed: here,
            refusals: BTreeMap::new(),
        });
        let goal = scene.origin(corner);
        if monster.origin.level_distance(goal) <= leg.nearest.level_distance(goal) - HEADWAY {
            leg.nearest = monster.origin;
            leg.since = monster.last_moved;
            leg.roamed = here;
        }
        leg.roamed = leg.roamed.union(here);
        if let Some(obstacle) = monster.obstacle {
            *leg.refusals.entry(obstacle).or_default() += 1;
        }
    }

    /// Its fate, if that is settled. At the end of the trial it always is.
    pub(crate) fn fate(&self, world: &World, is_over: bool) -> Option<Fate> {
        let (monster, spawn) = world.monster(self.id)?;
        let now = world.turn();
        match monster.life {
            Life::Unspawned | Life::Arriving => return Some(Fate::Unspawned),
            Life::Removed => return Some(Fate::Fine),
            Life::Dying | Life::Corpse | Life::Gibbed => return Some(Fate::Died),
            Life::Alive => {}
        }
        if !is_over && self.last_hurt.is_some_and(|hurt| now.since(hurt) < PATIENCE_TICKS) {
            return None;
        }
        let is_caught = || {
            spawn.class.locomotion == Locomotion::Walk
                && world.overlap(&Body::of_monster(monster, &spawn.class), monster.origin).is_some()
        };
        if self.heading_for.is_none() || (self.ahead.is_empty() && self.arrivals_wanted == 0) {
            return Some(if self.last_corner == self.id && is_caught() {
                Fate::Caught
            } else {
                Fate::Fine
            });
        }
        let has_stalled = |leg: &&Leg| {
            now.since(leg.since) >= PATIENCE_TICKS
                && (is_over && now.since(leg.began) >= LONGEST_LEG_TICKS
                    || now.since(monster.last_moved) >= PATIENCE_TICKS && is_caught())
        };
        match self.leg.as_ref().filter(has_stalled) {
            Some(leg) => Some(Fate::HeldUp(leg.clone())),
            None if monster.is_rooted() && self.leg.is_none() => Some(Fate::Fine),
            None if !is_over => None,
            None if self.ahead.is_empty() => Some(Fate::Fine),
            None => Some(Fate::Underway(self.ahead.clone())),
        }
    }
}

pub(crate) struct Trial {
    /// The world as the trial left it.
    pub end: World,
    pub fates: BTreeMap<ActorId, Fate>,
}

impl Trial {
    /// Runs for at least `turns`, and on until every fate is settled. Trial 0 keeps the world's own dice.
    pub(crate) fn run(
        start: &World,
        company: &Company,
        number: u32,
        turns: u64,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        const TICKS_BETWEEN_LOOKS: u64 = 50;
        let mut world = start.among(&company.cast);
        if number > 0 {
            let base = start.state().rng.clone().below(i64::MAX).unsigned_abs();
            world.reseed(base + u64::from(number));
        }
        let members = company.members.iter().filter_map(|id| start.monster(*id));
        let mut watches: Vec<_> =
            members.map(|(monster, _)| Observation::new(start, monster)).collect();
        let mut log = Log::default();
        loop {
            for _ in 0..TICKS_BETWEEN_LOOKS {
                world.run_to(world.turn() + 1, &mut log);
                for watch in &mut watches {
                    if let Some((monster, spawn)) = world.monster(watch.id) {
                        watch.follow(&world, monster, spawn);
                    }
                }
            }
            log.events.clear();
            progress.advance(0)?;
            let spent = world.turn().since(start.turn());
            let is_over = spent >= turns.max(PATROL_TICKS);
            let fates = watches.iter().map(|watch| Some((watch.id, watch.fate(&world, is_over)?)));
            if spent >= turns
                && let Some(fates) = fates.collect()
            {
                return Ok(Self { end: world, fates });
            }
        }
    }
}
