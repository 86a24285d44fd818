//! Rewinding, breaking, editing and saving, in the real app.

use std::fs;

use egui::{Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable as _;
use watchpost_tests::{
    driver::Window,
    support::{DRILL, file_with, watchpost},
    test_save::{YARD, save_text},
};

/// Opens the drill with the recruit who has a post selected.
fn drill() -> Window {
    let mut window = Window::open(DRILL);
    window.press(Modifiers::NONE, Key::ArrowDown);
    window
}

#[test]
fn the_scrub_bar_and_bookmarks_go_back_in_time() {
    let mut window = drill();
    window.step_turns(3).press(Modifiers::NONE, Key::B).click("Step many turns").expect_turn(103);
    let bar = window.0.get_by_label("Scrub bar").rect();
    window
        .stroke(
            PointerButton::Primary,
            &[bar.right_center() - vec2(10.0, 0.0), bar.center() + vec2(2.0, 0.0)],
        )
        .expect_turn(52);
    window.press(Modifiers::NONE, Key::Comma).expect_turn(3);
    window.press(Modifiers::NONE, Key::ArrowLeft).expect_turn(2);
}

#[test]
fn a_breakpoint_stops_a_run_in_both_directions() {
    let mut window = drill();
    window.click("Step many turns").click("Breakpoints").click("Add").expect("leaves its post");
    window
        .click("Timeline")
        .press(Modifiers::SHIFT, Key::F8)
        .expect("Breakpoint: recruit")
        .expect_turn(90);
    window.press(Modifiers::NONE, Key::Home).press(Modifiers::NONE, Key::F8).expect_turn(10);
}

#[test]
fn who_changed_a_flag_leads_to_the_line_of_the_script() {
    let mut window = drill();
    window
        .click("Step many turns")
        .click("Flags tab")
        .click("Who changed COWARD")
        .click("Decision tab")
        .expect_turn(20);
    window.expect("COWARD went from clear to set").expect("drill.lua:35");
    window
        .click("Return to turn 100")
        .click("Who changed post")
        .expect_turn(90)
        .expect("drill.lua:33");
    window.click("The change before").expect_turn(80);
}

#[test]
fn an_edit_starts_a_branch_that_can_be_compared_and_undone() {
    let mut window = drill();
    window.step_turns(2).click("RANDOM_MOVE").expect("loses RANDOM_MOVE").click("Branches");
    window.expect("What if 1 leaves Original on turn 2").click("Compare");
    window.expect("They part on turn").expect("Original: recruit").expect("What if 1: recruit");
    window.press(Modifiers::COMMAND, Key::Z);
    assert!(!window.shows("What if 1"));
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z).expect("What if 1");
    window
        .click("Stats tab")
        .fill("Set Perception", "14")
        .press(Modifiers::NONE, Key::Enter)
        .expect("Perception from 9 to 14");
}

#[test]
fn posts_and_creatures_are_dragged_on_the_map() {
    let mut window = drill();
    let at = |window: &Window, x, y| window.cell([14.0, 8.0], x, y);
    let mut drag = |from: [f32; 2], to: [f32; 2], told: &str| {
        let [from, to] = [from, to].map(|[x, y]| at(&window, x, y));
        window.stroke(PointerButton::Primary, &[from, to]).expect(told);
    };
    drag([2.0, 1.5], [6.0, 2.5], "to 2×2 at (6,3)");
    drag([7.5, 4.5], [9.5, 5.5], "to 4×3 at (6,3)");
    let free = at(&window, 12.0, 1.0);
    window
        .stroke(PointerButton::Secondary, &[free, free])
        .click("Move recruit")
        .expect("to (12,1)");
    let wall = at(&window, 13.0, 1.0);
    window.stroke(PointerButton::Primary, &[free, wall]).expect("(13,1) is not a free cell");
    window.stroke(PointerButton::Primary, &[free, free + vec2(0.0, 80.0)]).expect("to (12,3)");
}

