//! Quake 2 levels: `.map` sources, compiled `.bsp` files, and `.ent` entity lists.

pub mod archive;
mod bsp;
mod class_script;
mod contents;
mod drawn;
mod lexer;
mod map;
pub(crate) mod rewrite;
#[cfg(test)]
mod tests;
mod text;
#[cfg(test)]
mod variant_tests;

use std::{
    borrow::Cow,
    fmt, fs, io,
    path::{Path, PathBuf},
};

pub use class_script::{MONSTERS_FILE, load_monsters};
use watchpost_core::{files::has_extension, findings::FileAsRead};

use crate::sim::{Level, level::Entity};

/// A level's file may be this large.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// A place in a level's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Line(u32),
    /// A line of the text inside a BSP.
    LumpLine(u32),
    Offset(usize),
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::LumpLine(line) => write!(f, "line {line} of the entity lump"),
            Self::Offset(offset) => write!(f, "offset {offset}"),
        }
    }
}

/// What is wrong with a level's file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{at}: {problem}")]
pub struct Damage {
    pub at: Position,
    pub problem: String,
}

/// Why a level cannot be opened.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Damaged(#[from] Damage),
    #[error("{} goes with it, and cannot be used: {problem}", path.display())]
    Companion { path: PathBuf, problem: String },
    #[error("{level}, within it, cannot be used: {problem}")]
    Archived { level: String, problem: String },
}

/// Whether a file that begins like this is meant to be a level, sound or not.
pub fn recognises(start: &[u8]) -> bool {
    bsp::recognises(start) || text::recognises(start)
}

/// Tells a level by its name, for a file that is too damaged to be known by its content.
pub fn has_level_extension(path: &Path) -> bool {
    has_extension(path, &["map", "ent"])
}

/// Reads any of the three kinds of file, on its own.
pub fn read(file: &str, bytes: &[u8]) -> Result<Level, Damage> {
    let mut level = if bsp::recognises(bytes) {
        bsp::read(file.into(), bytes)?
    } else {
        map::read(file.into(), bytes)?
    };
    if file.split(['.', '@']).next().is_some_and(|map| map.eq_ignore_ascii_case("jail5")) {
        mend_jail5(&mut level);
    }
    Ok(level)
}

/// The game corrects a mistake in this one map, which it knows by name.
fn mend_jail5(level: &mut Level) {
    let is_mistaken = |entity: &&mut Entity| {
        entity.classname() == "monster_flyer" && (entity.origin().z + 104.0).abs() < 1e-6
    };
    for flyer in level.entities.iter_mut().filter(is_mistaken) {
        let name = flyer.text("target").cloned().unwrap_or_default();
        flyer.set("targetname", name);
        flyer.pairs.retain(|(key, _)| key.as_str() != "target");
    }
}

/// The editor's name for the game, if the file begins with it.
pub fn header(bytes: &[u8]) -> Option<&str> {
    let line = str::from_utf8(lexer::first_line(bytes.get(..256).unwrap_or(bytes))).ok()?;
    Some(line.trim_start_matches('\u{FEFF}').strip_prefix("// Game:")?.trim())
}

fn is_entity_file(path: &Path) -> bool {
    has_extension(path, &["ent"])
}

/// A note, if the game passes over an entity file of this size.
fn why_ignored(name: &str, bytes: usize) -> Option<String> {
    let why = match bytes {
        ..2 => "it is empty",
        2..0x4_0000 => return None,
        _ => "it is 256 KiB or more",
    };
    Some(format!("The game ignores {name}, since {why}."))
}

/// Reads a level as the game would see it: an entity file over the map beside it, and a BSP under
/// the entity file beside it.
pub fn load(path: &Path, bytes: &[u8]) -> Result<Level, LoadError> {
    load_with(path, bytes, |name| beside(path, name).map(|path| Companion::read(&path)))
}

