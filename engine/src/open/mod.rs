//! The one way in: opens any input, which it recognises by its content.

mod game_save;
mod quake;
pub(crate) mod scripts;

use std::{
    ffi::OsStr,
    fs::File,
    io::{self, Read as _},
    path::{Path, PathBuf},
    sync::Arc,
};

pub use game_save::Attachment;
pub use quake::level_in;
use watchpost_avanor::{
    AvanorSimulation,
    save::{self, SaveBytes, SaveError, SaveSource},
    sim::Rules,
};
use watchpost_core::{
    explanation::Phrase,
    lua::ScriptError,
    progress::{Cancelled, Progress},
    say,
    wpsave::{self, SaveFile, SavedHistory, Storable as _, WpsaveError},
};
use watchpost_quake::level;

pub const DEFAULT_SEED: u64 = 1;
/// How a `._` file begins.
const MAC_TWIN_MARK: &[u8] = &[0, 5, 0x16, 7];

/// What is left as `None` comes from the file, or else is the default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub seed: Option<u64>,
    pub rules: Option<Rules>,
    /// `rules` are Avanor's, and these are Quake 2's.
    pub rulings: Option<watchpost_quake::sim::rules::Rulings>,
    /// The scripts that go with a save. If it is not given, a `world/` that matches a save of the
    /// game's is looked for beside it, in the current folder, and at `last_world`.
    pub world: Option<PathBuf>,
    /// The world folder that was last used in the window.
    pub last_world: Option<PathBuf>,
    /// No `world/` is looked for.
    pub without_scripts: bool,
    /// Quake 2's, from 0 to 3.
    pub skill: Option<u8>,
}

pub struct Opened {
    pub document: Document,
    /// What the user should know before trusting a run.
    pub notes: Vec<Phrase>,
    /// For `Timeline::reopen`. Empty unless it is a Watchpost save.
    pub history: SavedHistory,
    /// Its sentences are among the notes too.
    pub attachment: Attachment,
}

impl Opened {
    fn new(document: Document, mut notes: Vec<Phrase>) -> Self {
        if let Document::Avanor(avanor) = &document {
            notes.extend(avanor.run.world().rules.caution().map(|caution| say![caution]));
        }
        Self {
            document,
            notes,
            history: SavedHistory::default(),
            attachment: Attachment::default(),
        }
    }

    /// The notes that every command must give: that the world rests on a layout that is untried,
    /// and which scripts were attached to it or passed over.
    pub fn notices(&self) -> Vec<Phrase> {
        let layout = match &self.document {
            Document::Avanor(avanor) => avanor.run.world().save_notice(),
            Document::Quake(_) => None,
        };
        layout.into_iter().chain(self.attachment.notes()).collect()
    }

    /// The note that says so, if the file has a history that the options made it leave out.
    pub fn history_warning(&self) -> Option<Phrase> {
        let warning = history_left_out();
        self.notes.contains(&warning).then_some(warning)
    }
}

pub enum Document {
    Avanor(Box<AvanorDocument>),
    Quake(Box<watchpost_quake::sim::World>),
}

impl Document {
    pub fn avanor(self) -> Option<AvanorSimulation> {
        if let Self::Avanor(avanor) = self { Some(avanor.run) } else { None }
    }

    pub fn quake(self) -> Option<watchpost_quake::sim::World> {
        if let Self::Quake(world) = self { Some(*world) } else { None }
    }
}

pub struct AvanorDocument {
    pub run: AvanorSimulation,
    /// The game's save that it was read from, if it was.
    pub save: Option<Arc<SaveSource>>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot open {}: {problem}", path.display())]
pub struct OpenError {
    pub path: PathBuf,
    pub problem: Problem,
}

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("{}", describe(.0))]
    Unreadable(#[from] io::Error),
    #[error("it is empty")]
    Empty,
    #[error("it is over {} MB, which is more than any save or map", save::MAX_TEXT_BYTES >> 20)]
    TooLarge,
    #[error(
        "it is not an Avanor save, a Watchpost save, a world folder or Lua file, or a Quake 2 \
         .map, .bsp or .ent"
    )]
    Unrecognised,
    #[error("it holds {} levels; open one of them: {}", .0.len(), list_names(.0))]
    SeveralLevels(Vec<PathBuf>),
    #[error("it is what macOS keeps beside a file; open the one whose name lacks the `._`")]
    MacTwin,
    #[error("--world {}: {}", .0.display(), describe(.1))]
    NoScripts(PathBuf, io::Error),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error(transparent)]
    Level(#[from] level::LoadError),
    #[error("its monster classes cannot be used: {0}")]
    Monsters(watchpost_core::lua::ScriptError),
    #[error(transparent)]
    Script(#[from] ScriptError),
    #[error(transparent)]
    Wpsave(#[from] WpsaveError),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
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

pub fn open(path: &Path, options: &Options) -> Result<Opened, OpenError> {
    open_with_progress(path, options, &Progress::default())
}

/// A Watchpost save runs its scripts up to the present, which late in a run takes seconds.
pub fn open_with_progress(
    path: &Path,
    options: &Options,
    progress: &Progress,
) -> Result<Opened, OpenError> {
    recognise(path, options, progress)
        .map_err(|problem| OpenError { path: path.to_owned(), problem })
}

pub fn open_wpsave(file: &[u8], options: &Options) -> Result<Opened, Problem> {
    resume(file, options, &Progress::default())
}

fn resume(file: &[u8], options: &Options, progress: &Progress) -> Result<Opened, Problem> {
    let file = SaveFile::read(file)?;
    let (mut opened, history, is_changed) = if file.game == AvanorSimulation::GAME {
        let (run, history) = file.load()?;
        let is_changed = scripts::is_changed_by(&run, options);
        (scripts::resume(run, options, progress)?, history, is_changed)
    } else {
        let (world, history) = file.load()?;
        let is_changed = quake::is_changed_by(&world, options);
        (quake::resume(world, options), history, is_changed)
    };
    if !is_changed {
        opened.history = history;
    } else if !history.is_empty() {
        opened.notes.push(history_left_out());
    }
    Ok(opened)
}

fn history_left_out() -> Phrase {
    say![
        "With these options the save's past no longer leads to its present, so its branches, \
         bookmarks and breakpoints were left out."
    ]
}

fn recognise(path: &Path, options: &Options, progress: &Progress) -> Result<Opened, Problem> {
    if let Some(scripts) = &options.world {
        scripts.metadata().map_err(|error| Problem::NoScripts(scripts.clone(), error))?;
    }
    if path.is_dir() {
        let levels = quake::levels_in(path);
        return match &levels[..] {
            [] => scripts::open_world(path, options),
            [level] => recognise(level, options, progress),
            _ => Err(Problem::SeveralLevels(levels)),
        };
    }
    let file = read_file(path)?;
    if file.starts_with(MAC_TWIN_MARK) {
        return Err(Problem::MacTwin);
    }
    if wpsave::is_save(&file) {
        return resume(&file, options, progress);
    }
    if level::recognises(&file) {
        return quake::open_level(path, &file, options);
    }
    if save::is_save(&file) {
        return game_save::open(path, SaveBytes::new(file), options);
    }
    if scripts::is_script(path, &file) {
        return scripts::open_world(path, options);
    }
    if level::has_level_extension(path) {
        return quake::open_level(path, &file, options);
    }
    Err(Problem::Unrecognised)
}

/// A whole file, which may also be a pipe, within the limit on size.
pub fn read_file(path: &Path) -> Result<Vec<u8>, Problem> {
    let (file, limit) = (File::open(path)?, save::MAX_TEXT_BYTES as u64);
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
