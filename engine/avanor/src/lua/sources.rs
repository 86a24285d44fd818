//! The text of a world's scripts, and where on disk they are found.

use std::{
    collections::BTreeMap,
    io,
    path::{self, Component, Path, PathBuf},
};

use watchpost_core::{
    files::real_path,
    lua::{Script, ScriptError, has_lua_extension, read_script, syntax::string_literals},
    name::Name,
};

const ENTRY: &str = "init.lua";
const WORLD: &str = "world";
const MAX_TOTAL_BYTES: usize = 64 << 20;

/// Scripts by the names that errors give them: `world/creatures/rats.lua`.
///
/// Only what a world asks for is read, so a save never carries off a neighbouring file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sources {
    pub entry: Name,
    pub files: BTreeMap<Name, Script>,
    /// Where the files came from, if they came from disk.
    pub folder: Option<PathBuf>,
}

impl Sources {
    /// Opens a `world/` folder, its parent, any script inside it, or a script that stands alone.
    pub fn open(path: &Path) -> Result<Self, ScriptError> {
        let entry = Self::entry_of(path).ok_or_else(|| {
            format!("the folder {} holds neither {ENTRY} nor {WORLD}/{ENTRY}", path.display())
        })?;
        let entry = located(&entry).map_err(|error| format!("{}: {error}", entry.display()))?;
        let file = entry.file_name().unwrap_or_default().to_string_lossy();
        let name: Name = if file.eq_ignore_ascii_case(ENTRY) {
            format!("{WORLD}/{file}").into()
        } else {
            (*file).into()
        };
        let text = read_script(&entry).map_err(|cause| format!("{name}: {cause}"))?;
        Ok(Self {
            files: [(name.clone(), text)].into(),
            entry: name,
            folder: entry.parent().map(Path::to_owned),
        })
    }

    /// The script that starts the world at `path`.
    pub(crate) fn entry_of(path: &Path) -> Option<PathBuf> {
        let init_in = |folder: &Path| {
            ["init.lua", "init.LUA", "INIT.LUA"]
                .map(|name| folder.join(name))
                .into_iter()
                .find(|file| file.is_file())
        };
        if path.is_dir() {
            return init_in(&path.join(WORLD)).or_else(|| init_in(path));
        }
        let whole = real_path(path).unwrap_or_else(|_| path.to_owned());
        // A linked folder is called `world` only in the path as it was given.
        let given = path::absolute(path)
            .ok()
            .filter(|given| !given.components().any(|step| step == Component::ParentDir));
        let world = given.iter().chain([&whole]).find_map(|script| {
            script.ancestors().skip(1).filter(|folder| folder.ends_with(WORLD)).find_map(init_in)
        });
        Some(world.filter(|_| path.is_file()).unwrap_or(whole))
    }

    /// Scripts held in memory, by their paths inside the world's folder. The first is the entry.
    pub fn from_texts(files: &[(&str, &str)]) -> Self {
        let name = |path: &str| Name::from(format!("{WORLD}/{path}"));
        Self {
            entry: name(files.first().map_or(ENTRY, |(path, _)| path)),
            files: files
                .iter()
                .map(|(path, text)| (name(path), Script::new(text.as_bytes())))
                .collect(),
            folder: None,
        }
    }

