//! Opening a Quake 2 level, with the monster classes that go with it.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use watchpost_avanor::lua::Sources;
use watchpost_core::{files::has_extension, lua::read_script, say};
use watchpost_quake::{
    level::{MONSTERS_FILE, beside, load, load_monsters},
    sim::{Scene, World, class::Bestiary, rules::Skill},
};

use super::{DEFAULT_SEED, Document, Opened, Options, Problem};

pub fn open_level(path: &Path, bytes: &[u8], options: &Options) -> Result<Opened, Problem> {
    let level = load(path, bytes)?;
    let script = match &options.world {
        Some(folder) if folder.is_dir() => Some(folder.join(MONSTERS_FILE)),
        Some(file) => Some(file.clone()),
        None => beside(path, MONSTERS_FILE),
    };
    let bestiary = script.as_deref().map(read_classes).transpose()?.unwrap_or_default();
    let skill = options.skill.and_then(Skill::from_number).unwrap_or_default();
    let scene = Scene::new(Arc::new(level), skill, bestiary);
    let mut opened =
        opened(World::new(Arc::new(scene), options.seed.unwrap_or(DEFAULT_SEED)), options);
    opened.notes.extend(script.map(|script| {
        say![format!("Monster classes are added or changed by {}.", script.display())]
    }));
    Ok(opened)
}

/// The level that a folder stands for: its only `.map`, or else its only `.bsp`. A Lua world comes first.
pub fn level_in(folder: &Path) -> Option<PathBuf> {
    let only = |extension: &str| {
        let paths = folder.read_dir().ok()?.filter_map(|entry| Some(entry.ok()?.path()));
        let mut levels = paths.filter(|it| it.is_file() && has_extension(it, &[extension]));
        levels.next().filter(|_| levels.next().is_none())
    };
    only("map").or_else(|| only("bsp")).filter(|_| Sources::entry_of(folder).is_none())
}

pub fn resume(mut world: World, options: &Options) -> Opened {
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

fn read_classes(script: &Path) -> Result<Bestiary, Problem> {
    let text = read_script(script)
        .map_err(|problem| Problem::Monsters(format!("{}: {problem}", script.display()).into()))?;
    load_monsters(&script.file_name().unwrap_or_default().to_string_lossy(), &text)
        .map_err(Problem::Monsters)
}

fn opened(world: World, options: &Options) -> Opened {
    let mut notes: Vec<_> = world.notes().into_iter().map(|note| say![note]).collect();
    notes.extend(
        options
            .rules
            .map(|_| say!["--rules chooses between Avanor's rule sets, and changes nothing here."]),
    );
    Opened::new(Document::Quake(Box::new(world)), notes)
}
