//! Unsaved edits survive however the window ends.

use std::{fs, path::Path};

use eframe::App as _;
use egui::{Key, Modifiers, RawInput, ViewportCommand, ViewportEvent, ViewportId};
use watchpost::window::App;
use watchpost_core::game::Options;
use watchpost_tests::{driver::Window, support::DRILL};

const OFFER: &str = "Recover your unsaved edits?";

fn start(folder: &Path) -> Window {
    Window::open_app(Some(DRILL.as_ref()), |ctx| {
        App::new(ctx, None, Options::default()).with_recovery(folder.to_owned())
    })
}

fn edited(folder: &Path) -> Window {
    let mut window = start(folder);
    window.press(Modifiers::NONE, Key::ArrowDown).step_turns(2).click("RANDOM_MOVE");
    window
}

fn file_count(folder: &Path) -> usize {
    fs::read_dir(folder).expect("a folder").count()
}

#[test]
fn closing_a_minimised_window_shows_it_and_asks() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = edited(folder.path());
    let mut input = RawInput::default();
    let viewport = input.viewports.entry(ViewportId::ROOT).or_default();
    viewport.minimized = Some(true);
    viewport.events.push(ViewportEvent::Close);
    let output = window.0.ctx.clone().run_logic(&input, |ctx| {
        window.0.state_mut().logic(ctx, &mut eframe::Frame::_new_kittest());
    });
    let commands = &output.viewport_commands[&ViewportId::ROOT];
    assert!(commands.contains(&ViewportCommand::CancelClose));
    assert!(commands.contains(&ViewportCommand::Minimized(false)));
    window.settle().expect("Save your edits first?");
}

#[test]
fn edits_are_offered_after_a_crash_until_they_are_saved() {
    let folder = tempfile::tempdir().unwrap();
    drop(edited(folder.path()));
    start(folder.path()).expect("made to drill.lua").click("Cancel");
    start(folder.path()).click("Recover").expect("What if 1").expect_turn(2);

    let mut window = start(folder.path());
    window.click("Recover").click("Branches").expect("loses RANDOM_MOVE");
    let saves = tempfile::tempdir().unwrap();
    window.press(Modifiers::COMMAND, Key::W).click("Save…");
    window.write_to(&saves.path().join("kept.wpsave"), "Save");
    assert_eq!(file_count(folder.path()), 0);
}

#[test]
fn an_edit_in_the_last_frame_is_written_on_exit() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = edited(folder.path());
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(file_count(folder.path()), 0);
    let modifiers = Modifiers::COMMAND | Modifiers::SHIFT;
    let redo = egui::Event::Key {
        key: Key::Z,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    };
    window.0.event(redo);
    window.0.step();
    assert_eq!(file_count(folder.path()), 0);
    window.0.state_mut().on_exit();
    drop(window);
    start(folder.path()).click("Recover").expect("What if 1");
}

#[test]
fn the_edits_of_a_running_window_are_not_offered_and_discarded_ones_are_deleted() {
    let folder = tempfile::tempdir().unwrap();
    let mut running = edited(folder.path());
    assert!(!start(folder.path()).shows(OFFER));
    running.press(Modifiers::COMMAND, Key::W).click("Discard the edits");
    assert_eq!(file_count(folder.path()), 0);

    drop(edited(folder.path()));
    start(folder.path()).expect(OFFER).click("Delete the edits");
    assert_eq!(file_count(folder.path()), 0);
}

#[test]
fn a_recovery_file_that_cannot_be_written_is_reported() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    edited(not_a_folder.path()).expect("There is no recovery file").expect("What if 1");
}
