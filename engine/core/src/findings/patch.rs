//! A change to one of the content's files, which leaves every other byte as it was.

use std::{env, fs, io, ops::Range, path::PathBuf, sync::Arc};

use similar::{Algorithm, DiffTag, capture_diff_slices, group_diff_ops};

use crate::{
    files::write_atomically,
    lua::{Script, has_lua_extension},
    name::Name,
};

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
    pub(super) file: Arc<FileAsRead>,
    /// What the content calls the file, if that is not its path.
    pub(super) name: Option<Name>,
    /// In order, and apart.
    pub(super) splices: Vec<Splice>,
}

impl Patch {
    /// `None` if the splices overlap, or lie outside the file.
    pub fn new(file: Arc<FileAsRead>, mut splices: Vec<Splice>) -> Option<Self> {
        splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
        let are_apart = splices.windows(2).all(|pair| pair[0].range.end <= pair[1].range.start);
        let are_inside =
            splices.iter().all(|splice| file.bytes.get(splice.range.clone()).is_some());
        (are_apart && are_inside).then_some(Self { file, name: None, splices })
    }

    /// Adds all of `more` to `files`, which has one patch for each file, or none if any clashes.
    pub fn combine(files: &mut Vec<Self>, more: &[Self]) -> bool {
        let position = |patch: &Self| files.iter().position(|old| old.file.path == patch.file.path);
        let joined = more.iter().map(|patch| match position(patch) {
            Some(index) => Some((Some(index), files[index].with(patch)?)),
            None => Some((None, patch.clone())),
        });
        let Some(joined) = joined.collect::<Option<Vec<_>>>() else { return false };
        for (index, patch) in joined {
            match index {
                Some(index) => files[index] = patch,
                None => files.push(patch),
            }
        }
        true
    }

    fn with(&self, other: &Self) -> Option<Self> {
        let added = other.splices.iter().filter(|splice| !self.splices.contains(splice));
        let splices = self.splices.iter().chain(added).cloned().collect();
        let both = Self { name: self.name.clone(), ..Self::new(Arc::clone(&self.file), splices)? };
        // Two patches of a script may each be sound, and yet not parse together.
        let is_broken =
            has_lua_extension(&self.file.path) && Script::new(both.patched()).syntax().is_err();
        (!is_broken).then_some(both)
    }

    /// Its path from the current folder if it lies there, since `patch` refuses an absolute one.
    pub fn label(&self) -> String {
        let path = &self.file.path;
        let here = env::current_dir().and_then(|folder| folder.canonicalize()).unwrap_or_default();
        match (path.strip_prefix(here), &self.name) {
            (Ok(relative), _) => relative.display().to_string(),
            (Err(_), Some(name)) => name.to_string(),
            (Err(_), None) => path.display().to_string(),
        }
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
        let mut diff = format!("--- {0}\n+++ {0}\n", self.label()).into_bytes();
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

    /// Writes all of the files, or none.
    pub fn apply(files: &[Self]) -> Result<(), PatchError> {
        replace_all(files.iter().map(|patch| (patch, patch.file.bytes.clone(), patch.patched())))
    }

    pub fn undo(files: &[Self]) -> Result<(), PatchError> {
        replace_all(files.iter().map(|patch| (patch, patch.patched(), patch.file.bytes.clone())))
    }
}

/// Each change has what its file should hold now, and what it is to hold.
fn replace_all<'a>(
    changes: impl Iterator<Item = (&'a Patch, Vec<u8>, Vec<u8>)>,
) -> Result<(), PatchError> {
    let changes: Vec<_> = changes.map(|(patch, old, new)| (&patch.file.path, old, new)).collect();
    for (path, expected, _) in &changes {
        let failed = |error| PatchError::Io((*path).clone(), error);
        if !path.is_file() || fs::read(path).map_err(failed)? != *expected {
            return Err(PatchError::Changed((*path).clone()));
        }
    }
    for (done, (path, _, contents)) in changes.iter().enumerate() {
        if let Err(error) = write_atomically(path, contents) {
            for (path, old, _) in &changes[..done] {
                write_atomically(path, old)
                    .map_err(|error| PatchError::Io((*path).clone(), error))?;
            }
            return Err(PatchError::Io((*path).clone(), error));
        }
    }
    Ok(())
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
        let mut files = Vec::new();
        let taken = [&new, &new, &replacing(b"other")]
            .map(|patch| Patch::combine(&mut files, std::slice::from_ref(patch)));
        assert_eq!((taken, &files), ([true, true, false], &vec![new]));

        Patch::apply(&files).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"caf\xE9\r\nnew\r\nend");
        assert!(matches!(Patch::apply(&files), Err(PatchError::Changed(_))));
        Patch::undo(&files).unwrap();
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }

    #[test]
    fn patches_of_a_script_are_not_combined_into_one_that_does_not_parse() {
        let file = Arc::new(FileAsRead { path: "a.lua".into(), bytes: b"a() b()".into() });
        let inserting = |at, text: &str| {
            Patch::new(Arc::clone(&file), vec![Splice { range: at..at, text: text.into() }])
        };
        let mut files = Vec::new();
        let taken = [inserting(4, "return "), inserting(7, " c()"), inserting(0, "d() ")]
            .map(|patch| Patch::combine(&mut files, patch.as_slice()));
        assert_eq!(taken, [true, false, true]);
    }

    #[test]
    fn if_one_file_has_changed_none_is_written() {
        let folder = tempfile::tempdir().unwrap();
        let files = [("a", "old"), ("b", "edited")].map(|(name, on_disk)| {
            let path = folder.path().join(name);
            fs::write(&path, on_disk).unwrap();
            Patch::between(Arc::new(FileAsRead { path, bytes: b"old".into() }), name.into(), b"new")
        });
        assert!(Patch::apply(&files).unwrap_err().to_string().contains("b has changed"));
        assert_eq!(fs::read(folder.path().join("a")).unwrap(), b"old");
    }
}
