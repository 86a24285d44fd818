//! Opening a save of the game's, and finding the scripts that go with it.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use watchpost_avanor::{
    AvanorSimulation,
    lua::{ScriptState, Sources},
    save::{GameSave, SaveBytes},
};
use watchpost_core::{explanation::Phrase, say};

use super::{
    AvanorDocument, DEFAULT_SEED, Document, Opened, Options, Problem,
    scripts::{Scripted, read_with_scripts},
};

const WORLD: &str = "world";

/// What came of giving a save its scripts.
#[derive(Clone, Debug, Default)]
pub struct Attachment {
    /// The world folder that was found and attached, if the user named none.
    pub found: Option<PathBuf>,
    /// A sentence for each world that does not match, whether it was passed over or insisted on.
    pub mismatches: Vec<Phrase>,
}

impl Attachment {
    /// For a folder that the user named, which is attached even if it lacks something.
    pub(super) fn named(folder: &Path, lacking: Option<Phrase>) -> Self {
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

    pub(super) fn notes(&self) -> impl Iterator<Item = Phrase> {
        self.announcement().map(|text| say![text]).into_iter().chain(self.mismatches.clone())
    }
}

/// The world folders that may go with the save at `path`, likeliest first, and each once.
fn candidates(path: &Path, options: &Options) -> Vec<PathBuf> {
    if options.without_scripts {
        return Vec::new();
    }
    let world_at = |folder: &Path| {
        let whole = Path::new(".").join(folder).canonicalize().ok();
        whole.filter(|whole| whole.ends_with(WORLD)).unwrap_or_else(|| folder.join(WORLD))
    };
    let near = [path.parent(), Some(Path::new("."))].into_iter().flatten().map(world_at);
    let mut seen = BTreeSet::new();
    near.chain(options.last_world.clone())
        .filter(|folder| folder.is_dir() && Sources::entry_of(folder).is_some())
        .filter(|folder| folder.canonicalize().is_ok_and(|whole| seen.insert(whole)))
        .collect()
}

pub(super) fn open(path: &Path, bytes: SaveBytes, options: &Options) -> Result<Opened, Problem> {
    let rules = options.rules.unwrap_or(bytes.version()?.rules());
    let seed = options.seed.unwrap_or(DEFAULT_SEED);
    let read_with = |folder: &Path| -> Result<Scripted, Problem> {
        read_with_scripts(bytes.clone(), rules, seed, &Sources::open(folder)?)
    };
    if let Some(folder) = &options.world {
        let Scripted { save, run, lacking } = read_with(folder)?;
        return Ok(opened(save, Some(run), Attachment::named(folder, lacking)));
    }
    let mut mismatches = Vec::new();
    for folder in candidates(path, options) {
        let reason = match read_with(&folder) {
            Ok(Scripted { save, run, lacking: None }) => {
                return Ok(opened(save, Some(run), Attachment { found: Some(folder), mismatches }));
            }
            Ok(Scripted { lacking: Some(lacking), .. }) => say!["lacks ", lacking],
            Err(problem) => say!["cannot be loaded with the save: ", problem.to_string()],
        };
        mismatches.push(say![
            folder.display().to_string(),
            " is not attached, as it ",
            reason,
            "."
        ]);
    }
    let save = GameSave::read(bytes, rules, seed, None)?;
    Ok(opened(save, None, Attachment { found: None, mismatches }))
}

fn opened(save: GameSave, scripted: Option<AvanorSimulation>, attachment: Attachment) -> Opened {
    let mut notes = save.notes(scripted.is_some());
    notes.extend(attachment.notes());
    let run = scripted.unwrap_or_else(|| AvanorSimulation::new(save.world));
    notes.extend(run.script_state().map(ScriptState::notes).unwrap_or_default());
    let document = AvanorDocument { run, save: Some(Arc::new(save.source)) };
    Opened { attachment, ..Opened::new(Document::Avanor(Box::new(document)), notes) }
}
