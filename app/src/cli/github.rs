//! Marking lines of a repository from a GitHub workflow.

use std::path::{Path, PathBuf};

use watchpost_core::files::{real_path, with_slashes};

use super::Console;

/// GitHub shows no more annotations than this of each level.
pub(super) const MOST_ANNOTATIONS: usize = 10;

/// A message that is shown beside a line.
pub(super) struct Annotation<'a> {
    pub level: &'a str,
    /// This is as [`from_repository`] gives it.
    pub file: &'a str,
    pub line: Option<u32>,
    pub title: &'a str,
    pub message: &'a str,
}

impl Annotation<'_> {
    pub(super) fn print(&self, console: &mut Console) {
        let data = |text: &str| {
            without_commands(text).replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
        };
        let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
        console.line(format_args!(
            "::{} file={}{},title={}::{}",
            self.level,
            property(self.file),
            self.line.map(|line| format!(",line={line}")).unwrap_or_default(),
            property(self.title),
            data(self.message)
        ));
    }
}

/// A runner takes `##[` for a command anywhere in a line.
pub(super) fn without_commands(text: &str) -> String {
    text.replace("##[", "## [")
}

/// A path from the root of its Git repository, or else from the current folder, with forward slashes.
pub(super) fn from_repository(path: &Path) -> String {
    let inside = |whole: PathBuf| {
        let repository = whole.ancestors().find(|folder| folder.join(".git").exists());
        let root = repository.map(Path::to_owned).or_else(|| real_path(".").ok());
        whole.strip_prefix(root?).ok().map(Path::to_owned)
    };
    let relative = real_path(path).ok().and_then(inside);
    with_slashes(relative.as_deref().unwrap_or(path))
}
