//! How fast the world runs, and how far.

use watchpost_core::{
    simulation::{ActorId, Turn},
    timeline::{Lineage, Mark, Seek, Watch},
};

use crate::window::system::Job;

pub(crate) struct Pace {
    pub turns_per_second: u32,
    /// How far "step many turns" goes.
    pub many_turns: u64,
}

impl Pace {
    pub(crate) const SPEEDS: [u32; 9] = [1, 2, 5, 10, 20, 50, 100, 500, 2000];
}

/// Where a run ends, if no breakpoint ends it sooner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Goal {
    /// The next action of this actor, or of anyone.
    Action(Option<ActorId>),
    Turn(Turn),
    /// The player has taken all of his steps, and is due to act.
    Orders,
    /// The same, or the end of the first step that goes wrong.
    FirstFailure,
    /// Nowhere: it plays, and this many turns are due.
    Playing(f32),
}

pub(super) enum Running<G> {
    Toward { goal: Goal, from: Mark, watch: Watch<G> },
    Seeking(Seek),
}

/// The branch that was last made ready to step.
pub(super) struct Preparation {
    pub lineage: Lineage,
    /// `None` once it is ready.
    pub job: Option<Job<()>>,
}
