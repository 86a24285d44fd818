//! Known findings, which a build accepts.
//!
//! Any edit to a world shifts its dice, so a rare old fault comes and goes. A baseline therefore
//! records how often each finding showed, and a finding is new only if it now shows more often, or
//! in greater numbers, than chance allows.

mod evidence;
mod file;
mod matching;
#[cfg(test)]
mod tests;
mod version_1;

use self::evidence::{Record, Standing};
use super::{
    Finding, Identity, Severity, Surveys,
    identity::on_one_line,
    seeds::{Kind, Sightings},
};
use crate::{explanation::Phrase, name::Origin, say};

/// Only this much of a line of code is recorded.
const LONGEST_CODE: usize = 100;
const MOST_NAMED: usize = 5;

/// Gives the text of a line of the content.
pub(super) type CodeAt<'a> = &'a dyn Fn(&Origin) -> Option<String>;

#[derive(Clone, Debug, PartialEq, Eq)]
struct Entry {
    severity: Severity,
    identity: Identity,
    /// `None` in version 1, and in a line that was added by hand.
    record: Option<Record>,
    /// The text of the finding's line, which tells apart findings of one identity.
    code: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Line {
    /// A comment or a blank line, which a rewrite keeps.
    Comment(String),
    Entry(Entry),
}

/// The findings that a build accepts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Baseline {
    /// How many seeds it was written from. Version 1 does not say.
    seeds: Option<u32>,
    lines: Vec<Line>,
}

/// One kind of finding that the seeds show now.
struct Seen<'a, E> {
    kind: &'a Kind,
    sightings: &'a Sightings<E>,
    code: String,
}

impl<'a, E> Seen<'a, E> {
    fn all(surveys: &'a Surveys<E>, code_at: CodeAt) -> Vec<Self> {
        let code = |kind: &Kind| {
            let line = on_one_line(&kind.line.as_ref().and_then(code_at).unwrap_or_default());
            line.chars().take(LONGEST_CODE).collect::<String>().trim_end().to_owned()
        };
        surveys
            .kinds
            .iter()
            .map(|(kind, sightings)| Self { kind, sightings, code: code(kind) })
            .collect()
    }

    fn finding(&self) -> &'a Finding<E> {
        &self.sightings.findings[0]
    }
}

impl Baseline {
    /// A baseline is written from this many seeds at least, and a doubt is settled by as many.
    pub const SEEDS: u64 = 100;

    /// Takes a version 1 baseline, which does not say, to have been written from this many seeds.
    pub fn assuming_seeds(self, seeds: u32) -> Self {
        Self { seeds: self.seeds.or(Some(seeds)), ..self }
    }

    fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.lines
            .iter()
            .filter_map(|line| if let Line::Entry(entry) = line { Some(entry) } else { None })
    }

    /// A baseline of these findings. It keeps this one's comments, and its entries' places among them.
    pub fn rewritten<E: Clone + Send>(&self, surveys: &Surveys<E>, code_at: CodeAt) -> Self {
        let seen = Seen::all(surveys, code_at);
        let entry = |seen: &Seen<E>| Entry {
            severity: seen.kind.severity,
            identity: seen.kind.identity.clone(),
            record: Some(Record::of(&seen.sightings.seeds, surveys.tried())),
            code: seen.code.clone(),
        };
        let matches = matching::pair(&self.entries().collect::<Vec<_>>(), &seen);
        let mut unwritten: Vec<_> = matches.into_iter().zip(seen.iter().map(entry)).collect();
        let (mut lines, mut indices) = (Vec::new(), 0..);
        for line in &self.lines {
            if let Line::Comment(_) = line {
                lines.push(line.clone());
            } else {
                let index = indices.next();
                let heirs = unwritten.extract_if(.., |(old, _)| *old == index);
                lines.extend(heirs.map(|(_, entry)| Line::Entry(entry)));
            }
        }
        lines.extend(unwritten.into_iter().map(|(_, entry)| Line::Entry(entry)));
        Self { seeds: Some(surveys.tried()), lines }
    }

    /// Whether more seeds could show a finding to be new that is as bad as `severity`, or worse.
    pub fn has_doubts<E: Clone + Send>(
        &self,
        surveys: &Surveys<E>,
        severity: Severity,
        code_at: CodeAt,
    ) -> bool {
        let seen = Seen::all(surveys, code_at);
        let (standings, _) = self.judge(surveys, &seen);
        let mut judged = seen.iter().zip(standings);
        judged.any(|(seen, standing)| {
            standing == Standing::Doubtful && seen.kind.severity <= severity
        })
    }

    /// Takes out every finding that is not shown to be new, and says what was done.
    pub fn accept<E: Clone + Send>(
        &self,
        surveys: &mut Surveys<E>,
        code_at: CodeAt,
    ) -> Vec<Phrase> {
        let seen = Seen::all(surveys, code_at);
        let (standings, unused) = self.judge(surveys, &seen);
        let judged = || seen.iter().zip(&standings);
        let accepted: Vec<_> = judged()
            .filter(|(_, it)| **it != Standing::New)
            .map(|(seen, _)| seen.kind.clone())
            .collect();
        let stale =
            (unused > 0).then(|| say![" Entries that match nothing in this run: ", unused, "."]);
        let mut notes = vec![say![
            "Findings that the baseline accepts: ",
            accepted.len(),
            " of ",
            seen.len(),
            ".",
            stale
        ]];

        let doubtful: Vec<_> = judged()
            .filter(|(seen, it)| **it == Standing::Doubtful && seen.kind.severity < Severity::Note)
            .map(|(Seen { kind, sightings, .. }, _)| {
                let line = kind.line.clone().map(|line| say![" at ", line]);
                say![
                    kind.identity.cause.as_str(),
                    line,
                    " (",
                    sightings.seeds.len(),
                    " of ",
                    surveys.tried(),
                    " seeds)"
                ]
            })
            .collect();
        if !doubtful.is_empty() {
            let rest = doubtful
                .len()
                .checked_sub(MOST_NAMED + 1)
                .map(|more| say![" and ", more + 1, " more"]);
            let named = Phrase::joined(doubtful.into_iter().take(MOST_NAMED), ", ");
            notes.push(say![
                "More than the baseline has, but no more than chance allows: ",
                named,
                rest,
                "."
            ]);
        }
        if self.entries().any(|entry| entry.record.is_none()) {
            notes.push(say![
                "The baseline has entries without rates or lines, so it misses a fault that grows, and \
                 cannot tell which of several like findings is new. --write-baseline adds them."
            ]);
        }
        for kind in &accepted {
            surveys.accept(kind);
        }
        notes
    }

    /// The standing of each of `seen`, and how many entries none of them matches.
    fn judge<E: Clone + Send>(
        &self,
        surveys: &Surveys<E>,
        seen: &[Seen<E>],
    ) -> (Vec<Standing>, usize) {
        let entries: Vec<_> = self.entries().collect();
        let matches = matching::pair(&entries, seen);
        let standing = |(seen, index): (&Seen<E>, &Option<usize>)| {
            let record = match index.map(|index| entries[index]) {
                None => Some(Record::absent(self.seeds)),
                Some(entry) if entry.severity != seen.kind.severity => None,
                Some(entry) => {
                    entry.record.or_else(|| version_1::record(&entries, seen, self.seeds))
                }
            };
            record.map_or(Standing::Known, |record| {
                record.judge(&seen.sightings.seeds, surveys.seeds())
            })
        };
        let mut standings: Vec<_> = seen.iter().zip(&matches).map(standing).collect();
        version_1::spread_blame(&entries, seen, &matches, &mut standings);
        let unused = (0..entries.len()).filter(|index| !matches.contains(&Some(*index)));
        (standings, unused.count())
    }
}
