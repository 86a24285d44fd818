//! Known findings, which a build accepts.

use std::{collections::BTreeMap, fmt, str::FromStr};

use super::{Finding, Severity};
use crate::explanation::Span;

const HEADER: &str = "# Watchpost baseline 1: severity, cause and subject, with tabs between.";

/// What a finding is, with no line, id or turn in it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Identity {
    cause: String,
    subject: String,
}

impl Identity {
    pub fn of<E>(finding: &Finding<E>) -> Self {
        let subject = finding.subject.clone().unwrap_or_else(|| {
            let what =
                finding.actor.as_ref().map_or_else(|| gist(finding), |who| who.name.to_string());
            let map = finding.map.as_ref().map(|map| format!(" in {map}")).unwrap_or_default();
            format!("{what}{map}")
        });
        Self {
            cause: finding.cause.key.to_owned(),
            subject: subject.split_whitespace().collect::<Vec<_>>().join(" "),
        }
    }
}

/// The message without its places and figures.
fn gist<E>(finding: &Finding<E>) -> String {
    let words = finding.message.spans().iter().map(|span| match span {
        Span::Text(text) => text.replace(|letter: char| letter.is_ascii_digit(), ""),
        Span::Actor(who) => who.name.to_string(),
        Span::Origin(origin) => origin.file.to_string(),
        Span::Spot(_) | Span::Turn(_) => String::new(),
    });
    words.collect()
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\t{}", self.cause, self.subject)
    }
}

/// Each entry accepts one finding that is no worse than it was.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Baseline(BTreeMap<Identity, Vec<Severity>>);

impl Baseline {
    pub fn of<E>(findings: &[Finding<E>]) -> Self {
        let mut baseline = Self::default();
        for finding in findings {
            baseline.0.entry(Identity::of(finding)).or_default().push(finding.severity);
        }
        baseline
    }

    /// Whether it accepts a finding, which uses up the mildest entry that does.
    pub fn accept<E>(&mut self, finding: &Finding<E>) -> bool {
        let Some(entries) = self.0.get_mut(&Identity::of(finding)) else { return false };
        entries.sort_unstable();
        let entry = entries.iter().rposition(|known| *known <= finding.severity);
        entry.map(|index| entries.remove(index)).is_some()
    }

    /// How many entries have not been used up.
    pub fn unused(&self) -> usize {
        self.0.values().map(Vec::len).sum()
    }
}

impl fmt::Display for Baseline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        for (identity, entries) in &self.0 {
            for severity in entries {
                writeln!(f, "{}\t{identity}", severity.name())?;
            }
        }
        Ok(())
    }
}

impl FromStr for Baseline {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut baseline = Self::default();
        let lines = (1..).zip(text.trim_start_matches('\u{FEFF}').lines().map(str::trim));
        for (number, line) in lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')) {
            let mut words = line.split_whitespace();
            let severity = words.next().and_then(Severity::from_name);
            let (Some(severity), Some(cause)) = (severity, words.next()) else {
                return Err(format!("line {number} is not a severity, a cause and a subject"));
            };
            let identity =
                Identity { cause: cause.to_owned(), subject: words.collect::<Vec<_>>().join(" ") };
            baseline.0.entry(identity).or_default().push(severity);
        }
        Ok(baseline)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        findings::{Cause, Report},
        name::Origin,
        say,
        simulation::Turn,
    };

    fn finding(severity: Severity, line: u32) -> Finding<()> {
        let message =
            say!["Bad at ", Origin { file: "a.lua".into(), line }, " for ", line, " guards"];
        Finding::new(severity, Cause::new("bad", "Bad"), message)
    }

    #[test]
    fn an_entry_survives_a_moved_line_and_accepts_one_finding_that_is_no_worse() {
        let text = Baseline::of(&[finding(Severity::Warning, 3)]).to_string().replace('\n', "\r\n");
        let mut baseline: Baseline = text.parse().unwrap();
        let accepted = [Severity::Error, Severity::Warning, Severity::Warning]
            .map(|severity| baseline.accept(&finding(severity, 40)));
        assert_eq!(accepted, [false, true, false]);
        assert!("{}".parse::<Baseline>().unwrap_err().starts_with("line 1"));
    }

    #[test]
    fn a_finding_s_rate_is_the_share_of_seeds_that_show_it() {
        let report =
            |count| Report::new(Turn(0), Turn(1), 0, vec![finding(Severity::Error, 1); count]);
        let merged = Report::over_seeds([1, 0, 2, 1].map(report).into()).unwrap();
        let rates: Vec<_> =
            merged.findings.iter().map(|finding| finding.rate.unwrap().shown).collect();
        assert_eq!(rates, [3, 1]);
    }
}
