//! Looking through the past for calls to the scripts, and for an actor's last decision.

use super::{Mark, Recording};
use crate::{
    debugging::{Coverage, ScriptCall},
    explanation::{Decision, Focus, Log},
    progress::{Cancelled, Progress},
    simulation::{ActorId, Simulation, Step},
};

impl<S: Simulation> Recording<S> {
    /// What `pick` makes of the latest calls up to now, latest first, and as many as `most`. Each
    /// comes with the moment just after its step.
    pub fn latest_calls<T>(
        &mut self,
        most: usize,
        progress: &Progress,
        mut pick: impl FnMut(&ScriptCall) -> Option<T>,
    ) -> Result<Vec<(Mark, T)>, Cancelled> {
        let (mut found, now) = (Vec::new(), self.cursor.moment);
        self.search_back(now, progress, |cursor, end| {
            let (mut log, mut stretch) = (Log::default().with_calls(), Vec::new());
            // The edits at the end of a stretch are met at the start of the next, unless it is the last.
            while progress.advance(0).is_ok()
                && (cursor.moment < end || end == now && cursor.has_edits_due())
            {
                if cursor.has_edits_due() {
                    cursor.meet_next(&mut log);
                } else {
                    _ = cursor.advance(&mut log);
                }
                let picked = log.take_calls().into_iter().filter_map(|call| pick(&call));
                stretch.extend(picked.map(|picked| (cursor.mark(), picked)));
                stretch.drain(..stretch.len().saturating_sub(2 * most) / most.max(1) * most);
                log.events.clear();
            }
            found.extend(stretch.into_iter().rev().take(most - found.len()));
            (found.len() == most).then_some(())
        })?;
        Ok(found)
    }

    /// Counts the lines of every call from the start of the run up to now.
    pub fn cover(&mut self, coverage: &mut Coverage, progress: &Progress) -> Result<(), String> {
        let (now, mut log) = (self.now(), Log::default().with_calls());
        self.cursor.restore(&self.keyframes[0]);
        progress.plan(now.turn.since(self.now().turn));
        self.cursor.meet_edits(&mut log);
        loop {
            coverage.follow(log.take_calls()).map_err(|error| error.to_string())?;
            log.events.clear();
            if self.cursor.moment >= now.moment {
                return Ok(());
            }
            let is_new_turn = self.step(&mut log) == Step::NewTurn;
            progress.advance(is_new_turn.into()).map_err(|cancelled| cancelled.to_string())?;
        }
    }

    /// An actor's latest decision before now. A save holds only some states, so this may have to
    /// replay from the start. There is none if that replay does not lead to the present.
    pub fn last_decision(&mut self, actor: ActorId, progress: &Progress) -> Option<Decision> {
        const TURNS_TRACED: u64 = 20;
        let (now, present) = (self.now(), self.sim().fingerprint());
        self.go_to(now.turn.back(TURNS_TRACED).max(self.keyframes[0].at.turn), progress).ok()?;
        let mut log = Log::new(Focus::One(actor));
        while self.cursor.moment < now.moment {
            self.step(&mut log);
        }
        log.decisions.pop().filter(|_| self.sim().fingerprint() == present)
    }
}
