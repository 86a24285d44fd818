//! Springing traps, and climbing out of pits.

use watchpost_core::dice::Dice;

use super::{
    Sim,
    damage::{Blow, Means},
    detail,
    fight::SURE_HIT,
    report,
};
use crate::sim::{
    Brands, Creature, CreatureId, Feature, FeatureKind, Place, Spell, SpellEffect, Trap, TrapKind,
    World, formulas,
};

const ARROW_TO_HIT: i64 = 30;

impl World {
    fn trap(&self, place: Place) -> Option<&Trap> {
        match &self.feature(place)?.kind {
            FeatureKind::Trap(trap) => Some(trap),
            _ => None,
        }
    }

    /// Replaces the trap at `place`, or with `None` breaks it.
    fn set_trap(&mut self, place: Place, trap: Option<Trap>) {
        let feature = self
            .feature(place)
            .zip(trap)
            .map(|(old, trap)| Feature { kind: FeatureKind::Trap(trap), ..old.clone() });
        self.set_feature(place, feature);
    }

    pub fn is_in_pit(&self, creature: &Creature) -> bool {
        self.trap(creature.place).is_some_and(|trap| {
            matches!(trap.kind, TrapKind::Pit | TrapKind::SpearPit)
                && trap.victim == Some(creature.id.guid)
        })
    }
}

impl Sim<'_> {
    pub(super) fn enter_trap(&mut self, id: CreatureId) {
        let creature = &self.world[id];
        let Some(trap) = self.world.trap(creature.place) else { return };
        let known = if creature.is_hero() {
            trap.seen_by_hero
        } else {
            creature.mind.known_traps.contains(&creature.place)
        };
        if known {
            detail!(self, "it knows the ", trap.kind.keyword(), " there, and avoids it");
        } else {
            self.spring_trap(id);
        }
    }

    /// Whether it is free to leave its cell.
    pub(super) fn climb_out(&mut self, id: CreatureId) -> bool {
        if !self.world.is_in_pit(&self.world[id]) {
            return true;
        }
        let (here, chance) =
            (self.world[id].place, formulas::climbing_chance::<i64>(&self.world[id]));
        let climbed = self.world.rng().chance(chance, 100);
        detail!(
            self,
            if climbed { "climbs" } else { "fails to climb" },
            " out of the pit, with a chance of ",
            chance,
            "%"
        );
        if climbed {
            let emptied = self.world.trap(here).map(|trap| Trap { victim: None, ..trap.clone() });
            self.world.set_trap(here, emptied);
        } else if self.world.rng().chance(30, 100) {
            self.spring_trap(id);
        }
        climbed
    }

    fn spring_trap(&mut self, id: CreatureId) {
        let here = self.world[id].place;
        let Some(mut trap) = self.world.trap(here).cloned() else { return };
        detail!(self, "sets off a ", trap.kind.keyword());
        report!(self, Travel, id, " sets off a ", trap.kind.keyword(), " at ", here);
        let (kind, harm) = (trap.kind, harm_of(&trap));
        let mut spent = trap.uses_left <= 0;
        if let Some(arrows) = trap.ammunition.as_mut().filter(|_| kind == TrapKind::Arrow) {
            arrows.quantity = arrows.quantity.saturating_sub(1);
            spent |= arrows.quantity <= 0;
            let arrow = self.world.new_stack(arrows.spec.clone(), 1);
            self.world.drop_item(here, arrow);
        }
        (trap.victim, trap.uses_left) = (Some(id.guid), trap.uses_left.saturating_sub(1));
        trap.seen_by_hero |= self.world[id].is_hero();
        self.world.set_trap(here, (!spent).then_some(trap));

        if let Some((dice, to_hit, brands)) = harm {
            let damage = dice.roll(self.world.rng());
            self.strike(id, &Blow { means: Means::Trap(kind.keyword()), damage, to_hit, brands });
        } else if let bounds = self.world[here.location].bounds()
            && let Some(to) = self.world.random_free_place(here.location, bounds)
        {
            self.world.relocate(id, to);
        }
    }
}

/// A trap's damage, to-hit and brands. `None` for one that teleports.
fn harm_of(trap: &Trap) -> Option<(Dice, i64, Brands)> {
    let bolt = |spell: Spell| match spell.effect(10 * (i64::from(trap.level) + 1))? {
        SpellEffect::Bolt { damage, brand, .. } => Some((damage, SURE_HIT, brand)),
        SpellEffect::Healing(_) => None,
    };
    let (dice, brands, quantity) =
        trap.ammunition.as_ref().map_or((Dice::new(1, 6, 0), Brands::empty(), 1), |it| {
            (it.dice, it.brands, i64::from(it.quantity.clamp(0, 100)))
        });
    match trap.kind {
        TrapKind::MagicArrow => bolt(Spell::MagicArrow),
        TrapKind::Fire => bolt(Spell::FireBolt),
        TrapKind::Acid => bolt(Spell::AcidBolt),
        TrapKind::Teleport => None,
        TrapKind::Arrow => Some((dice, ARROW_TO_HIT, brands)),
        TrapKind::Pit => Some((Dice::new(1, 30, 1), SURE_HIT, Brands::empty())),
        TrapKind::SpearPit => Some((
            Dice::new(dice.thrown() * quantity, dice.sides, dice.bonus * quantity),
            SURE_HIT,
            Brands::empty(),
        )),
    }
}
