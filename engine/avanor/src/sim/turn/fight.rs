//! Rungs 2 to 4: healing, attacking and hunting, and the choices within a fight.

use watchpost_core::say;

use super::{
    Sim,
    damage::{Blow, Means},
    detail,
    ladder::{skip, take},
    report,
};
use crate::sim::{
    Action, AiFlags, Creature, CreatureId, Ground, Item, ItemKind, KnownSpell, Outcome, Place,
    Rung, Spell, SpellEffect, Switch,
    formulas::{self, FleeTest, Shot},
};

const POTION_POWER: i64 = 30;
const SCROLL_POWER: i64 = 25;
/// A bolt's to-hit: it is all but certain.
pub(super) const SURE_HIT: i64 = 1000;

impl Creature {
    fn needs_healing(&self) -> bool {
        self.hp < self.max_hp() / 3
    }

    /// The first spell of a sort that it knows and has the PP for.
    fn castable(&self, sort: fn(Spell) -> bool) -> Option<KnownSpell> {
        let affordable = |known: &KnownSpell| {
            formulas::spell_cost::<i64>(*known).is_some_and(|cost| cost <= self.pp)
        };
        self.training.spells.iter().copied().find(|known| sort(known.spell) && affordable(known))
    }

    fn usable(&self, kind: ItemKind) -> Option<(Item, Spell)> {
        self.gear.inventory.iter().find_map(|item| {
            item.spell.filter(|_| item.is(kind)).map(|spell| (item.clone(), spell))
        })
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
        let Some(known) = self.world[action.creature].castable(Spell::heals) else {
            return skip!(self, Heal, "no healing spell that it can afford");
        };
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
        self.cast(action, known, wounded);
        true
    }

    fn whom_to_heal(&mut self, id: CreatureId) -> Option<CreatureId> {
        let healer = &self.world[id];
        if healer.needs_healing() {
            return Some(id);
        }
        let (own, Place { location, cell }) = (&healer.nature, healer.place);
        let beside = cell.neighbours().filter_map(|cell| self.world.creature_at(location.at(cell)));
        let is_kin = |it: &Creature| {
            it.nature.class == own.class || (!own.group.is_empty() && it.nature.group == own.group)
        };
        let mut hurt: Vec<_> =
            beside.filter(|it| it.needs_healing() && is_kin(it)).map(|it| (it.hp, it.id)).collect();
        hurt.sort_unstable();
        hurt.into_iter()
            .map(|(_, other)| other)
            .find(|&other| !self.hostility(id, other).is_enemy())
    }

