//! What goes off when it is touched, counted or timed.

use watchpost_core::{
    explanation::Topic,
    say,
    simulation::{ActorId, Turn},
};

use super::{Slot, Tick, targets::Chain};
use crate::sim::{
    Body,
    class::Locomotion,
    door,
    monster::Harm,
    rules::{TICKS_PER_SECOND, ticks},
    space::{Vec3, Yaw},
    state::{Firing, Marks},
};

/// The game grows a trigger's model by 1, and then both boxes by 1 more.
const TOUCH_MARGIN: f64 = 3.0;
pub(super) const NEVER: Turn = Turn(u64::MAX);

impl Tick<'_> {
    pub(super) fn is_armed(&self, trigger: ActorId) -> bool {
        !self.scene.needs_arming(trigger) || self.world.state.is_marked(trigger, Marks::SWITCHED)
    }

    /// Whether an entity is ready to go off. If it is, it will not be again until `next`.
    pub(super) fn take_turn(&mut self, id: ActorId, next: Turn) -> bool {
        let state = self.state();
        let is_ready = state.rearm.get(&id).is_none_or(|ready| *ready <= state.now);
        if is_ready {
            state.rearm.insert(id, next);
        }
        is_ready
    }

    pub(super) fn trip(&mut self, trigger: ActorId, activator: Option<ActorId>, chain: &mut Chain) {
        let wait = self.scene.entity(trigger).number_or("wait", 0.2);
        let once = wait < 0.0 || self.scene.is(trigger, "trigger_once");
        if self.take_turn(trigger, if once { NEVER } else { self.now() + ticks(wait).max(1) }) {
            chain.push_back(self.firing(trigger, activator));
        }
    }

    /// A button fires once it is fully in, and is deaf until it is out again.
    pub(super) fn press(&mut self, button: ActorId, activator: Option<ActorId>, chain: &mut Chain) {
        let entity = self.scene.entity(button);
        let drawn = self.scene.level.drawn_bounds(entity).unwrap_or_default();
        let travel =
            ticks(door::slide(entity, drawn, 4).length() / entity.number_or("speed", 40.0));
        let wait = entity.number_or("wait", 3.0);
        if self
            .take_turn(button, if wait < 0.0 { NEVER } else { self.now() + travel + ticks(wait) })
        {
            let firing = self.firing(button, activator);
            chain.push_back(Firing { due: firing.due + travel, ..firing });
        }
    }

    pub(super) fn count(
        &mut self,
        counter: ActorId,
        activator: Option<ActorId>,
        chain: &mut Chain,
    ) {
        let needed = self.scene.entity(counter).integer_or("count", 2);
        let count = self.state().counts.entry(counter).or_default();
        *count = count.saturating_add(1);
        if u32::try_from(needed) == Ok(*count) {
            chain.push_back(self.firing(counter, activator));
        }
    }

    /// A timer's `wait`, give or take its `random`.
    fn interval(&mut self, timer: ActorId) -> u64 {
        let entity = self.scene.entity(timer);
        let wait = entity.number_or("wait", 1.0);
        let spread = f64::from(self.state().rng.between(-1000, 1000)) / 1000.0;
        ticks(wait + spread * entity.number("random").min(wait)).max(1)
    }

    pub(in crate::sim) fn start_timers(&mut self) {
        let scene = self.scene;
        for &id in scene.timers.iter().filter(|id| scene.entity(**id).has_spawnflag(1)) {
            let entity = scene.entity(id);
            let lead = ticks(1.0 + entity.number("pausetime") + entity.number("delay"));
            let due = Turn(lead) + self.interval(id);
            self.state().rearm.insert(id, due);
        }
    }

    pub(super) fn switch_timer(&mut self, timer: ActorId) {
        let due = self.now() + ticks(self.scene.entity(timer).number("delay"));
        if self.state().rearm.remove(&timer).is_none() {
            self.state().rearm.insert(timer, due);
        }
    }

    pub(super) fn run_timers(&mut self) {
        let now = self.now();
        for &id in &self.scene.timers {
            let state = &self.world.state;
            if state.rearm.get(&id).is_some_and(|due| *due <= now)
                && !state.is_marked(id, Marks::REMOVED)
            {
                let next = now + self.interval(id);
                self.state().rearm.insert(id, next);
                self.fire_targets(id, false, None);
            }
        }
    }

    pub(in crate::sim) fn touch_triggers(&mut self, body: &Body, facing: Yaw) {
        if body.health <= 0 {
            return;
        }
        let scene = self.scene;
        let monster = self.world.slot(body.id);
        let mut chain = Chain::new();
        let bounds = body.bounds().grown(Vec3::splat(1.0));
        for (index, door) in scene.doors.iter().enumerate() {
            if door.field.is_some_and(|field| field.touches(bounds))
                && (monster.is_none() || door.opens_for_monsters)
                && (!door.waits_at_top || self.world.state.is_marked(door.id, Marks::TARGET_USED))
                && self.take_turn(door.id, self.now() + TICKS_PER_SECOND)
            {
                self.open_doors(index, Some(body.id), &mut chain);
            }
        }
        let bounds = body.bounds().grown(Vec3::splat(TOUCH_MARGIN));
        for &(id, _) in scene.triggers.iter().filter(|(_, field)| field.touches(bounds)) {
            if self.world.state.is_marked(id, Marks::REMOVED) {
                continue;
            }
            let entity = scene.entity(id);
            let admits = match (entity.classname(), monster) {
                ("trigger_once" | "trigger_multiple", None) => !entity.has_spawnflag(2),
                ("trigger_multiple", Some(_)) => entity.has_spawnflag(1),
                (classname, _) => {
                    match (classname, monster) {
                        ("trigger_hurt", _) => self.sting(id, body.id),
                        ("trigger_monsterjump", Some(me)) => self.jump(id, me),
                        ("trigger_push", Some(me)) => self.blow(id, me),
                        _ => {}
                    }
                    continue;
                }
            };
            let faces =
                entity.yaw_degrees() <= 0.0 || entity.yaw().forward().dot(facing.forward()) >= 0.0;
            if admits && faces && self.is_armed(id) {
                self.trip(id, Some(body.id), &mut chain);
            }
        }
        self.run_chain(chain);
    }

    fn sting(&mut self, trigger: ActorId, victim: ActorId) {
        const START_OFF: i32 = 1;
        const SLOW: i32 = 16;
        let entity = self.scene.entity(trigger);
        let is_on =
            entity.has_spawnflag(START_OFF) == self.world.state.is_marked(trigger, Marks::SWITCHED);
        let pause = if entity.has_spawnflag(SLOW) { TICKS_PER_SECOND } else { 1 };
        if is_on && self.take_turn(trigger, self.now() + pause) {
            self.harm(victim, Harm::Entity(trigger), entity.integer_or("dmg", 5));
        }
    }

    /// Sets the level speed on every touch, and the upward speed only from the ground.
    fn jump(&mut self, trigger: ActorId, me: Slot) {
        if self.class(me).locomotion != Locomotion::Walk {
            return;
        }
        let entity = self.scene.entity(trigger);
        let level = entity.direction() * entity.number_or("speed", 200.0);
        let mut rise = self[me].physics.velocity.z;
        if self.groundless(me).is_none() {
            rise = entity.integer_or("height", 200).into();
            self.event(Topic::Travel, self[me].id, |world| {
                say!["is thrown by ", world.title(trigger)]
            });
        }
        self[me].physics.velocity = level.with_z(rise);
        self[me].physics.on_ground = false;
    }

    fn blow(&mut self, trigger: ActorId, me: Slot) {
        let entity = self.scene.entity(trigger);
        // The game gives a push with no angle no direction.
        let has_angle = entity.yaw_degrees() != 0.0 || entity.vector("angles") != Vec3::ZERO;
        let speed = if has_angle { 10.0 * entity.number_or("speed", 1000.0) } else { 0.0 };
        self[me].physics.velocity = entity.direction() * speed;
        if entity.has_spawnflag(1) {
            self.state().marks_mut(trigger).insert(Marks::REMOVED);
        }
    }
}
