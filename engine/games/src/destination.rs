//! What would be lost by writing over a file, judged by what it holds and not by its name.
//!
//! The commands and the window share one rule. Unless the user insists, an output replaces only an
//! empty file, or one of its own kind that holds no work.

use std::{fmt, io, path::Path};

use watchpost_core::{
    files::real_path,
    findings::Baseline,
    game::{Game as _, Problem, read_file},
    lua::has_lua_extension,
    name::decode_text,
    wpsave::{self, Loaded, SaveFile, Storable as _, WpsaveError},
};

use crate::{for_each_game, open::claim};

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
    /// Coverage, in lcov's format.
    Coverage,
    /// A picture or JSON, which has no mark to tell it from the user's own.
    Unmarked,
}

/// What a file holds, which an output would destroy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    GameSave,
    /// An author's work, with the words for its kind.
    Authored(&'static str),
    /// A Watchpost save with a past. One that cannot be read counts too, as it may have one.
    History,
    /// Anything else that is not of the output's own kind.
    Other,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::GameSave => "a save of the game's",
            Self::Authored(kind) => kind,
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
    let target = real_path(path)?;
    let of_a_game = |file: &[u8]| {
        let (_, claim) = claim(&target, file).or_else(|| claim(path, file))?;
        Some(claim.authored_as.map_or(Loss::GameSave, Loss::Authored))
    };
    let file = match read_file(path) {
        Ok(file) => file,
        // A world may load a script that is still empty.
        Err(Problem::Empty) => return Ok(of_a_game(&[]).filter(|_| has_lua_extension(&target))),
        Err(Problem::Unreadable(error)) => return Err(error),
        Err(problem) => return Err(io::Error::other(problem.to_string())),
    };
    Ok(if wpsave::is_save(&file) && has_history(&file) != Ok(false) {
        Some(Loss::History)
    } else if kind.recognises(&file) {
        None
    } else if wpsave::is_save(&file) {
        Some(Loss::Other)
    } else {
        of_a_game(&file).or(Some(Loss::Other))
    })
}

impl OutputKind {
    /// The kind of save that the name `out` asks for.
    pub fn of_save(out: &Path) -> Self {
        let is_for_a_game = for_each_game!(G => G::exports_to(out)).contains(&true);
        if is_for_a_game { Self::GameSave } else { Self::WatchpostSave }
    }

    /// Whether `file` is an earlier output of this kind.
    fn recognises(&self, file: &[u8]) -> bool {
        match self {
            Self::WatchpostSave => wpsave::is_save(file),
            Self::Baseline => Baseline::is_one(&decode_text(file)),
            Self::Table(columns) => {
                decode_text(file).lines().next() == Some(columns.join(",").as_str())
            }
            Self::Coverage => {
                file.starts_with(b"TN:") && file.trim_ascii_end().ends_with(b"end_of_record")
            }
            Self::GameSave | Self::Unmarked => false,
        }
    }
}

fn has_history(file: &[u8]) -> Loaded<bool> {
    let file = SaveFile::read(file)?;
    let histories = for_each_game!(G => {
        (file.game == G::GAME).then(|| file.load::<G>().map(|(_, history)| history))
    });
    let history =
        histories.into_iter().flatten().next().ok_or_else(WpsaveError::unknown_game)??;
    Ok(!history.is_empty())
}
