//! A baseline's text. Tabs part its fields, and spaces will do, since editors change one for the other.

use std::{fmt, str::FromStr};

use super::{Baseline, Entry, Identity, Line, Record, Severity, on_one_line};

const HEADER: &str = "# Watchpost baseline ";
const VERSION: u32 = 2;
/// More seeds than any run has, which bounds the work that a damaged figure can ask for.
const MOST_SEEDS: u32 = 100_000;

impl Baseline {
    /// Whether `text` is a baseline that Watchpost wrote.
    pub fn is_one(text: &str) -> bool {
        text.contains(HEADER) && text.parse::<Self>().is_ok()
    }
}

impl fmt::Display for Baseline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seeds = self.seeds.unwrap_or(1);
        writeln!(
            f,
            "{HEADER}{VERSION}, from {seeds} seeds: severity, cause, seeds that show it, most in a seed, subject | code"
        )?;
        for line in &self.lines {
            let Entry { severity, identity, record, code } = match line {
                Line::Comment(text) => {
                    writeln!(f, "{text}")?;
                    continue;
                }
                Line::Entry(entry) => entry,
            };
            write!(f, "{}\t{}", severity.name(), identity.cause)?;
            if let Some(Record { shown, seeds, most }) = record {
                write!(f, "\t{shown}/{seeds}\t{most}")?;
            }
            for (mark, text) in [("\t", &identity.subject), ("\t| ", code)] {
                if !text.is_empty() {
                    write!(f, "{mark}{text}")?;
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl FromStr for Baseline {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut baseline = Self::default();
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
        for (number, line) in (1..).zip(text.trim_end().lines()) {
            let words = line.trim();
            if let Some((version, seeds)) = words.strip_prefix(HEADER).and_then(header) {
                if version > VERSION {
                    return Err(format!(
                        "it is of version {version}, which needs a later Watchpost"
                    ));
                }
                baseline.seeds = seeds.or(baseline.seeds);
            } else if words.is_empty() || words.starts_with('#') {
                baseline.lines.push(Line::Comment(line.to_owned()));
            } else {
                let problem = || format!("line {number} is not a severity, a cause and a subject");
                baseline.lines.push(Line::Entry(entry(words).ok_or_else(problem)?));
            }
        }
        Ok(baseline)
    }
}

/// The version, and the number of seeds if it is given.
fn header(text: &str) -> Option<(u32, Option<u32>)> {
    let mut words = text.split([' ', ',', ':']).filter(|word| !word.is_empty());
    let version = words.next()?.parse().ok()?;
    let seeds = words.nth(1).and_then(|seeds| seeds.parse().ok());
    Some((version, seeds.filter(|seeds| (1..=MOST_SEEDS).contains(seeds))))
}

fn entry(line: &str) -> Option<Entry> {
    let words: Vec<_> = line.split_whitespace().collect();
    let [severity, cause, rest @ ..] = &words[..] else { return None };
    let figures = |rate: &str, most: &str| {
        let (shown, seeds) = rate.split_once('/')?;
        Some(Record {
            shown: shown.parse().ok()?,
            seeds: seeds.parse().ok()?,
            most: most.parse().ok()?,
        })
    };
    let record = if let [rate, most, ..] = rest { figures(rate, most) } else { None };
    if record.is_some_and(|record| record.shown > record.seeds || record.seeds > MOST_SEEDS) {
        return None;
    }
    let rest = rest[if record.is_some() { 2 } else { 0 }..].join(" ");
    let (subject, code) = rest.split_once('|').filter(|_| record.is_some()).unwrap_or((&rest, ""));
    let severity = Severity::from_name(&severity.to_lowercase())?;
    Some(Entry {
        severity,
        identity: Identity::new(cause, subject),
        record,
        code: on_one_line(code),
    })
}
