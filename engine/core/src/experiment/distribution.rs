//! The values that a figure took, in memory that does not grow with their number.

use std::collections::BTreeMap;

use super::statistics::Moments;

/// With more different values than this, near ones are counted together.
const MOST_GROUPS: usize = 1024;

/// A run, and what it gave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Example {
    pub seed: u64,
    pub value: f64,
}

/// Which run to take as an example of a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Lowest,
    /// The median.
    Typical,
    Highest,
}

/// The edges of a histogram's bars.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bins {
    /// The left edge of the first.
    pub start: f64,
    pub width: f64,
}

/// One bar of a histogram of runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    pub centre: f64,
    pub runs: u64,
    /// The first run that falls in it.
    pub example: Example,
}

/// How a figure is spread over the runs, kept in bounded memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Distribution {
    pub(super) moments: Moments,
    /// How many runs are in each group, and the first of them.
    groups: BTreeMap<i64, (u64, Example)>,
    /// How many of a value's last bits do not count towards its group.
    dropped_bits: u32,
    extremes: Option<[Example; 2]>,
    has_fractions: bool,
}

/// An integer that sorts as `value` does.
fn rank(value: f64) -> i64 {
    let magnitude = value.abs().to_bits().cast_signed();
    if value < 0.0 { -magnitude } else { magnitude }
}

fn join(groups: &mut BTreeMap<i64, (u64, Example)>, key: i64, runs: u64, example: Example) {
    let (total, first) = groups.entry(key).or_insert((0, example));
    *total += runs;
    if example.seed < first.seed {
        *first = example;
    }
}

impl Distribution {
    pub(super) fn add(&mut self, example: Example, runs: u64) {
        if runs == 0 {
            return;
        }
        self.moments.add(example.value, runs);
        self.has_fractions |= example.value.fract() != 0.0;
        let [lowest, highest] = self.extremes.get_or_insert([example; 2]);
        if example.value < lowest.value {
            *lowest = example;
        } else if example.value > highest.value {
            *highest = example;
        }
        join(&mut self.groups, rank(example.value) >> self.dropped_bits, runs, example);
        while self.groups.len() > MOST_GROUPS {
            self.dropped_bits += 1;
            for (key, (runs, example)) in std::mem::take(&mut self.groups) {
                join(&mut self.groups, key >> 1, runs, example);
            }
        }
    }

    pub fn runs(&self) -> u64 {
        self.moments.count
    }

    /// Each value, lowest first, with how many runs gave it.
    pub fn values(&self) -> impl Iterator<Item = (u64, Example)> {
        self.groups.values().copied()
    }

    pub fn pick(&self, pick: Pick) -> Option<Example> {
        let [lowest, highest] = self.extremes?;
        let mut below = 0;
        let mut is_median = |runs| {
            below += runs;
            2 * below >= self.runs()
        };
        match pick {
            Pick::Lowest => Some(lowest),
            Pick::Highest => Some(highest),
            Pick::Typical => self.values().find(|(runs, _)| is_median(*runs)).map(|group| group.1),
        }
    }

    pub(super) fn is_within(&self, least: f64, most: f64) -> bool {
        self.extremes.is_none_or(|[lowest, highest]| least <= lowest.value && highest.value <= most)
    }

    pub(super) fn is_yes_or_no(&self) -> bool {
        !self.has_fractions && self.is_within(0.0, 1.0)
    }

    /// Those that hold a run, from left to right.
    pub fn bars(&self, bins: Bins) -> Vec<Bar> {
        let index = |example: Example| ((example.value - bins.start) / bins.width).floor();
        let mut bars = BTreeMap::new();
        for (runs, example) in self.values() {
            join(&mut bars, rank(index(example)), runs, example);
        }
        let centre = |example| bins.start + (index(example) + 0.5) * bins.width;
        let bar = |(runs, example)| Bar { centre: centre(example), runs, example };
        bars.into_values().map(bar).collect()
    }
}

impl Bins {
    /// About `bars` bars that cover all of these. Whole numbers are shared out evenly among them.
    pub fn covering<'a>(
        all: impl IntoIterator<Item = &'a Distribution>,
        bars: u32,
    ) -> Option<Self> {
        let all: Vec<_> = all.into_iter().collect();
        let ends = || all.iter().filter_map(|one| one.extremes).flatten().map(|end| end.value);
        let (least, most) = (ends().reduce(f64::min)?, ends().reduce(f64::max)?);
        let bars = f64::from(bars.max(2));
        Some(if all.iter().any(|one| one.has_fractions) && least < most {
            let width = (most - least) / (bars - 1.0);
            Self { start: least - width / 2.0, width }
        } else {
            Self { start: least - 0.5, width: ((most - least + 1.0) / bars).ceil() }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(values: impl IntoIterator<Item = f64>) -> Distribution {
        let mut distribution = Distribution::default();
        for (seed, value) in (1..).zip(values) {
            distribution.add(Example { seed, value }, 1);
        }
        distribution
    }

    #[test]
    fn each_bar_names_a_run_that_is_in_it() {
        let distribution = of([3.0, -1.0, 0.0, 3.0, 2.0]);
        let bars = distribution.bars(Bins::covering([&distribution], 3).unwrap());
        let seen: Vec<_> =
            bars.iter().map(|bar| (bar.centre, bar.runs, bar.example.seed)).collect();
        assert_eq!(seen, [(-0.5, 2, 2), (1.5, 1, 5), (3.5, 2, 1)]);
        let picks = [Pick::Lowest, Pick::Typical, Pick::Highest];
        assert_eq!(picks.map(|pick| distribution.pick(pick).unwrap().seed), [2, 5, 1]);
    }

    #[test]
    fn many_different_values_take_no_more_room() {
        let distribution = of((0..50_000).map(|step| f64::from(step) / 7.0));
        assert!(distribution.groups.len() <= MOST_GROUPS);
        assert_eq!(distribution.values().map(|(runs, _)| runs).sum::<u64>(), 50_000);
        assert!(distribution.pick(Pick::Typical).unwrap().seed.abs_diff(25_000) < 500);
        assert_eq!(distribution.pick(Pick::Highest).unwrap().seed, 50_000);
    }
}
