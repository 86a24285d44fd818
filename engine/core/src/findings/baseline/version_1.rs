//! The entries of version 1, which have no figures and no code, and whose subject may be a message.

use std::collections::BTreeSet;

use super::{Entry, Identity, Record, Seen, Standing, matching::is_same};
use crate::{explanation::Span, findings::Finding};

/// What version 1 made of a message: its words, without its places and figures.
fn subject_of<E>(finding: &Finding<E>) -> Identity {
    let words = finding.message.spans().iter().map(|span| match span {
        Span::Text(text) => text.replace(|letter: char| letter.is_ascii_digit(), ""),
        Span::Actor(who) => who.name.to_string(),
        Span::Origin(origin) => origin.file.to_string(),
        Span::Spot(_) | Span::Turn(_) => String::new(),
    });
    let map = finding.map.as_ref().map(|map| format!(" in {map}"));
    Identity::new(finding.cause.key, &words.chain(map).collect::<String>())
}

fn is_old_and_about<E>(entry: &Entry, seen: &Seen<E>) -> bool {
    entry.record.is_none() && entry.identity.cause == seen.kind.identity.cause
}

pub(super) fn has_message_of<E>(entry: &Entry, seen: &Seen<E>) -> bool {
    is_old_and_about(entry, seen) && entry.identity == subject_of(seen.finding())
}

/// Whether an entry is a sentence in other words than the finding's, with the same names in it.
pub(super) fn may_be_reworded<E>(entry: &Entry, seen: &Seen<E>) -> bool {
    fn names(text: &str) -> BTreeSet<&str> {
        let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        words
            .filter(|word| word.contains('_') || word.chars().skip(1).any(char::is_uppercase))
            .collect()
    }
    let old = &entry.identity.subject;
    is_old_and_about(entry, seen)
        && (old.ends_with('.') || old.contains(". in "))
        && names(old) == names(&subject_of(seen.finding()).subject)
}

/// An entry accepts any number of findings from its line, and one that has no line. The record is
/// `None` where there is no bound.
pub(super) fn record<E>(entries: &[&Entry], seen: &Seen<E>, seeds: Option<u32>) -> Option<Record> {
    if seen.kind.line.is_some() {
        return None;
    }
    let is_its = |entry: &&&Entry| is_same(entry, seen);
    let most = entries.iter().filter(is_its).count().max(1).try_into().ok()?;
    let seeds = seeds.unwrap_or(1);
    Some(Record { shown: seeds, seeds, most })
}

/// Where there are more like findings than entries, any of them may be the new one.
pub(super) fn spread_blame<E>(
    entries: &[&Entry],
    seen: &[Seen<E>],
    matches: &[Option<usize>],
    standings: &mut [Standing],
) {
    let is_extra = |&at: &usize| matches[at].is_none() && standings[at] == Standing::New;
    let extra: Vec<_> = (0..seen.len()).filter(is_extra).map(|at| &seen[at]).collect();
    for (standing, index) in standings.iter_mut().zip(matches) {
        let Some(entry) = index.map(|index| entries[index]) else { continue };
        let could_be = |seen: &&Seen<E>| {
            is_old_and_about(entry, seen)
                && entry.severity <= seen.kind.severity
                && is_same(entry, seen)
        };
        if extra.iter().any(could_be) {
            *standing = Standing::New;
        }
    }
}
