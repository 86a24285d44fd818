//! Live reload follows whatever is done to a world's folder, or says that it has stopped.

use std::{
    fs,
    path::{Path, PathBuf},
};

use egui::{Key, Modifiers};
use tempfile::TempDir;
use watchpost_tests::{driver::Window, support::DRILL};

/// The drill, whose recruits take their name from a script in a subfolder.
fn write_world(folder: &Path, name: &str) {
    let drill = fs::read_to_string(DRILL).expect("a fixture");
    assert!(drill.contains(r#"View("recruit""#));
    let init = drill.replace(r#"View("recruit""#, "View(dofile('world/names/recruit.lua')");
    write_name(&folder.join("names"), name);
    fs::write(folder.join("init.lua"), init).expect("room for it");
}

fn write_name(folder: &Path, name: &str) {
    fs::create_dir_all(folder).expect("a folder");
    fs::write(folder.join("recruit.lua"), format!("return '{name}'")).expect("room for it");
}

/// The temporary folder, `game/world` in it, and the window on that.
fn open() -> (TempDir, PathBuf, Window) {
    let root = tempfile::tempdir().expect("a temporary folder");
    let world = root.path().join("game/world");
    write_world(&world, "Alder");
    let mut window = Window::open(&world);
    window.expect("Alder");
    (root, world, window)
}

/// Shows that the folder which is there now is the one that is watched.
fn expect_to_follow(window: &mut Window, world: &Path, name: &str) {
    window.wait_for(name);
    write_name(&world.join("names"), "Zelkova");
    assert!(!window.wait_for("Zelkova").shows("has stopped"));
}

#[test]
fn a_rebuild_keeps_the_bookmarks_before_and_after_the_present_on_their_turns() {
    let (_root, world, mut window) = open();
    let press = |window: &mut Window, key| _ = window.press(Modifiers::NONE, key);
    for turns in [2, 5] {
        press(window.step_turns(turns), Key::B);
    }
    press(&mut window, Key::Comma);
    window.step_turns(1).expect_turn(3);
    // A third recruit adds a step to every turn, so no moment keeps its number.
    let init = fs::read_to_string(world.join("init.lua")).unwrap();
    let init = init.replace("CreateTimerEvent(", "Creature('recruit', 9, 3) CreateTimerEvent(");
    fs::write(world.join("init.lua"), init).unwrap();
    window.wait_for("Rebuilt").expect_turn(3);
    for (key, turn) in [(Key::Period, 7), (Key::Comma, 2)] {
        press(&mut window, key);
        window.expect_turn(turn);
    }
}

#[test]
fn a_folder_that_is_gone_is_reported_and_its_replacement_is_followed() {
    let (_root, world, mut window) = open();
    fs::remove_dir_all(&world).unwrap();
    window.wait_for("Live reload has stopped").expect("is gone").expect("Alder");
    write_world(&world, "Birch");
    expect_to_follow(&mut window, &world, "Birch");
}

// Windows does not let a folder be moved while one inside it is watched.
#[cfg(unix)]
#[test]
fn a_folder_above_the_world_may_be_swapped_for_another() {
    let (root, world, mut window) = open();
    write_world(&root.path().join("next/world"), "Birch");
    fs::rename(root.path().join("game"), root.path().join("old")).unwrap();
    fs::rename(root.path().join("next"), root.path().join("game")).unwrap();
    expect_to_follow(&mut window, &world, "Birch");
}

#[test]
fn a_subfolder_that_is_moved_out_and_one_that_is_moved_in_are_both_noticed() {
    let (root, world, mut window) = open();
    write_name(&root.path().join("next"), "Birch");
    fs::rename(world.join("names"), root.path().join("old")).unwrap();
    window.wait_for("names/recruit.lua");
    fs::rename(root.path().join("next"), world.join("names")).unwrap();
    expect_to_follow(&mut window, &world, "Birch");
}

#[cfg(unix)]
#[test]
fn a_link_that_is_pointed_at_another_world_is_followed() {
    use std::os::unix::fs::symlink;

    let root = tempfile::tempdir().unwrap();
    let world = root.path().join("world");
    write_world(&root.path().join("first"), "Alder");
    write_world(&root.path().join("second"), "Birch");
    symlink("first", &world).unwrap();
    let mut window = Window::open(root.path());
    window.expect("Alder");
    fs::remove_file(&world).unwrap();
    symlink("second", &world).unwrap();
    expect_to_follow(&mut window, &world, "Birch");
}
