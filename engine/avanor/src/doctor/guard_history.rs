//! What is kept of one guard's turns.

use std::collections::{BTreeSet, VecDeque};

use watchpost_core::{explanation::Event, simulation::Turn};

use crate::sim::{
    Action, ActionResult, AiFlags, Creature, CreatureId, Leash, NoRoute, Place, Rung,
};

/// How many turns a guard must get nowhere for before it is called stuck.
pub(super) const STUCK_AFTER_TURNS: u64 = 100;

/// How many actions a creature of usual speed takes in that time.
const USUAL_RECENT: usize = 100;

#[derive(Clone, Copy, Debug)]
pub(super) struct TimedAction {
    pub turn: Turn,
    pub at_post: bool,
    pub action: Action,
}

impl TimedAction {
    pub(super) fn struck(&self) -> bool {
        matches!(
            self.action.outcome,
            ActionResult::Melee(_) | ActionResult::Cast | ActionResult::Shot | ActionResult::Read
        ) && self.minds_enemy()
    }

    pub(crate) fn minds_enemy(&self) -> bool {
        matches!(self.action.rung, Some(Rung::Attack | Rung::Hunt | Rung::Pursue))
    }

    pub(super) fn moved(&self) -> bool {
        self.action.from != self.action.to
    }

    pub(super) fn leashed(&self) -> bool {
        self.action.leash == Leash::Fired
    }

    pub(super) fn failed(&self, why: NoRoute) -> bool {
        self.action.heading.is_some_and(|heading| heading.failure == Some(why))
    }
}

#[derive(Clone, Debug)]
pub(super) struct GuardHistory {
    pub id: CreatureId,
    pub opened: Turn,
    pub first_place: Place,
    /// Its actions in the last [`STUCK_AFTER_TURNS`] turns. An observation of everyone keeps them
    /// only toward its end, so there it may be empty for one that has died.
    pub recent: VecDeque<TimedAction>,
    pub last_moved: Turn,
    /// This is when it last was at its post, ended a script step, or made progress toward either.
    pub last_progress: Turn,
    /// The cells that it has reached along its route. Reaching a new one counts as progress, since
    /// the way home may lead further from the post at first.
    trail: BTreeSet<Place>,
    pub actions: u64,
    pub actions_away: u64,
    pub death: Option<Event>,
}

impl GuardHistory {
    pub(super) fn open(creature: &Creature, turn: Turn) -> Self {
        Self {
            id: creature.id,
            opened: turn,
            first_place: creature.place,
            recent: VecDeque::new(),
            last_moved: turn,
            last_progress: turn,
            trail: BTreeSet::new(),
            actions: 0,
            actions_away: 0,
            death: None,
        }
    }

    pub(super) fn record(
        &mut self,
        creature: &Creature,
        action: Action,
        turn: Turn,
        is_kept: bool,
    ) {
        let entry = TimedAction { turn, at_post: creature.mind.post.contains(action.to), action };
        let (arrived, on_duty) = if creature.mind.has(AiFlags::EXECUTE_SCRIPT) {
            (action.ended_step, action.rung == Some(Rung::Script))
        } else {
            (entry.at_post, entry.leashed())
        };
        if arrived || entry.struck() || action.outcome == ActionResult::PickedUp {
            self.trail.clear();
        }
        let on_route = on_duty && action.heading.is_some_and(|heading| heading.failure.is_none());
        if arrived || (on_route && entry.moved() && self.trail.insert(action.to)) {
            self.last_progress = turn;
        }
        if entry.moved() {
            self.last_moved = turn;
        }
        self.actions += 1;
        self.actions_away += u64::from(!entry.at_post);
        if is_kept {
            while self
                .recent
                .pop_front_if(|old| turn.since(old.turn) >= STUCK_AFTER_TURNS)
                .is_some()
            {}
            self.recent.reserve_exact(USUAL_RECENT.saturating_sub(self.recent.len()));
            self.recent.push_back(entry);
        }
    }

    pub(super) fn count(&self, test: impl Fn(&TimedAction) -> bool) -> usize {
        self.recent.iter().filter(|entry| test(entry)).count()
    }

    pub(super) fn ever(&self, test: impl Fn(&TimedAction) -> bool) -> bool {
        self.recent.iter().any(test)
    }

    pub(super) fn mostly(&self, test: impl Fn(&TimedAction) -> bool) -> bool {
        self.count(test) * 2 > self.recent.len()
    }

    pub(super) fn latest<T>(&self, read: impl Fn(&Action) -> Option<T>) -> Option<T> {
        self.recent.iter().rev().find_map(|entry| read(&entry.action))
    }
}
