//! The hero's scenario, as a part of the world's state. It therefore rewinds and branches with it.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use watchpost_core::{
    lua::Value,
    name::Name,
    scenario::StepState,
    simulation::{ActorId, Turn},
};

use super::Order;
use crate::sim::{Creature, Item, Place, Runner, World};

/// One step, as it was written and as it was understood.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlayStep {
    pub fields: Value,
    pub order: Order,
    /// These are for `AskQuestion`, in order.
    pub answers: Vec<Name>,
}

/// How far the hero has got with the step in hand.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Task {
    /// The turn in which he took it up, once he has.
    pub began: Option<Turn>,
    pub actions: u32,
    /// How many actions in a row have brought him no further. For an `expect` that may yet come true,
    /// it is 1 from when that is checked until he has waited.
    pub hindered: u32,
    /// The creature that its name was found to mean.
    pub target: Option<ActorId>,
    /// What is left of the way that he planned.
    pub route: VecDeque<Place>,
    /// How much of a meal or a book he has got through.
    pub work: i64,
}

/// Something that a script has asked the player.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    pub text: Name,
    /// Each answer that the script can get, and its label.
    pub choices: Vec<(Name, Name)>,
}

impl Question {
    /// One that the player may also escape from, which is what any other key does.
    pub(crate) fn or_escape(text: &str, choices: impl IntoIterator<Item = (Name, Name)>) -> Self {
        let escape = ("esc".into(), "escape".into());
        Self { text: text.into(), choices: [escape].into_iter().chain(choices).collect() }
    }
}

/// What the hero owes to one shopkeeper.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bill {
    /// These are copies of the goods that he has picked up, and has neither paid for nor left with.
    pub unpaid: Vec<Item>,
    /// This is in thousandths of a coin, as is `interest`.
    pub debt: i64,
    /// What each of the keeper's turns adds to the debt.
    pub interest: i64,
    pub has_left_owing: bool,
}

impl Bill {
    pub(crate) const PER_COIN: i64 = 1000;

    /// The debt in whole coins.
    pub fn owed(&self) -> i64 {
        self.debt / Self::PER_COIN
    }
}

/// What the hero has done and is to do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Play {
    /// The `hero` of the scenario, if it has one.
    pub hero: Option<Value>,
    pub steps: Arc<Vec<Arc<PlayStep>>>,
    /// What came of each of the first steps, and when. The step after them is the one in hand.
    pub results: Arc<Vec<(StepState, Turn)>>,
    pub task: Task,
    /// How many actions he has waited since his last step. They become a step when he gets another.
    pub idle: u32,
    /// The step whose answers a question would get, and how many of them have been used.
    pub answering: Option<(usize, usize)>,
    /// The question that stopped the scenario, as its step had no answer to it.
    pub unanswered: Option<Question>,
    pub hero_has_died: bool,
    /// These are by keeper.
    pub bills: BTreeMap<ActorId, Bill>,
}

impl Play {
    pub(crate) fn is_stopped(&self) -> bool {
        matches!(self.results.last(), Some((StepState::Stopped(_), _)))
    }

    /// The step in hand.
    pub(crate) fn current(&self) -> Option<&Arc<PlayStep>> {
        self.steps.get(self.results.len()).filter(|_| !self.is_stopped())
    }

    /// Adds steps. They take the place of one that stopped, and of all that have not begun.
    pub(crate) fn extend(&mut self, steps: impl IntoIterator<Item = Arc<PlayStep>>) {
        if self.is_stopped() {
            Arc::make_mut(&mut self.results).pop();
            Arc::make_mut(&mut self.steps).truncate(self.results.len());
            (self.answering, self.unanswered) = (None, None);
        }
        let mut steps = steps.into_iter().peekable();
        if steps.peek().is_some() && self.current().is_some() {
            let begun = self.results.len() + usize::from(self.task.began.is_some());
            Arc::make_mut(&mut self.steps).truncate(begun);
        }
        if steps.peek().is_some() && self.idle > 0 {
            let waited = std::mem::take(&mut self.idle);
            let fields = Value::record([("wait", waited.into())]);
            let step = PlayStep { fields, order: Order::Wait(waited), answers: Vec::new() };
            let ended = self.task.began.take().unwrap_or_default();
            Arc::make_mut(&mut self.steps).push(Arc::new(step));
            Arc::make_mut(&mut self.results).push((StepState::Done, ended));
        }
        Arc::make_mut(&mut self.steps).extend(steps);
    }

    /// Ends the step in hand, if there is one.
    pub(crate) fn finish(&mut self, state: StepState, turn: Turn) {
        if self.current().is_some() {
            Arc::make_mut(&mut self.results).push((state, turn));
        }
        self.task = Task::default();
    }

    /// Stops at a step that has begun, though it may have ended already.
    pub(crate) fn stop_at(&mut self, index: usize, why: String, turn: Turn) {
        Arc::make_mut(&mut self.results).truncate(index);
        self.finish(StepState::Stopped(why.into()), turn);
        self.answering = None;
    }

    pub(in crate::sim) fn is_sound(&self, has_place: impl Fn(&Place) -> bool) -> bool {
        self.results.len() <= self.steps.len()
            && self.answering.is_none_or(|(step, _)| step < self.steps.len())
            && self.task.route.iter().all(has_place)
    }
}

impl World {
    pub(crate) fn play_mut(&mut self) -> &mut Play {
        Arc::make_mut(self.state.play.get_or_insert_default())
    }

    /// The hero, if he is the next to act.
    pub(crate) fn hero_if_due(&self) -> Option<&Creature> {
        let Runner::Creature(id) = self.schedule.peek()? else { return None };
        self.get(id).filter(|creature| creature.is_hero())
    }

    /// What the hero owes, to each keeper.
    pub fn bills(&self) -> impl Iterator<Item = (ActorId, &Bill)> {
        self.play.iter().flat_map(|play| &play.bills).map(|(keeper, bill)| (*keeper, bill))
    }

    /// Stops the step in hand, as the hero has just died. A wait that an `expect` follows ends
    /// instead, so that a scenario can ask about his death.
    pub(in crate::sim) fn end_with_the_hero(&mut self) {
        let (turn, manner) = (self.turn(), self.deaths.back().map(|death| death.describe()));
        let play = self.play_mut();
        play.hero_has_died = true;
        let Some(step) = play.current() else { return };
        let is_expected = play
            .steps
            .get(play.results.len() + 1)
            .is_some_and(|next| matches!(next.order, Order::Expect(_)));
        match step.order {
            Order::Expect(_) => {}
            Order::Wait(_) if is_expected => play.finish(StepState::Done, turn),
            _ => play.finish(
                StepState::Stopped(format!("the hero{}", manner.unwrap_or_default()).into()),
                turn,
            ),
        }
    }
}
