//! Replaying a history that another build saved, to find where the two part.
//!
//! A corrected rule changes how many steps a turn takes. So each edit and bookmark is placed again:
//! at its very step while the runs agree, and at the start of its turn once they do not.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Mark, Moment, Position,
    cursor::{Cursor, apply_all},
    outline::{Outline, Point, SavedState, SegmentIndex},
};
use crate::{
    explanation::{Log, Phrase},
    hash::Fingerprint,
    progress::{Cancelled, Progress},
    say,
    simulation::{Step, Turn},
    wpsave::Storable,
};

/// A history of more turns than this, over all its branches, is opened without a replay.
const MAX_TURNS: u64 = 1_000_000;

/// The span within which a replay first differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Difference {
    earliest: Turn,
    latest: Turn,
}

/// A replay on its way along the segments.
#[derive(Clone)]
struct Replay<S: Storable> {
    cursor: Cursor<S>,
    /// A saved moment and the replay's own, where the two last agreed.
    anchor: (Moment, Moment),
    /// The replay is known to have been the same until this turn began.
    same_until: Turn,
    difference: Option<Difference>,
}

/// Moves the outline's marks to where this build's replay has them. Gives what to tell the user.
pub(super) fn check<S: Storable>(
    outline: &mut Outline<S>,
    progress: &Progress,
) -> Result<Vec<Phrase>, Cancelled> {
    let marks = marks_by_segment(outline);
    let length = |(segment, marks): (SegmentIndex, &BTreeSet<Mark>)| {
        let last = marks.iter().map(|mark| mark.turn).max();
        last.unwrap_or_default().since(outline.start_of(segment).turn)
    };
    let turns = marks.iter().enumerate().map(length).fold(0, u64::saturating_add);
    if turns > MAX_TURNS {
        return Ok(vec![say![
            "Another build of Watchpost saved this history, which is too long to check (over ",
            MAX_TURNS,
            " turns). Its past may replay differently."
        ]]);
    }
    progress.plan(turns);

    let mut edits_at = BTreeMap::<_, Vec<_>>::new();
    for (segment, start) in outline.segments.iter().map(|segment| &segment.start).enumerate() {
        if let Some(start) = start {
            edits_at.entry(start.at).or_default().push(segment);
        }
    }
    let mut waiting = BTreeMap::from([(0, Replay::new(outline.origin.clone()))]);
    let mut placed = BTreeMap::new();
    while let Some((segment, mut replay)) = waiting.pop_first() {
        let saved = std::mem::take(&mut outline.segments[segment].fingerprints);
        let mut states = std::mem::take(&mut outline.segments[segment].states);
        for &mark in &marks[segment] {
            let replayed = &mut outline.segments[segment];
            replay.run_to(mark.turn, &saved, &mut replayed.fingerprints, progress)?;
            let state = states.remove(&mark.moment);
            replay.step_within_turn(mark, state.as_ref().is_some_and(|state| state.is_jump));
            if let Some(state) = state {
                replay.take_up(state, &mut replayed.states);
            }
            let point = Point { segment, mark };
            placed.insert(point, (replay.cursor.mark(), replay.difference));
            for &next in edits_at.get(&point).into_iter().flatten() {
                let edits = outline.segments[next].start.iter().map(|start| &start.edits);
                waiting.extend(edits.map(|edits| (next, replay.edited(edits))));
            }
        }
    }

    let mut differences = BTreeMap::<_, Vec<_>>::new();
    for branch in &outline.branches {
        if let (_, Some(difference)) = placed[&branch.frontier] {
            differences.entry(difference).or_default().push(format!("“{}”", branch.name));
        }
    }
    outline.points_mut().for_each(|point| point.mark = placed[&*point].0);
    Ok(differences.into_iter().map(|(difference, names)| difference.describe(&names)).collect())
}

