//! Opening, selecting, stepping and reading, in the real app.

use egui::{Key, Modifiers};

use crate::{
    driver::Window,
    support::{file_with, shared_data},
};

#[test]
fn a_real_save_opens_and_its_stuck_guard_explains_itself() {
    let Some(path) = shared_data("avanor/clinic-t40.svg.zst") else { return };
    let mut window = Window::open(path);
    window.press(Modifiers::COMMAND, Key::F).type_text("#10").click("sentry");
    window.click("Step one turn").click("Step one turn").expect("turn 42");
    window.expect("is outside its post").expect("so it freezes").expect("stays at");
}

#[test]
fn a_file_that_cannot_be_opened_is_named_with_the_cause() {
    let mut window = Window::open_with(
        Some(&file_with("not a save")),
        watchpost_engine::open::Options::default(),
    );
    window.expect("cannot open").expect("it is not an Avanor save");
}
