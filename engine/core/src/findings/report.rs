//! All that one examination found.

use super::{Cause, Fault, Finding, Severity, WatchedActor, repeats};
use crate::{
    explanation::{Phrase, Who},
    say,
    simulation::{ActorId, Turn},
};

/// What came of running again with one engine rule changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleTrial<E> {
    pub key: &'static str,
    /// The rule as it would be.
    pub rule: &'static str,
    pub edit: E,
    /// The stuck actors that then do their job.
    pub cured: Vec<Who>,
    /// Those that are rid of their cause, and then stuck for this other one.
    pub eased: Vec<(Who, Cause)>,
    /// Those that the rule seems to have harmed before the run began, beyond its undoing.
    pub too_late: Vec<Who>,
}

impl<E> RuleTrial<E> {
    pub fn helps(&self) -> bool {
        !(self.cured.is_empty() && self.eased.is_empty() && self.too_late.is_empty())
    }

    pub fn describe(&self, stuck: usize) -> Phrase {
        const MOST_NAMED: usize = 6;
        let named = |all: &[Who]| {
            let rest =
                (all.len() > MOST_NAMED).then(|| say![" and ", all.len() - MOST_NAMED, " more"]);
            (!all.is_empty())
                .then(|| say![Phrase::joined(all.iter().take(MOST_NAMED).cloned(), ", "), rest])
        };
        let eased = self.eased.iter().take(MOST_NAMED).map(|(who, cause)| {
            say!["; frees ", who.clone(), ", which is then stuck as ", cause.key]
        });
        say![
            "cures ",
            self.cured.len(),
            " of ",
            stuck,
            named(&self.cured).map(|names| say![": ", names]),
            Phrase::joined(eased, ""),
            named(&self.too_late)
                .map(|names| say!["; made sooner, it would likely have saved ", names])
        ]
    }
}

/// All that one examination found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report<E> {
    pub from: Turn,
    pub to: Turn,
    /// How many actors had a post or an errand.
    pub watched: usize,
    /// What made each of those, where the game can say.
    pub sources: Vec<WatchedActor>,
    /// Worst first, with each group together.
    pub findings: Vec<Finding<E>>,
    /// The rule that cures most is first. There are none when nobody is stuck.
    pub rule_trials: Vec<RuleTrial<E>>,
    /// Figures that are no findings, such as how many monsters can be killed. Each is a sentence.
    pub tallies: Vec<Phrase>,
    /// How many findings are left out because a comment or a baseline accepts them.
    pub accepted: usize,
    /// Other findings are left out because they were not asked for.
    pub is_narrowed: bool,
}

/// Findings with one root cause.
#[derive(Debug)]
pub struct Group<'a, E> {
    pub severity: Severity,
    pub cause: Cause,
    pub fault: Fault,
    /// Where the first of them comes in [`Report::findings`].
    pub start: usize,
    pub findings: &'a [Finding<E>],
}

impl<E> Finding<E> {
    pub(super) fn root(&self) -> (Severity, Fault, Cause) {
        (self.severity, self.fault, self.cause)
    }
}

impl<E> Report<E> {
    pub fn new(from: Turn, to: Turn, watched: usize, findings: Vec<Finding<E>>) -> Self {
        let findings = repeats::arrange(findings);
        Self {
            from,
            to,
            watched,
            sources: Vec::new(),
            findings,
            rule_trials: Vec::new(),
            tallies: Vec::new(),
            accepted: 0,
            is_narrowed: false,
        }
    }

    pub fn groups(&self) -> impl Iterator<Item = Group<'_, E>> {
        self.findings.chunk_by(|a, b| a.root() == b.root()).scan(0, |next, findings| {
            let (severity, fault, cause) = findings[0].root();
            let start = std::mem::replace(next, *next + findings.len());
            Some(Group { severity, cause, fault, start, findings })
        })
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }

    /// Every finding, with each list of repeats taken apart.
    pub fn singles(&self) -> impl Iterator<Item = &Finding<E>> {
        self.findings.iter().flat_map(Finding::singles)
    }

    pub fn stuck(&self) -> impl Iterator<Item = &Finding<E>> {
        self.findings.iter().filter(|finding| finding.severity == Severity::Stuck)
    }

    /// The worst finding about an actor.
    pub fn about(&self, actor: ActorId) -> Option<&Finding<E>> {
        self.findings.iter().find(|finding| finding.actor_id() == Some(actor))
    }

    /// "2 stuck, 1 warning".
    pub fn summary(&self) -> String {
        if self.is_narrowed && self.findings.is_empty() {
            return "nothing of the kind".to_owned();
        }
        if self.accepted > 0 && self.findings.is_empty() {
            return "nothing new".to_owned();
        }
        let tell = |severity: Severity| match (self.count(severity), severity) {
            (0, Severity::Stuck) if self.accepted == 0 && !self.is_narrowed => {
                Some("nobody is stuck".to_owned())
            }
            (0, _) => None,
            (count @ 1, _) | (count, Severity::Stuck) => {
                Some(format!("{count} {}", severity.name()))
            }
            (count, _) => Some(format!("{count} {}s", severity.name())),
        };
        Severity::ALL.into_iter().filter_map(tell).collect::<Vec<_>>().join(", ")
    }

    pub fn has_failures(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity.is_failure())
    }
}
