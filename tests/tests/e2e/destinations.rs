//! Unasked, an output replaces only its own kind of file. No history is dropped in silence.

use std::{fs, path::Path};

use tempfile::TempPath;
use watchpost::cli::Status;
use watchpost_core::{game::Options, progress::Progress, timeline::Timeline};
use watchpost_games::{Avanor, open, open_as, with_game};
use watchpost_tests::{
    support::{DRILL, Output, file_with, outpost, watchpost},
    test_save::{YARD, save_text},
};

/// Each command that writes a file, with the options that it needs.
const WRITERS: [(&str, &[&str]); 2] = [("step", &["--turns", "1"]), ("edit", &[])];

fn write(command: &str, input: impl AsRef<Path>, out: &Path, options: &[&str]) -> Output {
    let out = ["--out", out.to_str().expect("a UTF-8 path")];
    watchpost(command, input.as_ref(), &[options, &out].concat())
}

fn contents(path: impl AsRef<Path>) -> Vec<u8> {
    fs::read(path).expect("a readable file")
}

/// Makes a Watchpost save of `input` whose history has one edit.
fn save_with_history(input: impl AsRef<Path>, setting: &str) -> TempPath {
    let save = file_with("");
    let output = write("edit", input, &save, &["--set", setting]);
    assert_eq!(output.status, Status::Success, "{}", output.err);
    save
}

fn yard_with_history() -> TempPath {
    save_with_history(file_with(save_text(YARD)), "1.hp=3")
}

#[track_caller]
fn assert_refused(output: &Output, out: &Path, before: &[u8]) {
    assert_eq!(output.status, Status::BadInput, "{}", output.out);
    let name = out.to_str().expect("a UTF-8 path");
    assert!(output.err.contains(name) && output.err.contains("--force"), "{}", output.err);
    assert!(contents(out) == before, "{name} was changed");
}

#[test]
fn a_user_s_file_is_replaced_only_when_forced_whatever_it_is_called() {
    let files = [
        save_text(YARD).into_bytes(),
        zstd::bulk::compress(save_text(YARD).as_bytes(), 3).unwrap(),
        contents(outpost()),
        contents(DRILL),
        contents(yard_with_history()),
        b"Notes for chapter two".to_vec(),
    ];
    for before in files {
        for (command, options) in WRITERS {
            let out = file_with(&before);
            assert_refused(&write(command, DRILL, &out, options), &out, &before);
            let forced = write(command, DRILL, &out, &[options, &["--force"]].concat());
            assert_eq!(forced.status, Status::Success, "{}", forced.err);
            assert!(contents(&out) != before);
        }
    }
}

#[test]
fn an_export_to_the_game_does_not_replace_another_save() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("avanor.svg");
    let before = save_text("#### #g.# ####");
    fs::write(&out, &before).unwrap();
    let output = write("edit", file_with(save_text(YARD)), &out, &["--set", "1.hp=3"]);
    assert_refused(&output, &out, before.as_bytes());
}

#[test]
fn step_keeps_the_game_save_or_the_history_that_it_read() {
    for save in [file_with(save_text(YARD)), yard_with_history()] {
        let before = contents(&save);
        for options in [&["--turns", "1"][..], &["--turns", "1", "--seed", "2"]] {
            assert_refused(&write("step", &save, &save, options), &save, &before);
        }
    }
}

#[test]
#[cfg(unix)]
fn a_link_is_judged_by_the_file_that_it_leads_to() {
    let save = file_with(save_text(YARD));
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link.wpsave");
    std::os::unix::fs::symlink(&save, &link).unwrap();
    for (command, options) in WRITERS {
        assert_refused(&write(command, DRILL, &link, options), &link, save_text(YARD).as_bytes());
    }
}

#[test]
fn the_destination_is_checked_before_the_input_is_opened() {
    let save = file_with(save_text(YARD));
    let output = write("step", "no such world", &save, &["--turns", "1"]);
    assert_refused(&output, &save, save_text(YARD).as_bytes());
}

#[test]
fn a_save_without_a_history_is_replaced_without_force() {
    let save = file_with("");
    assert_eq!(write("step", DRILL, &save, &["--turns", "5", "--json"]).json()["turn"], 5);
    assert_refused(&write("step", &save, &save, &["--turns", "5"]), &save, &contents(&save));
    let in_place = write("step", &save, &save, &["--turns", "5", "--force", "--json"]);
    assert_eq!(in_place.json()["turn"], 10);
    assert_eq!(write("edit", DRILL, &save, &[]).status, Status::Success);
    assert_eq!(watchpost("inspect", &save, &["--json"]).json()["turn"], 0);
}

#[test]
fn an_edit_can_be_repeated_without_force_but_not_varied() {
    let save = file_with(save_text(YARD));
    let folder = tempfile::tempdir().unwrap();
    for name in ["fixed.wpsave", "fixed.svg.zst"] {
        let out = folder.path().join(name);
        for _ in 0..2 {
            let output = write("edit", &save, &out, &["--set", "1.hp=3"]);
            assert_eq!(output.status, Status::Success, "{}", output.err);
        }
        let before = contents(&out);
        assert_refused(&write("edit", &save, &out, &["--set", "1.hp=4"]), &out, &before);
    }
}

