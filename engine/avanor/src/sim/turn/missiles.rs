//! Shooting and throwing, and the flight of a missile or a bolt.

use super::{
    Sim,
    damage::{Blow, Means},
    detail, report,
};
use crate::sim::{
    Action, ActionResult, CreatureId, Ground, Place,
    formulas::{self, Shot},
};

impl Sim<'_> {
    pub(super) fn shoot(&mut self, action: &mut Action, shot: &Shot, target: CreatureId) {
        let id = action.creature;
        detail!(
            self,
            "shoots: range ",
            shot.range,
            ", to-hit ",
            shot.to_hit,
            ", damage ",
            shot.damage
        );
        action.outcome = ActionResult::Shot;
        self.world.gear_mut(id).consume(shot.missile.id);
        let (hit, landed) = self.fly(self.world[id].place, target, shot.range, shot.to_hit);
        report!(
            self,
            Shooting,
            id,
            " shoots at ",
            self.world.who(target),
            (!hit).then_some(" and misses")
        );
        if hit {
            let damage = shot.damage.roll(self.world.rng());
            let means = Means::Thrown(id, shot.missile.name.clone());
            self.strike(
                target,
                &Blow { means, damage, to_hit: shot.to_hit, brands: shot.missile.brands },
            );
            self.world[id].training_mut().proficiency_mut(shot.skill).practise();
        } else {
            detail!(self, "the shot misses, and lands at ", landed);
        }
        let spent = self.world.new_stack(shot.missile.spec.clone(), 1);
        self.world.drop_item(self.world.floor_shown(landed).at(landed.cell), spent);
    }

    /// Sends a missile on its line. It passes bystanders. Returns whether it hit, and where it stopped.
    pub(super) fn fly(
        &mut self,
        start: Place,
        target: CreatureId,
        range: i64,
        to_hit: i64,
    ) -> (bool, Place) {
        let goal = self.world[target].place;
        let (dx, dy) =
            (f64::from(goal.cell.x - start.cell.x), f64::from(goal.cell.y - start.cell.y));
        let length = (dx * dx + dy * dy).sqrt().max(1.0);
        let mut last = start;
        for flown in 1..=range.min(4000) {
            #[expect(clippy::cast_possible_truncation, reason = "at most 4000 cells")]
            let along = |delta: f64| (delta * flown as f64 / length).round() as i32;
            let next = start.location.at(start.cell.offset((along(dx), along(dy))));
            if self.world.ground(next).contains(Ground::BLOCKS_MISSILES) {
                break;
            }
            last = next;
            if next.cell == goal.cell && self.world[target].alive {
                let (dv, aim) = (
                    formulas::shown_dv::<i64>(&self.world[target], self.world.rules),
                    to_hit.max(1),
                );
                if self.world.rng().below(100) <= (100 * aim + 1) / (aim + dv + flown * dv / 6 + 1)
                {
                    return (true, next);
                }
            }
        }
        (false, last)
    }
}
