//! Making a trap of a random kind.

use std::sync::Arc;

use super::Api;
use crate::sim::{FeatureKind, ItemKind, ItemType, Trap, TrapHarm, TrapKind, TrapType, catalogue};

impl Api<'_> {
    pub(super) fn random_trap(&mut self) -> FeatureKind {
        let content = Arc::clone(&self.world.content);
        let declared = self.world.rng().pick(&content.trap_types).cloned();
        let kind = match &declared {
            Some(declared) => nearest_stock_kind(declared),
            None => *self.world.rng().pick(&TrapKind::ALL).unwrap_or(&TrapKind::Pit),
        };
        let ammunition = match kind {
            TrapKind::Arrow => {
                catalogue::random_item(self.world, ItemKind::MISSILE, Some(ItemType::ARROW))
            }
            TrapKind::SpearPit => catalogue::random_item(
                self.world,
                ItemKind::WEAPON,
                ItemType::from_name("short_spear"),
            ),
            _ => None,
        };
        let (level, uses_left) = (self.world.rng().between(0, 5), self.world.rng().between(5, 24));
        FeatureKind::Trap(Trap { ammunition, declared, ..Trap::new(kind, level, uses_left) })
    }
}

fn nearest_stock_kind(declared: &TrapType) -> TrapKind {
    match declared.harm {
        TrapHarm::Casts(_) => TrapKind::MagicArrow,
        TrapHarm::Fires { .. } => TrapKind::Arrow,
        TrapHarm::Impales { .. } => TrapKind::SpearPit,
        TrapHarm::Hurts { .. } => TrapKind::Pit,
    }
}
