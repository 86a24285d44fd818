//! The sample base, in the real app.

use egui::{Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable as _;
use watchpost_core::game::Options;
use watchpost_tests::{
    driver::Window,
    support::{outpost, quake_case as case},
};

#[test]
fn a_blocked_patrol_names_its_brush_and_damage_can_be_undone() {
    let options = Options { rules: Some("page".to_owned()), ..Options::default() };
    let mut window = Window::open_with(Some(&outpost()), options);
    window.choose("monster_infantry").click("Step many turns").click("Step many turns");
    window
        .expect("State IDLE")
        .expect("is in the way")
        .click("Frames tab")
        .expect("ai_walk")
        .click("Timers tab")
        .expect("pausetime");
    window.click("Damage the selection").expect("State PAIN").expect("Health 80 / 100");
    window.press(Modifiers::COMMAND, Key::Z).expect("Health 100 / 100");
}

#[test]
fn nothing_speaks_of_a_post_in_a_game_that_has_none() {
    let mut window = Window::open(outpost());
    window.choose("monster_infantry").expect("Who changed HP").click("Breakpoints").click("Add");
    window.expect("gains an enemy");
    assert!(!window.shows("its post") && !window.shows("Who changed post"));
}

#[test]
fn a_player_is_placed_by_a_click_noticed_and_dragged() {
    let mut window = Window::open(outpost());
    // With the whole base in view, this is open floor in the yard.
    let canvas = window.0.get_by_label("Map canvas").rect();
    let yard = canvas.center() + vec2(0.1, 0.13) * canvas.width();
    window.click("Place the player").stroke(PointerButton::Primary, &[yard]).expect("moved to");
    window
        .stroke(PointerButton::Primary, &[yard, yard + vec2(10.0, 0.0), yard + vec2(30.0, 0.0)])
        .expect("moved to");
    window.click("Step one turn").click("Step one turn").click("Events").expect("IDLE to COMBAT");
}

#[test]
fn an_unspawned_monster_is_listed_and_leads_to_what_fires_it() {
    let mut window = Window::open(case("broken-relay-chain.ok"));
    window.click("1 not spawned").click("monster_berserk #2").expect("it waits to be triggered");
    window.expect("What fires this?").expect("trigger_relay #3");
    window
        .press(Modifiers::COMMAND, Key::F)
        .type_text("gate_rel")
        .press(Modifiers::NONE, Key::Enter);
    window.expect("What does this fire?").expect("monster_berserk #2, by target");
}

#[test]
fn a_player_s_steps_are_recorded_and_it_is_told_who_sees_it() {
    let mut window = Window::open(case("pickup-fires-spawn.ok"));
    let middle = window.0.get_by_label("Map canvas").rect().center();
    window.stroke(PointerButton::Secondary, &[middle, middle]).click("Walk here");
    window.expect("Step 1 is done").expect("picks up weapon_shotgun");
    window.choose("player").expect("Who can see it").expect("monster_berserk #3: In front? Yes");
}
