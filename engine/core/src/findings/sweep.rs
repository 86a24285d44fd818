//! How often each spawn line gives a stuck guard: a view of the doctor's surveys of many seeds.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use super::{Cause, Report, Severity};
use crate::{
    explanation::Who,
    name::{Name, Origin},
    simulation::ActorId,
};

/// What makes an actor, in words that stay the same from seed to seed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SpawnSource {
    pub origin: Option<Origin>,
    pub what: Name,
}

/// An actor that the doctor watched, with where it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WatchedActor {
    pub id: ActorId,
    pub source: SpawnSource,
    pub map: Name,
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

/// How often each spawn line gives a stuck guard, over many seeds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep {
    pub turns: u64,
    /// How many seeds gave a world.
    pub built: usize,
    /// The line that is most often stuck is first.
    pub rows: Vec<SweepRow>,
    /// How many sources never gave a stuck actor.
    pub sound: usize,
    /// The seeds that gave no world, and why.
    pub failures: Vec<(u64, String)>,
}

impl Sweep {
    pub const USUAL_TURNS: u64 = 500;
    pub const MOST_SEEDS: u64 = 100_000;
    pub const COLUMNS: [&str; 7] =
        ["seeds", "guards", "line", "spawn", "location", "causes", "shown by"];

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

/// A sweep in the making.
#[derive(Clone, Debug, Default)]
pub(super) struct SweepTally {
    built: usize,
    sources: BTreeMap<SpawnSource, SourceTally>,
    pub failures: Vec<(u64, String)>,
}

impl SweepTally {
    pub(super) fn add<E>(&mut self, seed: u64, report: &Report<E>) {
        self.built += 1;
        let watched: BTreeMap<_, _> =
            report.sources.iter().map(|actor| (actor.id, actor)).collect();
        for actor in watched.values() {
            self.sources.entry(actor.source.clone()).or_default().made += 1;
        }
        for finding in report.singles().filter(|finding| finding.severity == Severity::Stuck) {
            let Some(who) = &finding.actor else { continue };
            // Where the game names no source, an actor is its own.
            let known = watched.get(&who.id);
            let own = || SpawnSource {
                origin: finding.origins.first().cloned(),
                what: who.to_string().into(),
            };
            let tally =
                self.sources.entry(known.map_or_else(own, |it| it.source.clone())).or_default();
            tally.made += usize::from(known.is_none());
            tally.seeds.insert(seed);
            tally.maps.extend(known.map(|it| &it.map).or(finding.map.as_ref()).cloned());
            tally.causes.entry(finding.cause).or_insert((0, (seed, who.clone()))).0 += 1;
        }
    }

    pub(super) fn finish(self, turns: u64) -> Sweep {
        let count = self.sources.len();
        let mut rows: Vec<_> =
            self.sources.into_iter().filter_map(|(source, tally)| tally.into_row(source)).collect();
        rows.sort_by_key(|row| Reverse((row.seeds.len(), row.stuck())));
        Sweep { turns, built: self.built, sound: count - rows.len(), rows, failures: self.failures }
    }
}

#[derive(Clone, Debug, Default)]
struct SourceTally {
    made: usize,
    seeds: BTreeSet<u64>,
    maps: BTreeSet<Name>,
    /// How many were stuck for each, and the first of them with its seed.
    causes: BTreeMap<Cause, (usize, (u64, Who))>,
}

impl SourceTally {
    fn into_row(self, source: SpawnSource) -> Option<SweepRow> {
        let Self { made, seeds, maps, causes: seen } = self;
        let mut causes: Vec<_> = seen.iter().map(|(cause, (count, _))| (*cause, *count)).collect();
        causes.sort_by_key(|(_, count)| Reverse(*count));
        let (_, example) = seen[&causes.first()?.0].clone();
        Some(SweepRow { source, seeds, maps, made, causes, example })
    }
}
