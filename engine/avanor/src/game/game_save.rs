//! Opening a save of the game's, and finding the scripts that go with it.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use watchpost_core::{
    files::real_path,
    game::{Attachment, DEFAULT_SEED, Opened, Options, Problem},
    say,
};

use super::{
    opened,
    scripts::{Scripted, read_with_scripts, refused},
};
use crate::{
    AvanorSimulation,
    lua::Sources,
    save::{GameSave, SaveBytes},
};

const WORLD: &str = "world";

/// The world folders that may go with the save at `path`, likeliest first, and each once.
fn candidates(path: &Path, options: &Options) -> Vec<PathBuf> {
    if options.without_scripts {
        return Vec::new();
    }
    let world_at = |folder: &Path| {
        let whole = real_path(Path::new(".").join(folder)).ok();
        whole.filter(|whole| whole.ends_with(WORLD)).unwrap_or_else(|| folder.join(WORLD))
    };
    let near = [path.parent(), Some(Path::new("."))].into_iter().flatten().map(world_at);
    let mut seen = BTreeSet::new();
    near.chain(options.last_world.clone())
        .filter(|folder| folder.is_dir() && Sources::entry_of(folder).is_some())
        .filter(|folder| real_path(folder).is_ok_and(|whole| seen.insert(whole)))
        .collect()
}

pub(super) fn open(
    path: &Path,
    bytes: SaveBytes,
    options: &Options,
) -> Result<Opened<AvanorSimulation>, Problem> {
    let rules = options.rules().unwrap_or(bytes.version().map_err(refused)?.rules());
    let seed = options.seed.unwrap_or(DEFAULT_SEED);
    let read_with = |folder: &Path| -> Result<Scripted, Problem> {
        read_with_scripts(bytes.clone(), rules, seed, &Sources::open(folder)?)
    };
    if let Some(folder) = &options.world {
        let Scripted { save, run, lacking } = read_with(folder)?;
        return Ok(with_save(save, Some(run), Attachment::named(folder, lacking)));
    }
    let mut mismatches = Vec::new();
    for folder in candidates(path, options) {
        let reason = match read_with(&folder) {
            Ok(Scripted { save, run, lacking: None }) => {
                return Ok(with_save(
                    save,
                    Some(run),
                    Attachment { found: Some(folder), mismatches },
                ));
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
    let save = GameSave::read(bytes, rules, seed, None).map_err(refused)?;
    Ok(with_save(save, None, Attachment { found: None, mismatches }))
}

fn with_save(
    save: GameSave,
    scripted: Option<AvanorSimulation>,
    attachment: Attachment,
) -> Opened<AvanorSimulation> {
    let mut notes = save.notes(scripted.is_some());
    notes.extend(attachment.notes());
    let run = scripted.unwrap_or_else(|| {
        let (mut world, quests) = (save.world, save.memory.quests.iter());
        world.uses_mut().saved_quests =
            quests.map(|(id, status)| (id.clone(), crate::sim::narrow(*status))).collect();
        AvanorSimulation::new(world)
    });
    Opened { original: Some(Arc::new(save.source)), ..opened(run, notes, attachment) }
}
