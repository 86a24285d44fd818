//! Listing repeats as one finding, so that a real world gives a page and not a flood.

use std::{collections::BTreeMap, mem};

use super::{Finding, Fix, Patch, Report, Written};
use crate::{explanation::Phrase, say};

/// More findings than this of one kind become a list.
const MOST_APART: usize = 3;
const MOST_NAMED: usize = 10;

/// How a finding is named in a list of its like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// What to call this one.
    pub label: Phrase,
    /// Follows the count: "templates have …".
    pub many: &'static str,
}

impl<E> Report<E> {
    /// Lets `change` work on the findings one by one, and lists the repeats among them afresh.
    pub fn with_singles<T>(&mut self, change: impl FnOnce(&mut Vec<Finding<E>>) -> T) -> T {
        let singles = |finding: Finding<E>| {
            if finding.parts.is_empty() { vec![finding] } else { finding.parts }
        };
        let mut findings = mem::take(&mut self.findings).into_iter().flat_map(singles).collect();
        let outcome = change(&mut findings);
        self.findings = arrange(findings);
        outcome
    }
}

/// Worst first, with each group together and its repeats listed.
pub(super) fn arrange<E>(singles: Vec<Finding<E>>) -> Vec<Finding<E>> {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for finding in singles {
        let many = finding.listing.as_ref().map(|listing| listing.many);
        kinds.entry((finding.root(), many)).or_default().push(finding);
    }
    let arranged = kinds.into_iter().flat_map(|((_, many), same)| match many {
        Some(many) if same.len() > MOST_APART => vec![list(many, same)],
        _ => same,
    });
    let mut findings: Vec<_> = arranged.collect();
    findings.sort_by_key(|finding| (!finding.leads, finding.root(), finding.actor_id()));
    findings
}

fn list<E>(many: &str, parts: Vec<Finding<E>>) -> Finding<E> {
    let labels = parts.iter().filter_map(|part| Some(part.listing.as_ref()?.label.clone()));
    let unnamed = parts.len().saturating_sub(MOST_NAMED);
    let rest = (unnamed > 0).then(|| say![" and ", unnamed, " more"]);
    let named = Phrase::joined(labels.take(MOST_NAMED), ", ");
    let first = &parts[0];
    let mut all = Finding {
        fault: first.fault,
        spot: first.spot,
        map: first.map.clone(),
        rate: parts.iter().filter_map(|part| part.rate).max_by_key(|rate| rate.shown),
        ..Finding::new(
            first.severity,
            first.cause,
            say![parts.len(), " ", many, ": ", named, rest, "."],
        )
    };
    for part in &parts {
        all.origins.extend(part.origins.iter().cloned());
        all.evidence.spots.extend(&part.evidence.spots);
        all.evidence.region.extend(&part.evidence.region);
    }
    all.origins.sort();
    all.origins.dedup();
    all.fix = joint_fix(&parts);
    Finding { parts, ..all }
}

/// The patches of all the parts as one fix, or else the advice for the first.
fn joint_fix<E>(parts: &[Finding<E>]) -> Option<Fix<E>> {
    let mut patches = Vec::new();
    let joined: Vec<_> = parts
        .iter()
        .filter_map(|part| part.fix.as_ref())
        .filter(|fix| !fix.patches().is_empty() && Patch::combine(&mut patches, fix.patches()))
        .collect();
    let leader = joined.first().copied().or(parts.first()?.fix.as_ref())?;
    let is_partial = !joined.is_empty() && joined.len() < parts.len();
    let share = is_partial.then(|| say![", in ", joined.len(), " of them"]);
    let mut all = Fix::advice(say![leader.summary.clone(), share], leader.at);
    all.proof = leader.proof.clone();
    for effect in joined.iter().flat_map(|fix| &fix.side_effects) {
        if !all.side_effects.contains(effect) {
            all.side_effects.push(effect.clone());
        }
    }
    if !patches.is_empty() {
        all.written = Written::AsPatches(patches);
    }
    Some(all)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        findings::{Cause, Severity},
        simulation::Turn,
    };

    #[test]
    fn repeats_are_listed_and_stand_alone_again_when_few_are_left() {
        let finding = |name| Finding::<()> {
            listing: Some(Listing { label: say![name], many: "are bad" }),
            ..Finding::new(Severity::Error, Cause::new("bad", "Bad"), say![name, " is bad."])
        };
        let messages = |report: &Report<()>| {
            Phrase::joined(report.findings.iter().map(|found| found.message.clone()), " ")
                .to_string()
        };
        let mut report = Report::new(Turn(0), Turn(1), 0, ["a", "b", "c", "d"].map(finding).into());
        assert_eq!(messages(&report), "4 are bad: a, b, c, d.");
        report.with_singles(|findings| findings.truncate(2));
        assert_eq!(messages(&report), "a is bad. b is bad.");
    }
}
