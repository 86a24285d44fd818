//! No code names a game, outside that game's own folders and the one list.

use std::{fs, path::Path};

use watchpost_tests::support::repository;

const GAMES: [&str; 2] = ["avanor", "quake"];

/// Whether some code names a game. Comments, the words in strings, the declarations of the games'
/// own modules, and tests do not count.
fn names_a_game(source: &str) -> bool {
    let lines = source.lines().take_while(|line| *line != "#[cfg(test)]");
    let is_code = |line: &&str| !line.trim().starts_with("//") && !line.starts_with("mod ");
    let code = lines.filter(is_code).collect::<String>().replace("\\\\", "").replace("\\\"", "");
    let mut outside_strings = code.split('"').step_by(2).map(str::to_lowercase);
    outside_strings.any(|part| GAMES.iter().any(|game| part.contains(game)))
}

fn offenders(path: &Path) -> Vec<String> {
    if GAMES.iter().any(|game| path.file_stem().is_some_and(|stem| stem == *game)) {
        Vec::new()
    } else if path.is_dir() {
        let entries = fs::read_dir(path).expect("a folder of sources");
        entries.flat_map(|entry| offenders(&entry.expect("a source").path())).collect()
    } else if path.extension().is_some_and(|extension| extension == "rs")
        && names_a_game(&fs::read_to_string(path).expect("a source"))
    {
        vec![path.file_name().expect("a name").to_string_lossy().into_owned()]
    } else {
        Vec::new()
    }
}

#[test]
fn only_the_list_names_the_games() {
    let found = ["app/src", "engine"].map(|folder| offenders(&repository().join(folder)));
    assert_eq!(found.concat(), ["list.rs"]);
}
