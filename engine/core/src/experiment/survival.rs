//! How many of a side are alive as time goes on.

use super::{Estimate, statistics::Moments};

/// Whether the living are counted this many turns into a run: at every turn at first, and then
/// ever more seldom, since the length of a run is not known beforehand.
pub fn is_census_turn(turns: u64) -> bool {
    turns.is_multiple_of(census_gap(turns))
}

fn census_gap(turns: u64) -> u64 {
    1 << turns.max(1).ilog2().saturating_sub(5)
}

/// How many of a side are alive as the turns pass.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Survival {
    censuses: Vec<Moments>,
    /// A run that has ended keeps its survivors from then on.
    at_end: Moments,
}

impl Survival {
    pub(super) fn add(&mut self, alive: &[u32], at_end: f64, runs: u64) {
        if runs == 0 {
            return;
        }
        if self.censuses.len() < alive.len() {
            self.censuses.resize(alive.len(), self.at_end);
        }
        for (index, census) in self.censuses.iter_mut().enumerate() {
            census.add(alive.get(index).map_or(at_end, |&count| count.into()), runs);
        }
        self.at_end.add(at_end, runs);
    }

    /// The mean number alive after each count of turns, up to `longest`, the longest run.
    pub fn curve(&self, longest: u64) -> Vec<(u64, Estimate)> {
        let turns = std::iter::successors(Some(0), |&turns| Some(turns + census_gap(turns)));
        let earlier = turns.zip(&self.censuses).take_while(|(turns, _)| *turns < longest);
        let all = earlier.chain([(longest, &self.at_end)]);
        all.map(|(turns, alive)| (turns, alive.estimate().within(0.0, f64::INFINITY))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_run_keeps_its_survivors_while_a_long_one_goes_on() {
        let mut survival = Survival::default();
        survival.add(&[4], 2.0, 1);
        survival.add(&[4, 4, 2], 0.0, 1);
        let means: Vec<_> = survival.curve(3).iter().map(|(at, alive)| (*at, alive.mean)).collect();
        assert_eq!(means, [(0, 4.0), (1, 3.0), (2, 2.0), (3, 1.0)]);
    }

    #[test]
    fn the_curve_has_the_turns_of_the_censuses() {
        let turns: Vec<u32> = (0..1000).filter(|&turn| is_census_turn(u64::from(turn))).collect();
        let mut survival = Survival::default();
        survival.add(&turns, 1000.0, 1);
        assert!(turns.len() < 200);
        assert!(
            survival.curve(1000).iter().all(|(at, alive)| (*at as f64 - alive.mean).abs() < 0.5)
        );
    }
}
