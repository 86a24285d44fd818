//! Arriving at path corners and combat points.

use watchpost_core::{
    explanation::{Topic, Verdict},
    say,
    simulation::ActorId,
};

use super::{Slot, Tick};
use crate::sim::{
    AiFlags,
    class::Locomotion,
    monster::Life,
    rules::{SEARCH_AHEAD_TICKS, STEP_HEIGHT, ticks},
    scene::{PATH_CORNER, POINT_COMBAT},
    space::Vec3,
    state::Marks,
};

impl Tick<'_> {
    /// `G_PickTarget`: any of the first eight entities of that name.
    pub(in crate::sim) fn pick_target(&mut self, name: &str) -> Option<ActorId> {
        let state = &mut self.world.state;
        let named = self.scene.named(name).iter().copied();
        let choices: Vec<_> = named
            .filter(|id| !state.is_marked(*id, Marks::REMOVED | Marks::NAME_USED))
            .take(8)
            .collect();
        state.rng.pick(&choices).copied()
    }

    pub(in crate::sim) fn pick_next(&mut self, from: ActorId) -> Option<ActorId> {
        self.pick_target(self.scene.entity(from).text("target")?)
    }

    pub(super) fn touch_marker(&mut self, me: Slot) {
        let Some(marker) = self[me].move_target.filter(|_| self[me].life == Life::Alive) else {
            return;
        };
        let (mine, its) = (self.body(me).bounds(), self.scene.touch_box(marker));
        // Without brushes nothing lifts a monster to the height of its corners.
        if !(if self.scene.has_geometry() {
            mine.touches(its)
        } else {
            mine.touches_from_above(its)
        }) {
            return;
        }
        if self.scene.is(marker, PATH_CORNER) && self[me].enemy.is_none() {
            self.announce_arrival(me, marker);
            self.leave_corner(me, marker);
        } else if self.scene.is(marker, POINT_COMBAT) {
            self.announce_arrival(me, marker);
            self.leave_combat_point(me, marker);
        }
    }

    fn announce_arrival(&mut self, me: Slot, marker: ActorId) {
        let id = self[me].id;
        self.line("arrival", Verdict::Taken, |world| say!["it touches ", world.title(marker)]);
        self.event(Topic::Travel, id, |world| say!["reaches ", world.title(marker)]);
        if self.scene.entity(marker).text("pathtarget").is_some() {
            self.fire_targets(marker, true, self[me].foe().or(Some(id)));
        }
    }

    fn leave_corner(&mut self, me: Slot, corner: ActorId) {
        let scene = self.scene;
        let mut next = self.pick_next(corner);
        if let Some(pad) = next.filter(|next| scene.entity(*next).has_spawnflag(1)) {
            // The boxes' bottoms are aligned.
            let origin = scene.entity(pad).origin() + Vec3::up(-8.0 - self.class(me).hull.min.z);
            self.relocate(me, if self.is_retail() { origin } else { self.stepped_out(me, origin) });
            self.detail(|world| say!["It teleports to ", world.title(pad), "."]);
            next = self.pick_next(pad);
        }
        self[me].move_target = next;
        let wait = scene.entity(corner).number("wait");
        // In the game any wait, even one that is already over, leaves the heading as it was.
        let waits = if self.is_retail() { wait != 0.0 } else { wait > 0.0 };
        self[me].timers.pause = waits.then(|| self.now() + ticks(wait));
        self.detail(|world| say!["It is now ", world.status(&world.state.monsters[me.0]), "."]);
        if !(waits && self.is_retail()) {
            self.aim_at_goal(me);
        }
        self.resume(me);
    }

    /// A corner set on the floor sinks a walker into it. In the game its next step lifts it out.
    fn stepped_out(&self, me: Slot, origin: Vec3) -> Vec3 {
        let body = self.body(me);
        let step = self.world.slide(&body, origin + Vec3::up(STEP_HEIGHT), Vec3::up(-STEP_HEIGHT));
        let walks = self.class(me).locomotion == Locomotion::Walk;
        if walks && step.start_solid.is_none() { step.end } else { origin }
    }

    fn leave_combat_point(&mut self, me: Slot, point: ActorId) {
        let entity = self.scene.entity(point);
        let leads_on = entity.text("target").is_some()
            && !self.world.state.is_marked(point, Marks::TARGET_USED);
        let next = if leads_on { self.pick_next(point) } else { None };
        self.state().marks_mut(point).insert(Marks::TARGET_USED);
        self[me].move_target = next;
        if next.is_none() {
            self[me].flags.remove(AiFlags::COMBAT_POINT);
            // It has not been looking, so its search starts here.
            self[me].timers.search = self.now() + SEARCH_AHEAD_TICKS;
            if !leads_on && entity.has_spawnflag(1) && self.class(me).locomotion == Locomotion::Walk
            {
                self[me].flags.insert(AiFlags::STAND_GROUND);
            }
            self.resume(me);
        }
    }
}
