//! Opening, selecting, stepping and reading, in the real app.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable as _;
use watchpost_tests::{
    driver::Window,
    support::{file_with, reference_data},
    test_save::save_text,
};

/// The guard's post is in the top left corner, behind the door.
const LOCKED_OUT: &str = "#########\n#...#..@#\n#...+.g.#\n#########";

fn locked_out() -> Window {
    Window::open(file_with(save_text(LOCKED_OUT)))
}

#[test]
fn a_guard_is_selected_stepped_and_explained() {
    let mut window = locked_out();
    window
        .expect("turn 7")
        .click("guard")
        .click("Step one turn")
        .click("Step one turn")
        .expect("turn 9");
    window
        .expect("made on turn 8")
        .expect("a random step")
        .expect("is outside its post")
        .expect("so it freezes");
    window
        .expect("0x1400")
        .expect("= rolled 10 + 10 × To 20 / 20")
        .expect("3×2 at (1,1) in YARD")
        .click("Flags tab")
        .expect("GUARD_AREA + RANDOM_MOVE");
}

#[test]
#[ignore = "needs the game's own saves, in ../shared/data"]
fn a_real_save_opens_and_its_stuck_guard_explains_itself() {
    let mut window = Window::open(reference_data("avanor/clinic-t40.svg.zst"));
    window.press(Modifiers::COMMAND, Key::F).type_text("#10").expect("1 of").click("sentry");
    window.click("Step one turn").click("Step one turn").expect("turn 42").expect("so it freezes");
}

#[test]
fn every_way_of_stepping_goes_as_far_as_it_says() {
    let mut window = locked_out();
    window
        .click("guard")
        .expect("to come on")
        .click("Step to the selection's next action")
        .expect("made on turn");
    window
        .press(Modifiers::NONE, Key::Home)
        .expect("to come on")
        .click("Step one action")
        .expect("made on turn");
    window.press(Modifiers::NONE, Key::Home).click("Step many turns").expect("turn 107");
    window.press(Modifiers::NONE, Key::ArrowLeft).expect("turn 106");

    window.0.key_press(Key::Space);
    window.0.run_steps(12);
    window.press(Modifiers::NONE, Key::Space);
    assert!(!window.shows("made on turn 105"), "playing moved time on");
}

#[test]
fn switching_the_rules_lets_the_guard_through_the_door_and_the_log_says_so() {
    let mut window = locked_out();
    window
        .click("rules: v85")
        .click("wiki: the later game")
        .expect("rules: wiki")
        .click("Step many turns");
    window.click("Events").expect("opens the door at (4,2)");
    window.click("travel ");
    assert!(!window.shows("opens the door"));
}

#[test]
fn clicking_the_map_selects_and_hovering_tells_of_the_cell() {
    let mut window = Window::open(file_with(save_text("#####\n#.r.#\n#####")));
    window.0.get_by_label("Map canvas").hover();
    window.settle().expect("(2,1) stone floor").click("Map canvas").expect("Level 1 rat");
}

#[test]
fn hovering_a_saved_magic_trap_says_that_it_is_dead() {
    let text = save_text("#####\n#r^.#\n#####");
    let (before, pit) = text.split_once("XTrap").unwrap();
    let fire_trap = pit.replacen(r#""value1": 5"#, r#""value1": 1"#, 1);
    let mut window = Window::open(file_with(format!("{before}XTrap{fire_trap}")));
    window.0.get_by_label("Map canvas").hover();
    window.settle().expect("fire trap, which does nothing");
}

#[test]
fn a_paused_window_asks_for_no_repaint() {
    let mut window = locked_out();
    window.click("guard").click("Step one turn").0.remove_cursor();
    // This fails if repaints are still asked for after a few frames.
    window.0.run();
    let viewport = &window.0.output().viewport_output[&egui::ViewportId::ROOT];
    assert_eq!(viewport.repaint_delay, std::time::Duration::MAX);
}

#[test]
fn the_table_is_searched_and_the_arrow_keys_walk_it() {
    let mut window = locked_out();
    window
        .press(Modifiers::NONE, Key::ArrowDown)
        .press(Modifiers::NONE, Key::ArrowUp)
        .expect("template guard");
    window
        .press(Modifiers::COMMAND, Key::F)
        .type_text("dragon")
        .expect("No living creature passes")
        .click("Clear filters");
    assert!(!window.shows("No living creature passes"));
}

#[test]
fn the_hero_takes_orders() {
    locked_out().click("hero").click("Step S").expect("Moves to (7,2)");
}

#[test]
fn the_palette_runs_a_command_and_a_paused_window_asks_for_no_repaint() {
    let mut window = locked_out();
    window
        .press(Modifiers::COMMAND, Key::P)
        .type_text("many")
        .press(Modifiers::NONE, Key::Enter)
        .expect("turn 107");
    window.0.run_steps(40);
    window.settle();
    assert!(!window.0.ctx.has_requested_repaint(), "{:?}", window.0.ctx.repaint_causes());
}

#[test]
fn a_file_that_cannot_be_opened_is_named_with_the_cause() {
    Window::open(file_with("not a save")).expect("cannot open").expect("it is not an Avanor save");
}
