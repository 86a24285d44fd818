//! Which entry of a baseline each finding is.

use std::cmp::Reverse;

use super::{Entry, Seen, version_1};

/// Whether an entry may be that of a finding.
type Test<'a, E> = dyn Fn(&Entry, &Seen<E>) -> bool + 'a;

/// Whether an entry has a finding's identity, in the words of either version.
pub(super) fn is_same<E>(entry: &Entry, seen: &Seen<E>) -> bool {
    entry.identity == seen.kind.identity || version_1::has_message_of(entry, seen)
}

/// Finds the index of the entry for each of `seen`. An entry is for one line, and is never milder than
/// its finding.
pub(super) fn pair<E>(entries: &[&Entry], seen: &[Seen<E>]) -> Vec<Option<usize>> {
    let is_reworded = |entry: &Entry, one: &Seen<E>| {
        version_1::may_be_reworded(entry, one)
            && !entries.iter().any(|entry| {
                entry.identity.cause == one.kind.identity.cause
                    && seen.iter().any(|seen| is_same(entry, seen))
            })
    };
    // The surest matches are made first, so that a new line cannot take the entry of an old one.
    let tests: [&Test<E>; 4] = [
        &|entry, seen| {
            is_same(entry, seen) && entry.code == seen.code && entry.severity == seen.kind.severity
        },
        &|entry, seen| is_same(entry, seen) && entry.code == seen.code,
        &is_same,
        &is_reworded,
    ];
    let mut commonest_first: Vec<_> = (0..seen.len()).collect();
    commonest_first
        .sort_by_key(|&at| (seen[at].kind.severity, Reverse(seen[at].sightings.seeds.len())));

    let mut matches = vec![None; seen.len()];
    let mut owners = vec![None; entries.len()];
    for test in tests {
        for &at in &commonest_first {
            let kind = seen[at].kind;
            let line = (&kind.identity, &kind.line);
            let fits = |&index: &usize| {
                entries[index].severity <= kind.severity
                    && owners[index].is_none_or(|owner| owner == line)
                    && test(entries[index], &seen[at])
            };
            if matches[at].is_none()
                && let Some(index) = (0..entries.len())
                    .filter(fits)
                    .min_by_key(|&index| Reverse(entries[index].severity))
            {
                (matches[at], owners[index]) = (Some(index), Some(line));
            }
        }
    }
    matches
}
