//! One actor's life over a span of turns: what lanes, trails and heat maps are drawn from.

use std::collections::BTreeMap;

use super::{Mark, Moment, Recording};
use crate::{
    explanation::Log,
    progress::{Cancelled, Progress},
    simulation::{Act, ActorId, Simulation, Spot, Step, Turn, Vitals},
};

/// A moment at which the actor acted or changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FlagChange {
    pub at: Mark,
    pub old: u32,
    pub new: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Track {
    pub actor: ActorId,
    /// Never empty.
    samples: Vec<Sample>,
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
        let first = Sample { at, act: None, vitals: recording.sim().vitals(actor) };
        Self { actor, samples: vec![first], end: at }.extended(recording, to, progress)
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
                self.samples.push(Sample { at: self.end, act, vitals });
                latest = vitals;
            }
            if step == Step::NewTurn {
                log.events.clear();
                progress.advance(1)?;
            }
        }
        Ok(self)
    }

    /// Forgets what came before `turn`.
    pub fn trim(&mut self, turn: Turn) {
        let earlier = self.samples.partition_point(|sample| sample.at.turn < turn);
        self.samples.drain(..earlier.saturating_sub(1));
    }

    pub fn start(&self) -> Mark {
        self.samples[0].at
    }

    pub fn end(&self) -> Mark {
        self.end
    }

    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// Runs of equal `value`, leaving out those where it has none.
    pub fn stretches<T: PartialEq>(&self, value: impl Fn(&Sample) -> Option<T>) -> Vec<Stretch<T>> {
        let mut stretches = Vec::new();
        let mut open: Option<Stretch<T>> = None;
        for sample in &self.samples {
            let value = value(sample);
            if open.as_ref().map(|stretch| &stretch.value) != value.as_ref() {
                stretches
                    .extend(open.take().map(|stretch| Stretch { until: sample.at, ..stretch }));
                open = value.map(|value| Stretch { from: sample.at, until: self.end, value });
            }
        }
        stretches.extend(open);
        stretches
    }

    pub fn flag_changes(&self) -> impl Iterator<Item = FlagChange> {
        self.samples.array_windows().filter_map(|[before, after]| {
            let (old, new) = (before.vitals?.flags, after.vitals?.flags);
            (old != new).then_some(FlagChange { at: after.at, old, new })
        })
    }

    /// The last `length` places that it stood in up to `now`, oldest first.
    pub fn trail(&self, now: Moment, length: usize) -> Vec<Spot> {
        let mut trail = Vec::new();
        for vitals in self.up_to(now).iter().rev().filter_map(|sample| sample.vitals) {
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

    /// How many of its actions up to `now` ended in each place.
    pub fn heat(&self, now: Moment) -> BTreeMap<Spot, u32> {
        let mut heat = BTreeMap::new();
        for act in self.up_to(now).iter().filter_map(|sample| sample.act) {
            *heat.entry(act.to).or_default() += 1;
        }
        heat
    }

    fn up_to(&self, now: Moment) -> &[Sample] {
        &self.samples[..self.samples.partition_point(|sample| sample.at.moment <= now)]
    }
}
