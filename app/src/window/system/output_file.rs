//! The one way in which the window writes a file.

use std::{
    fmt::Display,
    fs,
    path::{Path, PathBuf},
};

/// Enough of a file's metadata to tell that it has been written again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stamp {
    length: u64,
    modified: Option<std::time::SystemTime>,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self { length: metadata.len(), modified: metadata.modified().ok() })
    }
}

/// Permission to write to a path. It covers the file that was there when it was given, and no other.
#[derive(Clone, Debug)]
pub(crate) struct OutputFile {
    path: PathBuf,
    replaces: Option<Stamp>,
}

impl OutputFile {
    /// Takes a path that the user has just confirmed or opened, or one in the program's own folder.
    pub(crate) fn approved(path: PathBuf) -> Self {
        Self { replaces: Stamp::of(&path), path }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Returns false if something else has written a file there since.
    pub(crate) fn is_still_approved(&self) -> bool {
        Stamp::of(&self.path).is_none_or(|stamp| Some(stamp) == self.replaces)
    }

    /// `write` must replace the file atomically. Returns the permission to replace what it wrote.
    pub(crate) fn write<E: Display>(
        self,
        write: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<Self, String> {
        let failure =
            |cause: &dyn Display| format!("Cannot write {}: {cause:#}.", self.path.display());
        if !self.is_still_approved() {
            return Err(failure(&"something else has just written it, so it was left as it is"));
        }
        write(&self.path).map_err(|error| failure(&error))?;
        Ok(Self::approved(self.path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_appeared_after_the_approval_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        let output = OutputFile::approved(path.clone());
        fs::write(&path, "theirs").unwrap();
        let refusal = output.write(|path| fs::write(path, "ours")).unwrap_err();
        assert!(refusal.contains("left as it is"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");
    }
}
