//! Opening a world with the options that the commands take.

use std::path::{Path, PathBuf};

use watchpost_core::{game::Options, progress::Progress, wpsave::SavedHistory};
use watchpost_games::{open, with_game};

use super::{Error, World};

/// How to open a [`World`]. What is not given comes from the file, or else is the default.
///
/// ```
/// let world = watchpost_engine::OpenOptions::new().rules("v85").open("../sample-saves/tour")?;
/// assert_eq!(world.rules(), "v85");
/// # Ok::<(), watchpost_engine::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct OpenOptions {
    seed: Option<u64>,
    rules: Option<String>,
    scripts: Option<PathBuf>,
    finds_scripts: bool,
    skill: Option<u8>,
    level: Option<String>,
}

impl OpenOptions {
    /// Makes options with nothing given.
    pub fn new() -> Self {
        Self::default()
    }

    /// The seed of the dice.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Avanor's `v85`, `wiki` or `v137`, with any switches to flip, as in `v85,open-doors`; or
    /// Quake 2's `retail` or `page`.
    pub fn rules(self, rules: impl Into<String>) -> Self {
        Self { rules: Some(rules.into()), ..self }
    }

    /// The folder of Lua scripts that goes with a save, as `--world` gives it.
    pub fn scripts(self, folder: impl Into<PathBuf>) -> Self {
        Self { scripts: Some(folder.into()), ..self }
    }

    /// Looks for a `world/` that matches a save of the game's, beside it and in the current folder,
    /// as the commands do. [`World::notes`] says which was attached. Unless this is called, a save
    /// has only the scripts that [`Self::scripts`] names, wherever the program runs.
    pub fn find_scripts(self) -> Self {
        Self { finds_scripts: true, ..self }
    }

    /// Quake 2's skill level, from 0 to 3.
    pub fn skill(self, skill: u8) -> Self {
        Self { skill: Some(skill), ..self }
    }

    /// The level to open, of those in a Quake 2 `.pak` or `.pk3`.
    pub fn level(self, name: &str) -> Self {
        Self { level: Some(name.to_owned()), ..self }
    }

    /// Opens an Avanor save or `world/` folder, a Quake 2 level, or a Watchpost save.
    ///
    /// # Errors
    ///
    /// As for [`World::open`], and if the rules or the skill are not its game's.
    pub fn open(&self, path: impl AsRef<Path>) -> Result<World, Error> {
        if self.skill > Some(3) {
            return Err(Error::new("a skill is from 0 to 3"));
        }
        let options = Options {
            level: self.level.clone(),
            seed: self.seed,
            rules: self.rules.clone(),
            world: self.scripts.clone(),
            last_world: None,
            without_scripts: !self.finds_scripts,
            skill: self.skill,
        };
        let mut document =
            open(path.as_ref(), &options, &Progress::default()).map_err(Error::new)?;
        let notes = with_game!(&mut document, opened => {
            // The library has no use for these, and they may be large.
            (opened.original, opened.history) = (None, SavedHistory::default());
            opened.notes.drain(..).map(|note| note.to_string()).collect()
        });
        Ok(World { document, notes })
    }
}
