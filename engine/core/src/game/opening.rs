//! What opening a file takes and gives, in any game.

use std::{
    error::Error,
    ffi::OsStr,
    fs::File,
    io::{self, Read as _},
    path::{Path, PathBuf},
    str::FromStr,
    sync::Arc,
};

use super::Game;
use crate::{
    explanation::Phrase,
    lua::ScriptError,
    name::Origin,
    progress::Cancelled,
    say,
    wpsave::{SavedHistory, WpsaveError},
};

pub const DEFAULT_SEED: u64 = 1;
pub const MAX_FILE_BYTES: usize = 1 << 30;

/// How to open a file. What is left as `None` comes from the file, or else is the default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub seed: Option<u64>,
    /// A rule set as the user wrote it, which the file's game reads.
    pub rules: Option<String>,
    /// The scripts that go with a save. If it is not given, a `world/` that matches a save of the
    /// game's is looked for beside it, in the current folder, and at `last_world`.
    pub world: Option<PathBuf>,
    /// The world folder that was last used in the window.
    pub last_world: Option<PathBuf>,
    /// No `world/` is looked for.
    pub without_scripts: bool,
    /// The level of difficulty, in a game that has them.
    pub skill: Option<u8>,
    /// The level to open, of those in an archive.
    pub level: Option<String>,
}

impl Options {
    /// The rules that were asked for. They have passed [`Game::check_rules`] before a game sees them.
    pub fn rules<Rules: FromStr>(&self) -> Option<Rules> {
        self.rules.as_ref()?.parse().ok()
    }
}

/// How sure a game is that something is its own. The surest game gets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Confidence {
    /// Nothing inside says so, but the game can explain what is wrong with it.
    Guess,
    Likely,
    Sure,
}

/// A game's word that a file is its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub confidence: Confidence,
    /// What an author made it as, such as `a Lua script`. It is `None` for a save of the game's.
    pub authored_as: Option<&'static str>,
}

/// What a game could open in a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    pub confidence: Confidence,
    pub inputs: Vec<PathBuf>,
}

/// A world that has been opened, with all that was learnt in opening it.
#[derive(Clone)]
pub struct Opened<G: Game> {
    pub game: G,
    /// The game's own file that it was read from, if it was and the game keeps that.
    pub original: Option<Arc<G::Original>>,
    /// What the user should know before trusting a run.
    pub notes: Vec<Phrase>,
    /// Those of the notes that are given even when nothing is run.
    pub notices: Vec<Phrase>,
    /// This is empty unless it is a Watchpost save.
    pub history: SavedHistory,
    /// This is set, and is among the notes, if the options made it leave out the file's history.
    pub history_warning: Option<Phrase>,
    /// Its sentences are among the notices too.
    pub attachment: Attachment,
    /// The world folder that it was built from or that is attached to it, as an absolute path.
    pub world_folder: Option<PathBuf>,
}

impl<G: Game> Opened<G> {
    pub fn new(game: G, notes: Vec<Phrase>) -> Self {
        Self {
            game,
            original: None,
            notes,
            notices: Vec::new(),
            history: SavedHistory::default(),
            history_warning: None,
            attachment: Attachment::default(),
            world_folder: None,
        }
    }
}

/// What came of giving a save its scripts.
#[derive(Clone, Debug, Default)]
pub struct Attachment {
    /// The world folder that was found and attached, if the user named none.
    pub found: Option<PathBuf>,
    /// A sentence for each world that does not match, whether it was passed over or insisted on.
    pub mismatches: Vec<Phrase>,
}

impl Attachment {
    /// Takes a folder that the user named, which is attached even if it lacks something.
    pub fn named(folder: &Path, lacking: Option<Phrase>) -> Self {
        let warning = lacking.map(|lacking| {
            let folder = folder.display().to_string();
            say![
                folder,
                " is attached as asked, but does not match the save: it lacks ",
                lacking,
                "."
            ]
        });
        Self { found: None, mismatches: Vec::from_iter(warning) }
    }

    /// The sentence that says which folder was found.
    pub fn announcement(&self) -> Option<String> {
        let folder = self.found.as_ref()?.display();
        Some(format!("The scripts in {folder} match the save, and are attached."))
    }

    pub fn notes(&self) -> impl Iterator<Item = Phrase> {
        self.announcement().map(|text| say![text]).into_iter().chain(self.mismatches.clone())
    }
}

/// Why a file cannot be opened. Each message can follow `cannot open FILE:`.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("{}", describe(.0))]
    Unreadable(#[from] io::Error),
    #[error("it is empty")]
    Empty,
    #[error("it is over {} MB, which is more than any save or map", MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// This holds a list of the kinds of file that can be opened.
    #[error("it is not {0}")]
    Unrecognised(&'static str),
    #[error("it holds {} levels; open one of them: {}", .0.len(), list_names(.0))]
    SeveralLevels(Vec<PathBuf>),
    #[error("it holds {} levels; choose one with --level: {}", .0.len(), list_names(.0))]
    SeveralInArchive(Vec<PathBuf>),
    #[error("it is what macOS keeps beside a file; open the one whose name lacks the `._`")]
    MacTwin,
    #[error("--world {}: {}", .0.display(), describe(.1))]
    NoScripts(PathBuf, io::Error),
    /// The rules that were asked for are not those of the file's game.
    #[error("it is {game}'s, and {why}")]
    Rules { game: &'static str, why: String },
    /// Only a file of one game would do.
    #[error("it is {found}'s, and not {wanted}'s")]
    OtherGame { found: &'static str, wanted: &'static str },
    #[error("{}", .0.error)]
    Content(Fault),
    #[error(transparent)]
    Script(#[from] ScriptError),
    #[error(transparent)]
    Wpsave(#[from] WpsaveError),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// What a game found wrong in one of its own files.
#[derive(Debug)]
pub struct Fault {
    pub error: Box<dyn Error + Send + Sync>,
    pub origin: Option<Origin>,
}

impl Problem {
    pub fn content(error: impl Into<Box<dyn Error + Send + Sync>>, origin: Option<Origin>) -> Self {
        Self::Content(Fault { error: error.into(), origin })
    }

    /// The line that is at fault, if that is known.
    pub fn origin(&self) -> Option<&Origin> {
        match self {
            Self::Content(fault) => fault.origin.as_ref(),
            Self::Script(error) => error.origin.as_ref(),
            _ => None,
        }
    }
}

fn describe(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder; check the path".to_owned(),
        _ => error.to_string(),
    }
}

fn list_names(paths: &[PathBuf]) -> String {
    const MOST_LISTED: usize = 8;
    let names = paths.iter().filter_map(|path| path.file_name()).map(OsStr::to_string_lossy);
    let more = (paths.len() > MOST_LISTED).then_some("…".into());
    names.take(MOST_LISTED).chain(more).collect::<Vec<_>>().join(", ")
}

/// A whole file, which may also be a pipe, within the limit on size.
pub fn read_file(path: &Path) -> Result<Vec<u8>, Problem> {
    let (file, limit) = (File::open(path)?, MAX_FILE_BYTES as u64);
    let stated = file.metadata()?.len();
    if stated > limit {
        return Err(Problem::TooLarge);
    }
    let mut contents = Vec::with_capacity(stated.try_into().unwrap_or(0));
    match file.take(limit + 1).read_to_end(&mut contents)? as u64 {
        0 => Err(Problem::Empty),
        length if length > limit => Err(Problem::TooLarge),
        _ => Ok(contents),
    }
}
