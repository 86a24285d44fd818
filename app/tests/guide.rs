//! Follows `docs/guide.md` with the real program, in a copy of the sample town.
//!
//! A `console` block has commands, each followed by lines that it must print in that order. A line's
//! `…` stands for any text. A `diff` block names a file, and gives a line to replace in it. A `lua`
//! block is the scenario that the reader has saved.

use std::{fs, path::Path, process::Command};

use walkdir::WalkDir;

fn copy_folder(from: &Path, to: &Path) {
    for entry in WalkDir::new(from) {
        let entry = entry.expect("the sample can be read");
        let copy = to.join(entry.path().strip_prefix(from).expect("it is inside"));
        if entry.file_type().is_dir() {
            fs::create_dir(copy).expect("room for a folder");
        } else {
            fs::copy(entry.path(), copy).expect("room for a file");
        }
    }
}

fn is_like(line: &str, shown: &str) -> bool {
    let mut rest = line;
    let has_parts =
        shown.split('…').all(|part| rest.split_once(part).map(|(_, after)| rest = after).is_some());
    has_parts && (rest.is_empty() || shown.ends_with('…'))
}

fn run(folder: &Path, example: &str) {
    let (command, shown) = example.split_once('\n').expect("a whole line");
    let words = shlex::split(command).expect("its quotes match");
    let program = env!("CARGO_BIN_EXE_watchpost");
    let output = Command::new(program).args(words).current_dir(folder).output().expect("it starts");
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(matches!(output.status.code(), Some(0 | 1)), "{command}\n{err}");
    let mut printed = out.lines();
    for shown in shown.lines().filter(|line| !matches!(line.trim(), "" | "…")) {
        assert!(printed.any(|line| is_like(line, shown)), "{command} lacks\n{shown}\nin\n{out}");
    }
}

fn edit(folder: &Path, diff: &str) {
    let [name, old, new] = diff.lines().collect::<Vec<_>>()[..] else { panic!("{diff}") };
    let file = folder.join(name.trim_start_matches("--- "));
    let text = fs::read_to_string(&file).expect("the file is there");
    assert_eq!(text.matches(&old[1..]).count(), 1, "{diff}");
    fs::write(file, text.replace(&old[1..], &new[1..])).expect("room for it");
}

#[test]
fn the_commands_print_what_the_guide_shows() {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let guide = fs::read_to_string(repository.join("docs/guide.md")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&repository.join("sample-saves/showcase"), &folder.path().join("town"));
    let mut commands = 0;
    for block in guide.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("console", text) => {
                for example in text.split("$ watchpost ").skip(1) {
                    run(folder.path(), example);
                    commands += 1;
                }
            }
            ("diff", text) => edit(folder.path(), text),
            ("lua", text) => {
                fs::write(folder.path().join("town/scenarios/playthrough.lua"), text).unwrap();
            }
            _ => {}
        }
    }
    assert!(commands > 0 && commands == guide.matches("$ watchpost ").count());
}
