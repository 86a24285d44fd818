//! What this desktop can do, and where the game keeps its save on it.

use std::{
    env,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

/// How the system's file dialog ended.
#[derive(Debug, PartialEq, Eq)]
pub enum DialogOutcome {
    Chosen(PathBuf),
    Cancelled,
    /// There is none, as on Linux with neither a desktop portal nor zenity.
    Missing,
}

impl DialogOutcome {
    /// Blocks while `show` has the dialog open.
    pub fn of(show: impl FnOnce() -> Option<PathBuf>) -> Self {
        let asked = Instant::now();
        match show() {
            Some(path) => Self::Chosen(path),
            // A dialog that cannot be shown returns what a cancelled one does, but at once.
            None if asked.elapsed() < Duration::from_millis(500) => Self::Missing,
            None => Self::Cancelled,
        }
    }
}

/// The windowing library hears of no dropped files on Wayland, which it uses whenever these are set.
pub fn takes_dropped_files() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || !["WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

/// The save that Avanor last wrote on this machine, as far as it can be found.
pub fn games_own_save(recent: &[PathBuf]) -> Option<PathBuf> {
    if cfg!(windows) {
        let known = [env::current_dir(), env::current_exe()].into_iter().flatten();
        save_near(known.chain(recent.iter().cloned()))
    } else {
        save_in(&env::home_dir()?.join(".avanor"))
    }
}

fn save_in(folder: &Path) -> Option<PathBuf> {
    ["avanor.svg.zst", "avanor.svg"]
        .into_iter()
        .map(|name| folder.join(name))
        .find(|path| path.is_file())
}

/// On Windows the game saves in its own folder, which holds `world/` too and may be anywhere.
fn save_near(paths: impl IntoIterator<Item = PathBuf>) -> Option<PathBuf> {
    paths.into_iter().find_map(|path| path.ancestors().take(3).find_map(save_in))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_beside_the_game_is_found_from_its_world() {
        let root = tempfile::tempdir().unwrap();
        let game = root.path().join("games/avanor");
        let elsewhere = root.path().join("maps/base1.map");
        std::fs::create_dir_all(game.join("world")).unwrap();
        let save = game.join("avanor.svg.zst");
        std::fs::write(&save, "").unwrap();
        for known in [game.clone(), game.join("world"), game.join("world/init.lua")] {
            assert_eq!(save_near([elsewhere.clone(), known]), Some(save.clone()));
        }
        assert_eq!(save_near([elsewhere]), None);
    }
}
