//! Moving back and forth on the current branch.

use super::{
    Branch, Breakpoint, DEFAULT_BUDGET_BYTES, Footprint, Lineage, Mark, Moment, Target,
    branches::UndoStep, cursor::Cursor, fingerprints::Fingerprints, keyframes::Keyframes,
};
use crate::{
    explanation::Log,
    simulation::{ActorId, Simulation, Step, Turn},
};

/// A seek replays at least this much, so that each actor's latest decision is in the log.
const LEAD_IN_TURNS: u64 = 4;

/// A world with its past, its futures, and the edits that tell them apart.
pub struct Timeline<S: Simulation> {
    pub breakpoints: Vec<Breakpoint>,
    /// There is always at least one.
    pub(super) branches: Vec<Branch<S>>,
    pub(super) current: usize,
    pub(super) keyframes: Keyframes<S>,
    pub(super) fingerprints: Fingerprints,
    pub(super) undo: Vec<UndoStep<S>>,
    pub(super) redo: Vec<UndoStep<S>>,

    pub(super) branches_made: u32,
    pub(super) saved: Vec<Lineage>,
}

/// A seek under way. [`Timeline::resume`] carries it on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Seek {
    pub target: Target,
    /// Where the replay began.
    pub from: Mark,
    /// It began at a keyframe, so what was logged before does not lead up to it.
    pub jumped: bool,
}

impl<S: Simulation> Timeline<S> {
    pub fn new(sim: S) -> Self {
        Self::with_budget(sim, DEFAULT_BUDGET_BYTES)
    }

    pub(crate) fn with_budget(sim: S, budget_bytes: usize) -> Self {
        let cursor = Cursor::new(sim);
        Self {
            keyframes: Keyframes::new(&cursor, budget_bytes),
            saved: vec![cursor.lineage()],
            branches: vec![Branch::original(cursor)],
            breakpoints: Vec::new(),
            current: 0,
            fingerprints: Fingerprints::default(),
            undo: Vec::new(),
            redo: Vec::new(),

            branches_made: 0,
        }
    }

    pub fn sim(&self) -> &S {
        &self.cursor().sim
    }

    pub fn moment(&self) -> Moment {
        self.cursor().moment
    }

    pub fn now(&self) -> Mark {
        self.cursor().mark()
    }

    /// Where the world was opened.
    pub fn origin(&self) -> Mark {
        self.keyframes.origin.at
    }

    /// The furthest that this branch has been run.
    pub fn frontier(&self) -> Mark {
        self.branch().frontier()
    }

    pub fn first_turn(&self) -> Turn {
        self.origin().turn
    }

    pub fn last_turn(&self) -> Turn {
        self.frontier().turn
    }

    /// Gives the whole branch's lineage. With [`Self::moment`] it identifies the state, and so can key
    /// a cache.
    pub fn lineage(&self) -> Lineage {
        self.branch().lineage()
    }

    pub fn footprint(&self) -> Footprint {
        self.keyframes.footprint()
    }

    pub fn step(&mut self, log: &mut Log) -> Step {
        let state = &mut self.branches[self.current].state;
        let step = state.cursor.advance(log);
        if step == Step::NewTurn {
            let cursor = &state.cursor;
            self.keyframes.offer(cursor);
            let since = cursor.met().last().map_or(self.keyframes.origin.at, |edit| edit.at);
            let nth = cursor.sim.turn().since(since.turn);
            self.fingerprints.offer(cursor.lineage(), nth, || cursor.sim.fingerprint());
        }
        state.cursor.meet_edits(log);
        if state.cursor.moment > state.frontier.moment {
            state.frontier = state.cursor.mark();
        }
        step
    }

    /// Goes to `target`, running the world on if that lies beyond the frontier.
    pub fn seek(&mut self, target: impl Into<Target>, log: &mut Log) -> Seek {
        let seek = self.begin_seek(target, log);
        self.finish(seek, log);
        seek
    }

    /// Goes to the best place from which to replay to `target`. A jump empties `log`.
    pub fn begin_seek(&mut self, target: impl Into<Target>, log: &mut Log) -> Seek {
        let target = target.into();
        let lead_in = target.sooner(LEAD_IN_TURNS, self.origin(), self.frontier());
        let keyframe = self.keyframes.along(self.cursor()).rfind(|keyframe| {
            let is_on_the_way =
                || !target.is_reached_at(keyframe.at) || target == keyframe.at.into();
            !lead_in.is_reached_at(keyframe.at) || keyframe.is_stored && is_on_the_way()
        });
        let keyframe = keyframe.unwrap_or(&self.keyframes.origin).clone();
        let jumped = target.is_reached_at(self.now()) || self.moment() < keyframe.at.moment;
        if jumped {
            log.events.clear();
            log.decisions.clear();
            self.cursor_mut().restore(&keyframe);
            self.cursor_mut().meet_edits(log);
        }
        Seek { target, from: self.now(), jumped }
    }

    pub fn finish(&mut self, seek: Seek, log: &mut Log) {
        self.resume(seek, usize::MAX, log);
    }

    /// Takes at most `steps` steps of a seek, and says whether it has arrived.
    pub fn resume(&mut self, seek: Seek, steps: usize, log: &mut Log) -> bool {
        for _ in 0..steps {
            if seek.target.is_reached_at(self.now()) {
                break;
            }
            self.step(log);
        }
        seek.target.is_reached_at(self.now())
    }

    /// Says where stepping back by one action leads.
    pub fn previous_action(&self) -> Target {
        Target::Action(self.now().actions.saturating_sub(1))
    }

    /// The start of this turn, or of the one before if nobody has acted in this one.
    pub fn previous_turn(&self) -> Target {
        Target::Turn(self.now().turn.back(self.cursor().is_fresh.into()))
    }

    /// Gives the moment just after the actor's latest action before now, if a replay of about `turns`
    /// finds it.
    pub fn previous_action_of(&mut self, actor: ActorId, turns: u64) -> Option<Target> {
        let horizon =
            self.now().turn.back(turns.saturating_add(2 * self.footprint().spacing_turns));
        let mut end = self.moment().previous();
        loop {
            let keyframe = self.keyframes.along(self.cursor()).rfind(|k| k.at.moment < end);
            let keyframe = keyframe.filter(|keyframe| keyframe.at.turn >= horizon)?.clone();
            let latest = self.cursor_mut().excursion(|cursor| {
                let (mut log, mut latest) = (Log::default(), None);
                cursor.restore(&keyframe);
                cursor.meet_edits(&mut log);
                while cursor.moment < end {
                    if cursor.step(&mut log).action().is_some_and(|act| act.actor == actor) {
                        latest = Some(cursor.moment.into());
                    }
                }
                latest
            });
            if latest.is_some() {
                return latest;
            }
            end = keyframe.at.moment;
        }
    }

    pub(super) fn cursor(&self) -> &Cursor<S> {
        &self.branch().state.cursor
    }

    pub(super) fn cursor_mut(&mut self) -> &mut Cursor<S> {
        &mut self.branches[self.current].state.cursor
    }
}
