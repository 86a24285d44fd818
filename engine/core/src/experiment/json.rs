//! Results as `watchpost experiment --json` prints them. The fields are part of the stable interface.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    Decisions, Estimate, Frequencies, Pick, Results, Sample, SideName, SideResults, Significance,
    Threshold, VariantResults,
};

/// Serialise it, as with `serde_json::to_string`.
#[derive(Serialize)]
pub struct ResultsJson<'a> {
    seeds: u64,
    first_seed: u64,
    complete: bool,
    comparisons: usize,
    variants: Vec<VariantJson<'a>>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct VariantJson<'a> {
    name: &'a str,
    /// Its place in a range.
    x: Option<i32>,
    against: Option<usize>,
    failed: u64,
    sides: Vec<SideJson<'a>>,
    measures: BTreeMap<&'a str, FigureJson>,
    decisions: Vec<DecisionsJson<'a>>,
    runs: Vec<RunJson<'a>>,
}

#[derive(Serialize)]
struct SideJson<'a> {
    location: &'a str,
    side: &'a str,
    started: Count,
    #[serde(flatten)]
    metrics: BTreeMap<&'static str, FigureJson>,
    deaths: BTreeMap<String, FrequencyJson>,
}

/// A mean of counts, which is written as an integer if it is one.
#[derive(Serialize)]
#[serde(untagged)]
enum Count {
    Whole(i64),
    Mean(f64),
}

#[derive(Serialize)]
struct FigureJson {
    #[serde(flatten)]
    estimate: Estimate,
    runs: u64,
    /// The seeds of these runs.
    lowest: Option<u64>,
    typical: Option<u64>,
    highest: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    difference: Option<DifferenceJson>,
}

#[derive(Serialize)]
struct DifferenceJson {
    #[serde(flatten)]
    estimate: Estimate,
    p: f64,
    significant: bool,
}

#[derive(Serialize)]
struct FrequencyJson {
    count: u64,
    #[serde(flatten)]
    share: Estimate,
}

#[derive(Serialize)]
struct DecisionsJson<'a> {
    template: &'a str,
    actions: u64,
    choices: BTreeMap<String, FrequencyJson>,
    flags: BTreeMap<String, FrequencyJson>,
    idle_flags: Vec<&'static str>,
}

#[derive(Serialize)]
struct RunJson<'a> {
    seed: u64,
    report: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
}

fn figure(sample: &Sample, threshold: Threshold) -> FigureJson {
    let seed = |pick| sample.values.pick(pick).map(|example| example.seed);
    FigureJson {
        estimate: sample.estimate(),
        runs: sample.values.runs(),
        lowest: seed(Pick::Lowest),
        typical: seed(Pick::Typical),
        highest: seed(Pick::Highest),
        difference: sample.difference(threshold).map(|difference| DifferenceJson {
            estimate: difference.estimate,
            p: difference.p,
            significant: difference.significance == Significance::MoreThanChance,
        }),
    }
}

fn frequencies<K: Ord + Clone + ToString>(of: &Frequencies<K>) -> BTreeMap<String, FrequencyJson> {
    let all = of.all().into_iter();
    all.map(|(kind, seen)| {
        (kind.to_string(), FrequencyJson { count: seen.count, share: seen.share })
    })
    .collect()
}

fn side<'a>(
    name: &'a SideName,
    results: &SideResults,
    started: f64,
    threshold: Threshold,
) -> SideJson<'a> {
    let whole = crate::lua::Number::new(started).whole();
    SideJson {
        location: &name.location,
        side: &name.side,
        started: if started.fract() == 0.0 { Count::Whole(whole) } else { Count::Mean(started) },
        metrics: results
            .metrics
            .iter()
            .map(|(metric, sample)| (metric.key(), figure(sample, threshold)))
            .collect(),
        deaths: frequencies(&results.deaths),
    }
}

fn decisions<'a>(template: &'a str, decisions: &Decisions) -> DecisionsJson<'a> {
    DecisionsJson {
        template,
        actions: decisions.choices.total(),
        choices: frequencies(&decisions.choices),
        flags: frequencies(&decisions.flags),
        idle_flags: decisions.idle_flags(),
    }
}

fn variant(results: &VariantResults, threshold: Threshold) -> VariantJson<'_> {
    let VariantResults { variant, sides, measures, runs, .. } = results;
    VariantJson {
        name: &variant.name,
        x: variant.point.as_ref().map(|point| point.x),
        against: variant.against,
        failed: runs.len() as u64 - results.sound_runs(),
        sides: sides
            .iter()
            .map(|(name, seen)| side(name, seen, results.started(seen), threshold))
            .collect(),
        measures: measures
            .iter()
            .map(|(name, sample)| (name.as_str(), figure(sample, threshold)))
            .collect(),
        decisions: results.decisions.iter().map(|(name, seen)| decisions(name, seen)).collect(),
        runs: runs
            .iter()
            .map(|run| RunJson {
                seed: run.seed,
                report: run.report.as_deref(),
                error: run.error.as_deref(),
            })
            .collect(),
    }
}

impl Results {
    pub fn json(&self) -> ResultsJson<'_> {
        let threshold = self.threshold();
        ResultsJson {
            comparisons: threshold.comparisons,
            seeds: self.setup.seeds,
            first_seed: self.setup.first_seed,
            complete: self.runs_done() == self.runs_planned(),
            variants: self.variants.iter().map(|results| variant(results, threshold)).collect(),
            notes: [self.warnings(), self.caveats.clone()].concat(),
        }
    }
}
