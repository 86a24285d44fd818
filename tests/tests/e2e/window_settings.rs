//! What the window remembers between starts.

use std::{collections::BTreeMap, path::Path};

use eframe::{App as _, Storage};
use watchpost::window::App;
use watchpost_core::game::Options;
use watchpost_tests::driver::Window;

/// These are the settings as release 0.1 stored them, with Notes as the tab in front.
const RELEASED: &str = include_str!("../../fixtures/version-1/settings.ron");
const NOTES: &str = "Where Watchpost differs from the game";

#[derive(Default)]
pub(crate) struct Stored(BTreeMap<String, String>);

impl Storage for Stored {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.to_owned(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

pub(crate) fn start(stored: &Stored, path: Option<&Path>) -> Window {
    // No font has the character that stands for a byte that is not UTF-8. The real window draws a box.
    let harness =
        egui_kittest::Harness::builder().with_size([1700.0, 1200.0]).allow_missing_glyphs();
    Window::build(harness, path, |ctx| App::new(ctx, Some(stored), Options::default()))
}

#[track_caller]
fn released_with(old: &str, new: &str) -> Stored {
    assert!(RELEASED.contains(old));
    Stored([(eframe::APP_KEY.to_owned(), RELEASED.replacen(old, new, 1))].into())
}

#[test]
fn the_settings_of_the_release_load_and_are_saved_again() {
    let mut stored = released_with("", "");
    start(&stored, None).expect("yard.lua").0.state_mut().save(&mut stored);
    stored.remove_string(eframe::APP_KEY);
    start(&stored, None).expect("yard.lua").click("Wardenford").expect(NOTES);
}

#[test]
fn an_unknown_panel_is_dropped_and_a_missing_one_is_added() {
    let mut window = start(&released_with("Pane(Console)", "Pane(Holograms)"), None);
    window.expect("yard.lua").click("Wardenford").expect(NOTES);
    assert!(!window.shows("Unknown"));
    window.expect("Console").click("Experiments").expect("Run the experiment");
}

#[test]
fn a_setting_that_cannot_be_read_costs_no_other() {
    start(&released_with("next_tile_id:", "renamed:"), None).expect("yard.lua");
    start(&released_with("recent:[", "recent:[7,"), None).click("Wardenford").expect(NOTES);
}

// Other systems refuse such a name.
#[cfg(target_os = "linux")]
#[test]
fn a_path_that_is_not_utf_8_is_remembered_with_the_rest() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt as _};

    use egui::{Key, Modifiers};
    use watchpost_tests::support::DRILL;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(OsStr::from_bytes(b"caf\xE9.lua"));
    std::fs::copy(DRILL, &path).unwrap();
    let mut stored = Stored::default();
    let mut window = start(&stored, Some(&path));
    window.click("Notes").press(Modifiers::COMMAND, Key::W).0.state_mut().save(&mut stored);
    start(&stored, None).click("caf\u{FFFD}.lua").expect("recruit").expect(NOTES);
}
