//! What would be lost by writing over a file, judged by what it holds and not by its name.

use std::{fmt, fs, io, path::Path};

use watchpost_avanor::{AvanorSimulation, save};
use watchpost_core::wpsave::{self, Loaded, SaveFile, Storable};
use watchpost_quake::level;

use crate::open::{self, Problem, scripts};

/// Something that cannot be made again from Watchpost's output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precious {
    GameSave,
    Level,
    Script,
    /// A Watchpost save with a past. One that cannot be read counts too, as it may have one.
    History,
}

impl fmt::Display for Precious {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::GameSave => "a save of the game's",
            Self::Level => "a Quake 2 level",
            Self::Script => "a Lua script",
            Self::History => "a Watchpost save with its history",
        })
    }
}

/// Links are followed. `None` for what is missing, is not a plain file, or is anything else.
pub fn holds(path: &Path) -> io::Result<Option<Precious>> {
    if !fs::metadata(path).is_ok_and(|metadata| metadata.is_file()) {
        return Ok(None);
    }
    let file = match open::read_file(path) {
        Ok(file) => file,
        Err(Problem::Empty) => return Ok(None),
        Err(Problem::Unreadable(error)) => return Err(error),
        Err(problem) => return Err(io::Error::other(problem.to_string())),
    };
    Ok(if wpsave::is_save(&file) {
        (has_history(&file) != Ok(false)).then_some(Precious::History)
    } else if level::recognises(&file) || level::has_level_extension(path) {
        Some(Precious::Level)
    } else if save::is_save(&file) {
        Some(Precious::GameSave)
    } else {
        scripts::is_script(&fs::canonicalize(path)?, &file).then_some(Precious::Script)
    })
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
