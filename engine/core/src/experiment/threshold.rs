//! How unlikely a difference must be to count as more than chance, given how many were looked at.
//!
//! An experiment compares every figure of every variant, and among enough comparisons some always
//! look real. Holm's method holds the risk of even one false alarm, over all of them, to one in
//! twenty. It assumes nothing about how the figures depend on one another.

use super::{Results, Sample, VariantResults};

/// The share of experiments that may call something real when nothing is.
const LEVEL: f64 = 0.05;

/// The largest p-value that counts as more than chance in an experiment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Threshold {
    /// How many figures differ from the unchanged world's in any run, over all variants.
    pub comparisons: usize,
    /// The largest p-value that passes. It is 0 if none does.
    largest_p: f64,
}

impl Threshold {
    pub(super) fn over<'a>(samples: impl Iterator<Item = &'a Sample>) -> Self {
        let compared: Vec<_> = samples.filter(|sample| sample.ever_differs()).collect();
        // The others cannot pass whatever their p-value, which is slow to work out.
        let candidates = compared.iter().filter(|sample| sample.interval_excludes_zero());
        let mut p_values: Vec<_> = candidates.map(|sample| sample.p_value()).collect();
        p_values.sort_by(f64::total_cmp);
        // The smallest is held to LEVEL / n, the next to LEVEL / (n - 1), and so on until one fails.
        let ranked = p_values.into_iter().zip((1..=compared.len()).rev());
        let passed = ranked.take_while(|&(p, remaining)| p * remaining as f64 <= LEVEL);
        Self { comparisons: compared.len(), largest_p: passed.last().map_or(0.0, |(p, _)| p) }
    }

    pub(super) fn admits(self, p: f64) -> bool {
        p <= self.largest_p
    }

    /// What the verdicts mean, in a sentence.
    pub fn explanation(self) -> String {
        let Self { comparisons, .. } = self;
        format!(
            "Verdicts allow for every figure that differs at all, {comparisons} here: where no \
             change does anything, at most one experiment in twenty has any that is more than chance."
        )
    }
}

impl Results {
    /// The one threshold for all of its differences. It resamples, so keep what it gives.
    pub fn threshold(&self) -> Threshold {
        let samples = self.variants.iter().flat_map(VariantResults::samples);
        Threshold::over(samples.map(|(_, sample)| sample))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        experiment::{Example, Significance, Unit},
        rng::Rng,
    };

    /// The difference of two dice in each of 40 seeds, plus `effect`.
    fn figure(effect: i32, rng: &mut Rng) -> Sample {
        let mut sample = Sample::new(Unit::Number);
        for seed in 0..40 {
            let value = f64::from(rng.between(1, 6) - rng.between(1, 6) + effect);
            sample.differences.add(Example { seed, value }, 1);
        }
        sample
    }

    /// The indices of the figures that are called more than chance.
    fn real(figures: &[Sample]) -> Vec<usize> {
        let threshold = Threshold::over(figures.iter());
        let is_real = |figure: &Sample| {
            figure.interval_excludes_zero()
                && figure.difference(threshold).unwrap().significance
                    == Significance::MoreThanChance
        };
        (0..figures.len()).filter(|&index| is_real(&figures[index])).collect()
    }

    #[test]
    fn about_one_experiment_in_twenty_has_a_false_alarm_however_many_figures_it_has() {
        let rng = &mut Rng::new(1);
        for count in [1, 6, 40] {
            let mut has_false_alarm = || {
                let figures: Vec<_> = (0..count).map(|_| figure(0, rng)).collect();
                !real(&figures).is_empty()
            };
            let alarms = (0..400).filter(|_| has_false_alarm()).count();
            assert!((4..=30).contains(&alarms), "{alarms} of 400, with {count} figures");
        }
    }

    #[test]
    fn a_real_effect_is_found_among_more_figures_than_there_are_resamples() {
        let rng = &mut Rng::new(1);
        let effect_at = |index| if index == 7 { 4 } else { 0 };
        let figures: Vec<_> = (0..3000).map(|index| figure(effect_at(index), rng)).collect();
        assert_eq!(real(&figures), [7]);
    }
}
