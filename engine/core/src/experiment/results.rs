//! What an experiment has found so far. Runs are added in order of seed, and then forgotten.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Decisions, Example, Frequencies, Metric, Outcome, Pick, Quantity, Sample, Setup, SideName,
    SideOutcome, Survival, Variant, outcome::is_word,
};
use crate::name::Name;

/// Scripts can make up names and messages without end, so only this many are kept.
const MOST_MEASURES: usize = 200;
const MOST_TROUBLES: usize = 20;

/// All that is kept of one run. The rest can be had by running it again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub seed: u64,
    pub turns: u64,
    /// The side that won, if only one did.
    pub winner: Option<Name>,
    pub report: Option<Name>,
    /// Why it failed, if it did. It then counts towards no figure.
    pub error: Option<Name>,
}

/// One side's figures over all the runs of a variant.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SideResults {
    /// This is the total over all runs.
    started: u64,
    pub metrics: BTreeMap<Metric, Sample>,
    pub survival: Survival,
    /// Deaths are counted by their cause.
    pub deaths: Frequencies<Name>,
}

/// One variant's figures over all of its runs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct VariantResults {
    pub variant: Variant,
    /// These are in order of seed, and include those that failed.
    pub runs: Vec<Run>,
    pub sides: BTreeMap<SideName, SideResults>,
    pub measures: BTreeMap<Name, Sample>,
    /// Decisions are counted by template.
    pub decisions: BTreeMap<Name, Decisions>,
    /// What went wrong without stopping a run, with how many runs had it and the first one's seed.
    pub troubles: BTreeMap<String, (u64, u64)>,
    /// This is in turns.
    pub longest_run: u64,
    /// How many runs did not fail, and the seed of the first.
    sound: u64,
    first_sound: u64,
    /// How many of those had a sound run to be compared with.
    paired: u64,
}

/// All that an experiment has found so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    pub setup: Setup,
    /// The first is the unchanged world.
    pub variants: Vec<VariantResults>,
    /// What the runs rest on, and what in them is not simulated.
    pub caveats: Vec<String>,
    pub(super) wins_and_turns: [&'static str; 2],
}

/// How many earlier runs gave a figure 0 by not mentioning it.
#[derive(Clone, Copy, Default)]
struct Zeros {
    runs: u64,
    pairs: u64,
    first_seed: u64,
}

impl Zeros {
    fn fill(self, mut sample: Sample) -> Sample {
        let example = Example { seed: self.first_seed, value: 0.0 };
        sample.values.add(example, self.runs);
        sample.differences.add(example, self.pairs);
        sample
    }
}

fn record(sample: &mut Sample, seed: u64, value: f64, against: Option<f64>) {
    sample.values.add(Example { seed, value }, 1);
    if let Some(other) = against {
        sample.differences.add(Example { seed, value: value - other }, 1);
    }
}

impl VariantResults {
    pub(super) fn new(variant: Variant) -> Self {
        Self { variant, ..Self::default() }
    }

    pub(super) fn add_failure(&mut self, seed: u64, error: &str) {
        // Runs tend to fail alike, and can then share the text.
        let recent = self.runs.iter().rev().take(8).filter_map(|run| run.error.as_ref());
        let shared = recent.into_iter().find(|earlier| earlier.as_str() == error).cloned();
        let error = shared.or_else(|| Some(error.into()));
        self.runs.push(Run { seed, turns: 0, winner: None, report: None, error });
    }

    /// `against` is the run of the same seed that it is compared with.
    pub(super) fn add(&mut self, seed: u64, outcome: &Outcome, against: Option<&Outcome>) {
        if self.sound == 0 {
            self.first_sound = seed;
        }
        let zeros = Zeros { runs: self.sound, pairs: self.paired, first_seed: self.first_sound };
        self.add_sides(seed, outcome, against, zeros);
        self.add_measures(seed, outcome, against, zeros);
        for (template, tally) in &outcome.decisions {
            self.decisions.entry(template.clone()).or_default().add(tally, seed);
        }
        for trouble in outcome.troubles.iter().collect::<BTreeSet<_>>() {
            if self.troubles.len() < MOST_TROUBLES || self.troubles.contains_key(trouble) {
                self.troubles.entry(trouble.clone()).or_insert((0, seed)).0 += 1;
            }
        }
        self.sound += 1;
        self.paired += u64::from(against.is_some());
        self.longest_run = self.longest_run.max(outcome.turns);
        let winner = outcome.winner().map(|name| name.side.clone());
        let report = outcome.report.clone();
        self.runs.push(Run { seed, turns: outcome.turns, winner, report, error: None });
    }

