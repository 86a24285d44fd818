//! Known findings, which a build accepts.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    str::FromStr,
};

use super::{Finding, Severity};
use crate::{explanation::Span, name::Origin};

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

/// Each entry accepts one finding that is no worse than it was, with any others of the same line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Baseline {
    entries: BTreeMap<Identity, Vec<Severity>>,
    /// The entries that have been used up, by the line that each went to.
    used: BTreeMap<(Identity, Origin), Severity>,
}

impl Baseline {
    pub fn of<E>(findings: &[Finding<E>]) -> Self {
        let mut baseline = Self::default();
        let mut lines = BTreeSet::new();
        for finding in findings.iter().flat_map(Finding::singles) {
            let identity = Identity::of(finding);
            // The worst comes first, and so stands for its line.
            if finding.origins.first().is_none_or(|line| lines.insert((identity.clone(), line))) {
                baseline.entries.entry(identity).or_default().push(finding.severity);
            }
        }
        baseline
    }

    /// Whether it accepts a finding, which uses up the mildest entry that does.
    pub fn accept<E>(&mut self, finding: &Finding<E>) -> bool {
        let identity = Identity::of(finding);
        let line = finding.origins.first().map(|line| (identity.clone(), line.clone()));
        let accepts = |known: &Severity| *known <= finding.severity;
        if line.as_ref().and_then(|line| self.used.get(line)).is_some_and(accepts) {
            return true;
        }
        let Some(entries) = self.entries.get_mut(&identity) else { return false };
        entries.sort_unstable();
        let entry = entries.iter().rposition(accepts).map(|index| entries.remove(index));
        self.used.extend(line.zip(entry));
        entry.is_some()
    }

    /// How many entries have not been used up.
    pub fn unused(&self) -> usize {
        self.entries.values().map(Vec::len).sum()
    }
}

impl fmt::Display for Baseline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        for (identity, entries) in &self.entries {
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
            baseline.entries.entry(identity).or_default().push(severity);
        }
        Ok(baseline)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{findings::Cause, say};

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
    fn an_entry_accepts_all_that_one_line_gives_and_no_second_line() {
        let from = |line| Finding {
            origins: vec![Origin { file: "a.lua".into(), line }],
            ..finding(Severity::Stuck, line)
        };
        let mut baseline = Baseline::of(&[from(3), from(3)]);
        assert_eq!(
            [7, 7, 7, 9].map(|line| baseline.accept(&from(line))),
            [true, true, true, false]
        );
    }
}
