//! A change to one of the content's files, which leaves every other byte as it was.

use std::{
    fs::{self, File},
    io::{self, Seek as _, Write as _},
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::patched_lines::changed_lines;
use crate::{
    lua::{Script, has_lua_extension},
    name::Name,
};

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

/// Why a patch was not written.
#[derive(Debug, thiserror::Error)]
pub enum PatchError {
    #[error("{} has changed since it was read, so it was left alone", .0.display())]
    Changed(PathBuf),
    #[error("{} was not read from disk, so it cannot be patched", .0.display())]
    NotOnDisk(PathBuf),
    #[error("cannot patch {}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
}

/// A change to one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patch {
    pub(super) file: Arc<FileAsRead>,
    /// What the content calls the file, if that is not its path.
    pub(super) name: Option<Name>,
    /// These are in order, and do not overlap.
    pub(super) splices: Vec<Splice>,
    pub(super) is_on_disk: bool,
}

impl Patch {
    /// `None` if the splices overlap, or lie outside the file.
    pub fn new(file: Arc<FileAsRead>, mut splices: Vec<Splice>) -> Option<Self> {
        splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
        let are_apart = splices.windows(2).all(|pair| pair[0].range.end <= pair[1].range.start);
        let are_inside =
            splices.iter().all(|splice| file.bytes.get(splice.range.clone()).is_some());
        (are_apart && are_inside).then_some(Self { file, name: None, splices, is_on_disk: true })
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
        let both =
            Self { splices: Self::new(Arc::clone(&self.file), splices)?.splices, ..self.clone() };
        // Two patches of a script may each be sound, and yet not parse together.
        let is_broken =
            has_lua_extension(&self.file.path) && Script::new(both.patched()).syntax().is_err();
        (!is_broken).then_some(both)
    }

    /// Adds patches of the files as `files` leaves them, so that each file still has one patch.
    pub fn follow(files: &mut Vec<Self>, later: &[Self]) {
        for patch in later {
            match files.iter_mut().find(|old| old.file.path == patch.file.path) {
                Some(old) => old.splices = changed_lines(&old.file.bytes, &patch.patched()),
                None => files.push(patch.clone()),
            }
        }
        files.retain(|patch| !patch.splices.is_empty());
    }

    /// Marks it as a patch of a text that was not read from its path, such as a script in a save.
    pub fn of_a_copy(self) -> Self {
        Self { is_on_disk: false, ..self }
    }

    /// Only a file that was read from disk is ever written.
    pub fn is_on_disk(&self) -> bool {
        self.is_on_disk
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

    /// Writes all of the files, or none. `announce` is told of each just before it is written.
    pub fn apply(files: &[Self], announce: impl FnMut(&Self)) -> Result<(), PatchError> {
        replace_all(files, |patch| [patch.file.bytes.clone(), patch.patched()], announce)
    }

    pub fn undo(files: &[Self]) -> Result<(), PatchError> {
        replace_all(files, |patch| [patch.patched(), patch.file.bytes.clone()], |_| {})
    }
}

/// `contents` gives what a file should hold now, and what it is to hold.
fn replace_all(
    files: &[Patch],
    contents: impl Fn(&Patch) -> [Vec<u8>; 2],
    mut announce: impl FnMut(&Patch),
) -> Result<(), PatchError> {
    let failed = |patch: &Patch, error| PatchError::Io(patch.file.path.clone(), error);
    // Every file is checked and opened before the first is changed.
    let mut opened = Vec::new();
    for patch in files {
        let (path, [old, new]) = (&patch.file.path, contents(patch));
        if !patch.is_on_disk {
            return Err(PatchError::NotOnDisk(path.clone()));
        }
        if !path.is_file() || fs::read(path).map_err(|error| failed(patch, error))? != old {
            return Err(PatchError::Changed(path.clone()));
        }
        opened.push((patch, open_to_write(path).map_err(|error| failed(patch, error))?, old, new));
    }
    for (index, (patch, file, _, new)) in opened.iter().enumerate() {
        announce(patch);
        if let Err(error) = overwrite(file, new) {
            for (patch, file, old, _) in &opened[..=index] {
                overwrite(file, old).map_err(|error| failed(patch, error))?;
            }
            return Err(failed(patch, error));
        }
    }
    Ok(())
}

fn open_to_write(path: &Path) -> io::Result<File> {
    // The superuser could open such a file anyway.
    if fs::metadata(path)?.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    File::options().write(true).open(path)
}

/// Writes in place, since a new file would lose the old one's hard links and its owner. The file is
/// never emptied first, so a full disk still has room to put the old contents back.
fn overwrite(mut file: &File, contents: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(contents)?;
    file.set_len(contents.len() as u64)?;
    file.sync_all()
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

        Patch::apply(&files, |_| {}).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"caf\xE9\r\nnew\r\nend");
        assert!(matches!(Patch::apply(&files, |_| {}), Err(PatchError::Changed(_))));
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

