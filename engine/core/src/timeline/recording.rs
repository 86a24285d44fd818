//! A branch detached from its timeline, for work on another thread.

use std::sync::Arc;

use super::{
    BranchId, Lineage, Mark, Moment, Target, Timeline, cursor::Cursor, keyframes::Keyframe,
};
use crate::{
    explanation::Log,
    progress::{Cancelled, Progress},
    simulation::{Simulation, Step},
};

/// A run with its keyframes, which can go to any moment of its past.
#[derive(Clone)]
pub struct Recording<S: Simulation> {
    pub(super) cursor: Cursor<S>,
    /// The oldest is first, and is the origin.
    pub(super) keyframes: Vec<Arc<Keyframe<S>>>,
    pub(super) frontier: Mark,
}

impl<S: Simulation> Timeline<S> {
    /// The current branch, standing where the timeline stands.
    pub fn recording(&self) -> Recording<S> {
        self.record(self.current)
    }

    pub fn recording_of(&self, branch: BranchId) -> Option<Recording<S>> {
        self.index_of(branch).map(|index| self.record(index))
    }

    pub(super) fn record(&self, index: usize) -> Recording<S> {
        let state = &self.branches[index].state;
        let keyframes = self.keyframes.along(&state.cursor).cloned().collect();
        Recording { cursor: state.cursor.clone(), keyframes, frontier: state.frontier }
    }
}

impl<S: Simulation> Recording<S> {
    pub fn sim(&self) -> &S {
        &self.cursor.sim
    }

    pub fn now(&self) -> Mark {
        self.cursor.mark()
    }

    pub fn lineage(&self) -> Lineage {
        self.cursor.final_lineage()
    }

    pub fn step(&mut self, log: &mut Log) -> Step {
        self.cursor.step(log)
    }

    pub fn go_to(
        &mut self,
        target: impl Into<Target>,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        let (target, mut log) = (target.into(), Log::default());
        if target == self.now().into() {
            return Ok(());
        }
        let index = self.keyframes.partition_point(|keyframe| !target.is_reached_at(keyframe.at));
        let keyframe = &self.keyframes[index.saturating_sub(1)];
        if target.is_reached_at(self.now()) || self.cursor.moment < keyframe.at.moment {
            self.cursor.restore(keyframe);
            self.cursor.meet_edits(&mut log);
        }
        if let Target::Turn(turn) = target {
            progress.plan(turn.since(self.now().turn));
        }
        while !target.is_reached_at(self.now()) {
            if self.step(&mut log) == Step::NewTurn {
                log.events.clear();
                progress.advance(matches!(target, Target::Turn(_)).into())?;
            }
        }
        Ok(())
    }

    /// Goes to the world as it was just before the branch's intervention with this index was made.
    pub fn go_before_intervention(
        &mut self,
        index: usize,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        let Some(moment) = self.cursor.interventions.get(index).map(|edit| edit.at.moment) else {
            return Ok(());
        };
        let earlier = self
            .keyframes
            .iter()
            .rfind(|keyframe| keyframe.at.moment <= moment && keyframe.met <= index);
        self.cursor.restore(earlier.unwrap_or(&self.keyframes[0]));
        let mut log = Log::default();
        while self.cursor.moment < moment {
            self.cursor.meet_edits(&mut log);
            if self.cursor.advance(&mut log) == Step::NewTurn {
                progress.advance(0)?;
            }
        }
        while self.cursor.met().len() < index || self.cursor.jump_due().is_some() {
            self.cursor.meet_next(&mut log);
        }
        Ok(())
    }

    /// Offers the past to `search` a stretch at a time, latest first, until it finds something.
    ///
    /// `search` starts at a keyframe, where edits may be due, and is told where the stretch ends.
    pub(super) fn search_back<T>(
        &mut self,
        mut end: Moment,
        progress: &Progress,
        mut search: impl FnMut(&mut Cursor<S>, Moment) -> Option<T>,
    ) -> Result<Option<T>, Cancelled> {
        let mut turn = self.now().turn;
        progress.plan(turn.since(self.keyframes[0].at.turn));
        for keyframe in self.keyframes.iter().rev() {
            if keyframe.at.moment <= end {
                self.cursor.restore(keyframe);
                if let Some(found) = search(&mut self.cursor, end) {
                    return Ok(Some(found));
                }
                end = keyframe.at.moment;
                progress.advance(turn.since(keyframe.at.turn))?;
                turn = keyframe.at.turn;
            }
        }
        Ok(None)
    }
}
