//! Counts of things that happen many times in a run: actions and deaths.

use std::collections::BTreeMap;

use super::{Estimate, Tally};

/// Sums over runs, from which a share's interval follows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Sums {
    total: u64,
    squares: f64,
    /// This is the sum, over the runs, of its count times that run's whole count.
    products: f64,
    runs: u64,
    /// The highest count in one run, and that run's seed.
    most: Option<(u64, u64)>,
}

impl Sums {
    fn add(&mut self, count: u64, whole: u64, seed: u64) {
        self.total += count;
        self.squares += (count as f64).powi(2);
        self.products += count as f64 * whole as f64;
        self.runs += u64::from(count > 0);
        if count > self.most.map_or(0, |(most, _)| most) {
            self.most = Some((count, seed));
        }
    }
}

/// How a whole is shared among kinds.
#[derive(Clone, Debug, PartialEq)]
pub struct Frequencies<K> {
    whole: Sums,
    parts: BTreeMap<K, Sums>,
}

/// How often one thing happened over the runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frequency {
    /// This is the total over all runs.
    pub count: u64,
    /// This is its share of the whole. What happens within a run is not independent, so the interval
    /// goes by runs.
    pub share: Estimate,
    /// How many runs had any.
    pub runs: u64,
    /// The seed that had most.
    pub example: Option<u64>,
}

impl<K> Default for Frequencies<K> {
    fn default() -> Self {
        Self { whole: Sums::default(), parts: BTreeMap::new() }
    }
}

impl<K: Ord + Clone> Frequencies<K> {
    pub(super) fn add(&mut self, counts: &BTreeMap<K, u64>, whole: u64, seed: u64) {
        self.whole.add(whole, whole, seed);
        for (kind, &count) in counts {
            self.parts.entry(kind.clone()).or_default().add(count, whole, seed);
        }
    }

    pub fn total(&self) -> u64 {
        self.whole.total
    }

    /// Commonest first.
    pub fn all(&self) -> Vec<(K, Frequency)> {
        let mut all: Vec<_> =
            self.parts.iter().map(|(kind, part)| (kind.clone(), self.frequency(part))).collect();
        all.sort_by_key(|(_, frequency)| std::cmp::Reverse(frequency.count));
        all
    }

    fn frequency(&self, part: &Sums) -> Frequency {
        let Sums { total, squares, runs, .. } = self.whole;
        let share = part.total as f64 / total.max(1) as f64;
        let estimate = if part.total == 0 || part.total == total || runs < 2 {
            Estimate::of_share(share, runs)
        } else {
            let residue = part.squares - 2.0 * share * part.products + share * share * squares;
            let variance = residue.max(0.0) * runs as f64 / (runs - 1) as f64;
            Estimate::around(share, variance.sqrt() / total as f64, runs).within(0.0, 1.0)
        };
        let example = part.most.map(|(_, seed)| seed);
        Frequency { count: part.total, share: estimate, runs: part.runs, example }
    }
}

/// What decided the actions of one template.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decisions {
    /// Each rung that it took, and the parts of a fight, such as `flee`.
    pub choices: Frequencies<&'static str>,
    /// Each flag that it had.
    pub flags: Frequencies<&'static str>,
}

impl Decisions {
    pub(super) fn add(&mut self, tally: &Tally, seed: u64) {
        self.choices.add(&tally.choices, tally.actions, seed);
        self.flags.add(&tally.flags, tally.actions, seed);
    }

    /// The flags that it had, and that never decided an action.
    pub fn idle_flags(&self) -> Vec<&'static str> {
        let idle = self.flags.parts.iter().filter(|(_, sums)| sums.total == 0);
        idle.map(|(flag, _)| *flag).collect()
    }
}
