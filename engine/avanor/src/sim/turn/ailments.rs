//! Bleeding, poison, stun and the like: how blows cause them, and what they do each turn.

use super::{Sim, detail, report};
use crate::sim::{
    Action, Ailment, AilmentKind, Brands, CreatureId, Resistance, Skill, Stat, narrow,
};

impl Sim<'_> {
    pub(super) fn inflict_ailments(
        &mut self,
        victim: CreatureId,
        damage: i64,
        brands: Brands,
        cause: Option<CreatureId>,
    ) {
        let by_brand = [
            (Brands::POISON, AilmentKind::Poison),
            (Brands::DISEASE, AilmentKind::Disease),
            (Brands::PARALYSE, AilmentKind::Paralysis),
            (Brands::STUN, AilmentKind::Stun),
            (Brands::CONFUSE, AilmentKind::Confusion),
        ];
        for (_, kind) in by_brand.into_iter().filter(|row| brands.contains(row.0)) {
            self.afflict(victim, kind, damage, cause);
        }
        for (per_cent, kind) in
            [(20, AilmentKind::Wound), (15, AilmentKind::Stun), (5, AilmentKind::Confusion)]
        {
            if self.world.rng().chance(per_cent, 100) {
                self.afflict(victim, kind, damage / 4, cause);
            }
        }
    }

    fn afflict(
        &mut self,
        id: CreatureId,
        kind: AilmentKind,
        amount: i64,
        cause: Option<CreatureId>,
    ) {
        let victim = &mut self.world[id];
        let strength = narrow(match kind {
            AilmentKind::Poison => victim.resist(Resistance::Poison, amount) * 10,
            AilmentKind::Stun => victim.resist(Resistance::Stun, amount),
            AilmentKind::Confusion => victim.resist(Resistance::Confuse, amount),
            _ => amount,
        });
        if strength <= 0 {
            return;
        }
        if let Some(present) =
            victim.ailments.iter_mut().find(|it| it.kind == kind && it.cause == cause)
        {
            present.strength = present.strength.saturating_add(strength);
        } else {
            victim.ailments.push(Ailment { kind, strength, cause });
            self.world.gear_mut(id).bonuses.gain(kind.bonuses());
            report!(self, Combat, id, " is ", kind.keyword());
        }
    }

    /// Runs after the creature has chosen its step, which confusion and paralysis overrule.
    pub(super) fn suffer_ailments(&mut self, action: &mut Action) {
        let (id, mut index) = (action.creature, 0);
        while let Some(&ailment) =
            self.world.get(id).and_then(|creature| creature.ailments.get(index))
        {
            let left = self.suffer(action, ailment) - 1;
            if self.world[id].hp <= 0 {
                return self.die(id, ailment.cause);
            }
            if left > 0 {
                self.world[id].ailments[index].strength = narrow(left);
                index += 1;
            } else {
                self.world[id].ailments.remove(index);
                self.world.gear_mut(id).bonuses.lose(ailment.kind.bonuses());
            }
        }
    }

    /// Returns the strength that the ailment has left.
    fn suffer(&mut self, action: &mut Action, ailment: Ailment) -> i64 {
        let id = action.creature;
        let (creature, mut strength) = (&self.world[id], i64::from(ailment.strength));
        let (here, first_aid) = (creature.place, creature.training.level(Skill::FirstAid));
        let mut lost = 0;
        match ailment.kind {
            AilmentKind::Wound => {
                strength -= creature.stat(Stat::Toughness) / 10 + first_aid;
                lost = strength.max(0);
            }
            AilmentKind::Poison => {
                strength -= first_aid;
                lost = if self.world.rng().chance(1, 3) { self.world.rng().below(4) } else { 0 };
            }
            AilmentKind::Confusion => {
                action.chosen = here.location.at(here.cell.random_step(self.world.rng()));
                detail!(self, "confused: it staggers to ", action.chosen, " instead");
            }
            AilmentKind::Paralysis => {
                action.chosen = here;
                detail!(self, "paralysed: it cannot move");
            }
            AilmentKind::Disease => {
                if let Some(stat) = Stat::from_number(self.world.rng().below(300))
                    .filter(|&it| it <= Stat::Toughness)
                {
                    self.world[id].change_stat(stat, -1);
                }
            }
            _ => {}
        }
        if lost > 0 {
            self.world[id].hp -= lost;
            detail!(self, ailment.kind.keyword(), ": it loses ", lost, " HP");
            report!(
                self,
                Combat,
                id,
                " is ",
                ailment.kind.keyword(),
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
