//! A fork of the world, running under observation.

use std::collections::{BTreeMap, BTreeSet};

use watchpost_core::{
    explanation::{Event, Log, Span, Topic},
    progress::{Cancelled, Progress},
    simulation::{ActorId, Step},
};

use super::{
    faults::FaultWatch,
    guard_history::{GuardHistory, STUCK_AFTER_TURNS},
    observed_guard::ObservedGuard,
};
use crate::{
    AvanorSimulation,
    sim::{AiFlags, Creature, World},
};

const MOST_ERRORS: usize = 100;
/// Keeping every action of a crowd costs more than simulating it, and only the last are read. The
/// margin is for a slow guard, whose last action comes some turns before the end.
const KEPT_TURNS: u64 = STUCK_AFTER_TURNS + 25;

pub(super) fn has_duty(creature: &Creature) -> bool {
    let mind = &creature.mind;
    (mind.post.is_set() || mind.has(AiFlags::GUARD_AREA | AiFlags::EXECUTE_SCRIPT))
        && !creature.is_hero()
}

/// An error's hook and line, without the message, which may differ from call to call.
fn culprit(error: &Event) -> &[Span] {
    let spans = error.text.spans();
    let line = spans.iter().position(|span| matches!(span, Span::Origin(_)));
    line.map_or(spans, |line| &spans[..=line])
}

pub(super) struct Observation {
    pub run: AvanorSimulation,
    pub histories: BTreeMap<ActorId, GuardHistory>,
    /// The first error that each line of the scripts raised.
    pub errors: Vec<Event>,
    /// Only an examination looks for these.
    pub faults: Option<FaultWatch>,
    /// If this is not empty, only these are watched.
    only: BTreeSet<ActorId>,
    log: Log,
}

impl Observation {
    /// Watches everyone who has, or comes to have, a post or an errand.
    pub(crate) fn of_everyone(run: AvanorSimulation) -> Self {
        Self::of_only(run, Vec::new())
    }

    pub(crate) fn of_only(run: AvanorSimulation, only: Vec<ActorId>) -> Self {
        let (world, only) = (run.world(), BTreeSet::from_iter(only));
        let histories = world
            .living()
            .filter(|it| if only.is_empty() { has_duty(it) } else { only.contains(&it.id.guid) })
            .map(|it| (it.id.guid, GuardHistory::open(it, world.turn())))
            .collect();
        Self {
            run,
            histories,
            errors: Vec::new(),
            faults: None,
            only,
            log: Log::default().with_events(),
        }
    }

    pub(super) fn watch(&mut self, turns: u64, progress: &Progress) -> Result<(), Cancelled> {
        for turns_left in (0..turns).rev() {
            self.watch_one_turn(!self.only.is_empty() || turns_left < KEPT_TURNS);
            self.read_events();
            progress.advance(1)?;
        }
        Ok(())
    }

    fn watch_one_turn(&mut self, keeps_actions: bool) {
        loop {
            let action = match self.run.advance(&mut self.log, |action| *action) {
                Step::Acted(action) => action,
                Step::Upkeep => continue,
                Step::NewTurn => return,
            };
            let world = self.run.world();
            if let Some(faults) = &mut self.faults {
                faults.see_action(world, &action);
            }
            let Some(creature) = world.get(action.creature).filter(|it| has_duty(it)) else {
                continue;
            };
            let (guid, turn) = (creature.id.guid, world.turn());
            if self.only.is_empty() || self.only.contains(&guid) {
                let history = self
                    .histories
                    .entry(guid)
                    .or_insert_with(|| GuardHistory::open(creature, turn));
                history.record(creature, action, turn, keeps_actions);
            }
        }
    }

    fn read_events(&mut self) {
        for event in self.log.events.drain(..) {
            let history = event.subject.and_then(|subject| self.histories.get_mut(&subject));
            match (event.topic, history) {
                (Topic::Death, Some(history)) => history.death = Some(event),
                (Topic::Error, _)
                    if self.errors.len() < MOST_ERRORS
                        && self.errors.iter().all(|known| culprit(known) != culprit(&event)) =>
                {
                    self.errors.push(event);
                }
                _ => {}
            }
        }
    }

    pub(super) fn world(&self) -> &World {
        self.run.world()
    }

    /// A guard as it is now. `None` if it is dead, or has no duty any more.
    pub(super) fn observed(&self, guard: ActorId) -> Option<ObservedGuard<'_>> {
        self.observed_in(self.world(), guard)
    }

    /// What was seen of a guard, set against the world at another time.
    pub(crate) fn observed_in<'a>(
        &'a self,
        world: &'a World,
        guard: ActorId,
    ) -> Option<ObservedGuard<'a>> {
        let history = self.histories.get(&guard)?;
        let guard = world.get(history.id).filter(|it| has_duty(it))?;
        Some(ObservedGuard::new(world, self.world(), guard, history))
    }
}
