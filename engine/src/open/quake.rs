//! Opening a Quake 2 level, with the monster classes that go with it.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use watchpost_avanor::lua::Sources;
use watchpost_core::{files::has_extension, lua::read_script, rng::Rng, say};
use watchpost_quake::{
    level::{MONSTERS_FILE, beside, entity_source, load, load_monsters},
    sim::{
        Scene, World,
        class::Bestiary,
        rules::{Rulings, Skill},
    },
};

use super::{DEFAULT_SEED, Document, Opened, Options, Problem};

pub fn open_level(path: &Path, bytes: &[u8], options: &Options) -> Result<Opened, Problem> {
    let level = load(path, bytes)?;
    let script = match &options.world {
        Some(folder) if folder.is_dir() => Some(folder.join(MONSTERS_FILE)),
        Some(file) => Some(file.clone()),
        None => beside(path, MONSTERS_FILE),
    };
    let rulings = options.rulings.unwrap_or_default();
    let bestiary = match &script {
        Some(script) => read_classes(script, rulings)?,
        None => Bestiary::stock(rulings),
    };
    let skill = options.skill.and_then(Skill::from_number).unwrap_or_default();
    let source = entity_source(path, bytes, &level).map(Arc::new);
    let mut scene = Scene::new(Arc::new(level), skill, bestiary, rulings);
    scene.source = source;
    let mut opened =
        opened(World::new(Arc::new(scene), options.seed.unwrap_or(DEFAULT_SEED)), options);
    opened.notes.extend(script.map(|script| {
        say![format!("Monster classes are added or changed by {}.", script.display())]
    }));
    Ok(opened)
}

/// The level that a folder stands for: its only `.map`, or else its only `.bsp`, or else its only
/// `.ent`.
pub fn level_in(folder: &Path) -> Option<PathBuf> {
    let mut levels = levels_in(folder);
    levels.pop().filter(|_| levels.is_empty())
}

/// A folder's levels of the first kind that it has, by name. A Lua world comes before them all.
pub(super) fn levels_in(folder: &Path) -> Vec<PathBuf> {
    if Sources::entry_of(folder).is_some() {
        return Vec::new();
    }
    let entries = folder.read_dir().into_iter().flatten().flatten();
    // Hidden files are the twins and backups that macOS and editors make.
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let files: BTreeSet<_> =
        shown.map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    let of_kind = |extension| {
        files.iter().filter(|path| has_extension(path, &[extension])).cloned().collect()
    };
    ["map", "bsp", "ent"]
        .into_iter()
        .map(of_kind)
        .find(|levels: &Vec<_>| !levels.is_empty())
        .unwrap_or_default()
}

/// Whether [`resume`] would change the saved state. A saved level keeps its skill and its classes.
pub fn is_changed_by(world: &World, options: &Options) -> bool {
    options.seed.is_some_and(|seed| Rng::new(seed) != world.state().rng)
        || options.rulings.is_some_and(|rulings| rulings != world.rulings())
}

pub fn resume(mut world: World, options: &Options) -> Opened {
    if let Some(rulings) = options.rulings.filter(|rulings| *rulings != world.rulings()) {
        world = world.under(rulings, DEFAULT_SEED);
    }
    if let Some(seed) = options.seed {
        world.reseed(seed);
    }
    let skill = world.scene().skill;
    let overruled =
        options.world.is_some() || options.skill.is_some_and(|asked| asked != skill as u8);
    let mut opened = opened(world, options);
    opened.notes.extend(overruled.then(|| {
        say![format!("The save keeps its own classes and {skill}; open the map to change them.")]
    }));
    opened
}

fn read_classes(script: &Path, rulings: Rulings) -> Result<Bestiary, Problem> {
    let text = read_script(script)
        .map_err(|problem| Problem::Monsters(format!("{}: {problem}", script.display()).into()))?;
    load_monsters(&script.file_name().unwrap_or_default().to_string_lossy(), &text, rulings)
        .map_err(Problem::Monsters)
}

fn opened(world: World, options: &Options) -> Opened {
    let mut notes: Vec<_> = world.notes().into_iter().map(|note| say![note]).collect();
    if options.rules.is_some() && options.rulings.is_none() {
        notes.push(say![
            "Those --rules are Avanor's, and change nothing here. Quake 2's are retail and page."
        ]);
    }
    Opened::new(Document::Quake(Box::new(world)), notes)
}
