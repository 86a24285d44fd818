//! The rungs. The first that applies is taken, even if it then achieves nothing.

use watchpost_core::{
    explanation::{Phrase, Verdict},
    say,
};

use super::{Sim, detail, report};
use crate::sim::{
    Action, ActionResult, AiFlags, Creature, Ground, Item, ItemKind, Rung, Switch, formulas,
};

/// Reports a rung as skipped, and gives `false`.
macro_rules! skip {
    ($sim:expr, $rung:ident, $($part:expr),+ $(,)?) => {{
        $sim.log.line(Rung::$rung.stage($sim.world.rules), watchpost_core::explanation::Verdict::Skipped, || watchpost_core::say![$($part),+]);
        false
    }};
}
pub(super) use skip;

/// Reports a rung as taken.
macro_rules! take {
    ($sim:expr, $rung:ident, $($part:expr),+ $(,)?) => {
        $sim.log.line(Rung::$rung.stage($sim.world.rules), watchpost_core::explanation::Verdict::Taken, || watchpost_core::say![$($part),+])
    };
}
pub(super) use take;

impl Creature {
    pub(crate) fn can_lift(&self, item: &Item) -> bool {
        !item.is(ItemKind::CHEST) && !item.is_artifact && self.can_bear(item)
    }
}

impl Action {
    /// Why it knows of no `thing`.
    pub(super) fn none_seen(&self, thing: &str) -> Phrase {
        if self.noticed.looked { say!["no ", thing, " in sight"] } else { say!["it did not look"] }
    }
}

