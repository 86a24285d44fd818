//! Faults of a world in which nobody is stuck. Each kind has a file.

mod anyone_triggers;
mod deaths;
mod leaking_room;
mod old_post;
mod proof_armour;
mod quarrels;
mod rooms;
mod script_calls;
#[cfg(test)]
mod test_support;
mod tracked;

use std::collections::BTreeMap;

use watchpost_core::{findings::Finding, say, simulation::ActorId};

use self::{proof_armour::Blows, quarrels::Quarrels, script_calls::OrderLines, tracked::Tracked};
use crate::{
    AvanorSimulation, Edit,
    sim::{Action, World},
};

/// How many lines a group of findings names.
const MOST_LINES: usize = 20;

/// What is kept of a run, action by action.
#[derive(Default)]
pub(super) struct FaultWatch {
    /// Those that a script placed or gave a duty, living or dead.
    tracked: BTreeMap<ActorId, Tracked>,
    quarrels: Quarrels,
    blows: Blows,
}

/// All that a kind of fault is judged from.
struct Watched<'a> {
    watch: &'a FaultWatch,
    start: &'a AvanorSimulation,
    end: &'a AvanorSimulation,
    lines: OrderLines,
}

impl FaultWatch {
    pub(super) fn new(start: &AvanorSimulation) -> Self {
        let tracked = start.world().living().filter(|creature| Tracked::is_wanted(creature));
        Self {
            tracked: tracked.map(|creature| (creature.id.guid, Tracked::new(creature))).collect(),
            ..Self::default()
        }
    }

    /// `world` is as the action has left it.
    pub(crate) fn see_action(&mut self, world: &World, action: &Action) {
        let Some(actor) = world.get(action.creature) else { return };
        if Tracked::is_wanted(actor) {
            let tracked = self.tracked.entry(actor.id.guid).or_insert_with(|| Tracked::new(actor));
            tracked.see(world, actor, action);
        }
        if let Some(target) = quarrels::target_of(world, action)
            && (Tracked::is_wanted(actor) || Tracked::is_wanted(target))
        {
            self.quarrels.see(world, actor, target);
            self.blows.see(world, actor, target, action.outcome);
        }
    }

    pub(super) fn findings(
        &self,
        start: &AvanorSimulation,
        end: &AvanorSimulation,
    ) -> Vec<Finding<Edit>> {
        let watched = Watched { watch: self, start, end, lines: OrderLines::of(end) };
        let kinds = [
            anyone_triggers::find,
            deaths::find,
            leaking_room::find,
            old_post::find,
            proof_armour::find,
        ];
        kinds.iter().flat_map(|find| find(&watched)).collect()
    }
}

/// Keeps the first finding of each cause and subject, and counts the rest in it.
fn grouped(findings: impl IntoIterator<Item = Finding<Edit>>) -> Vec<Finding<Edit>> {
    let mut groups = BTreeMap::new();
    for finding in findings {
        let key = (finding.severity, finding.cause, finding.subject.clone());
        let origins = finding.origins.clone();
        let (first, count) = groups.entry(key).or_insert((finding, 0_usize));
        *count += 1;
        for origin in origins {
            if !first.origins.contains(&origin) && first.origins.len() < MOST_LINES {
                first.origins.push(origin);
            }
        }
    }
    let counted = |(finding, count): (Finding<Edit>, usize)| {
        let rest = (count > 1).then(|| say![" The run had ", count - 1, " more like it."]);
        Finding { message: say![finding.message, rest], ..finding }
    };
    groups.into_values().map(counted).collect()
}
