//! Every event of a branch. A seek skips turns, so the log is made by a replay of its own.

use std::collections::VecDeque;

use super::{Lineage, Mark, Moment, Recording, Timeline, cursor::Cursor};
use crate::{
    explanation::{Event, Log},
    progress::{Cancelled, Progress},
    simulation::{Simulation, Step},
};

/// The edits of a branch, after the lineage of its start.
type Course = Vec<(Moment, Lineage)>;

/// The events of one stretch of a branch, each with the moment from which it lies in the past.
#[derive(Debug, Default)]
pub struct EventLog {
    entries: VecDeque<(Moment, Event)>,
    /// It holds what happened after this, or from the start.
    after: Option<Moment>,
    /// `None` while it holds nothing.
    until: Option<Moment>,
    course: Course,
    has_dropped: bool,
}

fn course_of<S: Simulation>(cursor: &Cursor<S>) -> Course {
    let edits = cursor.interventions.iter().map(|edit| (edit.at.moment, edit.lineage));
    [(Moment(0), cursor.lineage_after(0))].into_iter().chain(edits).collect()
}

impl EventLog {
    /// Past this many, the earliest are dropped.
    pub const MOST_KEPT: usize = 100_000;

    /// Replays from just after `after`, or from the start, to `until`.
    pub fn record<S: Simulation>(
        recording: &mut Recording<S>,
        after: Option<Moment>,
        until: Mark,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let course = course_of(&recording.cursor);
        let mut made = Self { after, until: Some(until.moment), course, ..Self::default() };
        let mut log = Log::default().with_events();
        if let Some(moment) = after {
            recording.go_to(moment, progress)?;
        } else {
            recording.cursor.restore(&recording.keyframes[0]);
            recording.cursor.meet_edits(&mut log);
        }
        progress.plan(until.turn.since(recording.now().turn));
        loop {
            let moment = recording.cursor.moment;
            made.keep(log.events.drain(..).map(|event| (moment, event)));
            if moment >= until.moment {
                return Ok(made);
            }
            if recording.step(&mut log) == Step::NewTurn {
                progress.advance(1)?;
            }
        }
    }

    fn keep(&mut self, entries: impl IntoIterator<Item = (Moment, Event)>) {
        self.entries.extend(entries);
        let excess = self.entries.len().saturating_sub(Self::MOST_KEPT);
        self.entries.drain(..excess);
        self.has_dropped |= excess > 0;
    }

    /// Adds what was recorded after its end. Anything else is of no use to it, and is left out.
    pub fn append(&mut self, later: Self) {
        if later.after == self.until && later.course == self.course {
            self.until = later.until;
            self.has_dropped |= later.has_dropped;
            self.keep(later.entries);
        }
    }

    /// Forgets what did not happen on the timeline's current branch, and says whether that has changed.
    pub fn follow<S: Simulation>(&mut self, timeline: &Timeline<S>) -> bool {
        let course = course_of(timeline.cursor());
        if course == self.course {
            return false;
        }
        let shared = course.iter().zip(&self.course).take_while(|(new, old)| new == old).count();
        let parting = [&course, &self.course]
            .into_iter()
            .filter_map(|edits| edits.get(shared))
            .map(|edit| edit.0)
            .min();
        let last_shared = parting.and_then(|moment| moment.0.checked_sub(1)).map(Moment);
        self.until = self.until.min(last_shared);
        self.entries.retain(|(moment, _)| Some(*moment) <= self.until);
        self.course = course;
        if self.has_dropped && self.entries.is_empty() {
            self.until = None;
            self.has_dropped = false;
        }
        true
    }

    /// The moment up to which it has been recorded.
    pub fn until(&self) -> Option<Moment> {
        self.until
    }

    /// Whether the earliest events had to make room.
    pub fn has_dropped(&self) -> bool {
        self.has_dropped
    }

    /// Those that lie in the past at `now`, oldest first.
    pub fn up_to(&self, now: Moment) -> impl DoubleEndedIterator<Item = &Event> {
        self.entries
            .range(..self.entries.partition_point(|(moment, _)| *moment <= now))
            .map(|(_, event)| event)
    }

    pub fn get(&self, index: usize) -> Option<&(Moment, Event)> {
        self.entries.get(index)
    }
}
