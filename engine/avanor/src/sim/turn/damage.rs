//! Blows, and what follows from them: death, experience and levels.

use watchpost_core::{
    explanation::{Phrase, Topic},
    name::Name,
    say,
};

use super::{Sim, detail, report};
use crate::sim::{
    AiHook, Answer, BodyPart, Brands, Classes, Creature, CreatureId, Hook, Item, ItemKind,
    LuaEvent, Resistance, Skill, WeaponSkill, World, formulas, narrow,
};

/// Stops a creature worth no experience from levelling for ever.
const HIGHEST_LEVEL: i32 = 10_000;

pub(super) enum Means {
    Melee(CreatureId),
    /// A missile or a bolt.
    Thrown(CreatureId, Name),
    Trap(&'static str),
}

pub(super) struct Blow {
    pub means: Means,
    pub damage: i64,
    pub to_hit: i64,
    pub brands: Brands,
}

impl Blow {
    fn attacker(&self) -> Option<CreatureId> {
        match self.means {
            Means::Melee(attacker) | Means::Thrown(attacker, _) => Some(attacker),
            Means::Trap(_) => None,
        }
    }
}

/// What brands make of `damage` against `victim`. If they come to nothing, the damage stands.
fn branded(victim: &Creature, damage: i64, brands: Brands) -> i64 {
    let elements = [
        (Brands::FIRE, Resistance::Fire),
        (Brands::COLD, Resistance::Cold),
        (Brands::ACID, Resistance::Acid),
        (Brands::EARTH, Resistance::Earth),
        (Brands::LIGHTNING, Resistance::Air),
    ];
    let banes = [(Brands::ORCSLAYER, Classes::ORC), (Brands::DEMONSLAYER, Classes::DEMON)];
    let burns =
        elements.iter().filter(|it| brands.contains(it.0)).map(|it| victim.resist(it.1, damage));
    let slays =
        banes.iter().filter(|it| brands.contains(it.0) && victim.nature.class.intersects(it.1));
    match burns.chain(slays.map(|_| damage * 3)).sum() {
        0 => damage,
        total => total,
    }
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
                Some(WeaponSkill::Unarmed),
                attacker.nature.dice,
                natural.map(|(brand, _)| *brand).collect(),
            )
        };
        let trained = skill.map_or(0, |skill| attacker.training.bonus(skill).damage);
        let damage = dice.roll(rng) + trained + formulas::damage::<i64>(attacker);
        let blow = Blow {
            means: Means::Melee(id),
            damage,
            to_hit: formulas::blow_to_hit(attacker, weapon),
            brands,
        };
        if self.strike(victim, &blow)
            && let Some(skill) = skill
        {
            self.world[id].training_mut().weapons[skill as usize].practise();
        }
    }

    /// Whether the blow landed.
    pub(super) fn strike(&mut self, victim: CreatureId, blow: &Blow) -> bool {
        let attacker = blow.attacker();
        if let Some(attacker) = attacker
            && self.ask_ai(victim, AiHook::WasAttacked, attacker) != Answer::Bool(true)
        {
            self.react_to_attacker(victim, attacker);
        }
        let (aim, dv) =
            (blow.to_hit.max(0), formulas::dv::<i64>(&self.world[victim]) - blow.to_hit.min(0));
        let needed = (aim + 1) * 20 / (aim + dv + 1);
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
                self.world[victim].training_mut().weapons[WeaponSkill::Shield as usize].practise();
            }
            self.report_blow(
                victim,
                blow,
                if blocked { " is blocked by " } else { " misses " },
                None,
            );
            return false;
        }
        let damage = self.damage_through_armour(victim, blow);
        self.world[victim].hp -= damage;
        self.report_blow(victim, blow, " hits ", Some(damage));
        if damage > 0 && self.world[victim].hp <= 0 {
            self.die(victim, attacker);
        } else if damage > 0 {
            self.inflict_ailments(victim, damage, blow.brands, attacker);
        }
        true
    }

    fn damage_through_armour(&mut self, victim: CreatureId, blow: &Blow) -> i64 {
        let state = &mut self.world.state;
        let creature = |id: CreatureId| &state.creatures[usize::from(id.slot)];
        let precision =
            blow.attacker().map_or(0, |id| 2 + creature(id).training.level(Skill::FindWeakness));
        let (victim, rng) = (creature(victim), &mut state.rng);

        let critical = rng.chance(precision, 100);
        let rolled = i64::from(narrow(blow.damage)) * if critical { 3 } else { 1 };
        let melee = matches!(blow.means, Means::Melee(_));
        let full = branded(victim, rolled, blow.brands) + if melee { rolled } else { 0 };

        let slots = &victim.gear.slots;
        let mut aim = rng.below(slots.iter().map(|slot| slot.part.exposure()).sum());
        let struck = slots.iter().position(|slot| {
            aim -= slot.part.exposure();
            aim < 0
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
        let dealt = i64::from(narrow(full - i64::from(hide) - armour)).max(0);
        let becomes = (full != blow.damage)
            .then(|| say![if melee { ", with its second half " } else { ", as it lands " }, full]);
        detail!(
            self,
            "damage ",
            blow.damage,
            critical.then_some(", tripled"),
            becomes,
            ", less rolled PV ",
            hide,
            " and armour ",
            armour,
            ": ",
            dealt
        );
        dealt
    }

    fn report_blow(&mut self, victim: CreatureId, blow: &Blow, verb: &str, damage: Option<i64>) {
        let world = &*self.world;
        self.log.event(world.turn(), Topic::Combat, Some(victim.guid), || {
            let source: Phrase = match &blow.means {
                Means::Melee(attacker) => say![world.who(*attacker)],
                Means::Thrown(attacker, missile) => {
                    say!["The ", missile, " of ", world.who(*attacker)]
                }
                Means::Trap(name) => say!["A ", *name],
            };
            let harm =
                damage.map(|damage| say![" for ", damage, " (", world[victim].hp, " HP left)"]);
            say![source, verb, world.who(victim), harm]
        });
    }

    /// Kills a creature. Its gear falls where it stood, and the killer gains its exp.
    pub fn die(&mut self, id: CreatureId, killer: Option<CreatureId>) {
        // Taken first, so that a handler that hurts the dying is not called again.
        if let Some(function) =
            self.world[id].nature.handler.clone().filter(|_| self.world[id].alive)
        {
            self.world[id].nature_mut().handler = None;
            self.call(Hook::Event { function, event: LuaEvent::Die, creature: id, other: killer });
        }
        if !self.world[id].alive {
            return;
        }
        let (here, killer) =
            (self.world[id].place, killer.filter(|&it| it != id && self.world.get(it).is_some()));
        let how = |world: &World| {
            killer.map_or(say![" dies"], |killer| say![" is killed by ", world.who(killer)])
        };
        report!(self, Death, id, how(self.world), " at ", here);
        for item in std::mem::take(&mut self.world.gear_mut(id).inventory) {
            self.world.drop_item(here, item);
        }
        self.world.bury(id);
        if let Some(killer) = killer {
            if self.ask_ai(id, AiHook::Died, killer) != Answer::Bool(true) {
                self.rouse_group(id, killer);
            }
            self.gain_experience(killer, self.world[id].exp());
        }
    }

    fn gain_experience(&mut self, id: CreatureId, amount: i64) {
        let before = self.world[id].level;
        self.world[id].experience = narrow(self.world[id].experience + amount).into();
        while let creature = &self.world[id]
            && (1..HIGHEST_LEVEL).contains(&creature.level)
            && formulas::next_level_at::<i64>(creature) <= creature.experience
        {
            let state = &mut self.world.state;
            state.creatures[usize::from(id.slot)].gain_level(&mut state.rng);
        }
        if self.world[id].level != before {
            report!(self, Combat, id, " reaches level ", self.world[id].level);
        }
    }
}
