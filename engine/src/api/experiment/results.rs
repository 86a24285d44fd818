//! What an experiment found.

use std::collections::BTreeMap;

use watchpost_core::experiment::{self as engine, Metric, Pick, Sample, Significance, Threshold};

/// What [`World::experiment`](crate::World::experiment) gives.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Results {
    /// The first is the unchanged world.
    pub variants: Vec<Variant>,
    /// Why runs failed, and what the others rest on that is not simulated.
    pub notes: Vec<String>,
}

/// The unchanged world, or one change to it, over all seeds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Variant {
    /// `unchanged`, `arg=4`, or the change as it was written.
    pub name: String,
    /// These are sorted by location and name. A duel's are in the order given.
    pub sides: Vec<Side>,
    /// The Lua expressions, and each `key=value` of a report.
    pub measures: BTreeMap<String, Estimate>,
    /// These are in order of seed.
    pub runs: Vec<Run>,
}

/// The creatures of one group or template in one location. In Quake 2, one patrol.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Side {
    /// The id of its location.
    pub location: String,
    /// Its group or template.
    pub name: String,
    /// How many there were at the start of a run, on average.
    pub started: f64,
    /// The share of runs in which it alone was left in its location. For a patrol, in which it finished.
    pub win_rate: Estimate,
    /// How many were alive at the end.
    pub survivors: Estimate,
    /// The hit points of all of those together.
    pub hp_left: Estimate,
    /// These are the turns until at most one side was left in its location. For a patrol, they are the
    /// ticks of a lap, if it made one.
    pub turns: Option<Estimate>,
    /// `None` in Quake 2.
    pub damage_dealt: Option<Estimate>,
    /// `None` in Quake 2.
    pub damage_taken: Option<Estimate>,
}

/// A mean over runs, with its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean is over the runs that did not fail.
    pub mean: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
    /// The seeds of the runs with the lowest, the median and the highest value.
    pub examples: [u64; 3],
    /// This is the difference from the unchanged world, seed by seed. It is `None` for that world
    /// itself.
    pub difference: Option<Difference>,
}

/// How much a change moved a figure, with a 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The variant's value less the unchanged world's.
    pub mean: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
    /// Whether it is more than chance, allowing for all of the experiment's comparisons. Where no
    /// change does anything, this is true of any figure in at most one experiment of twenty.
    pub is_significant: bool,
}

/// One seed of one variant. [`World::replay`](crate::World::replay) gives it back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// The seed of its dice.
    pub seed: u64,
    /// The line that a `Simulation` reported.
    pub report: Option<String>,
    /// Why it failed, if it did. It then counts towards no figure.
    pub error: Option<String>,
}

impl Results {
    pub(super) fn of(results: &engine::Results) -> Self {
        let threshold = results.threshold();
        Self {
            variants: results.variants.iter().map(|results| variant(results, threshold)).collect(),
            notes: [results.warnings(), results.caveats.clone()].concat(),
        }
    }
}

fn variant(results: &engine::VariantResults, threshold: Threshold) -> Variant {
    let estimate = |sample: &Sample| estimate(sample, threshold);
    let side = |(name, side): (&engine::SideName, &engine::SideResults)| {
        let metric = |metric| side.metrics.get(&metric).map(estimate);
        Side {
            location: name.location.to_string(),
            name: name.side.to_string(),
            started: results.started(side),
            win_rate: metric(Metric::Wins).unwrap_or_default(),
            survivors: metric(Metric::Survivors).unwrap_or_default(),
            hp_left: metric(Metric::HpLeft).unwrap_or_default(),
            turns: metric(Metric::Turns),
            damage_dealt: metric(Metric::DamageDealt),
            damage_taken: metric(Metric::DamageTaken),
        }
    };
    let run = |run: &engine::Run| Run {
        seed: run.seed,
        report: run.report.as_deref().map(str::to_owned),
        error: run.error.as_deref().map(str::to_owned),
    };
    let measures =
        results.measures.iter().map(|(name, sample)| (name.to_string(), estimate(sample)));
    Variant {
        name: results.variant.name.clone(),
        sides: results.sides.iter().map(side).collect(),
        measures: measures.collect(),
        runs: results.runs.iter().map(run).collect(),
    }
}

fn estimate(sample: &Sample, threshold: Threshold) -> Estimate {
    let engine::Estimate { mean, low, high } = sample.estimate();
    let examples = [Pick::Lowest, Pick::Typical, Pick::Highest]
        .map(|pick| sample.values.pick(pick).map_or(0, |example| example.seed));
    let difference = sample.difference(threshold).map(|difference| {
        let engine::Estimate { mean, low, high } = difference.estimate;
        let is_significant = difference.significance == Significance::MoreThanChance;
        Difference { mean, low, high, is_significant }
    });
    Estimate { mean, low, high, examples, difference }
}