#[test]
fn closing_asks_first_and_a_save_brings_everything_back() {
    let (mut window, folder) = (drill(), tempfile::tempdir().unwrap());
    let path = folder.path().join("drill.wpsave");
    window.step_turns(4).click("RANDOM_MOVE").step_turns(2).click("Breakpoints").click("Add");
    window
        .press(Modifiers::COMMAND, Key::W)
        .expect("Save your edits first?")
        .click("Cancel")
        .expect("What if 1");
    window.press(Modifiers::COMMAND, Key::W).click("Save…").write_to(&path, "Save");
    assert!(!window.shows("What if 1"));

    let mut window = Window::open(&path);
    window
        .expect_turn(6)
        .click("Breakpoints")
        .expect("leaves its post")
        .click("Branches")
        .expect("loses RANDOM_MOVE");
    window.press(Modifiers::COMMAND, Key::W);
    assert!(!window.shows("Save your edits first?") && !window.shows("What if 1"));
}

#[test]
fn a_name_can_be_typed_and_entered_at_once_but_enter_replaces_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("typed.wpsave");
    let mut window = drill();
    let mut save_by_keyboard = || {
        window.step_turns(1).press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        window.press(Modifiers::COMMAND, Key::A).type_text(&path.to_string_lossy());
        window.press(Modifiers::NONE, Key::Enter);
        fs::read(&path).unwrap()
    };
    assert_eq!(save_by_keyboard(), save_by_keyboard());
    window.expect("it would be replaced");
}

#[test]
fn save_replaces_its_own_file_unasked_but_not_what_something_else_wrote_there() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("drill.wpsave");
    let mut window = drill();
    window.press(Modifiers::COMMAND, Key::S).write_to(&path, "Save");
    window.click("RANDOM_MOVE").press(Modifiers::COMMAND, Key::S).expect("Saved ");
    Window::open(&path).expect("What if 1");

    let game_save = save_text(YARD);
    fs::write(&path, &game_save).unwrap();
    window.press(Modifiers::COMMAND, Key::S).expect("That file is a save of the game's");
    assert_eq!(fs::read_to_string(&path).unwrap(), game_save);
}

#[test]
fn a_dialog_names_what_a_file_holds_unless_it_is_the_history_of_this_timeline() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("drill.wpsave");
    drill().click("RANDOM_MOVE").press(Modifiers::COMMAND, Key::S).write_to(&path, "Save");
    Window::open(&path).press(Modifiers::COMMAND, Key::S).expect("There already is a file");

    let mut window = drill();
    window.press(Modifiers::COMMAND, Key::S).fill("File name", &path.to_string_lossy());
    window.expect("That file is a Watchpost save with its history").click("Cancel");
    let script = file_with(fs::read(DRILL).unwrap());
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    window.fill("File name", &script.to_string_lossy()).press(Modifiers::NONE, Key::Enter);
    window.expect("That file is a Lua script");
    assert_eq!(fs::read(&script).unwrap(), fs::read(DRILL).unwrap());
}

#[test]
fn an_export_holds_the_edits_and_names_what_it_leaves_out() {
    let (text, folder) = (save_text(YARD), tempfile::tempdir().unwrap());
    let (save, out) = (file_with(&text), folder.path().join("out.svg.zst"));
    let mut window = Window::open(&save);
    window.press(Modifiers::NONE, Key::ArrowDown).step_turns(2);
    window.click("Stats tab").fill("Set HP", "3").press(Modifiers::NONE, Key::Enter);
    let door = window.cell([10.0, 5.0], 5.0, 1.0);
    window.stroke(PointerButton::Secondary, &[door, door]).click("Open the door");
    window.stroke(PointerButton::Secondary, &[door, door]).click("Move ");
    window
        .press(Modifiers::COMMAND, Key::E)
        .expect("• The door at (5,1) is opened")
        .expect("is moved from")
        .expect("the 2 turns and");
    window.write_to(&out, "Export").expect("Wrote ");
    assert_eq!(
        watchpost("inspect", &out, &["--creature", "1", "--json"]).json()["creatures"][0]["hp"],
        3
    );
    assert_eq!(fs::read_to_string(&save).unwrap(), text);
}
