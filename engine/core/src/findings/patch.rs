//! A change to one of the content's files, which leaves every other byte as it was.

use std::{fs, io, ops::Range, path::PathBuf, sync::Arc};

use similar::{Algorithm, DiffTag, capture_diff_slices, group_diff_ops};

use crate::files::write_atomically;

const CONTEXT_LINES: usize = 3;

/// A file as it was read.
#[derive(Debug, PartialEq, Eq)]
pub struct FileAsRead {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// Text to take the place of a range of bytes, which may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Splice {
    pub range: Range<usize>,
    pub text: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
pub enum PatchError {
    #[error("{} has changed since it was read, so it was left alone", .0.display())]
    Changed(PathBuf),
    #[error("cannot patch {}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    file: Arc<FileAsRead>,
    /// In order, and apart.
    splices: Vec<Splice>,
}

impl Patch {
    /// `None` if the splices overlap, or lie outside the file.
    pub fn new(file: Arc<FileAsRead>, mut splices: Vec<Splice>) -> Option<Self> {
        splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
        let are_apart = splices.windows(2).all(|pair| pair[0].range.end <= pair[1].range.start);
        let are_inside =
            splices.iter().all(|splice| file.bytes.get(splice.range.clone()).is_some());
        (are_apart && are_inside).then_some(Self { file, splices })
    }

    /// As few patches as will hold these. One that clashes with an earlier one is left out.
    /// Also says, for each, whether it was taken in.
    pub fn combined<'a>(patches: impl IntoIterator<Item = &'a Self>) -> (Vec<Self>, Vec<bool>) {
        let mut files: Vec<Self> = Vec::new();
        let mut take_in = |patch: &Self| {
            let Some(whole) = files.iter_mut().find(|whole| whole.file.path == patch.file.path)
            else {
                files.push(patch.clone());
                return true;
            };
            let added = patch.splices.iter().filter(|splice| !whole.splices.contains(splice));
            let splices = whole.splices.iter().chain(added).cloned().collect();
            Self::new(Arc::clone(&whole.file), splices).map(|both| *whole = both).is_some()
        };
        let taken = patches.into_iter().map(&mut take_in).collect();
        (files, taken)
    }

    pub fn file(&self) -> &FileAsRead {
        &self.file
    }

    pub fn patched(&self) -> Vec<u8> {
        let mut bytes = self.file.bytes.clone();
        for splice in self.splices.iter().rev() {
            bytes.splice(splice.range.clone(), splice.text.iter().copied());
        }
        bytes
    }

    /// A unified diff for `patch -p0`, in the file's own encoding and line ends.
    pub fn unified(&self) -> Vec<u8> {
        let patched = self.patched();
        let [old, new] = [&self.file.bytes, &patched]
            .map(|bytes| bytes.split_inclusive(|byte| *byte == b'\n').collect::<Vec<_>>());
        let mut diff = format!("--- {0}\n+++ {0}\n", self.file.path.display()).into_bytes();
        for hunk in group_diff_ops(capture_diff_slices(Algorithm::Myers, &old, &new), CONTEXT_LINES)
        {
            diff.extend(format!("{}\n", similar::udiff::UnifiedHunkHeader::new(&hunk)).bytes());
            for (tag, before, after) in hunk.iter().map(similar::DiffOp::as_tag_tuple) {
                let (mark, added) =
                    if tag == DiffTag::Equal { (b' ', 0..0) } else { (b'-', after) };
                let removed = old[before].iter().map(|line| (mark, line));
                for (mark, line) in removed.chain(new[added].iter().map(|line| (b'+', line))) {
                    diff.push(mark);
                    diff.extend(*line);
                    if !line.ends_with(b"\n") {
                        diff.extend(b"\n\\ No newline at end of file\n");
                    }
                }
            }
        }
        diff
    }

    pub fn apply(&self) -> Result<(), PatchError> {
        self.replace(&self.file.bytes, &self.patched())
    }

    pub fn undo(&self) -> Result<(), PatchError> {
        self.replace(&self.patched(), &self.file.bytes)
    }

    fn replace(&self, expected: &[u8], contents: &[u8]) -> Result<(), PatchError> {
        let path = &self.file.path;
        let failed = |error| PatchError::Io(path.clone(), error);
        if !path.is_file() || fs::read(path).map_err(failed)? != expected {
            return Err(PatchError::Changed(path.clone()));
        }
        write_atomically(path, contents).map_err(failed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_keeps_other_bytes_and_never_overwrites_a_changed_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.map");
        let bytes = b"caf\xE9\r\nold\r\nend".to_vec();
        fs::write(&path, &bytes).unwrap();
        let file = Arc::new(FileAsRead { path: path.clone(), bytes: bytes.clone() });
        let replacing = |text: &[u8]| {
            Patch::new(Arc::clone(&file), vec![Splice { range: 6..9, text: text.to_vec() }])
                .unwrap()
        };
        let new = replacing(b"new");
        assert!(new.unified().ends_with(
            b"@@ -1,3 +1,3 @@\n caf\xE9\r\n-old\r\n+new\r\n end\n\\ No newline at end of file\n"
        ));
        assert_eq!(
            Patch::combined([&new, &new, &replacing(b"other")]),
            (vec![new.clone()], vec![true, true, false])
        );

        new.apply().unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"caf\xE9\r\nnew\r\nend");
        assert!(matches!(new.apply(), Err(PatchError::Changed(_))));
        new.undo().unwrap();
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}
