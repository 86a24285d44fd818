//! Building a world from many seeds, to see how often each spawn line gives a stuck guard.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use super::{Cause, Finding};
use crate::{
    experiment::{Halt, in_order},
    explanation::Who,
    name::{Name, Origin},
    progress::{Cancelled, Progress},
};

/// What makes an actor, in words that stay the same from seed to seed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SpawnSource {
    pub origin: Option<Origin>,
    pub what: Name,
}

/// One actor in one run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SweptActor {
    pub source: SpawnSource,
    pub map: Name,
    pub actor: Who,
    /// Why it is stuck, if it is.
    pub cause: Option<Cause>,
}

impl SweptActor {
    pub fn of<E>(finding: &Finding<E>) -> Option<Self> {
        let actor = finding.actor.clone()?;
        let source = SpawnSource {
            origin: finding.origins.first().cloned(),
            what: actor.to_string().into(),
        };
        Some(Self {
            source,
            map: finding.map.clone().unwrap_or_default(),
            actor,
            cause: Some(finding.cause),
        })
    }
}

/// A source that gave a stuck actor at least once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SweepRow {
    pub source: SpawnSource,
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

    /// `find_stuck` builds and watches the world of a seed, or says why there is none.
    /// It is run as an experiment is: on all cores, with a result that does not depend on them.
    pub fn run(
        find_stuck: impl Fn(u64) -> Result<Result<Vec<SweptActor>, Cancelled>, String> + Sync,
        seeds: Range<u64>,
        turns: u64,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        progress.plan(seeds.end.saturating_sub(seeds.start).saturating_mul(turns));
        let try_seed = |seed| match find_stuck(seed) {
            Ok(actors) => Ok(actors?),
            Err(why) => {
                progress.advance(turns)?;
                Err(Halt::Failed(why))
            }
        };
        let mut sweep = Self { turns, built: 0, rows: Vec::new(), sound: 0, failures: Vec::new() };
        let mut sources = BTreeMap::<_, Tally>::new();
        in_order(seeds, progress, try_seed, |seed, run| match run {
            Ok(actors) => {
                sweep.built += 1;
                for actor in actors {
                    sources.entry(actor.source.clone()).or_default().add(seed, actor);
                }
            }
            Err(why) => sweep.failures.push((seed, why)),
        })?;
        let count = sources.len();
        sweep.rows =
            sources.into_iter().filter_map(|(source, tally)| tally.into_row(source)).collect();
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

#[derive(Default)]
struct Tally {
    made: usize,
    seeds: BTreeSet<u64>,
    maps: BTreeSet<Name>,
    /// How many were stuck for each, and the first of them with its seed.
    causes: BTreeMap<Cause, (usize, (u64, Who))>,
}

impl Tally {
    fn add(&mut self, seed: u64, SweptActor { map, actor, cause, .. }: SweptActor) {
        self.made += 1;
        if let Some(cause) = cause {
            self.seeds.insert(seed);
            self.maps.insert(map);
            self.causes.entry(cause).or_insert((0, (seed, actor))).0 += 1;
        }
    }

    fn into_row(self, source: SpawnSource) -> Option<SweepRow> {
        let Self { made, seeds, maps, causes: seen } = self;
        let mut causes: Vec<_> = seen.iter().map(|(cause, (count, _))| (*cause, *count)).collect();
        causes.sort_by_key(|(_, count)| Reverse(*count));
        let (_, example) = seen[&causes.first()?.0].clone();
        Some(SweepRow { source, seeds, maps, made, causes, example })
    }
}
