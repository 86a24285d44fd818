//! Making a trap of a random kind.

use std::sync::Arc;

use super::Api;
use crate::sim::{FeatureKind, Trap, TrapHarm, TrapKind, TrapType};

impl Api<'_> {
    pub(super) fn random_trap(&mut self) -> FeatureKind {
        let content = Arc::clone(&self.world.content);
        let declared = self.world.rng().pick(&content.trap_types).cloned();
        let kind = match &declared {
            Some(declared) => nearest_stock_kind(declared),
            None => *self.world.rng().pick(&TrapKind::ALL).unwrap_or(&TrapKind::Pit),
        };
        let (level, uses_left) = (self.world.rng().between(0, 5), self.world.rng().between(5, 24));
        let trap = Trap { declared, ..Trap::new(kind, level, uses_left) };
        FeatureKind::Trap(Trap { ammunition: self.sim().make_ammunition(&trap), ..trap })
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
