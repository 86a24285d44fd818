//! Faults that a run shows, other than a guard's failing to reach its post. Each kind has a file.

mod anyone_triggers;
mod bystanders;
mod deaths;
mod followers;
mod gifts;
mod hero;
mod leaking_room;
mod mobbing;
mod old_post;
mod proof_armour;
mod quarrels;
mod rooms;
#[cfg(test)]
mod test_support;
mod tracked;
mod unleashed;

use std::collections::BTreeMap;

use watchpost_core::{
    explanation::Phrase,
    findings::{Cause, Finding, Fix},
    name::Origin,
    say,
    simulation::{ActorId, Turn},
};

use self::{proof_armour::Blows, quarrels::Quarrels, tracked::Tracked};
use crate::{
    AvanorSimulation, Edit,
    doctor::{guard_history::STUCK_AFTER_TURNS, script_calls::OrderLines},
    sim::{Action, Creature, Death, World},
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
            && (Tracked::is_wanted(actor) || Tracked::is_wanted(target) || target.is_hero())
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
            bystanders::find,
            deaths::find,
            followers::find,
            gifts::find,
            hero::find,
            mobbing::find,
            unleashed::find,
            leaking_room::find,
            old_post::find,
            proof_armour::find,
        ];
        kinds.iter().flat_map(|find| find(&watched)).collect()
    }
}

/// Whether those who are stuck for this cause get advice and no patch, as the cure lies in what the
/// author meant.
pub(super) fn is_advised(cause: Cause) -> bool {
    [followers::FOR_EVER, followers::LEFT_BEHIND, unleashed::CAUSE].contains(&cause)
}

impl Watched<'_> {
    /// The tracked who are still alive, as they are at the end.
    fn survivors(&self) -> impl Iterator<Item = (&Tracked, &Creature)> {
        self.watch
            .tracked
            .values()
            .filter_map(|tracked| Some((tracked, self.end.world().get(tracked.id)?)))
    }

    /// The deaths of the run itself.
    fn deaths(&self) -> impl Iterator<Item = &Death> {
        let (earlier, all) = (self.start.world().deaths.back(), &self.end.world().deaths);
        let first_new =
            all.iter().rposition(|death| Some(death) == earlier).map_or(0, |last| last + 1);
        all.range(first_new..).map(AsRef::as_ref)
    }

    /// That turn, if what began on it has gone on for long enough to be called stuck.
    fn if_long_ago(&self, turn: Option<Turn>) -> Option<Turn> {
        turn.filter(|&turn| self.end.world().turn().since(turn) >= STUCK_AFTER_TURNS)
    }

    /// Gives a finding its advice, its turn, and a line that comes before its others.
    fn advised(
        &self,
        mut finding: Finding<Edit>,
        advice: Phrase,
        since: Option<Turn>,
        line: Option<Origin>,
    ) -> Finding<Edit> {
        if let Some(line) = line {
            finding.origins.retain(|other| *other != line);
            finding.origins.insert(0, line);
        }
        Finding { fix: Some(Fix::advice(advice, self.start.world().turn())), since, ..finding }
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
