//! `watchpost edit`, and the saves that it writes for the game.

use std::fs;

use watchpost::cli::Status;
use watchpost_tests::{
    support::{file_with, reference_data, watchpost},
    test_save::{YARD, save_text},
};

#[test]
fn edited_values_are_in_the_save_that_is_written() {
    let save = file_with(save_text(YARD));
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("É.SVG.ZST");
    let settings = ["1.flags=0x1400", "#1.post=YARD:2,1,3,2", "1.hp=9", "1.Pe=12", "1.at=yard:3,3"];
    let options = [&["--set"][..], &settings, &["--json", "--out", out.to_str().unwrap()]].concat();
    let edited = watchpost("edit", &save, &options);
    assert_eq!(edited.json()["changes"].as_array().unwrap().len(), 5);
    assert_eq!(edited.err, "");

    let guard = &watchpost("inspect", &out, &["--creature", "1", "--json"]).json()["creatures"][0];
    assert_eq!([&guard["flags"], &guard["hp"], &guard["stats"][6]], [0x1400, 9, 12]);
    assert_eq!([&guard["x"], &guard["y"]], [3, 3]);
}

#[test]
fn a_bad_setting_is_named_and_nothing_is_written() {
    let save = file_with(save_text(YARD));
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.svg");
    for (setting, cause) in [
        ("1.hp", "ID.FIELD=VALUE"),
        ("99.hp=1", "no living creature #99"),
        ("1.luck=1", "no field `luck`"),
        ("1.hp=0", "at least 1"),
        ("1.hp=99999999999", "32 bits"),
        ("1.Pe=2000000000", "a stat must be"),
        ("1.flags=BRAVE", "`BRAVE`"),
        ("1.post=MOON:1,1,1,1", "this world has YARD"),
        ("1.post=YARD:1,1", "LOCATION:x,y,width,height"),
        ("YARD:1,2.door=open", "no door"),
        ("YARD:99,2.tile=STONE_WALL", "off the map"),
    ] {
        let run = watchpost("edit", &save, &["--set", setting, "--out", out.to_str().unwrap()]);
        assert_eq!(run.status, Status::BadInput, "{setting}");
        assert!(run.err.contains(cause) && run.err.contains(setting), "{}", run.err);
        assert!(!out.exists());
    }
}

#[test]
fn the_original_is_replaced_only_when_forced() {
    let folder = tempfile::tempdir().unwrap();
    let text = save_text(YARD);
    let save = folder.path().join("a.svg");
    let alias = folder.path().join("./a.svg");
    fs::write(&save, &text).unwrap();
    let options = ["--set", "1.hp=4321", "--out", alias.to_str().unwrap(), "--force"];
    assert_eq!(watchpost("edit", &save, &options[..4]).status, Status::BadInput);
    assert_eq!(fs::read_to_string(&save).unwrap(), text);
    assert_eq!(watchpost("edit", &save, &options).status, Status::Success);
    assert!(fs::read_to_string(&save).unwrap().contains("4321"));
}

#[test]
#[ignore = "needs the real game's files in ../shared/data"]
fn a_real_save_changes_in_the_edited_lines_alone() {
    let save = reference_data("avanor/clinic-t0.svg.zst");
    let original =
        String::from_utf8(zstd::decode_all(&*fs::read(&save).unwrap()).unwrap()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.svg");
    let written = |settings: &[&str]| {
        let run = watchpost(
            "edit",
            &save,
            &[settings, &["--force", "--out", out.to_str().unwrap()]].concat(),
        );
        assert_eq!(run.status, Status::Success, "{}", run.err);
        fs::read_to_string(&out).unwrap()
    };
    assert!(written(&[]) == original);
    let edited = written(&["--set", "78.hp=777", "BOXED_IN:4,2.door=open"]);
    let changed = original.lines().zip(edited.lines()).filter(|(old, new)| old != new);
    let changed: Vec<_> = changed.map(|(_, line)| line.trim()).collect();
    assert_eq!(changed, [r#""value3": 47,"#, r#""value1": 1"#, r#""value3": 777,"#]);
}
