//! Bleeding, poison, stun and the like: how blows cause them, and what they do each turn.

use std::sync::Arc;

use watchpost_core::dice::Dice;

use super::{Sim, detail, report};
use crate::sim::{
    Action, Ailment, AilmentKind, Answer, Brands, CreatureId, DeathCause, EachTurn, Hook, Skill,
    Stat, narrow,
};

/// Any blow that does damage has these chances in a hundred.
const FROM_ANY_BLOW: [(i64, AilmentKind); 3] =
    [(20, AilmentKind::Wound), (15, AilmentKind::Stun), (5, AilmentKind::Confusion)];

impl Sim<'_> {
    pub(super) fn inflict_ailments(
        &mut self,
        victim: CreatureId,
        damage: i64,
        brands: Brands,
        cause: Option<CreatureId>,
    ) {
        if !brands.is_empty() {
            let content = Arc::clone(&self.world.content);
            for modifier in content.brands_of(brands).filter_map(|brand| brand.inflicts.as_ref()) {
                self.afflict(victim, modifier, damage, cause);
            }
        }
        for (per_cent, kind) in FROM_ANY_BLOW {
            if self.world.rng().chance(per_cent, 100) {
                self.afflict(victim, kind.id(), damage / 4, cause);
            }
        }
    }

    /// Lays on the modifier with this id, if the world has one.
    pub(crate) fn afflict(
        &mut self,
        id: CreatureId,
        modifier: &str,
        amount: i64,
        cause: Option<CreatureId>,
    ) {
        let Some(modifier) = self.world.content.modifier(modifier) else { return };
        let victim = &mut self.world[id];
        let left =
            modifier.resisted_by.map_or(amount, |resistance| victim.resist(resistance, amount));
        let strength = narrow(left.saturating_mul(modifier.scale.into()));
        if strength <= 0 {
            return;
        }
        let is_same =
            |present: &&mut Ailment| present.modifier.id == modifier.id && present.cause == cause;
        if let Some(present) = victim.ailments.iter_mut().find(is_same) {
            present.strength = present.strength.saturating_add(strength);
        } else {
            victim.ailments.push(Ailment { modifier: Arc::clone(&modifier), strength, cause });
            self.world.gear_mut(id).bonuses.gain(modifier.bonuses);
            report!(self, Combat, id, " is ", &modifier.called);
        }
    }

    /// Weakens a modifier, which lifts on the creature's next turn if nothing is left. Whether it had it.
    pub(super) fn relieve(&mut self, id: CreatureId, modifier: &str, by: Dice) -> bool {
        let Some(index) = self.world[id]
            .ailments
            .iter()
            .position(|ailment| ailment.modifier.id.as_str() == modifier)
        else {
            return false;
        };
        let amount = narrow(by.roll(self.world.rng()));
        let strength = &mut self.world[id].ailments[index].strength;
        *strength = strength.saturating_sub(amount);
        true
    }

    /// Runs after the creature has chosen its step, which confusion and paralysis overrule.
    pub(super) fn suffer_ailments(&mut self, action: &mut Action) {
        let id = action.creature;
        // A script may lay on more each time that it runs, and those wait for the next turn.
        let mut waiting = self.world[id].ailments.len();
        let mut index = 0;
        while waiting > 0
            && let Some(ailment) =
                self.world.get(id).and_then(|creature| creature.ailments.get(index)).cloned()
        {
            waiting -= 1;
            let left = self.suffer(action, &ailment).saturating_sub(1);
            if self.world[id].hp <= 0 {
                return self.die(
                    id,
                    ailment.cause,
                    DeathCause::Ailment(ailment.modifier.called.clone()),
                );
            }
            if left > 0 {
                self.world[id].ailments[index].strength = narrow(left);
                index += 1;
            } else {
                self.world[id].ailments.remove(index);
                self.world.gear_mut(id).bonuses.lose(ailment.modifier.bonuses);
            }
        }
    }

    /// Returns the strength that the ailment has left.
    fn suffer(&mut self, action: &mut Action, ailment: &Ailment) -> i64 {
        let (id, modifier) = (action.creature, &ailment.modifier);
        let creature = &self.world[id];
        let (here, first_aid) = (creature.place, creature.training.level(Skill::FirstAid));
        let mut strength = i64::from(ailment.strength);
        let mut lost = 0;
        match &modifier.each_turn {
            EachTurn::Nothing => {}
            EachTurn::Bleeds => {
                strength -= creature.stat(Stat::Toughness) / 10 + first_aid;
                lost = strength.max(0);
            }
            EachTurn::Poisons => {
                strength -= first_aid;
                lost = if self.world.rng().chance(1, 3) { self.world.rng().below(4) } else { 0 };
            }
            EachTurn::RotsBody => {
                if let Some(stat @ (Stat::Strength | Stat::Dexterity | Stat::Toughness)) =
                    Stat::from_number(self.world.rng().below(300))
                {
                    self.world[id].change_stat(stat, -1);
                }
            }
            EachTurn::RotsStrength => {
                if self.world.rng().chance(1, 100) {
                    self.world[id].change_stat(Stat::Strength, -1);
                }
            }
            EachTurn::Calls(function) => {
                let hook = Hook::Modifier {
                    function: function.clone(),
                    creature: id,
                    strength: ailment.strength,
                };
                if let Answer::Number(left) = self.call(hook) {
                    strength = left;
                }
            }
        }
        if modifier.staggers {
            action.chosen = here.location.at(here.cell.random_step(self.world.rng()));
            detail!(self, &modifier.called, ": it staggers to ", action.chosen, " instead");
        }
        if modifier.holds {
            action.chosen = here;
            detail!(self, &modifier.called, ": it cannot move");
        }
        if lost > 0 {
            self.world[id].hp -= lost;
            self.log.harm(id.guid, ailment.cause.map(|id| id.guid), lost);
            detail!(self, &modifier.called, ": it loses ", lost, " HP");
            report!(
                self,
                Combat,
                id,
                " is ",
                &modifier.called,
                " and loses ",
                lost,
                " (",
                self.world[id].hp,
                " HP left)"
            );
        }
        strength
    }
}
