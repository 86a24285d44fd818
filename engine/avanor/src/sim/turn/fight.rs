//! Attacking and hunting, and the choices within a fight.

use std::sync::Arc;

use watchpost_core::say;

use super::{
    Sim, detail,
    ladder::{skip, take},
    report,
};
use crate::sim::{
    Action, ActionResult, AiFlags, BodyPart, Creature, CreatureId, Effect, Item, ItemKind, Place,
    Rung, SpellUse, Switch,
    formulas::{FleeTest, Shot},
};

pub(super) const POTION_POWER: i64 = 30;
pub(super) const SCROLL_POWER: i64 = 25;

impl Creature {
    pub(super) fn needs_healing(&self) -> bool {
        self.hp < self.max_hp() / 3
    }

    pub(super) fn usable(&self, kind: ItemKind) -> Option<(Item, Arc<Effect>)> {
        self.gear.inventory.iter().find_map(|item| {
            let effect = item.effect.as_ref().filter(|_| item.is(kind))?;
            Some((item.clone(), Arc::clone(effect)))
        })
    }
}

impl Sim<'_> {
    pub(super) fn try_attack(&mut self, action: &mut Action) -> bool {
        let Some((enemy, distance)) = action.noticed.enemy else {
            return skip!(self, Attack, action.none_seen("enemy"));
        };
        take!(self, Attack, self.world.who(enemy), " is ", distance, " away");
        action.fled = self.wants_to_flee(action.creature, enemy) && self.flee(action, enemy);
        let was_fleeing =
            std::mem::replace(&mut self.world[action.creature].mind.is_fleeing, action.fled);
        if action.fled && !was_fleeing {
            report!(self, Flight, action.creature, " flees from ", self.world.who(enemy));
        }
        if !action.fled {
            self.fight(action, self.world[enemy].place, Some(enemy));
            let mind = &mut self.world[action.creature].mind;
            if !mind.has(AiFlags::PEACEFUL) {
                mind.last_enemy = Some(enemy);
            }
        }
        true
    }

    pub(super) fn try_hunt(&mut self, action: &mut Action) -> bool {
        let Creature { mind, place: here, .. } = &self.world[action.creature];
        let Some(cell) = mind.hunting else { return skip!(self, Hunt, "no attack to trace") };
        let (here, goal) = (*here, here.location.at(cell));
        take!(self, Hunt, "an attack came from ", goal);
        self.fight(action, goal, None);
        if action.chosen == here {
            self.world[action.creature].mind.hunting = None;
            detail!(self, "it would stand still, so the hunt ends");
        }
        true
    }

    fn wants_to_flee(&mut self, id: CreatureId, enemy: CreatureId) -> bool {
        if !self.world[id].mind.has(AiFlags::COWARD) {
            return false;
        }
        let flee_test = FleeTest::of(&self.world[id], &self.world[enemy]);
        let not = |holds: bool| (!holds).then_some("not ");
        let (outmatched, hurt) = (flee_test.is_outmatched(), flee_test.is_hurt());
        detail!(
            self,
            "COWARD: ",
            not(outmatched),
            "outmatched (enemy exp / 10 = ",
            flee_test.threat,
            ", own exp × friends = ",
            flee_test.confidence,
            ")"
        );
        detail!(
            self,
            "COWARD: ",
            not(hurt),
            "hurt (",
            flee_test.hp,
            " HP; it runs at ",
            flee_test.hurt_at,
            " or fewer)"
        );
        outmatched || hurt
    }

    /// Returns false if it is cornered and must fight.
    fn flee(&mut self, action: &mut Action, enemy: CreatureId) -> bool {
        let (here, threat) = (self.world[action.creature].place, self.world[enemy].place.cell);
        let mut cell = here.cell.offset(threat.direction_to(here.cell));
        for attempt in 0..3 {
            if attempt > 0 {
                cell = here.cell.offset(here.cell.direction_to(cell.random_step(self.world.rng())));
            }
            if self.world.is_free(here.location.at(cell)) {
                action.chosen = here.location.at(cell);
                detail!(self, "flees to ", action.chosen);
                return true;
            }
        }
        let cornered = here.cell.steps_to(threat) <= 1;
        detail!(self, "found nowhere to run, so it ", if cornered { "fights" } else { "stands" });
        !cornered
    }

    fn fight(&mut self, action: &mut Action, goal: Place, enemy: Option<CreatureId>) {
        self.use_best_attack(action, goal, enemy);
        // The game finds the way to its enemy even in a turn that it spends on something else.
        if self.world.rules.has(Switch::KeptRoute)
            && action.outcome.is_done()
            && self.world[action.creature].alive
        {
            _ = self.step_toward(action, goal.cell);
        }
    }

    /// Casts, shoots, reads, drinks or closes in: the first that it can.
    fn use_best_attack(&mut self, action: &mut Action, goal: Place, enemy: Option<CreatureId>) {
        let id = action.creature;
        if self.heal_in_a_fight(action)
            || enemy.is_some_and(|enemy| self.cast_first(action, SpellUse::Attack, enemy))
        {
            return;
        }
        let creature = &self.world[id];
        // The game rounds this distance down, so it shoots at some that it cannot reach.
        let in_range = |shot: &Shot| creature.place.cell.whole_distance_to(goal.cell) <= shot.range;
        if let Some((enemy, shot)) =
            enemy.zip(Shot::of(creature, self.world.rules).filter(in_range))
        {
            self.shoot(action, &shot, enemy);
        } else if let Some((scroll, effect)) = creature.usable(ItemKind::SCROLL) {
            self.use_up(id, &scroll, "reads");
            match enemy {
                Some(enemy) => drop(self.work_magic(id, &effect, SCROLL_POWER, enemy)),
                None => detail!(self, "it sees no enemy to aim at, so the scroll is wasted"),
            }
            action.outcome = ActionResult::Read;
        } else if creature.needs_healing()
            && let Some((potion, effect)) = creature.usable(ItemKind::POTION)
        {
            self.use_up(id, &potion, "drinks");
            self.work_magic(id, &effect, POTION_POWER, id);
            action.outcome = ActionResult::Drank;
        } else {
            detail!(self, "nothing to cast, shoot, read or drink, so it closes in");
            if self.log.is_tracing()
                && let Some(missile) = creature.gear.worn_in_dead_slot(BodyPart::Missile)
            {
                detail!(
                    self,
                    "its missile slot was empty at birth, so its ",
                    missile.to_string(),
                    " add none of their range of ",
                    missile.range,
                    " (the empty-slots-dead rule)"
                );
            }
            // One that is seen on the floor below is made for by its cell, as if it were here.
            self.head_for(action, creature.place.location.at(goal.cell));
        }
    }

    pub(super) fn use_up(&mut self, id: CreatureId, item: &Item, verb: &str) {
        let one = || say![verb, " a ", Item { quantity: 1, ..item.clone() }.to_string()];
        self.log.detail(one);
        report!(self, Magic, id, " ", one());
        self.world.gear_mut(id).consume(item.id);
    }
}
