//! An interpreter for questions, such as what a creature would do, or what an expression gives.
//!
//! After each question it goes back to a snapshot, and older snapshots let it return to the past. A
//! snapshot is not exact in every last respect, so a spare never carries a run on. That is why no
//! question can change one.

use std::sync::Arc;

use watchpost_core::lua::{
    ScriptError,
    sandbox::{Restored, Sandbox, Snapshot},
};

use super::{call_log::CallLog, catch_up::catch_up, shared_log::Interpreter};

/// While it catches up, a keyframe is taken after this many entries of the log.
const ENTRIES_BETWEEN_KEYFRAMES: usize = 20_000;
const MAX_KEYFRAMES: usize = 32;
const MAX_KEYFRAME_BYTES: usize = 64 << 20;

#[derive(Clone, Debug)]
struct Keyframe {
    position: usize,
    snapshot: Arc<Snapshot>,
}

#[derive(Clone, Debug)]
pub(crate) struct Spare {
    pub sandbox: Sandbox,
    position: usize,
    /// These are in the order of the log. While a question runs, the last is at `position`.
    keyframes: Vec<Keyframe>,
}

impl Spare {
    pub(crate) fn new(Interpreter { sandbox, position }: Interpreter) -> Self {
        Self { sandbox, position, keyframes: Vec::new() }
    }

    pub(crate) fn can_go_back_to(&self, position: usize) -> bool {
        self.keyframes.first().is_some_and(|first| first.position <= position)
    }

    /// Goes to the last keyframe that is not after `position`, or gives `None` if that is lost.
    pub(crate) fn back_to(mut self, position: usize) -> Option<Self> {
        if self.position > position {
            self.keyframes.retain(|keyframe| keyframe.position <= position);
            self.position = self.keyframes.last()?.position;
            if self.take_back() == Restored::Lost {
                return None;
            }
        }
        Some(self)
    }

    /// Catches up with the log as far as `goal`. Its last keyframe is then at most `slack` entries
    /// behind, and with no slack it is ready for a question.
    pub(crate) fn on_to(
        mut self,
        log: &CallLog,
        goal: usize,
        slack: usize,
    ) -> Result<Self, ScriptError> {
        let mut last_kept = self.position;
        catch_up(&self.sandbox.clone(), log, self.position..goal, |position| {
            if position - last_kept >= ENTRIES_BETWEEN_KEYFRAMES {
                last_kept = position;
                self.keep_keyframe(position)?;
            }
            Ok(())
        })?;
        self.position = goal;
        if self.keyframes.last().is_none_or(|last| goal - last.position > slack) {
            self.keep_keyframe(goal)?;
        }
        Ok(self)
    }

    /// Notes that it has made the logged calls up to `position`.
    pub(crate) fn moved_to(self, position: usize) -> Self {
        Self { position, ..self }
    }

    /// Goes back to its last keyframe, or gives `None` if that is lost.
    pub(crate) fn rewound(self) -> Option<Self> {
        let position = self.keyframes.last()?.position;
        (self.take_back() != Restored::Lost).then(|| self.moved_to(position))
    }

    /// Takes back whatever a question has changed.
    pub(crate) fn take_back(&self) -> Restored {
        self.keyframes.last().map_or(Restored::Lost, |last| self.sandbox.restore(&last.snapshot))
    }

    fn keep_keyframe(&mut self, position: usize) -> Result<(), ScriptError> {
        if self.keyframes.last().is_none_or(|last| last.position < position) {
            let snapshot = Arc::new(self.sandbox.snapshot()?);
            self.keyframes.push(Keyframe { position, snapshot });
        }
        while self.keyframes.len() > 1 && self.has_too_many() {
            // The one whose neighbours are closest together is missed least.
            let gaps = self.keyframes.windows(3).map(|three| three[2].position - three[0].position);
            let least_missed = gaps.zip(1..).min().map_or(0, |(_, index)| index);
            self.keyframes.remove(least_missed);
        }
        Ok(())
    }

    fn has_too_many(&self) -> bool {
        let bytes: usize = self.keyframes.iter().map(|keyframe| keyframe.snapshot.bytes()).sum();
        self.keyframes.len() > MAX_KEYFRAMES || bytes > MAX_KEYFRAME_BYTES
    }
}