    fn patch_of(path: &Path, new: &str) -> Patch {
        let file = FileAsRead { path: path.to_owned(), bytes: fs::read(path).unwrap() };
        Patch::between(Arc::new(file), "a".into(), new.as_bytes())
    }

    #[cfg(unix)]
    #[test]
    fn a_patched_file_is_the_same_file_with_its_links_and_its_mode() {
        use std::os::unix::fs::{MetadataExt as _, PermissionsExt as _};
        let folder = tempfile::tempdir().unwrap();
        let [path, link] = ["a", "link"].map(|name| folder.path().join(name));
        fs::write(&path, "a long line").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        fs::hard_link(&path, &link).unwrap();
        let identity = || fs::metadata(&path).map(|it| (it.ino(), it.uid(), it.mode())).unwrap();
        let before = identity();
        Patch::apply(&[patch_of(&path, "short")], |_| {}).unwrap();
        assert_eq!((fs::read(&link).unwrap(), identity()), (b"short".to_vec(), before));
    }

    #[test]
    fn a_copy_or_a_read_only_file_stops_all_writing() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second] = ["a", "b"].map(|name| folder.path().join(name));
        for path in [&first, &second] {
            fs::write(path, "old").unwrap();
        }
        let [one, other] = [&first, &second].map(|path| patch_of(path, "new"));
        let outcome = Patch::apply(&[one.clone(), other.clone().of_a_copy()], |_| {});
        assert!(matches!(outcome, Err(PatchError::NotOnDisk(_))));

        let mut permissions = fs::metadata(&second).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&second, permissions).unwrap();
        assert!(matches!(Patch::apply(&[one, other], |_| {}), Err(PatchError::Io(..))));
        assert_eq!([first, second].map(|path| fs::read(path).unwrap()), [b"old"; 2]);
    }

    #[test]
    fn patches_that_follow_each_other_become_one_against_the_first_text() {
        let patch = |old: &str, new: &str| {
            let file = FileAsRead { path: "a".into(), bytes: old.into() };
            Patch::between(Arc::new(file), "a".into(), new.as_bytes())
        };
        let mut files = vec![patch("a\nb\n", "A\nb\n")];
        Patch::follow(&mut files, &[patch("A\nb\n", "AA\nb\nc\n")]);
        assert_eq!(files, [patch("a\nb\n", "AA\nb\nc\n")]);
        Patch::follow(&mut files, &[patch("AA\nb\nc\n", "a\nb\n")]);
        assert_eq!(files, []);
    }

    #[test]
    fn if_one_file_has_changed_none_is_written() {
        let folder = tempfile::tempdir().unwrap();
        let files = [("a", "old"), ("b", "edited")].map(|(name, on_disk)| {
            let path = folder.path().join(name);
            fs::write(&path, on_disk).unwrap();
            Patch::between(Arc::new(FileAsRead { path, bytes: b"old".into() }), name.into(), b"new")
        });
        assert!(Patch::apply(&files, |_| {}).unwrap_err().to_string().contains("b has changed"));
        assert_eq!(fs::read(folder.path().join("a")).unwrap(), b"old");
    }
}
