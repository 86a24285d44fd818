//! Which files a watcher is to follow.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use watchpost_core::hash::StateHash;

/// Some of the files in a folder. The folder is watched because editors replace a file to save it.
pub struct Watched {
    pub folder: PathBuf,
    /// The folders inside it count too.
    pub is_deep: bool,
    pub matters: Box<dyn Fn(&Path) -> bool + Send + Sync>,
}

impl Watched {
    pub fn file(path: &Path) -> Option<Self> {
        let path = path.canonicalize().ok()?;
        let name = path.file_name()?.to_owned();
        let matters = Box::new(move |changed: &Path| changed.ends_with(&name));
        Some(Self { folder: path.parent()?.to_owned(), is_deep: false, matters })
    }

    /// Names the folder as the user reached it from `opened`, so that a link on the way is followed
    /// when it is pointed elsewhere.
    pub fn reached_from(self, opened: &Path) -> Self {
        let inside = opened.join("world");
        let mut names = std::iter::once(inside.as_path()).chain(opened.ancestors());
        match names.find(|name| name.canonicalize().is_ok_and(|real| real == self.folder)) {
            Some(name) => Self { folder: name.to_owned(), ..self },
            None => self,
        }
    }

    /// A hash of the name and the bytes of each file that matters.
    pub(super) fn contents(&self) -> Vec<StateHash> {
        let depth = if self.is_deep { usize::MAX } else { 1 };
        let walk = WalkDir::new(&self.folder).max_depth(depth).follow_links(true);
        (walk.sort_by_file_name().into_iter().flatten())
            .filter(|entry| entry.file_type().is_file() && (self.matters)(entry.path()))
            .map(|entry| StateHash::of(&(entry.path(), std::fs::read(entry.path()).ok())))
            .collect()
    }
}
