//! Telling files apart, and writing one so that a failure leaves the old one as it was.

use std::{
    fs,
    io::{self, Write as _},
    path::Path,
};

/// Writes through a temporary file beside `path`, then renames. A symbolic link is followed.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device must be written to, not replaced; a folder gives its own error.
        return fs::write(path, contents);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Made by `create_new`, so that it gets the usual permissions and not a temporary file's.
    let mut file = tempfile::Builder::new()
        .prefix(".watchpost")
        .make_in(folder.unwrap_or(Path::new(".")), |path| fs::File::create_new(path))?;
    file.write_all(contents)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Whether both paths lead to one file that exists.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    fs::canonicalize(first).is_ok_and(|first| fs::canonicalize(second).is_ok_and(|it| it == first))
}

/// Whether the name ends in one of these, in upper or lower case.
pub fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension()
        .is_some_and(|found| known.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn replaces_a_file_and_leaves_nothing_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("été.svg");
        write_atomically(&path, b"old").unwrap();
        write_atomically(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_read_only_file_is_kept() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut permissions = fs::metadata(&file).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&file, permissions).unwrap();
        assert!(write_atomically(file.path(), b"new").is_err());
        assert_eq!(fs::read(&file).unwrap(), b"");
    }
}
