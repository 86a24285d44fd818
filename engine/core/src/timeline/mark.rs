//! Ways to name a point in a run.

use crate::simulation::{Simulation, Turn};

/// How many steps have been taken since the world was opened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moment(pub u64);

impl Moment {
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    pub fn previous(self) -> Self {
        Self(self.0.saturating_sub(1))
    }
}

/// A moment that has been reached, with what the world's clocks showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    pub moment: Moment,
    pub turn: Turn,
    pub actions: u64,
}

impl Mark {
    pub(super) fn of(sim: &impl Simulation, moment: Moment) -> Self {
        Self { moment, turn: sim.turn(), actions: sim.actions() }
    }
}

/// All that a cursor needs, besides its world, to go on from a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub at: Mark,
    /// Nobody has acted yet in this turn.
    pub is_fresh: bool,
}

/// Where to seek: the first moment at which a clock shows this much.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Moment(Moment),
    Turn(Turn),
    /// The moment just after this many actions.
    Action(u64),
}

impl Target {
    pub(crate) fn is_reached_at(self, mark: Mark) -> bool {
        self.reading(mark) >= self.value()
    }

    /// How much of the way from `start` is behind `now`, and how much is left.
    pub fn way(self, start: Mark, now: Mark) -> (u64, u64) {
        let reading = self.reading(now);
        (reading.saturating_sub(self.reading(start)), self.value().saturating_sub(reading))
    }

    /// About `turns` sooner, going by the pace between two marks.
    pub(super) fn sooner(self, turns: u64, first: Mark, last: Mark) -> Self {
        let elapsed = self.reading(last).saturating_sub(self.reading(first));
        let per_turn = elapsed.div_ceil(last.turn.since(first.turn).max(1));
        let value = self.value().saturating_sub(turns.saturating_mul(per_turn));
        match self {
            Self::Moment(_) => Self::Moment(Moment(value)),
            Self::Turn(_) => Self::Turn(Turn(value)),
            Self::Action(_) => Self::Action(value),
        }
    }

    fn value(self) -> u64 {
        let (Self::Moment(Moment(value)) | Self::Turn(Turn(value)) | Self::Action(value)) = self;
        value
    }

    fn reading(self, mark: Mark) -> u64 {
        match self {
            Self::Moment(_) => mark.moment.0,
            Self::Turn(_) => mark.turn.0,
            Self::Action(_) => mark.actions,
        }
    }
}

impl From<Moment> for Target {
    fn from(moment: Moment) -> Self {
        Self::Moment(moment)
    }
}

impl From<Mark> for Target {
    fn from(mark: Mark) -> Self {
        Self::Moment(mark.moment)
    }
}

impl From<Turn> for Target {
    fn from(turn: Turn) -> Self {
        Self::Turn(turn)
    }
}
