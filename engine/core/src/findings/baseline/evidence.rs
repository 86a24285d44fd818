//! Whether a finding shows more than a baseline recorded, beyond what chance allows.

use std::{iter, ops::Range};

/// A finding is new if chance alone would give so much of it no more often than this. A world has
/// some tens of findings that come and go, and a build should seldom fail for any of them.
const BEYOND_CHANCE: f64 = 0.001;
/// Below this, a known finding's growth is worth more seeds.
const SUSPICIOUS: f64 = 0.05;
const TOO_FEW_SEEDS: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Known,
    /// It shows more than it did, but that may be chance.
    Doubtful,
    New,
}

/// What was seen of a finding when a baseline was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Record {
    pub shown: u32,
    pub seeds: u32,
    /// The most of it that one seed had.
    pub most: u32,
}

impl Record {
    /// `sightings` has each seed that showed it, with how many it had.
    pub(super) fn of(sightings: &[(u64, u32)], seeds: u32) -> Self {
        let most = sightings.iter().map(|&(_, count)| count).max().unwrap_or(0);
        Self { shown: sightings.len().try_into().unwrap_or(seeds), seeds, most }
    }

    /// Gives the record of a finding that a baseline lacks. A baseline that says nothing of seeds
    /// accepts nothing.
    pub(super) fn absent(seeds: Option<u32>) -> Self {
        Self { shown: 0, seeds: seeds.unwrap_or(0), most: 0 }
    }

    /// `tried` is `None` where the findings do not come and go with the dice.
    pub(super) fn judge(self, sightings: &[(u64, u32)], tried: Option<Range<u64>>) -> Standing {
        let larger = sightings.iter().filter(|&&(_, count)| count > self.most).count();
        let Some(tried) = tried.filter(|_| self.seeds > 0) else {
            return if larger > 0 { Standing::New } else { Standing::Known };
        };
        let is_in_its_seeds =
            sightings.first().is_some_and(|(seed, _)| seed - tried.start < self.seeds.into());
        let [tried, shown_before, tried_before] =
            [tried.count(), self.shown as usize, self.seeds as usize];
        let chance = f64::min(
            chance_of_so_many((sightings.len(), tried), (shown_before, tried_before)),
            chance_of_so_many((larger, tried), (0, tried_before)),
        );
        // A baseline of so few seeds is no evidence. What those seeds now show is new, unless it is rare.
        let is_plainly_new = self.seeds < TOO_FEW_SEEDS && is_in_its_seeds && 4 * larger >= tried;
        if chance <= BEYOND_CHANCE || is_plainly_new {
            Standing::New
        } else if chance <= SUSPICIOUS || self.shown == 0 {
            Standing::Doubtful
        } else {
            Standing::Known
        }
    }
}

/// Fisher's exact test, one-sided. Each pair is how many seeds showed something, and of how many.
/// This is the chance that so many would fall among the present seeds, if nothing had changed.
fn chance_of_so_many((now, tried): (usize, usize), (before, tried_before): (usize, usize)) -> f64 {
    let (shown, all) = (now + before, tried + tried_before);
    let running_sum = |sum: &mut f64, number: usize| {
        *sum += (number as f64).ln();
        Some(*sum)
    };
    let ln_factorials: Vec<_> = iter::once(0.0).chain((1..=all).scan(0.0, running_sum)).collect();
    let ln_choose = |of: usize, chosen: usize| {
        ln_factorials[of] - ln_factorials[chosen] - ln_factorials[of - chosen]
    };
    let exactly = |count: usize| {
        (ln_choose(tried, count) + ln_choose(tried_before, shown - count) - ln_choose(all, shown))
            .exp()
    };
    (now..=shown.min(tried)).map(exactly).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chances_are_those_of_the_lady_tasting_tea() {
        for (right, expected) in [(4, 1.0 / 70.0), (3, 17.0 / 70.0), (0, 1.0)] {
            assert!((chance_of_so_many((right, 4), (4 - right, 4)) - expected).abs() < 1e-12);
        }
    }
}
