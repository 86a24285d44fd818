//! What would be lost by writing over a file, judged by what it holds and not by its name.
//!
//! The commands and the window share one rule. Unless the user insists, an output replaces only an
//! empty file, or one of its own kind that holds no work.

use std::{fmt, fs, io, path::Path};

use watchpost_avanor::{AvanorSimulation, save};
use watchpost_core::{
    findings::Baseline,
    lua::has_lua_extension,
    name::decode_text,
    wpsave::{self, Loaded, SaveFile, Storable},
};
use watchpost_quake::level;

use crate::open::{self, Problem, scripts};

/// What is about to be written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OutputKind {
    WatchpostSave,
    /// Any save of the game's may hold hours of play, so none is replaced unasked.
    GameSave,
    /// A rewritten baseline keeps the comments of the old one, so nothing in that is lost.
    Baseline,
    /// CSV with these columns.
    Table(Vec<&'static str>),
    /// A picture or JSON, which has no mark to tell it from the user's own.
    Unmarked,
}

/// What a file holds, which an output would destroy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    GameSave,
    Level,
    Script,
    /// A Watchpost save with a past. One that cannot be read counts too, as it may have one.
    History,
    /// Anything else that is not of the output's own kind.
    Other,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::GameSave => "a save of the game's",
            Self::Level => "a Quake 2 level",
            Self::Script => "a Lua script",
            Self::History => "a Watchpost save with its history",
            Self::Other => "something other than an earlier output of this kind",
        })
    }
}

/// What writing `kind` to `path` would destroy, if anything. Links are followed, and a pipe or a
/// device loses nothing.
pub fn loss(path: &Path, kind: &OutputKind) -> io::Result<Option<Loss>> {
    if !path.is_file() {
        return Ok(None);
    }
    let target = fs::canonicalize(path)?;
    let file = match open::read_file(path) {
        Ok(file) => file,
        // A world may load a script that is still empty.
        Err(Problem::Empty) => return Ok(has_lua_extension(&target).then_some(Loss::Script)),
        Err(Problem::Unreadable(error)) => return Err(error),
        Err(problem) => return Err(io::Error::other(problem.to_string())),
    };
    Ok(if wpsave::is_save(&file) && has_history(&file) != Ok(false) {
        Some(Loss::History)
    } else if kind.recognises(&file) {
        None
    } else if wpsave::is_save(&file) {
        Some(Loss::Other)
    } else if level::recognises(&file) || level::has_level_extension(path) {
        Some(Loss::Level)
    } else if save::is_save(&file) {
        Some(Loss::GameSave)
    } else if scripts::is_script(&target, &file) {
        Some(Loss::Script)
    } else {
        Some(Loss::Other)
    })
}

impl OutputKind {
    /// Whether `file` is an earlier output of this kind.
    fn recognises(&self, file: &[u8]) -> bool {
        match self {
            Self::WatchpostSave => wpsave::is_save(file),
            Self::Baseline => Baseline::is_one(&decode_text(file)),
            Self::Table(columns) => {
                decode_text(file).lines().next() == Some(columns.join(",").as_str())
            }
            Self::GameSave | Self::Unmarked => false,
        }
    }
}

fn has_history(file: &[u8]) -> Loaded<bool> {
    let file = SaveFile::read(file)?;
    let history = if file.game == AvanorSimulation::GAME {
        file.load::<AvanorSimulation>()?.1
    } else {
        file.load::<watchpost_quake::sim::World>()?.1
    };
    Ok(!history.is_empty())
}
