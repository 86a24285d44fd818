//! Building a world from many seeds, to see how often each spawn line gives a stuck guard.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    path::Path,
};

use rayon::prelude::*;

use super::{Cancelled, Cause, Patient, Progress};
use crate::{
    explanation::Who,
    name::{Name, Origin},
    open::{Document, Options, open},
};

/// What makes an actor, in words that stay the same from seed to seed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Source {
    pub origin: Option<Origin>,
    pub what: Name,
}

/// One actor in one run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    pub source: Source,
    pub map: Name,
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
    /// The maps on which it did.
    pub maps: BTreeSet<Name>,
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
    pub const USUAL_SEEDS: u64 = 20;
    pub const USUAL_TURNS: u64 = 500;
    pub const MOST_SEEDS: u64 = 100_000;
    pub const COLUMNS: [&str; 7] =
        ["seeds", "guards", "line", "spawn", "location", "causes", "shown by"];

    /// Opens `path` afresh for each seed. That rebuilds a world, and gives a save other dice.
    pub fn of_path(
        path: &Path,
        options: &Options,
        seeds: Range<u64>,
        turns: u64,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let build = |seed| {
            let opened = open(path, &Options { seed: Some(seed), ..options.clone() });
            opened.map(|it| it.document).map_err(|error| error.problem.to_string())
        };
        Self::run(build, seeds, turns, progress)
    }

    /// Runs on all cores. The result does not depend on how many there are.
    pub fn run(
        build: impl Fn(u64) -> Result<Document, String> + Sync,
        seeds: Range<u64>,
        turns: u64,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        progress.plan(seeds.end.saturating_sub(seeds.start).saturating_mul(turns));
        let try_seed = |seed| {
            progress.advance(0)?;
            match build(seed) {
                Ok(document) => {
                    Ok((seed, Ok(by_source(seed, screen(&document, turns, progress)?))))
                }
                Err(why) => progress.advance(turns).map(|()| (seed, Err(why))),
            }
        };
        let runs = seeds.into_par_iter().map(try_seed).collect::<Result<Vec<_>, _>>()?;

        let mut sweep = Self { turns, built: 0, rows: Vec::new(), sound: 0, failures: Vec::new() };
        let mut sources = BTreeMap::<_, Tally>::new();
        for (seed, run) in runs {
            match run {
                Ok(tallies) => {
                    sweep.built += 1;
                    for (source, tally) in tallies {
                        let total = sources.entry(source).or_default();
                        total.made += tally.made;
                        total.stuck.extend(tally.stuck);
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

    /// One text for each of [`Self::COLUMNS`].
    pub fn cells(&self, row: &SweepRow) -> [String; 7] {
        let causes: Vec<_> = row.causes.iter().map(|(cause, _)| cause.key).collect();
        [
            format!("{:.0}%", 100.0 * self.rate(row)),
            format!("{}/{}", row.stuck(), row.made),
            row.source.origin.as_ref().map_or("unknown".to_owned(), Origin::to_string),
            row.source.what.to_string(),
            if row.maps.len() > 2 {
                format!("{} locations", row.maps.len())
            } else {
                row.maps.iter().map(Name::as_str).collect::<Vec<_>>().join(", ")
            },
            causes.join(", "),
            format!("seed {}, {}", row.example.0, row.example.1.id),
        ]
    }

    pub fn summary(&self) -> String {
        let (built, turns, bad) = (self.built, self.turns, self.rows.len());
        let seeds = if built == 1 { "seed" } else { "seeds" };
        // Not every game counts its sound lines.
        let of_all =
            if self.sound > 0 { format!(" of {}", bad + self.sound) } else { String::new() };
        format!(
            "{built} {seeds}, {turns} turns each: {bad}{of_all} spawn lines gave a stuck guard."
        )
    }

    /// The share of seeds in which a row's source gave a stuck actor.
    pub fn rate(&self, row: &SweepRow) -> f64 {
        row.seeds.len() as f64 / self.built.max(1) as f64
    }
}

fn screen(document: &Document, turns: u64, progress: &Progress) -> Result<Vec<Sample>, Cancelled> {
    match document {
        Document::Avanor(avanor) => avanor.run.screen(turns, progress),
        Document::Quake(world) => world.screen(turns, progress),
    }
}

#[derive(Default)]
struct Tally {
    made: usize,
    stuck: Vec<Hit>,
}

struct Hit {
    seed: u64,
    map: Name,
    actor: Who,
    cause: Cause,
}

fn by_source(seed: u64, samples: Vec<Sample>) -> BTreeMap<Source, Tally> {
    let mut tallies = BTreeMap::<_, Tally>::new();
    for Sample { source, map, actor, cause } in samples {
        let tally = tallies.entry(source).or_default();
        tally.made += 1;
        tally.stuck.extend(cause.map(|cause| Hit { seed, map, actor, cause }));
    }
    tallies
}

fn row(source: Source, Tally { made, stuck }: &Tally) -> Option<SweepRow> {
    let mut counts = BTreeMap::<_, usize>::new();
    for hit in stuck {
        *counts.entry(hit.cause).or_default() += 1;
    }
    let mut causes: Vec<_> = counts.into_iter().collect();
    causes.sort_by_key(|it| Reverse(it.1));
    let commonest = causes.first()?.0;
    let example = stuck.iter().find(|hit| hit.cause == commonest)?;
    Some(SweepRow {
        source,
        seeds: stuck.iter().map(|hit| hit.seed).collect(),
        maps: stuck.iter().map(|hit| hit.map.clone()).collect(),
        made: *made,
        causes,
        example: (example.seed, example.actor.clone()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        avanor::{Room, Rules},
        open::AvanorDocument,
        scripting::Run,
    };

    /// Every third seed walls one guard off, and seed 4 fails.
    fn build(seed: u64) -> Result<Document, String> {
        let gap = if seed.is_multiple_of(3) { '#' } else { '.' };
        let mut room = Room::new(Rules::V85, &format!("####### #g.{gap}Ph# #######"));
        room.guard('g', 'P', 1, 1).guard('h', 'h', 1, 1);
        let document =
            Document::Avanor(Box::new(AvanorDocument { run: Run::new(room.world), save: None }));
        if seed == 4 { Err("no room".to_owned()) } else { Ok(document) }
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
        let run = Run::new(Room::new(Rules::V85, ".g.").world);
        assert_eq!(run.examine(u64::MAX, &progress), Err(Cancelled));
    }
}
