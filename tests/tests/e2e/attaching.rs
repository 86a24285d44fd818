//! A save of the game's finds the scripts that match it, and is not run on without them unasked.

use std::{
    fs,
    path::{Path, PathBuf},
};

use egui::{Key, Modifiers};
use tempfile::TempDir;
use watchpost::cli::Status;
use watchpost_core::game::Options;
use watchpost_engine::{OpenOptions, World};
use watchpost_tests::{
    driver::Window,
    support::{Output, reference_data, watchpost},
    test_save::{FARM, later_save_text},
};

/// Every tile, template and function that the farm's save names.
const SCRIPT: &str = r#"
    for _, id in ipairs{"eel", "marsh_hound", "human", "rat"} do CreatureClass.new(id):Register() end
    for _, id in ipairs{"UNKNOWN", "STONE_FLOOR", "STONE_WALL"} do
        DefineTile(id, id, '.', xColor.xRED, Movability.NORMAL, Visibility.NORMAL)
    end
    for _, id in ipairs{"guard", "rat", "hound", "farmer"} do Monster.new(id):Register() end
    function Greet() end
    function Rest() return true end"#;

const ATTACHED: &str = "match the save, and are attached";
const BANNER: &str = "This save is open without its scripts";

/// A folder with the farm's save in it, and a `world/` beside that if there is a script.
fn farm(script: Option<&str>) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let save = folder.path().join("farm.svg");
    fs::write(&save, later_save_text(137, FARM, &[])).expect("room for a file");
    if let Some(script) = script {
        fs::create_dir(folder.path().join("world")).expect("a new folder");
        fs::write(folder.path().join("world/init.lua"), script).expect("room for a file");
    }
    (folder, save)
}

fn text(path: &Path) -> &str {
    path.to_str().expect("a UTF-8 path")
}

fn state_hash(save: &Path, options: &[&str]) -> serde_json::Value {
    let output = watchpost("step", save, &[&["--turns", "9", "--json"], options].concat());
    output.json()["state_hash"].clone()
}

/// What each command that depends on the scripts makes of a save.
fn runs(save: &Path, more: &[&str]) -> Vec<Output> {
    let commands: [(_, &[_]); 6] = [
        ("events", &["--turns", "20"]),
        ("diff", &["--turns", "20"]),
        ("stats", &["--turns", "20"]),
        ("stats", &["--turns", "20", "--csv"]),
        ("experiment", &["--turns", "20", "--seeds", "3"]),
        ("experiment", &["--from", "30", "--turns", "0", "--seeds", "1"]),
    ];
    commands.map(|(command, options)| watchpost(command, save, &[options, more].concat())).into()
}

#[test]
fn a_world_beside_the_save_is_attached_as_if_it_had_been_named() {
    let (folder, save) = farm(Some(SCRIPT));
    let world = folder.path().join("world");
    for output in runs(&save, &[]) {
        let said = output.out + &output.err;
        assert_ne!(output.status, Status::BadInput, "{said}");
        assert!(said.contains(ATTACHED) && said.contains(text(&world)), "{said}");
    }
    assert_eq!(state_hash(&save, &[]), state_hash(&save, &["--world", text(&world)]));
    assert_eq!(state_hash(&save, &["--without-scripts"]), state_hash(&farm(None).1, &[]));
    assert_ne!(state_hash(&save, &["--without-scripts"]), state_hash(&save, &[]));
}

#[test]
fn a_world_that_lacks_something_is_passed_over_and_a_note_says_what() {
    for (script, cause) in [
        (SCRIPT.replace(r#""hound", "#, ""), "the template hound"),
        (SCRIPT.replace("Rest", "Sleep"), "the handler Rest"),
        (SCRIPT.replace("STONE_WALL", "HEDGE"), "the tile STONE_WALL"),
        ("error('unfinished')".to_owned(), "unfinished"),
    ] {
        let (_folder, save) = farm(Some(&script));
        let inspected = watchpost("inspect", &save, &[]);
        assert!(inspected.out.contains(cause) && !inspected.out.contains(ATTACHED), "{cause}");
        let stopped = watchpost("events", &save, &["--turns", "20"]);
        assert!(stopped.status == Status::BadInput && stopped.err.contains(cause), "{cause}");
    }
}

#[test]
fn a_world_that_is_named_is_attached_though_it_does_not_match_but_never_in_silence() {
    let (folder, save) = farm(Some(&SCRIPT.replace(r#""hound", "#, "")));
    for output in runs(&save, &["--world", text(folder.path())]) {
        assert_ne!(output.status, Status::BadInput, "{}", output.err);
        assert!((output.out + &output.err).contains("it lacks the template hound"));
    }
}

#[test]
fn without_scripts_a_run_stops_at_the_first_thing_that_needs_them_unless_told_not_to() {
    let (folder, save) = farm(None);
    let kept = folder.path().join("kept.wpsave");
    let stepped = watchpost("step", &save, &["--turns", "1", "--out", text(&kept)]);
    assert_eq!(stepped.status, Status::Success);
    for save in [&save, &kept] {
        for output in runs(save, &[]) {
            assert_eq!((output.status, output.out.as_str()), (Status::BadInput, ""));
            assert!(output.err.contains("--world DIR") && output.err.contains("--without-scripts"));
        }
        assert!(
            runs(save, &["--without-scripts"]).iter().all(|run| run.status != Status::BadInput)
        );
    }
    assert_eq!(watchpost("stats", &save, &[]).status, Status::Success);
    let out = folder.path().join("run.wpsave");
    let replayed = watchpost("experiment", &save, &["--replay", "1", "--out", text(&out)]);
    assert!(replayed.err.contains("--without-scripts") && !out.exists());
}

#[test]
fn the_library_looks_for_scripts_only_when_asked() {
    let (_folder, save) = farm(Some(SCRIPT));
    let is_attached = |world: World| world.notes().iter().any(|note| note.contains(ATTACHED));
    assert!(!is_attached(World::open(&save).unwrap()));
    assert!(is_attached(OpenOptions::new().find_scripts().open(&save).unwrap()));
}

#[test]
fn the_window_offers_to_attach_and_then_tries_that_world_for_the_next_save() {
    let (with_world, _) = farm(Some(SCRIPT));
    let (_folder, save) = farm(None);
    let mut window = Window::open(&save);
    window.expect(BANNER).expect("1 generator").click("Attach…");
    window.fill("World folder", text(with_world.path())).press(Modifiers::NONE, Key::Enter);
    assert!(!window.shows(BANNER));

    let mut stored = crate::window_settings::Stored::default();
    eframe::App::save(window.0.state_mut(), &mut stored);
    let mut window = crate::window_settings::start(&stored, Some(&save));
    assert!(!window.expect(ATTACHED).shows(BANNER));

    let declined = Options { without_scripts: true, ..Options::default() };
    assert!(!Window::open_with(Some(&save), declined).shows(BANNER));
}

#[test]
#[ignore = "needs ../shared/data"]
fn each_real_save_matches_its_own_world_and_no_other() {
    let worlds = ["arena/world", "clinic/world", "hero/world"];
    let saves = ["arena/seed1-t0", "clinic-t40", "hero/saves/TOWN_WALK", "valley-t1000"];
    for (own, save) in saves.into_iter().enumerate() {
        let save = reference_data(&format!("avanor/{save}.svg.zst"));
        for (index, world) in worlds.into_iter().enumerate() {
            let world = reference_data(&format!("avanor/{world}"));
            let output = watchpost("step", &save, &["--turns", "0", "--world", text(&world)]);
            assert_eq!(output.out.contains("does not match"), index != own, "{}", output.out);
        }
    }
}
