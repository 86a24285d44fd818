//! A fork of the world, running under observation.

use std::collections::BTreeMap;

use super::{case::Case, chart::Chart};
use crate::{
    avanor::{AiFlags, Creature, World},
    doctor::{Cancelled, Progress},
    explanation::{Event, Log, Span, Topic},
    scripting::Run,
    simulation::{ActorId, Step},
};

const MOST_ERRORS: usize = 100;

pub fn has_duty(creature: &Creature) -> bool {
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

pub struct Ward {
    pub run: Run,
    pub charts: BTreeMap<ActorId, Chart>,
    /// The first error that each line of the scripts raised.
    pub errors: Vec<Event>,
    /// If not empty, only these are watched.
    only: Vec<ActorId>,
    log: Log,
}

impl Ward {
    /// Watches everyone who has, or comes to have, a post or an errand.
    pub fn general(run: Run) -> Self {
        Self::private(run, Vec::new())
    }

    pub fn private(run: Run, only: Vec<ActorId>) -> Self {
        let world = run.world();
        let charts = world
            .living()
            .filter(|it| if only.is_empty() { has_duty(it) } else { only.contains(&it.id.guid) })
            .map(|it| (it.id.guid, Chart::open(it, world.turn())))
            .collect();
        Self { run, charts, errors: Vec::new(), only, log: Log::default().with_events() }
    }

    pub fn watch(&mut self, turns: u64, progress: &Progress) -> Result<(), Cancelled> {
        for _ in 0..turns {
            self.watch_one_turn();
            self.read_events();
            progress.advance(1)?;
        }
        Ok(())
    }

    fn watch_one_turn(&mut self) {
        loop {
            let action = match self.run.advance(&mut self.log) {
                Step::Acted(action) => action,
                Step::Upkeep => continue,
                Step::NewTurn => return,
            };
            let world = self.run.world();
            let Some(creature) = world.get(action.creature).filter(|it| has_duty(it)) else {
                continue;
            };
            let (guid, turn) = (creature.id.guid, world.turn());
            if self.only.is_empty() || self.only.contains(&guid) {
                let chart = self.charts.entry(guid).or_insert_with(|| Chart::open(creature, turn));
                chart.record(creature, action, turn);
            }
        }
    }

    fn read_events(&mut self) {
        for event in self.log.events.drain(..) {
            let chart = event.subject.and_then(|subject| self.charts.get_mut(&subject));
            match (event.topic, chart) {
                (Topic::Death, Some(chart)) => chart.death = Some(event),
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

    pub fn world(&self) -> &World {
        self.run.world()
    }

    /// A guard as it is now. `None` if it is dead, or has no duty any more.
    pub fn case(&self, guard: ActorId) -> Option<Case<'_>> {
        self.case_in(self.world(), guard)
    }

    /// What was seen of a guard, set against the world at another time.
    pub fn case_in<'a>(&'a self, world: &'a World, guard: ActorId) -> Option<Case<'a>> {
        let chart = self.charts.get(&guard)?;
        let guard = world.get(chart.id).filter(|it| has_duty(it))?;
        Some(Case::new(world, self.world(), guard, chart))
    }
}