    pub(super) fn try_attack(&mut self, action: &mut Action) -> bool {
        let Some((enemy, distance)) = action.noticed.enemy else {
            return skip!(self, Attack, action.none_seen("enemy"));
        };
        take!(self, Attack, self.world.who(enemy), " is ", distance, " away");
        action.fled = self.wants_to_flee(action.creature, enemy) && self.flee(action, enemy);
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
            " or fewer, a fifth, where the wiki says a quarter)"
        );
        outmatched || hurt
    }

    /// False if it is cornered and must fight.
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

    /// Casts, shoots, reads, drinks or closes in: the first that it can.
    fn fight(&mut self, action: &mut Action, goal: Place, enemy: Option<CreatureId>) {
        let id = action.creature;
        let creature = &self.world[id];
        let hurt = creature.needs_healing();
        let in_range = |shot: &Shot| creature.place.cell.distance_to(goal.cell) <= shot.range;
        if hurt && let Some(known) = creature.castable(Spell::heals) {
            self.cast(action, known, id);
        } else if let Some((enemy, known)) = enemy.zip(creature.castable(Spell::is_bolt)) {
            self.cast(action, known, enemy);
        } else if let Some((enemy, shot)) = enemy.zip(Shot::of(creature).filter(in_range)) {
            self.shoot(action, &shot, enemy);
        } else if let Some((enemy, (scroll, spell))) = enemy.zip(creature.usable(ItemKind::SCROLL))
        {
            self.use_up(id, &scroll, "reads");
            self.work_magic(id, spell, SCROLL_POWER, enemy);
            action.outcome = Outcome::Read;
        } else if hurt && let Some((potion, spell)) = creature.usable(ItemKind::POTION) {
            self.use_up(id, &potion, "drinks");
            self.work_magic(id, spell, POTION_POWER, id);
            action.outcome = Outcome::Drank;
        } else {
            detail!(self, "nothing to cast, shoot, read or drink, so it closes in");
            self.head_for(action, goal);
        }
    }

    fn use_up(&mut self, id: CreatureId, item: &Item, verb: &str) {
        let one = || say![verb, " a ", Item { quantity: 1, ..item.clone() }.to_string()];
        self.log.detail(one);
        report!(self, Combat, id, " ", one());
        self.world.gear_mut(id).consume(item.id);
    }

    fn cast(&mut self, action: &mut Action, known: KnownSpell, target: CreatureId) {
        let id = action.creature;
        let power: i64 = formulas::spell_power(&self.world[id], known, self.world.rules);
        let cost: i64 = formulas::spell_cost(known).unwrap_or(0);
        detail!(
            self,
            "casts ",
            known.spell.name(),
            " at power ",
            power,
            " for ",
            cost,
            " of its ",
            self.world[id].pp,
            " PP"
        );
        report!(self, Combat, id, " casts ", known.spell.name());
        self.world[id].pp -= cost;
        action.outcome = Outcome::Cast;
        if self.work_magic(id, known.spell, power, target)
            && let Some(known) =
                self.world[id].training_mut().spells.iter_mut().find(|it| **it == known)
        {
            known.casts = known.casts.saturating_add(1);
            if known.casts >= known.effectivity {
                (known.casts, known.effectivity) = (0, known.effectivity.saturating_add(1));
            }
        }
    }

    /// Whether it reached its target.
    fn work_magic(&mut self, id: CreatureId, spell: Spell, power: i64, target: CreatureId) -> bool {
        match spell.effect(power) {
            Some(SpellEffect::Healing(dice)) => {
                let amount = dice.roll(self.world.rng());
                let healed = &mut self.world[target];
                healed.hp = (healed.hp + amount).min(healed.max_hp());
                report!(self, Combat, target, " is healed to ", self.world[target].hp, " HP");
                true
            }
            Some(SpellEffect::Bolt { damage, range_divisor, brand }) => {
                let range = formulas::bolt_range(power, range_divisor);
                let (hit, landed) = self.fly(id, target, range, SURE_HIT);
                if hit {
                    let damage = damage.roll(self.world.rng());
                    let means = Means::Thrown(id, spell.name().into());
                    self.strike(target, &Blow { means, damage, to_hit: SURE_HIT, brands: brand });
                } else {
                    detail!(self, "the bolt, of range ", range, ", ends at ", landed);
                }
                hit
            }
            None => false,
        }
    }

    fn shoot(&mut self, action: &mut Action, shot: &Shot, target: CreatureId) {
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
        action.outcome = Outcome::Shot;
        self.world.gear_mut(id).consume(shot.missile.id);
        let (hit, landed) = self.fly(id, target, shot.range, shot.to_hit);
        if hit {
            let damage = shot.damage.roll(self.world.rng());
            let means = Means::Thrown(id, shot.missile.name.clone());
            self.strike(
                target,
                &Blow { means, damage, to_hit: shot.to_hit, brands: shot.missile.brands },
            );
            self.world[id].training_mut().weapons[shot.skill as usize].practise();
        } else {
            detail!(self, "the shot misses, and lands at ", landed);
            report!(self, Combat, id, " shoots at ", self.world.who(target), " and misses");
        }
        let spent = self.world.new_stack(shot.missile.spec.clone(), 1);
        self.world.drop_item(landed, spent);
    }

    /// Sends a missile on its line. It passes bystanders. Returns whether it hit, and where it stopped.
    fn fly(
        &mut self,
        from: CreatureId,
        target: CreatureId,
        range: i64,
        to_hit: i64,
    ) -> (bool, Place) {
        let (start, goal) = (self.world[from].place, self.world[target].place);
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
            if next == goal && self.world[target].alive {
                let (dv, aim) = (formulas::dv::<i64>(&self.world[target]), to_hit.max(1));
                if self.world.rng().below(100) <= (100 * aim + 1) / (aim + dv + flown * dv / 6 + 1)
                {
                    return (true, next);
                }
            }
        }
        (false, last)
    }
}
