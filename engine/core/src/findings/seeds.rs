//! One report for the worlds of several seeds.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Diagnosable, Finding, Identity, Rate, Report};
use crate::{
    name::Origin,
    progress::{Cancelled, Progress},
};

/// Only this many seeds' reports are held at once.
const SEEDS_AT_ONCE: usize = 64;

/// Examines `first`, which is the world of `seeds[0]`, and surveys what `open` makes of the others.
/// A seed that does not open gives a finding. Each finding is as the first seed to show it had it.
pub fn examine_seeds<S: Diagnosable>(
    first: &S,
    seeds: &[u64],
    turns: u64,
    open: impl Fn(u64) -> Result<S, Box<Finding<S::Edit>>> + Sync,
    progress: &Progress,
) -> Result<Report<S::Edit>, Cancelled> {
    let mut report = first.examine(turns, progress)?;
    let Some((&own, others)) = seeds.split_first() else { return Ok(report) };
    let singles = |mut report: Report<_>| report.with_singles(std::mem::take);
    let mut tally = Tally(BTreeMap::new());
    tally.add(own, report.with_singles(std::mem::take));
    for chunk in others.chunks(SEEDS_AT_ONCE) {
        let found = chunk.par_iter().map(|&seed| match open(seed) {
            Ok(world) => world.survey(turns, progress).map(singles),
            Err(finding) => Ok(vec![*finding]),
        });
        for (&seed, findings) in chunk.iter().zip(found.collect::<Result<Vec<_>, _>>()?) {
            tally.add(seed, findings);
        }
    }
    report.with_singles(|findings| *findings = tally.rated(seeds.len()));
    Ok(report)
}

/// Findings of one identity and line are one. Without a line, they are matched by their order.
struct Tally<E>(BTreeMap<(Identity, Option<Origin>, usize), Finding<E>>);

impl<E> Tally<E> {
    fn add(&mut self, seed: u64, findings: Vec<Finding<E>>) {
        let mut unplaced = BTreeMap::<_, usize>::new();
        for finding in findings {
            let identity = Identity::of(&finding);
            let line = finding.origins.first().cloned();
            let order = unplaced.entry(identity.clone()).or_default();
            *order += usize::from(line.is_none());
            let known = self.0.entry((identity, line, *order)).or_insert(finding);
            if known.seeds.last() != Some(&seed) {
                known.seeds.push(seed);
            }
        }
    }

    fn rated(self, tried: usize) -> Vec<Finding<E>> {
        let count = |seeds: usize| seeds.try_into().unwrap_or(u32::MAX);
        let rated = |finding: Finding<E>| Finding {
            rate: Some(Rate { shown: count(finding.seeds.len()), seeds: count(tried) }),
            ..finding
        };
        self.0.into_values().map(rated).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        findings::{Cause, Severity},
        say,
    };

    fn seeds_of_each(origins: &[Origin]) -> Vec<(Vec<u64>, u32)> {
        let finding = Finding::<()> {
            origins: origins.into(),
            ..Finding::new(Severity::Error, Cause::new("bad", "Bad"), say!["Bad."])
        };
        let mut tally = Tally(BTreeMap::new());
        (1..)
            .zip([1, 0, 2, 1])
            .for_each(|(seed, count)| tally.add(seed, vec![finding.clone(); count]));
        let rated = tally.rated(4).into_iter();
        rated.map(|finding| (finding.seeds, finding.rate.unwrap().shown)).collect()
    }

    #[test]
    fn a_rate_is_the_share_of_seeds_that_show_a_finding_however_many_of_a_line_do() {
        assert_eq!(seeds_of_each(&[]), [(vec![1, 3, 4], 3), (vec![3], 1)]);
        assert_eq!(seeds_of_each(&[Origin { file: "a".into(), line: 1 }]), [(vec![1, 3, 4], 3)]);
    }
}
