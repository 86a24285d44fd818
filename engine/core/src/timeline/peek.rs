//! What happens next, found by letting it happen and then taking it back.

use std::collections::{BTreeMap, BTreeSet};

use super::Timeline;
use crate::{
    explanation::{Decision, Focus, Log},
    simulation::{Act, ActorId, Simulation, Step},
};

/// How long to wait for an actor to act.
const PATIENCE_TURNS: u64 = 3;
const PATIENCE_FOR_FOCUS_TURNS: u64 = 20;

/// The actions just before and after the present.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Peek {
    /// The next action of everyone who acts soon.
    pub acts: BTreeMap<ActorId, Act>,
    /// Who acts first.
    pub next: Option<ActorId>,
    pub decision: Option<Decision>,
}

impl<S: Simulation> Timeline<S> {
    /// Looks ahead. The world and the frontier stay where they are.
    pub fn peek(&mut self, focus: Option<ActorId>) -> Peek {
        self.cursor_mut().excursion(|cursor| {
            let mut waiting = BTreeSet::new();
            cursor.sim.for_each_actor(&mut |actor, _| _ = waiting.insert(actor));
            let mut log = Log::new(focus.map_or(Focus::Nobody, Focus::One));
            let mut peek = Peek::default();
            let start = cursor.sim.turn();
            while !waiting.is_empty() {
                let waited = cursor.sim.turn().since(start);
                let awaits_focus = || focus.is_some_and(|actor| waiting.contains(&actor));
                if waited > PATIENCE_FOR_FOCUS_TURNS || waited > PATIENCE_TURNS && !awaits_focus() {
                    break;
                }
                if let Step::Acted(act) = cursor.step(&mut log)
                    && waiting.remove(&act.actor)
                {
                    peek.next.get_or_insert(act.actor);
                    peek.acts.insert(act.actor, act);
                }
            }
            peek.decision = log.decisions.into_iter().next();
            peek
        })
    }
}
