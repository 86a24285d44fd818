//! The one way in: opens any input, which it recognises by its content.

use std::{
    any::Any,
    path::{Path, PathBuf},
};

use watchpost_core::{
    game::{Claim, Game, Opened, Options, Problem, read_file},
    progress::Progress,
    say,
    wpsave::{self, SaveFile, Storable as _, WpsaveError},
};

use crate::{Document, for_each_game, list::INPUTS, with_game};

/// How a `._` file begins.
const MAC_TWIN_MARK: &[u8] = &[0, 5, 0x16, 7];

/// Why a path could not be opened.
#[derive(Debug, thiserror::Error)]
#[error("cannot open {}: {problem}", path.display())]
pub struct OpenError {
    pub path: PathBuf,
    pub problem: Problem,
}

impl Document {
    /// Fails unless it is of the game `G`.
    pub fn into_game<G: Game>(self) -> Result<Opened<G>, Problem> {
        fn cast<Found: Game, G: Game>(opened: Box<Opened<Found>>) -> Result<Opened<G>, Problem> {
            let same = (opened as Box<dyn Any>).downcast();
            Ok(*same.map_err(|_| Problem::OtherGame { found: Found::NAME, wanted: G::NAME })?)
        }
        with_game!(self, opened => cast(opened))
    }
}

/// Fails, with each game's reason, unless `text` is a rule set of one of them.
pub fn check_rules(text: &str) -> Result<(), String> {
    let answers = for_each_game!(G => G::check_rules(text));
    let reasons: Option<Vec<_>> = answers.into_iter().map(Result::err).collect();
    reasons.map_or(Ok(()), |reasons| Err(reasons.join("; ")))
}

/// A Watchpost save runs its scripts up to the present, which late in a run takes seconds.
pub fn open(path: &Path, options: &Options, progress: &Progress) -> Result<Document, OpenError> {
    recognise(path, options, progress)
        .map_err(|problem| OpenError { path: path.to_owned(), problem })
}

/// [`open`], where only one game will do.
pub fn open_as<G: Game>(path: &Path, options: &Options) -> Result<Opened<G>, OpenError> {
    let opened = open(path, options, &Progress::default())?.into_game();
    opened.map_err(|problem| OpenError { path: path.to_owned(), problem })
}

pub fn open_wpsave(
    file: &[u8],
    options: &Options,
    progress: &Progress,
) -> Result<Document, Problem> {
    let file = SaveFile::read(file)?;
    let resumed = for_each_game!(G => {
        (file.game == G::GAME).then(|| resume::<G>(&file, options, progress).map(Document::from))
    });
    resumed.into_iter().flatten().next().ok_or_else(WpsaveError::unknown_game)?
}

/// The one input that a folder stands for, such as its only level.
pub fn input_in(folder: &Path) -> Option<PathBuf> {
    let (_, mut inputs) = find_in(folder)?;
    inputs.pop().filter(|_| inputs.is_empty())
}

/// Opens a file or a folder as one game's.
type Opener = fn(&Path, Option<Vec<u8>>, &Options) -> Result<Document, Problem>;

fn opener<G: Game>() -> Opener
where
    Document: From<Opened<G>>,
{
    |path, contents, options| {
        require_own_rules::<G>(options)?;
        G::open(path, contents, options).map(Document::from)
    }
}

fn require_own_rules<G: Game>(options: &Options) -> Result<(), Problem> {
    let checked = options.rules.as_deref().map_or(Ok(()), G::check_rules);
    checked.map_err(|why| Problem::Rules { game: G::NAME, why })
}

/// The claim of the game that is surest of a file.
pub(crate) fn claim(path: &Path, contents: &[u8]) -> Option<(Opener, Claim)> {
    let claims = for_each_game!(G => G::claim(path, contents).map(|claim| (opener::<G>(), claim)));
    claims.into_iter().flatten().max_by_key(|(_, claim)| claim.confidence)
}

/// What the game that is surest of a folder could open in it.
fn find_in(folder: &Path) -> Option<(Opener, Vec<PathBuf>)> {
    let finds = for_each_game!(G => G::find_in(folder).map(|found| (opener::<G>(), found)));
    let (open, found) = finds.into_iter().flatten().max_by_key(|(_, found)| found.confidence)?;
    Some((open, found.inputs))
}

fn recognise(path: &Path, options: &Options, progress: &Progress) -> Result<Document, Problem> {
    if let Some(scripts) = &options.world {
        scripts.metadata().map_err(|error| Problem::NoScripts(scripts.clone(), error))?;
    }
    if path.is_dir() {
        let (open, inputs) = find_in(path).ok_or(Problem::Unrecognised(INPUTS))?;
        return match &inputs[..] {
            [folder] if folder == path => open(path, None, options),
            [file] => recognise(file, options, progress),
            _ => Err(Problem::SeveralLevels(inputs)),
        };
    }
    let file = read_file(path)?;
    if file.starts_with(MAC_TWIN_MARK) {
        return Err(Problem::MacTwin);
    }
    if wpsave::is_save(&file) {
        return open_wpsave(&file, options, progress);
    }
    let (open, _) = claim(path, &file).ok_or(Problem::Unrecognised(INPUTS))?;
    open(path, Some(file), options)
}

fn resume<G: Game>(
    file: &SaveFile,
    options: &Options,
    progress: &Progress,
) -> Result<Opened<G>, Problem> {
    require_own_rules::<G>(options)?;
    let (present, history) = file.load::<G>()?;
    let is_changed = present.is_changed_by(options);
    let mut opened = present.resume(options, progress)?;
    if !is_changed {
        opened.history = history;
    } else if !history.is_empty() {
        let warning = say![
            "With these options the save's past no longer leads to its present, so its branches, \
             bookmarks and breakpoints were left out."
        ];
        opened.notes.push(warning.clone());
        opened.history_warning = Some(warning);
    }
    Ok(opened)
}