impl Sim<'_> {
    /// Looks around, tries each rung in order, and then applies the leash and the friend check.
    pub(super) fn decide(&mut self, action: &mut Action) {
        action.noticed = self.look(action.creature);
        action.rung = self.climb(action);
        if let Some(taken) = action.rung.filter(|_| self.log.is_tracing()) {
            for rung in Rung::ladder(self.world.rules).filter(|&rung| rung > taken) {
                self.log.line(rung.stage(self.world.rules), Verdict::NotReached, Phrase::default);
            }
        }
        let ends_turn = matches!(action.rung, Some(Rung::Wear | Rung::Heal))
            || action.outcome == ActionResult::PickedUp;
        if ends_turn {
            self.skip_checks();
        } else {
            self.apply_leash(action);
            self.keep_to_ground(action);
            self.check_for_friend(action);
            self.forget_unused_route(action);
        }
    }

    fn climb(&mut self, action: &mut Action) -> Option<Rung> {
        if !self.log.is_tracing() && self.is_at_leisure(action) {
            return self.roam(action);
        }
        Some(match () {
            () if self.try_wear(action) => Rung::Wear,
            () if self.try_heal(action) => Rung::Heal,
            () if self.try_attack(action) => Rung::Attack,
            () if self.try_hunt(action) => Rung::Hunt,
            () if self.try_follow(action) => Rung::Follow,
            () if self.try_pursue(action) => Rung::Pursue,
            () if self.try_script(action) => Rung::Script,
            () if self.try_pick_up(action) => Rung::PickUp,
            () if self.try_stairs(action) => Rung::Stairs,
            () => return self.roam(action),
        })
    }

    /// Whether every rung above exploring is sure to be skipped, and to change nothing. That is so
    /// in most turns, and only a trace needs each rung's own reason.
    fn is_at_leisure(&self, &Action { creature: id, ref noticed, .. }: &Action) -> bool {
        let Creature { mind, place, training, .. } = &self.world[id];
        noticed.enemy.is_none()
            && noticed.item.is_none()
            && noticed.stairs.is_none()
            && mind.hunting.is_none()
            && mind.companion.is_none()
            && mind.last_enemy.is_none()
            && !mind.has(AiFlags::EXECUTE_SCRIPT)
            && (self.world.dressed[usize::from(id.slot)] || !mind.has(AiFlags::ALLOW_WEAR_ITEM))
            && (!self.world.rules.has(Switch::IdleHealing) || training.spells.is_empty())
            && !self.world.ground(*place).contains(Ground::ITEMS)
    }

    /// The lowest rungs.
    fn roam(&mut self, action: &mut Action) -> Option<Rung> {
        Some(match () {
            () if self.try_explore(action) => Rung::Explore,
            () if self.try_pack(action) => Rung::Pack,
            () if self.try_wander(action) => Rung::Wander,
            () => return None,
        })
    }

    fn try_follow(&mut self, action: &mut Action) -> bool {
        let creature = &self.world[action.creature];
        let Some(companion) = self.world.companion(creature) else {
            return skip!(self, Follow, "no companion");
        };
        let goal = companion.place;
        take!(
            self,
            Follow,
            "its companion ",
            companion.who(),
            " is at ",
            self.world.describe_place(goal, creature)
        );
        let followed = self.head_for(action, goal);
        if !followed {
            self.log.revise(Verdict::Skipped);
        }
        followed
    }

    fn try_pursue(&mut self, action: &mut Action) -> bool {
        let creature = &self.world[action.creature];
        let Some(enemy) = creature.mind.last_enemy.and_then(|enemy| self.world.get(enemy)) else {
            self.world[action.creature].mind.last_enemy = None;
            return skip!(self, Pursue, "no last enemy");
        };
        let goal = enemy.place;
        take!(
            self,
            Pursue,
            "its last enemy ",
            enemy.who(),
            " is at ",
            self.world.describe_place(goal, creature)
        );
        if !self.head_for(action, goal) {
            self.world[action.creature].mind.last_enemy = None;
            detail!(self, "so it forgets that enemy");
        }
        true
    }

    fn try_pick_up(&mut self, action: &mut Action) -> bool {
        let creature = &self.world[action.creature];
        let here = creature.place;
        if !creature.mind.has(AiFlags::ALLOW_PICK_UP) {
            return skip!(self, PickUp, "no ALLOW_PICK_UP");
        }
        if self.world.items_tempt(creature, here) {
            take!(self, PickUp, "it stands on something");
            self.pick_up_pile(action);
        } else if let Some(cell) = action.noticed.item {
            let goal = here.location.at(cell);
            take!(
                self,
                PickUp,
                "it sees ",
                self.world.pile(goal).first().map(Item::to_string),
                " at ",
                goal
            );
            self.head_for(action, goal);
        } else {
            return skip!(self, PickUp, "nothing underfoot, and ", action.none_seen("item"));
        }
        true
    }

    /// Lifts from the top of the pile, and stops at the first thing that it cannot.
    fn pick_up_pile(&mut self, action: &mut Action) {
        let (id, here) = (action.creature, self.world[action.creature].place);
        if let Some(artifact) = self.world.pile(here).iter().find(|item| item.is_artifact) {
            detail!(self, artifact.to_string(), " is an artifact, which it leaves lying");
        }
        while let Some(item) = self.world.pile(here).iter().find(|item| !item.is_artifact).cloned()
        {
            let creature = &self.world[id];
            if item.is(ItemKind::CHEST) {
                return detail!(self, "a chest cannot be picked up, but trying uses the turn");
            }
            if !creature.can_lift(&item) {
                let (load, limit) = (creature.gear.load, formulas::lifting_limit::<i64>(creature));
                return detail!(
                    self,
                    item.to_string(),
                    " is too heavy: load ",
                    load,
                    " + ",
                    item.total_weight(),
                    " would reach its limit of ",
                    limit
                );
            }
            detail!(self, "picks up ", item.to_string());
            report!(self, Items, id, " picks up ", item.to_string(), " at ", here);
            self.world.take_item(here, item.id);
            self.world.gear_mut(id).add(item);
            action.outcome = ActionResult::PickedUp;
        }
    }

    fn try_stairs(&mut self, action: &mut Action) -> bool {
        let creature = &self.world[action.creature];
        let here = creature.place;
        if !creature.mind.has(AiFlags::STAIRS) {
            return skip!(self, Stairs, "no ALLOW_MOVE_WAY_UP or _DOWN");
        }
        if creature.mind.has(AiFlags::GUARD_AREA) {
            return skip!(self, Stairs, "GUARD_AREA keeps it off stairs");
        }
        let Some(cell) = action.noticed.stairs else {
            return skip!(self, Stairs, action.none_seen("usable stairs"));
        };
        // It takes any stairs that it stands on, even if it was heading for others.
        if self.world.allowed_stairs(creature, here).is_some() {
            take!(self, Stairs, "it stands on stairs");
            self.take_stairs(action);
            self.world[action.creature].mind.arrived_by = Some(self.world[action.creature].place);
        } else {
            take!(self, Stairs, "it sees stairs at ", here.location.at(cell));
            self.head_for(action, here.location.at(cell));
        }
        true
    }

    fn try_pack(&mut self, action: &mut Action) -> bool {
        let Creature { mind, place: here, .. } = &self.world[action.creature];
        if !mind.has(AiFlags::ALLOW_PACK) {
            return skip!(self, Pack, "no ALLOW_PACK");
        }
        let (here, centre) = (*here, mind.pack_centre);
        take!(
            self,
            Pack,
            "the middle of its pack of ",
            u32::from(mind.friends),
            " was at ",
            here.location.at(centre)
        );
        let mut cell = here.cell.offset(here.cell.direction_to(centre));
        if cell != centre && !self.world.is_free(here.location.at(cell)) {
            cell = here.cell.offset(here.cell.direction_to(cell.random_step(self.world.rng())));
            detail!(self, "the straight step is blocked, so it veers to ", here.location.at(cell));
        }
        if !self.world.is_free(here.location.at(cell)) {
            detail!(self, here.location.at(cell), " is not free, so it steps at random");
            cell = here.cell.random_step(self.world.rng());
        }
        action.chosen = here.location.at(cell);
        true
    }

    fn try_wander(&mut self, action: &mut Action) -> bool {
        let Creature { mind, place: here, .. } = &self.world[action.creature];
        let (here, explores) =
            (*here, mind.has(AiFlags::EXPLORER_MOVE) && !self.world.rules.has(Switch::Explore));
        if !mind.has(AiFlags::RANDOM_MOVE) {
            return skip!(
                self,
                Wander,
                "no RANDOM_MOVE",
                explores.then_some(", and EXPLORER_MOVE does nothing")
            );
        }
        action.chosen = here.location.at(here.cell.random_step(self.world.rng()));
        take!(
            self,
            Wander,
            "a random step, to ",
            if action.chosen == here { say!["its own cell"] } else { say![action.chosen] }
        );
        true
    }
}
