//! A report in one screen: a line for each cause.

use super::{Cause, Finding, Report, Severity};
use crate::explanation::Phrase;

const MOST_NAMED: usize = 3;

/// All the findings that have one cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CauseLine {
    /// This is the severity of the worst of them.
    pub severity: Severity,
    pub cause: Cause,
    pub count: usize,
    pub first_place: Option<Phrase>,
    /// What they are about, without repeats.
    subjects: Vec<String>,
}

impl CauseLine {
    /// `Undefined names: insult, XStandardAI.NOSWAP`.
    pub fn describe(&self) -> String {
        let more = if self.subjects.len() > MOST_NAMED { ", …" } else { "" };
        match self.subjects[..self.subjects.len().min(MOST_NAMED)].join(", ") {
            named if named.is_empty() => self.cause.title.to_owned(),
            named => format!("{}: {named}{more}", self.cause.title),
        }
    }
}

fn subject_of<E>(finding: &Finding<E>) -> Option<String> {
    finding.actor.as_ref().map(|who| who.name.to_string()).or_else(|| finding.subject.clone())
}

impl<E> Report<E> {
    /// The lines are in the order of the findings, so the worst is first.
    pub fn overview(&self) -> Vec<CauseLine> {
        let mut lines: Vec<CauseLine> = Vec::new();
        for finding in self.singles() {
            let Finding { severity, cause, .. } = *finding;
            let index =
                lines.iter().position(|line| line.cause.key == cause.key).unwrap_or_else(|| {
                    lines.push(CauseLine {
                        severity,
                        cause,
                        count: 0,
                        first_place: finding.place(),
                        subjects: Vec::new(),
                    });
                    lines.len() - 1
                });
            let line = &mut lines[index];
            line.count += 1;
            if line.subjects.len() <= MOST_NAMED
                && let Some(subject) =
                    subject_of(finding).filter(|subject| !line.subjects.contains(subject))
            {
                line.subjects.push(subject);
            }
        }
        lines
    }
}