/// Another file of a level, or why it cannot be read.
struct Companion {
    path: PathBuf,
    bytes: Result<Vec<u8>, String>,
}

impl Companion {
    fn read(path: &Path) -> Self {
        let bytes = fs::metadata(path).and_then(|metadata| match metadata.len() {
            ..=MAX_FILE_BYTES => fs::read(path),
            _ => Err(io::Error::other("a level may be 1 GiB at most")),
        });
        Self { path: path.to_owned(), bytes: bytes.map_err(|error| error.to_string()) }
    }

    fn into_level(self) -> Result<Level, LoadError> {
        let Self { path, bytes } = self;
        bytes
            .and_then(|bytes| read(&file_name(&path), &bytes).map_err(|damage| damage.to_string()))
            .map_err(|problem| LoadError::Companion { path, problem })
    }
}

/// `companion` gives the file of a name that lies beside the level.
fn load_with(
    path: &Path,
    bytes: &[u8],
    mut companion: impl FnMut(&str) -> Option<Companion>,
) -> Result<Level, LoadError> {
    let mut level = read(&file_name(path), bytes)?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut first_of = |names: [String; 2]| names.iter().find_map(|name| companion(name));
    if let Some(checksum) = bsp::entity_checksum(bytes) {
        let names = [format!("{stem}@{checksum:04x}.ent"), format!("{stem}.ent")];
        let Some(entities) = first_of(names) else { return Ok(level) };
        let size = entities.bytes.as_ref().ok().map(Vec::len);
        match size.and_then(|size| why_ignored(&file_name(&entities.path), size)) {
            Some(note) => level.notes.push(note),
            None => level = overlay(entities.into_level()?, level),
        }
    } else if level.geometry.is_none() {
        let stem = stem.rsplit_once('@').map_or(&*stem, |(map, _)| map);
        let ignored = why_ignored(&level.file, bytes.len());
        if let Some(map) = first_of([format!("{stem}.bsp"), format!("{stem}.map")]) {
            let map = map.into_level()?;
            level = if ignored.is_some() { map } else { overlay(level, map) };
        }
        level.notes.extend(ignored);
    }
    Ok(level)
}

/// The text file that a level's entities came from, given what was opened. A BSP's own have none.
pub fn entity_source(path: &Path, bytes: &[u8], level: &Level) -> Option<FileAsRead> {
    if !bsp::recognises(bytes) && *file_name(path) == *level.file.as_str() {
        return Some(FileAsRead { path: path.to_owned(), bytes: bytes.to_vec() });
    }
    let path = beside(path, &level.file)?;
    let bytes = fs::read(&path).ok()?;
    // It must still be what was loaded.
    (read(&level.file, &bytes).ok()?.entities == level.entities)
        .then_some(FileAsRead { path, bytes })
}

/// One level's entities among another's brushes.
pub(crate) fn overlay(entities: Level, map: Level) -> Level {
    let mut notes = [map.notes, entities.notes.clone()].concat();
    notes.push(format!("The entities of {} replace those of {}.", entities.file, map.file));
    let models = map.geometry.as_ref().map_or(0, |geometry| geometry.models.len());
    if let Some(stray) =
        entities.entities.iter().find(|entity| entity.model().is_some_and(|model| model >= models))
    {
        notes.push(format!(
            "{} lacks the model that line {} of {} asks for: were they made for each other?",
            map.file, stray.line, entities.file
        ));
    }
    Level { geometry: map.geometry, notes, ..entities }
}

/// Another file in the same folder, whatever the case of its name.
pub fn beside(path: &Path, name: &str) -> Option<PathBuf> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let siblings = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.file_name());
    let matching = siblings.filter(|sibling| {
        sibling.eq_ignore_ascii_case(name) && Some(&**sibling) != path.file_name()
    });
    matching.map(|sibling| path.with_file_name(sibling)).filter(|path| path.is_file()).max()
}

fn file_name(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}
