//! What the game loses by saving a world and loading it again.

use std::sync::Arc;

use super::{AreaKind, Controller, Errand, FeatureKind, Mind, World};

impl World {
    /// Forgets what a save of the game's does not hold. That of version 85 holds far less than a
    /// later one, for which `is_later` is set.
    pub(crate) fn forget_what_a_save_loses(&mut self, is_later: bool) {
        let mut state = self.state().clone();
        for creature in state.creatures.iter_mut().filter(|creature| creature.alive) {
            let old = creature.mind.clone();
            let controller = match old.controller {
                Controller::Shopkeeper { .. } => Controller::Shopkeeper { settled: false },
                other => other,
            };
            let Mind { flag_history, enemy_classes, post, post_origin, hunting, .. } = old;
            let mut mind = Mind {
                flag_history,
                enemy_classes,
                post,
                post_origin,
                hunting,
                ..Mind::new(controller, old.flags)
            };
            if is_later {
                (mind.companion, mind.last_enemy, mind.arrived_by) =
                    (old.companion, old.last_enemy, old.arrived_by);
                (mind.personal_enemies, mind.known_traps) = (old.personal_enemies, old.known_traps);
                mind.errand = old.errand.map(|errand| Errand { next: 0, ..errand });
            }
            creature.mind = mind;
            // The totals of its bonuses are saved as they are, and every slot counts from now on.
            Arc::make_mut(&mut creature.gear).empty_at_birth.clear();
        }
        for location in &mut state.locations {
            location.explored = Arc::default();
            if !is_later {
                Arc::make_mut(&mut location.areas)
                    .retain(|area| !matches!(area.kind, AreaKind::Event { .. }));
            }
            for feature in Arc::make_mut(&mut location.features).values_mut() {
                if let FeatureKind::Trap(trap) = &mut feature.kind {
                    trap.was_loaded = true;
                }
            }
        }
        self.restore(&state);
    }
}
