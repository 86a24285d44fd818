//! Telling files apart, and writing one so that a failure leaves the old one as it was.

use std::{
    fs::{self, File},
    io::{self, Write as _},
    path::{MAIN_SEPARATOR, Path, PathBuf},
};

use tempfile::NamedTempFile;

/// How the name of a file that is still being written begins and ends.
const PART_PREFIX: &str = ".watchpost-";
const PART_SUFFIX: &str = ".part";
const MOST_LINKS: usize = 40;

/// Writes through a temporary file beside `path`, then renames. A symbolic link is followed.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let Some(path) = file_to_replace(path)? else { return fs::write(path, contents) };
    let mut part = begin_part(&path)?;
    part.write_all(contents)?;
    if let Ok(old) = fs::metadata(&path) {
        part.as_file().set_permissions(old.permissions())?;
    }
    part.as_file().sync_all()?;
    part.persist(path)?;
    Ok(())
}

/// Fails as [`write_atomically`] would, but leaves `path` as it is. It is for use before long work.
pub fn check_writable(path: &Path) -> io::Result<()> {
    file_to_replace(path)?.map_or(Ok(()), |path| begin_part(&path).map(drop))
}

/// Where any links lead, even if nothing is there yet. `None` for a pipe or a device, which must
/// be written to and not replaced.
fn file_to_replace(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => {
            Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder"))
        }
        Ok(old) if !old.is_file() => Ok(None),
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"))
        }
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => {
            let target =
                |link: &PathBuf| Some(link.with_file_name("").join(link.read_link().ok()?));
            Ok(std::iter::successors(Some(path.to_owned()), target).take(MOST_LINKS).last())
        }
    }
}

/// A hidden file beside `path`. It is locked for as long as its writer lives.
fn begin_part(path: &Path) -> io::Result<NamedTempFile> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        let problem = format!("there is no folder {}", folder.display());
        return Err(io::Error::new(io::ErrorKind::NotFound, problem));
    }
    remove_abandoned_parts(folder);
    tempfile::Builder::new().prefix(PART_PREFIX).suffix(PART_SUFFIX).make_in(folder, |part| {
        // Made by `create_new`, so that it gets the usual permissions and not a temporary file's.
        let file = File::create_new(part)?;
        // Another writer may have removed it before the lock. This error asks for a new name.
        if file.lock().is_ok() && !part.exists() {
            return Err(io::ErrorKind::AlreadyExists.into());
        }
        Ok(file)
    })
}

/// Clears away what writers that were killed have left. Failing to is no reason not to write.
fn remove_abandoned_parts(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name();
        if name
            .to_str()
            .is_some_and(|name| name.starts_with(PART_PREFIX) && name.ends_with(PART_SUFFIX))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// Whether both paths lead to one plain file that exists, by any symbolic or hard link.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    // Comparing opens both, and opening a pipe could wait for ever.
    first.is_file() && second.is_file() && same_file::is_same_file(first, second).unwrap_or(false)
}

/// Whether writing to both paths would write one file twice, even if it does not exist yet.
pub fn is_same_destination(first: &Path, second: &Path) -> bool {
    let resolved = |path: &Path| {
        let path = std::path::absolute(file_to_replace(path).ok()??).ok()?;
        let mut name = path.file_name()?.to_owned();
        // The usual file systems of these two take no notice of letter case.
        if cfg!(any(windows, target_os = "macos")) {
            name.make_ascii_lowercase();
        }
        Some(real_path(path.parent()?).ok()?.join(name))
    };
    is_same_file(first, second)
        || resolved(first).is_some_and(|first| Some(first) == resolved(second))
}

/// The whole path with every link followed. On Windows it is in the form that users write.
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    dunce::canonicalize(path)
}

/// A path with `/` between its steps, so that it reads the same on every system.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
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
    fn a_part_is_cleared_away_once_its_writer_is_gone_and_not_before() {
        let folder = tempfile::tempdir().unwrap();
        let [interrupted, other] = ["a", "b"].map(|name| folder.path().join(name));
        let (writer, part) = begin_part(&interrupted).unwrap().keep().unwrap();
        write_atomically(&other, b"new").unwrap();
        assert!(part.exists());
        drop(writer);
        write_atomically(&other, b"new").unwrap();
        assert!(!part.exists());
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
