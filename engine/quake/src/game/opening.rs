//! Opening a Quake 2 level, with the monster classes that go with it.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use watchpost_core::{
    explanation::Phrase,
    files::has_extension,
    game::{DEFAULT_SEED, Opened, Options, Problem},
    lua::{ScriptError, read_script},
    name::{Name, Origin},
    say,
};

use crate::{
    doctor::Scope,
    level::{
        Damage, LoadError, MONSTERS_FILE, Position,
        archive::{self, Archive},
        beside, entity_source, header, load, load_monsters,
    },
    sim::{
        Level, Scene, World,
        class::Bestiary,
        edition::{Detection, detect},
        rules::{Rulings, Skill},
    },
};

pub(super) fn open_level(
    path: &Path,
    bytes: &[u8],
    options: &Options,
) -> Result<Opened<World>, Problem> {
    let is_archive = archive::recognises(path, bytes);
    let (level, archive) = if is_archive {
        from_archive(path, bytes, options.level.as_deref())?
    } else {
        (load(path, bytes).map_err(|error| damaged(path, error))?, Vec::new())
    };
    let script = match &options.world {
        Some(folder) if folder.is_dir() => Some(folder.join(MONSTERS_FILE)),
        Some(file) => Some(file.clone()),
        None => beside(path, MONSTERS_FILE),
    };
    let asked = options.rules::<Rulings>();
    let detected = if asked.is_some() { None } else { detect(&level, header(bytes)) };
    let rulings = asked.or(detected.as_ref().map(|found| found.edition)).unwrap_or_default();
    let bestiary = match &script {
        Some(script) => read_classes(script, rulings)?,
        None => Bestiary::stock(rulings),
    };
    let skill = options.skill.and_then(Skill::from_number).unwrap_or_default();
    let source = if is_archive { None } else { entity_source(path, bytes, &level).map(Arc::new) };
    let mut scene = Scene::new(Arc::new(level), skill, bestiary, rulings);
    scene.source = source;
    let mut world = World::new(Arc::new(scene), options.seed.unwrap_or(DEFAULT_SEED));
    world.scope =
        Scope { has_every_skill: options.skill.is_none(), campaign: None, archive: archive.into() };
    let mut opened = opened(world);
    if let Some(Detection { edition, reason }) = detected {
        let name = edition.name();
        opened.notes.insert(
            0,
            say![format!(
                "The level runs by the `{name}` rules, because {reason}. --rules chooses others."
            )],
        );
    }
    opened.notes.extend(script.map(|script| {
        say![format!("Monster classes are added or changed by {}.", script.display())]
    }));
    Ok(opened)
}

/// The level that is wanted, or the only one, and the names of all.
fn from_archive(
    path: &Path,
    bytes: &[u8],
    wanted: Option<&str>,
) -> Result<(Level, Vec<Name>), Problem> {
    let refuse = |why: String| Problem::content(why, None);
    let mut archive = Archive::open(bytes).map_err(refuse)?;
    let levels = archive.levels();
    // A level may be named without its folder or its ending.
    let is_wanted = |level: &&Name| {
        let forms = [
            Some(level.as_str().as_ref()),
            Path::new(level.as_str()).file_name(),
            Path::new(level.as_str()).file_stem(),
        ];
        wanted.is_none_or(|wanted| {
            forms.into_iter().flatten().any(|form| form.eq_ignore_ascii_case(wanted.trim()))
        })
    };
    let chosen = match (&levels.iter().filter(is_wanted).collect::<Vec<_>>()[..], wanted) {
        ([only], _) => *only,
        ([], Some(wanted)) if !levels.is_empty() => {
            let known = Phrase::joined(levels.iter().take(8), ", ");
            return Err(refuse(format!("it has no level `{wanted}`; among its own are {known}")));
        }
        ([], _) => return Err(refuse("it holds no .bsp or .map".to_owned())),
        (several, _) => {
            let paths = several.iter().map(|level| level.as_str().into());
            return Err(Problem::SeveralInArchive(paths.collect()));
        }
    };
    let level = archive.load(chosen).map_err(|error| damaged(path, error))?;
    Ok((level, levels))
}

/// A folder's levels, by name: its `.map` files, or else its `.bsp` files, or else its `.ent` files.
pub(super) fn levels_in(folder: &Path) -> Option<Vec<PathBuf>> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    // Hidden files are the twins and backups that macOS and editors make.
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let files: BTreeSet<_> =
        shown.map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    let of_kind = |extension| {
        files.iter().filter(|path| has_extension(path, &[extension])).cloned().collect()
    };
    ["map", "bsp", "ent"].into_iter().map(of_kind).find(|levels: &Vec<_>| !levels.is_empty())
}

pub(super) fn resume(mut world: World, options: &Options) -> Opened<World> {
    if let Some(rulings) = options.rules::<Rulings>().filter(|rulings| *rulings != world.rulings())
    {
        world = world.under(rulings, DEFAULT_SEED);
    }
    if let Some(seed) = options.seed {
        world.reseed(seed);
    }
    let skill = world.scene().skill;
    let overruled =
        options.world.is_some() || options.skill.is_some_and(|asked| asked != skill as u8);
    let mut opened = opened(world);
    opened.notes.extend(overruled.then(|| {
        say![format!("The save keeps its own classes and {skill}; open the map to change them.")]
    }));
    opened
}

fn damaged(path: &Path, error: LoadError) -> Problem {
    let origin = if let LoadError::Damaged(Damage { at: Position::Line(line), .. }) = &error {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        Some(Origin { file: file.as_ref().into(), line: *line })
    } else {
        None
    };
    Problem::content(error, origin)
}

fn read_classes(script: &Path, rulings: Rulings) -> Result<Bestiary, Problem> {
    let unusable = |error: ScriptError| {
        Problem::content(format!("its monster classes cannot be used: {error}"), error.origin)
    };
    let text = read_script(script)
        .map_err(|problem| unusable(format!("{}: {problem}", script.display()).into()))?;
    load_monsters(&script.file_name().unwrap_or_default().to_string_lossy(), &text, rulings)
        .map_err(unusable)
}

fn opened(world: World) -> Opened<World> {
    let notes = world.notes().into_iter().map(|note| say![note]).collect();
    Opened::new(world, notes)
}
