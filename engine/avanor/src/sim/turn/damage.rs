//! Blows: whether they land, and the damage that they do.

use watchpost_core::{
    explanation::{Phrase, Topic},
    name::Name,
    say,
};

use super::{Sim, detail};
use crate::sim::{
    AiHook, Answer, BodyPart, Brands, Content, Creature, CreatureId, DeathCause, Item, ItemKind,
    Skill, Switch, formulas, narrow,
};

/// What decided a blow, for its event.
#[derive(Clone, Copy, Default)]
struct Rolls {
    /// The roll to hit, and the highest that would land.
    aim: Option<(i64, i64)>,
    /// The damage before armour, and how much PV and armour could stop.
    force: Option<(i64, i64)>,
}

impl Rolls {
    fn describe(self) -> Option<Phrase> {
        let aim = self.aim.map(|(roll, needed)| say!["rolled ", roll, ", lands up to ", needed]);
        let force = self.force.map(|(full, stopped)| say![full, " damage less ", stopped, " PV"]);
        let both = Phrase::joined(aim.into_iter().chain(force), "; ");
        (!both.is_empty()).then(|| say![": ", both])
    }
}

#[derive(Clone)]
pub(super) enum Means {
    Melee(CreatureId),
    /// A missile or a bolt.
    Thrown(CreatureId, Name),
    Trap(Name),
    /// A hot tile of this name.
    Ground(Name),
}

pub(super) struct Blow {
    pub means: Means,
    pub damage: i64,
    pub to_hit: i64,
    pub brands: Brands,
}

impl Means {
    pub(super) fn attacker(&self) -> Option<CreatureId> {
        match *self {
            Self::Melee(attacker) | Self::Thrown(attacker, _) => Some(attacker),
            Self::Trap(_) | Self::Ground(_) => None,
        }
    }

    fn as_cause(&self) -> DeathCause {
        match self {
            Self::Melee(_) => DeathCause::Melee,
            Self::Thrown(_, missile) => DeathCause::Missile(missile.clone()),
            Self::Trap(trap) => DeathCause::Trap(trap.clone()),
            Self::Ground(tile) => DeathCause::Ground(tile.clone()),
        }
    }
}

/// What the brands that apply to `victim` make of a roll. `None` if none does.
fn brand_damage(content: &Content, victim: &Creature, roll: i64, brands: Brands) -> Option<i64> {
    if brands.is_empty() {
        return None;
    }
    let parts = content.brands_of(brands).flat_map(|brand| {
        let burn = brand.element.map(|element| victim.resist(element, roll));
        [burn, victim.nature.class.intersects(brand.slays).then_some(3 * roll)]
    });
    parts.flatten().reduce(i64::saturating_add)
}

fn what_passes(full: i64, stopped: i64) -> i64 {
    i64::from(narrow(full - stopped)).max(0)
}

