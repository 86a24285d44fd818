//! One actor's life over a span of turns: what lanes, trails and heat maps are drawn from.

use std::collections::BTreeMap;

use super::{Mark, Moment, Recording};
use crate::{
    explanation::Log,
    progress::{Cancelled, Progress},
    simulation::{Act, ActorId, Choice, Simulation, Spot, Step, Turn, Vitals},
};

/// A moment at which the actor acted or changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrackPoint {
    pub at: Mark,
    pub act: Option<Act>,
    /// `None` before it appears and after it dies.
    pub vitals: Option<Vitals>,
}

/// A span of time over which some value held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stretch<T> {
    pub from: Mark,
    pub until: Mark,
    pub value: T,
}

/// One actor's figures and choices over a stretch of time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Track {
    pub actor: ActorId,
    /// There is always at least one.
    points: Vec<TrackPoint>,
    /// These mark where each turn began.
    turns: Vec<Mark>,
    end: Mark,
}

impl Track {
    /// Follows `actor` from the start of `from` to the end of `to`, or to the frontier.
    pub fn record<S: Simulation>(
        recording: &mut Recording<S>,
        actor: ActorId,
        [from, to]: [Turn; 2],
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        recording.go_to(from.min(recording.frontier.turn), progress)?;
        let at = recording.now();
        let first = TrackPoint { at, act: None, vitals: recording.sim().vitals(actor) };
        Self { actor, points: vec![first], turns: vec![at], end: at }
            .extended(recording, to, progress)
    }

    /// Carries on along the branch that it was recorded on.
    pub fn extended<S: Simulation>(
        mut self,
        recording: &mut Recording<S>,
        to: Turn,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        recording.go_to(self.end, progress)?;
        let (to, mut log) = (to.min(recording.frontier.turn), Log::default());
        progress.plan(to.since(self.end.turn));
        let mut latest = recording.sim().vitals(self.actor);
        while self.end < recording.frontier && self.end.turn <= to {
            let step = recording.step(&mut log);
            self.end = recording.now();
            let act = step.action().filter(|act| act.actor == self.actor);
            let vitals = recording.sim().vitals(self.actor);
            if act.is_some() || vitals != latest {
                self.points.push(TrackPoint { at: self.end, act, vitals });
                latest = vitals;
            }
            if step == Step::NewTurn {
                log.events.clear();
                self.turns.push(self.end);
                progress.advance(1)?;
            }
        }
        Ok(self)
    }

    /// Forgets what came before `turn`.
    pub fn trim(&mut self, turn: Turn) {
        let earlier = self.points.partition_point(|point| point.at.turn < turn);
        self.points.drain(..earlier.saturating_sub(1));
        self.turns.retain(|start| start.turn >= turn);
    }

    /// Gives a mark's time in turns, with the fraction of its own turn that had passed.
    pub fn time_of(&self, mark: Mark) -> f64 {
        let whole = mark.turn.0 as f64;
        let Ok(index) = self.turns.binary_search_by_key(&mark.turn, |start| start.turn) else {
            return whole;
        };
        // The last turn is unfinished, so it is taken to be as long as the one before.
        let measured = index.min(self.turns.len().saturating_sub(2));
        let Some([start, next]) = self.turns.get(measured..measured + 2) else { return whole };
        let steps = mark.moment.0.saturating_sub(self.turns[index].moment.0);
        whole + (steps as f64 / (next.moment.0 - start.moment.0) as f64).min(1.0)
    }

    pub fn start(&self) -> Mark {
        self.points[0].at
    }

    pub fn end(&self) -> Mark {
        self.end
    }

    pub fn points(&self) -> &[TrackPoint] {
        &self.points
    }

    /// Runs of equal `value`, leaving out those where it has none.
    pub fn stretches<T: PartialEq>(
        &self,
        mut value: impl FnMut(&TrackPoint) -> Option<T>,
    ) -> Vec<Stretch<T>> {
        let mut stretches = Vec::new();
        let mut open: Option<Stretch<T>> = None;
        for point in &self.points {
            let value = value(point);
            if open.as_ref().map(|stretch| &stretch.value) != value.as_ref() {
                stretches.extend(open.take().map(|stretch| Stretch { until: point.at, ..stretch }));
                open = value.map(|value| Stretch { from: point.at, until: self.end, value });
            }
        }
        stretches.extend(open);
        stretches
    }

    /// Runs of the same choice, each with whether it was overruled.
    pub fn choices(&self) -> Vec<Stretch<(Choice, bool)>> {
        let mut latest = None;
        self.stretches(|point| {
            latest = point.vitals.and(point.act.map(|act| (act.choice, act.overruled)).or(latest));
            latest
        })
    }

    /// The last `length` places that it stood in up to `now`, oldest first.
    pub fn trail(&self, now: Moment, length: usize) -> Vec<Spot> {
        let mut trail = Vec::new();
        for vitals in self.up_to(now).iter().rev().filter_map(|point| point.vitals) {
            if trail.len() == length {
                break;
            }
            if trail.last() != Some(&vitals.spot) {
                trail.push(vitals.spot);
            }
        }
        trail.reverse();
        trail
    }

    /// How many of its actions in the `turns` up to `now` ended in each place.
    pub fn heat(&self, now: Mark, turns: u64) -> BTreeMap<Spot, u32> {
        let mut heat = BTreeMap::new();
        let recent = self.up_to(now.moment).iter().filter(|it| now.turn.since(it.at.turn) <= turns);
        for act in recent.filter_map(|point| point.act) {
            *heat.entry(act.to).or_default() += 1;
        }
        heat
    }

    fn up_to(&self, now: Moment) -> &[TrackPoint] {
        &self.points[..self.points.partition_point(|point| point.at.moment <= now)]
    }
}
