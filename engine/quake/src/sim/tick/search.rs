//! The retail game's way round things: it keeps its heading, or searches eight directions for another.

use watchpost_core::{explanation::Verdict, say};

use super::{Slot, Tick};
use crate::sim::{
    AiFlags, Deed,
    space::{Vec3, Yaw},
};

/// An offset to the goal of no more than this along an axis is no reason to go that way.
const DEAD_ZONE: f64 = 10.0;
/// A monster that still has to turn right by more than this spends its step on turning.
const FACING_DEGREES: f64 = 45.0;

/// The headings that lead toward a goal: the diagonal, and along X and along Y.
fn headings_toward(offset: Vec3) -> [Option<Yaw>; 3] {
    let side = |part: f64| (part.abs() > DEAD_ZONE).then_some(part > 0.0);
    let east = side(offset.x);
    let north = side(offset.y);
    let diagonal = east.zip(north).map(|quarter| match quarter {
        (true, true) => 45.0,
        (false, true) => 135.0,
        // The game has 215 where 225 was meant.
        (false, false) => 215.0,
        (true, false) => 315.0,
    });
    let along_x = east.map(|east| if east { 0.0 } else { 180.0 });
    let along_y = north.map(|north| if north { 90.0 } else { 270.0 });
    [diagonal, along_x, along_y].map(|degrees| degrees.map(Yaw::from_degrees))
}

impl Tick<'_> {
    pub(super) fn find_a_way(&mut self, me: Slot, goal: Option<Vec3>, distance: f64) {
        self[me].obstacle = self.groundless(me);
        if let Some(obstacle) = self[me].obstacle {
            self.intended = Some(self[me].origin + self[me].ideal_yaw.forward() * distance);
            self.detail(|world| say!["It cannot step: ", world.describe_obstacle(obstacle)]);
            return self.log.revise(Verdict::Skipped);
        }
        if !self[me].flags.contains(AiFlags::COMBAT_POINT) && self.is_at_its_enemy(me, distance) {
            return;
        }
        let rethinks = self.state().rng.chance(1, 4);
        if rethinks {
            self.detail(|_| say!["It chooses its heading afresh, as it does one tick in four."]);
        } else if self.try_heading(me, self[me].ideal_yaw, distance, "Straight on") {
            return;
        }
        match goal {
            Some(goal) => self.search(me, goal, distance),
            None => self.log.revise(Verdict::Skipped),
        }
    }

    /// `SV_NewChaseDir`: takes the first direction that works.
    fn search(&mut self, me: Slot, goal: Vec3, distance: f64) {
        let old = self[me].ideal_yaw.octant();
        let reverse = old.plus(180.0);
        let offset = goal - self[me].origin;
        let [diagonal, along_x, along_y] = headings_toward(offset);
        let y_first = self.state().rng.chance(1, 2) || offset.y.abs() > offset.x.abs();
        let axes = if y_first { [along_y, along_x] } else { [along_x, along_y] };
        let mut compass = [0, 1, 2, 3, 4, 5, 6, 7].map(|eighth| Yaw(eighth << 13));
        if self.state().rng.chance(1, 2) {
            compass.reverse();
        }
        let toward = [diagonal].into_iter().chain(axes).flatten();
        let mut headings = toward
            .map(|heading| (heading, "Toward its goal"))
            .chain([(old, "Its old direction")])
            .chain(compass.map(|heading| (heading, "Any direction")))
            .filter(|(heading, _)| *heading != reverse)
            .chain([(reverse, "Back the way it came")]);
        if headings.any(|(heading, why)| self.try_heading(me, heading, distance, why)) {
            return;
        }
        self.detail(|_| say!["Every direction is refused."]);
        self.log.revise(Verdict::Skipped);
        self[me].ideal_yaw = old;
        if !self.world.has_footing(&self.body(me), self[me].origin) {
            self.detail(|_| {
                say!["Its own footing is bad, so from now on it may step off an edge."]
            });
            self[me].physics.may_step_off = true;
        }
    }

    /// `SV_StepDirection`: every try turns the body, and touches whatever it overlaps.
    fn try_heading(&mut self, me: Slot, heading: Yaw, distance: f64, why: &str) -> bool {
        self[me].ideal_yaw = heading;
        self.change_yaw(me);
        let origin = self[me].origin;
        let last_moved = self[me].last_moved;
        self.intended.get_or_insert(origin + heading.forward() * distance);
        let refusal = self.step(me, heading, distance, format_args!("{why}, {heading}")).err();
        self[me].obstacle = self[me].obstacle.or(refusal);
        // The game does not wrap this difference, so a turn to the left mostly keeps its step.
        let unturned = self[me].yaw.degrees() - heading.degrees();
        if refusal.is_none() && unturned > FACING_DEGREES && unturned < 360.0 - FACING_DEGREES {
            self.detail(|_| say!["It does not face that way yet, so it only turns."]);
            self[me].origin = origin;
            self[me].last_moved = last_moved;
        } else if self[me].origin != origin {
            self.record(Deed::Stepped);
        }
        self.touch(me, self[me].yaw);
        refusal.is_none()
    }
}