impl Sim<'_> {
    /// Each held weapon strikes once; with none, the natural attack does.
    pub(super) fn melee(&mut self, id: CreatureId, victim: CreatureId) {
        let gear = std::sync::Arc::clone(&self.world[id].gear);
        let mut weapons =
            gear.worn_on(BodyPart::Hand).take(2).filter(|item| item.is(ItemKind::WEAPON));
        self.swing(id, victim, weapons.next());
        if let Some(second) = weapons.next().filter(|_| self.world[victim].alive) {
            self.swing(id, victim, Some(second));
        }
    }

    fn swing(&mut self, id: CreatureId, victim: CreatureId, weapon: Option<&Item>) {
        let is_backstab = weapon.is_some() && self.backstabs(id, victim);
        let state = &mut self.world.state;
        let (attacker, rng) = (&state.creatures[usize::from(id.slot)], &mut state.rng);
        let (skill, dice, brands) = if let Some(weapon) = weapon {
            (weapon.skill, weapon.dice, weapon.brands)
        } else {
            let natural = attacker
                .nature
                .melee_brands
                .iter()
                .filter(|(_, chance)| rng.chance((*chance).into(), 100));
            (
                Some(attacker.training.combat_skills.unarmed),
                attacker.nature.dice,
                natural.map(|(brand, _)| *brand).collect(),
            )
        };
        let trained = skill.map_or(0, |skill| attacker.training.bonus(skill).damage);
        let unwieldy = weapon
            .map_or(0, |weapon| formulas::unwieldy_damage::<i64>(attacker, weapon, state.rules));
        let damage = dice.roll(rng) + trained + unwieldy + formulas::damage::<i64>(attacker);
        let blow = Blow {
            means: Means::Melee(id),
            damage: if is_backstab { damage.saturating_mul(3) } else { damage },
            to_hit: formulas::blow_to_hit(attacker, weapon),
            brands,
        };
        if self.strike(victim, &blow)
            && let Some(skill) = skill
        {
            self.world[id].training_mut().proficiency_mut(skill).practise();
        }
    }

    fn backstabs(&mut self, id: CreatureId, victim: CreatureId) -> bool {
        let level = self.world[id].training.skills[Skill::Backstabbing as usize];
        let Some(level) = level.filter(|_| self.world.rules.has(Switch::Backstab)) else {
            return false;
        };
        let is_wary = self.world.notices(&self.world[victim], &self.world[id])
            && self.hostility(victim, id).is_enemy();
        let per_cent = 5 * i64::from(level) + 5;
        let succeeds = !is_wary && self.world.rng().chance(per_cent, 100);
        if succeeds {
            detail!(self, "a backstab, with a chance of ", per_cent, "%, triples the roll");
        }
        succeeds
    }

    /// A victim's DV, with Dodge where that counts.
    fn dv_against(&self, victim: CreatureId, attacker: Option<CreatureId>) -> i64 {
        let (victim, rules) = (&self.world[victim], self.world.rules);
        let Some(attacker) = attacker else { return formulas::shown_dv(victim, rules) };
        let dodges = rules.has(Switch::Dodge) && self.world.notices(victim, &self.world[attacker]);
        formulas::dv::<i64>(victim) + if dodges { victim.training.level(Skill::Dodge) } else { 0 }
    }

    fn drain_life(&mut self, blow: &Blow, damage: i64) {
        let drains =
            blow.brands.contains(Brands::DRAIN_LIFE) && self.world.rules.has(Switch::DrainLife);
        if let Some(id) = blow.means.attacker().filter(|&id| drains && self.world[id].alive) {
            let attacker = &mut self.world[id];
            attacker.hp = attacker.hp.max(attacker.max_hp().min(attacker.hp + (damage + 1) / 2));
            detail!(self, "draining life brings it to ", self.world[id].hp, " HP");
        }
    }

    fn provoke(&mut self, victim: CreatureId, blow: &Blow) {
        if let Some(attacker) = blow.means.attacker()
            && self.ask_ai(victim, AiHook::WasAttacked, attacker) != Answer::Bool(true)
        {
            self.react_to_attacker(victim, attacker);
        }
    }

    /// Does harm that cannot miss, and that only a resistance lessens.
    pub(super) fn pierce(&mut self, victim: CreatureId, blow: &Blow) {
        self.provoke(victim, blow);
        if !self.world[victim].alive {
            return;
        }
        let rolled = i64::from(narrow(blow.damage));
        let branded = brand_damage(&self.world.content, &self.world[victim], rolled, blow.brands);
        let damage = i64::from(narrow(branded.unwrap_or(rolled))).max(0);
        detail!(
            self,
            "rolls ",
            rolled,
            " damage, which passes shield and armour, and does ",
            damage
        );
        self.wound(victim, blow, damage, Rolls::default());
    }

    /// Whether the blow landed.
    pub(super) fn strike(&mut self, victim: CreatureId, blow: &Blow) -> bool {
        self.provoke(victim, blow);
        let aim = blow.to_hit.max(0);
        let dv = self.dv_against(victim, blow.means.attacker()) - blow.to_hit.min(0);
        let needed = (aim + 1) * 20 / (aim + dv + 1).max(1);
        let roll = self.world.rng().below(20);
        detail!(
            self,
            "to-hit ",
            blow.to_hit,
            " against DV ",
            dv,
            " lands on 0 to ",
            needed,
            " of 0 to 19: rolled ",
            roll
        );
        if roll > needed || !self.world[victim].alive {
            let shield = formulas::shield_dv::<i64>(&self.world[victim]).unwrap_or(0);
            let blocked = shield > 0 && self.world.rng().below(dv) < shield;
            if blocked {
                let training = self.world[victim].training_mut();
                training.proficiency_mut(training.combat_skills.shield).practise();
            }
            self.report_blow(
                victim,
                blow,
                if blocked { " is blocked by " } else { " misses " },
                None,
                Rolls { aim: Some((roll, needed)), force: None },
            );
            return false;
        }
        let (full, stopped) = self.damage_through_armour(victim, blow);
        self.wound(
            victim,
            blow,
            what_passes(full, stopped),
            Rolls { aim: Some((roll, needed)), force: Some((full, stopped)) },
        );
        true
    }

    fn wound(&mut self, victim: CreatureId, blow: &Blow, damage: i64, rolls: Rolls) {
        let attacker = blow.means.attacker();
        self.world[victim].hp -= damage;
        self.log.harm(victim.guid, attacker.map(|id| id.guid), damage);
        self.report_blow(victim, blow, " hits ", Some(damage), rolls);
        if damage > 0 && self.world[victim].hp <= 0 {
            self.die(victim, attacker, blow.means.as_cause());
        } else if damage > 0 {
            self.drain_life(blow, damage);
            self.inflict_ailments(victim, damage, blow.brands, attacker);
        }
    }

    /// The full damage of a blow that lands, and how much of it can be stopped.
    fn damage_through_armour(&mut self, victim: CreatureId, blow: &Blow) -> (i64, i64) {
        let state = &mut self.world.state;
        let creature = |id: CreatureId| &state.creatures[usize::from(id.slot)];
        let precision = blow
            .means
            .attacker()
            .map_or(0, |id| 2 + creature(id).training.level(Skill::FindWeakness));
        let (victim, rng) = (creature(victim), &mut state.rng);

        let critical = rng.chance(precision, 100);
        let rolled = i64::from(narrow(blow.damage)) * if critical { 3 } else { 1 };
        let melee = matches!(blow.means, Means::Melee(_));
        let branded = brand_damage(&state.content, victim, rolled, blow.brands);
        let doubles = melee && !state.rules.has(Switch::SingleMelee);
        let or_the_roll = branded.filter(|&damage| damage != 0).unwrap_or(rolled);
        let full = match (melee, doubles) {
            (true, true) => rolled.saturating_add(or_the_roll),
            (true, false) => rolled.saturating_add(branded.unwrap_or(0)),
            _ if state.rules.has(Switch::BrandsReplace) => branded.unwrap_or(rolled),
            _ => or_the_roll,
        };

        let slots = &victim.gear.slots;
        let mut aim = rng.below(slots.iter().map(|slot| slot.part.exposure()).sum());
        let struck = slots.iter().position(|slot| {
            aim -= slot.part.exposure();
            aim <= 0
        });
        let piece =
            struck.and_then(|slot| victim.gear.in_slot(slot)).map_or(0, |item| i64::from(item.pv));
        let on_body = struck.is_some_and(|slot| slots[slot].part == BodyPart::Body);
        let cloak = victim
            .gear
            .worn_on(BodyPart::Cloak)
            .next()
            .filter(|_| on_body)
            .map_or(0, |it| i64::from(it.pv));
        let armour = if piece != 0 && rng.chance(precision, 100) { 0 } else { piece + cloak };

        let hide = victim.nature.pv;
        let dealt = what_passes(full, i64::from(hide) + armour);
        let how = match (doubles, branded) {
            (true, None) => ", doubled (as every melee blow is) to ",
            (true, Some(_)) => ", doubled and with its brands ",
            (false, _) => ", with its brands ",
        };
        detail!(
            self,
            "rolls ",
            blow.damage,
            " damage",
            critical.then(|| say![", tripled by a critical hit to ", rolled]),
            (full != rolled).then(|| say![how, full]),
            "; its victim's own PV ",
            hide,
            " and armour ",
            armour,
            " leave ",
            dealt
        );
        (full, i64::from(hide) + armour)
    }

    fn report_blow(
        &mut self,
        victim: CreatureId,
        blow: &Blow,
        verb: &str,
        damage: Option<i64>,
        rolls: Rolls,
    ) {
        let world = &*self.world;
        self.log.event_on(
            Some(world[victim].place.location.0),
            world.turn(),
            Topic::Combat,
            Some(victim.guid),
            || {
                let source: Phrase = match &blow.means {
                    Means::Melee(attacker) => say![world.who(*attacker)],
                    Means::Thrown(attacker, missile) => {
                        say!["The ", missile, " of ", world.who(*attacker)]
                    }
                    Means::Trap(name) => say!["A ", name],
                    Means::Ground(tile) => say!["The ", tile],
                };
                let harm =
                    damage.map(|damage| say![" for ", damage, " (", world[victim].hp, " HP left)"]);
                say![source, verb, world.who(victim), harm, rolls.describe()]
            },
        );
    }
}
