//! Building a world from many seeds, to see how often each spawn line gives a stuck guard.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use rayon::prelude::*;

use super::{Cancelled, Cause, Patient, Progress};
use crate::{
    explanation::Who,
    name::{Name, Origin},
};

/// What makes an actor, in words that stay the same from seed to seed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Source {
    pub origin: Option<Origin>,
    pub what: Name,
    pub map: Name,
}

/// One actor in one run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    pub source: Source,
    pub actor: Who,
    /// Why it is stuck, if it is.
    pub cause: Option<Cause>,
}

/// A source that gave a stuck actor at least once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SweepRow {
    pub source: Source,
    /// The seeds in which it did.
    pub seeds: BTreeSet<u64>,
    pub made: usize,
    /// Commonest first.
    pub causes: Vec<(Cause, usize)>,
    /// The lowest seed that shows the commonest cause, and the actor to look at.
    pub example: (u64, Who),
}

impl SweepRow {
    pub fn stuck(&self) -> usize {
        self.causes.iter().map(|it| it.1).sum()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep {
    pub turns: u64,
    /// How many seeds gave a world.
    pub built: usize,
    /// Most often stuck first.
    pub rows: Vec<SweepRow>,
    /// How many sources never gave a stuck actor.
    pub sound: usize,
    /// The seeds that gave no world, and why.
    pub failures: Vec<(u64, String)>,
}

impl Sweep {
    pub const MOST_SEEDS: u64 = 100_000;

    /// Runs on all cores. The result does not depend on how many there are.
    pub fn run<S: Patient>(
        build: impl Fn(u64) -> Result<S, String> + Sync,
        seeds: Range<u64>,
        turns: u64,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        progress.plan(seeds.end.saturating_sub(seeds.start).saturating_mul(turns));
        let screen = |seed| {
            progress.advance(0)?;
            match build(seed) {
                Ok(sim) => Ok((seed, Ok(by_source(sim.screen(turns, progress)?)))),
                Err(why) => progress.advance(turns).map(|()| (seed, Err(why))),
            }
        };
        let runs = seeds.into_par_iter().map(screen).collect::<Result<Vec<_>, _>>()?;

        let mut sweep = Self { turns, built: 0, rows: Vec::new(), sound: 0, failures: Vec::new() };
        let mut sources = BTreeMap::<_, Tally<(u64, Who, Cause)>>::new();
        for (seed, run) in runs {
            match run {
                Ok(tallies) => {
                    sweep.built += 1;
                    for (source, Tally { made, stuck }) in tallies {
                        let total =
                            sources.entry(source).or_insert(Tally { made: 0, stuck: Vec::new() });
                        total.made += made;
                        total
                            .stuck
                            .extend(stuck.into_iter().map(|(who, cause)| (seed, who, cause)));
                    }
                }
                Err(why) => sweep.failures.push((seed, why)),
            }
        }
        let count = sources.len();
        sweep.rows =
            sources.into_iter().filter_map(|(source, tally)| row(source, &tally)).collect();
        sweep.rows.sort_by_key(|row| Reverse((row.seeds.len(), row.stuck())));
        sweep.sound = count - sweep.rows.len();
        Ok(sweep)
    }

    /// The share of seeds in which a row's source gave a stuck actor.
    pub fn rate(&self, row: &SweepRow) -> f64 {
        row.seeds.len() as f64 / self.built.max(1) as f64
    }
}

struct Tally<T> {
    made: usize,
    stuck: Vec<T>,
}

fn by_source(samples: Vec<Sample>) -> BTreeMap<Source, Tally<(Who, Cause)>> {
    let mut tallies = BTreeMap::new();
    for Sample { source, actor, cause } in samples {
        let tally = tallies.entry(source).or_insert(Tally { made: 0, stuck: Vec::new() });
        tally.made += 1;
        tally.stuck.extend(cause.map(|cause| (actor, cause)));
    }
    tallies
}

fn row(source: Source, tally: &Tally<(u64, Who, Cause)>) -> Option<SweepRow> {
    let mut counts = BTreeMap::<_, usize>::new();
    for (.., cause) in &tally.stuck {
        *counts.entry(*cause).or_default() += 1;
    }
    let mut causes: Vec<_> = counts.into_iter().collect();
    causes.sort_by_key(|it| Reverse(it.1));
    let commonest = causes.first()?.0;
    let (seed, who, _) = tally.stuck.iter().find(|it| it.2 == commonest)?;
    let seeds = tally.stuck.iter().map(|it| it.0).collect();
    Some(SweepRow { source, seeds, made: tally.made, causes, example: (*seed, who.clone()) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        avanor::{Room, Rules},
        scripting::Run,
    };

    /// Every third seed walls one guard off, and seed 4 fails.
    fn build(seed: u64) -> Result<Run, String> {
        let gap = if seed.is_multiple_of(3) { '#' } else { '.' };
        let mut room = Room::new(Rules::V85, &format!("####### #g.{gap}Ph# #######"));
        room.guard('g', 'P', 1, 1).guard('h', 'h', 1, 1);
        if seed == 4 { Err("no room".to_owned()) } else { Ok(Run::new(room.world)) }
    }

    #[test]
    fn a_sweep_counts_seeds_for_each_source_and_names_one() {
        let sweep = Sweep::run(build, 1..10, 120, &Progress::default()).unwrap();
        let [row] = &sweep.rows[..] else { panic!("{:?}", sweep.rows) };
        assert_eq!((sweep.built, sweep.sound, sweep.failures.len()), (8, 1, 1));
        assert_eq!((row.source.what.as_str(), row.made, row.example.0), ("g", 8, 3));
        assert_eq!(row.seeds, [3, 6, 9].into());
        assert_eq!(row.causes[0].0.key, "no-route");
    }

    #[test]
    fn cancelling_stops_a_sweep_and_an_examination() {
        let progress = Progress::default();
        progress.cancel();
        assert_eq!(Sweep::run(build, 1..10, u64::MAX, &progress), Err(Cancelled));
        assert_eq!(build(1).unwrap().examine(u64::MAX, &progress), Err(Cancelled));
    }
}
