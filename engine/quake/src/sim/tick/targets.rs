//! Entities firing one another: triggers, doors, walls, and monsters woken or spawned.

use std::collections::VecDeque;

use watchpost_core::{explanation::Topic, say, simulation::ActorId};

use super::{Slot, Tick};
use crate::sim::{
    AiFlags,
    edition::is_item,
    monster::{Cause, Enemy, Life},
    rules::{BREATH_TICKS, Rulings, ticks},
    scene::EXIT,
    state::{Firing, Marks},
};

/// Relays that fire one another in a ring are cut off after this many firings, or this many waiting.
const MOST_FIRINGS: usize = 4096;

/// The entities that have just been set off and have yet to fire their own targets.
pub(super) type Chain = VecDeque<Firing>;

impl Tick<'_> {
    /// `G_UseTargets`.
    pub(in crate::sim) fn fire_targets(
        &mut self,
        source: ActorId,
        on_arrival: bool,
        activator: Option<ActorId>,
    ) {
        let firing = Firing { on_arrival, ..self.firing(source, activator) };
        self.run_chain([firing].into());
    }

    /// Acts as if something that targets the entity had fired.
    pub(in crate::sim) fn set_off(&mut self, id: ActorId, activator: Option<ActorId>) {
        let mut chain = Chain::new();
        self.use_entity(id, activator, &mut chain);
        self.run_chain(chain);
    }

    /// Fires what a monster's `healthtarget` or `itemtarget` names, if the edition has those keys.
    pub(super) fn fire_rerelease_key(&mut self, id: ActorId, key: &str, by: Option<ActorId>) {
        if self.world.rulings() == Rulings::Rerelease {
            for &target in self.scene.linked(id, key).iter().filter(|target| **target != id) {
                self.event(Topic::Script, id, |world| say!["fires ", world.title(target)]);
                self.set_off(target, by);
            }
        }
    }

    pub(super) fn firing(&self, source: ActorId, activator: Option<ActorId>) -> Firing {
        let due = self.now() + ticks(self.scene.entity(source).number("delay"));
        Firing { due, source, on_arrival: false, activator }
    }

    pub(super) fn run_chain(&mut self, mut chain: Chain) {
        let scene = self.scene;
        for _ in 0..MOST_FIRINGS {
            let Some(firing) = chain.pop_front() else { return };
            if firing.due > self.now() {
                self.state().firings.push(firing);
                self.state().firings.truncate(MOST_FIRINGS);
                continue;
            }
            for &victim in scene.linked(firing.source, "killtarget") {
                self.remove(victim);
            }
            let key =
                if firing.on_arrival { Some("pathtarget") } else { scene.fired_key(firing.source) };
            let targets = key.map_or(&[][..], |key| scene.linked(firing.source, key));
            for &target in targets.iter().filter(|id| **id != firing.source) {
                let is_ambient = scene.is(firing.source, "func_timer") || scene.is_ambient(target);
                let topic = if is_ambient { Topic::Ambient } else { Topic::Script };
                self.event(topic, firing.source, |world| say!["fires ", world.title(target)]);
                self.use_entity(target, firing.activator, &mut chain);
            }
            chain.truncate(MOST_FIRINGS);
        }
        if let Some(firing) = chain.front() {
            self.event(Topic::Error, firing.source, |_| {
                say!["is in a ring of entities that fire one another without end"]
            });
        }
    }

    fn remove(&mut self, id: ActorId) {
        self.event(Topic::Script, id, |_| say!["is removed by a killtarget"]);
        self.state().marks_mut(id).insert(Marks::REMOVED);
        if let Some(me) = self.world.slot(id) {
            self[me].life = Life::Removed;
            self.settle(me, Cause::Killed, None);
        }
    }

    fn use_entity(&mut self, id: ActorId, activator: Option<ActorId>, chain: &mut Chain) {
        if self.world.state.is_marked(id, Marks::REMOVED) {
            return;
        }
        if let Some(me) = self.world.slot(id) {
            return self.rouse(me, activator);
        }
        let entity = self.scene.entity(id);
        let switched = self.world.state.is_marked(id, Marks::SWITCHED);
        match entity.classname() {
            "trigger_counter" => self.count(id, activator, chain),
            "func_button" => self.press(id, activator, chain),
            "func_timer" => self.switch_timer(id),
            "target_laser" => self.state().marks_mut(id).toggle(Marks::SWITCHED),
            "trigger_hurt" if entity.has_spawnflag(2) => {
                self.state().marks_mut(id).toggle(Marks::SWITCHED);
            }
            "trigger_key" => {
                let has_key = entity.text("item").is_some_and(|key| self.has_picked_up(key));
                if has_key && !switched {
                    self.state().marks_mut(id).insert(Marks::SWITCHED);
                    chain.push_back(self.firing(id, activator));
                }
            }
            EXIT => {
                self.state().marks_mut(id).insert(Marks::SWITCHED);
                self.event(Topic::Script, id, |_| say!["ends the level"]);
            }
            "func_plat" | "func_plat2" => self.state().marks_mut(id).insert(Marks::TARGET_USED),
            classname if is_item(classname) => self.state().marks_mut(id).insert(Marks::SWITCHED),
            "func_train" => {
                if let Some(index) = self.scene.trains.iter().position(|train| train.id == id) {
                    self.switch_train(index);
                }
            }
            "trigger_relay" | "target_explosion" | "target_goal" | "target_secret" => {
                chain.push_back(self.firing(id, activator));
            }
            "trigger_once" | "trigger_multiple" if !self.is_armed(id) => {
                self.state().marks_mut(id).insert(Marks::SWITCHED);
            }
            "trigger_once" | "trigger_multiple" => self.trip(id, activator, chain),
            "func_wall"
                if entity.has_spawnflag(7) && (entity.has_spawnflag(2 | 4) || !switched) =>
            {
                self.state().marks_mut(id).toggle(Marks::SWITCHED);
            }
            "func_explosive" | "func_object" if entity.has_spawnflag(1) => {
                self.state().marks_mut(id).insert(Marks::SWITCHED);
            }
            "func_explosive" => {
                self.state().marks_mut(id).insert(Marks::REMOVED);
                chain.push_back(self.firing(id, activator));
            }
            _ => {
                let door = self
                    .scene
                    .doors
                    .iter()
                    .enumerate()
                    .position(|(index, door)| door.id == id && door.leader == index);
                if let Some(leader) = door {
                    self.open_doors(leader, activator, chain);
                }
            }
        }
    }

    fn rouse(&mut self, me: Slot, activator: Option<ActorId>) {
        let player =
            activator.and_then(|id| self.world.player(id)).filter(|player| !player.notarget);
        let enemy = player
            .map(|player| Enemy::Actor(player.id))
            .filter(|_| !self[me].flags.contains(AiFlags::GOOD_GUY));
        match (self[me].life, enemy) {
            (Life::Unspawned, _) => (self[me].life, self[me].enemy) = (Life::Arriving, enemy),
            (Life::Alive, Some(enemy)) if self[me].foe().is_none() => {
                self.found_target(me, enemy, Cause::Triggered);
            }
            _ => {}
        }
    }

    /// A fired trigger spawn appears, and kills whatever is in its place.
    pub(super) fn materialise(&mut self, me: Slot) {
        self[me].origin.z += 1.0;
        let (id, bounds) = (self[me].id, self.body(me).bounds());
        let in_the_way: Vec<_> =
            self.world.solid_bodies().filter(|body| body.bounds().touches(bounds)).collect();
        self[me].life = Life::Alive;
        self[me].physics.breath_ends = self.now() + BREATH_TICKS;
        self.event(Topic::Spawn, id, |_| say!["appears"]);
        let enemy = self[me].enemy.take().filter(|_| !self.scene.spawns[me.0].ambush);
        for body in in_the_way {
            self.damage(body.id, Some(id), 100_000);
        }
        self.free_from_solids(me);
        self[me].transition.at = self.now();
        if let Some(enemy) = enemy.filter(|_| self[me].life == Life::Alive) {
            self.found_target(me, enemy, Cause::Triggered);
        }
    }
}
