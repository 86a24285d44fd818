//! Saves of the game's versions after 85, through the commands and the window.

use std::fs;

use tempfile::TempDir;
use watchpost::cli::Status;
use watchpost_core::game::Options;
use watchpost_tests::{
    driver::Window,
    support::{file_with, watchpost},
    test_save::{FARM, Fault, later_save_text},
};

const NOTICE: &str = "has not been tried on a real file";
const FARMER: &str = "45";

/// Its classes are declared in another order than the save first names them.
fn world() -> TempDir {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let script = r#"
        for _, id in ipairs{"eel", "marsh_hound_pup", "marsh_hound", "human", "rat"} do
            CreatureClass.new(id):Register()
        end
        Effect.new("sting"):Touches(1, 1, 5, xColor.xRED, "fire", "the sting"):Register()
        Spell.new("sting"):Effect("sting"):Cost(1):Use(SpellUse.ATTACK):Register()
        MapObject.new("bush"):OnRun("Grow"):Register()
        function Grow(bush) error("a bush of age " .. Recall(bush, "age")) end
        function Greet() end
        function Rest(farmer)
            local x, y = GetCreatureXY(farmer)
            error("rests at " .. x .. "," .. y .. " with quest " .. QuestStatus("cat"))
        end"#;
    fs::write(folder.path().join("init.lua"), script).expect("room for a file");
    folder
}

#[test]
fn every_command_gives_the_notice_and_a_watchpost_save_keeps_it() {
    let save = file_with(later_save_text(136, FARM, &[]));
    let folder = tempfile::tempdir().unwrap();
    let kept = folder.path().join("kept.wpsave");
    let commands: [(_, &[_]); 8] = [
        ("inspect", &[]),
        ("why", &["--creature", FARMER]),
        ("step", &["--turns", "1"]),
        ("doctor", &["--turns", "5"]),
        ("sweep", &["--seeds", "2", "--turns", "5"]),
        ("stats", &[]),
        ("diff", &[save.to_str().unwrap()]),
        ("edit", &["--set", "45.hp=5", "--force", "--out", kept.to_str().unwrap()]),
    ];
    for (command, options) in commands {
        let text = watchpost(command, &save, options);
        assert!(text.out.contains(NOTICE), "{command}: {}{}", text.out, text.err);
        let json = watchpost(command, &save, &[options, &["--json"]].concat()).json();
        assert!(json["notes"][0].as_str().unwrap().contains(NOTICE), "{command}");
    }
    let inspected = watchpost("inspect", &kept, &["--creature", FARMER, "--json"]).json();
    assert!(inspected["notes"][0].as_str().unwrap().contains("version 136"));
    assert_eq!(
        (&inspected["rules"], &inspected["creatures"][0]["hp"]),
        (&"v137".into(), &5.into())
    );
}

#[test]
fn inspect_marks_the_unsure_figures_and_no_others() {
    let save = file_with(later_save_text(137, FARM, &[]));
    let text = watchpost("inspect", &save, &["--creature", FARMER]).out;
    let is_marked = |name| text.lines().rfind(|line| line.starts_with(name)).unwrap().contains('?');
    assert_eq!(
        ["DV", "PV", "max HP", "sight"].map(is_marked),
        [true, true, false, false],
        "{text}"
    );
    let json = watchpost("inspect", &save, &["--json"]).json();
    assert_eq!(json["creatures"][0]["unsure"], serde_json::json!(["hit", "dv", "pv", "dmg"]));
}

#[test]
fn with_its_world_a_run_goes_on_with_what_was_saved() {
    let save = file_with(later_save_text(137, FARM, &[]));
    let world = world();
    let with_world = ["--world", world.path().to_str().unwrap()];
    let stepped = watchpost("step", &save, &[&with_world[..], &["--turns", "9"]].concat()).out;
    assert!(stepped.contains("rests at 7,4 with quest 1"), "{stepped}");
    assert!(stepped.contains("a bush of age 2") && !stepped.contains("spell sting"), "{stepped}");
    let json = watchpost("inspect", &save, &[&with_world[..], &["--json"]].concat()).json();
    assert_eq!(
        json["creatures"][0]["enemy_class_names"],
        serde_json::json!(["rat", "marsh_hound_pup"])
    );
    let diagnosed = watchpost("doctor", &save, &[&with_world[..], &["--json"]].concat()).out;
    assert!(!diagnosed.contains("script-lost") && !diagnosed.contains("holds no"), "{diagnosed}");
}

#[test]
fn edit_refuses_to_write_one_for_the_game() {
    let save = file_with(later_save_text(137, FARM, &[]));
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("avanor.svg.zst");
    let run = watchpost("edit", &save, &["--set", "45.hp=5", "--out", out.to_str().unwrap()]);
    assert_eq!((run.status, out.exists()), (Status::BadInput, false));
    assert!(run.err.contains("is never written"), "{}", run.err);
}

#[test]
fn a_command_names_the_check_that_failed() {
    let save = file_with(later_save_text(135, FARM, &[Fault::Set("creature", 24, "32")]));
    let run = watchpost("inspect", &save, &[]);
    assert_eq!(run.status, Status::BadInput);
    assert!(run.err.contains("fails a check: the class should be a string"), "{}", run.err);
}

#[test]
fn the_window_shows_the_notice_or_else_the_failed_check_over_the_raw_tree() {
    let sound = file_with(later_save_text(137, FARM, &[]));
    Window::open_with(Some(&sound), Options::default()).expect(NOTICE).expect("farmer");
    let faulty = file_with(later_save_text(137, FARM, &[Fault::Set("AI", 5, "6")]));
    let mut window = Window::open_with(Some(&faulty), Options::default());
    window.expect("the companion command cannot be 6").click("value2  ").expect("\"STONE_WALL\"");
    assert!(!window.shows("tile names"));
}
