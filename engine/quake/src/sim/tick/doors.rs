//! Doors opening and closing, with whoever rides on them or stands in their way.

use watchpost_core::{explanation::Topic, say, simulation::ActorId};

use super::{Tick, targets::Chain};
use crate::sim::{
    Body, State,
    door::{Pose, WhenOpen},
    monster::Harm,
    space::{Blocker, Contents, MovingBox, Vec3},
    state::Marks,
};

impl Tick<'_> {
    /// Opens a team of doors, or keeps it open, or shuts it if it toggles.
    pub(super) fn open_doors(
        &mut self,
        leader: usize,
        activator: Option<ActorId>,
        chain: &mut Chain,
    ) {
        let scene = self.scene;
        let now = self.now();
        let shuts = scene.doors[leader].when_open == WhenOpen::Toggles
            && self.world.state.doors[leader].opening;
        for (index, door) in
            scene.doors.iter().enumerate().filter(|(_, door)| door.leader == leader)
        {
            let state = &mut self.world.state.doors[index];
            state.closes = state.closes.and(door.wait_ticks()).map(|wait| now + wait);
            if std::mem::replace(&mut state.opening, !shuts) || shuts {
                continue;
            }
            self.event(Topic::Travel, door.id, |world| {
                let verb = if door.is_lift { "rises" } else { "opens" };
                say![verb, activator.map(|id| say![" for ", world.name(id)])]
            });
            if !door.is_lift {
                chain.push_back(self.firing(door.id, activator));
            }
        }
    }

    pub(super) fn move_door(&mut self, index: usize) {
        let door = &self.scene.doors[index];
        let now = self.now();
        if door.waits_at_top && !self.world.state.is_marked(door.id, Marks::TARGET_USED) {
            return;
        }
        let state = &mut self.world.state.doors[index];
        if state.closes.is_some_and(|at| at <= now) {
            state.opening = false;
            state.closes = None;
        }
        let progress = match (state.opening, state.progress) {
            (true, progress) if progress < door.travel_ticks => progress + 1,
            (false, progress @ 1..) => progress - 1,
            _ => {
                if state.opening && state.closes.is_none() {
                    state.closes = door.wait_ticks().map(|wait| now + wait);
                }
                return;
            }
        };
        let before = state.progress;
        let poses = [before, progress].map(|progress| door.pose(Vec3::ZERO, progress));
        let set = |state: &mut State, is_moved| {
            state.doors[index].progress = if is_moved { progress } else { before };
        };
        match self.push(door.id, poses, set) {
            Ok(()) if progress == door.travel_ticks => {
                self.world.state.doors[index].closes = door.wait_ticks().map(|wait| now + wait);
            }
            Ok(()) => {}
            Err(victim) => {
                self.harm(victim, Harm::Entity(door.id), door.damage);
                if door.yields {
                    self.turn_back(index);
                }
            }
        }
    }

    fn turn_back(&mut self, blocked: usize) {
        let doors = &self.scene.doors;
        let states = &mut self.world.state.doors;
        let opening = !states[blocked].opening;
        for (door, state) in doors.iter().zip(states) {
            if door.leader == doors[blocked].leader {
                state.opening = opening;
                state.closes = None;
            }
        }
    }

    /// Whether a body meets the mover within `depth` below it.
    fn meets(&self, body: &Body, mover: ActorId, depth: f64) -> bool {
        let is_mover = |blocker| matches!(blocker, Blocker::Brush { owner, .. } if owner == mover);
        let probe = MovingBox::by(body.hull, body.origin, Vec3::up(-depth));
        self.world
            .trace_among(&probe, Contents::HARD | Contents::MONSTERCLIP, is_mover)
            .obstruction()
            .is_some()
    }

    /// Moves a door or a train on by a tick, along with its riders and whoever it runs into. If one of
    /// them has nowhere to go, nothing moves, and that one is returned. `set` makes the move in the
    /// state, or with `false` takes it back.
    pub(super) fn push(
        &mut self,
        mover: ActorId,
        [from, to]: [Pose; 2],
        set: impl Fn(&mut State, bool),
    ) -> Result<(), ActorId> {
        let bodies: Vec<_> =
            self.world.solid_bodies().map(|body| (body, self.meets(&body, mover, 0.25))).collect();
        set(self.state(), true);
        let mut moved = Vec::new();
        for (body, rides) in bodies {
            if !rides && !self.meets(&body, mover, 0.0) {
                continue;
            }
            let shut = from.swing.map_or(body.origin, |swing| swing.reversed().carry(body.origin));
            let carried = to.place(shut - from.offset);
            if self.world.overlap(&body, carried).is_none() {
                self.put(body.id, carried);
                moved.push(body);
            } else if self.meets(&body, mover, 0.0) {
                for earlier in moved {
                    self.put(earlier.id, earlier.origin);
                }
                set(self.state(), false);
                return Err(body.id);
            }
        }
        Ok(())
    }

    pub(super) fn put(&mut self, id: ActorId, origin: Vec3) {
        if let Some(me) = self.world.slot(id) {
            self.relocate(me, origin);
        } else if let Some(player) = self.state().players.iter_mut().find(|player| player.id == id)
            && origin.is_in_world()
        {
            player.origin = origin;
        }
    }
}