    fn add_sides(&mut self, seed: u64, outcome: &Outcome, against: Option<&Outcome>, zeros: Zeros) {
        for (name, in_run) in [outcome].into_iter().chain(against).flat_map(|run| &run.sides) {
            if !self.sides.contains_key(name) {
                let mut side = SideResults::default();
                side.survival.add(&[], 0.0, zeros.runs);
                let counted = in_run.metrics.keys().filter(|&&metric| metric != Metric::Turns);
                side.metrics = counted
                    .map(|&metric| (metric, zeros.fill(Sample::new(metric.unit()))))
                    .collect();
                self.sides.insert(name.clone(), side);
            }
        }
        let absent = SideOutcome::default();
        for (name, side) in &mut self.sides {
            let in_run = outcome.sides.get(name).unwrap_or(&absent);
            if in_run.metrics.contains_key(&Metric::Turns) {
                side.metrics.entry(Metric::Turns).or_default();
            }
            for (&metric, sample) in &mut side.metrics {
                if let Some(value) = outcome.metric(name, metric) {
                    record(sample, seed, value, against.and_then(|run| run.metric(name, metric)));
                }
            }
            side.started += u64::from(in_run.started);
            let survivors = outcome.metric(name, Metric::Survivors).unwrap_or_default();
            side.survival.add(&in_run.alive, survivors, 1);
            side.deaths.add(&in_run.deaths, in_run.deaths.values().sum(), seed);
        }
    }

    fn add_measures(&mut self, seed: u64, run: &Outcome, against: Option<&Outcome>, zeros: Zeros) {
        let words = against.iter().flat_map(|other| &other.measures);
        for (name, measured) in run.measures.iter().chain(words.filter(|(name, _)| is_word(name))) {
            if self.measures.len() < MOST_MEASURES && !self.measures.contains_key(name) {
                let zeros = if is_word(name) { zeros } else { Zeros::default() };
                self.measures.insert(name.clone(), zeros.fill(Sample::new(measured.unit)));
            }
        }
        for (name, sample) in &mut self.measures {
            let value_in = |run: &Outcome| {
                let value = run.measures.get(name).map(|measured| measured.value);
                value.or_else(|| run.lacks_word(name).then_some(0.0))
            };
            if let Some(value) = value_in(run) {
                record(sample, seed, value, against.and_then(value_in));
            }
        }
    }

    /// How many runs count towards the figures.
    pub fn sound_runs(&self) -> u64 {
        self.sound
    }

    pub fn failures(&self) -> impl Iterator<Item = (u64, &Name)> {
        self.runs.iter().filter_map(|run| Some((run.seed, run.error.as_ref()?)))
    }

    /// How many of a side there were at the start of a run, on average.
    pub fn started(&self, side: &SideResults) -> f64 {
        side.started as f64 / self.sound.max(1) as f64
    }

    pub fn sample(&self, quantity: &Quantity) -> Option<&Sample> {
        match quantity {
            Quantity::Side(side, metric) => self.sides.get(side)?.metrics.get(metric),
            Quantity::Measure(name) => self.measures.get(name),
        }
    }

    /// Each side's metrics, and then the measures.
    pub fn samples(&self) -> impl Iterator<Item = (Quantity, &Sample)> {
        let of_sides = self.sides.iter().flat_map(|(name, side)| {
            let metrics = side.metrics.iter();
            metrics.map(|(&metric, sample)| (Quantity::Side(name.clone(), metric), sample))
        });
        let measures = self.measures.iter();
        of_sides.chain(measures.map(|(name, sample)| (Quantity::Measure(name.clone()), sample)))
    }
}

impl Quantity {
    /// Which end is the best, and which the worst, as its side would see it.
    pub fn best_and_worst(&self) -> [Pick; 2] {
        match self {
            Self::Side(_, Metric::Turns | Metric::DamageTaken) => [Pick::Lowest, Pick::Highest],
            _ => [Pick::Highest, Pick::Lowest],
        }
    }
}

impl Results {
    /// Counts the runs of all variants, including those that failed.
    pub fn runs_done(&self) -> u64 {
        self.variants.iter().map(|variant| variant.runs.len() as u64).sum()
    }

    pub fn runs_planned(&self) -> u64 {
        self.setup.seeds * self.variants.len() as u64
    }

    /// All that any variant has: the sides' metrics, and then the measures.
    pub fn quantities(&self) -> BTreeSet<Quantity> {
        self.variants
            .iter()
            .flat_map(VariantResults::samples)
            .map(|(quantity, _)| quantity)
            .collect()
    }

    /// Names a metric in the game's words.
    pub fn title(&self, metric: Metric) -> &'static str {
        match metric {
            Metric::Wins => self.wins_and_turns[0],
            Metric::Turns => self.wins_and_turns[1],
            Metric::Survivors => "survivors",
            Metric::HpLeft => "HP left",
            Metric::DamageDealt => "damage dealt",
            Metric::DamageTaken => "damage taken",
        }
    }

    /// Each range, with its variants in order of their `x`.
    pub fn curves(&self) -> BTreeMap<&str, Vec<(i32, usize)>> {
        let mut curves = BTreeMap::<_, Vec<_>>::new();
        for (index, results) in self.variants.iter().enumerate() {
            if let Some(point) = &results.variant.point {
                curves.entry(point.curve.as_str()).or_default().push((point.x, index));
            }
        }
        for points in curves.values_mut() {
            points.sort_unstable();
        }
        curves
    }
}
