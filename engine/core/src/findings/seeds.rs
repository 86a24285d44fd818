//! The doctor's findings in the worlds of many seeds. A report and a sweep are two views of them.

use std::{collections::BTreeMap, mem, ops::Range};

use super::{
    Cause, Diagnosable, Finding, Identity, Rate, Report, Severity, Sweep, sweep::SweepTally,
};
use crate::{
    experiment::in_order,
    lua::ScriptError,
    name::Origin,
    progress::{Cancelled, Progress},
    say,
    simulation::Turn,
};

/// How many seeds a world is examined under, unless the user says.
pub const USUAL_SEEDS: u64 = 20;
pub const CANNOT_OPEN: Cause = Cause::new("cannot-open", "A file that does not load");

/// Findings are the same one, in whatever seed, if these agree.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kind {
    pub severity: Severity,
    pub identity: Identity,
    pub line: Option<Origin>,
}

/// What the seeds have shown of one kind of finding.
#[derive(Clone, Debug)]
pub(super) struct Sightings<E> {
    /// All of that kind in the first seed to show it.
    pub findings: Vec<Finding<E>>,
    /// Each seed that shows it, with how many of the kind it has.
    pub seeds: Vec<(u64, u32)>,
}

/// The findings of many seeds, gathered as they come in.
#[derive(Clone, Debug)]
pub struct Surveys<E> {
    /// The first seed's report, without its findings.
    frame: Report<E>,
    seeds: Range<u64>,
    /// The game has judged its findings over several seeds by itself, so none is to be added.
    is_settled: bool,
    pub(super) kinds: BTreeMap<Kind, Sightings<E>>,
    sweep: SweepTally,
}

impl<E: Clone + Send> Surveys<E> {
    /// No seed is tried yet. Each will be watched for `turns`, counting up from `first_seed`.
    pub fn new(first_seed: u64, turns: u64) -> Self {
        Self {
            frame: Report::new(Turn(0), Turn(turns), 0, Vec::new()),
            seeds: first_seed..first_seed,
            is_settled: false,
            kinds: BTreeMap::new(),
            sweep: SweepTally::default(),
        }
    }

    /// Begins with the report on one seed.
    pub fn starting_with(seed: u64, mut report: Report<E>) -> Self {
        let mut surveys = Self::new(seed, 0);
        surveys.add(seed, Ok(&mut report));
        Self { frame: report, ..surveys }
    }

    /// Begins with an examination of `world`, whose seed is `seed`. A game that needs several seeds
    /// at once for its verdicts is given `count` of them, and that settles its findings.
    pub fn examine<S: Diagnosable<Edit = E>>(
        world: &S,
        seed: u64,
        count: Option<u32>,
        turns: u64,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        Ok(match world.examine_over(count, turns, progress) {
            Some(report) => Self { is_settled: true, ..Self::starting_with(seed, report?) },
            None => Self::starting_with(seed, world.examine(turns, progress)?),
        })
    }

    /// Surveys the worlds that `start` makes of further seeds, until `count` have been tried. They
    /// run as an experiment's do: on all cores, with a result that does not depend on them.
    pub fn extend<S: Diagnosable<Edit = E>>(
        &mut self,
        count: u64,
        start: impl Fn(u64) -> Result<S, ScriptError> + Sync,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        let more = self.seeds.end..self.seeds.start.saturating_add(count);
        if self.is_settled || more.is_empty() {
            return Ok(());
        }
        let turns = self.turns();
        progress.plan((more.end - more.start).saturating_mul(turns));
        let survey = |seed| match start(seed) {
            Ok(world) => Ok(Ok(world.survey(turns, &progress.without_plans())?)),
            Err(error) => Ok(progress.advance(turns).map(|()| Err(error))?),
        };
        in_order(more, progress, survey, |seed, surveyed| match surveyed {
            Ok(Ok(mut report)) => self.add(seed, Ok(&mut report)),
            Ok(Err(error)) => self.add(seed, Err(error)),
            Err(panic) => self.add(seed, Err(panic.into())),
        })
    }

