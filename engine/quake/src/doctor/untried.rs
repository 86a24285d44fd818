//! The corners that a trial was too short to show anything about.

use std::collections::BTreeSet;

use watchpost_core::{
    findings::{Cause, Severity},
    say,
    simulation::ActorId,
};

use super::{Found, about, cited, corners};
use crate::sim::{
    World,
    monster::{Life, Monster},
    scene::{PATH_CORNER, Spawn},
    space::Bounds,
};

pub const CAUSE: Cause = Cause::new("patrol-unfinished", "A patrol that was not seen to its end");

/// The corners that one monster has yet to come to.
pub struct Itinerary {
    ahead: BTreeSet<ActorId>,
    heading_for: Option<ActorId>,
}

impl Itinerary {
    pub fn of(world: &World, monster: &Monster) -> Self {
        let scene = world.scene();
        let first = monster.move_target.filter(|it| scene.is(*it, PATH_CORNER));
        let legs = first.into_iter().flat_map(|first| scene.route(first)).map(|(_, to)| to);
        // Nobody walks to a corner that teleports.
        let walked_to =
            |it: &ActorId| scene.is(*it, PATH_CORNER) && !scene.entity(*it).has_spawnflag(1);
        Self { ahead: legs.filter(walked_to).chain(first).collect(), heading_for: first }
    }

    pub fn follow(&mut self, world: &World, monster: &Monster, spawn: &Spawn) {
        let Some(corner) = std::mem::replace(&mut self.heading_for, monster.move_target) else {
            return;
        };
        let here = Bounds::POINT.at(monster.origin);
        if self.heading_for != Some(corner)
            || corners::touching_origins(world, spawn, corner).touches(here)
        {
            self.ahead.remove(&corner);
        }
    }

    pub fn remark(&self, world: &World, monster: &Monster, ticks: u64) -> Option<Found> {
        let is_underway = monster.life == Life::Alive && !monster.is_rooted();
        let next =
            monster.move_target.filter(|it| is_underway && world.scene().is(*it, PATH_CORNER))?;
        let first = self.ahead.get(&next).or(self.ahead.first())?;
        let others = (self.ahead.len() > 1).then(|| say![" and ", self.ahead.len() - 1, " more"]);
        let message = say![
            "had yet to come to ",
            cited(world, *first),
            others,
            " after ",
            ticks,
            " ticks; a longer run would try the rest of its way"
        ];
        Some(about(world, monster.id, Severity::Note, CAUSE, message))
    }
}

#[cfg(test)]
mod tests {
    use super::super::expect;
    use crate::sim::tests::sketch::Sketch;

    #[test]
    fn a_wall_beyond_a_long_wait_is_not_passed_off_as_sound() {
        let sketch = Sketch::floor().wall(200).monster("gunner", "target=a", 0, 0);
        let sketch =
            sketch.corner("targetname=a target=b wait=999", 99, 0).corner("targetname=b", 400, 0);
        expect(&sketch, &[(1, "patrol-unfinished", "path_corner #3 \"b\"")]);
    }
}
