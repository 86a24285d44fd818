//! The Script tab, the State tab and breakpoints inside the scripts.

use std::fs;

use egui::{Key, Modifiers};
use watchpost_tests::{
    driver::Window,
    support::{file_with, rewrite},
};

use super::script_debugging::COUNTER;

fn key(window: &mut Window, key: Key) -> &mut Window {
    window.press(Modifiers::NONE, key)
}

#[test]
fn an_error_marks_the_card_and_opens_at_its_line_with_its_locals() {
    let world = file_with(COUNTER);
    let mut window = Window::open(&world);
    window
        .choose("sentry")
        .step_turns(4)
        .expect("1 script error")
        .expect("Count has failed")
        .expect("(AI_TURN");
    window
        .click("Show the error")
        .expect("Line 13, which is next")
        .expect("Line 15, which was not taken")
        .expect("before = 2");
    window.press(Modifiers::SHIFT, Key::F10).expect("Line 12, which is next");
    key(&mut window, Key::F10).expect("Line 13, which is next");
    window
        .press(Modifiers::COMMAND | Modifiers::SHIFT, Key::G)
        .expect("InitWorld()")
        .expect("Line 19, which is next");
}

#[test]
fn a_name_in_the_state_tab_leads_to_the_line_and_the_turn_that_changed_it() {
    let world = file_with(COUNTER);
    let mut window = Window::open(&world);
    key(window.step_turns(5), Key::V).step_turns(1).expect("5  (changed)");
    window.click("tired").expect("on turn 3").expect("Line 12, which is next");
}

#[test]
fn a_breakpoint_on_a_line_stops_both_ways_and_follows_its_line_over_a_rebuild() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("init.lua");
    fs::write(&script, COUNTER).unwrap();
    let mut window = Window::open(folder.path());
    key(window.choose("sentry").step_turns(2), Key::S).click("Line 12, which was not taken");
    key(&mut window, Key::F8).expect_turn(3).expect("Line 12, which is next");
    window.step_turns(4).press(Modifiers::SHIFT, Key::F8).expect_turn(3);
    rewrite(&script, "Turns = 0\n", "-- Two more\n-- lines.\nTurns = 0\n");
    window.wait_for("Rebuilt").click("Breakpoints").expect("init.lua:14");
}

#[test]
fn a_hook_s_row_tells_of_the_rebuilt_world_though_the_call_looks_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("init.lua");
    fs::write(&script, COUNTER).unwrap();
    let mut window = Window::open(folder.path());
    window.choose("sentry").step_turns(2).expect("wrote Turns: 0 → 1");
    rewrite(&script, "Turns = 0\n", "Turns = -10\n");
    window.wait_for("Rebuilt").wait_for("wrote Turns: -10 → -9");
}

#[test]
fn coverage_of_a_run_marks_the_lines_that_never_ran() {
    let world = file_with(COUNTER);
    let mut window = Window::open(&world);
    key(window.choose("sentry").step_turns(2), Key::S)
        .click("Coverage")
        .click("Of this run so far");
    window.expect("Line 12, which never ran").expect("Line 10, which ran");
}

#[test]
fn a_save_that_is_opened_again_shows_the_last_action() {
    let (world, folder) = (file_with(COUNTER), tempfile::tempdir().unwrap());
    let save = folder.path().join("kept.wpsave");
    Window::open(&world).step_turns(5).press(Modifiers::COMMAND, Key::S).write_to(&save, "Save");
    Window::open(&save).choose("sentry").expect("made on turn 4");
}
