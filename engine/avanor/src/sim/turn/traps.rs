//! Springing traps, and climbing out of pits.

use std::sync::Arc;

use watchpost_core::dice::Dice;

use super::{
    Sim,
    damage::{Blow, Means},
    detail,
    magic::SURE_HIT,
    report,
};
use crate::sim::{
    Brands, Creature, CreatureId, Effect, EffectStep, Feature, FeatureKind, Place, StockSpell,
    Switch, Trap, TrapHarm, TrapKind, World, formulas,
};

const ARROW_TO_HIT: i32 = 30;

impl World {
    pub(super) fn trap(&self, place: Place) -> Option<&Trap> {
        match &self.feature(place)?.kind {
            FeatureKind::Trap(trap) => Some(trap),
            _ => None,
        }
    }

    /// Replaces the trap at `place`, or with `None` breaks it.
    pub(super) fn set_trap(&mut self, place: Place, trap: Option<Trap>) {
        let feature = self
            .feature(place)
            .zip(trap)
            .map(|(old, trap)| Feature { kind: FeatureKind::Trap(trap), ..old.clone() });
        self.set_feature(place, feature);
    }

    /// Whether it is a magic trap that the game's bug has put out of action.
    pub fn is_dead_trap(&self, trap: &Trap) -> bool {
        trap.was_loaded
            && self.rules.has(Switch::TrapsDieOnLoad)
            && matches!(trap.harm(), TrapHarm::Casts(_))
    }

    pub fn is_in_pit(&self, creature: &Creature) -> bool {
        self.trap(creature.place)
            .is_some_and(|trap| trap.is_pit() && trap.victim == Some(creature.id.guid))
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
            detail!(self, "it knows the ", &trap.name(), " there, and avoids it");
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
        detail!(self, "sets off a ", &trap.name());
        report!(self, Travel, id, " sets off a ", &trap.name(), " at ", here);
        let (harm, before) = (trap.harm(), trap.clone());
        let mut spent = trap.uses_left <= 0;
        if let Some(arrows) =
            trap.ammunition.as_mut().filter(|_| matches!(harm, TrapHarm::Fires { .. }))
        {
            arrows.quantity = arrows.quantity.saturating_sub(1);
            spent |= arrows.quantity <= 0;
            let arrow = self.world.new_stack(arrows.spec.clone(), 1);
            self.world.drop_item(here, arrow);
        }
        (trap.victim, trap.uses_left) = (Some(id.guid), trap.uses_left.saturating_sub(1));
        trap.seen_by_hero |= self.world[id].is_hero();
        self.world.set_trap(here, (!spent).then_some(trap));

        self.suffer_trap(id, &before, harm);
    }

    fn suffer_trap(&mut self, id: CreatureId, trap: &Trap, harm: TrapHarm) {
        let means = Means::Trap(trap.name());
        let (load, brands, quantity) =
            trap.ammunition.as_ref().map_or((Dice::new(1, 6, 0), Brands::empty(), 1), |item| {
                (item.dice, item.brands, i64::from(item.quantity.clamp(0, 100)))
            });
        let (dice, to_hit, brands) = match harm {
            TrapHarm::Casts(_) if self.world.is_dead_trap(trap) => {
                return detail!(
                    self,
                    "nothing happens: the game's magic traps stop working when a save is loaded (the traps-die-on-load rule)"
                );
            }
            TrapHarm::Casts(effect) => {
                self.work_on(id, &effect, 10 * (i64::from(trap.level) + 1), &means);
                return;
            }
            TrapHarm::Fires { to_hit } => (load, to_hit, brands),
            TrapHarm::Impales { to_hit } => (
                Dice::new(load.thrown() * quantity, load.sides, load.bonus * quantity),
                to_hit,
                Brands::empty(),
            ),
            TrapHarm::Hurts { dice, to_hit } => (dice, to_hit, Brands::empty()),
        };
        let damage = dice.roll(self.world.rng());
        self.strike(id, &Blow { means, damage, to_hit: to_hit.into(), brands });
    }
}

impl Trap {
    fn harm(&self) -> TrapHarm {
        if let Some(declared) = &self.declared {
            return declared.harm.clone();
        }
        let sure_hit = crate::sim::narrow(SURE_HIT);
        match self.kind {
            TrapKind::MagicArrow => TrapHarm::Casts(StockSpell::MagicArrow.effect()),
            TrapKind::Fire => TrapHarm::Casts(StockSpell::FireBolt.effect()),
            TrapKind::Acid => TrapHarm::Casts(StockSpell::AcidBolt.effect()),
            TrapKind::Teleport => TrapHarm::Casts(Arc::new(Effect {
                steps: vec![EffectStep::Teleports],
                ..Effect::default()
            })),
            TrapKind::Arrow => TrapHarm::Fires { to_hit: ARROW_TO_HIT },
            TrapKind::Pit => TrapHarm::Hurts { dice: Dice::new(1, 30, 1), to_hit: sure_hit },
            TrapKind::SpearPit => TrapHarm::Impales { to_hit: sure_hit },
        }
    }
}
