//! One run under way: its world, and the edits of a branch that it has yet to meet.

use super::basis::TimedEdits;
use crate::{
    explanation::Log,
    progress::{Cancelled, Progress},
    simulation::Simulation,
    timeline::Moment,
};

const STEPS_BETWEEN_CHECKS: u64 = 1024;
const MOST_ERRORS: usize = 5;

/// Why a run did not come to its end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    #[error("cancelled")]
    Cancelled,
    #[error("{0}")]
    Failed(String),
}

impl From<Cancelled> for Halt {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

/// One run of an experiment as it goes on.
pub struct Course<'a, S: Simulation> {
    pub sim: S,
    /// It keeps injuries, for the game to count and clear.
    pub log: Log,
    pub(super) moment: Moment,
    pending: &'a [TimedEdits<S::Edit>],
    /// This says when each of the branch's interventions was made.
    pub(super) edited_at: Vec<Moment>,
    /// The first few that scripts ran into.
    pub(super) errors: Vec<String>,
    /// Whether the run is given up at the first thing that cannot run without scripts.
    pub(super) needs_scripts: bool,
    progress: &'a Progress,
}

impl<'a, S: Simulation> Course<'a, S> {
    pub(super) fn begin(
        sim: S,
        edits: &'a [TimedEdits<S::Edit>],
        progress: &'a Progress,
    ) -> Result<Self, Halt> {
        let mut log = Log::default();
        log.injuries = Some(Vec::new());
        let mut course = Self {
            sim,
            log,
            moment: Moment(0),
            pending: edits,
            edited_at: Vec::new(),
            errors: Vec::new(),
            needs_scripts: false,
            progress,
        };
        course.meet_edits()?;
        Ok(course)
    }

    /// Takes one step, which `step` does in the game's own way.
    #[inline]
    pub fn step<T>(&mut self, step: impl FnOnce(&mut S, &mut Log) -> T) -> Result<T, Halt> {
        let taken = step(&mut self.sim, &mut self.log);
        self.moment = self.moment.next();
        if self.needs_scripts && self.log.unrun.is_some() {
            return Err(Halt::Cancelled);
        }
        if !self.pending.is_empty() {
            self.meet_edits()?;
        }
        if !self.log.events.is_empty() {
            self.keep_errors()?;
        }
        if self.moment.0.is_multiple_of(STEPS_BETWEEN_CHECKS) {
            self.progress.advance(0)?;
        }
        Ok(taken)
    }

    fn keep_errors(&mut self) -> Result<(), Cancelled> {
        for event in self.log.events.drain(..) {
            let text = event.text.to_string();
            if self.errors.len() < MOST_ERRORS && !self.errors.contains(&text) {
                self.errors.push(text);
            }
        }
        // A script that ran into a limit may have taken seconds.
        self.progress.advance(0)
    }

    fn meet_edits(&mut self) -> Result<(), Halt> {
        while let Some((due, later)) = self.pending.split_first()
            && due.turn <= self.sim.turn()
        {
            for edit in &due.edits {
                self.sim.apply(edit, &mut self.log).map_err(|refusal| {
                    Halt::Failed(format!(
                        "the edit “{}” cannot be made: {refusal}",
                        due.description
                    ))
                })?;
            }
            self.edited_at.push(self.moment);
            self.pending = later;
        }
        Ok(())
    }
}