#[test]
fn edit_in_place_keeps_the_history_that_it_replaces() {
    let save = yard_with_history();
    let output = write("edit", &save, &save, &["--set", "2.hp=1", "--force"]);
    assert_eq!((output.status, output.err.as_str()), (Status::Success, ""));
    let opened = open_as::<Avanor>(&save, &Options::default()).unwrap();
    let present = opened.game;
    let timeline =
        Timeline::reopen(present, &opened.history, &mut Vec::new(), &Progress::default());
    assert_eq!(timeline.branch().interventions().len(), 2);
}

/// Each kind of output, as a command with the option that names its file last.
const OUTPUTS: [(&str, &[&str]); 4] = [
    ("step", &["--turns", "1", "--out"]),
    ("experiment", &["--seeds", "2", "--turns", "1", "--csv"]),
    ("experiment", &["--seeds", "2", "--turns", "1", "--runs-csv"]),
    ("doctor", &["--turns", "1", "--write-baseline"]),
];

fn write_kind(kind: usize, input: impl AsRef<Path>, out: &Path, more: &[&str]) -> Output {
    let (command, options) = OUTPUTS[kind];
    let out = [out.to_str().expect("a UTF-8 path")];
    watchpost(command, input.as_ref(), &[options, &out, more].concat())
}

#[test]
fn every_output_replaces_its_own_kind_and_no_other_unless_forced() {
    let earlier = |kind| {
        let out = file_with("");
        assert_eq!(write_kind(kind, DRILL, &out, &["--seed", "9"]).status, Status::Success);
        contents(out)
    };
    let mut files: Vec<_> = (0..OUTPUTS.len()).map(earlier).collect();
    files.extend([b"month,rent\r\nMay,700\r\n".to_vec(), vec![0xFF, 0, 7]]);
    for kind in 0..OUTPUTS.len() {
        for (held, before) in files.iter().enumerate() {
            let out = file_with(before);
            let mut output = write_kind(kind, DRILL, &out, &[]);
            if held != kind {
                assert_refused(&output, &out, before);
                assert_eq!(output.out, "", "the work was begun");
                output = write_kind(kind, DRILL, &out, &["--force"]);
                assert!(contents(&out) != *before);
            }
            assert_eq!(output.status, Status::Success, "{}", output.err);
        }
    }
}

#[test]
fn no_output_replaces_the_input_under_another_name() {
    let folder = tempfile::tempdir().unwrap();
    let [input, link] = ["in.wpsave", "link.wpsave"].map(|name| folder.path().join(name));
    write_kind(0, DRILL, &input, &[]);
    fs::hard_link(&input, &link).unwrap();
    let before = contents(&input);
    for kind in 0..OUTPUTS.len() {
        for out in [&link, &folder.path().join("./in.wpsave")] {
            assert_refused(&write_kind(kind, &input, out, &[]), out, &before);
        }
    }
}

#[test]
fn two_outputs_never_share_a_file_even_if_forced() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("sub")).unwrap();
    fs::write(path("old"), "").unwrap();
    fs::hard_link(path("old"), path("twin")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("new", path("link")).unwrap();
    let pairs = [("new", "new"), ("new", "sub/../new"), ("old", "twin")];
    let pairs = pairs.into_iter().chain(cfg!(unix).then_some(("new", "link")));
    for (first, second) in pairs {
        for option in ["--runs-csv", "--out"] {
            let second = path(second);
            let more = [option, second.to_str().unwrap(), "--force"];
            let output = write_kind(1, DRILL, &path(first), &more);
            assert_eq!(output.status, Status::BadInput, "{first} and {}", second.display());
            assert!(output.err.contains("--csv") && output.err.contains(option), "{}", output.err);
        }
    }
    assert!(!path("new").exists() && contents(path("old")).is_empty());
}

/// Edits `save` with `options`. Returns whether its history was kept whole, and the warnings.
fn edit_with(save: &Path, options: &[&str]) -> (bool, String) {
    let history = |path| {
        let document = open(path, &Options::default(), &Progress::default()).expect("it opens");
        with_game!(document, opened => opened.history)
    };
    let out = file_with("");
    let output = write("edit", save, &out, options);
    assert_eq!(output.status, Status::Success, "{}", output.err);
    (history(&out) == history(save), output.err)
}

#[test]
fn an_option_that_changes_nothing_keeps_the_history() {
    let yard = yard_with_history();
    let level = save_with_history(outpost(), "2.hp=3");
    // No dice have been thrown in the yard, so they are still those of the first seed.
    let cases = [
        (&yard, ["--rules", "v85"]),
        (&yard, ["--skill", "2"]),
        (&yard, ["--seed", "1"]),
        (&level, ["--rules", "retail"]),
        (&level, ["--skill", "1"]),
        (&level, ["--skill", "3"]),
    ];
    for (save, options) in cases {
        assert_eq!(edit_with(save, &options), (true, String::new()), "{options:?}");
    }
}

#[test]
fn an_option_that_drops_the_history_says_so() {
    let yard = yard_with_history();
    let level = save_with_history(outpost(), "2.hp=3");
    let cases = [
        (&yard, ["--rules", "wiki"]),
        (&yard, ["--seed", "2"]),
        (&yard, ["--world", DRILL]),
        (&level, ["--seed", "2"]),
    ];
    for (save, options) in cases {
        let (is_kept, warnings) = edit_with(save, &options);
        assert!(!is_kept, "{options:?}");
        assert!(warnings.starts_with("warning: ") && warnings.contains("branches"), "{warnings}");
    }
}
