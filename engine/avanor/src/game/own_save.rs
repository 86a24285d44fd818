//! Where the game keeps its save on this machine.

use std::{
    env,
    path::{Path, PathBuf},
};

/// The save that the game last wrote on this machine, as far as it can be found.
pub(super) fn find(recent: &[PathBuf]) -> Option<PathBuf> {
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
