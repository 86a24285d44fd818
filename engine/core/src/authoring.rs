//! The way back from a running world to the files that its author writes.

use std::path::{Path, PathBuf};

use crate::{explanation::Phrase, files::real_path, findings::SourceChange, lua::Script};

/// A file that a world was built from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// The text is as it was when the world was built.
    pub text: Script,
    /// Where it was read, if that is known.
    pub path: Option<PathBuf>,
}

/// What to write in the game's scripts to make some edits last.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EditScript {
    /// Which of the game's languages it is in.
    pub dialect: &'static str,
    pub changes: Vec<SourceChange>,
    /// What no script can do, and where one does not do quite the same.
    pub caveats: Vec<Phrase>,
}

impl EditScript {
    /// All of it, with comments that say where each part goes.
    pub fn text(&self) -> String {
        let comment =
            |text: &Phrase| format!("-- {}\n", text.to_string().replace(['\n', '\r'], " "));
        let changes = self
            .changes
            .iter()
            .map(|change| format!("{}{}\n", comment(&change.heading()), change.text));
        changes.chain(self.caveats.iter().map(comment)).collect()
    }
}

/// Some of the files in a folder. The folder is watched because editors replace a file to save it.
pub struct Watched {
    pub folder: PathBuf,
    /// The folders inside it count too.
    pub is_deep: bool,
    pub matters: Box<dyn Fn(&Path) -> bool + Send + Sync>,
}

impl Watched {
    pub fn file(path: &Path) -> Option<Self> {
        let path = real_path(path).ok()?;
        let name = path.file_name()?.to_owned();
        let matters = Box::new(move |changed: &Path| changed.ends_with(&name));
        Some(Self { folder: path.parent()?.to_owned(), is_deep: false, matters })
    }

    /// Names the folder as the user reached it from `opened`, so that a link on the way is followed
    /// when it is pointed elsewhere.
    pub fn reached_from(self, opened: &Path) -> Self {
        let inside = opened.join("world");
        let mut names = std::iter::once(inside.as_path()).chain(opened.ancestors());
        match names.find(|name| real_path(name).is_ok_and(|real| real == self.folder)) {
            Some(name) => Self { folder: name.to_owned(), ..self },
            None => self,
        }
    }
}