    /// Takes the findings out of a seed's report. A seed that gives no world is a finding too.
    fn add(&mut self, seed: u64, report: Result<&mut Report<E>, ScriptError>) {
        self.seeds.end = seed.saturating_add(1);
        let findings = match report {
            Ok(report) => {
                self.sweep.add(seed, report);
                report.with_singles(mem::take)
            }
            Err(error) => {
                self.sweep.failures.push((seed, error.to_string()));
                let message = say!["With seed ", seed, " there is no world: ", error.to_string()];
                let origins = error.origin.into_iter().collect();
                vec![Finding { origins, ..Finding::new(Severity::Error, CANNOT_OPEN, message) }]
            }
        };
        for sightings in self.kinds.values_mut().filter(|seen| seen.findings[0].is_seedless) {
            sightings.seeds.push((seed, sightings.seeds[0].1));
        }
        for finding in findings {
            let (identity, line) = (Identity::of(&finding), finding.origins.first().cloned());
            let sightings = (self.kinds.entry(Kind { severity: finding.severity, identity, line }))
                .or_insert(Sightings { findings: Vec::new(), seeds: Vec::new() });
            match sightings.seeds.last_mut() {
                Some((last, count)) if *last == seed => *count += 1,
                _ => sightings.seeds.push((seed, 1)),
            }
            if sightings.seeds.len() == 1 {
                sightings.findings.push(finding);
            }
        }
    }

    /// The seeds that have been tried, or `None` if the game has settled its findings by itself.
    pub fn seeds(&self) -> Option<Range<u64>> {
        (!self.is_settled).then(|| self.seeds.clone())
    }

    pub(super) fn tried(&self) -> u32 {
        (self.seeds.end - self.seeds.start).max(1).try_into().unwrap_or(u32::MAX)
    }

    fn turns(&self) -> u64 {
        self.frame.to.since(self.frame.from)
    }

    /// How many findings have been left out as accepted.
    pub fn accepted(&self) -> usize {
        self.frame.accepted
    }

    /// Leaves out a kind of finding, as one that is accepted.
    pub(super) fn accept(&mut self, kind: &Kind) {
        self.frame.accepted += self.kinds.remove(kind).map_or(0, |seen| seen.findings.len());
    }

    /// Each finding is as the first seed to show it had it, with the share of seeds that do.
    pub fn into_report(self) -> Report<E> {
        let (tried, is_settled, mut report) = (self.tried(), self.is_settled, self.frame);
        let rated = self.kinds.into_values().flat_map(|Sightings { mut findings, seeds }| {
            for finding in findings.iter_mut().filter(|finding| !is_settled && !finding.is_seedless)
            {
                finding.seeds = seeds.iter().map(|&(seed, _)| seed).collect();
                finding.rate =
                    Some(Rate { shown: seeds.len().try_into().unwrap_or(tried), seeds: tried });
            }
            findings
        });
        report.with_singles(|findings| findings.extend(rated));
        report
    }

    /// How often each spawn line gave a stuck actor.
    pub fn into_sweep(self) -> Sweep {
        let turns = self.turns();
        self.sweep.finish(turns)
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// Surveys whose seeds, from 1, each have these findings.
    pub(crate) fn surveys_of(seeds: impl IntoIterator<Item = Vec<Finding<()>>>) -> Surveys<()> {
        let mut surveys = Surveys::new(1, 1);
        for (seed, findings) in (1..).zip(seeds) {
            surveys.add(seed, Ok(&mut Report::new(Turn(0), Turn(1), 0, findings)));
        }
        surveys
    }

    #[test]
    fn a_rate_is_the_share_of_seeds_that_show_a_finding_however_many_of_a_line_do() {
        let finding = Finding::new(Severity::Error, Cause::new("bad", "Bad"), say!["Bad."]);
        let report =
            surveys_of([0, 2, 0, 3, 1].map(|count| vec![finding.clone(); count])).into_report();
        let rates: Vec<_> = report.findings.iter().map(|it| (&it.seeds[..], it.rate)).collect();
        assert_eq!(rates, [(&[2, 4, 5][..], Some(Rate { shown: 3, seeds: 5 })); 2]);
    }
}
