//! The way back from a running world to the files that its author writes.

use std::path::PathBuf;

use crate::{explanation::Phrase, findings::SourceChange, lua::Script};

/// A file that a world was built from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// As it was when the world was built.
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
