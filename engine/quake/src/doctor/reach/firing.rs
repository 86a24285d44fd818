//! When each class of entity can go off, and what follows from that.

use watchpost_core::simulation::ActorId;

use super::{Prospect, Reach};
use crate::sim::{
    class::Locomotion,
    edition::is_item,
    level::Entity,
    rules::Rulings,
    scene::{EXIT, SPAWNER},
    space::{Bounds, Vec3},
    wiring::Link,
};

/// It can happen again and again.
pub(super) const MANY: u32 = u32::MAX;

/// Whether an entity stays in the way until something fires or removes it.
pub(super) fn is_gate(entity: &Entity) -> bool {
    let has = |key| entity.text(key).is_some();
    match entity.classname() {
        _ if entity.omitted => false,
        "func_door" | "func_door_rotating" => {
            (has("targetname") || has("team")) && !entity.has_spawnflag(1)
        }
        // With these spawnflags it can be shot, or is not there at first.
        "func_door_secret" => has("targetname") && !entity.has_spawnflag(1),
        "func_explosive" => has("targetname") && !entity.has_spawnflag(1 | 8 | 16),
        "func_wall" => !entity.has_spawnflag(7) || entity.has_spawnflag(4),
        _ => false,
    }
}

impl Reach<'_> {
    pub(super) fn follow_changes(&mut self) {
        while let Some(id) = self.changed.pop() {
            self.let_appear(id);
            let (before, firings) = (self.of_entity(id), self.most_firings(id));
            let is_shootable = self.has_appeared(id) || self.scene.entity(id).integer("health") > 0;
            if is_shootable && firings == 0 && !before.is_hit {
                self.marks.insert(id);
            } else {
                self.marks.remove(&id);
            }
            if (firings > 0 || before.remover.is_some() || self.is_switched_off(id))
                && self.shut.remove(&id)
            {
                self.player.open(id);
                self.shots.open(id);
            }
            if firings > before.firings {
                self.prospects[id.0 as usize].firings = firings;
                self.go_off(id, if firings == MANY { MANY } else { firings - before.firings });
            }
        }
    }

    fn is_switched_off(&self, id: ActorId) -> bool {
        self.scene.is(id, "func_wall")
            && self.scene.entity(id).has_spawnflag(7)
            && self.of_entity(id).uses > 0
    }

    /// A monster that is there walks to its corners and its combat points.
    fn let_appear(&mut self, id: ActorId) {
        const WALL_UNIT: i32 = 0x80;
        let scene = self.scene;
        let Some(spawn) = scene.spawn(id).filter(|spawn| !spawn.starts_dead) else { return };
        let is_in_wall =
            scene.is(id, "monster_turret") && scene.entity(id).has_spawnflag(WALL_UNIT);
        let is_waiting = (spawn.trigger_spawn || is_in_wall) && self.of_entity(id).uses == 0;
        if is_waiting || !self.appeared.insert(id) {
            return;
        }
        // A wall turret comes out of its wall, and a solid does not hold a flyer that is fired.
        let is_loose = matches!(spawn.class.locomotion, Locomotion::Fly | Locomotion::Swim)
            && spawn.trigger_spawn
            && scene.is_in_wall(scene.origin(id));
        self.prospects[id.0 as usize].is_hit |= is_in_wall || is_loose;
        for Link { to, .. } in scene.links_from(id).filter(|link| scene.is_marker(link.to)) {
            self.add_uses(to, MANY);
        }
    }

    /// The doors that move with this one, the leader first.
    fn team(&self, id: ActorId) -> Vec<ActorId> {
        let doors = &self.scene.doors;
        let leader = doors.iter().find(|door| door.id == id).map(|door| door.leader);
        let team = doors.iter().filter(|door| Some(door.leader) == leader).map(|door| door.id);
        if leader.is_some() { team.collect() } else { vec![id] }
    }

    fn can_open(&self, door: ActorId) -> bool {
        let (scene, team) = (self.scene, self.team(door));
        let leader = scene.entity(team[0]);
        let can_be_shot = |id: &ActorId| {
            let entity = scene.entity(*id);
            entity.integer("health") > 0
                || scene.is(*id, "func_door_secret") && entity.has_spawnflag(1)
        };
        leader.text("targetname").is_none() && leader.integer("health") == 0
            || team.iter().any(|id| {
                let prospect = self.of_entity(*id);
                prospect.uses > 0
                    || can_be_shot(id) && (prospect.is_hit || scene.is(*id, "func_door_secret"))
            })
    }

    fn most_firings(&self, id: ActorId) -> u32 {
        let (scene, entity) = (self.scene, self.scene.entity(id));
        let Prospect { uses, is_touched, is_hit, .. } = self.of_entity(id);
        let (is_used, is_named) = (uses > 0, entity.text("targetname").is_some());
        let once = u32::from;
        let often = |can: bool| if can { MANY } else { 0 };
        let by_wait = |can: bool| if entity.number("wait") < 0.0 { once(can) } else { often(can) };
        if scene.spawn(id).is_some() {
            return once(self.has_appeared(id) && is_hit);
        }
        match entity.classname() {
            "trigger_relay"
            | "trigger_coop_relay"
            | "trigger_health_relay"
            | "target_explosion" => uses,
            "target_goal" | "target_secret" | EXIT | SPAWNER => once(is_used),
            "trigger_always" => 1,
            "trigger_counter" => once(uses >= entity.integer_or("count", 2).unsigned_abs()),
            "trigger_key" => once(is_used && self.has_key(id)),
            classname @ ("trigger_once" | "trigger_multiple") => {
                let arming = u32::from(scene.needs_arming(id));
                let is_for_monsters = classname == "trigger_multiple" && entity.has_spawnflag(1);
                let is_met = (is_touched || entity.model().is_none()) && !entity.has_spawnflag(2);
                let can = uses > arming || uses == arming && (is_met || is_for_monsters);
                if classname == "trigger_once" { once(can) } else { by_wait(can) }
            }
            "func_button" if entity.integer("health") > 0 => by_wait(is_used || is_hit),
            "func_button" => by_wait(is_used || is_touched && !is_named),
            // A door that toggles can open again, whatever its wait.
            "func_door" | "func_door_rotating" if entity.has_spawnflag(32) => {
                often(self.can_open(id))
            }
            "func_door" | "func_door_rotating" | "func_door_secret" => by_wait(self.can_open(id)),
            "func_explosive" => once(is_used || !is_gate(entity)),
            "func_timer" => often(is_used || entity.has_spawnflag(1)),
            "func_train" => often(is_used || entity.has_spawnflag(1) || !is_named),
            "target_crosslevel_target" => {
                once(self.campaign.is_none_or(|all| all.sets_flags(entity.integer("spawnflags"))))
            }
            "func_wall" | "func_plat" | "target_laser" | "worldspawn" => 0,
            classname if classname.contains("teleport") => once(is_touched),
            classname if is_item(classname) => {
                once(is_touched && (is_used || !entity.has_spawnflag(1)))
            }
            _ if scene.is_marker(id) => often(is_used),
            _ => often(!scene.is_ambient(id)),
        }
    }

    fn go_off(&mut self, id: ActorId, times: u32) {
        let (scene, entity) = (self.scene, self.scene.entity(id));
        let classname = entity.classname();
        let is_monster = scene.spawn(id).is_some();
        let key = match classname {
            SPAWNER => entity.text("target"),
            _ if is_monster => entity.text("item"),
            _ => entity.text("classname"),
        };
        if key.is_some_and(|key| is_item(key) && self.keys.insert(key.clone())) {
            let locks = scene.entities().filter(|(_, entity)| entity.classname() == "trigger_key");
            self.changed.extend(locks.map(|(id, _)| id));
        }
        if entity.text("team").is_some() {
            self.changed.extend(self.team(id));
        }
        for Link { key, to, .. } in scene.links_from(id).filter(|link| link.to != id) {
            match key {
                // This one sets its target on its `killtarget`.
                "killtarget" if classname == "target_anger" => {}
                "killtarget" => {
                    self.prospects[to.0 as usize].remover.get_or_insert(id);
                    self.changed.push(to);
                }
                "target" if classname.contains("teleport") => self.arrivals.push(scene.origin(to)),
                "target" if is_monster && scene.fired_key(id) != Some(key) => {}
                "combattarget" => {}
                "healthtarget" if scene.rulings == Rulings::Rerelease => self.add_uses(to, MANY),
                _ => self.add_uses(to, times),
            }
        }
    }

    /// Where an entity can kill a monster with no player near, if it can.
    pub(super) fn danger_zone(&self, id: ActorId) -> Option<Bounds> {
        const CRUSHER: i32 = 4;
        let (entity, prospect) = (self.scene.entity(id), self.of_entity(id));
        let (is_used, damage) = (prospect.uses > 0, entity.number("dmg"));
        let reach = match entity.classname() {
            "trigger_hurt" => 128.0,
            "func_killbox" if is_used => 128.0,
            "target_explosion" | "func_explosive" if is_used && damage > 0.0 => damage + 40.0,
            "target_laser" | "target_blaster" if is_used || entity.has_spawnflag(1) => 1024.0,
            "func_train" | "func_rotating" | "func_object" => 256.0,
            "func_door" | "func_door_rotating"
                if prospect.firings > 0 && (damage > 2.0 || entity.has_spawnflag(CRUSHER)) =>
            {
                256.0
            }
            _ => return None,
        };
        Some(self.scene.extent(id).grown(Vec3::splat(reach)))
    }
}
