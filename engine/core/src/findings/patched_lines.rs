//! A patch of whole lines: making one, and following lines through it.

use std::{collections::BTreeMap, iter, sync::Arc};

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::{FileAsRead, Patch, Placement, SourceChange, Splice};
use crate::name::{Name, Origin};

/// Each line with its end, which may be LF, CRLF or a bare CR.
fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.chunk_by(|last, next| !matches!((last, next), (b'\n', _) | (b'\r', ..=9 | 11..)))
}

fn count(bytes: &[u8]) -> u32 {
    lines(bytes).count().try_into().unwrap_or(u32::MAX)
}

/// The splices of whole lines that make `new` of `old`.
pub(super) fn changed_lines(old: &[u8], new: &[u8]) -> Vec<Splice> {
    let [old, new] = [old, new].map(|bytes| lines(bytes).collect::<Vec<_>>());
    let offset = |line: usize| old[..line].iter().map(|bytes| bytes.len()).sum::<usize>();
    let changes = capture_diff_slices(Algorithm::Myers, &old, &new);
    let changes = changes.iter().map(similar::DiffOp::as_tag_tuple);
    changes
        .filter(|(tag, ..)| *tag != DiffTag::Equal)
        .map(|(_, before, after)| Splice {
            range: offset(before.start)..offset(before.end),
            text: new[after].concat(),
        })
        .collect()
}

impl Patch {
    /// The lines that differ in `patched`, of the file that its content calls `name`.
    pub fn between(file: Arc<FileAsRead>, name: Name, patched: &[u8]) -> Self {
        let splices = changed_lines(&file.bytes, patched);
        Self { file, name: Some(name), splices, is_on_disk: true }
    }

    pub fn name(&self) -> Option<&Name> {
        self.name.as_ref()
    }

    /// Each splice, with how many lines come before it and how many it replaces.
    fn by_lines(&self) -> impl Iterator<Item = (u32, u32, &Splice)> {
        let bytes = &self.file.bytes;
        self.splices.iter().scan((0, 0), |(offset, before), splice| {
            *before += count(&bytes[*offset..splice.range.start]);
            *offset = splice.range.start;
            Some((*before, count(&bytes[splice.range.clone()]), splice))
        })
    }

    /// The same change, as lines to put after others or in their place.
    pub fn source_changes(&self) -> Vec<SourceChange> {
        if self.name.is_none() {
            // Its splices may be parts of lines, as a level's are.
            let name = self.file.path.file_name().unwrap_or_default().to_string_lossy();
            let file = Arc::clone(&self.file);
            return Self::between(file, name.as_ref().into(), &self.patched()).source_changes();
        }
        let mut changes = Vec::new();
        for (before, replaced, splice) in self.by_lines() {
            let mut new = lines(&splice.text).map(|line| Name::from_bytes(line.trim_ascii_end()));
            let mut add = |placement, line, text: Vec<Name>| {
                let origin = self.name.clone().map(|file| Origin { file, line });
                changes.push(SourceChange::new(placement, origin, text.join("\n")));
            };
            for line in before + 1..before + replaced {
                add(Placement::Instead, line, new.next().into_iter().collect());
            }
            let placement = if replaced == 0 { Placement::After } else { Placement::Instead };
            add(placement, before + replaced, new.collect());
        }
        changes
    }
}

/// For each line of some patched files, the line that it was, or that it was added to.
#[derive(Debug, Default)]
pub struct OriginalLines(BTreeMap<Name, Vec<u32>>);

impl OriginalLines {
    pub fn of(files: &[Patch]) -> Self {
        let numbered = |patch: &Patch| {
            let mut numbers = vec![0];
            let mut passed = 0;
            for (before, replaced, splice) in patch.by_lines() {
                numbers.extend(passed + 1..=before);
                passed = before + replaced;
                let own = (before + 1..=passed).chain(iter::repeat(passed));
                numbers.extend(own.take(lines(&splice.text).count()));
            }
            numbers.extend(passed + 1..=count(&patch.file.bytes));
            Some((patch.name.clone()?, numbers))
        };
        Self(files.iter().filter_map(numbered).collect())
    }

    pub fn trace(&self, origin: &Origin) -> Origin {
        let line = self.0.get(&origin.file).and_then(|lines| lines.get(origin.line as usize));
        Origin { file: origin.file.clone(), line: line.copied().unwrap_or(origin.line) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_followed_through_a_patch_whatever_their_ends() {
        for end in ["\n", "\r\n", "\r"] {
            let [old, new] = ["a,b,c,d,,e", "a,B,b2,c,d,d2,,e"].map(|text| text.replace(',', end));
            let file = Arc::new(FileAsRead { path: "x".into(), bytes: old.into() });
            let patch = Patch::between(file, "x".into(), new.as_bytes());
            assert_eq!(patch.patched(), new.as_bytes());

            let changes = patch.source_changes().into_iter();
            let told: Vec<_> =
                changes.map(|change| format!("{}: {}", change.heading(), change.text)).collect();
            assert_eq!(told, ["In place of x:2: B\nb2", "After x:4: d2"]);
            let original = OriginalLines::of(&[patch]);
            let traced =
                (1..=8).map(|line| original.trace(&Origin { file: "x".into(), line }).line);
            assert_eq!(traced.collect::<Vec<_>>(), [1, 2, 2, 3, 4, 4, 5, 6]);
        }
    }
}
