//! The heal rung, choosing and casting spells, and what their effects do.

use watchpost_core::explanation::Verdict;

use super::{
    Sim,
    damage::{Blow, Means},
    detail,
    ladder::{skip, take},
    report,
};
use crate::sim::{
    Action, ActionResult, AilmentKind, Creature, CreatureId, Effect, EffectStep, Harm, KnownSpell,
    Place, Rect, Rung, SpellUse, Switch, formulas,
};

/// A bolt's to-hit: it is all but certain.
pub(super) const SURE_HIT: i64 = 1000;

/// A blink moves its caster at most this many cells along each axis.
const BLINK_RANGE: i32 = 5;

impl Creature {
    /// Whether it has the PP for a spell, and the spell has this use.
    pub(super) fn can_cast(&self, known: &KnownSpell, used_for: SpellUse) -> bool {
        known.spell.used_for == used_for
            && formulas::spell_cost::<i64>(known).is_some_and(|cost| cost <= self.pp)
    }

    fn can_heal(&self) -> bool {
        self.training.spells.iter().any(|known| self.can_cast(known, SpellUse::Healing))
    }
}

impl Sim<'_> {
    pub(super) fn try_heal(&mut self, action: &mut Action) -> bool {
        if !self.world.rules.has(Switch::IdleHealing) {
            return skip!(self, Heal, "v85 heals only in a fight");
        }
        if action.noticed.enemy.is_some() {
            return skip!(self, Heal, "it has an enemy");
        }
        if !self.world[action.creature].can_heal() {
            return skip!(self, Heal, "no healing spell that it can afford");
        }
        let Some(wounded) = self.whom_to_heal(action.creature) else {
            return skip!(
                self,
                Heal,
                "neither it nor an ally beside it is under a third of its HP"
            );
        };
        let hurt = &self.world[wounded];
        take!(
            self,
            Heal,
            hurt.who(),
            " has ",
            hurt.hp,
            " of ",
            hurt.max_hp(),
            " HP, under a third"
        );
        let healed = self.cast_first(action, SpellUse::Healing, wounded);
        if !healed {
            self.log.revise(Verdict::Skipped);
        }
        healed
    }

    /// Whether it did.
    pub(super) fn heal_in_a_fight(&mut self, action: &mut Action) -> bool {
        let id = action.creature;
        if !self.world[id].can_heal() {
            return false;
        }
        let wounded = if self.world.rules.has(Switch::HealAlliesInFight) {
            self.whom_to_heal(id)
        } else {
            self.world[id].needs_healing().then_some(id)
        };
        wounded.is_some_and(|wounded| self.cast_first(action, SpellUse::Healing, wounded))
    }

    fn whom_to_heal(&mut self, id: CreatureId) -> Option<CreatureId> {
        let healer = &self.world[id];
        if healer.needs_healing() {
            return Some(id);
        }
        let (own, Place { location, cell }) = (&healer.nature, healer.place);
        let beside = cell.neighbours().filter_map(|cell| self.world.creature_at(location.at(cell)));
        let is_ally = |other: &Creature| {
            let is_kin = other.nature.class == own.class
                || (!own.group.is_empty() && other.nature.group == own.group);
            is_kin && !other.is_hero() && self.world.notices(healer, other)
        };
        let hurt = beside.filter(|other| other.needs_healing() && is_ally(other));
        let mut hurt: Vec<_> = hurt.map(|other| (other.hp, other.id)).collect();
        hurt.sort_unstable();
        hurt.into_iter()
            .map(|(_, other)| other)
            .find(|&other| !self.hostility(id, other).is_enemy())
    }

    /// Casts the first spell with this use that it can. Whether that used the turn.
    pub(super) fn cast_first(
        &mut self,
        action: &mut Action,
        used_for: SpellUse,
        target: CreatureId,
    ) -> bool {
        let id = action.creature;
        for index in 0..self.world[id].training.spells.len() {
            let caster = &self.world[id];
            let known = &caster.training.spells[index];
            if !caster.can_cast(known, used_for) {
                continue;
            }
            let known = known.clone();
            if used_for == SpellUse::Attack && self.falls_short(id, &known, target) {
                continue;
            }
            if self.cast(id, &known, target) || !self.world.rules.has(Switch::FailedCastGoesOn) {
                action.outcome = ActionResult::Cast;
                return true;
            }
            detail!(self, "the spell did nothing, so it has cost its PP but not the turn");
        }
        false
    }

    pub(super) fn falls_short(
        &mut self,
        id: CreatureId,
        known: &KnownSpell,
        enemy: CreatureId,
    ) -> bool {
        let (caster, rules) = (&self.world[id], self.world.rules);
        let distance = caster.place.cell.whole_distance_to(self.world[enemy].place.cell);
        let power = formulas::spell_power(caster, known, rules);
        let range: i64 = formulas::effect_range(&known.spell.effect, power);
        let falls_short = rules.has(Switch::SpellReach) && range < distance;
        if falls_short {
            detail!(
                self,
                &known.spell.name,
                " reaches ",
                range,
                ", and the enemy is ",
                distance,
                " away"
            );
        }
        falls_short
    }

    /// Whether the spell did something.
    pub(super) fn cast(&mut self, id: CreatureId, known: &KnownSpell, target: CreatureId) -> bool {
        let power: i64 = formulas::spell_power(&self.world[id], known, self.world.rules);
        let cost: i64 = formulas::spell_cost(known).unwrap_or(0);
        detail!(
            self,
            "casts ",
            &known.spell.name,
            " at power ",
            power,
            " for ",
            cost,
            " of its ",
            self.world[id].pp,
            " PP"
        );
        report!(self, Magic, id, " casts ", &known.spell.name);
        self.world[id].pp -= cost;
        if !self.work_magic(id, &known.spell.effect, power, target) {
            return false;
        }
        let trains_school = self.world.rules.has(Switch::SchoolTraining);
        let training = self.world[id].training_mut();
        if let Some(known) = training.spells.iter_mut().find(|own| *own == known) {
            known.casts = known.casts.saturating_add(1);
            if known.casts >= known.effectivity {
                (known.casts, known.effectivity) = (0, known.effectivity.saturating_add(1));
            }
        }
        if trains_school {
            training.practise_school(&known.spell);
        }
        true
    }

    /// An effect that `caster` aims at `target`. Whether it got there and did something.
    pub(super) fn work_magic(
        &mut self,
        caster: CreatureId,
        effect: &Effect,
        power: i64,
        target: CreatureId,
    ) -> bool {
        let range = formulas::effect_range(effect, power);
        if effect.is_bolt()
            && let (false, landed) = self.fly(self.world[caster].place, target, range, SURE_HIT)
        {
            detail!(self, "the bolt, of range ", range, ", ends at ", landed);
            return false;
        }
        if effect.is_touch()
            && self.world[caster].place.cell.steps_to(self.world[target].place.cell) > 1
        {
            detail!(self, "it is too far away to touch");
            return false;
        }
        let name = effect.harm().map_or(&effect.id, |harm| &harm.name);
        self.work_on(target, effect, power, &Means::Thrown(caster, name.clone()))
    }

    /// An effect that a script asks for. Whether it did something.
    pub(crate) fn cast_effect(
        &mut self,
        caster: CreatureId,
        effect: &Effect,
        power: i64,
        target: CreatureId,
    ) -> bool {
        self.world[target].alive && self.work_magic(caster, effect, power, target)
    }

    /// Does the first step of an effect that has something to do. Whether any had.
    pub(super) fn work_on(
        &mut self,
        target: CreatureId,
        effect: &Effect,
        power: i64,
        means: &Means,
    ) -> bool {
        effect.steps.iter().any(|step| self.work_step(target, step, power, means))
    }

    fn work_step(
        &mut self,
        target: CreatureId,
        step: &EffectStep,
        power: i64,
        means: &Means,
    ) -> bool {
        let creature = &self.world[target];
        let (lost_health, spent_power) =
            (creature.max_hp() - creature.hp, creature.max_pp() - creature.pp);
        match step {
            EffectStep::Heals(_) if lost_health <= 0 => return false,
            EffectStep::Restores(_) if spent_power <= 0 => return false,
            EffectStep::Heals(dice) => {
                let amount = dice.at(power).roll(self.world.rng());
                self.world[target].hp += amount.min(lost_health);
                report!(self, Magic, target, " is healed to ", self.world[target].hp, " HP");
            }
            EffectStep::Restores(dice) => {
                let amount = dice.at(power).roll(self.world.rng());
                self.world[target].pp += amount.min(spent_power);
            }
            EffectStep::Cures(dice) => {
                return self.relieve(target, AilmentKind::Wound.id(), dice.at(power));
            }
            EffectStep::Relieves(modifier, dice) => {
                return self.relieve(target, modifier, dice.at(power));
            }
            EffectStep::Inflicts(modifier, dice) => {
                let amount = dice.at(power).roll(self.world.rng());
                self.afflict(target, modifier, amount, means.attacker());
            }
            EffectStep::Sustains(modifier) => {
                self.afflict(target, modifier, power, means.attacker());
            }
            EffectStep::Harms(harm) | EffectStep::Touches(harm) | EffectStep::Throws(harm) => {
                let Harm { dice, brands, .. } = harm;
                let damage = dice.at(power).roll(self.world.rng());
                let blow = Blow { means: means.clone(), damage, to_hit: SURE_HIT, brands: *brands };
                if matches!(step, EffectStep::Harms(_)) && self.world.rules.has(Switch::HarmPierces)
                {
                    self.pierce(target, &blow);
                } else {
                    self.strike(target, &blow);
                }
            }
            EffectStep::Blinks if self.world.rules.has(Switch::ShortBlink) => {
                return self.blink(means.attacker().unwrap_or(target));
            }
            EffectStep::Teleports | EffectStep::Blinks => self.teleport(target),
        }
        true
    }

    /// Whether there was a free cell to land on.
    pub(super) fn blink(&mut self, id: CreatureId) -> bool {
        let Place { location, cell } = self.world[id].place;
        // The game's rectangle leaves out its right and bottom edges.
        let side = 2 * BLINK_RANGE;
        let near = Rect::sized(cell.x - BLINK_RANGE, cell.y - BLINK_RANGE, side, side);
        let Some(to) = self.world.random_free_place(location, near) else { return false };
        self.world.relocate(id, to);
        true
    }

    pub(super) fn teleport(&mut self, id: CreatureId) {
        let location = self.world[id].place.location;
        if let Some(to) = self.world.random_free_place(location, self.world[location].bounds()) {
            self.world.relocate(id, to);
        }
    }
}
