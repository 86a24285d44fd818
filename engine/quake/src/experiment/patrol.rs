//! Following one patrol through one run.

use std::collections::BTreeMap;

use watchpost_core::{
    death::DeathRecord,
    experiment::{Metric, Outcome, SideName, SideOutcome},
    name::Name,
    simulation::{ActorId, Simulation as _, Turn},
};

use crate::{
    doctor::trial::{Fate, Observation},
    sim::{
        World,
        monster::{Life, Monster},
        scene::PATH_CORNER,
    },
};

pub(super) struct Patrol {
    id: ActorId,
    /// The doctor's judge, so that the two agree on what finishing is.
    watch: Observation,
    began: Turn,
    heading_for: Option<ActorId>,
    /// This says when it came to each corner, since its last lap ended.
    arrivals: BTreeMap<ActorId, Turn>,
    /// The ticks that its laps took together, and how many there were.
    laps: (u64, u64),
    alive: Vec<u32>,
}

fn next_corner(world: &World, monster: &Monster) -> Option<ActorId> {
    monster.move_target.filter(|marker| world.scene().is(*marker, PATH_CORNER))
}

impl Patrol {
    pub(super) fn all_in(world: &World) -> Vec<Self> {
        let living = world.monsters().filter(|(monster, _)| monster.life == Life::Alive);
        let patrols = living.filter_map(|(monster, _)| {
            Some(Self {
                id: monster.id,
                heading_for: Some(next_corner(world, monster)?),
                watch: Observation::new(world, monster),
                began: world.turn(),
                arrivals: BTreeMap::new(),
                laps: (0, 0),
                alive: vec![1],
            })
        });
        patrols.collect()
    }

    /// Called once a tick.
    pub(super) fn follow(&mut self, world: &World, is_census: bool) {
        let Some((monster, spawn)) = world.monster(self.id) else { return };
        self.watch.follow(world, monster, spawn);
        if is_census {
            self.alive.push((monster.life == Life::Alive).into());
        }
        let next = next_corner(world, monster);
        if let Some(corner) = std::mem::replace(&mut self.heading_for, next)
            && next != Some(corner)
            && monster.life == Life::Alive
        {
            self.arrive(corner, world.turn(), next.is_none() && monster.enemy.is_none());
        }
    }

    /// A lap leads from a corner back to it, or along the whole of a route that has an end.
    fn arrive(&mut self, corner: ActorId, now: Turn, is_the_end: bool) {
        let lap_began = self.arrivals.get(&corner).copied().or(is_the_end.then_some(self.began));
        if let Some(began) = lap_began {
            self.laps = (self.laps.0 + now.since(began), self.laps.1 + 1);
            self.arrivals.clear();
        }
        self.arrivals.insert(corner, now);
    }

    pub(super) fn report(
        self,
        world: &World,
        level: &Name,
        deaths: &[DeathRecord],
        run: &mut Outcome,
    ) {
        let who = world.name(self.id);
        let fate = self.watch.fate(world, true);
        if matches!(fate, Some(Fate::Underway(_))) {
            run.troubles.push(format!("{who} was still on its way, and may need more ticks"));
        }
        let vitals = world.vitals(self.id);
        let mut metrics = BTreeMap::from([
            (Metric::Wins, matches!(fate, Some(Fate::Fine)).into()),
            (Metric::Survivors, vitals.is_some().into()),
            (Metric::HpLeft, vitals.map_or(0.0, |vitals| vitals.hp as f64)),
        ]);
        if let (ticks, laps @ 1..) = self.laps {
            metrics.insert(Metric::Turns, ticks as f64 / laps as f64);
        }
        let own = deaths.iter().filter(|death| death.who.id == self.id);
        let deaths = own.map(|death| (death.cause.clone(), 1)).collect();
        let name =
            SideName { location: level.clone(), rank: self.id.0, side: who.to_string().into() };
        run.sides.insert(name, SideOutcome { started: 1, metrics, alive: self.alive, deaths });
    }
}
