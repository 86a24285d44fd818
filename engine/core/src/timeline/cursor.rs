//! A world that moves along one branch, meeting the user's edits where they were made.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use super::{Mark, Moment, Position, keyframes::Keyframe};
use crate::{
    explanation::{Log, Phrase, Topic},
    say,
    simulation::{Refusal, Simulation, Step},
};

/// Names a start and a sequence of edits. Two runs with the same lineage are the same run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lineage(u64);

impl Lineage {
    pub(super) fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Edits that the user made in one go.
#[derive(Clone, Debug, PartialEq)]
pub struct Intervention<E> {
    pub at: Mark,
    pub edits: Vec<E>,
    pub description: Phrase,
    /// This names the run that follows from it.
    pub(super) lineage: Lineage,
}

/// A state from a save that this release's replay does not arrive at. A run takes it up there.
pub(super) struct Jump<S> {
    pub lineage: Lineage,
    pub position: Position,
    pub sim: S,
}

impl<S> Jump<S> {
    pub(super) fn key(&self) -> (Moment, Lineage) {
        (self.position.at.moment, self.lineage)
    }
}

/// The state at a moment includes the edits made at that moment.
#[derive(Clone)]
pub(super) struct Cursor<S: Simulation> {
    pub sim: S,
    pub moment: Moment,
    /// The lineage before any edit.
    root: Lineage,
    pub interventions: Vec<Arc<Intervention<S::Edit>>>,
    /// How many of them the world has met.
    met: usize,
    /// Nobody has acted yet in this turn.
    pub is_fresh: bool,
    /// Those of the whole timeline, in order of their keys.
    pub jumps: Arc<[Jump<S>]>,
    /// The key of the one that was taken last.
    jumped: Option<(Moment, Lineage)>,
}

impl<S: Simulation> Cursor<S> {
    pub(super) fn new(sim: S) -> Self {
        Self {
            sim,
            moment: Moment(0),
            root: Lineage::fresh(),
            interventions: Vec::new(),
            met: 0,
            is_fresh: true,
            jumps: Arc::default(),
            jumped: None,
        }
    }

    /// A cursor of the same timeline, around a world that was stored after these interventions.
    pub(crate) fn resumed(
        &self,
        sim: S,
        position: Position,
        met: Vec<Arc<Intervention<S::Edit>>>,
    ) -> Self {
        Self {
            sim,
            moment: position.at.moment,
            met: met.len(),
            interventions: met,
            is_fresh: position.is_fresh,
            jumps: Arc::clone(&self.jumps),
            ..*self
        }
    }

    pub(super) fn position(&self) -> Position {
        Position { at: self.mark(), is_fresh: self.is_fresh }
    }

    pub(super) fn mark(&self) -> Mark {
        Mark::of(&self.sim, self.moment)
    }

    pub(super) fn met(&self) -> &[Arc<Intervention<S::Edit>>] {
        &self.interventions[..self.met]
    }

    /// The lineage of the world as it stands.
    pub(super) fn lineage(&self) -> Lineage {
        self.lineage_after(self.met)
    }

    /// The lineage at the end of the branch.
    pub(crate) fn final_lineage(&self) -> Lineage {
        self.lineage_after(self.interventions.len())
    }

    pub(crate) fn lineage_after(&self, interventions: usize) -> Lineage {
        self.interventions[..interventions].last().map_or(self.root, |last| last.lineage)
    }

    pub(super) fn step(&mut self, log: &mut Log) -> Step {
        let step = self.advance(log);
        self.meet_edits(log);
        step
    }

    /// The first half of a step. [`Self::meet_edits`] is the second.
    #[inline]
    pub(super) fn advance(&mut self, log: &mut Log) -> Step {
        self.moment = self.moment.next();
        let step = self.sim.step(log);
        self.is_fresh = step == Step::NewTurn || self.is_fresh && step == Step::Upkeep;
        step
    }

    #[inline]
    pub(crate) fn has_edits_due(&self) -> bool {
        self.interventions.get(self.met).is_some_and(|next| next.at.moment <= self.moment)
            || self.jump_due().is_some()
    }

    /// Its index. It comes before any edit of the same moment.
    #[inline]
    pub(crate) fn jump_due(&self) -> Option<usize> {
        if self.jumps.is_empty() {
            return None;
        }
        let here = Some((self.moment, self.lineage())).filter(|&here| Some(here) != self.jumped)?;
        self.jumps.binary_search_by_key(&here, Jump::key).ok()
    }

    #[inline]
    pub(crate) fn meet_edits(&mut self, log: &mut Log) {
        while self.has_edits_due() {
            self.meet_next(log);
        }
    }

    pub(crate) fn meet_next(&mut self, log: &mut Log) {
        if let Some(index) = self.jump_due() {
            let jump = &self.jumps[index];
            self.sim.restore(&jump.sim.snapshot());
            self.is_fresh = jump.position.is_fresh;
            self.jumped = Some(jump.key());
            log.event(self.sim.turn(), Topic::Edit, None, || {
                say!["The run goes on from the state that was saved here, as its replay differs."]
            });
            return;
        }
        let Some(next) = self.interventions.get(self.met) else { return };
        // Only a history written by another release can hold an edit that no longer fits.
        if let Err(refusal) = apply_all(&mut self.sim, &next.edits, log) {
            log.event(self.sim.turn(), Topic::Error, None, || {
                say!["The edit “", next.description.clone(), "” no longer applies: ", refusal.0]
            });
        }
        self.met += 1;
    }

    pub(super) fn keyframe(&self) -> Keyframe<S> {
        let Self { met, is_fresh, .. } = *self;
        Keyframe { at: self.mark(), snapshot: self.sim.snapshot(), met, is_fresh, is_stored: false }
    }

    /// Goes to a keyframe. Edits made at that moment may still be due.
    pub(super) fn restore(&mut self, keyframe: &Keyframe<S>) {
        self.sim.restore(&keyframe.snapshot);
        self.jumped = None;
        (self.moment, self.met, self.is_fresh) =
            (keyframe.at.moment, keyframe.met, keyframe.is_fresh);
    }

    /// Runs `look` and comes back.
    pub(crate) fn excursion<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let here = self.keyframe();
        let seen = look(self);
        self.restore(&here);
        seen
    }

    /// A cursor with this one's past, these edits, and no future.
    pub(crate) fn diverge(&self, edits: Vec<S::Edit>, log: &mut Log) -> Result<Self, Refusal> {
        let mut sim = self.sim.fork();
        let logged = log.events.len();
        let description =
            apply_all(&mut sim, &edits, log).inspect_err(|_| log.events.truncate(logged))?;
        let mut interventions = self.met().to_vec();
        interventions.push(Arc::new(Intervention {
            at: self.mark(),
            edits,
            description,
            lineage: Lineage::fresh(),
        }));
        Ok(self.resumed(sim, self.position(), interventions))
    }
}

pub(super) fn apply_all<S: Simulation>(
    sim: &mut S,
    edits: &[S::Edit],
    log: &mut Log,
) -> Result<Phrase, Refusal> {
    let said: Result<Vec<_>, _> = edits.iter().map(|edit| sim.apply(edit, log)).collect();
    Ok(Phrase::joined(said?, "; "))
}