fn marks_by_segment<S: Storable>(outline: &mut Outline<S>) -> Vec<BTreeSet<Mark>> {
    let mut marks: Vec<BTreeSet<_>> = (outline.segments.iter())
        .map(|segment| segment.states.values().map(|state| state.position.at).collect())
        .collect();
    for point in outline.points_mut() {
        marks[point.segment].insert(point.mark);
    }
    marks
}

impl<S: Storable> Replay<S> {
    fn new(origin: S) -> Self {
        Self {
            same_until: origin.turn(),
            cursor: Cursor::new(origin),
            anchor: (Moment(0), Moment(0)),
            difference: None,
        }
    }

    fn edited(&self, edits: &[S::Edit]) -> Self {
        let mut edited = self.clone();
        edited.cursor.sim = self.cursor.sim.fork();
        if apply_all(&mut edited.cursor.sim, edits, &mut Log::default()).is_err() {
            edited.note_difference(self.cursor.sim.turn());
        }
        edited
    }

    fn note_difference(&mut self, latest: Turn) {
        self.difference.get_or_insert(Difference { earliest: self.same_until, latest });
    }

    fn run_to(
        &mut self,
        turn: Turn,
        saved: &[Fingerprint],
        replayed: &mut Vec<Fingerprint>,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        while self.cursor.sim.turn() < turn {
            let log = &mut Log::default();
            while self.cursor.advance(log) != Step::NewTurn {}
            let (now, fingerprint) = (self.cursor.sim.turn(), self.cursor.sim.fingerprint());
            match saved.get(replayed.len()) {
                Some(&expected) if expected == fingerprint => self.same_until = now,
                Some(_) => self.note_difference(now.back(1)),
                None => {}
            }
            replayed.push(fingerprint);
            progress.advance(1)?;
        }
        Ok(())
    }

    /// Goes to the step of a mark in this turn, if the replay has that step. Else it stays.
    fn step_within_turn(&mut self, mark: Mark, is_jump: bool) {
        let (saved, own) = self.anchor;
        let goal = Mark { moment: Moment(own.0 + mark.moment.0.saturating_sub(saved.0)), ..mark };
        let before = self.cursor.keyframe();
        while self.cursor.moment < goal.moment && self.cursor.sim.turn() == goal.turn {
            self.cursor.advance(&mut Log::default());
        }
        let reached = self.cursor.mark();
        // A jump's mark counts the actions of the state that it takes up, and not the replay's.
        let actions = if is_jump { reached.actions } else { goal.actions };
        if reached != (Mark { actions, ..goal }) {
            self.cursor.restore(&before);
            self.note_difference(mark.turn);
        }
    }

    /// Goes on from a state that the save holds for this point.
    fn take_up(&mut self, state: SavedState<S>, kept: &mut BTreeMap<Moment, SavedState<S>>) {
        let SavedState { position, sim, is_jump: was_jump } = state;
        let is_jump = sim.state_hash() != self.cursor.sim.state_hash();
        if is_jump && !was_jump {
            self.note_difference(position.at.turn);
        }
        if kept.contains_key(&self.cursor.moment) {
            // Two states of one turn cannot share a moment.
            self.cursor.moment = self.cursor.moment.next();
        }
        self.cursor.sim = sim.clone();
        self.cursor.is_fresh = position.is_fresh;
        self.anchor = (position.at.moment, self.cursor.moment);
        self.same_until = position.at.turn;
        let position = Position { at: self.cursor.mark(), ..position };
        kept.insert(self.cursor.moment, SavedState { position, sim, is_jump });
    }
}

impl Difference {
    fn describe(self, branches: &[String]) -> Phrase {
        let Self { earliest, latest } = self;
        let when = if earliest >= latest {
            say!["from ", latest]
        } else {
            say!["from somewhere between ", earliest, " and ", latest]
        };
        say![
            "This release replays ",
            branches.join(", "),
            " differently ",
            when,
            " on. Edits and bookmarks stay on their turns, and the present and the end of each \
             branch open as they were saved."
        ]
    }
}
