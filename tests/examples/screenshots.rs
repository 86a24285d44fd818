//! `cargo screenshots`: drives the real app on the samples, and writes `screenshots/`.
//!
//! It needs no display, but does need a Vulkan, Metal or DirectX driver. Mesa's software one will do.
//!
//! `cargo screenshots FOLDER [PATH]` instead writes every panel, tab and plot there, at two sizes,
//! for the sample or for the file at `PATH`.

use std::path::Path;

use egui::{Key, Modifiers, Theme};
use egui_kittest::{Harness, kittest::Queryable as _};
use watchpost::window::App;
use watchpost_core::{files::write_atomically, game::Options};
use watchpost_tests::{
    driver::Window,
    support::{copy_of_world, repository, rewrite, town},
};

/// Opens the window as on a first start.
fn showcase(theme: Theme) -> Window {
    let harness = Harness::builder().with_size([1600.0, 960.0]).with_theme(theme).wgpu();
    Window::build(harness, None, |ctx| App::new(ctx, None, Options::default()))
}

fn sample(title: &str) -> Window {
    let mut window = showcase(Theme::Dark);
    window.press(Modifiers::COMMAND, Key::W).click(title);
    window
}

fn zoom_in(window: &mut Window, times: usize) -> &mut Window {
    (0..times).fold(window, |window, _| window.press(Modifiers::NONE, Key::Equals))
}

fn shoot(window: &mut Window, name: &str) {
    if window.shows("Dismiss") {
        window.click("Dismiss");
    }
    window.0.remove_cursor();
    shoot_into(window, &repository().join("screenshots"), name);
}

fn shoot_into(window: &mut Window, folder: &Path, name: &str) {
    let image = window.settle().0.render().expect("a graphics driver");
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgba);
    let is_kept = folder.starts_with(repository());
    encoder.set_compression(if is_kept {
        png::Compression::High
    } else {
        png::Compression::Fastest
    });
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&image))
        .expect("a picture");
    let path = folder.join(format!("{name}.png"));
    write_atomically(&path, &file).expect("the screenshots folder");
    println!("wrote {}", path.display());
}

/// What to click for each picture: a tab of the inspector, a view in the middle, and one below.
const TOUR: [[&str; 3]; 12] = [
    ["Decision tab", "Map", "Timeline"],
    ["Flags tab", "Plots", "Findings"],
    ["Post tab", "Histogram", "Events"],
    ["Stats tab", "Scatter", "Breakpoints"],
    ["Gear tab", "Flag usage", "Branches"],
    ["Enemies tab", "Over time", "Console"],
    ["Decision tab", "Stat worth", "Timeline"],
    ["Stats tab", "Will it flee?", "Notes"],
    ["Select nobody", "Bestiary", "Timeline"],
    ["Select nobody", "Diff", "Events"],
    ["Map", "Raw", "Findings"],
    ["Map", "Experiments", "Run the experiment"],
];

fn tour(folder: &Path, path: Option<&Path>) {
    for (size, theme) in [([1280.0, 720.0], Theme::Dark), ([1920.0, 1080.0], Theme::Light)] {
        let harness = Harness::builder().with_size(size).with_theme(theme).wgpu();
        let mut window =
            Window::build(harness, path, |ctx| App::new(ctx, None, Options::default()));
        window.click("Step many turns");
        for (index, labels) in TOUR.iter().enumerate() {
            for label in labels {
                if window.shows(label) {
                    window.click(label);
                }
            }
            window.0.remove_cursor();
            shoot_into(&mut window, folder, &format!("{}-{index:02}", size[1]));
        }
    }
}

/// Follows `docs/guide.md` in a copy of the town, in a small window.
fn guide() {
    let copy = tempfile::tempdir().expect("a temporary folder");
    let folder = copy.path().join("town");
    std::fs::rename(copy_of_world(&town()).keep(), &folder).expect("a copy of the town");
    // A patch names its file from the current folder.
    std::env::set_current_dir(copy.path()).expect("it was just made");
    let harness = Harness::builder().with_size([1280.0, 720.0]).with_theme(Theme::Dark).wgpu();
    let window = &mut Window::build(harness, Some(Path::new("town")), |ctx| {
        App::new(ctx, None, Options::default())
    });
    let none = Modifiers::NONE;
    shoot(window.press(Modifiers::COMMAND, Key::ArrowRight).click("Findings"), "guide-stuck");
    window.click("Apply to the script").wait_for("2 stuck");

    window.press(none, Key::H).click("Set his gold").click("Place him");
    window.choose("pilgrim").press(none, Key::C);
    window.choose("surveyor").press(none, Key::C).click("yes").choose("pilgrim");
    window.fill("A new step", "give = 'locket', to = 'pilgrim'");
    window.press(none, Key::Enter).press(none, Key::Escape);
    shoot(window.click("Expect").click("XQuest.CLOSED").choose("pilgrim"), "guide-quest");

    rewrite(&folder.join("world/quest.lua"), "== \"locket\"", "== \"Locket\"");
    window.wait_for("goes wrong at step 4").press(none, Key::S);
    shoot((0..3).fold(&mut *window, |window, _| window.press(none, Key::F11)), "guide-script");

    window.press(none, Key::E).click("A duel");
    window.click("One side: template").click("hero").click("The other: template").click("raider");
    window.fill("The other: how many", "2").press(none, Key::Enter);
    window.click("Add a variant").click("A range of levels").click("hero");
    shoot(window.press(none, Key::F5), "guide-balance");
    std::env::set_current_dir(repository()).expect("the checkout");
}

fn main() {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    if let Some(folder) = arguments.first() {
        return tour(folder.as_ref(), arguments.get(1).map(Path::new));
    }
    guide();
    let dark = || showcase(Theme::Dark);
    shoot(dark().click("Findings"), "overview");

    let mut window = dark();
    window.step_turns(4).choose("gate guard").click("passed over");
    shoot(zoom_in(&mut window, 3), "decision-ladder");

    let mut window = showcase(Theme::Light);
    window.choose("patrol").click("Flags tab").0.get_by_label("EXECUTE_SCRIPT").hover();
    shoot_into(&mut window, &repository().join("screenshots"), "flags");

    let mut window = dark();
    window.choose("lookout").click("Findings");
    shoot(zoom_in(&mut window, 1), "stuck-guard");

    let mut window = dark();
    window.step_turns(5).choose("gate guard").click("Plots").click("Events").click("Stats tab");
    shoot(&mut window, "plots");

    let mut window = dark();
    window.click("Findings").click("Apply fix").step_turns(12);
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::B);
    shoot(zoom_in(&mut window, 2), "branch-comparison");

    let mut window = dark();
    shoot(window.press(Modifiers::NONE, Key::F5), "experiment");

    let mut window = dark();
    window.press(Modifiers::SHIFT, Key::S).click("  Open").click("The sample's quest");
    window.choose("surveyor").press(Modifiers::NONE, Key::S).press(Modifiers::NONE, Key::V);
    shoot(window.click("locket_bought"), "script");

    shoot(sample("Outpost").click("Findings"), "quake2");
}
