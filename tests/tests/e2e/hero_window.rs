//! Playing the hero in the window, and keeping what was played.

use std::fs;

use egui::{Key, Modifiers};
use watchpost::{cli::Status, window::App};
use watchpost_core::game::Options;
use watchpost_tests::{
    driver::Window,
    support::{copy_of_world, repository, rewrite, town, watchpost},
};

fn key(window: &mut Window, key: Key) -> &mut Window {
    window.press(Modifiers::NONE, key)
}

fn type_step<'a>(window: &'a mut Window, step: &str) -> &'a mut Window {
    key(key(window.fill("A new step", step), Key::Enter), Key::Escape)
}

#[test]
fn a_quest_is_played_kept_as_a_test_and_played_again_when_a_script_breaks_it() {
    let root = copy_of_world(&town());
    let world = root.path().join("world");
    let mut window = Window::open(&world);
    key(&mut window, Key::H).click("Place him").expect("Food");
    key(&mut window, Key::Num8).expect("step = \"N\"").expect("Step 1 is done");
    key(window.choose("pilgrim"), Key::C).expect("I lost my locket");
    key(window.choose("surveyor"), Key::C).expect("Finders keepers").click("yes");
    window.expect("talk = \"surveyor\", answers = { \"y\" }").expect("Step 3 is done");
    window
        .click("Expect")
        .click("QuestStatus(QUEST_LOCKET) == XQuest.COMPLETE")
        .expect("Step 4 is done");
    window.press(Modifiers::COMMAND, Key::F6).fill("What it shows", "Buying it");
    window.write_to(&root.path().join("scenarios/buying.lua"), "Save").expect("Saved");
    assert_eq!(watchpost("test", &world, &["--seeds=3"]).status, Status::Success);

    rewrite(&world.join("quest.lua"), "XQuest.COMPLETE", "XQuest.FAIL");
    window.wait_for("goes wrong at step 4").expect("QuestStatus(QUEST_LOCKET) is 4");
    window
        .press(Modifiers::SHIFT, Key::F6)
        .expect("The test fails")
        .click("Open seed 1")
        .expect("Seed 1 of Buying it");
    window.click("Back to world");
    rewrite(&world.join("quest.lua"), "XQuest.FAIL", "XQuest.COMPLETE");
    window.wait_for("has been played again").expect("Step 4 is done");
}

#[test]
fn steps_are_undone_edited_and_removed_and_an_order_in_the_past_branches() {
    let mut window = Window::open(town());
    key(&mut window, Key::H).click("Place him");
    type_step(&mut window, "wiat = 3").expect("did you mean `wait`?");
    type_step(&mut window, "wait = 3").expect("turn 4");
    type_step(&mut window, "wait = 5").expect("turn 9");
    window.press(Modifiers::COMMAND, Key::Z).expect("turn 4");
    assert!(!window.shows("wait = 5"));
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z).click("wait = 3");
    key(window.press(Modifiers::COMMAND, Key::A).type_text("wait = 10"), Key::Enter)
        .expect("turn 16");
    window.click("Remove step 1").expect("turn 6");
    key(&mut window, Key::Home).expect("Step 1 is to come");
    key(&mut window, Key::Num6).expect("step = \"E\"");
    assert!(!window.shows("wait = 5"));
}

#[test]
fn a_playthrough_is_kept_in_a_save_and_a_scenario_opens_from_the_command_line() {
    let locket = repository().join("sample-saves/showcase/scenarios/locket.lua");
    let app =
        |ctx: &egui::Context| App::new(ctx, None, Options::default()).with_scenario(Some(locket));
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("played.wpsave");
    let mut window = Window::open_app(Some(&town()), app);
    window.expect("Step 7 is done").press(Modifiers::COMMAND, Key::S).write_to(&save, "Save");
    assert!(fs::exists(&save).unwrap());
    let mut reopened = Window::open(&save);
    reopened.click("Scenario").expect("Step 7 is done").expect("has 90 gold");
    key(&mut reopened, Key::Home).expect("Step 7 is to come");
}

#[test]
fn the_sample_offers_its_quest_and_one_chart_ranks_the_stats() {
    let mut window = Window::open_with(None, Options::default());
    assert!(!window.shows("Scenario"));
    window
        .press(Modifiers::SHIFT, Key::S)
        .click("  Open")
        .click("The sample's quest")
        .expect("Step 7 is done");
    key(&mut window, Key::E)
        .fill("Variant 1", "gate_guard.{St,Dx,To,Le,Wi,Ma,Pe,Ch}+=5")
        .fill("Seeds", "10");
    key(key(&mut window, Key::Enter), Key::F5)
        .expect("Plot: Effect on the win rate of gate_guard, ranked");
}

#[test]
fn a_question_that_has_no_answer_yet_changes_nothing() {
    let mut window = Window::open(town());
    key(&mut window, Key::H).click("Place him");
    type_step(&mut window, "lua = 'QuestModify(QUEST_LOCKET, XQuest.KNOWN)'");
    key(window.choose("surveyor"), Key::C).expect("Finders keepers");
    assert!(!window.shows("The answer is") && !window.shows("failed"));
}
