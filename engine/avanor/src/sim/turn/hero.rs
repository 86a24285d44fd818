//! The hero's turn: what the user ordered, or else waiting.

use watchpost_core::{
    explanation::{Stage, Verdict},
    say,
};

use super::{Sim, detail};
use crate::sim::{Action, ActionResult, AiFlags, HeroOrder};

const ORDER: Stage = Stage::named("order");

impl Sim<'_> {
    pub(super) fn obey_order(&mut self, action: &mut Action) {
        let (id, here) = (action.creature, action.from);
        let Some(order) = self.world.state.hero_order.take() else {
            return self
                .log
                .line(ORDER, Verdict::Skipped, || say!["you gave the hero no order, so it waits"]);
        };
        self.log.line(ORDER, Verdict::Taken, || say!["you ordered it to ", order.describe()]);
        let (HeroOrder::Step(direction) | HeroOrder::Attack(direction)) = order else {
            return self.take_stairs(action);
        };
        action.chosen =
            here.location.at(here.cell.offset((direction.0.signum(), direction.1.signum())));
        let Some(other) =
            self.world.creature_at(action.chosen).map(|it| it.id).filter(|&it| it != id)
        else {
            return;
        };
        if matches!(order, HeroOrder::Attack(_)) || self.hostility(other, id).is_enemy() {
            return;
        }
        if self.world[other].mind.has(AiFlags::NO_SWAP) {
            detail!(self, self.world.who(other), " has NO_SWAP, and will not make way");
            (action.blocked_by, action.chosen) = (Some(other), here);
        } else {
            self.world.swap_places(id, other);
            action.outcome = ActionResult::Swapped(other);
        }
    }
}
