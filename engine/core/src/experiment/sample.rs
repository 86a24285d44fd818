//! One figure over the runs of one variant, and whether it differs from another variant's.

use rand::{RngExt as _, SeedableRng as _};
use rand_pcg::Pcg64Mcg;

use super::{Distribution, Estimate, Threshold, Unit};

const RESAMPLES: u32 = 1999;
/// Resampling cannot tell a smaller p-value from this one.
const FINEST_P: f64 = 1.0 / (RESAMPLES + 1) as f64;

/// One figure over all the runs of a variant.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sample {
    pub unit: Unit,
    pub values: Distribution,
    /// Seed by seed, its value less that of the variant that it is compared with.
    pub(super) differences: Distribution,
}

/// Whether a difference is more than chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Significance {
    /// Every seed gave both variants the same value.
    Identical,
    CouldBeChance,
    MoreThanChance,
}

/// How far a variant's figure is from the one that it is compared with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub estimate: Estimate,
    /// How often chance alone would give one at least as large, were this the only figure.
    pub p: f64,
    pub significance: Significance,
    pub unit: Unit,
}

impl Sample {
    pub(super) fn new(unit: Unit) -> Self {
        Self { unit, ..Self::default() }
    }

    pub fn estimate(&self) -> Estimate {
        let moments = &self.values.moments;
        if self.values.is_yes_or_no() {
            Estimate::of_share(moments.mean(), moments.count)
        } else if self.values.is_within(0.0, f64::INFINITY) {
            moments.estimate().within(0.0, f64::INFINITY)
        } else {
            moments.estimate()
        }
    }

    pub fn text(&self) -> String {
        self.estimate().text(self.unit)
    }

    /// Whether any seed gave it another value than in the variant that it is compared with.
    pub(super) fn ever_differs(&self) -> bool {
        !self.differences.is_within(0.0, 0.0)
    }

    pub(super) fn interval_excludes_zero(&self) -> bool {
        let Estimate { low, high, .. } = self.differences.moments.estimate();
        low > 0.0 || high < 0.0
    }

    pub(super) fn p_value(&self) -> f64 {
        if self.ever_differs() { chance_of(&self.differences) } else { 1.0 }
    }

    /// `None` for a variant that is compared with no other. It resamples, so keep what it gives.
    pub fn difference(&self, threshold: Threshold) -> Option<Difference> {
        if self.differences.runs() == 0 {
            return None;
        }
        let mut estimate = self.differences.moments.estimate();
        if self.unit == Unit::Share {
            estimate = estimate.within(-1.0, 1.0);
        }
        let p = self.p_value();
        let significance = if !self.ever_differs() {
            Significance::Identical
        } else if threshold.admits(p) && self.interval_excludes_zero() {
            Significance::MoreThanChance
        } else {
            Significance::CouldBeChance
        };
        Some(Difference { estimate, p, significance, unit: self.unit })
    }
}

/// A paired permutation test. If the change does nothing, each seed's difference is as likely to
/// have had the other sign.
fn chance_of(differences: &Distribution) -> f64 {
    let mut groups: Vec<_> = differences.values().map(|(runs, run)| (runs, run.value)).collect();
    let observed: f64 = groups.iter().map(|&(runs, value)| runs as f64 * value).sum();
    // Taken by size alone, one side's gain gets the verdict of the other side's loss.
    groups.retain(|&(_, value)| value != 0.0);
    groups.sort_by(|a, b| a.1.abs().total_cmp(&b.1.abs()).then(a.0.cmp(&b.0)));
    let bound = bound_on_chance(&groups, observed.abs());
    if bound < FINEST_P {
        return bound;
    }
    // The seed is fixed, so that the same runs always get the same verdict.
    let mut rng = Pcg64Mcg::seed_from_u64(0);
    let mut heads = |tosses: u64| -> f64 {
        let words = (0..tosses).step_by(64).map(|done| 64 - (tosses - done).min(64));
        words.map(|unused| f64::from((rng.random::<u64>() >> unused).count_ones())).sum()
    };
    let mut is_as_large = || {
        let flipped =
            groups.iter().map(|&(runs, value)| (2.0 * heads(runs) - runs as f64) * value.abs());
        // The allowance is for rounding, so that a tie counts.
        flipped.sum::<f64>().abs() >= observed.abs() * (1.0 - 1e-9)
    };
    let as_large = (0..RESAMPLES).filter(|_| is_as_large()).count();
    (as_large + 1) as f64 / f64::from(RESAMPLES + 1)
}

