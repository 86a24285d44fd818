//! Live worlds, the console and event handlers, in the real app.

use std::{fs, path::Path};

use egui::{Key, Modifiers};
use watchpost_tests::{
    driver::Window,
    support::{DRILL, outpost, repository},
};

fn copy_files(from: &Path) -> tempfile::TempDir {
    let folder = tempfile::tempdir().expect("a temporary folder");
    for file in fs::read_dir(from).expect("a sample").flatten() {
        fs::copy(file.path(), folder.path().join(file.file_name())).expect("a copy");
    }
    folder
}

fn showcase() -> (tempfile::TempDir, Window) {
    let folder = copy_files(&repository().join("sample-saves/showcase/world"));
    let window = Window::open(folder.path());
    (folder, window)
}

#[track_caller]
fn rewrite(file: &Path, old: &str, new: &str) {
    let text = fs::read_to_string(file).expect("a text file");
    assert!(text.contains(old));
    fs::write(file, text.replacen(old, new, 1)).expect("room for it");
}

fn run_lua<'a>(window: &'a mut Window, code: &str) -> &'a mut Window {
    window.press(Modifiers::COMMAND, Key::L).type_text(code).press(Modifiers::NONE, Key::Enter)
}

#[test]
fn a_saved_script_rebuilds_the_world_and_a_broken_one_leaves_it() {
    let (folder, mut window) = showcase();
    let town = folder.path().join("town.lua");
    window.step_turns(3).choose("lookout").expect("3×3");

    // The new guard comes first, so the lookout's id changes.
    rewrite(&town, "local lookout =", "Post('guard', 11, 9, 5, 3) local lookout =");
    rewrite(&town, "48, 6, 3, 3", "44, 12, 2, 5");
    window.wait_for("2×5").expect_turn(3);

    rewrite(&town, "Chest(45, 24)", "Chest(45,, 24)");
    window.wait_for("world/town.lua:17: unexpected symbol").expect("2×5").expect_turn(3);

    rewrite(&town, "Chest(45,, 24)", "");
    rewrite(&town, "44, 12, 2, 5", "44, 12, 2, 4");
    assert!(!window.wait_for("2×4").shows("unexpected symbol"));
}

#[test]
fn a_rebuild_asks_before_it_discards_edits() {
    let (folder, mut window) = showcase();
    window.choose("lookout").click("COWARD");
    rewrite(&folder.path().join("town.lua"), "48, 6, 3, 3", "44, 12, 2, 5");
    window.wait_for("A rebuild discards").expect("3×3").click("Rebuild").expect("2×5");
}

#[test]
fn after_a_rebuild_save_does_not_replace_the_file_that_holds_the_edits() {
    let (folder, mut window) = showcase();
    let town = folder.path().join("town.lua");
    let saved = folder.path().join("edits.wpsave");
    window.choose("lookout").click("COWARD");
    rewrite(&town, "48, 6, 3, 3", "44, 12, 2, 5");
    window.wait_for("A rebuild discards").click("Save the edits…").write_to(&saved, "Save");
    window.click("Rebuild").expect("2×5");
    window.press(Modifiers::COMMAND, Key::S).expect("Save for Watchpost");
    assert!(!window.shows("would be"), "it suggests a new name");
    Window::open(&saved).expect("What if 1");
}

/// The drill, with a breakpoint on the recruit who has a post.
fn drill_with_breakpoint() -> (tempfile::TempDir, std::path::PathBuf, Window) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let script = folder.path().join("drill.lua");
    fs::copy(DRILL, &script).expect("a copy");
    let mut window = Window::open(&script);
    window.press(Modifiers::NONE, Key::ArrowDown).click("Breakpoints").click("Add");
    (folder, script, window)
}

#[test]
fn a_breakpoint_follows_its_creature_when_a_rebuild_shifts_the_ids() {
    let (_folder, script, mut window) = drill_with_breakpoint();
    // The new recruit takes the old one's id, and never leaves its post.
    rewrite(
        &script,
        "Recruit = Guardian",
        "Guardian('recruit', 'squad', 8, 1, 2, 2) Recruit = Guardian",
    );
    window.wait_for("Rebuilt").expect("2×2 at (2,2)").click("Timeline");
    window.press(Modifiers::NONE, Key::F8).expect("Breakpoint: recruit").expect_turn(10);
}

#[test]
fn a_breakpoint_on_a_creature_that_a_rebuild_removes_is_switched_off() {
    let (_folder, script, mut window) = drill_with_breakpoint();
    rewrite(&script, "Recruit = Guardian", "-- ");
    window.wait_for("A breakpoint is switched off").expect("any “recruit” leaves its post");
    window.click("Timeline").press(Modifiers::NONE, Key::F8).expect_turn(0);
}

#[test]
fn a_saved_map_rebuilds_the_level() {
    let folder = copy_files(outpost().parent().unwrap());
    let map = folder.path().join("outpost.map");
    let mut window = Window::open(&map);
    window.step_turns(2);
    rewrite(&map, "\"monster_soldier\"", "\"monster_berserk\"");
    window.wait_for("Rebuilt, and run to tick 2").expect("monster_berserk");
}

#[test]
fn the_console_answers_questions_and_makes_edits() {
    let (_folder, mut window) = showcase();
    window.choose("lookout").click("Console").click("SetGuardArea");
    window.press(Modifiers::NONE, Key::Enter).expect("6×3").expect("an edit");

    let (_folder, mut window) = showcase();
    run_lua(&mut window, "1200 + 34").expect("1234");
    assert!(!window.shows("an edit"));
    run_lua(&mut window, "Nothing.here").expect("error:");
    run_lua(&mut window, "Tolls = 4000").expect("an edit");
    run_lua(&mut window, "Tolls + 321").expect("4321");
}

#[test]
fn a_chat_starts_an_errand() {
    let (_folder, mut window) = showcase();
    window.choose("reeve").click("CHAT").click("Events").expect("Something is scratching");
    window.choose("sexton").click("Post tab").expect("Errand step 2");
}
