//! What only a player sets off: items, buttons and teleporters.

use watchpost_core::{explanation::Topic, say, simulation::ActorId};

use super::{Tick, targets::Chain};
use crate::sim::{
    Body, edition::is_item, monster::Life, rules::Rulings, space::Vec3, state::Marks,
};

/// A button is touched from this near, since it stops the player who walks into it.
const MARGIN: Vec3 = Vec3::splat(2.0);

impl Tick<'_> {
    pub(super) fn touch_as_player(&mut self, body: &Body) {
        let (scene, bounds, mut chain) = (self.scene, body.bounds().grown(MARGIN), Chain::new());
        let teleporters = scene.triggers.iter().filter(|(id, _)| {
            scene.is(*id, "trigger_teleport") && scene.rulings.includes(Rulings::Packs)
        });
        for &(id, field) in scene.touchables.iter().chain(teleporters) {
            if !field.touches(bounds) || self.world.state.is_marked(id, Marks::REMOVED) {
                continue;
            }
            match scene.entity(id).classname() {
                "func_button" => self.press(id, Some(body.id), &mut chain),
                classname if is_item(classname) => self.pick_up(id, body, &mut chain),
                _ => self.teleport(id, body.id),
            }
        }
        self.run_chain(chain);
        self.loot(body);
    }

    /// Only an item that fires something, or that a lock may want, is worth following.
    fn pick_up(&mut self, item: ActorId, body: &Body, chain: &mut Chain) {
        const TRIGGER_SPAWN: i32 = 1;
        const NO_TOUCH: i32 = 2;
        let (entity, state) = (self.scene.entity(item), &self.world.state);
        let matters = entity.classname().starts_with("key_")
            || entity.text("target").or(entity.text("killtarget")).is_some();
        let is_hidden =
            entity.has_spawnflag(TRIGGER_SPAWN) && !state.is_marked(item, Marks::SWITCHED);
        if !matters || is_hidden || entity.has_spawnflag(NO_TOUCH) {
            return;
        }
        // It lies on its floor, which may be a storey above the player.
        let middle = body.bounds().centre();
        if self.world.sight_blocker(middle, self.scene.origin(item)).is_none() {
            self.state().marks_mut(item).insert(Marks::REMOVED | Marks::TARGET_USED);
            self.event(Topic::Items, body.id, |world| say!["picks up ", world.name(item)]);
            chain.push_back(self.firing(item, Some(body.id)));
        }
    }

    /// Takes the `item` of each dead monster that the player stands by.
    fn loot(&mut self, body: &Body) {
        for me in self.slots() {
            let id = self[me].id;
            let is_dead = matches!(self[me].life, Life::Dying | Life::Corpse | Life::Gibbed);
            if is_dead
                && self.body(me).bounds().grown(MARGIN).touches(body.bounds())
                && !self.world.state.is_marked(id, Marks::TARGET_USED)
                && let Some(item) = self.scene.entity(id).text("item")
            {
                self.state().marks_mut(id).insert(Marks::TARGET_USED);
                self.event(Topic::Items, body.id, |world| {
                    say!["picks up the ", item, " of ", world.name(id)]
                });
                self.fire_rerelease_key(id, "itemtarget", Some(body.id));
            }
        }
    }

    /// Whether a player has picked up an item of this class.
    pub(super) fn has_picked_up(&self, classname: &str) -> bool {
        let is_it = |id: ActorId| {
            let entity = self.scene.entity(id);
            entity.classname() == classname
                || self.world.slot(id).is_some()
                    && entity.text("item").is_some_and(|item| item.as_str() == classname)
        };
        let mut marks = self.world.state.marks.iter();
        marks.any(|(id, marks)| marks.contains(Marks::TARGET_USED) && is_it(*id))
    }

    fn teleport(&mut self, teleporter: ActorId, player: ActorId) {
        let Some(&pad) = self.scene.linked(teleporter, "target").first() else { return };
        self.put(player, self.scene.origin(pad) + Vec3::up(10.0));
        if let Some(moved) = self.state().players.iter_mut().find(|it| it.id == player) {
            moved.walking_to = None;
        }
        self.event(Topic::Travel, player, |world| say!["is teleported to ", world.title(pad)]);
    }
}