/// Chernoff's upper bound on the chance that random signs give a sum as far from 0 as `observed`.
/// Among thousands of figures, a real difference needs a smaller p-value than resampling can show.
fn bound_on_chance(groups: &[(u64, f64)], observed: f64) -> f64 {
    let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
        groups.iter().map(|&(runs, value)| runs as f64 * term(value.abs())).sum()
    };
    // Every tilt gives a true bound. Newton's method climbs to the tightest from below.
    let mut tilt = 0.0_f64;
    for _ in 0..20 {
        let shortfall = observed - sum(&|size| size * (tilt * size).tanh());
        let slope = sum(&|size| (size / (tilt * size).cosh()).powi(2));
        if shortfall <= observed * 1e-9 || slope <= 0.0 {
            break;
        }
        tilt += shortfall / slope;
    }
    let ln_cosh = |x: f64| x + (-2.0 * x).exp().ln_1p() - std::f64::consts::LN_2;
    let exponent = sum(&|size| ln_cosh(tilt * size)) - tilt * observed;
    (2.0 * exponent.exp()).clamp(f64::MIN_POSITIVE, 1.0)
}

impl Significance {
    pub fn words(self) -> &'static str {
        match self {
            Self::Identical => "the same in every run",
            Self::CouldBeChance => "could be chance",
            Self::MoreThanChance => "more than chance",
        }
    }
}

impl Difference {
    /// `+12.0 points (+8.1 to +15.9)`.
    pub fn size(&self) -> String {
        let Estimate { mean, low, high } = self.estimate;
        let signed = |value: f64| {
            format!("{}{}", if value >= 0.0 { "+" } else { "" }, self.unit.digits(value))
        };
        let points = if self.unit == Unit::Share { " points" } else { "" };
        format!("{}{points} ({} to {})", signed(mean), signed(low), signed(high))
    }

    /// `+12.0 points (+8.1 to +15.9), more than chance`.
    pub fn text(&self) -> String {
        match self.significance {
            Significance::Identical => self.significance.words().to_owned(),
            _ => format!("{}, {}", self.size(), self.significance.words()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::experiment::Example;

    #[test]
    fn the_bound_is_above_the_exact_chance_and_near_it() {
        // All of 30 tosses fall one way 2 times in 2^30, and 80 or more of 100 do 1.116e-9 of the time.
        let all = bound_on_chance(&[(30, 3.0)], 90.0) / 0.5_f64.powi(29);
        let most = bound_on_chance(&[(80, 1.0), (20, -1.0)], 60.0) / 1.116e-9;
        assert!((0.999..1.01).contains(&all) && (1.0..10.0).contains(&most), "{all} {most}");
    }

    #[test]
    fn a_gain_and_the_same_loss_are_as_likely() {
        let [gain, loss] = [1.0, -1.0].map(|sign| {
            let mut differences = Distribution::default();
            for seed in 0..20 {
                differences.add(Example { value: if seed < 15 { sign } else { -sign }, seed }, 1);
            }
            chance_of(&differences)
        });
        // Exactly, 15 or more of 20 fall one way 4.1% of the time.
        assert!((gain - 0.041).abs() < 0.015, "{gain}");
        assert_eq!(gain.to_bits(), loss.to_bits());
    }
}