    /// Where on disk the script of this name is.
    pub(crate) fn path_of(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(name.strip_prefix(self.prefix()).unwrap_or(name)))
    }

    /// Returns false for a script that stands alone.
    pub(crate) fn is_a_world_folder(&self) -> bool {
        self.entry.starts_with("world/")
    }

    fn prefix(&self) -> &'static str {
        if self.is_a_world_folder() { "world/" } else { "" }
    }

    /// The name of the script that `dofile(path)` means. The path starts at the folder above the
    /// world's, where the game runs, or beside a script that stands alone.
    pub(super) fn resolve(&self, path: &str) -> Result<Name, String> {
        if path == self.entry.as_str() {
            return Ok(self.entry.clone());
        }
        let outside = || format!("`{path}` is outside the world's folder");
        if path.starts_with(['/', '\\']) || path.contains(':') {
            return Err(outside());
        }
        let mut steps = Vec::new();
        for step in path.split(['/', '\\']).filter(|step| !matches!(*step, "" | ".")) {
            if step == ".." {
                steps.pop().ok_or_else(outside)?;
            } else {
                steps.push(step);
            }
        }
        let own_name = self.folder.as_deref().and_then(Path::file_name).unwrap_or_default();
        let inside = match &steps[..] {
            [first, inside @ ..] if *first == WORLD || *first == own_name => inside,
            _ if self.is_a_world_folder() => {
                let hint = "paths start at the game's folder, as in \"./world/init.lua\"";
                return Err(format!("{}; {hint}", outside()));
            }
            inside => inside,
        };
        Ok(format!("{}{}", self.prefix(), inside.join("/")).into())
    }

    /// A script, from disk if it has not been read yet.
    pub(super) fn fetch(&mut self, name: &Name) -> Result<Script, String> {
        if let Some(text) = self.files.get(name) {
            return Ok(text.clone());
        }
        let (Some(folder), Some(path)) = (&self.folder, self.path_of(name)) else {
            return Err(format!("there is no script `{name}`"));
        };
        let path = real_path(path).map_err(|error| format!("cannot read `{name}`: {error}"))?;
        let entry = self.path_of(&self.entry).and_then(|entry| real_path(entry).ok());
        let is_beside_entry =
            entry.as_deref().and_then(Path::parent).is_some_and(|home| path.starts_with(home));
        if !path.starts_with(folder) && !is_beside_entry {
            return Err(format!("`{name}` is a link that leads outside the world's folder"));
        }
        let text = read_script(&path).map_err(|cause| format!("cannot read `{name}`: {cause}"))?;
        if self.files.values().map(|text| text.len()).sum::<usize>() + text.len() > MAX_TOTAL_BYTES
        {
            return Err(format!("the scripts come to more than {} MB", MAX_TOTAL_BYTES >> 20));
        }
        self.files.insert(name.clone(), text.clone());
        Ok(text)
    }

    /// Reads the scripts that a hook may ask for later, since a run never touches the disk.
    pub(super) fn fetch_mentioned(&mut self) {
        let mut unscanned: Vec<Script> = self.files.values().cloned().collect();
        while let Some(text) = unscanned.pop() {
            if !text
                .as_bytes()
                .windows(4)
                .any(|window| window[0] == b'.' && window[1..].eq_ignore_ascii_case(b"lua"))
            {
                continue;
            }
            for path in string_literals(&text).filter(|path| has_lua_extension(path.as_str())) {
                if let Ok(name) = self.resolve(&path)
                    && !self.files.contains_key(&name)
                {
                    unscanned.extend(self.fetch(&name));
                }
            }
        }
    }
}

/// The game reads a linked `world/init.lua` together with what lies beside the link. A link with
/// nothing beside it stands for the world that it leads to.
fn located(entry: &Path) -> io::Result<PathBuf> {
    let given = path::absolute(entry)?;
    match (given.parent(), given.file_name()) {
        (Some(folder), Some(file)) if folder.ends_with(WORLD) && folder.read_dir()?.count() > 1 => {
            Ok(real_path(folder)?.join(file))
        }
        _ => real_path(entry),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn world() -> tempfile::TempDir {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir_all(root.path().join("world/café")).unwrap();
        fs::write(
            root.path().join("world/init.lua"),
            "function Later() dofile('./world/café/a.lua') end -- dofile('./world/unused.lua')",
        )
        .unwrap();
        fs::write(root.path().join("world/café/a.lua"), "return 1").unwrap();
        fs::write(root.path().join("world/unused.lua"), "return 2").unwrap();
        fs::write(root.path().join("outside.lua"), "return 3").unwrap();
        root
    }

    #[test]
    fn a_folder_its_parent_and_any_script_in_it_open_the_same_world() {
        let root = world();
        let opened = ["", "world", "world/init.lua", "world/café/a.lua"]
            .map(|path| Sources::open(&root.path().join(path)).unwrap());
        assert!(opened.iter().all(|sources| *sources == opened[0]));
        assert_eq!(
            Sources::open(&root.path().join("outside.lua")).unwrap().entry.as_str(),
            "outside.lua"
        );
    }

    #[test]
    fn only_mentioned_scripts_are_read() {
        let root = world();
        let mut sources = Sources::open(root.path()).unwrap();
        sources.fetch_mentioned();
        assert_eq!(
            sources.files.keys().map(Name::as_str).collect::<Vec<_>>(),
            ["world/café/a.lua", "world/init.lua"]
        );
    }

    #[test]
    fn paths_stay_inside_the_folder() {
        let sources = Sources::from_texts(&[("init.lua", "")]);
        assert_eq!(sources.resolve(r".\world\a\..\b.lua").unwrap().as_str(), "world/b.lua");
        for path in
            ["b.lua", "../outside.lua", "./world/../outside.lua", "/outside.lua", r"C:\outside.lua"]
        {
            assert!(
                sources.resolve(path).unwrap_err().contains("outside the world's folder"),
                "{path}"
            );
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_link_does_not_lead_out() {
        let root = world();
        std::os::unix::fs::symlink(
            root.path().join("outside.lua"),
            root.path().join("world/link.lua"),
        )
        .unwrap();
        let error =
            Sources::open(root.path()).unwrap().fetch(&"world/link.lua".into()).unwrap_err();
        assert!(error.contains("leads outside"), "{error}");
    }
}
