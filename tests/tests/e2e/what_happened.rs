//! Events, the dead, the time axis and Diff, in the real app and on the command line.

use egui::{Key, Modifiers, PointerButton};
use egui_kittest::kittest::Queryable as _;
use watchpost_tests::{
    driver::Window,
    support::{DRILL, outpost},
};

#[test]
fn the_scrub_bar_and_the_lanes_zoom_together() {
    let mut window = Window::open(DRILL);
    window.choose("recruit").click("Step many turns").expect("Axis at 10");
    window.click("Show less time").click("Show less time").click("Show less time");
    assert!(!window.shows("Axis at 50"));
    let tick = window.0.get_by_label("Axis at 92").rect().center().x;
    let on_bar = egui::pos2(tick, window.0.get_by_label("Scrub bar").rect().center().y);
    window.stroke(PointerButton::Primary, &[on_bar, on_bar]).expect_turn(92);
    let [from, to] =
        ["Axis at 96", "Axis at 98"].map(|label| window.0.get_by_label(label).rect().center().x);
    let in_lanes =
        egui::pos2(from + 0.49 * (to - from), window.0.get_by_label("Lanes").rect().center().y);
    window.stroke(PointerButton::Primary, &[in_lanes, in_lanes]).expect_turn(96);
    window.click("Show the whole branch").expect("Axis at 50");
}

#[test]
fn a_long_run_says_how_far_it_is() {
    let mut window = Window::open(DRILL);
    window.fill("Go to turn", "9000000");
    window.0.key_press(Key::Enter);
    window.0.run_steps(6);
    window.expect("Going to turn 9000000: at ").press(Modifiers::NONE, Key::Escape);
    assert!(!window.shows("Going to turn"));
}

#[test]
fn diff_compares_two_branches_at_the_same_turn() {
    let mut window = Window::open(DRILL);
    window.choose("recruit").step_turns(2).press(Modifiers::COMMAND, Key::L);
    window.type_text("ChangeStats(Recruit, XStats.PER, -3)").press(Modifiers::NONE, Key::Enter);
    window.click("Step many turns").click("Diff").click("another branch");
    window.expect("Changes from Original to What if 1, on turn 102").expect("9 → 6");
}

#[test]
fn the_first_breakpoint_that_quake_offers_can_fire() {
    let mut window = Window::open(outpost());
    window.click("Breakpoints").click("Add").expect("gains an enemy");
    assert!(!window.shows("leaves its"));
}
