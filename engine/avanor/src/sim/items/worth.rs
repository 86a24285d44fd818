//! What the AI thinks an item is worth.

use super::KindRules;
use crate::sim::{Brands, ItemKind, ItemSpec, ItemType, Stat};

/// What a world's own tables say of an item's kind and brands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ItemTerms {
    pub rules: KindRules,
    pub brand_worth: i32,
}

impl ItemSpec {
    pub(in crate::sim) fn kind_rules(&self) -> KindRules {
        self.terms.map_or_else(|| KindRules::stock(self.kind), |terms| terms.rules)
    }

    fn brand_worth(&self) -> i64 {
        const STOCK: [(Brands, i64); 4] = [
            (Brands::FIRE, 200),
            (Brands::COLD, 150),
            (Brands::ORCSLAYER, 300),
            (Brands::DEMONSLAYER, 220),
        ];
        let held = STOCK.iter().filter(|(brand, _)| self.brands.contains(*brand));
        self.terms
            .map_or_else(|| held.map(|(_, worth)| worth).sum(), |terms| terms.brand_worth.into())
    }

    /// What decides whether a creature wears it, keeps it or gives it away.
    pub fn worth(&self) -> i64 {
        let base = i64::from(self.base_worth);
        if self.is(ItemKind::POTION) || self.sort == ItemType::CORPSE {
            return base;
        }
        let [dv, pv, to_hit, range] = [self.dv, self.pv, self.to_hit, self.range].map(i64::from);
        let rules = self.kind_rules();
        let by_kind = [
            (
                rules.contains(KindRules::PRICED_BY_DICE),
                3 * self.dice.thrown() * (self.dice.sides + 1),
            ),
            (rules.contains(KindRules::PRICED_BY_ARMOUR), 4 * (dv + 6 * pv)),
            (self.is(ItemKind::SHIELD), 5 * dv),
            (rules.contains(KindRules::PRICED_BY_DAMAGE), 3 * (to_hit + 3 * self.dice.bonus)),
        ];
        let resistance_worth = |&amount: &i32| {
            let steps = [(10, 2), (30, 4), (50, 8), (75, 10)];
            i64::from(amount) * steps.iter().find(|step| amount < step.0).map_or(20, |step| step.1)
        };
        let total = base
            + by_kind.iter().filter(|(applies, _)| *applies).map(|(_, worth)| worth).sum::<i64>()
            + self.brand_worth()
            + range * (range.abs() + 5)
            + Stat::ALL.iter().map(|&stat| 150 * self.stats.get(stat)).sum::<i64>()
            + self.resistances.0.iter().map(resistance_worth).sum::<i64>();
        (if self.is(ItemKind::MISSILE) { total / 7 } else { total }).max(1)
    }
}

#[cfg(test)]
mod tests {
    use watchpost_core::dice::Dice;

    use super::*;
    use crate::sim::Resistance;

    #[test]
    fn worth_adds_the_rows_that_apply_to_the_kind() {
        let mut spec = ItemSpec {
            base_worth: 100,
            dv: 2,
            pv: 1,
            to_hit: 1,
            dice: Dice::new(2, 4, 1),
            ..ItemSpec::default()
        };
        let mut worth_as = |kind| {
            spec.kind = kind;
            spec.worth()
        };
        assert_eq!(worth_as(ItemKind::WEAPON), 100 + 30 + 32 + 12);
        assert_eq!(worth_as(ItemKind::SHIELD), 100 + 32 + 10);
        assert_eq!(worth_as(ItemKind::MISSILE), (100 + 30) / 7);
        assert_eq!(worth_as(ItemKind::RING), 100);
        spec.stats.set(Stat::Strength, 2);
        spec.resistances[Resistance::Fire] = 30;
        (spec.range, spec.brands) = (2, Brands::FIRE);
        assert_eq!(spec.worth(), 100 + 300 + 240 + 14 + 200);
    }
}
